/* Problems made from a seed, with numbers kind enough to do by hand. */
#pragma once

#include "document/report.h"
#include "report/trellis_variant.h"
#include "tutor/lesson/lesson.h"

typedef enum {
    TOPIC_CHAINS,
    TOPIC_PATHS,
    TOPIC_FORWARD,
    TOPIC_BACKWARD,
    TOPIC_POSTERIOR,
    TOPIC_VITERBI,
    TOPIC_TRAINING,
    TOPIC_MIXED, /* each of the others in turn */
} ExerciseTopic;

typedef enum { DIFFICULTY_EASY, DIFFICULTY_MEDIUM, DIFFICULTY_HARD } Difficulty;

/* Both end with NULL. */
extern const char *const exercise_topic_words[], *const difficulty_words[];

/* Names one problem of an endless series. */
typedef struct {
    ExerciseTopic topic;
    Difficulty difficulty;
    guint32 seed;
    guint32 number; /* from 0 */
} ExerciseSpec;

typedef struct {
    char *words, *expression;
    const char *hint; /* for an expression that is not one quantity; otherwise NULL */
} Question;

typedef struct {
    ExerciseSpec spec; /* its topic is never mixed */
    char *definition;
    Analysis *analysis;
    bool tables[ALGORITHMS]; /* to fill in */
    GArray *questions;       /* that follow the tables */
} Exercise;

Exercise *exercise_new(ExerciseSpec spec);
void exercise_free(Exercise *exercise);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exercise, exercise_free)

/* A question for each cell that is worth asking, and then the rest. */
Lesson *exercise_as_lesson(const Exercise *exercise);

/* The problems from `spec` on with blank tables, or their worked key, as a whole document. */
GString *worksheet_write(ExerciseSpec spec, guint count, bool key, OutputTarget target,
                         GError **error);
/* Whether a file's text is a key that worksheet_write made. */
bool worksheet_is_key(const char *text);
