#include "tutor/lesson/exercise.h"

#include "infer/paths.h"
#include "lang/model_file.h"

const char *const exercise_topic_words[] = {
    "chains", "paths", "forward", "backward", "posterior", "viterbi", "training", "mixed", NULL};
const char *const difficulty_words[] = {"easy", "medium", "hard", NULL};

enum { MOST_NAMES = 3 };

typedef struct {
    const char *states[MOST_NAMES], *symbols[MOST_NAMES];
} Story;

static const Story stories[] = {{{"Sun", "Rain", "Fog"}, {"walk", "shop", "read"}},
                                {{"Calm", "Busy", "Down"}, {"low", "high", "off"}},
                                {{"Awake", "Dozy", "Asleep"}, {"purr", "yawn", "snore"}},
                                {{"Box", "Jar", "Urn"}, {"red", "blue", "gold"}}};

typedef struct {
    int states, symbols, length;
    int largest_denominator; /* of any cell */
} Size;

static const Size sizes[] = {{2, 2, 2, 150}, {2, 3, 3, 1100}, {3, 2, 3, 2600}};

static int pick(GRand *random, int count) {
    return g_rand_int_range(random, 0, count);
}

/* Deals `shares` among the entries. Only a row of three may have a zero. */
static void append_row(GString *out, GRand *random, int entries, int shares, int denominator,
                       bool may_skip) {
    int dealt[MOST_NAMES] = {0}, skipped = may_skip ? pick(random, entries + 1) : -1;
    for (int e = 0; e < entries; e++)
        shares -= dealt[e] = e != skipped;
    while (shares > 0) {
        int e = pick(random, entries);
        dealt[e] += e != skipped;
        shares -= e != skipped;
    }
    for (int e = 0; e < entries; e++)
        g_string_append_printf(out, " %d/%d", dealt[e], denominator);
}

static void append_names(GString *out, const char *keyword, const char *const *names, int count) {
    g_string_append(out, keyword);
    for (int n = 0; n < count; n++)
        g_string_append_printf(out, " %s", names[n]);
}

static char *draw_definition(GRand *random, ExerciseSpec spec) {
    const Story *story = &stories[pick(random, G_N_ELEMENTS(stories))];
    Size size = sizes[spec.difficulty];
    bool hidden = spec.topic != TOPIC_CHAINS, hard = spec.difficulty == DIFFICULTY_HARD;
    /* A hard problem is in some other book's convention, or has an end. */
    int twist = hard && hidden ? pick(random, EMITS_DEPARTURE + 1) : -1;
    bool ends = twist == EMITS_STATE && spec.topic != TOPIC_TRAINING;
    int starts = size.states + pick(random, 3), moves = 3 + hard + pick(random, 3 - hard);
    int emissions = size.symbols + 1 + pick(random, 5 - size.symbols), stops[MOST_NAMES] = {0};

    GString *out = g_string_new(NULL);
    append_names(out, "states", story->states, size.states);
    if (hidden) {
        append_names(out, "; symbols", story->symbols, size.symbols);
        g_string_append_printf(out, "; emits %s", emits_words[MAX(twist, 0)]);
    }
    append_row(g_string_append(out, "; start"), random, size.states, starts, starts, hard);
    g_string_append(out, ends ? "; end" : "");
    for (int i = 0; ends && i < size.states; i++)
        g_string_append_printf(out, " %d/%d", stops[i] = i ? 1 : pick(random, 2), moves);
    for (int i = 0; i < size.states; i++) {
        g_string_append_printf(out, "; transition %s:", story->states[i]);
        append_row(out, random, size.states, moves - stops[i], moves, hard);
    }
    for (int i = 0; hidden && i < size.states; i++) {
        g_string_append_printf(out, "; emission %s:", story->states[i]);
        append_row(out, random, size.symbols, emissions, emissions, false);
    }
    g_string_append(out, hidden ? "; observe" : "");
    for (int t = 0, previous = -1; hidden && t < size.length - (twist > 0); t++) {
        int symbol = pick(random, size.symbols);
        previous = t == 1 && symbol == previous ? (symbol + 1) % size.symbols : symbol;
        g_string_append_printf(out, " %s", story->symbols[previous]);
    }
    return g_string_free(out, FALSE);
}

/* So that reading it the wrong way round, or from the wrong row, gives a wrong answer. */
static bool is_lopsided(const Model *model) {
    for (Part part = PART_TRANSITION; part < PART_COUNT; part++)
        for (int i = 1; i < rows_count(&model->rows, part); i++)
            if (row_equal(rows_get(&model->rows, (RowId){part, i - 1}),
                          rows_get(&model->rows, (RowId){part, i})))
                return false;
    return num_compare(model_transition(model, 0, 1), model_transition(model, 1, 0)) != 0;
}

static bool is_kind(Num owned, int largest_denominator) {
    g_auto(Num) x = owned;
    g_auto(Num) reduced = num_reduced(x);
    return nums_denominator_bits(&reduced, 1, 64) <= log2(largest_denominator);
}

static bool is_fit(Analysis *analysis, ExerciseSpec spec) {
    if (!is_lopsided(analysis_model(analysis)))
        return false;
    if (spec.topic == TOPIC_CHAINS) {
        for (int i = 0; i < model_state_count(analysis_model(analysis)); i++)
            if (num_compare(model_transition(analysis_model(analysis), i, i), NUM_ONE) == 0 ||
                num_is_zero(model_transition(analysis_model(analysis), i, 0)))
                return false;
        return true;
    }
    Inference *inference = analysis_possible(analysis, JOB_TRELLIS, NULL);
    int limit = sizes[spec.difficulty].largest_denominator;
    if (!inference || !is_kind(inference_likelihood(inference), limit))
        return false;
    for (size_t column = 0; column < inference_columns(inference); column++)
        for (int i = 0; i < model_state_count(analysis_model(analysis)); i++)
            if (!is_kind(inference_cell(inference, SWEEP_FORWARD, column, i), limit))
                return false;
    g_auto(Num) tied = paths_tied(inference);
    return num_compare(tied, NUM_ONE) == 0;
}

/* Takes over both strings. */
static Question *ask(Exercise *exercise, char *words, char *expression) {
    Question question = {words, expression, NULL};
    g_array_append_val(exercise->questions, question);
    return &g_array_index(exercise->questions, Question, exercise->questions->len - 1);
}

#define TEXT g_strdup_printf

/* A path that can happen, with a move in it. */
static char *draw_path(const Exercise *exercise, GRand *random, size_t length) {
    const Model *model = analysis_model(exercise->analysis);
    g_autoptr(IndexList) path = index_list_new(length, MOST_NAMES);
    size_t column = 0;
    Parameter zero;
    do
        for (size_t t = 0; t < length; t++)
            index_list_set(path, t, pick(random, model_state_count(model)));
    while (path_find_zero(model, NULL, path, &column, &zero));
    GString *text = g_string_new(NULL);
    for (size_t t = 0; t < length; t++)
        g_string_append_printf(text, "%s%s", t ? " " : "",
                               model_state(model, index_list_at(path, t)));
    return g_string_free(text, FALSE);
}

static void ask_of_chain(Exercise *exercise, GRand *random, const char *state) {
    Difficulty difficulty = exercise->spec.difficulty;
    g_autofree char *path = draw_path(exercise, random, 3 + (difficulty > DIFFICULTY_EASY));
    ask(exercise, TEXT("What is the chance that the chain begins %s?", path),
        TEXT("prior(%s)", path));
    for (int t = 2; t <= 2 + (difficulty > DIFFICULTY_EASY); t++)
        ask(exercise, TEXT("It starts at t = 1. What is the chance of %s at t = %d?", state, t),
            TEXT("predict(%d,%s)", t, state));
    ask(exercise, TEXT("How many steps does a stay in %s last, on average?", state),
        TEXT("duration(%s)", state));
    if (difficulty > DIFFICULTY_EASY)
        ask(exercise, TEXT("In the long run, what share of the time is spent in %s?", state),
            TEXT("stationary(%s)", state));
}

static void ask_of_paths(Exercise *exercise, GRand *random) {
    Inference *inference = analysis_inference(exercise->analysis, JOB_TRELLIS, NULL);
    g_autofree char *path = draw_path(exercise, random, inference_columns(inference));
    ask(exercise, TEXT("What is P(path) for the path %s, whatever is observed?", path),
        TEXT("prior(%s)", path));
    ask(exercise, TEXT("What is P(path, sequence) for the path %s?", path),
        TEXT("joint(%s)", path));
    ask(exercise, TEXT("How many paths have P(path, sequence) above 0?"), TEXT("possible_paths"));
}

static void ask_of_training(Exercise *exercise, const char *state, const char *other, int first) {
    const Model *model = analysis_model(exercise->analysis);
    g_autoptr(GString) leaving = g_string_new(NULL);
    for (int j = 0; j < model_state_count(model); j++)
        g_string_append_printf(leaving, "%smoves(%s,%s)", j ? " + " : "", state,
                               model_state(model, j));
    ask(exercise, TEXT("What is ξ for the move from %s at t = %d to %s?", state, first, other),
        TEXT("xi(%d,%s,%s)", first, state, other));
    if (exercise->spec.difficulty > DIFFICULTY_EASY)
        ask(exercise, TEXT("What is the expected number of moves from %s to %s?", state, other),
            TEXT("moves(%s,%s)", state, other));
    Question *update =
        ask(exercise, TEXT("After one round of Baum-Welch, what is a(%s,%s)?", state, other),
            TEXT("moves(%s,%s) / (%s)", state, other, leaving->str));
    update->hint = "Divide the expected number of those moves by that of all moves from the same "
                   "state. `counts` shows them.";
}

static void set_questions(Exercise *exercise, GRand *random) {
    const Model *model = analysis_model(exercise->analysis);
    ExerciseTopic topic = exercise->spec.topic;
    int states = model_state_count(model), first = (int)model_time(model, 0);
    const char *state = model_state(model, pick(random, states));
    bool both = topic == TOPIC_POSTERIOR || topic == TOPIC_TRAINING;
    exercise->tables[ALGORITHM_FORWARD] = both || topic == TOPIC_FORWARD;
    exercise->tables[ALGORITHM_BACKWARD] = both || topic == TOPIC_BACKWARD;
    exercise->tables[ALGORITHM_VITERBI] = topic == TOPIC_VITERBI;
    if (topic == TOPIC_CHAINS) {
        ask_of_chain(exercise, random, state);
    } else if (topic == TOPIC_PATHS) {
        ask_of_paths(exercise, random);
    } else if (topic == TOPIC_VITERBI) {
        ask(exercise, TEXT("What is P(best path, sequence)?"), TEXT("best_prob"));
        ask(exercise, TEXT("What is the best path?"), TEXT("best_path"));
    } else {
        ask(exercise, TEXT("What is P(sequence)?"), TEXT("likelihood"));
    }
    if (topic == TOPIC_POSTERIOR) {
        ask(exercise, TEXT("What is γ, the posterior, of %s at t = %d?", state, first),
            TEXT("gamma(%d,%s)", first, state));
        ask(exercise, TEXT("What is the likeliest state of each column?"), TEXT("posterior_path"));
    } else if (topic == TOPIC_TRAINING) {
        /* The best path's first move is sure to have a count. */
        const IndexList *path = analysis_path(exercise->analysis, DECODE_VITERBI, NULL);
        ask_of_training(exercise, model_state(model, index_list_at(path, 0)),
                        model_state(model, index_list_at(path, 1)), first);
    }
}

static void question_clear(gpointer data) {
    g_free(((Question *)data)->words);
    g_free(((Question *)data)->expression);
}

Exercise *exercise_new(ExerciseSpec spec) {
    static const ExerciseTopic turns[] = {TOPIC_FORWARD,   TOPIC_VITERBI, TOPIC_BACKWARD,
                                          TOPIC_POSTERIOR, TOPIC_CHAINS,  TOPIC_PATHS,
                                          TOPIC_TRAINING};
    if (spec.topic == TOPIC_MIXED)
        spec.topic = turns[spec.number % G_N_ELEMENTS(turns)];
    const guint32 seeds[] = {spec.seed, spec.number, spec.topic, spec.difficulty};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    Exercise *exercise = g_new0(Exercise, 1);
    exercise->spec = spec;
    do {
        g_free(exercise->definition);
        g_clear_pointer(&exercise->analysis, analysis_free);
        exercise->definition = draw_definition(random, spec);
        g_autofree char *text = g_strdup(exercise->definition);
        g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(Workspace) workspace = model_file_parse(text, "", notes, NULL);
        exercise->analysis = analysis_new(workspace, ARITHMETIC_EXACT, NULL);
    } while (!is_fit(exercise->analysis, spec));
    exercise->questions = g_array_new(FALSE, FALSE, sizeof(Question));
    g_array_set_clear_func(exercise->questions, question_clear);
    set_questions(exercise, random);
    return exercise;
}

void exercise_free(Exercise *exercise) {
    g_free(exercise->definition);
    analysis_free(exercise->analysis);
    g_array_unref(exercise->questions);
    g_free(exercise);
}
