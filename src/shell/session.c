#include "shell/session.h"

#include "base/limits.h"
#include "base/text.h"
#include "render/export/output.h"
#include "shell/draft.h"
#include "shell/recovery.h"

enum { MOST_UNDO_STEPS = 200, DEFAULT_SEED = 1 };

typedef struct {
    Problem *problem;
    char *cause;
    double bytes; /* that only this step keeps alive, roughly */
} Change;

static void change_free(gpointer data) {
    Change *change = data;
    problem_free(change->problem);
    g_free(change->cause);
    g_free(change);
}

Session *session_new(Host *host) {
    Session *session = g_new0(Session, 1);
    session->host = host;
    session->known_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    session->settings.seed = DEFAULT_SEED;
    session->random = g_rand_new_with_seed(DEFAULT_SEED);
    g_autoptr(Problem) empty = problem_new();
    session->study = study_new(empty, ARITHMETIC_AUTO, &host->watch);
    return session;
}

void session_forget_history(Session *session) {
    g_queue_clear_full(&session->undo, change_free);
    g_queue_clear_full(&session->redo, change_free);
}

void session_set_failed_edit(Session *session, const char *path) {
    FailedEdit old = session->failed_edit;
    session->failed_edit =
        (FailedEdit){g_strdup(path), path ? problem_copy(session_problem(session)) : NULL};
    g_free(old.path);
    problem_free(old.problem);
}

void session_free(Session *session) {
    while (session->guide)
        session_pop_guide(session);
    draft_clear(&session->draft);
    session_forget_history(session);
    study_free(session->study);
    g_rand_free(session->random);
    num_clear(&session->settings.pseudocount);
    problem_free(session->offered);
    session_set_failed_edit(session, NULL);
    recovery_clear(&session->recovery);
    g_hash_table_unref(session->known_files);
    g_free(session->place);
    g_free(session);
}

static void study_problem(Session *session, const Problem *problem) {
    Study *study = study_new(problem, session->settings.arithmetic, &session->host->watch);
    study_free(session->study);
    session->study = study;
}

void session_restudy(Session *session) {
    study_problem(session, session_problem(session));
}

/* The last step can always be undone, however large. */
static void forget_oldest_changes(GQueue *undo) {
    double bytes = 0;
    for (const GList *link = undo->head; link; link = link->next)
        bytes += ((Change *)link->data)->bytes;
    while (undo->length > MOST_UNDO_STEPS || (undo->length > 1 && bytes > MAX_KEPT_BYTES)) {
        Change *oldest = g_queue_pop_tail(undo);
        bytes -= oldest->bytes;
        change_free(oldest);
    }
}

void session_commit(Session *session, Problem *problem, const char *cause) {
    const Problem *old = session_problem(session);
    Change change = {problem_copy(old), text_shorten(cause, 50), problem_bytes_apart(old, problem)};
    g_queue_push_head(&session->undo, g_memdup2(&change, sizeof change));
    forget_oldest_changes(&session->undo);
    g_queue_clear_full(&session->redo, change_free);
    g_clear_pointer(&session->offered, problem_free);
    study_problem(session, problem);
    problem_free(problem);
}

const char *session_step_history(Session *session, bool back) {
    Change *change = g_queue_pop_head(back ? &session->undo : &session->redo);
    if (!change)
        return NULL;
    g_autoptr(Problem) other = change->problem;
    change->problem = problem_copy(session_problem(session));
    g_queue_push_head(back ? &session->redo : &session->undo, change);
    study_problem(session, other);
    draft_clear(&session->draft);
    g_clear_pointer(&session->offered, problem_free);
    return change->cause;
}

void session_push_guide(Session *session, Guide *guide) {
    guide->outer = session->guide;
    session->guide = guide;
}

void session_pop_guide(Session *session) {
    Guide *guide = session->guide;
    session->guide = guide->outer;
    guide->destroy(guide);
}

Report *session_report(Session *session) {
    Page page = session->host->page(session->host);
    page.format = session->settings.format;
    page.terminal &= page.format == FORMAT_TEXT;
    return report_new(session_problem(session)->model, session->settings.numbers, page);
}

typedef struct {
    Session *session;
    bool may_be_spaced;
} Delivery;

static bool write_piece(void *user, const char *bytes, size_t length, GError **error) {
    Delivery *delivery = user;
    /* Results of several lines are set apart from what came before. */
    bool spaced = delivery->may_be_spaced && length && memchr(bytes, '\n', length - 1);
    delivery->may_be_spaced = false;
    delivery->session->has_written |= length > 0;
    Host *host = delivery->session->host;
    return (!spaced || host->write(host, "\n", 1, error)) &&
           host->write(host, bytes, length, error);
}

bool session_write(Session *session, Report *report, GError **error) {
    bool is_prose = report->page.format != FORMAT_JSON && !report->document && report->blocks->len;
    Delivery delivery = {session, is_prose && session->has_written};
    return report_is_empty(report) ||
           report_send(report, (Outlet){write_piece, &delivery}, &session->host->watch, error);
}

void session_note(Session *session, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *markup = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *text = markup_plain(markup, session->host->page(session->host).ascii);
    session->host->note(session->host, text);
}
