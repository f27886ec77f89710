#include "view/slides.h"

#include "base/text.h"

typedef struct {
    Screen screen;
    const char *title;
    const GArray *slides;
    ViewOpener open;
    void *user;
    Screen **views; /* each kept as it was left, so that going back retraces the steps */
    guint at;
    int top;  /* the first line shown, of a slide that is too tall */
    int room; /* lines, when last drawn */
    int lines;
} Slides;

static const Slide *slide_of(const Slides *show) {
    return &g_array_index(show->slides, Slide, show->at);
}

static Screen *view_of(Slides *show) {
    if (!slide_of(show)->text && !show->views[show->at])
        show->views[show->at] = show->open(show->user, slide_of(show)->view);
    return show->views[show->at];
}

/* Returns the width of the line. */
static int draw_line(Grid *grid, int left, int y, const char *line) {
    int x = left;
    for (TextStyle style = STYLE_PLAIN; *line;) {
        g_autofree char *run = g_strndup(line, strcspn(line, "\033"));
        grid_text(grid, x, y, run, style);
        x += text_width(run);
        line += strlen(run);
        if (!*line)
            break;
        for (style = STYLE_COUNT - 1;
             style != STYLE_PLAIN && !g_str_has_prefix(line, style_escape(style));)
            style--;
        line += strcspn(line, "m");
        line += *line == 'm';
    }
    return x - left;
}

static void draw_footer(const Slides *show, Grid *grid) {
    bool more = show->top + show->room < show->lines, last = show->at + 1 == show->slides->len;
    g_autofree char *keys = g_strdup_printf("%s   b back   q leave   %u/%u",
                                            more   ? "space more"
                                            : last ? "the end"
                                                   : "space next",
                                            show->at + 1, show->slides->len);
    int left = grid->width - text_width(keys) - 1;
    if (left > 4)
        grid_text_within(grid, 1, grid->height - 1, left - 3, show->title, STYLE_DIM);
    grid_text(grid, MAX(left, 0), grid->height - 1, keys, STYLE_DIM);
}

static void draw(Screen *screen, Grid *grid) {
    enum { USUAL_WIDTH = 78 };
    Slides *show = (Slides *)screen;
    Screen *view = view_of(show);
    if (view) {
        view->draw(view, grid);
        screen->delay_ms = view->delay_ms;
        return;
    }
    g_auto(GStrv) lines = g_strsplit(slide_of(show)->text ? slide_of(show)->text : "", "\n", -1);
    show->lines = MAX((int)g_strv_length(lines) - 1, 0);
    show->room = MAX(grid->height - 2, 1);
    show->top = CLAMP(show->top, 0, MAX(show->lines - show->room, 0));
    int shown = MIN(show->lines - show->top, show->room), widest = USUAL_WIDTH;
    for (int y = 0; y < shown; y++) {
        int width = draw_line(grid, 0, -1, lines[show->top + y]);
        widest = MAX(widest, width);
    }
    int margin = shown < show->room;
    for (int y = 0; y < shown; y++)
        draw_line(grid, MAX(grid->width - widest, 0) / 2, y + margin, lines[show->top + y]);
    draw_footer(show, grid);
}

static void go_to(Slides *show, guint at, bool from_below) {
    if (at >= show->slides->len || at == show->at)
        return;
    show->at = at;
    show->top = from_below || slide_of(show)->adds ? G_MAXINT / 2 : 0;
    show->lines = 0;
}

static Effect press_on_text(Slides *show, Key key) {
    switch ((int)key) {
    case ' ':
    case PRESS_PAGE_DOWN:
    case PRESS_ENTER:
    case PRESS_RIGHT:
    case PRESS_DOWN:
        if (show->top + show->room >= show->lines)
            return EFFECT_PAST_END;
        show->top += show->room;
        return EFFECT_NONE;
    case 'b':
    case PRESS_PAGE_UP:
    case PRESS_BACKSPACE:
    case PRESS_LEFT:
    case PRESS_UP:
        if (show->top == 0 || show->lines == 0 || slide_of(show)->adds)
            return EFFECT_PAST_START;
        show->top = MAX(show->top - show->room, 0);
        return EFFECT_NONE;
    case PRESS_HOME:
    case PRESS_END:
        go_to(show, key == PRESS_HOME ? 0 : show->slides->len - 1, false);
        return EFFECT_NONE;
    default:
        return key == 'q' ? EFFECT_CLOSE : EFFECT_NONE;
    }
}

/* Closing a view leads on to the next slide, so that a slip of the hand does not end the class. */
static Effect press(Screen *screen, Key key) {
    Slides *show = (Slides *)screen;
    Screen *view = view_of(show);
    Effect effect = view ? view->press(view, key) : press_on_text(show, key);
    if (effect == EFFECT_CLOSE && (!view || show->at + 1 == show->slides->len))
        return EFFECT_CLOSE;
    if (effect != EFFECT_NONE)
        go_to(show, effect == EFFECT_PAST_START ? show->at - 1 : show->at + 1,
              effect == EFFECT_PAST_START);
    view = view_of(show);
    screen->delay_ms = view ? view->delay_ms : 0;
    return EFFECT_NONE;
}

static void destroy(Screen *screen) {
    Slides *show = (Slides *)screen;
    for (guint s = 0; s < show->slides->len; s++)
        g_clear_pointer(&show->views[s], screen_free);
    g_free(show->views);
    g_free(show);
}

Screen *slides_new(const char *title, const GArray *slides, ViewOpener open, void *user) {
    Slides *show = g_new(Slides, 1);
    *show = (Slides){.screen = {.draw = draw, .press = press, .destroy = destroy},
                     .title = title,
                     .slides = slides,
                     .open = open,
                     .user = user,
                     .views = g_new0(Screen *, slides->len)};
    return &show->screen;
}
