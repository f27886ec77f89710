/* The workspace, and the one way in to it: the prompt, scripts, lessons and tests all run lines. */
#pragma once

#include "hmm/study.h"
#include "render/trellis_table.h"
#include "view/screen.h"

/* What the shell needs from the world outside. */
typedef struct Host Host;
struct Host {
    /* Results. Returns false if they cannot be written. */
    bool (*write)(Host *host, const char *bytes, size_t length, GError **error);
    /* A note for the user: a line of plain text without its newline. */
    void (*note)(Host *host, const char *text);
    /* Standard output as it is now. */
    Page (*page)(Host *host);
    /* Runs a view until it closes. False, at once, if there is no terminal that can show it. */
    bool (*show)(Host *host, Screen *screen);
    bool (*edit)(Host *host, const char *path, GError **error);
    Watch watch;
    bool prompting; /* a person is typing the lines */
    /* Whether that person answers yes. NULL if there is nobody to ask. */
    bool (*confirm)(Host *host, const char *question);
};

typedef struct {
    Numbers numbers;
    TableOptions table;
    Arithmetic arithmetic;
    Format format;
    guint32 seed;
    Num pseudocount;
} Settings;

typedef struct Session Session;

/* Something that takes over the prompt for a while, such as `new` or a lesson. */
typedef struct Guide Guide;
struct Guide {
    /* Gets each line. What it does not want, it hands to session_run_commands. */
    bool (*take_line)(Guide *guide, Session *session, const char *line, GError **error);
    /* Without the "> ". */
    const char *(*prompt)(Guide *guide);
    void (*destroy)(Guide *guide);
    bool ends_on_interrupt; /* Ctrl-C at the prompt leaves it */
    Guide *outer;
};

/* Rows that do not sum to 1 are not in use, but wait here: a later line may put them right. */
typedef struct {
    Problem *problem;
    GHashTable *places; /* where each row was typed */
    GError *refusal;    /* due before the next command that is no definition */
    Part refused_part;
} Draft;

/* One piece of work, and the file that keeps it while it is not saved. */
typedef struct {
    Problem *stored;    /* the model and the data that were last saved or loaded; may be NULL */
    bool data_was_read; /* the stored data has a file of its own */
    char *path;
    Problem *kept;   /* what was last written there */
    bool data_waits; /* it was too large to write between lines */
} Recovery;

/* A text from `edit` that was not put to use. */
typedef struct {
    char *path;
    Problem *problem; /* that it was to change */
} FailedEdit;

struct Session {
    Host *host;
    Settings settings;
    GRand *random;
    Study *study;
    GQueue undo, redo;
    Draft draft;
    Guide *guide;
    Problem *offered; /* by an interrupted `train` */
    FailedEdit failed_edit;
    Recovery recovery;
    GHashTable *known_files; /* the versions of files that this session loaded or wrote */
    char *place;             /* "FILE:LINE: " of the line being run, or NULL */
    int depth;               /* of scripts within scripts */
    bool restricted; /* someone else's lines are running: no writing files, no running programs */
    bool said_floating, has_written, done;
};

Session *session_new(Host *host);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

static inline const Problem *session_problem(const Session *session) {
    return session->study->problem;
}

/* One line, to the guide if there is one. `file` may be NULL. An error carries the place. */
bool session_run_line(Session *session, const char *line, const char *file, size_t number,
                      GError **error);
/* One line of commands, past any guide. It stops at the first error. */
bool session_run_commands(Session *session, const char *line, GError **error);
/* Call after the last line of a script or a paste: it fails if rows are still refused. */
bool session_settle(Session *session, GError **error);
/* Every line of `text`. */
bool session_run_lines(Session *session, const char *text, const char *file, GError **error);

/* Makes `problem` current and takes it over. `undo` will name the change as `cause`. */
void session_commit(Session *session, Problem *problem, const char *cause);
/* Moves one change from one stack to the other. Returns its cause, borrowed, or NULL. */
const char *session_step_history(Session *session, bool back);
void session_forget_history(Session *session);
/* The text at `path`, which may be NULL, is what `edit` opens until the problem changes. */
void session_set_failed_edit(Session *session, const char *path);
/* Starts the study afresh, as after a change of arithmetic. */
void session_restudy(Session *session);

void session_push_guide(Session *session, Guide *guide);
/* Destroys the innermost guide. */
void session_pop_guide(Session *session);

/* A report for standard output, and writing it there. */
Report *session_report(Session *session);
bool session_write(Session *session, Report *report, GError **error);
/* Takes markup. */
void session_note(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
