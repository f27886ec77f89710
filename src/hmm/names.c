#include "hmm/names.h"

#include "base/limits.h"
#include "base/text.h"

#include <string.h>

struct Names {
    GStringChunk *storage;
    GPtrArray *list;
    GHashTable *positions; /* counted from 1, so that NULL means absent */
    bool single_characters;
};

Names *names_new(void) {
    Names *names = g_atomic_rc_box_new0(Names);
    names->storage = g_string_chunk_new(256);
    names->list = g_ptr_array_new();
    names->positions = g_hash_table_new(g_str_hash, g_str_equal);
    names->single_characters = true;
    return names;
}

Names *names_copy(const Names *names) {
    Names *copy = names_new();
    for (int i = 0; i < names_count(names); i++)
        names_intern(copy, names_at(names, i));
    return copy;
}

Names *names_ref(Names *names) {
    return g_atomic_rc_box_acquire(names);
}

static void clear(gpointer data) {
    Names *names = data;
    g_hash_table_unref(names->positions);
    g_ptr_array_unref(names->list);
    g_string_chunk_free(names->storage);
}

void names_unref(Names *names) {
    g_atomic_rc_box_release_full(names, clear);
}

int names_intern(Names *names, const char *name) {
    int index = names_find(names, name);
    if (index >= 0)
        return index;
    char *kept = g_string_chunk_insert(names->storage, name);
    g_ptr_array_add(names->list, kept);
    g_hash_table_insert(names->positions, kept, GUINT_TO_POINTER(names->list->len));
    names->single_characters &= *name && !*g_utf8_next_char(name);
    return names_count(names) - 1;
}

bool names_admit(Names *names, const char *name, const char *kind, int *index, GError **error) {
    *index = names_find(names, name);
    if (*index >= 0)
        return true;
    int most = g_str_equal(kind, "state") ? MAX_STATES : MAX_SYMBOLS;
    if (names_count(names) >= most)
        return FAIL(error, "a model may have at most %d %ss", most, kind);
    if (!*name)
        return FAIL(error, "a %s needs a name", kind);
    if (strlen(name) > MAX_NAME_BYTES)
        return FAIL(error, "a %s's name may have at most %d bytes", kind, MAX_NAME_BYTES);
    if (text_has_control(name) || strchr(name, '\t'))
        return FAIL(error, "a %s's name cannot hold a control character", kind);
    *index = names_intern(names, name);
    return true;
}

bool names_declare(Names *names, const char *name, const char *kind, GError **error) {
    int index = names_find(names, name);
    if (index >= 0)
        return FAIL(error, "the %s '%s' is named twice", kind, name);
    return names_admit(names, name, kind, &index, error);
}

int names_count(const Names *names) {
    return (int)names->list->len;
}

const char *names_at(const Names *names, int index) {
    return names->list->pdata[index];
}

int names_find(const Names *names, const char *name) {
    return GPOINTER_TO_INT(g_hash_table_lookup(names->positions, name)) - 1;
}

char *names_sample(const Names *names) {
    enum { MOST_LISTED = 12 };
    GString *text = g_string_new(NULL);
    for (int i = 0; i < MIN(names_count(names), MOST_LISTED); i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", names_at(names, i));
    if (names_count(names) > MOST_LISTED)
        g_string_append_printf(text, " … (%d in all)", names_count(names));
    return g_string_free(text, FALSE);
}

bool names_require(const Names *names, const char *name, const char *kind, int *index,
                   GError **error) {
    *index = names_find(names, name);
    if (*index >= 0)
        return true;
    if (names_count(names) == 0)
        return FAIL(error, "there are no %ss yet; declare them with `%ss`", kind, kind);
    g_autofree char *shown = text_shorten(name, 40);
    g_autofree char *sample = names_sample(names);
    error_set(error, "'%s' is not a %s; the %ss are %s", shown, kind, kind, sample);
    const char *near =
        text_nearest(name, (const char *const *)names->list->pdata, names->list->len);
    if (near)
        error_append(error, ". Did you mean '%s'?", near);
    return false;
}

bool names_are_single_characters(const Names *names) {
    return names->single_characters;
}
