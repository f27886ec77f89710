#include "lang/model_file.h"

#include "base/builtin.h"
#include "base/text.h"
#include "lang/definition.h"
#include "lang/statement.h"
#include "model/validate.h"

static bool apply_statement(Definer *definer, const char *statement, GError **error) {
    Scanner arguments = {statement};
    g_autofree char *keyword = statement_keyword(&arguments);
    const Definition *definition = definition_find(keyword);
    if (definition && g_str_equal(keyword, "states") && model_has_rows(definer->workspace->model))
        return FAIL(error, "a second `states` would begin a new model, and a file holds just one");
    if (definition)
        return definition_apply(definition, definer, &arguments, error);
    g_autofree char *shown = text_shorten(statement, 30);
    error_set(error, "'%s' is not a definition", shown);
    const char *near = definition_nearest(keyword);
    if (near)
        error_append(error, ". Did you mean '%s'?", near);
    else
        error_append(error, ". A model file holds only definitions, data and # comments; for a "
                            "script of commands, use `run`");
    return false;
}

static bool apply_line(Definer *definer, const char *line, size_t number, GHashTable *row_lines,
                       GError **error) {
    if (text_has_control(line))
        return FAIL(error, "the line holds a control character");
    for (const char *cursor = line;;) {
        g_autofree char *statement = statement_next(&cursor, NULL);
        if (!statement)
            return true;
        definer->last_row.part = PART_COUNT;
        if (!apply_statement(definer, statement, error))
            return false;
        if (definer->last_row.part == PART_COUNT)
            continue;
        size_t earlier =
            GPOINTER_TO_SIZE(g_hash_table_lookup(row_lines, row_id_key(definer->last_row)));
        if (earlier) {
            g_autofree char *name = model_row_name(definer->workspace->model, definer->last_row);
            definer_note(definer, "%s is given on lines %zu and %zu; the later one counts.", name,
                         earlier, number);
        }
        g_hash_table_insert(row_lines, row_id_key(definer->last_row), GSIZE_TO_POINTER(number));
    }
}

/* Format 1 set no bound on the rounding of a row, and took it from the longest entry. */
static bool passed_in_format_1(const Row *row, double excess) {
    int places = 2;
    for (int e = 0; e < row->count; e++)
        places = MAX(places, row_places(row, row->indexes[e]));
    /* One more entry may be the row's `end`. */
    return row->typed != TYPED_FRACTION &&
           fabs(excess) <= (row->count + 1) * 0.5 * pow(10, -places) * (1 + 1e-9);
}

Workspace *model_file_parse(char *text, const char *name, GPtrArray *notes, GError **error) {
    return model_file_read(text, name, notes, NULL, error);
}

static Workspace *read_lines(char *text, const char *name, bool any_hash, GPtrArray *notes,
                             Progress *progress, GError **error) {
    const char *start = text;
    double size = (double)strlen(text);
    g_autoptr(Workspace) workspace = workspace_new();
    Definer definer = {.workspace = workspace, .notes = notes};
    g_autoptr(GHashTable) row_lines = g_hash_table_new(NULL, NULL);
    size_t number = 0;
    for (char *line; (line = text_next_line(&text));) {
        number++;
        if (any_hash || definer.format == 1)
            line_cut_at_hash(line);
        if (!progress_continue(progress, "loading", (double)(line - start) / size))
            return FAIL_NULL(error, "interrupted");
        if (!apply_line(&definer, line, number, row_lines, error)) {
            error_at(error, name, number);
            return NULL;
        }
    }
    if (model_state_count(workspace->model) == 0 && model_is_chain(workspace->model))
        return FAIL_NULL(error, "%s defines no model: it has no `states` line", name);
    workspace->fresh_headers = 0;
    if (definer.format == 1 && model_excuse_sums(definer_model(&definer), passed_in_format_1))
        definer_note(
            &definer,
            "%s has rows too far from 1 to be typed now, so it is opened with `rows loose`.", name);
    RowId wrong = {0};
    if (!model_check_sums(workspace->model, NULL, &wrong, error))
        error_at(error, name, GPOINTER_TO_SIZE(g_hash_table_lookup(row_lines, row_id_key(wrong))));
    return g_steal_pointer(&workspace);
}

/* A file written by hand need not say that it has format 1. */
Workspace *model_file_read(char *text, const char *name, GPtrArray *notes, Progress *progress,
                           GError **error) {
    g_autofree char *again = text_has_hash_in_word(text) ? g_strdup(text) : NULL;
    guint earlier_notes = notes->len;
    Workspace *workspace = read_lines(text, name, false, notes, progress, error);
    if (workspace || !again)
        return workspace;
    g_ptr_array_set_size(notes, (gint)earlier_notes);
    g_autoptr(GError) fault = NULL;
    g_autoptr(Workspace) older = read_lines(again, name, true, notes, progress, &fault);
    if (fault)
        return NULL;
    g_clear_error(error);
    g_ptr_array_add(notes, g_strdup_printf("In %s a # inside a word was taken to begin a comment. "
                                           "Put a space before it.",
                                           name));
    return g_steal_pointer(&older);
}

#define BUILTIN_FOLDER "models/"

const char *builtin_model(const char *name) {
    g_autofree char *path = g_strconcat(BUILTIN_FOLDER, name, ".hmm", NULL);
    return builtin_text(path);
}

GStrv builtin_model_names(void) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const BuiltinFile *file = builtin_files; file->path; file++) {
        if (!g_str_has_prefix(file->path, BUILTIN_FOLDER) || !g_str_has_suffix(file->path, ".hmm"))
            continue;
        const char *start = file->path + strlen(BUILTIN_FOLDER);
        g_autofree char *name = g_strndup(start, strcspn(start, "."));
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}
