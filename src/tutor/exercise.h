/* Problems made from a seed, with numbers kind enough to do by hand. */
#pragma once

#include "render/report.h"
#include "render/variant.h"
#include "tutor/lesson.h"

typedef enum {
    DRILL_CHAINS,
    DRILL_PATHS,
    DRILL_FORWARD,
    DRILL_BACKWARD,
    DRILL_POSTERIOR,
    DRILL_VITERBI,
    DRILL_TRAINING,
    DRILL_MIXED, /* each of the others in turn */
} DrillTopic;

typedef enum { DRILL_EASY, DRILL_MEDIUM, DRILL_HARD } Difficulty;

/* Both end with NULL. */
extern const char *const drill_topic_words[], *const difficulty_words[];

/* Names one problem of an endless series. */
typedef struct {
    DrillTopic topic;
    Difficulty difficulty;
    guint32 seed;
    guint32 number; /* from 0 */
} Drill;

typedef struct {
    char *words, *expression;
    const char *hint; /* for an expression that is not one quantity; otherwise NULL */
} Question;

typedef struct {
    Drill drill; /* its topic is never mixed */
    char *definition;
    Study *study;
    bool tables[ALGORITHMS]; /* to fill in */
    GArray *questions;       /* that follow the tables */
} Exercise;

Exercise *exercise_new(Drill drill);
void exercise_free(Exercise *exercise);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exercise, exercise_free)

/* A question for each cell that is worth asking, and then the rest. */
Lesson *exercise_as_lesson(const Exercise *exercise);

/* The problems from `drill` on with blank tables, or their worked key, as a whole document. */
GString *worksheet_write(Drill drill, guint count, bool key, Page page, GError **error);
/* Whether a file's text is a key that worksheet_write made. */
bool worksheet_is_key(const char *text);
