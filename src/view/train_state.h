/* The state of the training view, shared by the files that move it and draw it. */
#pragma once

#include "hmm/train.h"
#include "render/report.h"
#include "view/keys.h"
#include "view/train_view.h"

typedef enum { STAGE_SWEEPS, STAGE_POSTERIORS, STAGE_COUNTS, STAGE_PARAMETERS, STAGES } Stage;

typedef struct {
    size_t row, column;
} Spot;

typedef struct {
    Screen screen;
    Numbers numbers;
    Num pseudocount;
    GPtrArray *problems; /* the one that each round starts from, as far as any has been reached */
    Training *training;  /* as far as the last of those */
    guint last_round;    /* the one that `train` would end with; G_MAXUINT until that is reached */
    guint round;         /* from 0 */
    Study *study;        /* of this round's start */
    Counts counts;
    GArray *parameter_rows; /* RowIds: the start, the transitions, and the emissions in use */
    Stage stage;
    Spot cursors[2], corners[2]; /* one of each for the stages over time, one for the parameters */
    bool shows_help, keeps;
    char *message;
} TrainView;

extern const Binding train_keys[];

static inline const Model *round_result(const TrainView *view) {
    return ((const Problem *)view->problems->pdata[view->round + 1])->model;
}

/* train_sheet.c: the numbers of a stage, as rows that a cursor moves over. */
size_t sheet_rows(const TrainView *view);
size_t sheet_columns(const TrainView *view, size_t row);
static inline Spot *sheet_cursor(TrainView *view) {
    return &view->cursors[view->stage >= STAGE_COUNTS];
}
int sheet_height(const TrainView *view);
void sheet_draw(TrainView *view, Pen *pen, Grid *grid, Rect area);
Derivation sheet_derivation(TrainView *view, Pen *pen);

/* train_draw.c */
void train_view_draw(Screen *screen, Grid *grid);
