/* The trellis view. */
#pragma once

#include "hmm/study.h"
#include "render/pen.h"
#include "render/variant.h"
#include "view/screen.h"

typedef struct {
    Variant variant;
    Numbers numbers;
    bool time_down, hides_terms;
    bool quiz;           /* hide each cell until it has been answered */
    size_t open_columns; /* filled beyond the first when it opens */
} ViewOptions;

/* It works on a copy of the study's problem. */
Screen *trellis_view_new(const Study *study, ViewOptions options, GError **error);

/* The problem as the user changed it in the view, or NULL if they did not. Borrowed. */
const Problem *trellis_view_edited(const Screen *screen);
