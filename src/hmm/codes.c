#include "hmm/codes.h"

Codes *codes_new(size_t length, int range) {
    Codes *codes = g_atomic_rc_box_new0(Codes);
    codes->length = codes->capacity = length;
    codes->width = codes_width_for(range);
    codes->data = g_malloc0_n(length, (gsize)codes->width);
    return codes;
}

Codes *codes_copy(const Codes *codes) {
    Codes *copy = g_atomic_rc_box_dup(sizeof *codes, (Codes *)codes);
    copy->capacity = codes->length;
    copy->lender = NULL;
    copy->data = g_memdup2(codes->data, codes->length * (size_t)codes->width);
    return copy;
}

Codes *codes_continue(Codes *codes) {
    Codes *longer = g_atomic_rc_box_dup(sizeof *codes, codes);
    longer->lender = codes_ref(codes->lender ? codes->lender : codes);
    codes->capacity = codes->length;
    return longer;
}

Codes *codes_ref(const Codes *codes) {
    return codes ? g_atomic_rc_box_acquire((Codes *)codes) : NULL;
}

static void clear(gpointer data) {
    Codes *codes = data;
    if (codes->lender)
        codes_unref(codes->lender);
    else
        g_free(codes->data);
}

void codes_unref(Codes *codes) {
    if (codes)
        g_atomic_rc_box_release_full(codes, clear);
}

void codes_fill(Codes *codes, int value) {
    if (codes->width == 1 && codes->length)
        memset(codes->data, value + 1, codes->length);
    for (size_t i = 0; codes->width != 1 && i < codes->length; i++)
        codes_set(codes, i, value);
}

void codes_reserve(Codes *codes, size_t extra, int range) {
    bool widen = codes->width == 1 && range > CODES_NARROW_VALUES;
    if (!widen && codes->length + extra <= codes->capacity)
        return;
    if (codes->lender)
        codes->data = g_memdup2(codes->data, codes->length * (size_t)codes->width);
    g_clear_pointer(&codes->lender, codes_unref);
    Codes narrow = *codes;
    codes->capacity = MAX(codes->length + extra, codes->length + codes->length / 4 + 16);
    codes->width = widen ? 4 : codes->width;
    narrow.data = codes->data = g_realloc_n(codes->data, codes->capacity, (gsize)codes->width);
    for (size_t i = codes->length; widen && i-- > 0;)
        codes_set(codes, i, codes_at(&narrow, i));
}

void codes_append(Codes *codes, int value) {
    codes_reserve(codes, 1, value + 1);
    codes_set(codes, codes->length++, value);
}

size_t codes_agreement(const Codes *a, const Codes *b) {
    size_t same = 0;
    for (size_t i = 0; i < MIN(a->length, b->length); i++)
        same += codes_at(a, i) == codes_at(b, i);
    return same;
}

bool codes_equal(const Codes *a, const Codes *b) {
    return a->length == b->length && codes_agreement(a, b) == a->length;
}
