#include "io/data/data.h"

#include "base/text.h"
#include "io/data/data_reader.h"

const char *const data_kind_words[] = {"words", "characters", "tagged", "conll",
                                       "fasta", "umdhmm",     "csv",    NULL};

static DataKind kind_of(const DataReader *reader) {
    if (looks_like_fasta(reader))
        return DATA_FASTA;
    if (looks_like_umdhmm_data(reader))
        return DATA_UMDHMM;
    bool is_table = looks_like_columns(reader);
    if (!text_reader_has_extension(reader->input, ".csv") && !plain_fits(reader)) {
        if (!is_table && looks_like_tagged(reader))
            return DATA_TAGGED;
        if (looks_like_conll(reader))
            return DATA_CONLL;
    }
    return is_table ? DATA_CSV : DATA_ANY;
}

static bool read_kind(DataReader *reader, DataKind kind, GError **error) {
    switch (kind) {
    case DATA_TAGGED:
        return read_tagged(reader, error);
    case DATA_CONLL:
        return read_conll(reader, error);
    case DATA_FASTA:
        return read_fasta(reader, error);
    case DATA_UMDHMM:
        return read_umdhmm_data(reader, error);
    case DATA_CSV:
        return read_columns(reader, error);
    default:
        return read_plain(reader, kind, error);
    }
}

/* Names that earlier data supplied go with it. */
static void forget_data(Workspace *workspace) {
    workspace_clear_data(workspace);
    if (!workspace->model->names_from_data)
        return;
    Model *model = workspace_edit_model(workspace);
    g_autoptr(Names) states = names_new();
    g_autoptr(Names) symbols = names_new();
    if (model->unknown >= 0)
        names_intern(symbols, model_symbol(model, model->unknown));
    model_set_states(model, states);
    model_set_symbols(model, symbols);
}

static void suggest_way_out(const DataReader *reader, GError **error) {
    const SequenceBuilder *builder = &reader->builder;
    const Sequence *sequence = builder->sequence;
    bool some_fit = builder->workspace->data.count > 0 || sequence_length(sequence) > 0;
    bool bad_label = sequence->labels && sequence->labels->length == sequence_length(sequence);
    if (bad_label && some_fit)
        error_append(error, "\nTo read the words without their labels, add `unlabelled`");
    else if (!builder->workspace->data.count)
        error_append(error, "\nIf the file is not meant for this model, type `clear` first");
}

static void add_notes(const DataReader *reader, const Workspace *workspace) {
    const Model *model = workspace->model;
    size_t unknown = reader->builder.unknown_words;
    if (reader->missing)
        notes_add(reader->notes, "%zu position%s no known symbol, and count%s as missing.",
                  reader->missing, reader->missing == 1 ? " has" : "s have",
                  reader->missing == 1 ? "s" : "");
    if (unknown)
        notes_add(reader->notes, "Took %zu unseen word%s as %s.", unknown, plural(unknown),
                  model_symbol(model, model->unknown));
    if (workspace_current(workspace)->labels && !sequence_path(workspace_current(workspace), model))
        notes_add(reader->notes,
                  "The labels are not used: `emits %s` needs one more than there are symbols.",
                  emits_words[model->emits]);
}

static bool read_all(DataReader *reader, GError **error) {
    Workspace *workspace = reader->builder.workspace;
    guint first = workspace->data.count;
    if (reader->options->kind == DATA_ANY &&
        text_matches(
            text_reader_head(reader->input),
            "\\A\\s*(\\{\\s*\"|M *= *\\d)|^-{8}\\s*$|^(transition|emission) \\S+: +[\\d.]"))
        return FAIL(error, "%s looks like a model: use `load`. If it is data, add `words`",
                    text_reader_name(reader->input));
    DataKind kind = reader->options->kind == DATA_ANY ? kind_of(reader) : reader->options->kind;
    if (!read_kind(reader, kind, error) || !data_reader_pause(reader, true, error)) {
        if (reader->builder.met_stranger)
            suggest_way_out(reader, error);
        return false;
    }
    if (workspace->data.count == first || names_count(reader->builder.symbols) == 0)
        return FAIL(error, "%s holds no sequence", text_reader_name(reader->input));
    if (!builder_finish(&reader->builder, error))
        return false;
    workspace->current = first;
    if (kind == DATA_CONLL && reader->options->kind == DATA_ANY && reader->builder.open_symbols)
        notes_add(reader->notes, "Read as CoNLL, with a word and its tag on each line.");
    add_notes(reader, workspace);
    return true;
}

bool data_read(Workspace *workspace, TextReader *input, const DataOptions *options,
               GPtrArray *notes, GError **error) {
    if (!options->add)
        forget_data(workspace);
    DataReader reader = {.input = input, .options = options, .notes = notes};
    builder_init(&reader.builder, workspace);
    bool ok = read_all(&reader, error);
    builder_clear(&reader.builder);
    return ok;
}
