#include "format/import/reading.h"

#include "base/limits.h"
#include "base/text.h"
#include "num/literal.h"

#include <string.h>

enum { BYTE_SKIPPED = 0x100, BYTE_UNKNOWN = 0x200 };

/* Rewrites 2.0 or 2.000e+00 as 2. */
static bool as_whole_number(const char *word, char digits[static 24]) {
    Literal literal;
    if (!g_ascii_isdigit(*word) || !strchr(word, '.') || !literal_parse(word, &literal, NULL))
        return false;
    g_auto(Num) value = literal.value;
    int64_t whole = 0;
    return num_to_int(value, &whole) && g_snprintf(digits, 24, "%" G_GINT64_FORMAT, (gint64)whole);
}

int reading_find(const Reading *reading, const char *word) {
    int symbol = names_find(reading->intake.symbols, word);
    char digits[24];
    if (symbol < 0 && !reading->intake.open_symbols && as_whole_number(word, digits))
        return names_find(reading->intake.symbols, digits);
    return symbol;
}

bool reading_is_missing(const Reading *reading, const char *word) {
    static const char *const marks[] = {"", "?", "NA", "NaN", "nan", "N/A", "#N/A", NULL};
    return g_strv_contains(marks, word) && names_find(reading->intake.symbols, word) < 0;
}

bool reading_observe(Reading *reading, const char *word, GError **error) {
    int symbol = reading_find(reading, word);
    if (symbol < 0 && !reading_is_missing(reading, word))
        return intake_word(&reading->intake, word, error);
    codes_append(reading->intake.sequence->symbols, symbol);
    reading->missing += symbol == SYMBOL_MISSING;
    return true;
}

bool reading_labelled(Reading *reading, const char *word, const char *label, GError **error) {
    Intake *intake = &reading->intake;
    if (!reading->options->unlabelled && !intake_label(intake, label, error))
        return false;
    /* `decode` writes ? for a missing observation, but to a tagger it is a word. */
    bool any_word = intake->open_symbols || intake->problem->model->unknown >= 0;
    return any_word ? intake_word(intake, word, error) : reading_observe(reading, word, error);
}

bool reading_pause(Reading *reading, bool ends_sequence, GError **error) {
    Intake *intake = &reading->intake;
    size_t length = sequence_length(intake->sequence);
    if (length == 0)
        return true;
    return ends_sequence ? intake_end_sequence(intake, error)
                         : problem_check_room(intake->problem, length, error);
}

bool reading_name_next(Reading *reading, const char *name, GError **error) {
    if (name && (strlen(name) > MAX_NAME_BYTES || text_has_control(name) || strchr(name, '\t')))
        return FAIL(error, "a sequence's name may have at most %d bytes, and no control character",
                    MAX_NAME_BYTES);
    if (!reading_pause(reading, true, error))
        return false;
    Sequence *sequence = reading->intake.sequence;
    g_free(sequence->name);
    sequence->name = g_strdup(name);
    return true;
}

void byte_map_init(ByteMap *map) {
    for (size_t byte = 0; byte < G_N_ELEMENTS(map->codes); byte++)
        map->codes[byte] = byte == ' ' || byte == '\t' ? BYTE_SKIPPED : BYTE_UNKNOWN;
}

void byte_map_skip(ByteMap *map, char byte) {
    map->codes[(guchar)byte] = BYTE_SKIPPED;
}

void byte_map_set(ByteMap *map, char byte, int symbol) {
    map->codes[(guchar)byte] = symbol < CODES_NARROW_VALUES ? (uint16_t)(symbol + 1) : BYTE_UNKNOWN;
}

/* Eight bytes that are all symbols, which is nearly always, need no test each. */
static size_t translate_eights(const ByteMap *map, const guchar *in, size_t count, uint8_t *out) {
    size_t done = 0;
    for (; done + 8 <= count; done += 8) {
        unsigned any = 0;
#pragma GCC unroll 8
        for (size_t k = done; k < done + 8; k++) {
            unsigned code = map->codes[in[k]];
            out[k] = (uint8_t)code;
            any |= code;
        }
        if (any >= BYTE_SKIPPED)
            break;
    }
    return done;
}

static size_t count_zeros(const uint8_t *bytes, size_t count) {
    size_t zeros = 0;
    for (const uint8_t *at = memchr(bytes, 0, count); at && at < bytes + count; at++)
        zeros += *at == 0;
    return zeros;
}

const char *reading_bytes(Reading *reading, const ByteMap *map, const char *text, const char *end) {
    Codes *codes = reading->intake.sequence->symbols;
    size_t count = (size_t)(end - text);
    if (codes->width != 1 || count == 0)
        return text;
    codes_reserve(codes, count, 0);
    const guchar *in = (const guchar *)text;
    uint8_t *out = (uint8_t *)codes->data + codes->length;
    size_t taken = translate_eights(map, in, count, out), written = taken;
    for (unsigned code; taken < count && (code = map->codes[in[taken]]) != BYTE_UNKNOWN; taken++) {
        out[written] = (uint8_t)code;
        written += code != BYTE_SKIPPED;
    }
    codes->length += written;
    reading->missing += count_zeros(out, written);
    return text + taken;
}
