#include "tutor/lesson/choice.h"

#include "base/error.h"
#include "base/text.h"
#include "show/document/markup.h"
#include "tutor/check/answer_read.h"
#include "tutor/check/replace.h"

/* The index of the choice in "b", "B", "(b)" or "b) and its words"; otherwise -1. */
static int chosen_letter(const GPtrArray *choices, const char *line) {
    g_autofree char *label = replace_matches(line, "^( *\\(?[A-Za-z]\\)) .*", "\\1");
    g_autofree char *bare = g_strstrip(g_strdelimit(g_ascii_strdown(label, -1), "().", ' '));
    return *bare >= 'a' && *bare < 'a' + (int)choices->len && !bare[1] ? *bare - 'a' : -1;
}

/* In small letters, with single spaces and no punctuation but that of numbers. */
static char *words_only(const char *text) {
    g_autofree char *plain = markup_plain(text, true);
    g_autofree char *digits = numbers_in_digits(plain);
    g_autofree char *lower = g_utf8_strdown(digits, -1);
    g_autofree char *in_full = replace_matches(lower, "\\b(it|that)(?:'|’)s\\b", "\\1 is");
    g_autofree char *spaced = replace_matches(in_full, "(?:[ ,;:!?`'\"~*]|\\.(?!\\d))+", " ");
    return g_strconcat(" ", g_strstrip(spaced), " ", NULL);
}

typedef enum { FIT_NONE, FIT_WORDS, FIT_PART, FIT_START, FIT_WHOLE } ChoiceFit;

/* Whether the choice has the typed words in their order. To pass over a "not" would turn the sense
 * round. */
static bool has_words_in_order(const char *typed, const char *choice) {
    static const char *const negations[] = {"not", "never", "cannot", "t", NULL};
    g_auto(GStrv) wanted = g_strsplit(typed + 1, " ", -1), words = g_strsplit(choice + 1, " ", -1);
    char **next = wanted;
    for (char **word = words; *word && **next; word++) {
        if (g_str_equal(*word, *next))
            next++;
        else if (text_index(*word, negations) >= 0)
            return false;
    }
    return !**next;
}

/* Both are from words_only. */
static ChoiceFit fit_of(const char *typed, const char *choice) {
    enum { FEWEST_LETTERS = 4 };
    if (g_str_equal(choice, typed))
        return FIT_WHOLE;
    if (g_str_has_prefix(choice, typed))
        return FIT_START;
    bool is_long = strlen(typed) - strlen("  ") >= FEWEST_LETTERS;
    if (!is_long && !strpbrk(typed, G_CSET_DIGITS))
        return FIT_NONE;
    if (strstr(choice, typed))
        return FIT_PART;
    return has_words_in_order(typed, choice) ? FIT_WORDS : FIT_NONE;
}

/* The letters of the choices whose text the line fits best, and at least as well as `least`. */
static GString *letters_by_text(const GPtrArray *choices, const char *line, ChoiceFit least) {
    GString *letters = g_string_new(NULL);
    g_autofree char *typed = words_only(line);
    for (guint c = 0; c < choices->len; c++) {
        g_autofree char *choice = words_only(choices->pdata[c]);
        ChoiceFit fit = fit_of(typed, choice);
        if (fit > least)
            g_string_truncate(letters, 0);
        least = MAX(least, fit);
        if (fit == least)
            g_string_append_c(letters, (char)('a' + c));
    }
    return letters;
}

bool line_begins_choice(const GPtrArray *choices, const char *line) {
    g_autoptr(GString) letters = letters_by_text(choices, line, FIT_START);
    return letters->len > 0;
}

/* Short words are too common to tell. A stem lets "added" match "adding". */
static guint shared_words(const char *typed, const char *choice) {
    enum { STEM = 4 };
    g_auto(GStrv) words = g_strsplit(typed, " ", -1);
    guint shared = 0;
    for (char **word = words; *word; word++) {
        g_autofree char *stem = g_strdup_printf(" %.*s", STEM, *word);
        if (strlen(*word) >= STEM && strstr(choice, stem))
            shared++;
    }
    return shared;
}

/* The choice that has most of the line's words, or -1. Its sense may yet be the opposite. */
static int nearest_choice(const GPtrArray *choices, const char *line) {
    g_autofree char *typed = words_only(line);
    int nearest = -1;
    guint most = 0;
    for (guint c = 0; c < choices->len; c++) {
        g_autofree char *choice = words_only(choices->pdata[c]);
        guint shared = shared_words(typed, choice);
        if (shared >= most)
            nearest = shared > most ? (int)c : -1;
        most = MAX(most, shared);
    }
    return nearest;
}

bool choice_read(const GPtrArray *choices, const char *line, int *index, GError **error) {
    *index = chosen_letter(choices, line);
    if (*index >= 0)
        return true;
    g_autoptr(GString) letters = letters_by_text(choices, line, FIT_WORDS);
    if (letters->len == 1) {
        *index = letters->str[0] - 'a';
        return true;
    }
    if (letters->len > 1)
        return FAIL(error, "that fits both %c and %c, so answer with a letter", letters->str[0],
                    letters->str[1]);
    int nearest = nearest_choice(choices, line);
    if (nearest >= 0)
        return FAIL(error, "those words are nearest to %c; answer with a letter, to be sure",
                    'a' + nearest);
    return FAIL(error, "answer with a letter from a to %c, or with the words of a choice",
                'a' + (int)choices->len - 1);
}
