/* Finds the step at which a wrong answer went wrong, by asking for the parts of its working: the
 * terms one at a time, and then the factors of the first wrong one. Where several mistakes fit the
 * answer, it begins with the part that tells them apart. */
#pragma once

#include "show/document/formatter.h"
#include "tutor/check/verdict.h"

typedef struct WrongStep WrongStep;

/* For an answer that has had this verdict. NULL if its cause is clear, or there is nothing to ask.
 * Either way, the verdict no longer lists several mistakes. It keeps nothing that it is given. */
WrongStep *wrong_step_new(Analysis *analysis, Formatter *fmt, const Asked *asked,
                          const char *answer, Verdict *verdict);
void wrong_step_free(WrongStep *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WrongStep, wrong_step_free)

/* Its strings are markup, and last as long as it does. */
const char *wrong_step_question(WrongStep *search);
/* What the question's names mean, where books have no such names: sentences, each after a space. */
const char *wrong_step_gloss(WrongStep *search);
const char *wrong_step_hint(WrongStep *search);
/* Whether it has just come to numbers that are read from the model. */
bool wrong_step_needs_model(const WrongStep *search);
Analysis *wrong_step_analysis(const WrongStep *search);

/* Whether the line is another try at the first question, and no answer to the one now put. */
bool wrong_step_is_new_try(WrongStep *search, const char *line);

/* What to say to the line, or NULL if it cannot be read. */
const char *wrong_step_reply(WrongStep *search, const char *line, GError **error);
/* Whether that reply named the step, so that there are no more questions. */
bool wrong_step_is_found(const WrongStep *search);
