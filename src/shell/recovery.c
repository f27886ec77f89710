#include "shell/recovery.h"

#include "base/files.h"
#include "base/text.h"
#include "format/model_file.h"
#include "render/model_table.h"
#include "shell/overwrite.h"

#include <glib/gstdio.h>

enum {
    MOST_FILES_KEPT = 30,
    LARGEST_QUICK_MODEL = 20000,
    LARGEST_QUICK_DATA = 200000,
    MOST_OBSERVATIONS_KEPT = 10000000
};

#define PREFIX "unsaved-"
#define WITHOUT_DATA "# The data is left out.\n"

static int newest_first(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)b, *(char *const *)a);
}

/* Those that other sessions left, the newest first. */
static GPtrArray *recovery_files(const Session *session) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = state_file_path("");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = state_file_path(name);
        if (g_str_has_prefix(name, PREFIX) && g_str_has_suffix(name, ".hmm") &&
            g_strcmp0(path, session->recovery.path) != 0)
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    g_ptr_array_sort(paths, newest_first);
    return paths;
}

bool recovery_is_recent(const Session *session) {
    enum { RECENT_SECONDS = 3 * 24 * 60 * 60 };
    g_autoptr(GPtrArray) paths = recovery_files(session);
    GStatBuf newest;
    return paths->len && g_stat(paths->pdata[0], &newest) == 0 &&
           time(NULL) - newest.st_mtime < RECENT_SECONDS;
}

char *recovery_new_path(const Session *session) {
    g_autoptr(GPtrArray) others = recovery_files(session);
    for (guint f = MOST_FILES_KEPT; f < others->len; f++)
        g_unlink(others->pdata[f]);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, PREFIX "%Y-%m-%d_%H.%M.%S.%f.hmm");
    return state_file_path(name);
}

void recovery_clear(Recovery *recovery) {
    problem_free(recovery->stored);
    problem_free(recovery->kept);
    g_free(recovery->path);
    *recovery = (Recovery){0};
}

static bool differs(const Problem *problem, const Problem *other) {
    return !other || problem->model != other->model || problem->store != other->store;
}

static void remove_file(Recovery *recovery) {
    if (recovery->path)
        g_unlink(recovery->path);
    g_clear_pointer(&recovery->path, g_free);
    g_clear_pointer(&recovery->kept, problem_free);
}

static bool write_problem(const char *path, const Problem *problem, bool with_data,
                          GError **error) {
    g_autoptr(Problem) written = problem_copy(problem);
    if (!with_data)
        problem_clear_data(written);
    g_autoptr(GString) text = model_file_text(written, error);
    if (text && !with_data)
        g_string_append(text, WITHOUT_DATA);
    return text && file_write(path, text->str, text->len, error);
}

void recovery_keep(Session *session, Recovery *recovery, const Problem *problem, bool in_full) {
    const Model *model = problem->model;
    if (!session->host->prompting || (model_state_count(model) == 0 && model_is_chain(model)))
        return;
    if (!differs(problem, recovery->stored)) {
        remove_file(recovery);
        return;
    }
    bool is_due = differs(problem, recovery->kept) || (in_full && recovery->data_waits);
    if (!is_due || (!in_full && model_parameter_count(model) > LARGEST_QUICK_MODEL))
        return;
    bool is_quick = problem->observations <= LARGEST_QUICK_DATA;
    bool is_only_copy = !recovery->stored || recovery->stored->store != problem->store;
    bool fits = problem->observations <= MOST_OBSERVATIONS_KEPT;
    bool wants_data = fits && (is_only_copy || !recovery->data_was_read);
    if (!recovery->path)
        recovery->path = recovery_new_path(session);
    g_autoptr(GError) error = NULL;
    if (!write_problem(recovery->path, problem, is_quick || (in_full && wants_data), &error)) {
        if (in_full)
            session_note(session, "The unsaved model could not be kept: %s.", error->message);
        return;
    }
    /* Said as soon as the data is made, while there is still time to save it. */
    if (is_only_copy && !fits && (!recovery->kept || recovery->kept->store != problem->store))
        session_note(session, "This data is too long for `recover`. Only `save` keeps it.");
    problem_free(recovery->kept);
    recovery->kept = problem_copy(problem);
    recovery->data_waits = !is_quick && !in_full && wants_data;
}

void recovery_update(Session *session, bool in_full) {
    recovery_keep(session, &session->recovery, session_problem(session), in_full);
}

bool recovery_is_unsaved(const Session *session) {
    return differs(session_problem(session), session->recovery.stored);
}

void recovery_mark_stored(Session *session) {
    recovery_clear(&session->recovery);
    session->recovery.stored = problem_copy(session_problem(session));
}

void recovery_mark_data_stored(Session *session) {
    g_autoptr(Problem) old = session->recovery.stored ? session->recovery.stored : problem_new();
    session->recovery.stored = problem_copy(session_problem(session));
    problem_set_model(session->recovery.stored, model_ref(old->model));
    session->recovery.data_was_read = true;
}

void recovery_set_aside(Session *session) {
    recovery_update(session, true);
    recovery_mark_stored(session);
}

void recovery_discard(Session *session) {
    remove_file(&session->recovery);
    recovery_mark_stored(session);
}

static Problem *read_problem(const char *path, GPtrArray *notes, GError **error) {
    g_autofree char *text = file_read_text(path, error);
    if (text && g_str_has_suffix(text, WITHOUT_DATA))
        g_ptr_array_add(notes, g_strdup("Its data was too long to be kept with it."));
    g_autoptr(GError) fault = NULL;
    g_autoptr(Problem) problem = text ? model_file_parse(text, "edit", notes, &fault) : NULL;
    if (!fault)
        return g_steal_pointer(&problem);
    g_propagate_error(error, g_steal_pointer(&fault));
    return NULL;
}

static const char *time_of(Pen *pen, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    char *time = g_strndup(name + strlen(PREFIX), strlen("2000-01-01_00.00"));
    return pen_keep(
        pen, text_printable(pen_keep(pen, g_strdelimit(g_strdelimit(time, "_", ' '), ".", ':'))));
}

static void list_files(Call *call, const GPtrArray *paths) {
    Pen *pen = &call->report->pen;
    Table *table = report_table(call->report, NULL, NULL);
    table_head(table, "K");
    table_head(table, "begun");
    table_head(table, "model");
    for (guint f = 0; f < paths->len; f++) {
        g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(Problem) problem = read_problem(paths->pdata[f], notes, NULL);
        table_add(table, pen_printf(pen, "%u", f + 1));
        table_add(table, time_of(pen, paths->pdata[f]));
        table_add(table, !problem                ? "a text to mend with `edit`"
                         : problem->model->title ? pen_printf(pen, "%s", problem->model->title)
                                                 : describe_model(pen, problem->model));
    }
}

bool run_recover(Call *call, GError **error) {
    if (recover_names_file(call->arguments))
        return run_recover_file(call, error);
    g_autoptr(GPtrArray) paths = recovery_files(call->session);
    if (scan_keyword(&call->arguments, "list")) {
        list_files(call, paths);
        return true;
    }
    if (paths->len == 0)
        return FAIL(error, "there is no unsaved model to bring back");
    gint64 number = 1;
    if (!scan_done(&call->arguments) &&
        !scan_integer(&call->arguments, "the model's number", 1, paths->len, &number, error))
        return false;
    const char *path = paths->pdata[number - 1];
    if (!call_end(call, error))
        return false;
    g_autoptr(GError) fault = NULL;
    Problem *problem = read_problem(path, call->notes, &fault);
    if (!problem) {
        session_set_failed_edit(call->session, path);
        call_note(call, "Brought back a text that is not yet a model; `edit` opens it.\n%s",
                  fault->message);
        return true;
    }
    recovery_set_aside(call->session);
    call_replace(call, problem);
    call->is_stored = true;
    Pen *pen = &call->report->pen;
    call_note(call, "Brought back the model begun at %s: %s. `save` it to keep it.",
              time_of(pen, path), describe_model(pen, problem->model));
    return true;
}
