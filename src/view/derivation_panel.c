#include "view/derivation_panel.h"

#include "base/text.h"
#include "show/write/writers.h"

enum { REMARK_GAP = 4 };

static void drop_step(Derivation *derivation, int step) {
    memmove(&derivation->steps[step], &derivation->steps[step + 1],
            (size_t)(--derivation->count - step) * sizeof *derivation->steps);
}

/* If it cannot all wrap, only the result does: the other steps get a line each, or go. */
static GStrv lines_that_fit(Derivation derivation, Rect area, bool ascii) {
    g_auto(GStrv) wrapped = derivation_lines(&derivation, area.width, ascii);
    if ((int)g_strv_length(wrapped) <= area.height)
        return g_steal_pointer(&wrapped);
    /* The steps line up after the head, so a long one would push them out of sight. */
    g_autofree char *head = markup_plain(derivation.head, ascii);
    g_autofree char *short_head = text_shorten(head, area.width / 3 - (ascii ? 2 : 0));
    derivation.head = short_head;
    g_strfreev(wrapped);
    wrapped = derivation_lines(&derivation, area.width, ascii);
    int total = (int)g_strv_length(wrapped);
    derivation.count--;
    g_auto(GStrv) working = derivation_lines(&derivation, area.width, ascii);
    int result = total - (int)g_strv_length(working);
    while (derivation.count > MAX(area.height - result, 0))
        drop_step(&derivation, derivation.count > 1);
    g_auto(GStrv) cut = derivation_lines(&derivation, G_MAXINT / 2, ascii);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_strv_builder_addv(lines, (const char **)cut);
    g_strv_builder_addv(lines, (const char **)wrapped + total - result);
    return g_strv_builder_end(lines);
}

void draw_derivation(Grid *grid, Rect area, Derivation derivation, const char *extra) {
    g_auto(GStrv) lines = lines_that_fit(derivation, area, grid->ascii);
    int count = MIN((int)g_strv_length(lines), area.height), after = area.x;
    for (int line = 0; line < count; line++)
        after =
            grid_text_within(grid, area.x, area.y + line, area.width, lines[line],
                             line == count - 1 && derivation.meaning ? STYLE_STRONG : STYLE_PLAIN);
    /* One remark goes beside the result if it fits there, and the rest below. */
    const char *remarks[] = {derivation.meaning, extra};
    static const TextStyle styles[] = {STYLE_PLAIN, STYLE_FOCUS};
    for (size_t r = 0; r < G_N_ELEMENTS(remarks); r++)
        if (remarks[r] &&
            after + REMARK_GAP + grid_text_width(grid, remarks[r]) <= area.x + area.width) {
            grid_text(grid, after + REMARK_GAP, area.y + count - 1, g_steal_pointer(&remarks[r]),
                      styles[r]);
            break;
        }
    for (size_t r = 0; r < G_N_ELEMENTS(remarks); r++) {
        int room = area.height - count;
        if (r == 0 && remarks[1])
            room--; /* the second remark gets a line */
        int needed = remarks[r]
                         ? grid_paragraph(grid, (Rect){area.x, area.y + count, area.width, room},
                                          remarks[r], styles[r])
                         : 0;
        count += CLAMP(room, 0, needed);
    }
}

void cycle_numbers(NumberSettings *numbers, const Model *model) {
    NumForm typed = model_prefers_decimals(model) ? FORM_DECIMAL : FORM_FRACTION;
    NumForm other = typed == FORM_DECIMAL ? FORM_FRACTION : FORM_DECIMAL;
    NumForm now = numbers->chosen ? numbers->form : typed;
    numbers->chosen = now != FORM_LOG10;
    if (now == typed)
        numbers->form = other;
    else if (now == other)
        numbers->form = FORM_LN;
    else if (now == FORM_LOG10)
        numbers->form = typed;
    else
        numbers->form = now + 1;
}

const char *arithmetic_label(Formatter *fmt, bool exact, bool rounded) {
    const char *label = rounded ? "≈ floating point" : "floating point";
    if (exact)
        label = rounded ? "≈ rounded" : "exact";
    return fmt_shows_logs(fmt) ? fmt_printf(fmt, "%s· %s", fmt_log_prefix(fmt), label) : label;
}
