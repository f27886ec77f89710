/* A decoding for other programs. */
#pragma once

#include "render/export/decoding.h"
#include "render/spout.h"

/* Fails on a name that would not read back from tagged text. */
bool check_tagged_text(const Decoding *decoding, GError **error);
/* word/TAG, a sequence a line. */
void pour_tagged_text(Spout *spout, const Decoding *decoding);
/* BED: the record, the segment's start from 0, its end, and its state. */
void pour_bed(Spout *spout, const Decoding *decoding);
/* A record for each symbol. */
void pour_tag_records(Spout *spout, const Decoding *decoding, char separator);
