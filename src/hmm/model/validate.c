#include "hmm/model/validate.h"
#include "base/scan.h"

#include "hmm/model/silent.h"
#include "hmm/num/numtext.h"

static char *brief(Num x, const Row *row) {
    return num_brief(x, row->typed == TYPED_DECIMAL ? FORM_DECIMAL : FORM_FRACTION);
}

bool model_check_entries(const Model *model, RowId id, const Row *row, GError **error) {
    for (int e = 0; e < row->count; e++) {
        if (num_sign(row->values[e]) > 0)
            continue;
        g_autofree char *name = model_parameter_name(model, (Parameter){id, row->indexes[e]});
        g_autofree char *value = brief(row->values[e], row);
        return FAIL(error, "%s is %s, but a probability lies between 0 and 1", name, value);
    }
    return true;
}

static const Row *end_row(const Model *model) {
    return rows_get(&model->rows, (RowId){PART_END, 0});
}

static Num end_share(const Model *model, RowId id) {
    return id.part == PART_TRANSITION ? row_at(end_row(model), transition_row_state(model, id))
                                      : NUM_ZERO;
}

Num model_row_total(const Model *model, RowId id) {
    Num total = row_sum(rows_get(&model->rows, id));
    num_add_to(&total, end_share(model, id));
    return total;
}

/* As `save` must write it, so that a row is judged alike before and after. */
static bool is_in_fractions(const Row *row) {
    if (!row->computed || row->typed != TYPED_DECIMAL)
        return row->typed == TYPED_FRACTION || row->computed;
    for (int e = 0; e < row->count; e++) {
        g_autofree char *decimal = num_exact_decimal(row->values[e], 0);
        if (!decimal)
            return true;
    }
    return false;
}

static bool holds_counts(const Row *row) {
    for (int e = 0; row && e < row->count; e++)
        if (num_rank(row->values[e], NUM_ONE) > 0)
            return true;
    return false;
}

/* One number of a row, as it was typed. */
typedef struct {
    double value;
    int places; /* 0 unless it is a decimal */
} TypedEntry;

/* The place of a value's first digit: 0 for 0.25, and −1 for 0.025. */
static int magnitude_of(double value) {
    return (int)floor(log10(value) + 1e-12) + 1;
}

/* The most that rounding can have moved the sum of some entries. All were rounded to the same
 * number of places, or all to the same number of digits, and the longest shows how many. */
static double rounding_allowance(const TypedEntry *entries, int count) {
    enum { FEWEST_DIGITS_FOR_ONE = 3 };
    int places = 0, digits = 0;
    for (int e = 0; e < count; e++)
        if (entries[e].places && entries[e].value > 0) {
            places = MAX(places, entries[e].places);
            digits = MAX(digits, entries[e].places + magnitude_of(entries[e].value));
        }
    double by_places = 0, by_digits = 0;
    for (int e = 0; e < count; e++) {
        if (entries[e].places && entries[e].value > 0) {
            by_places += 0.5 * pow(10, -places);
            by_digits += 0.5 * pow(10, magnitude_of(entries[e].value) - digits);
        } else if (entries[e].value == 1 && digits >= FEWEST_DIGITS_FOR_ONE) {
            /* Beside 2.34567e-07, a 1 was rounded to six digits too. */
            by_digits += 0.5 * pow(10, -digits);
        }
    }
    return MAX(by_places, by_digits);
}

static double allowed_miss(const Model *model, RowId id) {
    const double most = 0.05;
    const Row *row = rows_get(&model->rows, id);
    g_autofree TypedEntry *entries = g_new0(TypedEntry, (size_t)row->count + 1);
    for (int e = 0; e < row->count; e++)
        entries[e] = (TypedEntry){num_to_double(row->values[e]), row_places(row, row->indexes[e])};
    if (id.part == PART_TRANSITION)
        entries[row->count] =
            (TypedEntry){num_to_double(end_share(model, id)),
                         row_places(end_row(model), transition_row_state(model, id))};
    return MIN(rounding_allowance(entries, row->count + 1), most);
}

SumVerdict model_row_verdict(const Model *model, RowId id) {
    const Row *row = rows_get(&model->rows, id);
    if (id.part == PART_END)
        return holds_counts(row) ? SUM_WRONG : SUM_RIGHT;
    if (!row || model_row_is_repeat(model, id) || model_row_is_unsummed(model, id))
        return SUM_RIGHT;
    g_auto(Num) total = model_row_total(model, id);
    g_auto(Num) excess = num_sub(total, NUM_ONE);
    if (num_is_zero(excess) || (model->row_rule == ROWS_PARTIAL && num_sign(excess) < 0))
        return SUM_RIGHT;

    double miss = fabs(num_to_double(excess));
    SumVerdict otherwise =
        model->row_rule == ROWS_LOOSE && !holds_counts(row) ? SUM_ROUNDED : SUM_WRONG;
    if (!num_is_exact(total))
        return miss <= 1e-9 ? SUM_RIGHT : otherwise;

    if (is_in_fractions(row) ||
        (!num_is_zero(end_share(model, id)) && is_in_fractions(end_row(model))))
        return otherwise;
    if (miss <= 1e-9)
        return SUM_RIGHT;
    /* The 1e-9 keeps a miss of exactly the allowance inside it. */
    return miss <= allowed_miss(model, id) * (1 + 1e-9) ? SUM_ROUNDED : otherwise;
}

bool model_excuse_sums(Model *model, bool (*is_excused)(const Row *row, double excess)) {
    bool any = false;
    FOR_EACH_ROW (id, &model->rows) {
        if (model_row_verdict(model, id) != SUM_WRONG)
            continue;
        g_auto(Num) total = model_row_total(model, id);
        if (!is_excused(rows_get(&model->rows, id), num_to_double(total) - 1))
            return false;
        any = true;
    }
    if (any)
        model->row_rule = ROWS_LOOSE;
    return any;
}

/* Borrows those rows of `other` whose verdict holds for `model` too, if it has the same row. */
static Rows judged_alike(const Model *model, const Model *other) {
    Rows rows = other && other->row_rule == model->row_rule ? other->rows : (Rows){0};
    if (other && end_row(other) != end_row(model))
        rows.parts[PART_TRANSITION] = NULL;
    return rows;
}

static bool columns_sum_to_one(const Model *model, Part part, SumVerdict worst) {
    g_autoptr(Model) swapped = model_copy(model);
    if (!model_transpose(swapped, part, NULL))
        return false;
    for (RowId id = {part, 0}; id.index < rows_count(&swapped->rows, part); id.index++)
        if (model_row_verdict(swapped, id) > worst)
            return false;
    return true;
}

/* `normalize` is no way out while such a row is there. Returns whether there is one. */
static bool describe_zero_row(const Model *model, GError **error) {
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        if (!row || row->count || id.part == PART_END || !num_is_zero(end_share(model, id)) ||
            model_row_verdict(model, id) != SUM_WRONG)
            continue;
        g_autofree char *name = model_row_name(model, id);
        g_autoptr(GString) entry = g_string_new(NULL);
        append_name(entry, id.part == PART_TRANSITION && model_state_count(model) > 1
                               ? model_state(model, transition_row_state(model, id))
                               : "uniform");
        error_set(error, "%s sums to 0, not 1. Give it a row, such as `%s: %s`%s", name, name,
                  entry->str,
                  id.part == PART_TRANSITION ? ", or give the chances of stopping with `end`" : "");
        return true;
    }
    return false;
}

static void describe_wrong_sum(const Model *model, RowId id, GError **error) {
    if (describe_zero_row(model, error))
        return;
    g_autofree char *name = model_row_name(model, id);
    g_auto(Num) total = model_row_total(model, id);
    g_autofree char *sum = brief(total, rows_get(&model->rows, id));
    if (holds_counts(rows_get(&model->rows, id))) {
        error_set(error,
                  "%s sums to %s, but a probability lies between 0 and 1. If these are counts, add "
                  "`normalize`",
                  name, sum);
        return;
    }
    error_set(error, "%s%s sums to %s, not 1. ", name,
              num_is_zero(end_share(model, id)) ? "" : ", with its `end`,", sum);
    if (columns_sum_to_one(model, id.part, SUM_ROUNDED)) {
        error_append(error, "The columns sum to 1: if each says where a state ");
        if (id.part == PART_EMISSION)
            error_append(error, "emits, add `transpose emission`");
        else
            error_append(error, "goes, add `transpose`");
        return;
    }
    error_append(error, "Type it again, or add `normalize` to rescale it");
    if (num_compare(total, NUM_ONE) > 0)
        return;
    if (id.part == PART_TRANSITION && !model_has_end(model))
        error_append(error, ", `end` if the rest is the chance of stopping");
    error_append(error, ", or `rows partial` if it is an excerpt");
}

bool model_check_sums(const Model *model, const Model *sound, RowId *wrong, GError **error) {
    Rows judged = judged_alike(model, sound);
    FOR_EACH_ROW_APART (id, &model->rows, &judged) {
        if (model_row_verdict(model, id) != SUM_WRONG)
            continue;
        if (wrong)
            *wrong = id;
        if (error)
            describe_wrong_sum(model, id, error);
        return false;
    }
    return true;
}

char *model_rounding_note(const Model *model, const Model *before) {
    RowId first = {0};
    int count = 0;
    Rows judged = judged_alike(model, before);
    FOR_EACH_ROW_APART (id, &model->rows, &judged)
        if (model_row_verdict(model, id) == SUM_ROUNDED && !count++)
            first = id;
    if (!count)
        return NULL;
    g_autofree char *name = model_row_name(model, first);
    g_auto(Num) total = model_row_total(model, first);
    g_autofree char *sum = brief(total, rows_get(&model->rows, first));
    if (columns_sum_to_one(model, first.part, SUM_RIGHT))
        return g_strdup_printf("%s sums to %s. It is used as written, but the columns sum to "
                               "exactly 1: the matrix may need `transpose`.",
                               name, sum);
    if (count == 1)
        return g_strdup_printf("%s sums to %s. It is used as written; `normalize` rescales it.",
                               name, sum);
    return g_strdup_printf("%s sums to %s, one of %d rows that miss 1. They are used as written; "
                           "`normalize` rescales them.",
                           name, sum, count);
}

bool model_needs_row(const Model *model, RowId id) {
    if (id.part == PART_EMISSION && model_is_silent(model, id.index))
        return false;
    if (id.part == PART_TRANSITION && model_has_actions(model) && !rows_get(&model->rows, id))
        return transition_row_action(model, id) != NO_ACTION &&
               model_serving_row(model, id).index == id.index;
    if (id.part != PART_EMISSION || !model_arcs_emit(model))
        return id.part != PART_END;
    ArcEnds arc = model_emitter_arc(model, id.index);
    return model_has_arc(model, arc.from, arc.to);
}

static bool check_defined(const Model *model, Part first, Part last, GError **error) {
    if (model_state_count(model) == 0 && model_is_numeric(model))
        return FAIL(error,
                    "there is no model for these numbers yet: `train states 1 to 4` fits one");
    if (model_state_count(model) == 0 && !model_is_chain(model))
        return FAIL(error, "the model has no states yet: `train states 2` fits two to the data, or "
                           "name them with `states` and give their rows");
    if (model_state_count(model) == 0)
        return FAIL(error,
                    "there is no model yet: `load` one (`models` lists them), or type `new`");
    if (model->names_from_data)
        return FAIL(error, "the model has no probabilities yet: `train counts` estimates them "
                           "from labelled data, and `randomize` makes some up");
    FOR_EACH_ROW (id, &model->rows) {
        if (id.part < first || id.part > last || rows_get(&model->rows, id) ||
            !model_needs_row(model, id))
            continue;
        if (id.part == PART_START && model->stationary_start)
            return model_check_chain(model, error) &&
                   FAIL(error, "the start was to be stationary, and now it cannot be: `start "
                               "stationary` says why");
        g_autofree char *name = model_row_name(model, id);
        return FAIL(error, "the model is not finished: it has no `%s` yet", name);
    }
    return model_check_silent_cycles(model, -1, error);
}

bool model_check_complete(const Model *model, GError **error) {
    return check_defined(model, PART_START, PART_EMISSION, error);
}

bool model_check_transitions(const Model *model, GError **error) {
    return check_defined(model, PART_TRANSITION, PART_END, error);
}

int model_state_without_plain_row(const Model *model) {
    for (int i = 0; i < model_state_count(model); i++)
        if (!model_moves(model, i, NO_ACTION))
            return i;
    return -1;
}

bool model_check_chain(const Model *model, GError **error) {
    if (!model_check_transitions(model, error))
        return false;
    int state = model_state_without_plain_row(model);
    if (state < 0)
        return true;
    return FAIL(error,
                "this is about moves with no action, and %s has no plain row. Give it one: "
                "`transition %s: ...`",
                model_state(model, state), model_state(model, state));
}
