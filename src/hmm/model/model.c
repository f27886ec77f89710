#include "hmm/model/model.h"

#include "base/limits.h"

const char *const notation_words[] = {"standard", "lecture", NULL};
const char *const row_rule_words[] = {"whole", "partial", "loose", NULL};
const char *const part_words[] = {"start", "transition", "end", "emission", NULL};

static int rows_in_part(const Model *model, Part part) {
    int states = model_state_count(model);
    if (part == PART_START || part == PART_END)
        return 1;
    if (part == PART_TRANSITION)
        return states * (1 + model_action_count(model));
    if (model_is_chain(model))
        return 0;
    return model_arcs_emit(model) ? states * states : states;
}

void rows_init(Rows *rows, const Model *model) {
    *rows = (Rows){0};
    for (Part part = 0; part < PART_COUNT; part++)
        rows_reshape(rows, part, rows_in_part(model, part));
}

static void reset_part(Model *model, Part part) {
    rows_reshape(&model->rows, part, rows_in_part(model, part));
    g_clear_pointer(&model->frozen[part], g_byte_array_unref);
    if (part == PART_EMISSION)
        model->has_likelihoods = false;
}

Model *model_new(void) {
    Model *model = g_atomic_rc_box_new0(Model);
    model->states = names_new();
    model->symbols = names_new();
    model->actions = names_new();
    model->unknown = -1;
    rows_init(&model->rows, model);
    return model;
}

Model *model_copy(const Model *model) {
    Model *copy = g_atomic_rc_box_dup(sizeof *model, (Model *)model);
    copy->title = g_strdup(model->title);
    copy->source = g_strdup(model->source);
    copy->about = g_strdup(model->about);
    names_ref(copy->states);
    names_ref(copy->symbols);
    names_ref(copy->actions);
    if (copy->density_entries)
        names_ref(copy->density_entries);
    copy->silent = g_memdup2(model->silent, (size_t)model_state_count(model) * sizeof(bool));
    if (copy->groups.declared) {
        names_ref(copy->groups.names);
        g_array_ref(copy->groups.of);
    }
    if (copy->groups.begins)
        g_array_ref(copy->groups.begins);
    copy->ties = model->ties ? g_array_ref(model->ties) : NULL;
    copy->counted = model->counted ? row_ref(model->counted) : NULL;
    copy->rows = rows_copy(&model->rows);
    for (Part part = 0; part < PART_COUNT; part++) {
        const GByteArray *flags = model->frozen[part];
        if (flags)
            copy->frozen[part] = g_byte_array_append(g_byte_array_new(), flags->data, flags->len);
    }
    return copy;
}

Model *model_ref(const Model *model) {
    return g_atomic_rc_box_acquire((Model *)model);
}

void model_drop_groups(Model *model) {
    g_clear_pointer(&model->groups.names, names_unref);
    g_clear_pointer(&model->groups.of, g_array_unref);
    g_clear_pointer(&model->groups.begins, g_array_unref);
    model->groups.declared = 0;
}

void model_drop_ties(Model *model) {
    g_autoptr(GArray) ties = g_steal_pointer(&model->ties);
    for (guint i = 0; ties && i < ties->len; i++)
        model_freeze(model, (RowId){PART_EMISSION, (int)i},
                     model_is_frozen(model, (RowId){PART_EMISSION, g_array_index(ties, int, i)}));
}

void model_set_counted(Model *model, Row *owned) {
    row_unref(model->counted);
    model->counted = owned;
}

void model_set_row(Model *model, RowId id, Row *owned) {
    if (id.part == PART_START)
        model->stationary_start = false;
    RowId first = model_first_tied(model, id);
    bool may_be_tied = id.part == PART_EMISSION && model->ties;
    for (id.index = first.index + 1; may_be_tied && id.index < model_state_count(model); id.index++)
        if (model_first_tied(model, id).index == first.index)
            rows_set(&model->rows, id, owned ? row_ref(owned) : NULL);
    rows_set(&model->rows, first, owned);
}

static void clear(gpointer data) {
    Model *model = data;
    g_free(model->title);
    g_free(model->source);
    g_free(model->about);
    model_drop_groups(model);
    g_clear_pointer(&model->ties, g_array_unref);
    row_unref(model->counted);
    g_free(model->silent);
    names_unref(model->states);
    names_unref(model->symbols);
    names_unref(model->actions);
    g_clear_pointer(&model->density_entries, names_unref);
    rows_clear(&model->rows);
    for (Part part = 0; part < PART_COUNT; part++)
        g_clear_pointer(&model->frozen[part], g_byte_array_unref);
}

void model_unref(Model *model) {
    if (model)
        g_atomic_rc_box_release_full(model, clear);
}

void model_set_states(Model *model, Names *states) {
    if (states != model->states) {
        model_drop_groups(model);
        model_drop_ties(model);
    }
    model_set_counted(model, NULL);
    names_ref(states);
    names_unref(model->states);
    model->states = states;
    g_clear_pointer(&model->silent, g_free);
    model->silent_count = 0;
    for (Part part = 0; part < PART_COUNT; part++)
        reset_part(model, part);
}

void model_set_symbols(Model *model, Names *symbols) {
    g_autoptr(Names) old = model->symbols;
    model->symbols = names_ref(symbols);
    model->channels.count = 0;
    g_clear_pointer(&model->density_entries, names_unref);
    if (model->unknown >= 0)
        model->unknown = names_find(symbols, names_at(old, model->unknown));

    g_autofree int *moved = g_new(int, (size_t)names_count(old) + 1);
    bool all_kept = names_count(old) > 0 && model_has_rows(model);
    for (int k = 0; all_kept && k < names_count(old); k++) {
        moved[k] = names_find(symbols, names_at(old, k));
        all_kept = moved[k] >= 0;
    }
    if (!all_kept)
        reset_part(model, PART_EMISSION);
    for (RowId id = {PART_EMISSION, 0}; id.index < rows_count(&model->rows, id.part); id.index++) {
        const Row *row = rows_get(&model->rows, id);
        if (row && !model_row_is_repeat(model, id))
            model_set_row(model, id, row_moved(row, moved, names_count(symbols)));
    }
}

void model_set_actions(Model *model, Names *actions) {
    g_autoptr(Model) old = model_copy(model);
    names_unref(model->actions);
    model->actions = names_ref(actions);
    reset_part(model, PART_TRANSITION);
    for (RowId id = {PART_TRANSITION, 0}; id.index < rows_count(&old->rows, id.part); id.index++) {
        int action = transition_row_action(old, id);
        if (action != NO_ACTION) {
            action = names_find(actions, model_action(old, action));
            if (action < 0)
                continue;
        }
        RowId moved = transition_row(model, transition_row_state(old, id), action);
        rows_set(&model->rows, moved, row_ref(rows_get(&old->rows, id)));
        model_freeze(model, moved, model_is_frozen(old, id));
    }
}

static const char *const entry_words[] = {[ENTRY_MEAN] = "mean", [ENTRY_SD] = "sd"};

void model_set_channels(Model *model, const Channels *channels) {
    g_autoptr(Names) none = names_new();
    model_set_symbols(model, none);
    model->channels = *channels;
    model->density_entries = names_new();
    for (int e = 0; e < channels_first_entry(channels, channels->count); e++) {
        DensityEntry entry = channels_entry(channels, e);
        g_autofree char *name =
            g_strdup_printf("%s %d", entry_words[entry.which], entry.channel + 1);
        names_intern(model->density_entries, channels->count > 1 ? name : entry_words[entry.which]);
    }
    reset_part(model, PART_EMISSION);
}

bool model_set_emits(Model *model, Emits emits, GError **error) {
    if (emits == EMITS_ARC && model_state_count(model) > MAX_ARC_EMITTING_STATES)
        return FAIL(error, "a model with `emits arc` may have at most %d states",
                    MAX_ARC_EMITTING_STATES);
    if (emits != EMITS_STATE && model_has_silent(model))
        return FAIL(error, "a model with silent states must have `emits state`");
    bool reshaped = (emits == EMITS_ARC) != model_arcs_emit(model);
    if (emits == EMITS_ARC) {
        model_drop_ties(model);
        model_set_counted(model, NULL);
    }
    model->emits = emits;
    if (reshaped)
        reset_part(model, PART_EMISSION);
    return true;
}

bool model_is_frozen(const Model *model, RowId id) {
    if (id.part == PART_EMISSION && model_is_silent(model, id.index))
        return false;
    id = model_first_tied(model, id);
    const GByteArray *flags = model->frozen[id.part];
    return flags && (guint)id.index < flags->len && flags->data[id.index];
}

void model_freeze(Model *model, RowId id, bool frozen) {
    id = model_first_tied(model, id);
    if (!model->frozen[id.part])
        model->frozen[id.part] = g_byte_array_new();
    GByteArray *flags = model->frozen[id.part];
    while (flags->len <= (guint)id.index)
        g_byte_array_append(flags, &(guint8){0}, 1);
    flags->data[id.index] = frozen;
}

int64_t model_time(const Model *model, size_t column) {
    if (model->has_first_time)
        return model->first_time + (int64_t)column;
    /* The first symbol has t = 1. */
    return 1 + (int64_t)column - (int64_t)model_first_symbol_column(model);
}

RowId model_serving_row(const Model *model, RowId id) {
    if (id.part != PART_TRANSITION || id.index < model_state_count(model))
        return id;
    RowId plain = {PART_TRANSITION, transition_row_state(model, id)};
    return !rows_get(&model->rows, id) && rows_get(&model->rows, plain) ? plain : id;
}

const Row *model_moves(const Model *model, int state, int action) {
    return rows_get(&model->rows, model_serving_row(model, transition_row(model, state, action)));
}

Num model_parameter(const Model *model, Parameter parameter) {
    return row_at(rows_get(&model->rows, model_serving_row(model, parameter.row)), parameter.entry);
}

Num model_move(const Model *model, int from, int to, int action) {
    return row_at(model_moves(model, from, action), to);
}

bool model_has_arc(const Model *model, int from, int to) {
    for (int action = NO_ACTION; action < model_action_count(model); action++)
        if (!num_is_zero(model_move(model, from, to, action)))
            return true;
    return false;
}

Num model_start(const Model *model, int state) {
    return model_parameter(model, (Parameter){{PART_START, 0}, state});
}

Num model_transition(const Model *model, int from, int to) {
    return model_parameter(model, (Parameter){{PART_TRANSITION, from}, to});
}

Num model_end(const Model *model, int state) {
    if (model_has_end(model))
        return model_parameter(model, (Parameter){{PART_END, 0}, state});
    return model_is_silent(model, state) ? NUM_ZERO : NUM_ONE;
}

static bool is_row_of_action(const Model *model, RowId id) {
    return id.part == PART_TRANSITION && transition_row_action(model, id) != NO_ACTION;
}

char *model_row_owner(const Model *model, RowId id, const char *between) {
    if (id.part == PART_TRANSITION)
        return g_strdup(model_state(model, transition_row_state(model, id)));
    if (id.part != PART_EMISSION || !model_arcs_emit(model))
        return g_strdup(model_state(model, id.index));
    ArcEnds arc = model_emitter_arc(model, id.index);
    return g_strconcat(model_state(model, arc.from), between, model_state(model, arc.to), NULL);
}

char *model_row_name(const Model *model, RowId id) {
    if (id.part == PART_START || id.part == PART_END)
        return g_strdup(part_words[id.part]);
    g_autofree char *owner = model_row_owner(model, id, " -> ");
    if (is_row_of_action(model, id))
        return g_strdup_printf("transition %s on %s", owner,
                               model_action(model, transition_row_action(model, id)));
    return g_strconcat(part_words[id.part], " ", owner, NULL);
}

static char *density_parameter_name(const Model *model, Parameter parameter) {
    g_autofree char *owner = model_row_owner(model, parameter.row, ",");
    DensityEntry entry = channels_entry(&model->channels, parameter.entry);
    const char *word = entry_words[entry.which];
    if (model->channels.count == 1)
        return g_strdup_printf("%s(%s)", word, owner);
    return g_strdup_printf("%s(%s,%d)", word, owner, entry.channel + 1);
}

char *model_parameter_name(const Model *model, Parameter parameter) {
    if (model_row_has_densities(model, parameter.row))
        return density_parameter_name(model, parameter);
    Part part = parameter.row.part;
    const char *entry = names_at(model_entry_names(model, part), parameter.entry);
    if (part == PART_START || part == PART_END)
        return g_strdup_printf("%s(%s)", part_words[part], entry);
    g_autofree char *owner = model_row_owner(model, parameter.row, ",");
    if (is_row_of_action(model, parameter.row))
        return g_strdup_printf("a(%s,%s,%s)", owner, entry,
                               model_action(model, transition_row_action(model, parameter.row)));
    return g_strdup_printf("%s(%s,%s)", part == PART_TRANSITION ? "a" : "b", owner, entry);
}

const Names *model_entry_names(const Model *model, Part part) {
    if (part != PART_EMISSION)
        return model->states;
    return model_is_numeric(model) ? model->density_entries : model->symbols;
}

bool model_has_rows(const Model *model) {
    return model->rows.totals.rows > 0;
}

bool model_has_emissions(const Model *model) {
    return rows_next_apart(&model->rows, NULL, (RowId){PART_EMISSION, -1}).part == PART_EMISSION;
}

size_t model_parameter_count(const Model *model) {
    size_t count = (size_t)model->rows.totals.entries;
    for (RowId id = {PART_EMISSION, 0}; model->ties && id.index < (int)model->ties->len; id.index++)
        if (model_row_is_repeat(model, id) && rows_get(&model->rows, id))
            count -= (size_t)rows_get(&model->rows, id)->count;
    return count;
}

bool model_is_rounded(const Model *model) {
    if (model_is_numeric(model))
        return true;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        if (row && row->rounded)
            return true;
    }
    return false;
}

static bool ends_as_decimals(const Row *row) {
    for (int e = 0; e < row->count; e++) {
        g_auto(Num) scaled = num_mul(row->values[e], num_int(1000000));
        int64_t whole = 0;
        if (!num_to_int(scaled, &whole))
            return false;
    }
    return true;
}

/* A mixed model goes with the majority, unless decimals would have to round a typed fraction. */
bool model_prefers_decimals(const Model *model) {
    RowTotals totals = model->rows.totals;
    if (totals.in_decimals <= totals.in_fractions || !totals.in_fractions)
        return totals.in_decimals > totals.in_fractions;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        if (row && row->typed == TYPED_FRACTION && !ends_as_decimals(row))
            return false;
    }
    return true;
}
