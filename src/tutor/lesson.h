/* A lesson: Markdown cut into scenes, each a short screen that may end in a task or a question.
 * doc/writing-lessons.md describes the format. No string in it holds a control character. */
#pragma once

#include "hmm/study.h"
#include "render/pen.h"

enum { MAX_LESSON_BYTES = 200000, MAX_SCENES = 1000, MAX_CHOICES = 26 };

typedef enum {
    PIECE_HEADING,
    PIECE_PROSE,
    PIECE_ITEM,     /* of a list, with its bullet or number */
    PIECE_VERBATIM, /* one line */
    PIECE_SETUP,    /* a line of commands, run unseen */
    PIECE_SHOW,     /* the same, but its result is shown */
    PIECE_MODEL,    /* the model in one small table */
} PieceKind;

typedef struct {
    PieceKind kind;
    const char *text;
    int line;
} Piece;

typedef struct {
    const char *text, *reply; /* the reply may be NULL */
    bool right;
} Choice;

typedef struct {
    GArray *pieces;
    const char *task;     /* a command for the student to try, or NULL */
    const char *question; /* or NULL */
    const char *answer;   /* an expression; NULL if there are choices */
    GArray *choices;
    GPtrArray *hints;
    int line; /* of the task or the question */
} Scene;

typedef struct {
    const char *source; /* for messages */
    const char *title;
    GPtrArray *scenes;
    GStringChunk *strings;
} Lesson;

Lesson *lesson_parse(const char *markdown, const char *source, GError **error);
void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)

static inline const Scene *lesson_scene(const Lesson *lesson, guint index) {
    return lesson->scenes->pdata[index];
}

/* For building one from something other than Markdown. */
Lesson *lesson_new(const char *source);
const char *lesson_keep(Lesson *lesson, const char *text);
Scene *lesson_add_scene(Lesson *lesson);
/* The last scene, or a new one if that has ended with a task or a question. */
Scene *lesson_open_scene(Lesson *lesson);
void lesson_add_piece(Lesson *lesson, PieceKind kind, const char *text, int line);

/* Prose as markup, with each `= EXPRESSION` and `~ EXPRESSION` worked out. */
const char *lesson_fill(Study *study, Pen *pen, const char *prose, GError **error);

/* The text of a built-in lesson, or NULL. */
const char *builtin_lesson(const char *name);
/* Their names, in the order of the course. */
GStrv builtin_lesson_names(void);
