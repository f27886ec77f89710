/* The model files of UMDHMM. Its sequences are read through reading.h. */
#pragma once

#include "format/import/filler.h"

bool looks_like_umdhmm(const char *head);
/* Cuts up `text`. */
bool umdhmm_load(Filler *filler, char *text, GError **error);
