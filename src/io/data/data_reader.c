#include "io/data/data_reader.h"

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

int data_reader_find(const DataReader *reader, const char *word) {
    int symbol = names_find(reader->builder.symbols, word);
    char digits[24];
    if (symbol < 0 && !reader->builder.open_symbols && as_whole_number(word, digits))
        return names_find(reader->builder.symbols, digits);
    return symbol;
}

bool data_reader_is_missing(const DataReader *reader, const char *word) {
    static const char *const marks[] = {"", "?", "NA", "NaN", "nan", "N/A", "#N/A", NULL};
    return g_strv_contains(marks, word) && names_find(reader->builder.symbols, word) < 0;
}

bool data_reader_observe(DataReader *reader, const char *word, GError **error) {
    int symbol = data_reader_find(reader, word);
    if (symbol < 0 && !data_reader_is_missing(reader, word))
        return builder_word(&reader->builder, word, error);
    index_list_append(reader->builder.sequence->symbols, symbol);
    reader->missing += symbol == SYMBOL_MISSING;
    return true;
}

bool data_reader_labelled(DataReader *reader, const char *word, const char *label, GError **error) {
    SequenceBuilder *builder = &reader->builder;
    if (!reader->options->unlabelled && !builder_label(builder, label, error))
        return false;
    /* `decode` writes ? for a missing observation, but to a tagger it is a word. */
    bool any_word = builder->open_symbols || builder->workspace->model->unknown >= 0;
    return any_word ? builder_word(builder, word, error) : data_reader_observe(reader, word, error);
}

bool data_reader_pause(DataReader *reader, bool ends_sequence, GError **error) {
    SequenceBuilder *builder = &reader->builder;
    size_t length = sequence_length(builder->sequence);
    if (length == 0)
        return true;
    return ends_sequence ? builder_end_sequence(builder, error)
                         : dataset_check_room(&builder->workspace->data, length, error);
}

bool data_reader_name_next(DataReader *reader, const char *name, GError **error) {
    if (name && (strlen(name) > MAX_NAME_BYTES || text_has_control(name) || strchr(name, '\t')))
        return FAIL(error, "a sequence's name may have at most %d bytes, and no control character",
                    MAX_NAME_BYTES);
    if (!data_reader_pause(reader, true, error))
        return false;
    Sequence *sequence = reader->builder.sequence;
    g_free(sequence->name);
    sequence->name = g_strdup(name);
    return true;
}

const char *data_reader_bytes(DataReader *reader, const ByteMap *map, const char *text,
                              const char *end) {
    IndexList *codes = reader->builder.sequence->symbols;
    size_t before = codes->length;
    const char *stop = byte_map_read(map, text, end, codes);
    if (codes->length > before) /* a missing symbol is stored as the byte 0 */
        reader->missing += count_byte((char *)codes->data + before, codes->length - before, 0);
    return stop;
}
