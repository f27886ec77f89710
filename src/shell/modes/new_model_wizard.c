/* `new`: asks for each part of a model in turn. Nothing changes until the last answer. */
#include "hmm/model/validate.h"
#include "lang/define/definition.h"
#include "lang/define/model_file.h"
#include "shell/autosave.h"
#include "shell/commands/model.h"

typedef enum {
    ASK_STATES,
    ASK_SYMBOLS,
    ASK_EMITS,
    ASK_START,
    ASK_END,
    ASK_TRANSITION,
    ASK_EMISSION,
    ASK_SEQUENCE,
} WizardQuestion;

static const struct {
    const char *keyword; /* of the definition that takes the answer */
    const char *text;    /* NULL if it names the model's own states or symbols */
    const char *help;
    bool is_optional;
} questions[] = {
    [ASK_STATES] = {.keyword = "states",
                    .text = "Name the hidden states, such as: Rain Sun. At any point you can type "
                            "`help`, `back` or `cancel`.",
                    .help = "A state is what the system is in at one moment, and you cannot see "
                            "it. Put spaces between the names. `0 to 10` names a range."},
    [ASK_SYMBOLS] =
        {.keyword = "symbols",
         .text = "Name the symbols that can be seen. For a plain Markov chain, just press Enter.",
         .help = "A symbol is what you observe at one moment, such as: dry wet. In a plain Markov "
                 "chain you see the states themselves.",
         .is_optional = true},
    [ASK_EMITS] = {.keyword = "emits",
                   .text = "Press Enter if each state emits one symbol, as in most books. If "
                           "symbols come with the moves, type arrival, departure or arc.",
                   .help =
                       "In most books each state of a path emits one symbol, the first state too. "
                       "For that, press Enter. With the other three a symbol comes with each move, "
                       "and depends on the state arrived in, the state left, or both.",
                   .is_optional = true},
    [ASK_START] =
        {.keyword = "start",
         .help =
             "Books call this π. Give a number for each state, in order, and make them sum to 1. "
             "`uniform` gives all the same chance, and a state's name makes that one certain."},
    [ASK_END] =
        {.keyword = "end",
         .text = "The chance of stopping in each state. If the model has no end, just press Enter.",
         .help = "Most models have no end, so press Enter unless your book draws an End state. If "
                 "it does, give each state's chance of going there. That chance and the state's "
                 "transitions then sum to 1.",
         .is_optional = true},
    [ASK_TRANSITION] = {.keyword = "transition",
                        .help =
                            "This is one row of the matrix that books call A: where this state "
                            "goes next. Give a number for each state, in order, and make them sum "
                            "to 1. Or name those that are not zero, as in Rain=0.7 Sun=0.3."},
    [ASK_EMISSION] =
        {.keyword = "emission",
         .help = "This is one row of the matrix that books call B: what you see in this state. "
                 "Give a number for each symbol, in order, and make them sum to 1."},
    [ASK_SEQUENCE] = {.keyword = "observe",
                      .text =
                          "A sequence that was observed. If there is none yet, just press Enter.",
                      .help = "Type what was seen, in order, with spaces between. `observe` gives "
                              "another sequence later.",
                      .is_optional = true},
};

/* A question, and the model that the answers before it have made. */
typedef struct {
    WizardQuestion question;
    RowId row; /* that it asks for; of PART_COUNT if it asks for none */
    Workspace *workspace;
} WizardStep;

typedef struct {
    PromptMode mode;
    GArray *steps; /* the last is being asked, and `back` drops it */
    char *prompt;
    Autosave autosave;
} Wizard;

static void step_clear(gpointer step) {
    workspace_free(((WizardStep *)step)->workspace);
}

static WizardStep current_step(const Wizard *wizard) {
    return g_array_index(wizard->steps, WizardStep, wizard->steps->len - 1);
}

static const char *row_question(Formatter *fmt, const Model *model, RowId id) {
    const char *entries = fmt_keep(fmt, names_sample(model_entry_names(model, id.part)));
    if (id.part == PART_START)
        return fmt_printf(fmt, "The chance of starting in each of: %s. Write 1/3, 0.25 or 25%%.",
                          entries);
    const char *owner = fmt_keep(fmt, model_row_name(model, id)) + strlen(part_words[id.part]) + 1;
    return fmt_printf(fmt,
                      id.part == PART_TRANSITION ? "The chance that %s goes to each of: %s."
                                                 : "The chance that %s emits each of: %s.",
                      owner, entries);
}

static bool ask(Wizard *wizard, Session *session, bool with_help, GError **error) {
    WizardStep step = current_step(wizard);
    const Model *model = step.workspace->model;
    g_autoptr(Report) report = session_report(session);
    if (with_help)
        report_say(report, "%s", questions[step.question].help);
    const char *text = questions[step.question].text;
    report_say(report, "%s", text ? text : row_question(&report->fmt, model, step.row));
    g_free(wizard->prompt);
    if (step.row.part == PART_COUNT)
        wizard->prompt = g_strdup(questions[step.question].keyword);
    else
        wizard->prompt = model_row_name(model, step.row);
    return session_write(session, report, error);
}

/* The first transition or emission that the model still needs, or else the sequence. */
static WizardStep next_row_step(Workspace *workspace) {
    const Model *model = workspace->model;
    FOR_EACH_ROW (id, &model->rows) {
        if (id.part == PART_START || rows_get(&model->rows, id) || !model_needs_row(model, id))
            continue;
        return (WizardStep){id.part == PART_TRANSITION ? ASK_TRANSITION : ASK_EMISSION, id,
                            workspace};
    }
    return (WizardStep){ASK_SEQUENCE, {PART_COUNT, 0}, workspace};
}

/* The end comes before the transitions, because it counts in their sums. */
static WizardStep step_after(WizardQuestion answered, Workspace *workspace) {
    if (answered == ASK_STATES)
        return (WizardStep){ASK_SYMBOLS, {PART_COUNT, 0}, workspace};
    if (answered == ASK_SYMBOLS && !model_is_chain(workspace->model))
        return (WizardStep){ASK_EMITS, {PART_COUNT, 0}, workspace};
    if (answered == ASK_SYMBOLS || answered == ASK_EMITS)
        return (WizardStep){ASK_START, {PART_START, 0}, workspace};
    if (answered == ASK_START)
        return (WizardStep){ASK_END, {PART_END, 0}, workspace};
    return next_row_step(workspace);
}

static bool check_sum(const Model *model, RowId row, GError **error) {
    if (row.part == PART_COUNT || model_row_verdict(model, row) != SUM_WRONG)
        return true;
    if (row.part == PART_END)
        return FAIL(error, "a chance of stopping is at most 1; try again");
    g_auto(Num) total = model_row_total(model, row);
    g_autofree char *sum =
        num_brief(total, model_prefers_decimals(model) ? FORM_DECIMAL : FORM_FRACTION);
    g_auto(Num) typed = row_sum(rows_get(&model->rows, row));
    if (num_compare(typed, total) != 0)
        return FAIL(error,
                    "with the chance of stopping, that row sums to %s, not 1; try again, or go "
                    "`back` to the `end`",
                    sum);
    return FAIL(error, "that row sums to %s, not 1; try again", sum);
}

/* The step's workspace with the answer in it, or NULL. */
static Workspace *apply_answer(WizardStep step, const char *answer, GError **error) {
    g_autoptr(Workspace) workspace = workspace_copy(step.workspace);
    if (questions[step.question].is_optional && scan_done(&(Scanner){answer}))
        return g_steal_pointer(&workspace);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) line = g_string_new(NULL);
    if (step.row.part != PART_COUNT)
        append_row_owner(line, workspace->model, step.row);
    g_string_append_printf(line, " %s", answer);
    Definer definer = {.workspace = workspace, .notes = notes};
    const Definition *definition = definition_find(questions[step.question].keyword);
    if (!definition_apply(definition, &definer, &(Scanner){line->str}, error) ||
        !check_sum(workspace->model, step.row, error))
        return NULL;
    return g_steal_pointer(&workspace);
}

static void finish(Wizard *wizard, Session *session, Workspace *workspace) {
    autosave_set_aside(session);
    session_commit(session, workspace, "new");
    autosave_clear(&session->autosave);
    session->autosave = wizard->autosave;
    wizard->autosave = (Autosave){0};
    session_pop_mode(session);
    session_note(session, "The model is ready. Try `show`, `step forward`, or `save FILE`.");
}

/* With other words it is a name, as in the states `back front`. */
static bool is_only(const char *line, const char *word) {
    Scanner words = {line};
    return scan_keyword(&words, word) && scan_done(&words);
}

static bool take_line(PromptMode *mode, Session *session, const char *line, GError **error) {
    Wizard *wizard = (Wizard *)mode;
    if (is_only(line, "cancel") || is_only(line, "quit")) {
        session_pop_mode(session);
        session_note(session, "No new model was made.");
        return true;
    }
    if (is_only(line, "help") || is_only(line, "?"))
        return ask(wizard, session, true, error);
    if (is_only(line, "back")) {
        if (wizard->steps->len == 1)
            return FAIL(error, "this is the first question; `cancel` leaves");
        g_array_set_size(wizard->steps, wizard->steps->len - 1);
        return ask(wizard, session, false, error);
    }
    WizardStep step = current_step(wizard);
    Workspace *workspace = apply_answer(step, line, error);
    if (!workspace)
        return false;
    if (step.question == ASK_SEQUENCE) {
        finish(wizard, session, workspace);
        return true;
    }
    autosave_keep(session, &wizard->autosave, workspace, true);
    WizardStep next = step_after(step.question, workspace);
    g_array_append_val(wizard->steps, next);
    return ask(wizard, session, false, error);
}

static const char *prompt(PromptMode *mode) {
    return ((Wizard *)mode)->prompt;
}

static void destroy(PromptMode *mode) {
    Wizard *wizard = (Wizard *)mode;
    g_array_unref(wizard->steps);
    autosave_clear(&wizard->autosave);
    g_free(wizard->prompt);
    g_free(wizard);
}

bool run_new(Call *call, GError **error) {
    Wizard *wizard = g_new0(Wizard, 1);
    wizard->mode = (PromptMode){take_line, prompt, destroy, true, NULL};
    wizard->steps = g_array_new(FALSE, FALSE, sizeof(WizardStep));
    g_array_set_clear_func(wizard->steps, step_clear);
    WizardStep first = {ASK_STATES, {PART_COUNT, 0}, workspace_new()};
    g_array_append_val(wizard->steps, first);
    session_push_mode(call->session, &wizard->mode);
    return ask(wizard, call->session, false, error);
}
