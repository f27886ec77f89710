#include "draw/diagram.h"

#include "base/text.h"
#include "document/excerpt.h"
#include "document/write/drawing_output.h"
#include "model/validate.h"
#include "report/model_table.h"

enum { LONGEST_PARAMETER = 8 };

static const char *value_text(Formatter *fmt, const Row *row, Num value) {
    return figure_number(fmt, fmt_entry(fmt, row, value), value, LONGEST_PARAMETER);
}

const char *diagram_value(Formatter *fmt, Part part, int row, int entry) {
    const Row *values = rows_get(&fmt->model->rows, (RowId){part, row});
    Num value = row_at(values, entry);
    return num_is_zero(value) ? NULL : value_text(fmt, values, value);
}

const char *diagram_state(Formatter *fmt, int state) {
    return figure_name(fmt, model_state(fmt->model, state));
}

size_t diagram_arc_count(const Model *model) {
    size_t count = 0;
    for (int i = 0; i < model_state_count(model); i++)
        count += diagram_arcs_from(model, i) ? (size_t)diagram_arcs_from(model, i)->count : 0;
    return count;
}

/* The positions of the `count` largest entries, the largest first. */
static void find_largest(const Row *row, int *positions, int count) {
    double sizes[MOST_ENTRIES + 1];
    for (int k = 0; k < row->count; k++) {
        double size = num_to_double(row->values[k]);
        int place = MIN(k, count);
        for (; place > 0 && sizes[place - 1] < size; place--) {
            sizes[place] = sizes[place - 1];
            positions[place] = positions[place - 1];
        }
        sizes[place] = size;
        positions[place] = k;
    }
}

/* There are none for a row that the model lacks. */
static Entries diagram_entries(Formatter *fmt, RowId id, int most) {
    const Row *row = rows_get(&fmt->model->rows, id);
    Entries entries = {.count = row ? MIN(row->count, most) : 0};
    bool cut = row && row->count > most;
    int positions[MOST_ENTRIES + 1] = {0};
    if (cut) {
        find_largest(row, positions, most - 1);
        entries.names[most - 1] = "…";
        entries.values[most - 1] = "";
    }
    for (int e = 0; e < entries.count - cut; e++) {
        int k = cut ? positions[e] : e;
        entries.names[e] =
            figure_name(fmt, names_at(model_entry_names(fmt->model, id.part), row->indexes[k]));
        entries.values[e] = value_text(fmt, row, row->values[k]);
    }
    return entries;
}

Entries state_emissions(Formatter *fmt, int state, int most) {
    bool has = !model_is_chain(fmt->model) && !model_arcs_emit(fmt->model);
    return has ? diagram_entries(fmt, (RowId){PART_EMISSION, state}, most) : (Entries){0};
}

Entries arc_emissions(Formatter *fmt, int from, int to, int most) {
    bool has = !model_is_chain(fmt->model) && model_arcs_emit(fmt->model);
    RowId id = {PART_EMISSION, model_emitter(fmt->model, from, to)};
    return has ? diagram_entries(fmt, id, most) : (Entries){0};
}

const char *entries_text(Formatter *fmt, Entries entries, const char *between) {
    const char *text = "";
    for (int e = 0; e < entries.count; e++)
        text = fmt_printf(fmt, "%s%s%s%s%s", text, e ? between : "", entries.names[e],
                          *entries.values[e] ? ": " : "", entries.values[e]);
    return text;
}

const char *diagram_convention(const Model *model) {
    return model_is_chain(model) ? "" : model_convention(model)->sentence;
}

/* As many of a row's entries as fit. */
static const char *entries_within(Formatter *fmt, RowId id, int width) {
    const char *text = "";
    for (int most = MOST_ENTRIES; most >= 2; most--) {
        text = entries_text(fmt, diagram_entries(fmt, id, most), ", ");
        if (markup_width(text, false) <= width)
            break;
    }
    return text;
}

static const char *or_zero(const char *value) {
    return value ? value : MARK_NUMBER "0" MARK_NUMBER_END;
}

/* Where a diagram would be a tangle: each state with its likeliest moves and symbols. */
static bool add_state_list(Report *report, bool all, GError **error) {
    Formatter *fmt = &report->fmt;
    const Model *model = fmt->model;
    bool emits = !model_is_chain(model) && !model_arcs_emit(model), ends = model_has_end(model);
    Excerpt excerpt;
    if (!report_excerpt(report, (size_t)model_state_count(model), 5, all, &excerpt, error))
        return false;
    Table *table = report_table(report, NULL, NULL);
    const char *headings[] = {"state", "start", "→ moves to", ends ? "end" : NULL,
                              emits ? "emits" : NULL};
    for (size_t h = 0; h < G_N_ELEMENTS(headings); h++)
        if (headings[h])
            table_head(table, headings[h]);
    int room = (report->target.width - (ends ? 30 : 20)) / (emits ? 2 : 1);
    for (size_t row = 0; row < excerpt.count; row = excerpt_next(excerpt, row, table)) {
        int i = (int)row;
        table_add(table, diagram_state(fmt, i));
        table_add(table, or_zero(diagram_value(fmt, PART_START, 0, i)));
        table_add(table, entries_within(fmt, (RowId){PART_TRANSITION, i}, room));
        if (ends)
            table_add(table, or_zero(diagram_value(fmt, PART_END, 0, i)));
        if (emits)
            table_add(table, entries_within(fmt, (RowId){PART_EMISSION, i}, room));
    }
    report_excerpt_note(report, excerpt);
    size_t arcs = diagram_arc_count(model);
    report_say(report,
               "A diagram of %zu arc%s does not fit here, so this lists the likeliest. "
               "`draw model > FILE.svg` draws it, and `> FILE.dot` leaves that to Graphviz.",
               arcs, plural(arcs));
    return true;
}

static void add_arc_emissions(Report *report) {
    Formatter *fmt = &report->fmt;
    Table *table = report_table(report, NULL, NULL);
    table_head(table, "arc");
    table_head(table, "emits");
    for (int i = 0; i < model_state_count(fmt->model); i++) {
        const Row *arcs = diagram_arcs_from(fmt->model, i);
        for (int k = 0; arcs && k < arcs->count; k++) {
            RowId id = {PART_EMISSION, model_emitter(fmt->model, i, arcs->indexes[k])};
            table_add(table, row_label(fmt, fmt->model, id));
            table_add(table, entries_within(fmt, id, report->target.width - 24));
        }
    }
}

bool report_diagram(Report *report, bool all, GError **error) {
    Formatter *fmt = &report->fmt;
    Format format = report->target.format;
    if (!(model_is_chain(fmt->model) ? model_check_chain : model_check_complete)(fmt->model, error))
        return false;
    if (format == FORMAT_DOT)
        return diagram_as_dot(report, error);
    if (format_is_figure(format))
        return diagram_as_figure(report, error);
    if (!format_takes_pictures(format, error))
        return false;
    report_heading(report, "%s", fmt_title(fmt, describe_model(fmt, fmt->model), NULL));
    if (!diagram_as_boxes(report))
        return add_state_list(report, all, error);
    if (model_is_chain(fmt->model))
        return true;
    if (model_arcs_emit(fmt->model))
        add_arc_emissions(report);
    else
        report_say(report, "%s", diagram_convention(fmt->model));
    return true;
}
