#include "render/figure/strip.h"

#include "base/text.h"
#include "render/markup.h"

enum { WIDEST_LABEL = 14, NARROWEST_LABEL = 7, WIDEST_BIN = 8, TALLEST_PANEL = 8 };

typedef struct {
    Grid *grid;
    const Profile *profile;
    int x, label_width; /* of the labels, on the left */
    int left, right;    /* of the bars, and of the area */
    int bin_width;
    int y; /* of the next row */
} Strip;

static int bin_x(const Strip *strip, size_t bin) {
    return strip->left + (int)bin * strip->bin_width;
}

static int bar_width(const Strip *strip) {
    return strip->bin_width > 2 ? strip->bin_width - 1 : strip->bin_width;
}

static void put_label(const Strip *strip, int y, const char *label, Ink ink) {
    grid_text_within(strip->grid, strip->x, y, strip->label_width, label, ink);
}

static void draw_panel(Strip *strip, int state, int height, Ink ink) {
    Grid *grid = strip->grid;
    g_autofree char *label = g_strdup_printf("γ(%s)", model_state(strip->profile->model, state));
    put_label(strip, strip->y + (height - 1) / 2, label, INK_STRONG);
    for (int row = 0; row < height; row++) {
        bool top = row == 0, bottom = row == height - 1;
        grid_put(grid, strip->left - 1, strip->y + row,
                 top == bottom ? U'│'
                 : top         ? U'┐'
                               : U'┘',
                 '|', INK_DIM);
        if (top != bottom)
            grid_text(grid, strip->left - 2, strip->y + row, top ? "1" : "0", INK_DIM);
    }
    for (size_t bin = 0; bin < strip->profile->bins; bin++)
        for (int k = 0; k < bar_width(strip); k++)
            grid_bar(grid, bin_x(strip, bin) + k, strip->y, height,
                     profile_share(strip->profile, TRACK_POSTERIOR, bin, state), ink);
    strip->y += height;
}

/* Solid where the path is in the one state that is plotted, and shaded where it is for a part. */
static void draw_presence(const Strip *strip, Track track, Ink ink) {
    for (size_t bin = 0; bin < strip->profile->bins; bin++) {
        double share = profile_share(strip->profile, track, bin, profile_state(strip->profile, 0));
        int shade = share < 0.02 ? 0 : share > 0.98 ? 4 : 1 + (int)(share * 3);
        for (int k = 0; k < bar_width(strip); k++)
            grid_put(strip->grid, bin_x(strip, bin) + k, strip->y, U"·░▒▓█"[shade], ".:+*#"[shade],
                     shade ? ink : INK_DIM);
    }
}

/* Each run is its state's name, and a line to where it ends. */
static void draw_runs(const Strip *strip, Track track, Ink ink) {
    const Profile *profile = strip->profile;
    for (size_t bin = 0, end = 0; bin < profile->bins; bin = end) {
        end = profile_run_end(profile, track, bin);
        int x = bin_x(strip, bin), width = bin_x(strip, end - 1) + bar_width(strip) - x;
        g_autoptr(Grid) run = grid_new(width, 1, strip->grid->ascii);
        grid_rule(run, 0, 0, width, ink);
        const char *name = model_state(profile->model, profile_leader(profile, track, bin));
        /* One cell has room for an initial, but not for an ellipsis too. */
        grid_text_within(run, 0, 0, width > 1 ? width : G_MAXINT, name, INK_STRONG);
        grid_paste(strip->grid, x, strip->y, run);
    }
}

static void draw_path(Strip *strip, Track track, const char *name, Ink ink) {
    if (!strip->profile->shares[track])
        return;
    put_label(strip, strip->y, name, INK_PLAIN);
    (strip->profile->states->len == 1 ? draw_presence : draw_runs)(strip, track, ink);
    strip->y++;
}

static void draw_symbols(Strip *strip) {
    put_label(strip, strip->y, "symbol", INK_PLAIN);
    for (size_t bin = 0; bin < strip->profile->bins; bin++)
        grid_text_centred(strip->grid, bin_x(strip, bin), strip->y, bar_width(strip),
                          profile_symbol(strip->profile, strip->profile->first + bin), INK_PLAIN);
    strip->y++;
}

static void draw_times(const Strip *strip) {
    const Profile *profile = strip->profile;
    size_t end = profile->first + profile->count;
    g_autofree char *last =
        g_strdup_printf("%" G_GINT64_FORMAT, model_time(profile->model, end - 1));
    size_t most = profile->bins * (size_t)strip->bin_width / (strlen(last) + 2);
    put_label(strip, strip->y, "t", INK_DIM);
    for (size_t column = profile_next_tick(profile, profile->first, most); column < end;
         column = profile_next_tick(profile, column + 1, most)) {
        g_autofree char *label =
            g_strdup_printf("%" G_GINT64_FORMAT, model_time(profile->model, column));
        int width = (int)strlen(label);
        int x = bin_x(strip, (column - profile->first) * profile->bins / profile->count) +
                (bar_width(strip) - width) / 2;
        grid_text(strip->grid, MIN(x, strip->right - width), strip->y, label, INK_DIM);
    }
}

static int label_width(const Grid *grid, const Model *model) {
    int width = NARROWEST_LABEL;
    for (int i = 0; i < model_state_count(model); i++)
        width = MAX(width, grid_text_width(grid, "γ()") + text_width(model_state(model, i)));
    return MIN(width, WIDEST_LABEL);
}

Profile *strip_draw(Grid *grid, Rect area, Solver *solver, Stretch stretch) {
    const Model *model = solver_model(solver);
    Strip strip = {.grid = grid,
                   .x = area.x,
                   .y = area.y,
                   .right = area.x + area.width,
                   .label_width = label_width(grid, model)};
    strip.left = area.x + strip.label_width + 3;
    size_t room = (size_t)MAX(strip.right - strip.left, 1);
    size_t columns = stretch_columns(stretch, solver);
    strip.bin_width = (int)CLAMP(room / columns, 1, WIDEST_BIN);
    bool with_symbols = columns <= room && !model_is_chain(model) &&
                        (strip.bin_width > 4 || names_are_single_characters(model->symbols));
    int rows = area.height - 2 - with_symbols - !!sequence_path(solver_sequence(solver), model);

    Profile *profile = profile_new(solver, stretch, room, rows / 2);
    strip.profile = profile;
    int height = CLAMP(rows / (int)profile->states->len, 1, TALLEST_PANEL);
    for (guint p = 0; p < profile->states->len; p++)
        draw_panel(&strip, profile_state(profile, p), height, p % 2 ? INK_SECOND : INK_FOCUS);
    if (with_symbols)
        draw_symbols(&strip);
    draw_path(&strip, TRACK_DECODED, "Viterbi", INK_GOOD);
    draw_path(&strip, TRACK_TRUE, "true", INK_PLAIN);
    draw_times(&strip);
    return profile;
}
