/* The state of the trellis view, shared by the files that move it, draw it and take its typing. */
#pragma once

#include "render/lattice.h"
#include "view/field.h"
#include "view/keys.h"
#include "view/trellis_view.h"

/* How far one algorithm has got. */
typedef struct {
    size_t filled;   /* cells */
    int terms;       /* worked out, of the next cell */
    size_t epilogue; /* steps past the last column: the total, or each step of the backtrace */
    size_t column;   /* the focus */
    int state;
    bool inspecting; /* the arrows have taken the focus away from the latest step */
    int xi_to;
} Place;

typedef enum { GRAIN_COLUMN, GRAIN_CELL, GRAIN_TERM } Grain;
typedef enum { MODE_STEP, MODE_HELP, MODE_VALUE, MODE_TRACE, MODE_QUIZ, MODE_EDIT, MODE_JUMP } Mode;

typedef struct {
    Screen screen;
    GPtrArray *studies; /* as given, then after each edit */
    Solver *solver;     /* of the last */
    Variant variant;
    Numbers numbers;
    Place places[ALGORITHMS];
    Scroll scroll;
    Mode mode;
    Grain grain; /* of the last step, which is what play repeats */
    int play_ms;
    bool shows_model, time_down, hides_terms;
    Codes *own_path;
    Field field;
    int edit_line;
    struct {
        bool missed, hinted; /* on this cell */
        int first_time_right, asked;
    } quiz;
    char *message; /* markup, until the next key */
    Ink message_ink;
} TrellisView;

extern const Binding trellis_keys[], trace_keys[];

static inline Place *view_place(TrellisView *view) {
    return &view->places[view->variant.algorithm];
}
static inline Study *view_study(const TrellisView *view) {
    return view->studies->pdata[view->studies->len - 1];
}
static inline size_t view_states(const TrellisView *view) {
    return (size_t)model_state_count(solver_model(view->solver));
}
static inline size_t view_cells(const TrellisView *view) {
    return view_states(view) * solver_columns(view->solver);
}
void view_say(TrellisView *view, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* trellis_steps.c. Both are false if there is no further to go. */
bool view_step(TrellisView *view, Grain grain);
bool view_step_back(TrellisView *view, Grain grain);
/* Fills just this many columns, and focuses the last. */
void view_fill_columns(TrellisView *view, size_t columns);
void view_finish(TrellisView *view);
/* Puts the focus on a cell, counted in the order of filling. */
void view_focus_cell(TrellisView *view, size_t cell);
/* Converts a column to its place in the order of filling, and back. */
size_t view_mirror(const TrellisView *view, size_t column);

/* trellis_draw.c */
void view_draw(Screen *screen, Grid *grid);

/* trellis_quiz.c */
void quiz_begin(TrellisView *view);
void quiz_press(TrellisView *view, Key key);

/* trellis_edit.c */
void edit_begin(TrellisView *view);
void edit_press(TrellisView *view, Key key);
void edit_next_symbol(TrellisView *view);
void edit_undo(TrellisView *view);
