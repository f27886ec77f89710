#include "hmm/speller.h"

/* Words are copied in pieces of a fixed size, which may run past their end. */
enum { PIECE = 16, ENTRIES_AT_ONCE = 1024 };

struct Speller {
    GString *text;  /* each word after a separator, then a piece of padding */
    size_t *starts; /* of each word's separator, and of the padding */
    size_t separator, longest;
};

Speller *speller_new(const char *const *words, const char *separator) {
    size_t count = g_strv_length((char **)words);
    Speller *speller = g_new(Speller, 1);
    *speller = (Speller){g_string_new(NULL), g_new0(size_t, count + 1), strlen(separator), 0};
    for (size_t k = 0; k < count; k++) {
        speller->starts[k + 1] =
            g_string_append(g_string_append(speller->text, separator), words[k])->len;
        speller->longest = MAX(speller->longest, speller->starts[k + 1] - speller->starts[k]);
    }
    g_string_append_len(speller->text, (char[PIECE]){0}, PIECE);
    return speller;
}

void speller_free(Speller *speller) {
    g_string_free(speller->text, TRUE);
    g_free(speller->starts);
    g_free(speller);
}

static char *spell(char *at, const char *text, const size_t *starts, Codes codes, size_t from,
                   size_t to) {
    for (size_t t = from; t < to; t++) {
        const size_t *start = &starts[codes_at(&codes, t)];
        const char *word = text + start[0];
        size_t length = start[1] - start[0];
        memcpy(at, word, PIECE);
        for (size_t done = PIECE; G_UNLIKELY(done < length); done += PIECE)
            memcpy(at + done, word + done, PIECE);
        at += length;
    }
    return at;
}

void speller_append(const Speller *speller, GString *out, const Codes *codes, size_t from,
                    size_t to) {
    const char *text = speller->text->str;
    if (from == 0 && to > 0) {
        const size_t *start = &speller->starts[codes_at(codes, from++)];
        size_t word = start[0] + speller->separator;
        g_string_append_len(out, text + word, (gssize)(start[1] - word));
    }
    for (size_t end; from < to; from = end) {
        end = MIN(to, from + ENTRIES_AT_ONCE);
        size_t used = out->len;
        g_string_set_size(out, used + (end - from) * speller->longest + PIECE);
        char *stop = spell(out->str + used, text, speller->starts, *codes, from, end);
        g_string_truncate(out, (gsize)(stop - out->str));
    }
}
