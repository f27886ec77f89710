#include "io/words.h"

#include "base/text.h"

void import_note(GPtrArray *notes, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_ptr_array_add(notes, g_strdup_vprintf(format, args));
    va_end(args);
}

/* Text copied from a web page has no-break spaces. */
static int space_length(const char *at) {
    if (*at == ' ' || *at == '\t' || *at == '\n')
        return 1;
    return at[0] == '\xC2' && at[1] == '\xA0' ? 2 : 0;
}

char *next_word(char **text) {
    char *word = *text;
    while (space_length(word))
        word += space_length(word);
    char *end = word;
    while (*end && !space_length(end))
        end++;
    *text = end + space_length(end);
    *end = '\0';
    return *word ? word : NULL;
}

bool text_matches(const char *text, const char *pattern) {
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0);
}

size_t line_at(const char *text, const char *place) {
    return 1 + count_byte(text, (size_t)(place - text), '\n');
}
