#include "tutor/check/mistake_tally.h"

#include "show/document/markup.h"

#include <string.h>

/* Explanations that are not of the form "... if you ...". */
static const struct {
    const char *phrase, *mistake;
} remarks[] = {
    {"too rough", "give too few digits"},
    {"its last digits are off", "slip in the last digits"},
    {"Round only at the end, or", "round too early"},
    {"no term may be dropped", "drop a term"},
    {"no factor may be dropped", "drop a factor"},
    {"takes the maximum of each column.", "take the best cell of each column, with no backtrace"},
    {"is the posterior path", "give the posterior path for the best one"},
    {"is Viterbi's path", "give the best path for the posterior one"},
    {"is the greedy path", "give the greedy path for the best one"},
    {"Check the order", "write the best path backwards"},
    {"the maximum of the column before", "point back to the largest cell, not the largest term"},
    {"and leaves out β.", "leave out β, and so ignore the symbols still to come"}};

GStrv mistakes_named_in(const char *why) {
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_autofree char *plain = markup_plain(why, false);
    for (size_t r = 0; r < G_N_ELEMENTS(remarks); r++)
        if (strstr(plain, remarks[r].phrase))
            g_strv_builder_add(found, remarks[r].mistake);
    for (const char *at = strstr(plain, " get if you "); at && (at = strstr(at, " if you "));) {
        at += strlen(" if you ");
        g_autofree char *words = g_strndup(at, strcspn(at, ".:;"));
        if (strstr(words, "wrong") || g_str_has_prefix(words, "drop"))
            words[strcspn(words, ",")] = '\0';
        g_strv_builder_add(found, words);
    }
    return g_strv_builder_end(found);
}

static void count_clear(gpointer entry) {
    g_free(((MistakeCount *)entry)->mistake);
}

GArray *tally_new(void) {
    GArray *tally = g_array_new(FALSE, FALSE, sizeof(MistakeCount));
    g_array_set_clear_func(tally, count_clear);
    return tally;
}

static guint place_of(const GArray *tally, const char *mistake) {
    guint place = 0;
    while (place < tally->len && !g_str_equal(tally_at(tally, place)->mistake, mistake))
        place++;
    return place;
}

static int by_count(gconstpointer a, gconstpointer b) {
    return (int)((const MistakeCount *)b)->count - (int)((const MistakeCount *)a)->count;
}

void tally_add(GArray *tally, const char *mistake) {
    guint place = place_of(tally, mistake);
    if (place == tally->len)
        g_array_append_vals(tally, &(MistakeCount){g_strdup(mistake), 0}, 1);
    g_array_index(tally, MistakeCount, place).count++;
    g_array_sort(tally, by_count);
}

guint tally_count(const GArray *tally, const char *mistake) {
    guint place = place_of(tally, mistake);
    return place < tally->len ? tally_at(tally, place)->count : 0;
}
