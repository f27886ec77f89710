#include "data/sequence.h"

#include "data/path.h"

Sequence *sequence_new(IndexList *symbols) {
    Sequence *sequence = g_atomic_rc_box_new0(Sequence);
    sequence->symbols = symbols;
    return sequence;
}

static void copy_spelling(gpointer position, gpointer word, gpointer sequence) {
    sequence_set_spelling(sequence, GPOINTER_TO_SIZE(position), word);
}

Sequence *sequence_copy(const Sequence *sequence) {
    Sequence *copy = sequence_new(index_list_ref(sequence->symbols));
    copy->name = g_strdup(sequence->name);
    copy->labels = index_list_ref(sequence->labels);
    copy->label_names = sequence->label_names ? names_ref(sequence->label_names) : NULL;
    if (sequence->spellings)
        g_hash_table_foreach(sequence->spellings, copy_spelling, copy);
    return copy;
}

Sequence *sequence_ref(const Sequence *sequence) {
    return g_atomic_rc_box_acquire((Sequence *)sequence);
}

static void clear(gpointer data) {
    Sequence *sequence = data;
    g_free(sequence->name);
    index_list_unref(sequence->symbols);
    sequence_drop_labels(sequence);
    if (sequence->spellings)
        g_hash_table_unref(sequence->spellings);
}

void sequence_unref(Sequence *sequence) {
    g_atomic_rc_box_release_full(sequence, clear);
}

const IndexList *sequence_path(const Sequence *sequence, const Model *model) {
    bool fits =
        sequence->labels && !sequence->label_names &&
        path_columns(model, sequence->labels) == model_columns(model, sequence_length(sequence));
    return fits ? sequence->labels : NULL;
}

const char *sequence_label(const Sequence *sequence, const Model *model, size_t index) {
    return names_at(sequence->label_names ? sequence->label_names : model->states,
                    index_list_at(sequence->labels, index));
}

void sequence_drop_labels(Sequence *sequence) {
    g_clear_pointer(&sequence->labels, index_list_unref);
    g_clear_pointer(&sequence->label_names, names_unref);
}

const char *sequence_word(const Sequence *sequence, const Model *model, size_t position) {
    const char *word = sequence->spellings
                           ? g_hash_table_lookup(sequence->spellings, GSIZE_TO_POINTER(position))
                           : NULL;
    return word ? word : model_symbol(model, index_list_at(sequence->symbols, position));
}

void sequence_set_spelling(Sequence *sequence, size_t position, const char *word) {
    if (!sequence->spellings)
        sequence->spellings = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_insert(sequence->spellings, GSIZE_TO_POINTER(position), g_strdup(word));
}
