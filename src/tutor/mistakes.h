/* Works out what each usual mistake would give, and names those that give the student's answer. */
#pragma once

#include "expr/quantity.h"
#include "render/pen.h"
#include "tutor/figure.h"

/* A sentence, or NULL if no mistake matches. For a cell of α, β or δ, `neighbours` may give the
 * student's own values for the column that it was worked from. */
const char *mistakes_name(Study *study, Pen *pen, const Reference *reference, const Figure *answer,
                          const Nums *neighbours);

/* A sentence if a wrong answer is only badly rounded; otherwise NULL. */
const char *mistakes_in_rounding(const Figure *answer, Num truth);
