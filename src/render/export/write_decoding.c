#include "render/export/write_decoding.h"

#include "base/limits.h"
#include "render/export/write_csv.h"
#include "render/write_json.h"

#include <string.h>

#define SPACES " \t"

/* Takes the output twice: first only to count it. */
typedef struct {
    const Decoding *decoding;
    GString **states; /* as the format writes them */
    char separator;
    size_t length;
    char *bytes;          /* NULL while counting */
    const char *bad_name; /* that the format cannot hold */
} Sink;

static inline void put(Sink *sink, const char *text, size_t length) {
    if (sink->bytes)
        memcpy(sink->bytes + sink->length, text, length);
    sink->length += length;
}

static inline void put_state(Sink *sink, int state) {
    put(sink, sink->states[state]->str, sink->states[state]->len);
}

/* With the separator after it. */
static void put_count(Sink *sink, size_t count) {
    char digits[24], *at = digits + sizeof digits;
    *--at = sink->separator;
    do
        *--at = (char)('0' + count % 10);
    while (count /= 10);
    put(sink, at, (size_t)(digits + sizeof digits - at));
}

static bool has_room(const Sink *sink) {
    return sink->length <= MAX_TEXT_FILE_BYTES;
}

typedef struct {
    void (*spell)(GString *out, const char *state, char separator);
    void (*write)(Sink *sink);
    char separator;
    bool is_tags;
} Layout;

bool decoding_check_size(size_t bytes, bool is_tags, GError **error) {
    return bytes <= MAX_TEXT_FILE_BYTES ||
           FAIL(error, "this decoding is over the limit of %d MB%s", MAX_TEXT_FILE_BYTES / 1000000,
                is_tags ? "; `decode > FILE.bed` writes its segments" : "");
}

static void free_string(gpointer string) {
    g_string_free(string, TRUE);
}

static bool append_all(GString *out, const Decoding *decoding, Layout layout, GError **error) {
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(free_string);
    for (int i = 0; i < model_state_count(decoding->model); i++) {
        g_ptr_array_add(states, g_string_new(NULL));
        layout.spell(states->pdata[i], model_state(decoding->model, i), layout.separator);
    }
    Sink sink = {
        .decoding = decoding, .states = (GString **)states->pdata, .separator = layout.separator};
    layout.write(&sink);
    if (sink.bad_name)
        return FAIL(error,
                    "tagged text cannot hold the name \"%s\": words are split at spaces, and a tag "
                    "at the last slash. `decode > FILE.csv` can",
                    sink.bad_name);
    if (!decoding_check_size(sink.length, layout.is_tags, error))
        return false;
    size_t start = out->len;
    sink.bytes = g_string_set_size(out, start + sink.length)->str + start;
    sink.length = 0;
    layout.write(&sink);
    return true;
}

static GString *write_all(const Decoding *decoding, Layout layout, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    return append_all(out, decoding, layout, error) ? g_steal_pointer(&out) : NULL;
}

static void spell_tag(GString *out, const char *state, G_GNUC_UNUSED char separator) {
    if (!strpbrk(state, SPACES "/"))
        g_string_append_printf(out, "/%s", state);
}

static void put_tagged_text(Sink *sink) {
    const Decoding *decoding = sink->decoding;
    for (size_t s = 0; s < decoding->sequences.count; s++) {
        const Sequence *sequence = decoding->sequences.at[s];
        for (size_t t = 0, length = sequence_length(sequence); t < length && has_room(sink); t++) {
            const char *word = sequence_word(sequence, decoding->model, t);
            size_t bytes = strcspn(word, SPACES);
            int tag = decoded_tag(decoding, s, t);
            if (word[bytes] || !sink->states[tag]->len)
                sink->bad_name = word[bytes] ? word : model_state(decoding->model, tag);
            put(sink, word, bytes);
            put_state(sink, tag);
            put(sink, t + 1 < length ? " " : "\n", 1);
        }
    }
}

GString *write_tagged_text(const Decoding *decoding, GError **error) {
    return write_all(decoding, (Layout){spell_tag, put_tagged_text, ' ', true}, error);
}

/* Many readers of BED split at spaces too. */
static void spell_feature(GString *out, const char *state, G_GNUC_UNUSED char separator) {
    g_strdelimit(g_string_append(out, state)->str, SPACES, '_');
    g_string_append_c(out, '\n');
}

static void put_bed(Sink *sink) {
    for (Segment segment = {0};
         has_room(sink) && decoding_next_segment(sink->decoding, &segment);) {
        const char *name = sink->decoding->sequences.at[segment.sequence]->name;
        size_t length = name ? strcspn(name, SPACES) : 0;
        if (length) {
            put(sink, name, length);
            put(sink, "\t", 1);
        } else {
            put(sink, "sequence", strlen("sequence"));
            put_count(sink, segment.sequence + 1);
        }
        put_count(sink, segment.from);
        put_count(sink, segment.to);
        put_state(sink, segment.state);
    }
}

GString *write_bed(const Decoding *decoding, GError **error) {
    return write_all(decoding, (Layout){spell_feature, put_bed, '\t', false}, error);
}

static void put_tag_records(Sink *sink) {
    const Decoding *decoding = sink->decoding;
    bool labelled = false;
    for (size_t s = 0; s < decoding->sequences.count; s++)
        labelled |= true_tag(decoding->sequences.at[s], decoding->model, 0) >= 0;
    g_autoptr(GString) text = g_string_new("sequence,position,symbol,state");
    g_string_append(text, labelled ? ",label\n" : "\n");
    put(sink, g_strdelimit(text->str, ",", sink->separator), text->len);
    for (size_t s = 0; s < decoding->sequences.count; s++) {
        const Sequence *sequence = decoding->sequences.at[s];
        for (size_t t = 0; t < sequence_length(sequence) && has_room(sink); t++) {
            put_count(sink, s + 1);
            put_count(sink, t + 1);
            csv_append_text(g_string_truncate(text, 0), sequence_word(sequence, decoding->model, t),
                            sink->separator);
            put(sink, text->str, text->len);
            put(sink, &sink->separator, 1);
            put_state(sink, decoded_tag(decoding, s, t));
            put(sink, &sink->separator, labelled);
            int label = true_tag(sequence, decoding->model, t);
            if (label >= 0)
                put_state(sink, label);
            put(sink, "\n", 1);
        }
    }
}

GString *write_tag_records(const Decoding *decoding, char separator, GError **error) {
    return write_all(decoding, (Layout){csv_append_text, put_tag_records, separator, true}, error);
}

static void spell_json(GString *out, const char *state, G_GNUC_UNUSED char separator) {
    json_append_markup(out, state);
}

static void put_json_paths(Sink *sink) {
    for (guint s = 0; s < sink->decoding->paths->len; s++) {
        const Codes *path = sink->decoding->paths->pdata[s];
        put(sink, s ? "], [" : "[[", s ? 4 : 2);
        for (size_t t = 0; t < path->length && has_room(sink); t++) {
            put(sink, ", ", t ? 2 : 0);
            put_state(sink, codes_at(path, t));
        }
    }
    put(sink, "]]", 2);
}

bool append_json_paths(GString *out, const Decoding *decoding, GError **error) {
    return append_all(out, decoding, (Layout){spell_json, put_json_paths, ',', true}, error);
}
