/* An exercise as a lesson, to be answered at the prompt. */
#include "tutor/check/mistakes.h"
#include "tutor/lesson/exercise.h"

/* After so many, the model has scrolled away. */
enum { QUESTIONS_ON_SCREEN = 2 };

static LessonPage *add_question(Lesson *lesson, const char *markup, const char *expression) {
    g_autofree char *words = markup_plain(markup, false);
    LessonPage *page = lesson_open_page(lesson);
    page->question = lesson_keep(lesson, words);
    page->answer = lesson_keep(lesson, expression);
    return page;
}

/* The model comes again with each column, before it can scroll away. */
static void ask_for_cells(Lesson *lesson, Formatter *fmt, Inference *inference,
                          Algorithm algorithm) {
    const char *name = quantities[algorithm_quantity(algorithm)].name;
    const Model *model = fmt->model;
    size_t columns = inference_columns(inference);
    bool backward = algorithm == ALGORITHM_BACKWARD;
    for (size_t step = backward && !model_has_end(model); step < columns; step++) {
        size_t column = backward ? columns - 1 - step : step;
        lesson_add_block(lesson, LESSON_MODEL, "", 0);
        for (int i = 0; i < model_state_count(model); i++) {
            const char *state = model_state(model, i);
            const char *letter = variant_letter(model, (TrellisVariant){algorithm, SCALING_RAW});
            add_question(lesson,
                         fmt_printf(fmt, "What is %s?", fmt_cell_name(fmt, letter, column, state)),
                         fmt_printf(fmt, "%s(%s,%s)", name, fmt_time(fmt, column), state));
        }
    }
}

Lesson *exercise_as_lesson(const Exercise *exercise) {
    ExerciseSpec spec = exercise->spec;
    g_auto(Formatter) fmt = {0};
    fmt_init(&fmt, analysis_model(exercise->analysis), (NumberSettings){0}, false);
    Lesson *lesson = lesson_new("practice");
    lesson->title =
        lesson_keep(lesson, fmt_printf(&fmt, "Problem %u · %s · %s · seed %u", spec.number + 1,
                                       exercise_topic_words[spec.topic],
                                       difficulty_words[spec.difficulty], spec.seed));
    lesson_add_block(lesson, LESSON_SETUP, exercise->definition, 0);
    /* Where both tables are only a means to an end, they are given. */
    bool given = exercise->tables[ALGORITHM_FORWARD] && exercise->tables[ALGORITHM_BACKWARD];
    for (Algorithm algorithm = 0; algorithm < ALGORITHMS && !given; algorithm++)
        if (exercise->tables[algorithm])
            ask_for_cells(lesson, &fmt, analysis_inference(exercise->analysis, JOB_TRELLIS, NULL),
                          algorithm);
    if (!lesson_page(lesson, 0)->question)
        lesson_add_block(lesson, LESSON_MODEL, "", 0);
    if (given)
        lesson_add_block(lesson, LESSON_PROSE,
                         "Work out α and β on paper first, or look them up with `forward` and "
                         "`backward`.",
                         0);
    for (guint q = 0; q < exercise->questions->len; q++) {
        const Question *question = &g_array_index(exercise->questions, Question, q);
        if (q && q % QUESTIONS_ON_SCREEN == 0)
            lesson_add_block(lesson, LESSON_MODEL, "", 0);
        LessonPage *page = add_question(lesson, question->words, question->expression);
        if (question->hint)
            g_ptr_array_add(page->hints, (gpointer)question->hint);
    }
    lesson_add_block(lesson, LESSON_PROSE, "That is the whole problem. Another comes next.", 0);
    return lesson;
}
