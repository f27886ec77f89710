#include "shell/options.h"

const char *const form_words[] = {"fraction", "decimal", "ln", "log2", "log10", NULL};

static bool scan_column(Call *call, const char *what, size_t least, size_t *column,
                        GError **error) {
    const Workspace *workspace = call_workspace(call);
    if (!workspace_check_data(workspace, error))
        return false;
    size_t last =
        model_columns(workspace->model, sequence_length(workspace_current(workspace))) - 1;
    gint64 label = 0;
    bool ok = scan_integer(&call->arguments, what, model_time(workspace->model, least),
                           model_time(workspace->model, last), &label, error);
    *column = (size_t)(label - model_time(workspace->model, 0));
    return ok;
}

bool scan_number_form(Call *call) {
    Formatter *fmt = &call->report->fmt;
    int form = scan_among(&call->arguments, form_words);
    if (form < 0)
        return false;
    fmt->numbers.chosen = true;
    fmt->numbers.form = (NumForm)form;
    fmt_use_model(fmt, fmt->model);
    return true;
}

static bool scan_variant_word(Call *call, TableOptions *options) {
    static const char *const layouts[] = {"down", "across", NULL};
    static const char *const details[] = {"auto", "terms", "values", NULL};
    Scanner *words = &call->arguments;
    const char *before = (scan_done(words), words->at);
    int choice = scan_among(words, scaling_words);
    if (choice >= 0)
        options->scaling = (Scaling)choice;
    if (scan_keyword(words, "normalised") || scan_keyword(words, "filter"))
        options->scaling = SCALING_NORMALIZED;
    choice = scan_among(words, layouts);
    if (choice >= 0) {
        options->across = choice;
        options->down_was_asked = !choice;
    }
    choice = scan_among(words, details);
    if (choice >= 0)
        options->terms = (TermsChoice)choice;
    scan_number_form(call);
    options->all |= scan_keyword(words, "all");
    return words->at != before;
}

bool scan_table_options(Call *call, TableOptions *options, GError **error) {
    *options = call->session->settings.table;
    for (;;) {
        size_t last = 0;
        if (scan_keyword(&call->arguments, "from")) {
            if (!scan_column(call, "the first t", 0, &options->first, error))
                return false;
            options->count = 0;
        } else if (scan_keyword(&call->arguments, "to")) {
            if (!scan_column(call, "the last t", options->first, &last, error))
                return false;
            options->count = last - options->first + 1;
        } else if (scan_keyword(&call->arguments, "top")) {
            gint64 top = 0;
            if (!scan_keyword(&call->arguments, "all") &&
                !scan_integer(&call->arguments, "the number of states to show", 1, G_MAXINT - 1,
                              &top, error))
                return false;
            options->top = (int)top;
            options->all |= !top;
        } else if (!scan_variant_word(call, options)) {
            return true;
        }
    }
}

TextReader *call_open_text(Call *call, const char *path, GError **error) {
    Host *host = call->session->host;
    if (!g_str_equal(path, "-"))
        return text_reader_open(path, &host->progress, error);
    return host->prompting ? FAIL_NULL(error, "`-` is for a pipe, and this is the keyboard")
                           : text_reader_new(stdin, "stdin", &host->progress, error);
}

bool scan_all_options(Call *call, TableOptions *options, GError **error) {
    if (!scan_table_options(call, options, error))
        return false;
    if (scan_end(&call->arguments, error))
        return true;
    error_append(error, ". The variants are: " TABLE_WORDS);
    return false;
}

bool scan_states(Call *call, GArray *states, GError **error) {
    const Names *names = call_workspace(call)->model->states;
    g_auto(GStrv) variants = g_strsplit(TABLE_WORDS " using", " ", -1);
    while (!scan_done(&call->arguments)) {
        Scanner ahead = call->arguments;
        g_autofree char *name = scan_name(&ahead, ENDS_LIST_ITEM, "a state", error);
        if (name && names_find(names, name) < 0 && g_strv_contains((const char **)variants, name))
            break;
        int state = 0;
        if (!name || !names_require(names, name, "state", &state, error))
            return false;
        g_array_append_val(states, state);
        scan_punctuation(&ahead, ",");
        call->arguments = ahead;
    }
    return true;
}
