#include "render/export/write_paths.h"

#include "render/write_json.h"

static Speller *text_speller(const Names *names, bool ascii) {
    g_auto(GStrv) words = g_new0(char *, (size_t)names_count(names) + 1);
    for (int i = 0; i < names_count(names); i++)
        words[i] = markup_plain(names_at(names, i), ascii);
    return speller_new((const char *const *)words, " ");
}

/* It is path `index` of `count`. */
static bool pour_states(Spout *spout, const Speller *speller, const Codes *path, size_t index,
                        size_t count) {
    enum { STATES_AT_ONCE = 1 << 13 };
    for (size_t from = 0; from < path->length; from += STATES_AT_ONCE) {
        if (!spout_continue(spout, index * path->length + from, count * path->length))
            return false;
        speller_append(speller, spout->text, path, from, MIN(from + STATES_AT_ONCE, path->length));
    }
    return true;
}

static void pour_value(Spout *spout, Report *report, void *path) {
    const Names *states = report->pen.model->states;
    bool json = report->page.format == FORMAT_JSON;
    g_autoptr(Speller) speller =
        json ? json_speller(states) : text_speller(states, report->page.ascii);
    g_string_append(spout->text, json ? "{\"value\": [" : "");
    pour_states(spout, speller, path, 0, 1);
    g_string_append(spout->text, json ? "]}\n" : "\n");
}

static void release(void *path) {
    codes_unref(path);
}

void report_pour_path(Report *report, const Codes *path) {
    report->flow = (Flow){pour_value, codes_ref(path), release};
}

void pour_json_paths(Spout *spout, const Report *report, const GPtrArray *paths) {
    g_autoptr(Speller) speller = json_speller(report->pen.model->states);
    g_string_append(spout->text, "{\"paths\": [[");
    for (guint s = 0; s < paths->len; s++) {
        g_string_append(spout->text, s ? "], [" : "");
        if (!pour_states(spout, speller, paths->pdata[s], s, paths->len))
            return;
    }
    json_end_report(g_string_append(spout->text, "]]"), report, true);
}
