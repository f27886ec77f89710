#include "format/define_data.h"

#include "base/text.h"
#include "hmm/intake.h"

/* In a sentence a comma between spaces is a word, if the model can take it as one. */
static bool at_comma_as_name(const Intake *intake, Scanner ahead, bool labels) {
    return scan_keyword(&ahead, ",") &&
           (labels ? intake->open_states || names_find(intake->states, ",") >= 0
                   : intake->open_symbols || intake->problem->model->unknown >= 0 ||
                         names_find(intake->symbols, ",") >= 0);
}

static bool scan_words(Intake *intake, Scanner *arguments, bool labels, GError **error) {
    while (!scan_done(arguments)) {
        bool quoted = *arguments->at == '"';
        g_autofree char *word = scan_name(
            arguments, at_comma_as_name(intake, *arguments, labels) ? ENDS_WORD : ENDS_LIST_ITEM,
            labels ? "a state" : "a symbol", error);
        if (!word)
            return false;
        if (!quoted && !labels && g_str_equal(word, "?"))
            intake_missing(intake);
        else if (!quoted && intake_is_unspaced(intake, word, labels)
                     ? !intake_characters(intake, word, labels, error)
                     : !(labels ? intake_label : intake_word)(intake, word, error))
            return false;
        if (*arguments->at == ',' || !at_comma_as_name(intake, *arguments, labels))
            scan_punctuation(arguments, ",");
    }
    return true;
}

static bool finish(Definer *definer, Intake *intake, GError **error) {
    const Model *model = definer->problem->model;
    if (intake->unknown_words)
        definer_note(definer, "%zu word%s never seen, and taken as %s.", intake->unknown_words,
                     intake->unknown_words == 1 ? " was" : "s were",
                     model_symbol(model, model->unknown));
    return intake_finish(intake, error);
}

bool define_add(Definer *definer, Scanner *arguments, GError **error) {
    g_auto(Intake) intake = {0};
    intake_init(&intake, definer->problem);
    definer->own_sequence = intake.sequence;
    return scan_words(&intake, arguments, false, error) && intake_end_sequence(&intake, error) &&
           finish(definer, &intake, error);
}

bool define_observe(Definer *definer, Scanner *arguments, GError **error) {
    problem_clear_data(definer->problem);
    return define_add(definer, arguments, error);
}

Sequence *definer_sequence(Definer *definer, GError **error) {
    if (!problem_check_data(definer->problem, error))
        return NULL;
    if (definer->own_sequence != problem_current(definer->problem)) {
        g_autoptr(Sequence) copy = sequence_copy(problem_current(definer->problem));
        problem_replace_current(definer->problem, copy, NULL);
        definer->own_sequence = copy;
        g_autoptr(Codes) shared = copy->symbols;
        copy->symbols = codes_continue(shared);
    }
    return definer->own_sequence;
}

bool define_append(Definer *definer, Scanner *arguments, GError **error) {
    if (!definer->problem->count || scan_done(arguments))
        return define_add(definer, arguments, error);
    g_auto(Intake) intake = {0};
    intake_init(&intake, definer->problem);
    sequence_unref(intake.sequence);
    intake.sequence = sequence_ref(definer_sequence(definer, NULL));
    size_t before = sequence_length(intake.sequence);
    if (!scan_words(&intake, arguments, false, error))
        return false;
    size_t added = sequence_length(intake.sequence) - before;
    if (!problem_check_room(definer->problem, added, error))
        return false;
    definer->problem->observations += added;
    if (intake.sequence->labels)
        definer_note(definer, "The labels no longer cover the sequence, so they were dropped.");
    g_clear_pointer(&intake.sequence->labels, codes_unref);
    return finish(definer, &intake, error);
}

bool define_label(Definer *definer, Scanner *arguments, GError **error) {
    Sequence *sequence = definer_sequence(definer, error);
    g_auto(Intake) intake = {0};
    intake_init(&intake, definer->problem);
    if (!sequence || !scan_words(&intake, arguments, true, error))
        return false;
    const Model *model = definer->problem->model;
    size_t given = intake.sequence->labels ? intake.sequence->labels->length : 0;
    size_t columns = model_columns(model, sequence_length(sequence));
    if (given != columns)
        return FAIL(error, "the sequence needs %zu label%s, one for each column, and this is %zu",
                    columns, plural(columns), given);
    codes_unref(sequence->labels);
    sequence->labels = codes_ref(intake.sequence->labels);
    return finish(definer, &intake, error);
}

bool define_use(Definer *definer, Scanner *arguments, GError **error) {
    gint64 number = 0;
    if (!problem_check_data(definer->problem, error) ||
        !scan_integer(arguments, "the sequence's number", 1, definer->problem->count, &number,
                      error))
        return false;
    definer->problem->current = (guint)number - 1;
    return true;
}
