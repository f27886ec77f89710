#include "view/quiz.h"

#include "base/text.h"
#include "tutor/check/answer.h"

QuizQuestion question_of(Analysis *analysis, Formatter *fmt, Reference reference,
                         Derivation working) {
    const char *result = fmt_step(fmt, working.steps[working.count - 1]);
    const char *numbers = working.count > 2 ? fmt_step(fmt, working.steps[1]) : NULL;
    return (QuizQuestion){
        analysis,
        reference,
        working.head,
        .formula = working.count > 1 ? working.steps[0] : NULL,
        .request = "Type its value, as a fraction, a decimal or a sum.",
        .hint = numbers ? fmt_printf(fmt, "With the numbers put in: %s %s", working.head, numbers)
                        : NULL,
        .answer = fmt_printf(fmt, "%s %s", working.head, result),
        .solution = fmt_printf(fmt, "%s %s%s%s", working.head, numbers ? numbers : "",
                               numbers ? " " : "", result)};
}

void quiz_begin(Quiz *quiz) {
    quiz_clear(quiz);
    input_line_set(&quiz->input, "");
}

void quiz_clear(Quiz *quiz) {
    input_line_clear(&quiz->input);
    *quiz = (Quiz){0};
}

void quiz_end(Quiz *quiz, Message *reply) {
    if (quiz->asked)
        message_set(reply, STYLE_GOOD,
                    "You got %d of %d right at the first try. Space goes on; q leaves.",
                    quiz->first_time_right, quiz->asked);
    quiz_clear(quiz);
}

static QuizOutcome move_on(Quiz *quiz, const QuizQuestion *question, bool right, Message *reply) {
    message_set(reply, right ? STYLE_GOOD : STYLE_PLAIN, "%s%s", right ? "Right: " : "",
                right ? question->answer : question->solution);
    quiz->asked++;
    quiz->first_time_right += right && !quiz->missed && !quiz->hinted;
    quiz->missed = quiz->hinted = false;
    return QUIZ_MOVES_ON;
}

static QuizOutcome take_answer(Quiz *quiz, const QuizQuestion *question, Formatter *fmt,
                               Message *reply) {
    g_autofree char *typed = g_strstrip(g_strdup(quiz->input.text->str));
    bool wants_hint =
        g_ascii_strcasecmp(typed, "hint") == 0 || (!*typed && !quiz->hinted && question->hint);
    bool skips = g_ascii_strcasecmp(typed, "skip") == 0 || (!*typed && !wants_hint);
    Verdict verdict = {0};
    g_autoptr(GError) error = NULL;
    if (!wants_hint && !skips &&
        !answer_check(question->analysis, fmt, &question->reference, typed, &verdict, &error)) {
        message_set(reply, STYLE_BAD, "I cannot read that: %s. Esc ends the quiz.",
                    error ? error->message : "");
        return QUIZ_WAITS;
    }
    input_line_set(&quiz->input, "");
    if (skips || verdict.correct)
        return move_on(quiz, question, verdict.correct, reply);
    if (wants_hint)
        message_set(reply, STYLE_PLAIN, "%s",
                    question->hint ? question->hint
                                   : "There is no more to say; `skip` shows the answer.");
    else
        message_set(reply, STYLE_BAD, "Not %s. %s", fmt_keep(fmt, text_shorten(typed, 20)),
                    *verdict.why ? verdict.why : "Try again, or type `hint` or `skip`.");
    quiz->hinted |= wants_hint;
    quiz->missed |= !wants_hint;
    return QUIZ_WAITS;
}

QuizOutcome quiz_press(Quiz *quiz, const QuizQuestion *question, Formatter *fmt, Key key,
                       Message *reply) {
    bool empty = quiz->input.text->len == 0, letter_is_key = empty && !question->takes_names;
    if (key == PRESS_ESCAPE || (key == 'q' && letter_is_key))
        return QUIZ_ENDS;
    if (key == PRESS_ENTER || key == PRESS_PAGE_DOWN)
        return take_answer(quiz, question, fmt, reply);
    if (key == PRESS_TAB || (letter_is_key && (key == 'm' || key == 'f')))
        return QUIZ_PASSES_KEY;
    if (!empty || key != ' ')
        input_line_press(&quiz->input, key);
    return QUIZ_WAITS;
}

void quiz_draw(const Quiz *quiz, const QuizQuestion *question, const Message *reply, Grid *grid,
               Rect panel) {
    g_autofree char *prompt = g_strdup_printf("%s = ", question->name);
    g_autofree char *formula =
        g_strconcat(prompt, question->formula ? question->formula : "?", NULL);
    g_autofree char *request = g_strdup_printf(
        "%s `hint` helps, `skip` shows the answer, and Esc ends the quiz.", question->request);
    grid_text_within(grid, panel.x, panel.y, panel.width, formula, STYLE_PLAIN);
    int above = MIN(2, panel.height - 1);
    Rect rest = {panel.x, panel.y + above, panel.width, panel.height - above};
    /* The reply to one question must not hide what the next one wants. */
    int used = reply->text ? grid_paragraph(grid, rest, reply->text, reply->style) : 0;
    grid_paragraph(grid, (Rect){rest.x, rest.y + used, rest.width, rest.height - used}, request,
                   STYLE_DIM);
    input_line_draw(&quiz->input, grid, prompt);
}
