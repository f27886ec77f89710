/* The kinds of problem that every course has. */
#include "hmm/infer/paths.h"
#include "hmm/model/columns.h"
#include "tutor/check/working.h"
#include "tutor/exercise/kinds.h"
#include "tutor/exercise/random_problem.h"
#include "tutor/exercise/wording.h"

static bool asks_table(const Exercise *exercise, Algorithm algorithm) {
    for (guint q = 0; q < exercise->questions->len; q++) {
        const Question *question = exercise_question(exercise, q);
        if (question->form == QUESTION_TABLE && question->table.variant.algorithm == algorithm)
            return true;
    }
    return false;
}

/* After β alone, it is worked from β. */
static bool finish_likelihood(Exercise *exercise, Question *question,
                              G_GNUC_UNUSED const char *const *values) {
    if (asks_table(exercise, ALGORITHM_FORWARD) || !asks_table(exercise, ALGORITHM_BACKWARD))
        return true;
    g_autofree char *from_beta = likelihood_from_beta(exercise->analysis);
    if (from_beta && expressions_agree(exercise->analysis, "likelihood", from_beta))
        question->working = exercise_text(exercise, "%s", from_beta);
    return true;
}

/* The new a(i,j) is the expected moves from i to j, over all the expected ways of leaving i. */
static bool finish_update(Exercise *exercise, Question *question, const char *const *values) {
    const Model *model = exercise_model(exercise);
    g_autoptr(GString) update = g_string_new(NULL);
    g_string_printf(update, "moves(%s,%s) / ", values[0], values[1]);
    if (model_has_end(model)) {
        /* Stopping is one of those ways. */
        g_string_append_printf(update, "visits(%s)", values[0]);
    } else {
        for (int j = 0; j < model_state_count(model); j++)
            g_string_append_printf(update, "%smoves(%s,%s)", j ? " + " : "(", values[0],
                                   exercise_state(exercise, j));
        g_string_append_c(update, ')');
    }
    question->answer = exercise_text(exercise, "%s", update->str);
    Inference *inference = analysis_inference(exercise->analysis, JOB_TRELLIS, NULL);
    if (!inference)
        return false;
    size_t steps = inference_columns(inference) - 1;
    QuestionChoice over_all_moves = {
        .text = exercise_text(exercise, "moves(%s,%s) / %zu", values[0], values[1], steps),
        .reply = "That divides by the moves from every state. Only those from this one count."};
    g_array_append_val(question->choices, over_all_moves);
    return true;
}

enum {
    ASK_WHOLE_CHAIN,
    ASK_BEGINNING,
    ASK_LATER_STATE,
    ASK_DURATION,
    ASK_STATIONARY,
    ASK_PRIOR,
    ASK_JOINT,
    ASK_PATH_COUNT,
    ASK_LIKELIHOOD,
    ASK_GAMMA,
    ASK_POSTERIOR_PATH,
    ASK_BEST_PROBABILITY,
    ASK_BEST_PATH,
    ASK_XI,
    ASK_MOVES,
    ASK_UPDATE
};

static const StockWording wordings[] = {
    [ASK_WHOLE_CHAIN] = {.words = "What is the chance that the chain begins $1, and then stops?",
                         .answer = "prior($1)"},
    [ASK_BEGINNING] = {.words = "What is the chance that the chain begins $1?",
                       .answer = "prior($1)"},
    [ASK_LATER_STATE] = {.words = "It starts at t = $1. What is the chance of $2 at t = $3?",
                         .answer = "predict($3,$2)"},
    [ASK_DURATION] = {.words = "How many steps does a stay in $1 last, on average?",
                      .answer = "duration($1)"},
    [ASK_STATIONARY] = {.words = "In the long run, what share of the time is spent in $1?",
                        .answer = "stationary($1)"},
    [ASK_PRIOR] = {.words = "What is P(path) for the path $1, whatever is observed?",
                   .answer = "prior($1)"},
    [ASK_JOINT] = {.words = "What is P(path, sequence) for the path $1?", .answer = "joint($1)"},
    [ASK_PATH_COUNT] = {.words = "How many paths have P(path, sequence) above 0?",
                        .answer = "possible_paths"},
    [ASK_LIKELIHOOD] = {.words = "What is P(sequence)?",
                        .answer = "likelihood",
                        .finish = finish_likelihood},
    [ASK_GAMMA] = {.words = "What is γ, the posterior, of $1 at t = $2?", .answer = "gamma($2,$1)"},
    [ASK_POSTERIOR_PATH] = {.words = "What is the likeliest state of each column?",
                            .answer = "posterior_path"},
    [ASK_BEST_PROBABILITY] = {.words = "What is P(best path, sequence)?", .answer = "best_prob"},
    [ASK_BEST_PATH] = {.words = "What is the best path?", .answer = "best_path"},
    [ASK_XI] = {.words = "What is ξ for the move from $1 at t = $2 to $3?",
                .answer = "xi($2,$1,$3)"},
    [ASK_MOVES] = {.words = "What is the expected number of moves from $1 to $2?",
                   .answer = "moves($1,$2)"},
    [ASK_UPDATE] = {.words = "After one round of Baum-Welch, what is a($1,$2)?",
                    .answer = "",
                    .hint = "Divide the expected number of those moves by that of all moves from "
                            "the same state. `counts` shows them.",
                    .finish = finish_update},
    {0},
};

static const char *random_state(Exercise *exercise, GRand *random) {
    return exercise_state(exercise,
                          random_below(random, model_state_count(exercise_model(exercise))));
}

static const char *time_text(Exercise *exercise, size_t column) {
    return exercise_text(exercise, "%d", (int)model_time(exercise_model(exercise), column));
}

/* A path that can happen, unless the model has very few that can. */
static const char *random_path(Exercise *exercise, GRand *random, size_t length) {
    enum { MOST_TRIES = 100000 };
    const Model *model = exercise_model(exercise);
    g_autoptr(IndexList) path = index_list_new(length, model_state_count(model));
    size_t column = 0;
    Factor zero;
    int tries = 0;
    do
        for (size_t t = 0; t < length; t++)
            index_list_set(path, t, random_below(random, model_state_count(model)));
    while (path_find_zero(model, NULL, path, &column, &zero) && ++tries < MOST_TRIES);
    return exercise_path(exercise, path);
}

/* With silent states paths differ in length, so it is one of the best few. */
static const char *random_good_path(Exercise *exercise, GRand *random, Inference *inference) {
    enum { CHOICES = 6 };
    g_autoptr(GArray) best = paths_best(inference, CHOICES);
    return exercise_path(
        exercise, best->len
                      ? g_array_index(best, RankedPath, random_below(random, (int)best->len)).path
                      : inference_best_path(inference));
}

static void ask_of_chain(Exercise *exercise, GRand *random) {
    const char *state = random_state(exercise, random), *start = time_text(exercise, 0);
    bool is_long = exercise->spec.difficulty > DIFFICULTY_EASY;
    int beginning = model_has_end(exercise_model(exercise)) ? ASK_WHOLE_CHAIN : ASK_BEGINNING;
    exercise_add(exercise, &wordings[beginning],
                 VALUES(random_path(exercise, random, is_long ? 4 : 3)));
    exercise_add(exercise, &wordings[ASK_LATER_STATE],
                 VALUES(start, state, time_text(exercise, 1)));
    if (is_long)
        exercise_add(exercise, &wordings[ASK_LATER_STATE],
                     VALUES(start, state, time_text(exercise, 2)));
    exercise_add(exercise, &wordings[ASK_DURATION], VALUES(state));
    if (is_long)
        exercise_add(exercise, &wordings[ASK_STATIONARY], VALUES(state));
}

static void ask_of_paths(Exercise *exercise, GRand *random) {
    Inference *inference = analysis_inference(exercise->analysis, JOB_TRELLIS, NULL);
    const char *path = model_has_silent(exercise_model(exercise))
                           ? random_good_path(exercise, random, inference)
                           : random_path(exercise, random, inference_columns(inference));
    exercise_add(exercise, &wordings[ASK_PRIOR], VALUES(path));
    exercise_add(exercise, &wordings[ASK_JOINT], VALUES(path));
    exercise_add(exercise, &wordings[ASK_PATH_COUNT], NULL);
}

static void ask_of_forward(Exercise *exercise, G_GNUC_UNUSED GRand *random) {
    exercise_ask_table(exercise, ALGORITHM_FORWARD);
    exercise_add(exercise, &wordings[ASK_LIKELIHOOD], NULL);
}

static void ask_of_backward(Exercise *exercise, G_GNUC_UNUSED GRand *random) {
    exercise_ask_table(exercise, ALGORITHM_BACKWARD);
    exercise_add(exercise, &wordings[ASK_LIKELIHOOD], NULL);
}

static void ask_of_both_sweeps(Exercise *exercise, GRand *random) {
    exercise_ask_table(exercise, ALGORITHM_FORWARD);
    ask_of_backward(exercise, random);
}

static void ask_of_posterior(Exercise *exercise, GRand *random) {
    size_t column = model_first_emitting_column(exercise_model(exercise));
    ask_of_both_sweeps(exercise, random);
    exercise_add(exercise, &wordings[ASK_GAMMA],
                 VALUES(random_state(exercise, random), time_text(exercise, column)));
    exercise_add(exercise, &wordings[ASK_POSTERIOR_PATH], NULL);
}

static void ask_of_viterbi(Exercise *exercise, G_GNUC_UNUSED GRand *random) {
    exercise_ask_table(exercise, ALGORITHM_VITERBI);
    exercise_add(exercise, &wordings[ASK_BEST_PROBABILITY], NULL);
    exercise_add(exercise, &wordings[ASK_BEST_PATH], NULL);
}

static void ask_of_training(Exercise *exercise, GRand *random) {
    /* The best path's first move is sure to have a count. */
    const IndexList *path = analysis_path(exercise->analysis, DECODE_VITERBI, NULL);
    int first = index_list_at(path, 0);
    const char *from = exercise_state(exercise, first);
    const char *to = exercise_state(exercise, index_list_at(path, MIN(1, path->length - 1)));
    size_t column =
        trellis_arc(exercise_model(exercise), (TrellisCell){0, STATE_START}, first).to.column;
    ask_of_both_sweeps(exercise, random);
    exercise_add(exercise, &wordings[ASK_XI], VALUES(from, time_text(exercise, column), to));
    if (exercise->spec.difficulty > DIFFICULTY_EASY)
        exercise_add(exercise, &wordings[ASK_MOVES], VALUES(from, to));
    exercise_add(exercise, &wordings[ASK_UPDATE], VALUES(from, to));
}

static void ask_for_every_table(Exercise *exercise, GRand *random) {
    ask_of_posterior(exercise, random);
    ask_of_viterbi(exercise, random);
}

const ExerciseKind chains_kind = {.topic = "chains",
                                  .lessons = "chains",
                                  .wordings = wordings,
                                  .draw = draw_chain,
                                  .ask = ask_of_chain,
                                  .takes_any_model = true,
                                  .is_of_chains = true};
const ExerciseKind paths_kind = {.topic = "paths",
                                 .lessons = "hidden trellis",
                                 .wordings = wordings,
                                 .draw = draw_hmm,
                                 .ask = ask_of_paths,
                                 .takes_any_model = true};
const ExerciseKind forward_kind = {.topic = "forward",
                                   .lessons = "forward",
                                   .wordings = wordings,
                                   .draw = draw_hmm,
                                   .ask = ask_of_forward,
                                   .takes_any_model = true};
const ExerciseKind backward_kind = {.topic = "backward",
                                    .lessons = "backward",
                                    .wordings = wordings,
                                    .draw = draw_hmm,
                                    .ask = ask_of_backward,
                                    .takes_any_model = true};
const ExerciseKind posterior_kind = {.topic = "posterior",
                                     .lessons = "posterior",
                                     .wordings = wordings,
                                     .draw = draw_hmm,
                                     .ask = ask_of_posterior,
                                     .takes_any_model = true};
const ExerciseKind viterbi_kind = {.topic = "viterbi",
                                   .lessons = "viterbi decoding",
                                   .wordings = wordings,
                                   .draw = draw_hmm,
                                   .ask = ask_of_viterbi,
                                   .takes_any_model = true};
const ExerciseKind training_kind = {.topic = "training",
                                    .lessons = "baum-welch counts pitfalls",
                                    .wordings = wordings,
                                    .draw = draw_endless_hmm,
                                    .ask = ask_of_training,
                                    .takes_any_model = true};
const ExerciseKind every_table_kind = {.topic = "mixed",
                                       .lessons = "",
                                       .wordings = wordings,
                                       .ask = ask_for_every_table,
                                       .takes_any_model = true};
