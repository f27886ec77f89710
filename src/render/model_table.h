/* A model's parameters, or the counts behind them, as tables. */
#pragma once

#include "hmm/counts.h"
#include "hmm/problem.h"
#include "render/report.h"

/* Fails only if `all` asks for too much. */
bool report_parameters(Report *report, const Model *model, bool all, GError **error);
bool report_counts(Report *report, const Model *model, const Counts *counts, bool all,
                   GError **error);
bool report_sequences(Report *report, const Problem *problem, bool all, GError **error);

/* "3 states, 2 symbols, emits departure" */
const char *describe_model(Pen *pen, const Model *model);
/* "T H T", or "2 sequences, 600 symbols" */
const char *describe_data(Pen *pen, const Problem *problem);
/* "X", or "X → Y" for an arc's emissions. */
const char *row_label(Pen *pen, const Model *model, RowId id);

/* The model beside the one that its data was sampled from, with their states matched up. */
bool report_beside_truth(Report *report, const Problem *problem, GError **error);
