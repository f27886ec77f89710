/* Works out what each usual mistake would give, and names those that give the student's answer. */
#pragma once

#include "tutor/check/mistake_search.h"

#define TOO_ROUGH "That is too rough: give at least two significant digits."

/* What a cell of its table is. */
Quantity algorithm_quantity(Algorithm algorithm);

/* A sentence that lists the first few, for when nobody can be asked. NULL if there are none. */
const char *fmt_suspects(Formatter *fmt, const GArray *suspects);

/* For a cell of α, β or δ, `sources` may give the student's own values for the cells that it was
 * worked from. */
GArray *mistakes_find(Analysis *analysis, Formatter *fmt, const Reference *reference,
                      const StudentNumber *answer, Sources sources);
/* The same for one term of such a cell. */
GArray *mistakes_in_term(Analysis *analysis, Formatter *fmt, const Reference *cell, int state,
                         const StudentNumber *answer);

/* What mistakes_find gives, as fmt_suspects puts it. */
const char *mistakes_name(Analysis *analysis, Formatter *fmt, const Reference *reference,
                          const StudentNumber *answer, Sources sources);

/* The same for a cell of a scaled table. `reference` names the unscaled cell. */
const char *mistakes_name_scaled(Analysis *analysis, Formatter *fmt, TrellisVariant variant,
                                 const Reference *reference, const StudentNumber *answer,
                                 const Nums *neighbours);

/* A sentence if a wrong answer is only too rough, or off in its last digits; otherwise NULL. */
const char *mistakes_in_rounding(const StudentNumber *answer, Num truth);
/* What rounding explains of a wrong answer, and then `named`, from one of the two above. NULL if
 * there is neither. */
const char *mistakes_after_rounding(Formatter *fmt, const char *named, const StudentNumber *answer,
                                    Num truth);
/* A sentence if a probability is asked for, and the answer cannot be one; otherwise NULL. */
const char *mistakes_in_range(Quantity quantity, const StudentNumber *answer, Num truth);
bool lacks_percent_sign(const StudentNumber *answer, Num truth);
