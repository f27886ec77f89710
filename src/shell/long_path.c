#include "shell/long_path.h"

#include "render/write_json.h"

static Speller *text_speller(const Names *names, bool ascii) {
    g_auto(GStrv) words = g_new0(char *, (size_t)names_count(names) + 1);
    for (int i = 0; i < names_count(names); i++)
        words[i] = markup_plain(names_at(names, i), ascii);
    return speller_new((const char *const *)words, " ");
}

bool stream_path(Call *call, const Codes *path, GError **error) {
    enum { STATES_AT_ONCE = 1 << 13 };
    Host *host = call->session->host;
    const Names *states = call_problem(call)->model->states;
    bool json = call->report->page.format == FORMAT_JSON;
    g_autoptr(Speller) speller =
        json ? json_speller(states) : text_speller(states, call->report->page.ascii);
    g_autoptr(GString) text = g_string_new(json ? "{\"value\": [" : "");
    for (size_t from = 0; from < path->length; from += STATES_AT_ONCE) {
        if (!watch_continue(&host->watch, "printing", (double)from / (double)path->length))
            return true;
        speller_append(speller, text, path, from, MIN(from + STATES_AT_ONCE, path->length));
        if (from + STATES_AT_ONCE >= path->length)
            g_string_append(text, json ? "]}\n" : "\n");
        if (!host->write(host, text->str, text->len, error))
            return false;
        g_string_truncate(text, 0);
    }
    call->session->has_written = true;
    return true;
}

bool is_worth_streaming(const Call *call, const Codes *path) {
    enum { LONG_PATH = 10000 };
    Page page = call->report->page;
    return path && path->length > LONG_PATH && !call->redirected &&
           (page.format == FORMAT_JSON || (page.format == FORMAT_TEXT && !page.terminal));
}
