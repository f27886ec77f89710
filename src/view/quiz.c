#include "view/quiz.h"

#include "base/text.h"
#include "tutor/check/answer.h"
#include "tutor/lesson/student_record.h"

QuizQuestion question_of(Analysis *analysis, Formatter *fmt, Reference reference,
                         Derivation working) {
    const char *result = fmt_step(fmt, working.steps[working.count - 1]);
    const char *numbers = working.count > 2 ? fmt_step(fmt, working.steps[1]) : NULL;
    const char *solution = fmt_printf(fmt, "%s %s", working.head, result);
    QuizQuestion question = {analysis,
                             reference,
                             working.head,
                             .formula = working.count > 1 ? working.steps[0] : NULL,
                             .request = "Type a number or a sum.",
                             .answer = solution,
                             .solution = solution};
    if (numbers) {
        question.hint = fmt_printf(fmt, "With the numbers put in: %s %s", working.head, numbers);
        question.solution = fmt_printf(fmt, "%s %s %s", working.head, numbers, result);
    }
    return question;
}

void quiz_begin(Quiz *quiz) {
    quiz->is_first = !quiz->score.tries;
    if (quiz->is_first)
        quiz->score = (QuizScore){g_string_new(NULL), g_string_new(NULL)};
    input_line_set(&quiz->input, "");
}

static void stop_asking(Quiz *quiz) {
    input_line_clear(&quiz->input);
    g_clear_pointer(&quiz->search, wrong_step_free);
    *quiz = (Quiz){.score = quiz->score};
}

void quiz_clear(Quiz *quiz) {
    stop_asking(quiz);
    if (quiz->score.tries) {
        g_string_free(quiz->score.tries, TRUE);
        g_string_free(quiz->score.mistakes, TRUE);
    }
    *quiz = (Quiz){0};
}

void quiz_end(Quiz *quiz, Message *reply) {
    bool was_just_right = reply->text && reply->style == STYLE_GOOD;
    if (quiz->asked)
        message_set(reply, STYLE_GOOD,
                    "%sYou got %d of %d right at the first try. Space goes on; q leaves.",
                    was_just_right ? "Right. " : "", quiz->first_time_right, quiz->asked);
    stop_asking(quiz);
}

/* Only a question's first try counts. */
static void keep_try(Quiz *quiz, Try outcome) {
    if (quiz->is_first && !quiz->missed)
        g_string_append_c(quiz->score.tries, (char)outcome);
}

static void keep_mistake(Quiz *quiz, const char *why) {
    if (quiz->is_first)
        g_string_append_printf(quiz->score.mistakes, "%s\n", why);
}

static QuizOutcome move_on(Quiz *quiz, Try outcome) {
    keep_try(quiz, outcome);
    quiz->asked++;
    if (outcome == TRY_RIGHT && !quiz->missed && !quiz->hinted)
        quiz->first_time_right++;
    quiz->missed = quiz->hinted = false;
    return QUIZ_MOVES_ON;
}

static QuizOutcome give_hint(Quiz *quiz, const QuizQuestion *question, Message *reply) {
    const char *hint = question->hint;
    if (!hint)
        hint = "There is no more to say; `skip` shows the answer.";
    message_set(reply, STYLE_PLAIN, "%s", hint);
    quiz->hinted = true;
    return QUIZ_WAITS;
}

/* Arithmetic comes back to be mended. Mere words would only be in the way. */
static QuizOutcome refuse(Quiz *quiz, const char *typed, Message *reply, const GError *error) {
    if (strpbrk(typed, G_CSET_DIGITS))
        input_line_set(&quiz->input, typed);
    g_autoptr(GError) whole = g_error_copy(error);
    error_append(&whole, ". Esc ends the quiz.");
    message_set(reply, STYLE_BAD, "I cannot read that: %s", whole->message);
    return QUIZ_WAITS;
}

static QuizOutcome take_answer(Quiz *quiz, const QuizQuestion *question, Formatter *fmt,
                               const char *typed, Message *reply) {
    Asked asked = {.reference = &question->reference, .shows_cells = question->shows_cells};
    Verdict verdict;
    g_autoptr(GError) error = NULL;
    if (!answer_check(question->analysis, fmt, &asked, typed, &verdict, &error))
        return refuse(quiz, typed, reply, error);
    if (verdict.correct || verdict.cause == CAUSE_EARLY_ROUNDING) {
        const char *lead = verdict.correct ? "Right:" : "Your method is right, but round later:";
        message_set(reply, STYLE_GOOD, "%s %s", lead, question->answer);
        return move_on(quiz, TRY_RIGHT);
    }
    if (verdict.cause == CAUSE_WRITING) {
        message_set(reply, STYLE_PLAIN, "%s", fmt_verdict(fmt, &verdict));
        return QUIZ_WAITS;
    }
    quiz->search = wrong_step_new(question->analysis, fmt, &asked, typed, &verdict);
    const char *why = verdict.why;
    if (quiz->search)
        why = "Let us find the step.";
    else if (!*why)
        why = "Try again, or type `hint` or `skip`.";
    enum { LONGEST_ECHO = 20 };
    const char *echo =
        strlen(typed) > LONGEST_ECHO ? "right" : fmt_keep(fmt, text_shorten(typed, LONGEST_ECHO));
    message_set(reply, STYLE_BAD, "Not %s. %s", echo, why);
    keep_try(quiz, TRY_WRONG);
    keep_mistake(quiz, why);
    quiz->missed = true;
    return QUIZ_WAITS;
}

/* An answer to the question about one part of the working. */
static QuizOutcome take_part(Quiz *quiz, const char *typed, Message *reply) {
    if (asks_for_hint(typed)) {
        message_set(reply, STYLE_PLAIN, "%s", wrong_step_hint(quiz->search));
        return QUIZ_WAITS;
    }
    const char *said = "Try again.";
    g_autoptr(GError) error = NULL;
    if (*typed)
        said = wrong_step_reply(quiz->search, typed, &error);
    if (!said)
        return refuse(quiz, typed, reply, error);
    message_set(reply, STYLE_PLAIN, "%s", said);
    keep_mistake(quiz, said);
    if (!*typed || wrong_step_is_found(quiz->search))
        g_clear_pointer(&quiz->search, wrong_step_free);
    return QUIZ_WAITS;
}

/* An empty line asks for the hint, and a second one for the answer. */
static QuizOutcome take_line(Quiz *quiz, const QuizQuestion *question, Formatter *fmt,
                             Message *reply) {
    g_autofree char *typed = g_strstrip(g_strdup(quiz->input.text->str));
    input_line_set(&quiz->input, "");
    bool skips = g_ascii_strcasecmp(typed, "skip") == 0;
    if (quiz->search && !skips && !wrong_step_is_new_try(quiz->search, typed))
        return take_part(quiz, typed, reply);
    g_clear_pointer(&quiz->search, wrong_step_free);
    if (asks_for_hint(typed) || (!*typed && !quiz->hinted && question->hint))
        return give_hint(quiz, question, reply);
    if (*typed && !skips)
        return take_answer(quiz, question, fmt, typed, reply);
    message_set(reply, STYLE_PLAIN, "%s", question->solution);
    return move_on(quiz, TRY_SKIPPED);
}

QuizOutcome quiz_press(Quiz *quiz, const QuizQuestion *question, Formatter *fmt, Key key,
                       Message *reply) {
    bool empty = quiz->input.text->len == 0, letter_is_key = empty && !question->takes_names;
    if (key == PRESS_ESCAPE || (key == 'q' && letter_is_key))
        return QUIZ_ENDS;
    if (key == PRESS_ENTER || key == PRESS_PAGE_DOWN)
        return take_line(quiz, question, fmt, reply);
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
    g_autofree char *request =
        g_strdup_printf("%s Also: hint, skip. Esc ends the quiz.", question->request);
    if (quiz->search) {
        g_free(prompt);
        g_free(request);
        prompt = g_strconcat(wrong_step_question(quiz->search), " ", NULL);
        request = g_strdup("Type a number, `none` or `hint`. Enter stops looking.");
    }
    grid_text_within(grid, panel.x, panel.y, panel.width, formula, STYLE_PLAIN);
    int above = MIN(2, panel.height - 1);
    Rect rest = {panel.x, panel.y + above, panel.width, panel.height - above};
    /* The reply to one question must not hide what the next one wants. */
    int used = reply->text ? grid_paragraph(grid, rest, reply->text, reply->style) : 0;
    grid_paragraph(grid, (Rect){rest.x, rest.y + used, rest.width, rest.height - used}, request,
                   STYLE_DIM);
    input_line_draw(&quiz->input, grid, prompt);
}
