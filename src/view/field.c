#include "view/field.h"

#include "base/text.h"

enum { LONGEST_FIELD = 20000, CONTROL_U = 'U' & 0x1F };

void field_set(Field *field, const char *text) {
    field_clear(field);
    field->text = g_string_new(text);
    field->cursor = field->text->len;
}

void field_clear(Field *field) {
    if (field->text)
        g_string_free(field->text, TRUE);
    *field = (Field){0};
}

void field_press(Field *field, Key key) {
    GString *text = field->text;
    const char *at = text->str + field->cursor;
    size_t before = field->cursor ? (size_t)(g_utf8_prev_char(at) - text->str) : 0;
    gunichar c = key >= PRESS_PASTED ? key - PRESS_PASTED : key;
    if (key == PRESS_BACKSPACE)
        g_string_erase(text, (gssize)before, (gssize)(field->cursor - before));
    if (key == PRESS_BACKSPACE || key == PRESS_LEFT) {
        field->cursor = before;
    } else if (key == PRESS_RIGHT && *at) {
        field->cursor = (size_t)(g_utf8_next_char(at) - text->str);
    } else if (key == PRESS_HOME || key == PRESS_END) {
        field->cursor = key == PRESS_HOME ? 0 : text->len;
    } else if ((int)key == CONTROL_U) {
        field_set(field, "");
    } else if (g_unichar_validate(c) && !char_is_control(c) && text->len < LONGEST_FIELD) {
        g_string_insert_unichar(text, (gssize)field->cursor, c);
        field->cursor += (size_t)g_unichar_to_utf8(c, NULL);
    }
}

void field_draw(const Field *field, Grid *grid, const char *prompt) {
    int y = grid->height - 1;
    g_autofree char *head = g_strndup(field->text->str, field->cursor);
    const char *at = field->text->str + field->cursor, *tail = *at ? g_utf8_next_char(at) : at;
    g_autofree char *under = *at ? g_strndup(at, (gsize)(tail - at)) : g_strdup(" ");
    int x = MIN(1, grid->width - 3 - grid_text_width(grid, prompt) - grid_text_width(grid, head));
    x = grid_text(grid, grid_text(grid, x, y, prompt, INK_FOCUS), y, head, INK_PLAIN);
    grid_text(grid, grid_text(grid, x, y, under, INK_REVERSE), y, tail, INK_PLAIN);
}
