#include "shell/draft.h"

#include "format/definition.h"
#include "hmm/soundness.h"
#include "shell/recovery.h"

void draft_clear(Draft *draft) {
    g_clear_pointer(&draft->problem, problem_free);
    g_clear_pointer(&draft->places, g_hash_table_unref);
    g_clear_error(&draft->refusal);
    draft->refused_part = PART_COUNT;
}

static void set_refusal(Session *session, GError *refusal) {
    if (session->host->prompting)
        error_append(&refusal, ". Until then it is not used");
    g_clear_error(&session->draft.refusal);
    session->draft.refusal = refusal;
}

void draft_hold(Session *session, Problem *problem, GError *refusal) {
    draft_clear(&session->draft);
    session->draft.problem = problem;
    set_refusal(session, refusal);
}

/* A copy of `problem` with the definition applied, or NULL. */
static Problem *applied_to(const Call *call, const Problem *problem, GPtrArray *notes, RowId *row,
                           GError **error) {
    g_autoptr(Problem) copy = problem_copy(problem);
    Definer definer = {.problem = copy, .notes = notes, .last_row = {PART_COUNT, 0}};
    Scanner arguments = call->arguments;
    if (!definition_apply(definition_find(call->command->name), &definer, &arguments, error))
        return NULL;
    if (definer.last_row.part != PART_COUNT)
        *row = definer.last_row;
    return g_steal_pointer(&copy);
}

/* Words the refusal of the first wrong row that is new since `since`, at that row's own line. */
static bool refuse(Session *session, const Model *since) {
    Draft *draft = &session->draft;
    GError *refusal = NULL;
    RowId wrong;
    if (model_check_sums(draft->problem->model, since, &wrong, &refusal))
        return false;
    const char *place =
        draft->places ? g_hash_table_lookup(draft->places, row_id_key(wrong)) : NULL;
    if (place || session->place)
        g_prefix_error(&refusal, "%s", place ? place : session->place);
    set_refusal(session, refusal);
    draft->refused_part = wrong.part;
    return true;
}

static void hold(Session *session, Problem *problem, RowId row, bool is_refused) {
    Draft *draft = &session->draft;
    g_autoptr(Problem) earlier = draft->problem;
    draft->problem = problem;
    if (!draft->places)
        draft->places = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (row.part != PART_COUNT)
        g_hash_table_insert(draft->places, row_id_key(row), g_strdup(session->place));
    /* Wording a refusal takes the whole matrix, and emissions change nothing about this one. */
    if (draft->refusal && draft->refused_part == PART_TRANSITION && row.part == PART_EMISSION)
        return;
    /* In a script the first wrong row is the one to name; at the prompt, the one just typed. */
    bool named = is_refused && !draft->refusal && earlier && refuse(session, earlier->model);
    if (!named && (is_refused || draft->refusal))
        refuse(session, session_problem(session)->model);
}

/* Those rows were refused a while ago, and the user may have forgotten them. */
static void mention_held_rows(Call *call) {
    const Draft *draft = &call->session->draft;
    RowId held;
    if (draft->refusal ||
        model_check_sums(draft->problem->model, call_problem(call)->model, &held, NULL))
        return;
    g_autofree char *name = model_row_name(draft->problem->model, held);
    call_note(call, "What was held, such as %s, is in use now.", name);
}

bool run_definition(Call *call, GError **error) {
    Session *session = call->session;
    const char *name = call->command->name;
    if (g_str_equal(name, "states")) {
        if (!session_settle(session, error))
            return false;
        draft_clear(&session->draft);
        if (recovery_is_unsaved(session) && model_has_rows(call_problem(call)->model)) {
            recovery_set_aside(session);
            if (session->host->prompting)
                call_note(call, "This begins a new model. `undo` brings back the one before.");
        }
    }
    const Model *sound = call_problem(call)->model;
    const Problem *draft = session->draft.problem;
    bool repairs = draft && (g_str_equal(name, "normalize") || g_str_equal(name, "transpose"));
    RowId row = {PART_COUNT, 0};
    g_autoptr(Problem) drafted =
        draft ? applied_to(call, draft, call->notes, &row, repairs ? error : NULL) : NULL;
    if (drafted && model_check_sums(drafted->model, sound, NULL, NULL)) {
        if (repairs || row.part == PART_END || row.part == PART_COUNT)
            mention_held_rows(call);
        draft_clear(&session->draft);
        call_replace(call, g_steal_pointer(&drafted));
        call->arguments.at = "";
        return true;
    }
    if (draft)
        g_ptr_array_set_size(call->notes, 0);
    /* A repair that does not mend an old refusal may be meant for the model in use. */
    bool draft_only = repairs && (session->draft.refusal || !drafted);
    g_autoptr(Problem) direct = draft_only ? NULL
                                           : applied_to(call, call_problem(call), call->notes, &row,
                                                        drafted ? NULL : error);
    if (!direct && !drafted)
        return false;
    bool accepted = direct && model_check_sums(direct->model, sound, NULL, NULL);
    if (repairs && accepted)
        draft_clear(&session->draft);
    else if (drafted || !accepted)
        hold(session, drafted ? g_steal_pointer(&drafted) : g_steal_pointer(&direct), row,
             !accepted);
    if (accepted)
        call_replace(call, g_steal_pointer(&direct));
    call->arguments.at = "";
    return true;
}
