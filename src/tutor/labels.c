#include "tutor/labels.h"

#include "base/text.h"

enum { ROWS_FOR_HEADINGS = 16 };

const Kind kinds[KINDS] = {
    {ALGORITHM_FORWARD, false, {"α", "alpha", "forward"}, {"sum", "total"}},
    {ALGORITHM_BACKWARD, false, {"β", "beta", "backward"}, {0}},
    {ALGORITHM_VITERBI, false, {"δ", "σ", "delta", "sigma", "viterbi"}, {"backtrace", "path"}},
    {ALGORITHM_POSTERIOR, false, {"γ", "gamma", "posterior", "forward-backward"}, {0}},
    {ALGORITHM_POSTERIOR, true, {"αβ", "alphabeta", "α·β", "alpha*beta"}, {"sum", "total"}}};

const char *const pointer_letters[] = {"ψ", "τ", "psi", "tau", "bp", "back", "from", NULL};

bool column_in(const Marker *marker, const char *label, size_t *column) {
    gint64 first = model_time(solver_model(marker->solver), 0), t = 0;
    gint64 last = first + (gint64)solver_columns(marker->solver) - 1;
    char *end = NULL;
    label += strspn(label, "tTime =_");
    t = g_ascii_strtoll(label, &end, 10);
    *column = (size_t)t - (size_t)first;
    return end != label && (!*end || strchr(" :(", *end) || g_str_equal(end, ".0")) && t >= first &&
           t <= last;
}

bool is_one_of(const char *word, const char *const *words) {
    g_autofree char *lower = g_utf8_strdown(word, -1);
    return text_index(lower, words) >= 0;
}

int state_in_label(const Model *model, char *label, const char **letter, double *log_base) {
    static const char *const logs[] = {"ln ", "log2 ", "log10 "};
    const double bases[] = {G_E, 2, 10};
    *letter = "";
    int state = names_find(model->states, label);
    if (state >= 0)
        return state;
    for (size_t l = 0; l < G_N_ELEMENTS(logs); l++)
        if (g_str_has_prefix(label, logs[l])) {
            label += strlen(logs[l]);
            *log_base = bases[l];
        }
    char *name = label + strcspn(label, "(["), *end = label + strlen(label);
    if (*name && strchr(")]", end[-1]))
        end[-1] = '\0';
    else
        name = label + strcspn(label, " _=");
    if (!*name)
        name = label + strcspn(label, "0123456789");
    g_autofree char *rest = g_strdup(name + !!strspn(name, "([ _="));
    *name = '\0';
    label[strcspn(label, "_")] = '\0';
    if (g_str_has_suffix(label, "ₜ"))
        label[strlen(label) - strlen("ₜ")] = '\0';
    *letter = g_strchomp(label);
    state = names_find(model->states, g_strstrip(rest));
    char *comma = strchr(rest, ',');
    return state < 0 && comma ? names_find(model->states, g_strchug(comma + 1)) : state;
}

bool is_other_letter(const char *letter) {
    bool known = is_one_of(letter, pointer_letters);
    for (size_t k = 0; k < KINDS; k++)
        known |= is_one_of(letter, kinds[k].letters);
    return known;
}

static bool is_among_kinds(const char *word) {
    for (size_t k = 0; k < KINDS; k++)
        if (is_one_of(word, kinds[k].letters) || is_one_of(word, kinds[k].margins))
            return true;
    return false;
}

/* A word that stands above a number, and is neither a time, a symbol nor part of a title. */
static bool is_heading(Marker *marker, const Sheet *sheet, size_t row, gint64 field) {
    const char *text = sheet_field(sheet, row, field);
    const Model *model = solver_model(marker->solver);
    size_t column = 0;
    return g_unichar_isalpha(g_utf8_get_char(text)) && !column_in(marker, text, &column) &&
           names_find(model->symbols, text) < 0 && !is_among_kinds(text) &&
           marker_read(marker, sheet_field(sheet, row + 1, field));
}

/* In a row that ends with a heading for each state, the first that names none. Otherwise -1. */
static gint64 foreign_heading(Marker *marker, const Sheet *sheet, size_t row) {
    const Model *model = solver_model(marker->solver);
    gint64 end = ((GPtrArray *)sheet->rows->pdata[row])->len, foreign = -1;
    while (end &&
           (!*sheet_field(sheet, row, end - 1) || is_among_kinds(sheet_field(sheet, row, end - 1))))
        end--;
    gint64 first = end - model_state_count(model);
    if (first < 0 || has_fraction(sheet_field(sheet, row + 1, first - 1)) ||
        *sheet_field(sheet, row, 0) == '#')
        return -1;
    for (gint64 field = end; field-- > first;) {
        if (!is_heading(marker, sheet, row, field))
            return -1;
        if (names_find(model->states, sheet_field(sheet, row, field)) < 0)
            foreign = field;
    }
    return foreign;
}

bool check_headings(Marker *marker, const GPtrArray *sheets, const Paper *paper, GError **error) {
    const Model *model = solver_model(marker->solver);
    for (guint s = 0; s < sheets->len && model_state_count(model) > 1; s++) {
        const Sheet *sheet = sheets->pdata[s];
        for (size_t row = 0;
             row + 1 < MIN(sheet->rows->len, sheet->is_transposed ? 2 : ROWS_FOR_HEADINGS); row++) {
            gint64 field = foreign_heading(marker, sheet, row);
            size_t line = field < 0 ? 0 : sheet_line(sheet, row, (size_t)field);
            /* A title stands apart. */
            if (!line || (!sheet->is_transposed && !*paper->lines[line]))
                continue;
            g_autofree char *quoted = quote_student(sheet_field(sheet, row, field));
            error_set(error, "the heading '%s' is not a state of this model, which has %s%s%s%s",
                      quoted, model_state(model, 0), model_state_count(model) > 2 ? ", " : " and ",
                      model_state(model, 1), model_state_count(model) > 2 ? " and more" : "");
            return error_at(error, paper->name, line);
        }
    }
    return true;
}
