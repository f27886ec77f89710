#include "tutor/exercise/practice.h"

#include "tutor/check/mistakes.h"

/* After so many, the model has scrolled away. */
enum { QUESTIONS_ON_SCREEN = 2 };

static LessonPage *add_question(Lesson *lesson, const char *markup, const char *expression) {
    g_autofree char *words = markup_plain(markup, false);
    LessonPage *page = lesson_open_page(lesson);
    page->question = lesson_keep(lesson, words);
    page->answer = lesson_keep(lesson, expression);
    return page;
}

static void state_problem(Lesson *lesson, const Exercise *exercise) {
    for (guint g = 0; g < exercise->given->len; g++)
        lesson_add_block(lesson, LESSON_VERBATIM, exercise->given->pdata[g], 0);
    if (!exercise->hides_model)
        lesson_add_block(lesson, LESSON_MODEL, "", 0);
}

/* The model comes again with each column, before it can scroll away. */
static void ask_for_cells(Lesson *lesson, Formatter *fmt, const Exercise *exercise,
                          Algorithm algorithm) {
    Inference *inference = analysis_inference(exercise->analysis, JOB_TRELLIS, NULL);
    const char *name = quantities[algorithm_quantity(algorithm)].name;
    const Model *model = fmt->model;
    size_t columns = inference_columns(inference);
    bool backward = algorithm == ALGORITHM_BACKWARD;
    for (size_t step = backward && !model_has_end(model); step < columns; step++) {
        size_t column = backward ? columns - 1 - step : step;
        state_problem(lesson, exercise);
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
    lesson->title = lesson_keep(lesson, fmt_printf(&fmt, "Problem %u · %s · %s · seed %u",
                                                   spec.number + 1, spec.kind->topic,
                                                   difficulty_words[spec.difficulty], spec.seed));
    lesson_add_block(lesson, LESSON_SETUP, exercise->definition, 0);
    guint tables = 0, questions = 0;
    for (guint p = 0; p < exercise->parts->len; p++)
        tables += !exercise_part(exercise, p)->expression;
    for (guint p = 0; p < exercise->parts->len; p++) {
        const ExercisePart *part = exercise_part(exercise, p);
        if (!part->expression) {
            /* Where two tables are only a means to an end, they are not asked for. */
            if (tables == 1)
                ask_for_cells(lesson, &fmt, exercise, part->algorithm);
            continue;
        }
        if (questions % QUESTIONS_ON_SCREEN == 0 && (questions || tables != 1))
            state_problem(lesson, exercise);
        if (!questions++ && tables > 1)
            lesson_add_block(lesson, LESSON_PROSE,
                             "Work out α and β on paper first, or look them up with `forward` and "
                             "`backward`.",
                             0);
        LessonPage *page = add_question(lesson, part->words, part->expression);
        if (part->hint)
            g_ptr_array_add(page->hints, (gpointer)lesson_keep(lesson, part->hint));
    }
    lesson_add_block(lesson, LESSON_PROSE, "That is the whole problem. Another comes next.", 0);
    return lesson;
}
