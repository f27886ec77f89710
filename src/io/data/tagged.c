/* Words with their states: word/TAG with a sentence on each line, or CoNLL with a word on each. */
#include "base/text.h"
#include "io/data/data_reader.h"

#include <string.h>

enum { CONLLU_FIELDS = 10, MOST_FIELDS = 32 };

/* The last slash that has text on both sides, or NULL. */
static char *tag_slash(char *token) {
    char *slash = g_strrstr_len(token, (gssize)strlen(token) - 1, "/");
    return slash == token ? NULL : slash;
}

bool looks_like_tagged(const DataReader *reader) {
    g_autofree char *head = g_strdup(text_reader_head(reader->input));
    size_t tokens = 0, tagged = 0;
    char *lines = head;
    for (char *line; (line = text_next_line(&lines));)
        for (char *token; (token = text_next_word(&line)) && !g_str_equal(token, "#"); tokens++)
            tagged += tag_slash(token) && !strchr(tag_slash(token) + 2, ',');
    return tagged > tokens / 2;
}

typedef struct {
    DataReader *reader;
    bool in_comment;
} Tagged;

static bool take_sentence(LinePart *line_part, void *user, GError **error) {
    Tagged *tagged = user;
    DataReader *reader = tagged->reader;
    if (line_part->starts_line)
        tagged->in_comment = g_str_has_prefix(line_part->text, "# ");
    for (char *token; !tagged->in_comment && (token = text_next_word(&line_part->text));) {
        char *slash = tag_slash(token);
        if (!slash) {
            g_autofree char *shown = text_shorten(token, 40);
            return FAIL(error, "position %zu: '%s' has no tag; each word needs one, as in dog/N",
                        sequence_length(reader->builder.sequence) + 1, shown);
        }
        *slash = '\0';
        if (!data_reader_labelled(reader, token, slash + 1, error))
            return false;
    }
    return data_reader_pause(reader, line_part->ends_line && reader->options->join != TRI_YES,
                             error);
}

bool read_tagged(DataReader *reader, GError **error) {
    return text_reader_each_part(reader->input, take_sentence, &(Tagged){reader, false}, error);
}

typedef struct {
    DataReader *reader;
    bool numbered; /* CoNLL-U: tabs alone split the fields, and the first is the word's number */
    int word, tag; /* columns, from 0 */
    int width;     /* of the first line */
} Conll;

static bool is_numbered(const DataReader *reader) {
    return text_matches(text_reader_head(reader->input), "^ *1(\\t[^\\t\\n]+){9}\\s*$");
}

static int split_fields(char *line, bool at_tabs, char *fields[static MOST_FIELDS]) {
    int count = 0;
    for (char *field, *rest = NULL; count < MOST_FIELDS; fields[count++] = g_strstrip(field)) {
        field = at_tabs ? strtok_r(count ? NULL : line, "\t", &rest) : text_next_word(&line);
        if (!field)
            break;
    }
    return count;
}

/* Tags are a set of their own, where a line of plain text would draw on one set throughout. */
static bool tags_stand_apart(const DataReader *reader, const Names *words, const Names *tags) {
    int shared = 0, states = 0, lettered = 0;
    for (int k = 0; k < names_count(tags); k++) {
        const char *tag = names_at(tags, k);
        states += names_find(reader->builder.states, tag) >= 0;
        lettered += g_ascii_isalnum(*tag);
        shared += g_ascii_isalnum(*tag) && names_find(words, tag) >= 0;
    }
    return 2 * states > names_count(tags) || 4 * shared < lettered;
}

bool looks_like_conll(const DataReader *reader) {
    enum { WIDEST = 5 };
    const char *text = text_reader_head(reader->input);
    if (is_numbered(reader) || strstr(text, "-DOCSTART-"))
        return true;
    g_autofree char *head = g_strdup(text);
    g_autoptr(Names) words = names_new();
    g_autoptr(Names) tags = names_new();
    int width = 0, rows = 0, capitals = 0;
    char *lines = head, *fields[MOST_FIELDS];
    for (char *line; (line = text_next_line(&lines));) {
        int count = split_fields(line, false, fields);
        if (count == 0 || *fields[0] == '#')
            continue;
        if (count < 2 || count > WIDEST || (rows++ && count != width))
            return false;
        width = count;
        names_intern(words, fields[0]);
        names_intern(tags, fields[1]);
        capitals += !strpbrk(fields[1], "abcdefghijklmnopqrstuvwxyz") &&
                    strpbrk(fields[0], "abcdefghijklmnopqrstuvwxyz");
    }
    bool has_sentences = text_matches(text, "\\S *\\n.*\\S *\\n\\s*\\n *\\S");
    bool has_capitals = 2 * capitals > rows;
    bool is_table = text_reader_has_extension(reader->input, ".tsv");
    return rows > 1 && (is_table ? has_sentences && has_capitals : has_sentences || has_capitals) &&
           tags_stand_apart(reader, words, tags);
}

static bool take_token(LinePart *line_part, void *user, GError **error) {
    Conll *conll = user;
    if (!line_part->ends_line)
        return FAIL(error, "the line is far too long for CoNLL, which has one word on each");
    char *fields[MOST_FIELDS];
    int count = split_fields(line_part->text, conll->numbered, fields);
    if (count == 0 || !*fields[0])
        return data_reader_pause(conll->reader, true, error);
    /* Outside CoNLL-U a # can be a word, and then its line is like the others. */
    bool comment = *fields[0] == '#' && (conll->numbered || count != conll->width);
    if (comment || g_str_equal(fields[0], "-DOCSTART-") ||
        (conll->numbered && strpbrk(fields[0], "-.")))
        return true;
    if (count != conll->width)
        return FAIL(error, "the line has %d column%s, where the others have %d", count,
                    plural(count), conll->width);
    return data_reader_labelled(conll->reader, fields[conll->word], fields[conll->tag], error) &&
           data_reader_pause(conll->reader, false, error);
}

static int first_width(const DataReader *reader) {
    g_autofree char *head = g_strdup(text_reader_head(reader->input));
    char *lines = head, *fields[MOST_FIELDS];
    for (char *line; (line = text_next_line(&lines));) {
        int count = split_fields(line, false, fields);
        if (count && *fields[0] != '#' && !g_str_equal(fields[0], "-DOCSTART-"))
            return count;
    }
    return 2;
}

static bool choose_column(const Conll *conll, const char *given, int *column, GError **error) {
    guint64 number = (guint64)*column + 1;
    if ((given && !g_ascii_string_to_unsigned(given, 10, 1, MOST_FIELDS, &number, NULL)) ||
        (int)number > conll->width)
        return FAIL(error, "%s has %d column%s, and no column %s",
                    text_reader_name(conll->reader->input), conll->width, plural(conll->width),
                    given ? given : "of tags");
    *column = (int)number - 1;
    return true;
}

bool read_conll(DataReader *reader, GError **error) {
    Conll conll = is_numbered(reader) ? (Conll){reader, true, 1, 3, CONLLU_FIELDS}
                                      : (Conll){reader, false, 0, 1, first_width(reader)};
    return choose_column(&conll, reader->options->symbol_column, &conll.word, error) &&
           choose_column(&conll, reader->options->label_column, &conll.tag, error) &&
           text_reader_each_part(reader->input, take_token, &conll, error);
}
