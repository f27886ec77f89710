#include "io/model/umdhmm.h"

#include "base/limits.h"
#include "base/scan.h"
#include "base/text.h"
#include "io/data/data_reader.h"
#include "model/validate.h"

#include <string.h>

#define PAST_COMMENTS "\\A(\\s|#.*\\n)*+"

bool looks_like_umdhmm(const char *head) {
    return text_matches(head, PAST_COMMENTS "[MN] *=");
}

static void blank_comments(char *text) {
    for (char *at = text; (at = strchr(at, '#'));)
        memset(at, ' ', strcspn(at, "\n"));
}

static bool scan_mark(Scanner *words, const char *name, const char *sign, GError **error) {
    return (scan_punctuation(words, name) && scan_punctuation(words, sign)) ||
           FAIL(error, "`%s%s` should come here; check that M= and N= fit the numbers", name, sign);
}

static bool scan_part(RowLoader *loader, Scanner *words, const char *name, Part part,
                      GError **error) {
    if (!scan_mark(words, name, ":", error))
        return false;
    int width = names_count(model_entry_names(loader->model, part));
    for (RowId id = {part, 0}; id.index < rows_count(&loader->model->rows, part); id.index++) {
        g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
        for (int k = 0; k < width; k++) {
            char *entry = scan_name(words, ENDS_WORD, "a probability", error);
            if (!entry)
                return false;
            g_ptr_array_add(entries, entry);
            if (strchr(entry, ':'))
                return FAIL(error, "`%s:` has too few numbers for M= and N=", name);
        }
        if (!load_row(loader, id, (const char *const *)entries->pdata, error))
            return false;
    }
    return true;
}

static bool scan_model(RowLoader *loader, Scanner *words, GError **error) {
    gint64 m = 0, n = 0;
    if (!scan_mark(words, "M", "=", error) ||
        !scan_integer(words, "M", 1, MAX_SYMBOLS, &m, error) ||
        !scan_mark(words, "N", "=", error) || !scan_integer(words, "N", 1, MAX_STATES, &n, error) ||
        !check_dense_size((size_t)n, (size_t)m, error))
        return false;
    g_autoptr(Names) states = numbered_names((int)n, 1);
    g_autoptr(Names) symbols = numbered_names((int)m, 1);
    model_set_states(loader->model, states);
    model_set_symbols(loader->model, symbols);
    return scan_part(loader, words, "A", PART_TRANSITION, error) &&
           scan_part(loader, words, "B", PART_EMISSION, error) &&
           scan_part(loader, words, "pi", PART_START, error) &&
           (scan_done(words) || FAIL(error, "there is more here than `pi:` has room for"));
}

/* Its training makes each entry 0.001 + 0.999 p, and it prints six places. */
static bool is_trained_excess(const Row *row, double excess) {
    return fabs(excess - 0.001 * (row->width - 1)) <= 1e-6 * row->width;
}

bool umdhmm_load(RowLoader *loader, char *text, GError **error) {
    blank_comments(text);
    Scanner words = {text};
    if (!scan_model(loader, &words, error))
        return error_at(error, loader->name, line_at(text, words.at));
    model_excuse_sums(loader->model, is_trained_excess);
    return true;
}

bool looks_like_umdhmm_data(const DataReader *reader) {
    return text_matches(text_reader_head(reader->input), PAST_COMMENTS "T *= *\\d");
}

typedef struct {
    DataReader *reader;
    gint64 length; /* that the latest T= promised */
    bool by_name;  /* the model's own symbols count from 1 */
} Counted;

static bool end_sequence(const Counted *counted, GError **error) {
    size_t length = sequence_length(counted->reader->builder.sequence);
    if ((gint64)length != counted->length)
        return FAIL(error, "T= says %d symbols, but there are %zu", (int)counted->length, length);
    return data_reader_pause(counted->reader, true, error);
}

static bool take_numbers(LinePart *line_part, void *user, GError **error) {
    Counted *counted = user;
    SequenceBuilder *builder = &counted->reader->builder;
    Scanner words = {line_part->text};
    if (scan_punctuation(&words, "#"))
        return true;
    if (scan_punctuation(&words, "T") &&
        (!end_sequence(counted, error) || !scan_mark(&words, "", "=", error) ||
         !scan_integer(&words, "T", 1, MAX_OBSERVATIONS, &counted->length, error)))
        return false;
    char *rest = line_part->text + (words.at - line_part->text);
    guint64 most = counted->by_name ? MAX_SYMBOLS : (guint64)names_count(builder->symbols);
    for (const char *word; (word = next_word(&rest));) {
        guint64 number = 0;
        if (!g_ascii_string_to_unsigned(word, 10, 1, MAX(most, 1), &number, NULL) || !most) {
            g_autofree char *shown = text_shorten(word, 40);
            return FAIL(error, "'%s' is not the number of a symbol, from 1 to %d", shown,
                        (int)most);
        }
        if (!counted->by_name)
            index_list_append(builder->sequence->symbols, (int)number - 1);
        else if (!builder_word(builder, word, error))
            return false;
    }
    return data_reader_pause(counted->reader, false, error);
}

bool read_umdhmm_data(DataReader *reader, GError **error) {
    Counted counted = {reader, 0,
                       reader->builder.open_symbols || (data_reader_find(reader, "1") >= 0 &&
                                                        data_reader_find(reader, "0") < 0)};
    if (!text_reader_each_part(reader->input, take_numbers, &counted, error))
        return false;
    if (end_sequence(&counted, error))
        return true;
    g_prefix_error(error, "%s: ", text_reader_name(reader->input));
    return false;
}
