#include "workspace/decoding.h"

Decoding *decoding_new(Analysis *analysis, Decoder decoder, GError **error) {
    Sequences sequences = workspace_sequences(analysis->workspace);
    const NumberSystem *system = analysis_system(analysis, sequences, JOB_TRELLIS, error);
    if (!system)
        return NULL;
    g_autoptr(Decoding) decoding = g_rc_box_new(Decoding);
    Workspace *workspace = workspace_copy(analysis->workspace);
    *decoding = (Decoding){workspace,
                           workspace->model,
                           workspace_sequences(workspace),
                           workspace->data.observations,
                           decoder,
                           corpus_decode(analysis->compiled, sequences, system, decoder)};
    if (progress_stopped(analysis->progress))
        return NULL;
    size_t impossible = 0, first = 0;
    for (size_t s = sequences.count; s-- > 0;)
        if (!decoding->paths->pdata[s]) {
            impossible++;
            first = s;
        }
    if (!impossible)
        return g_steal_pointer(&decoding);
    analysis_fail_impossible(analysis, first, error);
    if (sequences.count > 1 && sequences.at[first]->name)
        error_append(error, ". Its name is %s", sequences.at[first]->name);
    if (impossible > 1)
        error_append(error, ". In all, %zu of the %zu sequences are impossible", impossible,
                     sequences.count);
    return NULL;
}

Decoding *decoding_ref(Decoding *decoding) {
    return g_rc_box_acquire(decoding);
}

static void clear(void *decoding) {
    workspace_free(((Decoding *)decoding)->workspace);
    g_clear_pointer(&((Decoding *)decoding)->paths, g_ptr_array_unref);
}

void decoding_unref(void *decoding) {
    g_rc_box_release_full(decoding, clear);
}

int true_tag(const Sequence *sequence, const Model *model, size_t position) {
    if (sequence->labels && sequence->labels->length == sequence_length(sequence))
        return index_list_at(sequence->labels, position);
    const IndexList *path = sequence_path(sequence, model);
    return path ? path_tag(path, model, position) : -1;
}

bool decoding_next_segment(const Decoding *decoding, Segment *segment) {
    size_t s = segment->sequence, from = segment->to;
    for (; s < decoding->sequences.count; s++, from = 0) {
        size_t length = sequence_length(decoding->sequences.at[s]);
        if (from == length)
            continue;
        size_t shift = tag_shift(decoding->model);
        size_t to =
            index_list_run_end(decoding->paths->pdata[s], from + shift, length + shift) - shift;
        *segment = (Segment){s, from, to, decoded_tag(decoding, s, from)};
        return true;
    }
    return false;
}
