#include "tutor/check/replace.h"

bool replace_all(GString *text, const char *old, const char *replacement) {
    if (!strstr(text->str, old))
        return false;
    g_auto(GStrv) parts = g_strsplit(text->str, old, -1);
    g_autofree char *joined = g_strjoinv(replacement, parts);
    g_string_assign(text, joined);
    return true;
}

/* Otherwise GRegex checks the whole of a UTF-8 text again at each match. */
GRegex *byte_regex_new(const char *pattern) {
    g_assert(!strstr(pattern, "\\s") && !strstr(pattern, "\\S"));
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
}

char *replace_matches(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = byte_regex_new(pattern);
    char *replaced = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    return replaced ? replaced : g_strdup(text);
}

char *replace_each(const char *text, const Replacement *replacements, size_t count) {
    char *replaced = g_strdup(text);
    for (size_t r = 0; r < count; r++) {
        g_autofree char *before = replaced;
        replaced = replace_matches(before, replacements[r].pattern, replacements[r].replacement);
    }
    return replaced;
}
