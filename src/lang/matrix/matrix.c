#include "lang/matrix/matrix.h"

#include "base/text.h"
#include "model/validate.h"

/* The rows of a table, or its columns. */
typedef struct {
    const MatrixLayout *layout;
    bool down;
    int count;
    bool named;
} Axis;

static Axis axis_of(const MatrixLayout *layout, bool down) {
    return (Axis){layout, down, down ? layout->height : layout->width,
                  down ? layout->has_row_names : layout->has_header};
}

static const char *axis_name(Axis axis, int index) {
    return (axis.down ? matrix_layout_row_name : matrix_layout_column_name)(axis.layout, index);
}

static const char *axis_word(Axis axis) {
    return axis.down ? "row" : "column";
}

/* Where the names are only what R or pandas made up, such as V1 V2 or 0 1, the first number. */
static int made_up_from(Axis axis) {
    if (!axis.named)
        return 0;
    int first = g_str_equal(axis_name(axis, 0), "0") ? 0 : 1;
    const char *prefix = *axis_name(axis, 0) == 'V' ? "V" : "";
    for (int k = 0; k < axis.count; k++) {
        g_autofree char *expected = g_strdup_printf("%s%d", prefix, first + k);
        if (!g_str_equal(axis_name(axis, k), expected))
            return -1;
    }
    return first;
}

static Names *names_of(Axis axis, const char *kind, GError **error) {
    g_autoptr(Names) names = names_new();
    for (int k = 0; k < axis.count; k++)
        if (!names_declare(names, axis_name(axis, k), kind, error)) {
            spreadsheet_error_at(axis.layout->sheet, axis.down ? k + axis.layout->has_header : 0,
                                 error);
            return NULL;
        }
    return g_steal_pointer(&names);
}

static bool adopt_names(RowLoader *loader, Axis axis, const char *kind, GError **error) {
    bool is_states = g_str_equal(kind, "state");
    if (!check_dense_size(is_states ? axis.count : 1, is_states ? 0 : axis.count, error))
        return false;
    int first = made_up_from(axis);
    g_autoptr(Names) names =
        first < 0 ? names_of(axis, kind, error) : numbered_names(axis.count, first);
    if (!names)
        return false;
    if (!axis.named)
        notes_add(loader->notes,
                  "%s names no %ss, so they count from 0. For other names, declare them first "
                  "with `%ss`.",
                  loader->name, kind, kind);
    (is_states ? model_set_states : model_set_symbols)(loader->model, names);
    return true;
}

/* For each of the model's names, its place along the axis. */
static int *match_names(Axis axis, const Names *names, const char *kind, bool ordered,
                        GError **error) {
    const char *file = axis.layout->sheet->name;
    g_autofree char *wanted = names_sample(names);
    if (axis.count != names_count(names))
        return FAIL_NULL(error,
                         "%s has %d %s%s of numbers, but the model's %ss are %s. If the file is "
                         "not meant for this model, type `clear` first",
                         file, axis.count, axis_word(axis), plural(axis.count), kind, wanted);
    bool by_name = axis.named && !ordered;
    g_autoptr(Names) given = by_name ? names_of(axis, kind, error) : NULL;
    if (by_name && !given)
        return NULL;
    g_autofree int *places = g_new0(int, axis.count);
    for (int k = 0; by_name && k < axis.count; k++) {
        places[k] = names_find(given, names_at(names, k));
        by_name = places[k] >= 0;
    }
    if (given && !by_name && made_up_from(axis) < 0) {
        g_autofree char *found = names_sample(given);
        return FAIL_NULL(error,
                         "the %ss of %s are %s, but the model's %ss are %s. Add `ordered` to match "
                         "them by position, or type `clear` first for a new model",
                         axis_word(axis), file, found, kind, wanted);
    }
    for (int k = 0; !by_name && k < axis.count; k++)
        places[k] = k;
    return g_steal_pointer(&places);
}

/* Both axes of a transition matrix are the states, so names on one serve the other. */
static void share_names(Axis *owners, Axis *entries) {
    bool owners_named = made_up_from(*owners) < 0, entries_named = made_up_from(*entries) < 0;
    if (owners_named ? !entries_named : !entries_named && owners->named)
        *entries = *owners;
    else if (!owners_named)
        *owners = *entries;
}

static bool check_same_names(Axis rows, Axis columns, GError **error) {
    g_autoptr(Names) names = names_of(rows, "state", error);
    for (int k = 0; names && k < columns.count; k++)
        if (names_find(names, axis_name(columns, k)) < 0) {
            g_autofree char *shown = text_shorten(axis_name(columns, k), 40);
            return FAIL(
                error,
                "%s has a %s '%s', but no %s of that name. Add `ordered` to match them by position",
                rows.layout->sheet->name, axis_word(columns), shown, axis_word(rows));
        }
    return names;
}

static bool fill_rows(RowLoader *loader, const MatrixLayout *layout, Part part, bool transposed,
                      const int *owners, const int *entries, GError **error) {
    int width = names_count(model_entry_names(loader->model, part));
    g_autofree const char **texts = g_new(const char *, width);
    for (RowId id = {part, 0}; id.index < rows_count(&loader->model->rows, part); id.index++) {
        int owner = owners ? owners[id.index] : 0;
        for (int k = 0; k < width; k++)
            texts[k] = transposed ? matrix_layout_number(layout, entries[k], owner)
                                  : matrix_layout_number(layout, owner, entries[k]);
        if (load_row(loader, id, texts, error))
            continue;
        if (!transposed)
            return spreadsheet_error_at(layout->sheet, owner + layout->has_header, error);
        g_prefix_error(error, "%s: ", loader->name);
        return false;
    }
    return true;
}

static bool fill_part(RowLoader *loader, const MatrixLayout *layout, MatrixOptions options,
                      GError **error) {
    Model *model = loader->model;
    Part part = options.part;
    bool is_vector = part == PART_START || part == PART_END;
    if (is_vector ? MIN(layout->height, layout->width) > 1
                  : part == PART_TRANSITION && layout->height != layout->width)
        return FAIL(error,
                    "%s has %d row%s of %d cell%s, besides any names in its first row and column, "
                    "but `%s` is %s",
                    loader->name, layout->height, plural(layout->height), layout->width,
                    plural(layout->width), part_words[part],
                    is_vector ? "one row or one column" : "square");
    if (is_vector)
        options.transposed = layout->width == 1 && (layout->height > 1 || layout->has_row_names);
    Axis owners = axis_of(layout, !options.transposed),
         entries = axis_of(layout, options.transposed);
    if (part == PART_TRANSITION)
        share_names(&owners, &entries);
    if (part == PART_TRANSITION && !options.ordered && owners.down != entries.down &&
        !check_same_names(owners, entries, error))
        return false;
    if ((model_state_count(model) == 0 &&
         !adopt_names(loader, is_vector ? entries : owners, "state", error)) ||
        (part == PART_EMISSION && model_is_chain(model) &&
         !adopt_names(loader, entries, "symbol", error)))
        return false;
    g_autofree int *owner_places =
        is_vector ? NULL : match_names(owners, model->states, "state", options.ordered, error);
    if (!is_vector && !owner_places)
        return false;
    g_autofree int *entry_places =
        match_names(entries, model_entry_names(model, part),
                    part == PART_EMISSION ? "symbol" : "state", options.ordered, error);
    return entry_places &&
           fill_rows(loader, layout, part, options.transposed, owner_places, entry_places, error);
}

static bool fits_transposed(const RowLoader *loader, const Model *before,
                            const MatrixLayout *layout, MatrixOptions options) {
    g_autoptr(Model) model = model_copy(before);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    RowLoader trial = {model, loader->progress, loader->name, notes, 0};
    options.transposed = true;
    return fill_part(&trial, layout, options, NULL) && model_check_sums(model, before, NULL, NULL);
}

bool matrix_fill(RowLoader *loader, Spreadsheet *sheet, const MatrixOptions *options,
                 GError **error) {
    if (options->part == PART_EMISSION && model_arcs_emit(loader->model))
        return FAIL(error, "with `emits arc`, the emissions are more than one matrix. For a new "
                           "model, type `clear` first");
    MatrixLayout layout;
    if (!matrix_layout_find(&layout, sheet, options, model_state_count(loader->model), error))
        return false;
    g_autoptr(Model) before = model_copy(loader->model);
    bool filled = fill_part(loader, &layout, *options, error);
    /* `transpose` can turn a square matrix later, but it would not turn the names. */
    bool can_turn_later =
        layout.height == layout.width && !layout.has_header && !layout.has_row_names;
    if (options->part != PART_EMISSION || options->transposed ||
        (filled && (can_turn_later || model_check_sums(loader->model, before, NULL, NULL))) ||
        !fits_transposed(loader, before, &layout, *options))
        return filled;
    g_clear_error(error);
    return FAIL(error,
                "in %s it is the columns that sum to 1: if each says what a state emits, add "
                "`transposed` to the command",
                loader->name);
}
