/* The training view: rounds of Baum-Welch, each in its stages. */
#pragma once

#include "hmm/train.h"
#include "render/pen.h"
#include "view/screen.h"

/* It works on a copy of the study's problem. */
Screen *train_view_new(const Study *study, Numbers numbers, Num pseudocount, GError **error);

/* The model that the user chose to keep, and after how many rounds; or NULL. Borrowed. */
const Problem *train_view_kept(const Screen *screen, int *rounds);
