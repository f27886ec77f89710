/* Problems with silent states. The easy one has one, which two states pass through to reach each
 * other. The others are the smallest profile: two match states that can each be skipped. */
#include "tutor/exercise/kinds.h"
#include "tutor/exercise/random_problem.h"

enum { MOST_TARGETS = 3, LARGEST_DENOMINATOR = 2600 };

/* A row, and where its arcs go. The target "end" is the chance of stopping. */
typedef struct {
    const char *from, *to[MOST_TARGETS];
} RowTargets;

static const RowTargets junction[] = {{"start", {"X", "Gate"}},
                                      {"X", {"X", "Gate"}},
                                      {"Gate", {"X", "Y"}},
                                      {"Y", {"Gate", "Y"}},
                                      {0}};
static const RowTargets profile[] = {{"start", {"M1", "D1"}},
                                     {"M1", {"M2", "D2", "I"}},
                                     {"D1", {"M2", "D2"}},
                                     {"M2", {"I", "end"}},
                                     {"D2", {"I", "end"}},
                                     {"I", {"I", "end"}},
                                     {0}};

static void append_choice(GString *rows, GString *ends, const RowTargets *choice, GRand *random) {
    int count = choice->to[MOST_TARGETS - 1] ? MOST_TARGETS : MOST_TARGETS - 1;
    int shares = count + random_below(random, 5 - count);
    g_autoptr(GString) numbers = g_string_new(NULL);
    append_random_row(numbers, random, count, shares, shares, false);
    g_auto(GStrv) each = g_strsplit(g_strchug(numbers->str), " ", -1);
    g_string_append_printf(
        rows, g_str_equal(choice->from, "start") ? "; %s" : "; transition %s:", choice->from);
    for (int k = 0; k < count; k++) {
        bool stops = g_str_equal(choice->to[k], "end");
        g_string_append_printf(stops ? ends : rows, " %s=%s", stops ? choice->from : choice->to[k],
                               each[k]);
    }
}

/* So that a student who leaves the silent states out gets another answer. */
static bool best_path_has_silent_state(const Exercise *exercise) {
    const IndexList *best = analysis_path(exercise->analysis, DECODE_VITERBI, NULL);
    return best->length > sequence_length(workspace_current(exercise->analysis->workspace));
}

static bool draw(Exercise *exercise, GRand *random) {
    bool is_easy = exercise->spec.difficulty == DIFFICULTY_EASY;
    g_autoptr(GString) out = g_string_new(is_easy ? "states X Gate Y; silent Gate"
                                                  : "states M1 D1 M2 D2 I; silent D1 D2");
    g_autoptr(GString) ends = g_string_new(NULL);
    g_string_append(out, "; symbols A C");
    g_autoptr(GString) rows = g_string_new(NULL);
    for (const RowTargets *choice = is_easy ? junction : profile; choice->from; choice++)
        append_choice(rows, ends, choice, random);
    g_string_append_printf(out, "%s%s%s", ends->len ? "; end" : "", ends->str, rows->str);
    static const char *const emitting[][4] = {{"M1", "M2", "I"}, {"X", "Y"}};
    for (const char *const *state = emitting[is_easy]; *state; state++) {
        int shares = 3 + random_below(random, 2);
        g_string_append_printf(out, "; emission %s:", *state);
        append_random_row(out, random, 2, shares, shares, false);
    }
    g_string_append(out, random_below(random, 2) ? "; observe A C" : "; observe C A");
    return exercise_define(exercise, out->str) && has_small_cells(exercise, LARGEST_DENOMINATOR) &&
           best_path_has_silent_state(exercise);
}

static void ask(Exercise *exercise, G_GNUC_UNUSED GRand *random) {
    Difficulty difficulty = exercise->spec.difficulty;
    if (difficulty != DIFFICULTY_MEDIUM) {
        exercise_ask_table(exercise, ALGORITHM_FORWARD);
        if (difficulty == DIFFICULTY_HARD)
            exercise_ask_table(exercise, ALGORITHM_BACKWARD);
        exercise_ask(exercise, "likelihood", "What is P(sequence)?");
    }
    if (difficulty == DIFFICULTY_MEDIUM) {
        exercise_ask_table(exercise, ALGORITHM_VITERBI);
        exercise_ask(exercise, "best_prob", "What is P(best path, sequence)?");
        exercise_ask(exercise, "best_path", "What is the best path, with its silent states?");
    }
    if (difficulty == DIFFICULTY_HARD) {
        exercise_ask(exercise, "gamma(1,D2)",
                     "What is the chance that the path passes through D2 at t = 1?");
        exercise_ask(exercise, "visits(D2)",
                     "What is the chance that it passes through D2 at all?");
    }
}

const ExerciseKind silent_kind = {"silent", "profiles", draw, ask, false, false};
