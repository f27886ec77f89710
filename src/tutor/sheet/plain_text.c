#include "tutor/sheet/plain_text.h"

#include "document/write/latex_signs.h"
#include "tutor/check/replace.h"

#include <stdbool.h>
#include <string.h>

static gboolean spell_command(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer user) {
    g_autofree char *command = g_match_info_fetch(match, 1);
    g_autofree char *letter = g_match_info_fetch(match, 2);
    gunichar sign = latex_sign_of(command), composed = 0;
    bool has_letter = letter && *letter;
    if (has_letter && sign && g_unichar_compose((gunichar)*letter, sign, &composed))
        g_string_append_unichar(out, composed);
    else if (sign)
        g_string_append_unichar(out, sign);
    else if (g_str_equal(command, "\\max") || !g_ascii_isalpha(command[1]))
        g_string_append(out, command + 1);
    g_string_append(out, has_letter && !composed ? letter : "");
    return FALSE;
}

static char *without_latex(const char *text) {
    static const char *const edits[][2] = {
        {"(?m)(?<!\\\\)%.*", ""},
        {"\\\\ifdefined\\\\Umathchar\\\\csname hmmlabchar\\\\endcsname\\{(.*?)\\}.*?\\\\fi\\{\\}",
         "\\1"},
        {"(?m)^\\{?\\\\(renewcommand|medskip\\\\noindent\\\\resizebox|begin\\{\\w*tab|raggedright|"
         "lineskip).*",
         ""},
        {"\\\\end\\{\\w+\\}|\\\\hangindent=.*?\\\\relax|\\\\hspace\\*\\{\\\\dimen0\\}|\\\\unhcopy0",
         ""},
        {"\\\\\\\\|\\\\[,;! ]|\\\\left\\b|\\\\right\\b", " "},
        {"\\\\[dt]?frac\\{([\\d.]++)\\}\\{([\\d.]++)\\}", "\\1/\\2"},
        {"\\\\[dt]?frac\\{([^{}]*+)\\}\\{([^{}]*+)\\}", "(\\1)/(\\2)"},
        {"\\\\\\{", "("},
        {"\\\\\\}", ")"},
        {"(?<!\\\\)&", "|"}};
    g_autofree char *plain = g_strdup(text);
    for (size_t e = 0; e < G_N_ELEMENTS(edits); e++) {
        g_autofree char *old = plain;
        plain = replace_matches(old, edits[e][0], edits[e][1]);
    }
    g_autoptr(GRegex) command = byte_regex_new("(\\\\(?:[A-Za-z]++|[!-~]))(?:\\{([A-Za-z])\\})?");
    g_autofree char *spelt =
        g_regex_replace_eval(command, plain, -1, 0, 0, spell_command, NULL, NULL);
    return replace_matches(spelt ? spelt : plain, "[{}$]", "");
}

char *sheet_plain_text(const char *text) {
    bool is_latex = strstr(text, "\\begin{document}") || strstr(text, "\\noindent");
    return is_latex ? without_latex(text) : replace_matches(text, "\\\\([[:punct:]])", "\\1");
}

/* The next letter or digit, with a subscript as its plain form; 0 at the end. */
static gunichar next_letter(const char **at) {
    while (**at) {
        gunichar c = g_utf8_get_char(*at);
        *at = g_utf8_next_char(*at);
        if (g_unichar_isalnum(c) && g_unichar_fully_decompose(c, TRUE, &c, 1))
            return g_unichar_tolower(c);
    }
    return 0;
}

const char *past_words(const char *text, const char *words) {
    for (gunichar wanted; (wanted = next_letter(&words));)
        if (next_letter(&text) != wanted)
            return NULL;
    return text;
}
