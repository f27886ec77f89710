#include "format/import/reading.h"

#include "base/limits.h"
#include "base/text.h"
#include "num/literal.h"

#include <string.h>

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

const char *reading_bytes(Reading *reading, const ByteMap *map, const char *text, const char *end) {
    Codes *codes = reading->intake.sequence->symbols;
    size_t before = codes->length;
    const char *stop = byte_map_read(map, text, end, codes);
    if (codes->length > before) /* a missing symbol is stored as the byte 0 */
        reading->missing += count_byte((char *)codes->data + before, codes->length - before, 0);
    return stop;
}
