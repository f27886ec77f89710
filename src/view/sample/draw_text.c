#include "view/sample/draw_text.h"

#include "show/report/chance_text.h"
#include "show/report/model_text.h"
#include "show/report/path_table.h"

const char *fmt_shown(Formatter *fmt, const Draw *draw) {
    const Model *model = fmt->model;
    if (!model_is_numeric(model))
        return model_symbol(model, draw->symbol);
    g_autoptr(Sequence) one = sequence_new_numeric(model->channels.count);
    sequence_add_values(one, draw->values);
    return fmt_printf(fmt, "%s", sequence_word(one, model, 0));
}

const char *fmt_drawn_number(Formatter *fmt, double number) {
    if (fmt->for_programs)
        return fmt_plain(fmt, num_of_double(number));
    return fmt_printf(fmt, "0.%03d…", (int)(number * 1000));
}

const char *draw_question(Formatter *fmt, const Draw *draw) {
    const Model *model = fmt->model;
    const char *from = trellis_state_name(model, draw->arc.from.state);
    const char *to = trellis_state_name(model, draw->arc.to.state);
    if (draw->kind == DRAW_MOVE && draw->arc.from.state == STATE_START)
        return "Where does it start?";
    if (draw->kind == DRAW_MOVE && draw->action != NO_ACTION)
        return fmt_printf(fmt, "The action is %s. Where does it go from %s?",
                          model_action(model, draw->action), from);
    if (draw->kind == DRAW_MOVE)
        return fmt_printf(fmt, "Where does it go from %s?", from);
    if (model_arcs_emit(model))
        return fmt_printf(fmt, "What does the arc from %s to %s emit?", from, to);
    if (model_convention(model)->source_emits)
        return fmt_printf(fmt, "What does %s emit as it is left?", from);
    return fmt_printf(fmt, "What does %s emit?", to);
}

const char *draw_answer(Formatter *fmt, const Draw *draw) {
    if (draw->kind == DRAW_EMISSION)
        return fmt_printf(fmt, "emits %s", fmt_shown(fmt, draw));
    if (draw->state == STATE_END)
        return "stops";
    const char *verb = "moves to";
    if (draw->arc.from.state == STATE_START)
        verb = "starts in";
    else if (draw->arc.from.state == draw->state)
        verb = "stays in";
    return fmt_printf(fmt, "%s %s%s", verb, model_state(fmt->model, draw->state),
                      model_is_silent(fmt->model, draw->state) ? ", which is silent" : "");
}

void report_draws(Report *report, Generator *generator) {
    static const char *const headings[] = {"t", "row", "number", "falls in", "so it"};
    Formatter *fmt = &report->fmt;
    const Model *model = generator->model;
    fmt_use_model(fmt, model);
    Table *table = report_table(
        report, fmt_title(fmt, "generating", NULL),
        "A row's entries lie along [0,1) in their order, and a random number chooses one.");
    for (size_t h = 0; h < G_N_ELEMENTS(headings); h++)
        table_head(table, headings[h]);
    size_t count = 0;
    for (const Draw *draw; (draw = generator_draw(generator, count)); count++) {
        table_add(table, fmt_time(fmt, draw->arc.to.column));
        RowId row = draw_row(model, draw);
        if (row.part == PART_TRANSITION) /* by the action's name, though a plain row may serve it */
            row = transition_row(model, draw->arc.from.state, draw->action);
        table_add(table, fmt_keep(fmt, model_row_name(model, row)));
        if (draw_has_number(model, draw)) {
            g_autoptr(Nums) chances = draw_chances(model, draw);
            table_add(table, fmt_drawn_number(fmt, draw->number));
            table_add(table, fmt_interval(fmt, chances, draw_outcome(model, draw)));
        } else {
            table_add(table, "");
            table_add(table, "");
        }
        table_add(table, draw_answer(fmt, draw));
    }
    g_autoptr(Sequence) sequence = generator_sequence(generator, count);
    if (sequence)
        report_sample(report, sequence);
}
