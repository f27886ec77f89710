#include "tutor/lesson/choice.h"

#include "base/error.h"
#include "base/text.h"
#include "show/document/markup.h"
#include "tutor/check/answer_read.h"
#include "tutor/check/replace.h"

/* The index of the choice in "b", "(B)", "I think b" or "b) and its words"; otherwise -1. */
static int chosen_letter(const GPtrArray *choices, const char *line) {
    g_autofree char *rest =
        replace_matches(line, "(?i)^ *(?:(?:I think|I guess|maybe|option|it'?s|it is) +)+", "");
    g_autofree char *label = replace_matches(rest, "^( *\\(?[A-Za-z]\\)) .*", "\\1");
    g_autofree char *bare = g_strstrip(g_strdelimit(g_ascii_strdown(label, -1), "().", ' '));
    return *bare >= 'a' && *bare < 'a' + (int)choices->len && !bare[1] ? *bare - 'a' : -1;
}

/* In small ASCII letters, with single spaces and no punctuation but that of numbers. */
static char *words_only(const char *text) {
    static const Replacement spellings[] = {{"^ *y(?:ep|eah)? *$", "yes"},
                                            {"^ *n(?:ope|ever)? *$", "no"},
                                            {"\\b(it|that)(?:'|’)s\\b", "\\1 is"},
                                            {"\\bcan(?:'|’|no)?t\\b", "can not"},
                                            {"n(?:'|’)t\\b", " not"},
                                            {"\\bmore likely\\b", "likelier"},
                                            {"\\bprobability\\b", "chance"},
                                            {"is(?=ed\\b|es?\\b)", "iz"},
                                            {"(?<=[a-z]{2}[a-rt-z])s\\b", ""}, /* a plural */
                                            {"_", ""},
                                            {"(\\bthe \\w+) 1\\b", "\\1"}, /* the last one */

                                            {"(?:[ ,;:!?`'\"~*]|\\.(?!\\d))+", " "}};
    g_autofree char *plain = markup_plain(text, true);
    g_autofree char *ascii = text_to_ascii(plain);
    g_autofree char *digits = numbers_in_digits(ascii);
    g_autofree char *lower = g_utf8_strdown(digits, -1);
    g_autofree char *words = replace_each(lower, spellings, G_N_ELEMENTS(spellings));
    return g_strconcat(" ", g_strstrip(words), " ", NULL);
}

typedef enum { FIT_NONE, FIT_WORDS, FIT_PART, FIT_START, FIT_WHOLE } ChoiceFit;

static bool is_negation(const char *word) {
    return g_str_equal(word, "not") || g_str_equal(word, "never");
}

/* A decimal may be cut short. */
static bool is_same_word(const char *typed, const char *word) {
    enum { FEWEST_DIGITS = 4 };
    bool is_decimal = strchr(typed, '.') && strlen(typed) >= FEWEST_DIGITS;
    return is_decimal ? g_str_has_prefix(word, typed) : g_str_equal(word, typed);
}

/* Whether the choice has the typed words in their order, but for those that say little. To pass
 * over a "not" would turn the sense round. */
static bool has_words_in_order(const char *typed, const char *choice) {
    g_autofree char *telling =
        replace_matches(typed, "(?<= )(?:i|think|because|it|is|an?|the) ", "");
    g_auto(GStrv) wanted = g_strsplit(telling + 1, " ", -1),
                  words = g_strsplit(choice + 1, " ", -1);
    char **next = wanted;
    if (!*next)
        return false;
    for (char **word = words; *word && **next; word++) {
        if (is_same_word(*next, *word))
            next++;
        else if (is_negation(*word))
            return false;
    }
    return !**next;
}

/* Both are from words_only. */
static ChoiceFit fit_of(const char *typed, const char *choice) {
    enum { FEWEST_LETTERS = 3 };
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

bool line_is_in_choice(const GPtrArray *choices, const char *line, bool only_at_start) {
    g_autoptr(GString) letters =
        letters_by_text(choices, line, only_at_start ? FIT_START : FIT_WORDS);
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

static bool is_in_some_choice(const GPtrArray *choices, const char *spaced_word) {
    for (guint c = 0; c < choices->len; c++) {
        g_autofree char *choice = words_only(choices->pdata[c]);
        if (strstr(choice, spaced_word))
            return true;
    }
    return false;
}

/* Without the words that only repeat the question, as in "the last column" for "Which column?". */
static char *without_repeats(const GPtrArray *choices, const char *question, const char *line) {
    g_autofree char *typed = words_only(line), *asked = words_only(question);
    g_auto(GStrv) words = g_strsplit(g_strstrip(typed), " ", -1);
    GString *rest = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_autofree char *spaced = g_strconcat(" ", *word, " ", NULL);
        if (is_negation(*word) || !strstr(asked, spaced) || is_in_some_choice(choices, spaced))
            g_string_append(rest, spaced);
    }
    return g_string_free(rest, FALSE);
}

bool choice_read(const GPtrArray *choices, const char *question, const char *line, int *index,
                 GError **error) {
    *index = chosen_letter(choices, line);
    if (*index >= 0)
        return true;
    g_autofree char *telling = without_repeats(choices, question, line);
    g_autoptr(GString) letters = letters_by_text(choices, telling, FIT_WORDS);
    if (letters->len == 1) {
        *index = letters->str[0] - 'a';
        return true;
    }
    if (letters->len > 1)
        return FAIL(error, "that fits both %c and %c, so answer with a letter", letters->str[0],
                    letters->str[1]);
    int nearest = nearest_choice(choices, line);
    if (nearest >= 0)
        return FAIL(error, "those words are nearest to %c, but answer with a letter to be sure",
                    'a' + nearest);
    return FAIL(error, "answer with a letter from a to %c, or with the words of a choice",
                'a' + (int)choices->len - 1);
}
