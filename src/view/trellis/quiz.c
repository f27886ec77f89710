/* The quiz: each cell stays hidden until it has been answered. */
#include "base/text.h"
#include "tutor/check/answer.h"
#include "view/trellis/state.h"

static void ask_next(TrellisView *view) {
    view->quiz.missed = view->quiz.hinted = false;
    input_line_set(&view->input, "");
    view_focus_cell(view, view_cursor(view)->filled);
}

void quiz_begin(TrellisView *view) {
    TrellisCursor *cursor = view_cursor(view);
    bool afresh = cursor->filled == view_cells(view) || cursor->filled == view_states(view);
    /* A first column that is just the start, or all ones, is not worth asking. */
    bool given = view->variant.algorithm == ALGORITHM_BACKWARD ||
                 (view->variant.algorithm != ALGORITHM_POSTERIOR &&
                  !model_first_column_emits(inference_model(view->inference)));
    size_t first = given && view_cells(view) > view_states(view) ? view_states(view) : 0;
    *cursor = (TrellisCursor){.filled = afresh ? first : cursor->filled};
    view->mode = MODE_QUIZ;
    view->variant.scaling = SCALING_RAW;
    view->numbers.chosen &= view->numbers.form < FORM_LN;
    view->quiz.asked = view->quiz.first_time_right = 0;
    ask_next(view);
}

static void end_quiz(TrellisView *view) {
    view->mode = MODE_STEP;
    size_t filled = view_cursor(view)->filled;
    if (filled < view_states(view))
        view_fill_columns(view, 1);
    else
        view_focus_cell(view, filled - 1);
    if (view->quiz.asked)
        view_say(view, STYLE_GOOD,
                 "You got %d of %d right at the first try. Space goes on; q leaves.",
                 view->quiz.first_time_right, view->quiz.asked);
}

static void reveal(TrellisView *view, Formatter *fmt, bool right) {
    TrellisCursor *cursor = view_cursor(view);
    Derivation working =
        derive_cell(fmt, view->inference, view->variant, cursor->column, cursor->state, ALL_TERMS);
    const char *result = working.steps[working.count - 1];
    if (right || working.count < 2)
        view_say(view, right ? STYLE_GOOD : STYLE_PLAIN, "%s%s = %s", right ? "Right: " : "",
                 working.head, result);
    else
        view_say(view, STYLE_PLAIN, "%s = %s = %s", working.head, working.steps[working.count > 2],
                 result);
    view->quiz.asked++;
    view->quiz.first_time_right += right && !view->quiz.missed && !view->quiz.hinted;
    if (++cursor->filled < view_cells(view))
        ask_next(view);
    else
        end_quiz(view);
}

static void give_hint(TrellisView *view, Formatter *fmt) {
    const TrellisCursor *cursor = view_cursor(view);
    Derivation working =
        derive_cell(fmt, view->inference, view->variant, cursor->column, cursor->state, ALL_TERMS);
    bool had_hint = view->quiz.hinted;
    view->quiz.hinted = true;
    if (had_hint || working.count < 3)
        reveal(view, fmt, false);
    else
        view_say(view, STYLE_PLAIN, "With the numbers put in: %s", working.steps[1]);
}

static void judge(TrellisView *view, Formatter *fmt) {
    static const Quantity asked[] = {Q_ALPHA, Q_BETA, Q_GAMMA, Q_DELTA};
    const TrellisCursor *cursor = view_cursor(view);
    Reference cell = {
        asked[view->variant.algorithm], cursor->column, cursor->state, -1, -1, .path = NULL};
    Verdict verdict = {0};
    g_autoptr(GError) error = NULL;
    if (!answer_check(view_analysis(view), fmt, &cell, view->input.text->str, &verdict, &error)) {
        view_say(view, STYLE_BAD, "I cannot read that: %s. Esc ends the quiz.",
                 error ? error->message : "");
    } else if (verdict.correct) {
        reveal(view, fmt, true);
    } else {
        view->quiz.missed = true;
        view_say(view, STYLE_BAD, "Not %s. %s",
                 fmt_keep(fmt, text_shorten(view->input.text->str, 20)),
                 *verdict.why ? verdict.why : "Enter alone gives a hint.");
        input_line_set(&view->input, "");
    }
}

void quiz_press(TrellisView *view, Key key) {
    bool empty = view->input.text->len == 0;
    if (key == PRESS_ESCAPE || (key == 'q' && empty)) {
        end_quiz(view);
    } else if (key == PRESS_ENTER || key == PRESS_PAGE_DOWN) {
        g_auto(Formatter) fmt = {0};
        fmt_init(&fmt, inference_model(view->inference), view->numbers, false);
        (empty ? give_hint : judge)(view, &fmt);
    } else if (empty && (key == 'm' || key == 'f')) {
        binding_for(trellis_keys, key)->act(&view->screen, key);
        view->numbers.chosen &= view->numbers.form < FORM_LN;
    } else if (!empty || key != ' ') {
        input_line_press(&view->input, key);
    }
}
