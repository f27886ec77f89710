/* `decode`: the tags or the segments of every sequence, and how many of them are right. */
#pragma once

#include "document/report.h"
#include "workspace/decoding.h"

typedef enum { DECODING_AUTO, DECODING_TAGS, DECODING_SEGMENTS } DecodingForm;

typedef struct {
    Decoder decoder;
    DecodingForm form;
    bool all; /* however long it is */
} DecodeOptions;

/* Where the output must be data alone, the sentences about it are added to `notes`. */
bool report_decoding(Report *report, Analysis *analysis, DecodeOptions options, GPtrArray *notes,
                     GError **error);
