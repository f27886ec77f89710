/* The state of the shell. */
#pragma once

#include "hmm/workspace/analysis.h"
#include "lang/define/statement.h"
#include "show/report/trellis_table.h"
#include "view/screen.h"

/* What the shell needs from the world outside. */
typedef struct Host Host;
struct Host {
    /* Results. Returns false if they cannot be written. */
    bool (*write)(Host *host, const char *bytes, size_t length, GError **error);
    /* A note for the user: a line of plain text without its newline. */
    void (*note)(Host *host, const char *text);
    /* Standard output as it is now. */
    OutputTarget (*target)(Host *host);
    /* Runs a view until it closes. False, at once, if there is no terminal that can show it. */
    bool (*show)(Host *host, Screen *screen);
    bool (*edit)(Host *host, const char *path, GError **error);
    Progress progress;
    bool prompting; /* a person is typing the lines */
    /* Whether that person answers yes. NULL if there is nobody to ask. */
    bool (*confirm)(Host *host, const char *question);
};

typedef struct {
    NumberSettings numbers;
    TableOptions table;
    Arithmetic arithmetic;
    Format format;
    guint32 seed;
    Pseudocounts pseudocounts;
} Settings;

enum { FIRST_SEED = 1 };

typedef struct Session Session;

/* Something that takes over the prompt for a while, such as `new` or a lesson. */
typedef struct PromptMode PromptMode;
struct PromptMode {
    /* Gets each line. What it does not want, it hands to session_run_commands. */
    bool (*take_line)(PromptMode *mode, Session *session, const char *line, GError **error);
    /* Without the "> ". */
    const char *(*prompt)(PromptMode *mode);
    void (*destroy)(PromptMode *mode);
    bool ends_on_interrupt; /* Ctrl-C at the prompt leaves it */
    PromptMode *outer;
};

/* Rows that do not sum to 1 are not in use, but wait here: a later line may put them right. */
typedef struct {
    Workspace *workspace;
    GHashTable *places; /* where each row was typed */
    GError *refusal;    /* due before the next command that is no definition */
    Part refused_part;
} PendingRows;
void pending_rows_clear(PendingRows *pending);

/* One piece of work, and the file that keeps it while it is not saved. */
typedef struct {
    Workspace *stored;  /* the model and the data that were last saved or loaded; may be NULL */
    bool data_was_read; /* the stored data has a file of its own */
    char *path;
    Workspace *kept;       /* what was last written there */
    bool data_is_too_long; /* to be written there */
    bool data_waits;       /* it was too large to write between lines */
    char *warning;         /* what the user was told that a crash would lose, or NULL */
} Autosave;
void autosave_clear(Autosave *autosave);

/* A text from `edit` that was not put to use. */
typedef struct {
    char *path;
    Workspace *workspace; /* that it was to change */
} FailedEdit;

struct Session {
    Host *host;
    Settings settings;
    GRand *random;
    Analysis *analysis;
    GQueue undo, redo;
    PendingRows pending;
    OpenStatement open; /* a matrix or a list that goes on in the next line */
    char *open_place;
    PromptMode *mode;
    char *typed_ahead;  /* the next prompt opens with this text; may be NULL */
    Workspace *offered; /* by an interrupted `train` */
    FailedEdit failed_edit;
    Autosave autosave;
    /* Pieces of work are numbered, so that `save` can tell another model from a changed one. */
    guint work, next_work, works_begun; /* of the workspace, of the next change, and in all */
    GHashTable *known_files; /* the versions of files that this session loaded or wrote */
    char *place;             /* "FILE:LINE: " of the line being run, or NULL */
    int depth;               /* of scripts within scripts */
    bool restricted; /* someone else's lines are running: no writing files, no running programs */
    bool is_scratch; /* it is thrown away after one command of a lesson */
    bool said_floating, has_written, done;
};

Session *session_new(Host *host);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

static inline const Workspace *session_workspace(const Session *session) {
    return session->analysis->workspace;
}

/* Makes `workspace` current and takes it over. `undo` will name the change as `cause`. */
void session_commit(Session *session, Workspace *workspace, const char *cause);
/* The next change is not to the model in hand, but puts another in its place. */
void session_begin_work(Session *session);
/* Moves one change from one stack to the other. Returns its cause, borrowed, or NULL. */
const char *session_step_history(Session *session, bool back);
void session_forget_history(Session *session);
/* The text at `path`, which may be NULL, is what `edit` opens until the workspace changes. */
void session_set_failed_edit(Session *session, const char *path);
/* Starts the analysis afresh, as after a change of arithmetic. */
void session_reanalyse(Session *session);

/* Call after the last line of a script or a paste: it fails if rows are still refused. */
bool session_settle(Session *session, GError **error);

void session_push_mode(Session *session, PromptMode *mode);
/* Destroys the innermost mode. */
void session_pop_mode(Session *session);

/* A report for standard output, and writing it there. */
Report *session_report(Session *session);
bool session_write(Session *session, Report *report, GError **error);
/* Takes markup. */
void session_note(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
