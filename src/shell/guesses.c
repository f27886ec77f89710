#include "shell/guesses.h"

#include "base/text.h"
#include "lang/define/definition.h"
#include "lang/define/model_file.h"
#include "lang/define/statement.h"
#include "lang/expr/expression.h"
#include "shell/command.h"
#include "tutor/lesson/concepts.h"
#include "tutor/lesson/course.h"

enum { LONGEST_ECHO = 300 };

static bool is_quantity_name(const char *word) {
    for (Quantity q = 0; quantity_info(q); q++)
        if (g_str_equal(word, quantity_info(q)->name))
            return true;
    return false;
}

/* The line that gives `text` as data, if it is a file or is all symbols of the model. */
static char *line_for_data(Session *session, const char *text) {
    g_autofree char *words = g_strstrip(g_strdup(text));
    if (!*words || strlen(words) > LONGEST_ECHO || session->restricted)
        return NULL;
    if (g_file_test(words, G_FILE_TEST_IS_REGULAR))
        return g_strconcat(g_str_has_suffix(words, ".hmm") ? "load " : "read ", words, NULL);
    g_autoptr(Workspace) trial = workspace_copy(session_workspace(session));
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    Definer definer = {.workspace = trial, .notes = notes};
    bool fits = model_has_rows(trial->model) &&
                definition_apply(definition_find("observe"), &definer, &(Scanner){words}, NULL);
    return fits && !notes->len ? g_strconcat("observe ", words, NULL) : NULL;
}

bool guess_is_question(const char *statement, const char *word) {
    static const char *const openings[] = {
        "what", "what's", "what’s", "whats", "why",  "how",    "when",     "which",  "where", "is",
        "are",  "does",   "do",     "can",   "tell", "define", "describe", "please", NULL};
    if (strlen(statement) > LONGEST_ECHO)
        return false;
    /* `explain alpha(2,3)` and `explain likelihood` name a quantity, and other words do not. */
    if (g_str_equal(word, "explain")) {
        g_autofree char *subject = scan_text(&(Scanner){statement + strlen(word)});
        return text_matches(subject, "\\A[\\pL' ?-]+\\z") && !is_quantity_name(subject) &&
               sentence_names_concept(subject);
    }
    if (command_find(word))
        return false;
    bool is_sentence = text_matches(statement, "\\A\\S+ +\\pL");
    return (is_sentence && text_index(word, openings) >= 0) ||
           (sentence_names_concept(statement) && g_str_has_suffix(statement, "?"));
}

bool guess_line_is_question(const char *line) {
    line += strspn(line, " ");
    g_autofree char *word = statement_keyword(&(Scanner){line});
    return guess_is_question(line, word);
}

bool guess_is_expression(Session *session, const char *statement, const char *word) {
    if (*find_unquoted(statement, "="))
        return false;
    Scanner rest = {statement + MIN(strlen(word), strlen(statement))};
    if (is_quantity_name(word) && (scan_done(&rest) || *rest.at == '('))
        return true;
    g_autofree char *data = line_for_data(session, statement);
    g_auto(Value) value = {0};
    return !data && (literal_starts(statement) ||
                     expression_evaluate(session->analysis, statement, &value, NULL));
}

const char *guess_command(const char *word) {
    static const struct {
        const char *words, *command;
    } meanings[] = {
        {" quiz ", "practice"},
        {" exam test ", "practice exam"},
        {" tutorial intro demo ", "lesson tour"},
        {" baum-welch baumwelch baum_welch em fit learn ", "train"},
        {" initial init pi π startprob ", "start"},
        {" a trans transitions transmat ", "transition"},
        {" b emit emissions ", "emission"},
        {" o obs observation observations sequence seq ", "observe"},
        {" alphabet vocabulary ", "symbols"},
        {" generate simulate ", "sample"},
        {" open import ", "load"},
        {" ls list examples ", "models"},
        {" trellis ", "draw trellis"},
        {" model ", "show"},
        {" ? ", "help"},
    };
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    for (size_t m = 0; m < G_N_ELEMENTS(meanings); m++)
        if (strstr(meanings[m].words, spaced))
            return meanings[m].command;
    return NULL;
}

/* For forward(THT), alpha[2,3], alpha 2 3 or likelihood THT. */
static char *line_with_arguments(Session *session, const char *word, const char *rest) {
    g_autofree char *inside = g_strstrip(g_strdelimit(g_strdup(rest), "()[]", ' '));
    g_autofree char *data = line_for_data(session, inside);
    if (command_find(word) && data)
        return g_strconcat(data, "; ", word, NULL);
    if (command_find(word))
        return g_strchomp(g_strconcat(word, " ", inside, NULL));
    if (g_str_equal(word, "likelihood") && g_str_equal(inside, "all"))
        return g_strdup("print total_likelihood");
    g_auto(Reference) reference = {0};
    if (data && reference_parse(session->analysis, word, &reference, NULL))
        return g_strconcat(data, "; print ", word, NULL);
    g_autoptr(GRegex) gaps = g_regex_new("[ ,]+", 0, 0, NULL);
    g_autofree char *listed = g_regex_replace_literal(gaps, inside, -1, 0, ",", 0, NULL);
    return g_strdup_printf("print %s(%s)", word, listed);
}

static char *line_meant(Session *session, const char *statement, const char *word,
                        const char *rest) {
    const char *command = guess_command(word);
    bool is_alone = scan_done(&(Scanner){rest});
    if (is_alone && builtin_model(word))
        return g_strconcat("load ", word, NULL);
    if (is_alone && builtin_lesson(word))
        return g_strconcat("lesson ", word, NULL);
    if (!is_alone && (command_find(word) || is_quantity_name(word)) && strlen(rest) < LONGEST_ECHO)
        return line_with_arguments(session, word, rest);
    char *whole = line_for_data(session, statement);
    if (whole)
        return whole;
    bool is_lone_letter = is_alone && g_ascii_isalpha(*word) && !word[1];
    if (!command || is_lone_letter || strlen(rest) > LONGEST_ECHO)
        return NULL;
    Scanner arguments = {rest};
    scan_punctuation(&arguments, "=");
    if (!scan_done(&arguments))
        return g_strconcat(command, " ", arguments.at, NULL);
    const Command *found = command_find(command);
    g_autofree char *usage = found ? command_usage(found, true) : NULL;
    bool needs_more = usage && text_matches(usage + strlen(found->name), "^ [^[]");
    return g_strconcat(needs_more ? "help " : "", command, NULL);
}

bool guess_fail_unknown(Session *session, const char *statement, const char *word, const char *rest,
                        GError **error) {
    g_auto(Reference) reference = {0};
    const char *equals = find_unquoted(statement, "=");
    g_autofree char *left = g_strndup(statement, (gsize)(equals - statement));
    bool is_quantity = reference_parse(session->analysis, left, &reference, NULL);
    if (is_quantity && *equals && reference.quantity <= Q_END) {
        const Model *model = session_workspace(session)->model;
        g_autofree char *row =
            model_is_chain(model) && reference.k >= 0
                ? g_strdup("emission")
                : model_row_name(model, reference_parameter(model, &reference).row);
        return FAIL(error, "a row must sum to 1, so give all of it: `%s: P...`", row);
    }
    if (*equals && (is_quantity || literal_starts(statement))) {
        g_autofree char *whole = text_shorten(statement, LONGEST_ECHO);
        return FAIL(error, "to have that marked, type `check %s`", whole);
    }
    g_autofree char *line = line_meant(session, statement, word, rest);
    if (!line)
        return command_fail_unknown(word, error);
    g_autofree char *shown = text_shorten(statement, 30);
    return FAIL(error, "'%s' is not a command; type `%s`", shown, line);
}

void guess_data_first(Session *session, const char *statement, const char *left_over,
                      GError **error) {
    g_autofree char *data = line_for_data(session, left_over);
    const char *place = data && error && *error ? g_strrstr(statement, left_over) : NULL;
    if (!place)
        return;
    g_autofree char *command = g_strchomp(g_strndup(statement, (gsize)(place - statement)));
    g_clear_error(error);
    error_set(error, "the data comes first: type `%s; %s`", data, command);
}
