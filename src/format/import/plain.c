/* Plain text: a sequence on each line, as words or as characters that run together. */
#include "base/text.h"
#include "format/import/reading.h"
#include "format/statement.h"

#include <string.h>

typedef struct {
    Reading *reading;
    char separators[8]; /* besides white space */
    bool characters, join, in_comment;
    ByteMap map;
} Plain;

/* What the first lines are like. */
typedef struct {
    size_t lines, words, symbols, longest;
    bool has_decimal; /* a symbol that is written as 2.0 */
} Survey;

static bool is_symbol(const Reading *reading, const char *word) {
    return names_find(reading->intake.symbols, word) >= 0;
}

/* Brackets and quotes come with a list that Python or R printed. To a tagger they are words. */
static void choose_separators(Plain *plain, DataKind kind) {
    const Intake *intake = &plain->reading->intake;
    bool prose = intake->problem->model->unknown >= 0 || is_symbol(plain->reading, ",");
    bool listed = *source_head(plain->reading->source) == '[';
    char *out = plain->separators;
    for (const char *mark = listed ? ",;[]'\"" : ",;"; kind != DATA_WORDS && *mark; mark++)
        if (!is_symbol(plain->reading, (char[]){*mark, '\0'}) && (!prose || *mark == ','))
            *out++ = *mark;
}

static bool is_comment(const Plain *plain, const char *line) {
    return *line == '#' && !is_symbol(plain->reading, "#");
}

/* Like next_word. `rest` is what is left of a word that separators divide; it starts as NULL. */
static char *next_item(const Plain *plain, char **text, char **rest) {
    while (!*rest || !*(*rest += strspn(*rest, plain->separators))) {
        char *word = next_word(text);
        if (!word || !strpbrk(word, plain->separators) || is_symbol(plain->reading, word))
            return word;
        *rest = word;
    }
    char *item = *rest;
    *rest += strcspn(item, plain->separators);
    if (**rest)
        *(*rest)++ = '\0';
    return item;
}

static Survey survey_head(const Plain *plain) {
    Survey survey = {0};
    g_autofree char *head = g_strdup(source_head(plain->reading->source));
    char *lines = head;
    for (char *line; (line = text_next_line(&lines));) {
        if (is_comment(plain, line))
            continue;
        size_t before = survey.words;
        for (char *word, *rest = NULL; (word = next_item(plain, &line, &rest));) {
            bool found = reading_find(plain->reading, word) >= 0;
            survey.words++;
            survey.symbols += found || g_str_equal(word, "?");
            survey.has_decimal |= found && !is_symbol(plain->reading, word);
            survey.longest = MAX(survey.longest, (size_t)g_utf8_strlen(word, -1));
        }
        survey.lines += survey.words > before;
    }
    return survey;
}

bool plain_fits(const Reading *reading) {
    Plain plain = {.reading = (Reading *)reading};
    choose_separators(&plain, DATA_ANY);
    Survey survey = survey_head(&plain);
    return survey.symbols == survey.words;
}

static bool choose_characters(Plain *plain, const Survey *survey, GError **error) {
    enum { LONGEST_LIKELY_WORD = 20 };
    const Intake *intake = &plain->reading->intake;
    if (!intake->open_symbols) {
        plain->characters = names_are_single_characters(intake->symbols) && !survey->has_decimal;
        return true;
    }
    if (survey->words > survey->lines || survey->longest <= 1)
        return true;
    plain->characters = true;
    return survey->lines == 1 || survey->longest > LONGEST_LIKELY_WORD ||
           FAIL(error,
                "each line of %s could be one symbol, or a symbol for each character: add `words` "
                "or `characters` to the command",
                source_name(plain->reading->source));
}

static bool take_words(Plain *plain, char *text, GError **error) {
    for (char *word, *rest = NULL; (word = next_item(plain, &text, &rest));)
        if (!reading_observe(plain->reading, word, error))
            return false;
    return true;
}

static bool take_characters(Plain *plain, const Piece *piece, GError **error) {
    Reading *reading = plain->reading;
    const char *at = piece->text, *end = at + piece->length;
    for (; (at = reading_bytes(reading, &plain->map, at, end)) < end; at = g_utf8_next_char(at)) {
        char character[8] = "";
        gunichar c = g_utf8_get_char(at);
        g_unichar_to_utf8(c, character);
        if (g_unichar_isspace(c) || strchr(plain->separators, *at))
            continue;
        if (!reading_observe(reading, character, error))
            return false;
        if (c < 0x80 && (is_symbol(reading, character) || c == '?'))
            byte_map_set(&plain->map, *at, reading_find(reading, character));
    }
    return true;
}

static bool take_piece(Piece *piece, void *user, GError **error) {
    Plain *plain = user;
    if (piece->starts_line)
        plain->in_comment = is_comment(plain, piece->text);
    if (plain->in_comment)
        return true;
    return (plain->characters ? take_characters(plain, piece, error)
                              : take_words(plain, piece->text, error)) &&
           reading_pause(plain->reading, piece->ends_line && !plain->join, error);
}

bool read_plain(Reading *reading, DataKind kind, GError **error) {
    Plain plain = {.reading = reading, .characters = kind == DATA_CHARACTERS};
    choose_separators(&plain, kind);
    Survey survey = survey_head(&plain);
    if (kind == DATA_ANY && !choose_characters(&plain, &survey, error))
        return false;
    plain.join = reading->options->join == ANSWER_YES;
    if (reading->options->join == ANSWER_OPEN && survey.lines > 1 && survey.words == survey.lines &&
        (!plain.characters || survey.longest == 1)) {
        plain.join = true;
        import_note(reading->notes, "There is one symbol on each line, so they were read as one "
                                    "sequence. Add `lines` to keep them apart.");
    }
    byte_map_init(&plain.map);
    for (const char *mark = plain.separators; *mark; mark++)
        byte_map_skip(&plain.map, *mark);
    return source_each_piece(reading->source, take_piece, &plain, error);
}
