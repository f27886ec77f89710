/* A student's file, sorted into its final answers and what may be its table. */
#pragma once

#include "hmm/solver.h"
#include "tutor/sheet.h"

/* A line such as "Best path: H C H". */
typedef struct {
    size_t line;
    char *label, *answer;
    const char *quantity; /* NULL for a bare P, which means whatever the table leads to */
} Conclusion;

typedef struct {
    const char *name;
    GStrv lines;         /* as written */
    GArray *conclusions; /* their lines are left empty in `table` */
    char *table;
    bool has_hats;    /* α̂ and the like */
    bool says_scaled; /* by those, or in its name or its title */
    Sheet *list;      /* if the cells are named one by one, they as a table; otherwise NULL */
} Paper;

/* False if the text cannot be a table that `grade` marks. */
bool paper_read(Paper *paper, Solver *solver, const char *text, const char *name, GError **error);
void paper_clear(Paper *paper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paper, paper_clear)

/* Short, and safe to print. */
char *quote_student(const char *text);
