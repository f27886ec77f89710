/* Plain text: a sequence on each line, as words or as characters that run together. */
#include "base/text.h"
#include "io/data/data_reader.h"

#include <string.h>

typedef struct {
    DataReader *reader;
    char separators[8]; /* besides white space */
    bool characters, join, in_comment;
    ByteMap map;
} Plain;

/* What the first lines are like. */
typedef struct {
    size_t lines, words, symbols, longest;
    bool has_decimal; /* a symbol that is written as 2.0 */
} HeadSummary;

static bool is_symbol(const DataReader *reader, const char *word) {
    return names_find(reader->builder.symbols, word) >= 0;
}

/* Brackets and quotes come with a list that Python or R printed. To a tagger they are words. */
static void choose_separators(Plain *plain, DataKind kind) {
    const SequenceBuilder *builder = &plain->reader->builder;
    bool prose = builder->workspace->model->unknown >= 0 || is_symbol(plain->reader, ",");
    bool listed = *text_reader_head(plain->reader->input) == '[';
    char *out = plain->separators;
    for (const char *mark = listed ? ",;[]'\"" : ",;"; kind != DATA_WORDS && *mark; mark++)
        if (!is_symbol(plain->reader, (char[]){*mark, '\0'}) && (!prose || *mark == ','))
            *out++ = *mark;
}

static bool is_comment(const Plain *plain, const char *line) {
    return *line == '#' && !is_symbol(plain->reader, "#");
}

/* Like text_next_word. `rest` is what is left of a word that separators divide; it starts as NULL.
 */
static char *next_item(const Plain *plain, char **text, char **rest) {
    while (!*rest || !*(*rest += strspn(*rest, plain->separators))) {
        char *word = text_next_word(text);
        if (!word || !strpbrk(word, plain->separators) || is_symbol(plain->reader, word))
            return word;
        *rest = word;
    }
    char *item = *rest;
    *rest += strcspn(item, plain->separators);
    if (**rest)
        *(*rest)++ = '\0';
    return item;
}

static HeadSummary summarize_head(const Plain *plain) {
    HeadSummary summary = {0};
    g_autofree char *head = g_strdup(text_reader_head(plain->reader->input));
    char *lines = head;
    for (char *line; (line = text_next_line(&lines));) {
        if (is_comment(plain, line))
            continue;
        size_t before = summary.words;
        for (char *word, *rest = NULL; (word = next_item(plain, &line, &rest));) {
            bool found = data_reader_find(plain->reader, word) >= 0;
            summary.words++;
            summary.symbols += found || g_str_equal(word, "?");
            summary.has_decimal |= found && !is_symbol(plain->reader, word);
            summary.longest = MAX(summary.longest, (size_t)g_utf8_strlen(word, -1));
        }
        summary.lines += summary.words > before;
    }
    return summary;
}

bool plain_fits(const DataReader *reader) {
    Plain plain = {.reader = (DataReader *)reader};
    choose_separators(&plain, DATA_ANY);
    HeadSummary summary = summarize_head(&plain);
    return summary.symbols == summary.words;
}

static bool choose_characters(Plain *plain, const HeadSummary *summary, GError **error) {
    enum { LONGEST_LIKELY_WORD = 20 };
    const SequenceBuilder *builder = &plain->reader->builder;
    if (!builder->open_symbols) {
        plain->characters = names_are_single_characters(builder->symbols) && !summary->has_decimal;
        return true;
    }
    if (summary->words > summary->lines || summary->longest <= 1)
        return true;
    plain->characters = true;
    return summary->lines == 1 || summary->longest > LONGEST_LIKELY_WORD ||
           FAIL(error,
                "each line of %s could be one symbol, or a symbol for each character: add `words` "
                "or `characters` to the command",
                text_reader_name(plain->reader->input));
}

static bool take_words(Plain *plain, char *text, GError **error) {
    for (char *word, *rest = NULL; (word = next_item(plain, &text, &rest));)
        if (!data_reader_observe(plain->reader, word, error))
            return false;
    return true;
}

static bool take_characters(Plain *plain, const LinePart *line_part, GError **error) {
    DataReader *reader = plain->reader;
    const char *at = line_part->text, *end = at + line_part->length;
    for (; (at = data_reader_bytes(reader, &plain->map, at, end)) < end;
         at = g_utf8_next_char(at)) {
        char character[8] = "";
        gunichar c = g_utf8_get_char(at);
        g_unichar_to_utf8(c, character);
        if (g_unichar_isspace(c) || strchr(plain->separators, *at))
            continue;
        if (!data_reader_observe(reader, character, error))
            return false;
        if (c < 0x80 && (is_symbol(reader, character) || c == '?'))
            byte_map_set(&plain->map, *at, data_reader_find(reader, character));
    }
    return true;
}

static bool take_line_part(LinePart *line_part, void *user, GError **error) {
    Plain *plain = user;
    if (line_part->starts_line)
        plain->in_comment = is_comment(plain, line_part->text);
    if (plain->in_comment)
        return true;
    return (plain->characters ? take_characters(plain, line_part, error)
                              : take_words(plain, line_part->text, error)) &&
           data_reader_pause(plain->reader, line_part->ends_line && !plain->join, error);
}

bool read_plain(DataReader *reader, DataKind kind, GError **error) {
    Plain plain = {.reader = reader, .characters = kind == DATA_CHARACTERS};
    choose_separators(&plain, kind);
    HeadSummary summary = summarize_head(&plain);
    if (kind == DATA_ANY && !choose_characters(&plain, &summary, error))
        return false;
    plain.join = reader->options->join == TRI_YES;
    if (reader->options->join == TRI_AUTO && summary.lines > 1 && summary.words == summary.lines &&
        (!plain.characters || summary.longest == 1)) {
        plain.join = true;
        notes_add(reader->notes, "There is one symbol on each line, so they were read as one "
                                 "sequence. Add `lines` to keep them apart.");
    }
    byte_map_init(&plain.map);
    for (const char *mark = plain.separators; *mark; mark++)
        byte_map_skip(&plain.map, *mark);
    return text_reader_each_part(reader->input, take_line_part, &plain, error);
}
