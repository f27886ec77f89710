#include "view/input_line.h"

#include "base/text.h"

enum { LONGEST_FIELD = 20000, CONTROL_U = 'U' & 0x1F };

void input_line_set(InputLine *input, const char *text) {
    input_line_clear(input);
    input->text = g_string_new(text);
    input->cursor = input->text->len;
}

void input_line_clear(InputLine *input) {
    if (input->text)
        g_string_free(input->text, TRUE);
    *input = (InputLine){0};
}

void input_line_press(InputLine *input, Key key) {
    GString *text = input->text;
    const char *at = text->str + input->cursor;
    size_t before = input->cursor ? (size_t)(g_utf8_prev_char(at) - text->str) : 0;
    gunichar c = key >= PRESS_PASTED ? key - PRESS_PASTED : key;
    if (key == PRESS_BACKSPACE)
        g_string_erase(text, (gssize)before, (gssize)(input->cursor - before));
    if (key == PRESS_BACKSPACE || key == PRESS_LEFT) {
        input->cursor = before;
    } else if (key == PRESS_RIGHT && *at) {
        input->cursor = (size_t)(g_utf8_next_char(at) - text->str);
    } else if (key == PRESS_HOME || key == PRESS_END) {
        input->cursor = key == PRESS_HOME ? 0 : text->len;
    } else if ((int)key == CONTROL_U) {
        input_line_set(input, "");
    } else if (g_unichar_validate(c) && !char_is_control(c) && text->len < LONGEST_FIELD) {
        g_string_insert_unichar(text, (gssize)input->cursor, c);
        input->cursor += (size_t)g_unichar_to_utf8(c, NULL);
    }
}

void input_line_draw(const InputLine *input, Grid *grid, const char *prompt) {
    int y = grid->height - 1;
    g_autofree char *head = g_strndup(input->text->str, input->cursor);
    const char *at = input->text->str + input->cursor, *tail = *at ? g_utf8_next_char(at) : at;
    g_autofree char *under = *at ? g_strndup(at, (gsize)(tail - at)) : g_strdup(" ");
    int x = MIN(1, grid->width - 3 - grid_text_width(grid, prompt) - grid_text_width(grid, head));
    x = grid_text(grid, grid_text(grid, x, y, prompt, STYLE_FOCUS), y, head, STYLE_PLAIN);
    grid_text(grid, grid_text(grid, x, y, under, STYLE_REVERSE), y, tail, STYLE_PLAIN);
}
