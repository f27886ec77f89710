/* A decoding for other programs. Each writer adds up its length first, and refuses too much. */
#pragma once

#include "render/export/decoding.h"

/* `is_tags` says that segments would be shorter. */
bool decoding_check_size(size_t bytes, bool is_tags, GError **error);

/* word/TAG, a sequence a line. Fails on a name that would not read back. */
GString *write_tagged_text(const Decoding *decoding, GError **error);
/* BED: the record, the segment's start from 0, its end, and its state. */
GString *write_bed(const Decoding *decoding, GError **error);
/* A record for each symbol. */
GString *write_tag_records(const Decoding *decoding, char separator, GError **error);
/* A JSON list with a list of states for each sequence. */
bool append_json_paths(GString *out, const Decoding *decoding, GError **error);
