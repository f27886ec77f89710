#include "shell/recovery.h"

#include "base/files.h"
#include "base/text.h"
#include "format/model_file.h"
#include "render/model_table.h"

#include <glib/gstdio.h>

enum { MOST_FILES_KEPT = 30, LARGEST_QUICK_MODEL = 20000, MOST_OBSERVATIONS_KEPT = 200000 };

#define PREFIX "unsaved-"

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
            g_strcmp0(path, session->recovery_path) != 0)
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

static void start_file(Session *session) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, PREFIX "%Y-%m-%d_%H.%M.%S.%f.hmm");
    session->recovery_path = state_file_path(name);
    g_autoptr(GPtrArray) others = recovery_files(session);
    for (guint f = MOST_FILES_KEPT; f < others->len; f++)
        g_unlink(others->pdata[f]);
}

void recovery_update(Session *session, bool leaving) {
    const Model *model = session_problem(session)->model;
    if (!session->host->prompting || !session->unsaved || !session->recovery_is_stale ||
        !model_has_rows(model) || (!leaving && model_parameter_count(model) > LARGEST_QUICK_MODEL))
        return;
    /* So much data was not typed, and its own file still has it. */
    g_autoptr(Problem) kept = problem_copy(session_problem(session));
    if (kept->observations > MOST_OBSERVATIONS_KEPT)
        problem_clear_data(kept);
    if (!session->recovery_path)
        start_file(session);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = model_file_text(kept, &error);
    session->recovery_is_stale =
        !text || !file_write(session->recovery_path, text->str, text->len, &error);
    if (error && leaving)
        session_note(session, "The unsaved model could not be kept: %s.", error->message);
}

void recovery_set_aside(Session *session) {
    recovery_update(session, true);
    g_clear_pointer(&session->recovery_path, g_free);
    session->unsaved = false;
}

void recovery_discard(Session *session) {
    if (session->recovery_path)
        g_unlink(session->recovery_path);
    g_clear_pointer(&session->recovery_path, g_free);
    session->unsaved = false;
}

static Problem *read_problem(const char *path, GPtrArray *notes, GError **error) {
    g_autofree char *text = file_read_text(path, error);
    g_autoptr(GError) fault = NULL;
    g_autoptr(Problem) problem = text ? model_file_parse(text, path, notes, &fault) : NULL;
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
        table_add(table, !problem                ? "damaged"
                         : problem->model->title ? pen_printf(pen, "%s", problem->model->title)
                                                 : describe_model(pen, problem->model));
    }
}

bool run_recover(Call *call, GError **error) {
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
    Problem *problem = call_end(call, error) ? read_problem(path, call->notes, error) : NULL;
    if (!problem)
        return false;
    recovery_set_aside(call->session);
    call_replace(call, problem);
    call->is_stored = true;
    Pen *pen = &call->report->pen;
    call_note(call, "Brought back the model begun at %s: %s. `save` it to keep it.",
              time_of(pen, path), describe_model(pen, problem->model));
    return true;
}
