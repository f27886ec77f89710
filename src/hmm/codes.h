/* A packed list of symbols or states. Shared lists never change. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Each entry is stored as its value plus one, so that a missing symbol, -1, is stored as 0. */
typedef struct Codes {
    size_t length, capacity;
    int width; /* bytes for each entry: 1, or 4 once a value needs more */
    void *data;
    struct Codes *lender; /* the shorter list that owns `data`, or NULL */
} Codes;

enum { CODES_NARROW_VALUES = 255 };

static inline int codes_width_for(int range) {
    return range <= CODES_NARROW_VALUES ? 1 : 4;
}

/* `length` entries of -1, wide enough for values below `range`. */
Codes *codes_new(size_t length, int range);
Codes *codes_copy(const Codes *codes);
/* A copy that may only be added to. It takes over the spare room of `codes`, and shares the rest.
 */
Codes *codes_continue(Codes *codes);
Codes *codes_ref(const Codes *codes);
void codes_unref(Codes *codes); /* takes NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Codes, codes_unref)

static inline int codes_at(const Codes *codes, size_t index) {
    if (codes->width == 1)
        return ((const uint8_t *)codes->data)[index] - 1;
    return ((const int32_t *)codes->data)[index] - 1;
}

/* The value must be in the range that the list was made for. */
static inline void codes_set(Codes *codes, size_t index, int value) {
    if (codes->width == 1)
        ((uint8_t *)codes->data)[index] = (uint8_t)(value + 1);
    else
        ((int32_t *)codes->data)[index] = value + 1;
}

void codes_fill(Codes *codes, int value);

/* Makes room for `extra` more entries with values below `range`. */
void codes_reserve(Codes *codes, size_t extra, int range);
void codes_append(Codes *codes, int value);

/* How many of the entries that both have are the same. */
size_t codes_agreement(const Codes *a, const Codes *b);
bool codes_equal(const Codes *a, const Codes *b);
