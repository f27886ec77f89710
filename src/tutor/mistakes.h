/* Works out what each usual mistake would give, and names those that give the student's answer. */
#pragma once

#include "expr/quantity.h"
#include "render/pen.h"
#include "render/variant.h"
#include "tutor/figure.h"

/* What a cell of its table is. */
Quantity algorithm_quantity(Algorithm algorithm);

/* A sentence, or NULL if no mistake matches. For a cell of α, β or δ, `neighbours` may give the
 * student's own values for the column that it was worked from. */
const char *mistakes_name(Study *study, Pen *pen, const Reference *reference, const Figure *answer,
                          const Nums *neighbours);

/* The same for a cell of a scaled table. `reference` names the unscaled cell. */
const char *mistakes_name_scaled(Study *study, Pen *pen, Variant variant,
                                 const Reference *reference, const Figure *answer,
                                 const Nums *neighbours);

/* What rounding explains of a wrong answer, and then `named`, from one of the two above. NULL if
 * there is neither. */
const char *mistakes_after_rounding(Pen *pen, const char *named, const Figure *answer, Num truth);
/* A sentence if a probability is asked for, and the answer cannot be one; otherwise NULL. */
const char *mistakes_in_size(Quantity quantity, const Figure *answer, Num truth);
