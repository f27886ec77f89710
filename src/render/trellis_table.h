/* The tables of the three algorithms, of γ and of ξ. */
#pragma once

#include "hmm/study.h"
#include "render/report.h"
#include "render/variant.h"

typedef struct {
    Scaling scaling;
    bool across;         /* time across the page, not down it */
    bool down_was_asked; /* the view has time across unless it was */
    TermsChoice terms;
    bool all;            /* however long it is */
    size_t first, count; /* the columns wanted; a count of 0 is all the rest */
} TableOptions;

/* An algorithm's table, and what follows from it: the likelihood or the path. */
bool report_trellis(Report *report, Study *study, Algorithm algorithm, TableOptions options,
                    GError **error);
bool report_xi(Report *report, Study *study, TableOptions options, GError **error);

/* What a cell of the variant is: "α(t,i) = P(...)". */
const char *variant_definition(Pen *pen, Variant variant);

/* "a(X,Z) is 0 at t = 2", if something makes the path impossible; otherwise NULL. */
const char *describe_impossible_path(Pen *pen, const Sequence *sequence, const Codes *path);
