#include "lang/statement.h"

#include "base/text.h"

#include <string.h>

char *statement_keyword(Scanner *statement) {
    g_autofree char *word = scan_name(statement, ":;(>", "", NULL);
    if (!word) /* it starts with punctuation, which the message should show */
        word = scan_name(statement, ENDS_WORD, "", NULL);
    statement->at += *statement->at == ':';
    return g_ascii_strdown(word ? word : "", -1);
}

static bool starts_word(const char *text, const char *at) {
    return at == text || at[-1] == ';' || at[-1] == '"' ||
           g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(at)));
}

bool text_has_hash_in_word(const char *text) {
    for (const char *at = text; (at = strchr(at, '#')); at++)
        if (!starts_word(text, at))
            return true;
    return false;
}

static const char *statement_end(const char *text) {
    const char *end = find_unquoted(text, ";#");
    while (*end == '#' && !starts_word(text, end))
        end = find_unquoted(end + 1, ";#");
    return end;
}

char *statement_next(const char **cursor, bool (*is_keyword)(const char *word)) {
    static const char *const free_text[] = {"title", "source", "about", "name", NULL};
    Scanner start = {*cursor};
    while (scan_punctuation(&start, ";"))
        continue;
    if (scan_done(&start) || *start.at == '#')
        return NULL;
    g_autofree char *keyword = statement_keyword(&(Scanner){start.at});
    const char *end = statement_end(start.at);
    while (*end == ';' && text_index(keyword, free_text) >= 0) {
        g_autofree char *following = statement_keyword(&(Scanner){end + 1});
        if (!*following || (is_keyword && is_keyword(following)))
            break;
        end = statement_end(end + 1);
    }
    *cursor = end;
    return g_strchomp(g_strndup(start.at, (gsize)(end - start.at)));
}

void line_cut_at_hash(char *line) {
    line[find_unquoted(line, "#") - line] = '\0';
}
