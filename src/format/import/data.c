#include "format/import/data.h"

#include "base/text.h"
#include "format/import/reading.h"

const char *const data_kind_words[] = {"words", "characters", "tagged", "conll",
                                       "fasta", "umdhmm",     "csv",    NULL};

static DataKind kind_of(const Reading *reading) {
    if (looks_like_fasta(reading))
        return DATA_FASTA;
    if (looks_like_umdhmm_data(reading))
        return DATA_UMDHMM;
    bool is_table = looks_like_columns(reading);
    if (!source_has_extension(reading->source, ".csv") && !plain_fits(reading)) {
        if (!is_table && looks_like_tagged(reading))
            return DATA_TAGGED;
        if (looks_like_conll(reading))
            return DATA_CONLL;
    }
    return is_table ? DATA_CSV : DATA_ANY;
}

static bool read_kind(Reading *reading, DataKind kind, GError **error) {
    switch (kind) {
    case DATA_TAGGED:
        return read_tagged(reading, error);
    case DATA_CONLL:
        return read_conll(reading, error);
    case DATA_FASTA:
        return read_fasta(reading, error);
    case DATA_UMDHMM:
        return read_umdhmm_data(reading, error);
    case DATA_CSV:
        return read_columns(reading, error);
    default:
        return read_plain(reading, kind, error);
    }
}

/* Names that earlier data supplied go with it. */
static void forget_data(Problem *problem) {
    problem_clear_data(problem);
    if (!problem->model->names_from_data)
        return;
    Model *model = problem_edit_model(problem);
    g_autoptr(Names) states = names_new();
    g_autoptr(Names) symbols = names_new();
    if (model->unknown >= 0)
        names_intern(symbols, model_symbol(model, model->unknown));
    model_set_states(model, states);
    model_set_symbols(model, symbols);
}

static void suggest_way_out(const Reading *reading, GError **error) {
    const Intake *intake = &reading->intake;
    const Sequence *sequence = intake->sequence;
    bool some_fit = intake->problem->count > 0 || sequence_length(sequence) > 0;
    bool bad_label = sequence->labels && sequence->labels->length == sequence_length(sequence);
    if (bad_label && some_fit)
        error_append(error, "\nTo read the words without their labels, add `unlabelled`");
    else if (!intake->problem->count)
        error_append(error, "\nIf the file is not meant for this model, type `clear` first");
}

static void add_notes(const Reading *reading, const Problem *problem) {
    const Model *model = problem->model;
    size_t unknown = reading->intake.unknown_words;
    if (reading->missing)
        import_note(reading->notes, "%zu position%s no known symbol, and count%s as missing.",
                    reading->missing, reading->missing == 1 ? " has" : "s have",
                    reading->missing == 1 ? "s" : "");
    if (unknown)
        import_note(reading->notes, "Took %zu unseen word%s as %s.", unknown, plural(unknown),
                    model_symbol(model, model->unknown));
    if (problem_current(problem)->labels && !sequence_path(problem_current(problem), model))
        import_note(reading->notes,
                    "The labels are not used: `emits %s` needs one more than there are symbols.",
                    emits_words[model->emits]);
}

static bool read_all(Reading *reading, GError **error) {
    Problem *problem = reading->intake.problem;
    guint first = problem->count;
    if (reading->options->kind == DATA_ANY &&
        text_matches(
            source_head(reading->source),
            "\\A\\s*(\\{\\s*\"|M *= *\\d)|^-{8}\\s*$|^(transition|emission) \\S+: +[\\d.]"))
        return FAIL(error, "%s looks like a model: use `load`. If it is data, add `words`",
                    source_name(reading->source));
    DataKind kind = reading->options->kind == DATA_ANY ? kind_of(reading) : reading->options->kind;
    if (!read_kind(reading, kind, error) || !reading_pause(reading, true, error)) {
        if (reading->intake.met_stranger)
            suggest_way_out(reading, error);
        return false;
    }
    if (problem->count == first || names_count(reading->intake.symbols) == 0)
        return FAIL(error, "%s holds no sequence", source_name(reading->source));
    if (!intake_finish(&reading->intake, error))
        return false;
    problem->current = first;
    if (kind == DATA_CONLL && reading->options->kind == DATA_ANY && reading->intake.open_symbols)
        import_note(reading->notes, "Read as CoNLL, with a word and its tag on each line.");
    add_notes(reading, problem);
    return true;
}

bool data_read(Problem *problem, Source *source, const DataOptions *options, GPtrArray *notes,
               GError **error) {
    if (!options->add)
        forget_data(problem);
    Reading reading = {.source = source, .options = options, .notes = notes};
    intake_init(&reading.intake, problem);
    bool ok = read_all(&reading, error);
    intake_clear(&reading.intake);
    return ok;
}
