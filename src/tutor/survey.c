#include "tutor/survey.h"

#include "base/text.h"
#include "tutor/labels.h"

enum { ROWS_TRIED = 16, ROWS_FOR_HEADER = 60, FIELDS_BEFORE_CELLS = 5, LONGEST_LABEL = 200 };
enum { FIELDS_FOR_STATE = 8 };
enum { NAMED_BY_HEADER = 10000, NAMED_BY_TITLE = 1000, HEADED_IN_WORDS = 400 };

/* How the rows of a sheet are given their columns of the trellis. */
typedef struct {
    int label;    /* the field that holds t, or -1 to count rows */
    size_t first; /* row to start at */
    size_t from;  /* the column of that row */
    bool descending;
} Timing;

typedef struct {
    Survey *survey;
    Marker *marker;
    const Paper *paper;
    const Model *model;
    int states;
    const Kind *kind;
    bool across;
    int bonus;
    bool is_guess; /* the kind is a scaled one, and nothing says that the table is */
    Layout trial;
    Timing best_timing;
    gint64 best_score;
} Search;

void survey_clear(Survey *survey) {
    g_free(survey->layout.fields);
    g_clear_pointer(&survey->layout.lines, g_array_unref);
    g_clear_pointer(&survey->sheets, g_ptr_array_unref);
}

static size_t slot_count(const Search *search) {
    return 2 * (size_t)search->states + 1;
}

static bool holds_numbers(Search *search, const Layout *layout, size_t row, bool is_labelled) {
    int count = 0;
    for (int i = 0; i < search->states; i++)
        count +=
            marker_read(search->marker, sheet_field(layout->sheet, row, layout->fields[i])) != NULL;
    return is_labelled ? count > 0 : 2 * count >= search->states;
}

static int by_column(gconstpointer a, gconstpointer b, gpointer descending) {
    size_t x = ((const Line *)a)->column, y = ((const Line *)b)->column;
    return descending ? (x < y) - (x > y) : (x > y) - (x < y);
}

/* Where a row has no back-pointers, as the first has not, spaces do not keep their places. */
static bool is_packed(Search *search, const Layout *layout, Line line) {
    int last = -1, margin = 2 * search->states;
    line.is_packed = true;
    for (int i = 0; i < search->states; i++) {
        if (layout->fields[search->states + i] < 0)
            return false;
        int field = layout_field(layout, &line, i);
        const char *text = sheet_field(layout->sheet, line.row, field);
        if (!marker_read(search->marker, text) ||
            (line.column && names_find(search->model->states, text) >= 0))
            return false;
        last = MAX(last, field);
    }
    last = MAX(last, layout_field(layout, &line, margin));
    const GPtrArray *fields = layout->sheet->rows->pdata[line.row];
    for (int field = last + 1; field < (int)fields->len; field++)
        if (*sheet_field(layout->sheet, line.row, field))
            return false;
    return true;
}

/* Fills in the layout's lines from at most `most` rows. Returns how many rows did not fit. */
static size_t find_lines(Search *search, Layout *layout, Timing timing, size_t most) {
    size_t columns = solver_columns(search->marker->solver), spare = 0;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_array_set_size(layout->lines, 0);
    for (size_t row = timing.first; row < layout->sheet->rows->len && row - timing.first < most;
         row++) {
        Line line = {timing.descending ? timing.from - layout->lines->len
                                       : timing.from + layout->lines->len,
                     row, false};
        bool labelled =
            timing.label >= 0 &&
            column_in(search->marker, sheet_field(layout->sheet, row, timing.label), &line.column);
        if (!holds_numbers(search, layout, row, labelled))
            continue;
        line.is_packed = is_packed(search, layout, line);
        if ((labelled || timing.label < 0) && line.column < columns &&
            g_hash_table_add(seen, GSIZE_TO_POINTER(line.column)))
            g_array_append_val(layout->lines, line);
        else
            spare++;
    }
    g_array_sort_with_data(layout->lines, by_column,
                           GINT_TO_POINTER(layout->variant.algorithm == ALGORITHM_BACKWARD));
    return spare;
}

static void try_timing(Search *search, Timing timing, int bonus) {
    static const int worth[MARK_KINDS] = {
        [MARK_RIGHT] = 6,   [MARK_DRIFTED] = 6, [MARK_ROUGH] = 3,
        [MARK_FOLLOWS] = 5, [MARK_WRONG] = 1,   [MARK_BLANK] = -1};
    Layout *trial = &search->trial;
    size_t spare = find_lines(search, trial, timing, ROWS_TRIED);
    if (!trial->lines->len || (timing.label >= 0 && spare > trial->lines->len && bonus <= 0))
        return;
    g_autoptr(GArray) marks = marker_mark(search->marker, trial, NULL);
    gint64 score = 0;
    for (guint m = 0; m < marks->len; m++) {
        const Mark *mark = &g_array_index(marks, Mark, m);
        const Figure *figure = marker_read(search->marker, mark->text);
        /* A label read as a cell is a bad sign, and a 0 is right too often to be a good one. */
        bool may_pass_one = trial->variant.scaling && !search->is_guess && has_fraction(mark->text);
        bool is_label = mark->kind == MARK_WRONG && mark->slot < search->states &&
                        (!figure || (num_compare(figure->value, NUM_ONE) > 0 && !may_pass_one));
        score += is_label                               ? -3
                 : figure && num_is_zero(figure->value) ? MIN(worth[mark->kind], 3)
                                                        : worth[mark->kind];
    }
    /* With no header, cells that are mostly words or labels are no table. */
    if (score < 0 && trial->header < 0)
        return;
    if (search->is_guess && 2 * score < worth[MARK_RIGHT] * (gint64)marks->len)
        return;
    score += search->bonus + bonus - (gint64)spare + (timing.label >= 0 ? 3 : 0);
    if (score <= search->best_score)
        return;
    Survey *survey = search->survey;
    g_free(survey->layout.fields);
    survey->layout = *trial;
    survey->layout.fields = g_memdup2(trial->fields, slot_count(search) * sizeof(int));
    survey->layout.lines = NULL;
    survey->across = search->across;
    survey->is_named = search->bonus + bonus >= NAMED_BY_TITLE;
    search->best_timing = timing;
    search->best_score = score;
}

static int first_cell_of(const Layout *layout) {
    int first = G_MAXINT;
    for (int i = 0; i < layout->states; i++)
        if (layout->fields[i] >= 0)
            first = MIN(first, layout->fields[i]);
    return first;
}

static void try_timings(Search *search, size_t first_row, int bonus) {
    size_t last = solver_columns(search->marker->solver) - 1;
    bool backward = search->kind->variant.algorithm == ALGORITHM_BACKWARD;
    int first_cell = first_cell_of(&search->trial);
    for (int label = MAX(first_cell - FIELDS_BEFORE_CELLS, 0); label < first_cell; label++)
        try_timing(search, (Timing){label, first_row, 0, false}, bonus);
    try_timing(search, (Timing){-1, first_row, 0, false}, bonus);
    /* Many leave out the column that only copies `start`, or that is all 1. */
    if (!model_first_column_emits(search->model) && last)
        try_timing(search, (Timing){-1, first_row, 1, false}, bonus - 1);
    for (size_t skipped = 0; backward && skipped <= MIN(last, 1); skipped++)
        try_timing(search, (Timing){-1, first_row, last - skipped, true}, bonus - (int)skipped);
}

static void clear_trial(Search *search) {
    search->trial.log_base = 0;
    search->trial.header = -1;
    for (size_t slot = 0; slot < slot_count(search); slot++)
        search->trial.fields[slot] = -1;
}

/* How many states the row names. `lettered` is set if it also names the table. */
static int read_header(Search *search, size_t row, bool *lettered) {
    Layout *trial = &search->trial;
    const GPtrArray *labels = trial->sheet->rows->pdata[row];
    int found = 0;
    clear_trial(search);
    trial->header = (int)row;
    for (int field = 0;
         field < MIN((int)labels->len, FIELDS_FOR_STATE * search->states + ROWS_FOR_HEADER);
         field++) {
        const char *text = sheet_field(trial->sheet, row, field), *letter = NULL;
        g_autofree char *label = g_utf8_make_valid(text, (gssize)MIN(strlen(text), LONGEST_LABEL));
        int slot = state_in_label(search->model, label, &letter, &trial->log_base);
        const char *space = strchr(text, ' ');
        bool is_logged = space && trial->log_base && *text == 'l';
        bool own = is_letter_of(letter, search->kind, search->paper);
        if (slot < 0)
            slot = is_one_of(is_logged ? space + 1 : text, search->kind->margins)
                       ? 2 * search->states
                       : -1;
        else if (search->kind->variant.algorithm == ALGORITHM_VITERBI &&
                 is_one_of(letter, pointer_letters))
            slot += search->states;
        else if (!own && is_other_letter(letter))
            slot = -1;
        if (slot < 0 || trial->fields[slot] >= 0)
            continue;
        trial->fields[slot] = field;
        found += slot < search->states;
        *lettered |= own;
    }
    return found;
}

/* Words above all the numbers are surely headings, whereas 1 2 3 may be anything. */
static bool is_headed_in_words(Search *search, size_t row) {
    size_t column = 0;
    for (int i = 0; i < search->states; i++)
        if (column_in(search->marker,
                      sheet_field(search->trial.sheet, row, search->trial.fields[i]), &column))
            return false;
    for (size_t above = 0; above <= row; above++)
        if (holds_numbers(search, &search->trial, above, false))
            return false;
    return true;
}

/* Each cell may have its back-pointer after it, under the one heading. */
static void try_spread(Search *search, size_t first_row, int bonus) {
    int *fields = search->trial.fields, states = search->states;
    g_autofree int *headed = g_memdup2(fields, slot_count(search) * sizeof(int));
    for (int i = 0; i < states; i++)
        if (search->kind->variant.algorithm != ALGORITHM_VITERBI || fields[i] < 0 ||
            fields[states + i] >= 0)
            return;
    for (size_t slot = 0; slot < slot_count(search); slot++)
        for (int i = 0; i < states; i++)
            fields[slot] += headed[i] < headed[slot];
    for (int i = 0; i < states; i++)
        fields[states + i] = fields[i] + 1;
    try_timings(search, first_row, bonus);
    for (size_t slot = 0; slot < slot_count(search); slot++)
        fields[slot] = headed[slot];
}

/* The header may have no word above the labels. */
static void try_shifted(Search *search, size_t header, int bonus) {
    const Sheet *sheet = search->trial.sheet;
    guint length = ((GPtrArray *)sheet->rows->pdata[header])->len;
    bool is_short = *sheet_field(sheet, header + 1, length);
    for (size_t slot = 0; slot < slot_count(search); slot++) {
        is_short |= search->trial.fields[slot] == 0;
        search->trial.fields[slot] += search->trial.fields[slot] >= 0;
    }
    if (!is_short)
        return;
    try_timings(search, header + 1, bonus);
    try_spread(search, header + 1, bonus);
}

static void try_headers(Search *search) {
    enum { HEADED = 4 };
    for (size_t row = 0; row < MIN(search->trial.sheet->rows->len, ROWS_FOR_HEADER); row++) {
        bool lettered = false;
        int found = read_header(search, row, &lettered);
        if (found < (lettered ? (search->states + 1) / 2 : search->states))
            continue;
        lettered &= found == search->states;
        int bonus = HEADED + (lettered ? NAMED_BY_HEADER : 0);
        bonus += is_headed_in_words(search, row) ? HEADED_IN_WORDS : 0;
        try_timings(search, row + 1, bonus);
        try_spread(search, row + 1, bonus);
        try_shifted(search, row, bonus - 1);
        if (lettered)
            return;
    }
}

static void try_positions(Search *search) {
    int strides = 1 + (search->kind->variant.algorithm == ALGORITHM_VITERBI);
    for (int stride = 1; stride <= strides; stride++)
        for (int first = 0; first <= FIELDS_BEFORE_CELLS &&
                            first + stride * search->states <= (int)search->trial.sheet->width;
             first++) {
            clear_trial(search);
            for (int i = 0; i < search->states; i++) {
                search->trial.fields[i] = first + stride * i;
                search->trial.fields[search->states + i] = stride > 1 ? first + 2 * i + 1 : -1;
            }
            try_timings(search, 0, 0);
            try_timings(search, 1, -1);
        }
}

/* Readies the search for a kind of table. False if that is ruled out. */
static bool take_up_kind(Search *search, const Kind *kind, Wanted wanted, const char *words) {
    Variant variant = kind->variant;
    bool is_posterior = variant.algorithm == ALGORITHM_POSTERIOR;
    bool is_scaled = wanted.scaling < 0 ? search->paper->says_scaled : wanted.scaling;
    bool agrees = is_posterior || is_scaled == (variant.scaling != SCALING_RAW);
    bool is_named = wanted.algorithm >= 0 || kind_is_mentioned(kind, words);
    search->kind = kind;
    search->bonus = is_named && agrees ? NAMED_BY_TITLE + 1 : 0;
    search->is_guess = variant.scaling && !agrees;
    if (wanted.algorithm >= 0 && variant.algorithm != (Algorithm)wanted.algorithm)
        return false;
    if (is_posterior)
        return solver_is_possible(search->marker->solver);
    if (wanted.scaling >= 0)
        return variant.algorithm == ALGORITHM_BACKWARD
                   ? g_str_equal(scaling_word(variant.scaling), scaling_words[wanted.scaling])
                   : agrees;
    return !search->is_guess || !(is_named || search->survey->is_named);
}

/* Rows that were counted may have times beside them all the same. Symbols can look like those. */
static void find_misfit(Survey *survey, Solver *solver) {
    const Layout *layout = &survey->layout;
    const Model *model = solver_model(solver);
    int first_cell = first_cell_of(layout);
    for (int field = MAX(first_cell - FIELDS_BEFORE_CELLS, 0); field < first_cell; field++) {
        const Line *misfit = NULL;
        bool are_times = true, are_symbols = true;
        for (guint l = 0; l < layout->lines->len; l++) {
            const Line *line = &g_array_index(layout->lines, Line, l);
            const char *label = sheet_field(layout->sheet, line->row, field);
            int symbol = solver_symbol(solver, line->column);
            gint64 t = 0;
            are_times &= time_in(label, &t);
            are_symbols &= symbol >= 0 && g_str_equal(label, model_symbol(model, symbol));
            if (t != model_time(model, line->column) && (!misfit || line->row < misfit->row))
                misfit = line;
        }
        if (!are_times || are_symbols)
            continue;
        survey->misfit = misfit ? sheet_field(layout->sheet, misfit->row, field) : NULL;
        survey->misfit_column = misfit ? misfit->column : 0;
        return;
    }
}

bool survey_file(Survey *survey, Marker *marker, const Paper *paper, Wanted wanted,
                 GError **error) {
    const Model *model = solver_model(marker->solver);
    *survey = (Survey){
        .sheets = g_ptr_array_new_with_free_func(paper->list ? NULL : (GDestroyNotify)sheet_free)};
    if (paper->list)
        g_ptr_array_add(survey->sheets, paper->list);
    else
        sheets_add_every_way(survey->sheets, paper->table);
    g_autofree char *base = g_filename_display_basename(paper->name);
    g_autofree char *whole = g_strconcat(base, "\n", paper->table, NULL),
                    *words = g_utf8_strdown(whole, -1);
    Search search = {.survey = survey,
                     .marker = marker,
                     .paper = paper,
                     .model = model,
                     .states = model_state_count(model),
                     .best_score = G_MININT64};
    g_autofree int *fields = g_new(int, slot_count(&search));
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (const Kind *kind = kinds; kind < kinds + KINDS; kind++) {
        if (!take_up_kind(&search, kind, wanted, words))
            continue;
        for (guint s = 0; s < survey->sheets->len; s++) {
            search.across = ((Sheet *)survey->sheets->pdata[s])->is_transposed;
            search.trial = (Layout){survey->sheets->pdata[s],
                                    kind->variant,
                                    kind->is_product,
                                    0,
                                    fields,
                                    lines,
                                    search.states,
                                    -1};
            try_headers(&search);
            if (search.best_score < NAMED_BY_HEADER / 2 && !paper->list)
                try_positions(&search);
        }
    }
    if (!marker_check_effort(marker, paper->name, error))
        return false;
    if ((!survey->layout.fields || survey->layout.header < 0) && !paper->list &&
        !check_headings(marker, survey->sheets, paper, error))
        return false;
    size_t columns = solver_columns(marker->solver);
    if (!survey->layout.fields)
        return FAIL(error,
                    "%s holds no table for this model, which needs a number for each of %d "
                    "state%s at each of %zu time%s",
                    paper->name, search.states, plural((size_t)search.states), columns,
                    plural(columns));
    survey->layout.lines = g_array_new(FALSE, FALSE, sizeof(Line));
    find_lines(&search, &survey->layout, search.best_timing, SIZE_MAX);
    if (search.best_timing.label < 0)
        find_misfit(survey, marker->solver);
    return true;
}
