/* Writes numbers and names as markup, in the user's chosen style. Every string that a pen returns
 * lasts as long as the pen, so they can go straight into printf. */
#pragma once

#include "hmm/sequence.h"
#include "num/numtext.h"
#include "render/markup.h"

/* The user's settings. All zeros is the default. */
typedef struct {
    bool chosen; /* otherwise the form follows how the model was typed */
    NumForm form;
    int digits, places;
} Numbers;

typedef struct {
    Model *model;
    Numbers numbers;
    bool for_programs; /* JSON and CSV get every digit, and no second form of a number */
    NumStyle style;    /* as chosen */
    NumStyle plain;    /* the same, but never a logarithm */
    int room;          /* the most digits that pen_in_full writes */
    GStringChunk *strings;
    GString *scratch;
} Pen;

void pen_init(Pen *pen, const Model *model, Numbers numbers, bool for_programs);
/* Goes on with another model. Earlier strings last. */
void pen_use_model(Pen *pen, const Model *model);
/* Frees every string that it has returned. */
void pen_forget(Pen *pen);
void pen_clear(Pen *pen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pen, pen_clear)

const char *pen_printf(Pen *pen, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Takes over a string from g_malloc. */
const char *pen_keep(Pen *pen, char *owned);

const char *pen_styled(Pen *pen, Num x, NumStyle style);
const char *pen_number(Pen *pen, Num x);
/* Like pen_number, and frees the number. */
const char *pen_take(Pen *pen, Num owned);
const char *pen_plain(Pen *pen, Num x);
/* With a fraction's decimal beside it: "53/432 ≈ 0.1227". */
const char *pen_result(Pen *pen, Num x);
const char *pen_plain_result(Pen *pen, Num x);
/* Like pen_plain_result, but an exact value that a table would round stays whole if there is room.
 */
const char *pen_in_full(Pen *pen, Num x);
/* A number in at most `width` cells, rounded if need be. */
const char *pen_fitted(Pen *pen, Num x, NumStyle style, int width);
/* "= 1/3 ≈ 0.3333", or "≈ 0.3333" if it is rounded. */
const char *pen_equals(Pen *pen, Num x);
/* "ln P ≈ -2.3837" has this number. */
const char *pen_ln(Pen *pen, Num x);
const char *pen_percent(Pen *pen, double share);
/* A count of things, whole if it is short enough. */
const char *pen_count(Pen *pen, Num count);
/* An entry of a row, in the form in which the row was typed. Never a logarithm. */
const char *pen_entry(Pen *pen, const Row *row, Num value);
const char *pen_parameter(Pen *pen, Parameter parameter);

bool pen_shows_logs(const Pen *pen);
/* "ln ", "log2 ", "log10 " or "" */
const char *pen_log_prefix(const Pen *pen);

/* A column's label t. */
const char *pen_time(Pen *pen, size_t column);
/* "α₂(3)" */
const char *pen_cell_name(Pen *pen, const char *letter, size_t column, const char *state);
const char *pen_parameter_name(Pen *pen, Parameter parameter);
/* At most `most` names, with an ellipsis in the middle if there are more. */
const char *pen_path(Pen *pen, const Codes *path, size_t most);
const char *pen_symbols(Pen *pen, const Sequence *sequence, size_t from, size_t to, size_t most);
/* "Three coins · forward · T H T" */
const char *pen_title(Pen *pen, const char *what, const Sequence *sequence);
