/* Rosalind's problems BA10A to D and H to K: a model and its data, in sections. */
#pragma once

#include "format/import/filler.h"
#include "hmm/problem.h"

bool looks_like_rosalind(const char *text);
/* The filler's model is the problem's. Cuts up `text`. */
bool rosalind_load(Problem *problem, Filler *filler, char *text, GError **error);
