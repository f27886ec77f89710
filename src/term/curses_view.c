#include "term/curses_view.h"

#include "term/signals.h"

#include <curses.h>
#include <signal.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE_DELAY_MS = 25, LARGEST_SIDE = 1000 };

/* One curses screen serves every visit. Between visits, Ctrl-Z must not bring the view back, so
 * the handler that curses installs is put aside. */
static struct {
    SCREEN *screen;
    struct sigaction suspend;
    char leave[128];
    attr_t inks[INK_COUNT];
} terminal;

static const char *capability(const char *name) {
    const char *value = tigetstr(name);
    return value && value != (const char *)-1 ? value : "";
}

static void choose_inks(bool color) {
    static const struct {
        attr_t style;
        short color;
    } looks[INK_COUNT] = {[INK_PLAIN] = {A_NORMAL, -1},
                          [INK_DIM] = {A_DIM, -1},
                          [INK_STRONG] = {A_BOLD, -1},
                          [INK_FOCUS] = {A_BOLD, COLOR_CYAN},
                          [INK_SECOND] = {A_BOLD, COLOR_MAGENTA},
                          [INK_GOOD] = {A_BOLD, COLOR_GREEN},
                          [INK_BAD] = {A_BOLD, COLOR_RED},
                          [INK_REVERSE] = {A_REVERSE, -1}};
    /* Middle tones, which read on both white and black. */
    static const short tones[INK_COUNT] = {
        [INK_DIM] = 244, [INK_FOCUS] = 32, [INK_SECOND] = 166, [INK_GOOD] = 28, [INK_BAD] = 160};
    color = color && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (int ink = 0; ink < INK_COUNT; ink++) {
        bool toned = color && COLORS >= 256 && tones[ink];
        terminal.inks[ink] = toned && ink == INK_DIM ? A_NORMAL : looks[ink].style;
        if (color && ink && init_pair((short)ink, toned ? tones[ink] : looks[ink].color, -1) == OK)
            terminal.inks[ink] |= COLOR_PAIR(ink);
    }
}

static bool open_first_time(bool color) {
    terminal.screen = newterm(NULL, stdout, stdin);
    if (!terminal.screen)
        return false;
    sigaction(SIGTSTP, NULL, &terminal.suspend);
    g_snprintf(terminal.leave, sizeof terminal.leave, "%s%s", capability("rmcup"),
               capability("cnorm"));
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    if (!g_getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
    choose_inks(color);
    return true;
}

static void paint(Screen *screen, bool ascii) {
    g_autoptr(Grid) grid = grid_new(MIN(COLS, LARGEST_SIDE), MIN(LINES, LARGEST_SIDE), ascii);
    screen->draw(screen, grid);
    erase();
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            const Cell *cell = grid_cell(grid, x, y);
            if (cell->glyph <= GRID_WIDE_TAIL)
                continue;
            /* What the locale cannot show, curses would spell out over several cells. */
            bool showable = wcwidth((wchar_t)cell->glyph) > 0;
            wchar_t glyphs[] = {showable ? (wchar_t)cell->glyph : L'?',
                                showable ? (wchar_t)cell->accent : 0, 0};
            attrset(terminal.inks[cell->ink]);
            mvaddwstr(y, x, glyphs);
        }
    attrset(A_NORMAL);
    move(LINES - 1, 0);
    refresh();
}

/* 0 for a key that no view uses. */
static Key translate(int kind, wint_t code) {
    static const struct {
        wint_t code;
        Key key;
    } special[] = {{KEY_UP, PRESS_UP},
                   {KEY_DOWN, PRESS_DOWN},
                   {KEY_LEFT, PRESS_LEFT},
                   {KEY_RIGHT, PRESS_RIGHT},
                   {KEY_PPAGE, PRESS_PAGE_UP},
                   {KEY_NPAGE, PRESS_PAGE_DOWN},
                   {KEY_HOME, PRESS_HOME},
                   {KEY_END, PRESS_END},
                   {KEY_BTAB, PRESS_BACK_TAB},
                   {KEY_ENTER, PRESS_ENTER},
                   {KEY_BACKSPACE, PRESS_BACKSPACE}};
    if (kind != KEY_CODE_YES)
        return code == '\r' ? PRESS_ENTER : code == '\b' ? PRESS_BACKSPACE : (Key)code;
    for (size_t k = 0; k < G_N_ELEMENTS(special); k++)
        if (special[k].code == code)
            return special[k].key;
    return 0;
}

/* False when the view must close. Gives 0 after a resize or anything else that needs only a redraw.
 */
static bool next_key(const Screen *screen, Key *key) {
    wint_t code = 0;
    int kind = get_wch(&code);
    Wait wait = kind == ERR ? signals_wait_for_input(screen->delay_ms) : WAIT_READY;
    if (kind == ERR && wait != WAIT_TIMEOUT)
        kind = get_wch(&code);
    *key = wait == WAIT_TIMEOUT ? PRESS_TICK : kind == ERR ? 0 : translate(kind, code);
    if (kind == OK && code == ('L' & 0x1F))
        clearok(curscr, TRUE);
    /* After a hang-up, reads fail at once for ever, and errno does not tell. */
    struct termios mode;
    bool hung_up = kind == ERR && tcgetattr(STDIN_FILENO, &mode) != 0;
    return !hung_up && wait != WAIT_FAILED && !signals_must_leave() && !signals_take_interrupt();
}

bool curses_show(Screen *screen, bool ascii, bool color, const Watch *watch) {
    struct sigaction outside;
    sigaction(SIGTSTP, NULL, &outside);
    bool first_visit = !terminal.screen;
    if (first_visit && !open_first_time(color))
        return false;
    bool usable = *capability("cup");
    if (usable) {
        sigaction(SIGTSTP, &terminal.suspend, NULL);
        signals_set_last_words(terminal.leave);
        curs_set(0);
        /* This takes up any change of size since the last visit. */
        refresh();
        Key key = 0;
        do
            paint(screen, ascii);
        while (!watch_stopped(watch) && next_key(screen, &key) &&
               (!key || screen->press(screen, key) != EFFECT_CLOSE));
        signals_set_last_words(NULL);
    }
    if (usable || first_visit)
        endwin();
    sigaction(SIGTSTP, &outside, NULL);
    return usable;
}
