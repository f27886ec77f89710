/* The words around a student's table: its letter, its states and its times. */
#pragma once

#include "tutor/grade/mark_table.h"
#include "tutor/grade/submission.h"

typedef struct {
    TrellisVariant variant;
    bool is_product;
    const char *const *letters, *const *margins; /* both end with NULL */
} TableKind;

enum { TABLE_KINDS = 10 };
extern const TableKind table_kinds[TABLE_KINDS];
extern const char *const pointer_letters[];

/* In either case. The list ends with NULL. */
bool is_one_of(const char *word, const char *const *words);
bool kind_is_mentioned(const TableKind *kind, const char *text);
/* Whether it is this table's letter. That of a scaled table needs its hat, if the submission has
 * any. */
bool is_letter_of(const char *letter, const TableKind *kind, const Submission *submission);
/* Whether it is the letter of any table, or of back-pointers. */
bool is_other_letter(const char *letter);

/* From "2", "t=2" or "t2". */
bool time_in(const char *label, gint64 *t);
/* The same, if the model has that time. */
bool column_in(const CellReader *reader, const char *label, size_t *column);
/* Cuts "ln α_t(X)", "alpha(t,X)", "alpha_X" or "state X" into a letter and a state, in place. */
int state_in_label(const Model *model, char *label, bool any_case, const char **letter,
                   double *log_base);

/* With no header found, the states are taken in order, which other headings may contradict. */
bool check_headings(CellReader *reader, const GPtrArray *grids, const Submission *submission,
                    GError **error);
