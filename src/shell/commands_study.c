#include "expr/expression.h"
#include "shell/command.h"
#include "tutor/answer.h"

static bool run_check(Call *call, GError **error) {
    const char *text = call->arguments.at, *sign = find_unquoted(text, "=~");
    const char *about = strstr(text, "≈");
    sign = about && about < sign ? about : sign;
    if (!*sign)
        return FAIL(error, "write it as `check EXPRESSION = ANSWER`: check alpha(2,3) = 53/432");
    g_autofree char *expression = g_strstrip(g_strndup(text, (gsize)(sign - text)));
    call->arguments.at = "";
    Report *report = call->report;
    Verdict verdict;
    if (!answer_check_expression(call_study(call), &report->pen, expression, g_utf8_next_char(sign),
                                 false, &verdict, error))
        return false;
    report_field_bool(report, "correct", verdict.correct);
    report_field_text(report, "why",
                      *verdict.why      ? verdict.why
                      : verdict.correct ? "That is right."
                                        : "No usual mistake gives that answer.");
    if (*verdict.hint)
        report_field_text(report, "hint", verdict.hint);
    if (report->page.format == FORMAT_JSON)
        return true;
    report_say(report, "%s%s%s", verdict.correct ? "Right." : "Not right.", *verdict.why ? " " : "",
               verdict.why);
    if (*verdict.hint)
        report_say(report, "Hint: %s\n`explain %s` gives the answer.", verdict.hint, expression);
    return true;
}

const Command study_commands[] = {
    {"check", "EXPRESSION = ANSWER", "mark an answer, and say what went wrong",
     "Any equal form is right, as is a decimal rightly rounded to two or more significant digits, "
     "and any path that ties with the best.",
     "check alpha(2,3) = 1/48 + 11/108", "@quantity", COMMAND_WRITES, run_check, NULL},
    {0},
};
