/* How large a result may be. Unless it is a Stream, it is whole in memory before it is written. */
#pragma once

#include "document/report.h"

/* In bytes, as written. */
size_t most_bytes(Format format);
/* Of one paragraph or cell, which the writers copy several times. */
size_t most_bytes_in_a_piece(Format format);

/* Writers stop once this is true, and the result is then refused. */
static inline bool is_overfull(const GString *out, Format format) {
    return out->len > most_bytes(format);
}

size_t longest_state_name(const Model *model); /* in bytes */

/* Each fails with a message that names the limit. */
bool check_bytes(const Report *report, double bytes, GError **error);
/* For a path that names `length` states: in a cell or a paragraph; or as a field. */
bool check_path_text(const Report *report, size_t length, GError **error);
bool check_path_field(const Report *report, size_t length, GError **error);

/* Which of `count` rows to show: all of them, or on a terminal the first and last few. */
typedef struct {
    size_t count, head, tail;
} Excerpt;

/* `all` overrides the terminal's cut. */
Excerpt excerpt_of(const Report *report, size_t count, bool all);
/* The same, but fails if so many rows of `width` cells are over the limit. */
bool report_excerpt(const Report *report, size_t count, size_t width, bool all, Excerpt *excerpt,
                    GError **error);
/* The row to show after `row`. On passing over some, it adds the gap to `table`. It is `count`
 * after the last, and as soon as the table is seen to be too large. */
size_t excerpt_next(Excerpt excerpt, size_t row, Table *table);
/* Says how to get the rest, if rows were left out. */
void report_excerpt_note(Report *report, Excerpt excerpt);
