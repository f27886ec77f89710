/* An exercise as a lesson, to be answered at the prompt. */
#include "tutor/exercise.h"
#include "tutor/mistakes.h"

/* After so many, the model has scrolled away. */
enum { QUESTIONS_ON_SCREEN = 2 };

static Scene *add_question(Lesson *lesson, const char *markup, const char *expression) {
    g_autofree char *words = markup_plain(markup, false);
    Scene *scene = lesson_open_scene(lesson);
    scene->question = lesson_keep(lesson, words);
    scene->answer = lesson_keep(lesson, expression);
    return scene;
}

/* The model comes again with each column, before it can scroll away. */
static void ask_for_cells(Lesson *lesson, Pen *pen, Solver *solver, Algorithm algorithm) {
    const char *name = quantities[algorithm_quantity(algorithm)].name;
    const Model *model = pen->model;
    size_t columns = solver_columns(solver);
    bool backward = algorithm == ALGORITHM_BACKWARD;
    for (size_t step = backward && !model_has_end(model); step < columns; step++) {
        size_t column = backward ? columns - 1 - step : step;
        lesson_add_piece(lesson, PIECE_MODEL, "", 0);
        for (int i = 0; i < model_state_count(model); i++) {
            const char *state = model_state(model, i);
            const char *letter = variant_letter(model, (Variant){algorithm, SCALING_RAW});
            add_question(lesson,
                         pen_printf(pen, "What is %s?", pen_cell_name(pen, letter, column, state)),
                         pen_printf(pen, "%s(%s,%s)", name, pen_time(pen, column), state));
        }
    }
}

Lesson *exercise_as_lesson(const Exercise *exercise) {
    Drill drill = exercise->drill;
    g_auto(Pen) pen = {0};
    pen_init(&pen, study_model(exercise->study), (Numbers){0}, false);
    Lesson *lesson = lesson_new("practice");
    lesson->title = lesson_keep(lesson, pen_printf(&pen, "Problem %u · %s · %s · seed %u",
                                                   drill.number + 1, drill_topic_words[drill.topic],
                                                   difficulty_words[drill.difficulty], drill.seed));
    lesson_add_piece(lesson, PIECE_SETUP, exercise->definition, 0);
    /* Where both tables are only a means to an end, they are given. */
    bool given = exercise->tables[ALGORITHM_FORWARD] && exercise->tables[ALGORITHM_BACKWARD];
    for (Algorithm algorithm = 0; algorithm < ALGORITHMS && !given; algorithm++)
        if (exercise->tables[algorithm])
            ask_for_cells(lesson, &pen, study_solver(exercise->study, JOB_TRELLIS, NULL),
                          algorithm);
    if (!lesson_scene(lesson, 0)->question)
        lesson_add_piece(lesson, PIECE_MODEL, "", 0);
    if (given)
        lesson_add_piece(lesson, PIECE_PROSE,
                         "Work out α and β on paper first, or look them up with `forward` and "
                         "`backward`.",
                         0);
    for (guint q = 0; q < exercise->questions->len; q++) {
        const Question *question = &g_array_index(exercise->questions, Question, q);
        if (q && q % QUESTIONS_ON_SCREEN == 0)
            lesson_add_piece(lesson, PIECE_MODEL, "", 0);
        Scene *scene = add_question(lesson, question->words, question->expression);
        if (question->hint)
            g_ptr_array_add(scene->hints, (gpointer)question->hint);
    }
    lesson_add_piece(lesson, PIECE_PROSE, "That is the whole problem. Another comes next.", 0);
    return lesson;
}
