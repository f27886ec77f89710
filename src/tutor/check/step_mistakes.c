#include "tutor/check/step_mistakes.h"

static Nums *values_of_parts(const WorkingStep *step) {
    Nums *values = nums_new(step->parts->len);
    for (guint p = 0; p < step->parts->len; p++)
        values->at[p] = num_copy(step_part(step, p)->value);
    return values;
}

/* From a term for each state to one for each part. NULL if the parts are not such terms. */
static Nums *terms_by_part(const WorkingStep *step, const Nums *by_state) {
    if (!by_state || !step->parts->len || step_part(step, 0)->state == STATE_NONE)
        return NULL;
    Nums *terms = nums_new(step->parts->len);
    for (guint p = 0; p < step->parts->len; p++)
        terms->at[p] =
            num_copy(by_state->at[faulty_term_index(by_state, step_part(step, p)->state)]);
    return terms;
}

/* A given term may be dropped, but not worked out wrongly. */
static bool is_ruled_out(const WorkingStep *step, const Nums *terms) {
    for (guint p = 0; terms && p < step->parts->len; p++) {
        const WorkingStep *part = step_part(step, p);
        if (part->is_given && !num_is_zero(terms->at[p]) &&
            num_rank(terms->at[p], part->value) != 0)
            return true;
    }
    return false;
}

static bool are_all_given(const WorkingStep *step) {
    for (guint p = 0; p < step->parts->len; p++)
        if (!step_part(step, p)->is_given && !num_is_zero(step_part(step, p)->value))
            return false;
    return step->parts->len > 0;
}

/* Those that are known for the step's quantity. */
static GArray *usual_mistakes(Analysis *analysis, Formatter *fmt, const WorkingStep *step,
                              const StudentNumber *answer) {
    if (!step->is_quantity && step->state != STATE_NONE)
        return mistakes_in_term(analysis, fmt, &step->whole->reference, step->state, answer);
    if (!step->is_quantity)
        return suspects_new();
    Sources sources = {.are_given = step_starts_from_given(step)};
    GArray *suspects = mistakes_find(analysis, fmt, &step->reference, answer, sources);
    for (guint s = suspects->len; s-- > 0;) {
        Suspect *suspect = suspect_at(suspects, s);
        g_autoptr(Nums) by_state = suspect->terms;
        suspect->terms = terms_by_part(step, by_state);
        /* With every part on the screen, only putting them together can go wrong. */
        if (is_ruled_out(step, suspect->terms) || (!suspect->terms && are_all_given(step)))
            g_array_remove_index(suspects, s);
    }
    return suspects;
}

typedef struct {
    GArray *suspects;
    Formatter *fmt;
    const WorkingStep *step;
    const StudentNumber *answer;
} SlipSearch;

/* Takes over `value`. `terms` may be NULL. */
static void try_slip(SlipSearch *search, Num value, const Nums *terms, const char *words) {
    g_auto(Num) owned = value;
    if (!num_is_zero(owned) && student_number_matches(search->answer, owned))
        suspects_add(search->suspects, words, terms);
}

static void try_slips_in_sum(SlipSearch *search, Nums *terms) {
    try_slip(search, nums_product(terms), terms, "multiply the terms instead of adding them");
    for (guint p = 0; p < terms->count; p++) {
        Num term = terms->at[p];
        terms->at[p] = NUM_ZERO;
        try_slip(search, nums_sum(terms), terms,
                 fmt_printf(search->fmt, "drop a term, %s", step_part(search->step, p)->formula));
        terms->at[p] = term;
    }
}

static void try_slips_in_maximum(SlipSearch *search, const Nums *terms) {
    try_slip(search, nums_sum(terms), terms, "take the sum of the terms instead of their maximum");
    for (guint p = 0; p < terms->count; p++)
        try_slip(search, num_copy(terms->at[p]), terms, "keep a term that is not the largest");
}

static void try_slips_in_product(SlipSearch *search, Nums *factors) {
    const char *adding = "add the factors instead of multiplying them";
    try_slip(search, nums_sum(factors), factors, adding);
    /* Few people write a factor of 1. */
    g_auto(Num) without_ones = NUM_ZERO;
    guint others = 0;
    for (guint p = 0; p < factors->count; p++) {
        if (num_rank(factors->at[p], NUM_ONE) == 0)
            continue;
        num_add_to(&without_ones, factors->at[p]);
        others++;
    }
    if (others > 1 && others < factors->count)
        try_slip(search, num_copy(without_ones), factors, adding);
    for (guint p = 0; p < factors->count; p++) {
        Num factor = factors->at[p];
        factors->at[p] = NUM_ONE;
        try_slip(search, nums_product(factors), factors,
                 fmt_printf(search->fmt, "drop a factor, %s", step_part(search->step, p)->formula));
        factors->at[p] = factor;
    }
}

static void try_slips_in_quotient(SlipSearch *search, const Nums *parts) {
    Num above = parts->at[0], below = parts->at[1];
    try_slip(search, num_copy(above), NULL, "forget to divide");
    try_slip(search, num_mul(above, below), parts, "multiply instead of dividing");
    if (!num_is_zero(above))
        try_slip(search, num_div(below, above), parts, "divide the wrong way round");
    const WorkingStep *divisor = step_part(search->step, 1);
    for (guint p = 0; divisor->kind == STEP_SUM && p < divisor->parts->len; p++) {
        const WorkingStep *term = step_part(divisor, p);
        g_autoptr(Nums) shorter = nums_copy(parts);
        num_replace(&shorter->at[1], num_sub(below, term->value));
        if (!num_is_zero(shorter->at[1]))
            try_slip(search, num_div(above, shorter->at[1]), shorter,
                     fmt_printf(search->fmt, "drop a term of the divisor, %s", term->formula));
    }
}

/* Those that any arithmetic allows. */
static void try_slips(SlipSearch *search) {
    const WorkingStep *step = search->step;
    g_autoptr(Nums) parts = values_of_parts(step);
    for (size_t p = 0; p < parts->count; p++)
        if (!num_is_finite(parts->at[p]))
            return;
    if (step->kind == STEP_SUM)
        try_slips_in_sum(search, parts);
    else if (step->kind == STEP_MAX)
        try_slips_in_maximum(search, parts);
    else if (step->kind == STEP_PRODUCT)
        try_slips_in_product(search, parts);
    else if (step->kind == STEP_QUOTIENT)
        try_slips_in_quotient(search, parts);
}

/* What a student who makes one mistake throughout would use for a factor. */
typedef Num (*Misreading)(const Model *model, const WorkingStep *factor);

static Num read_transposed(const Model *model, const WorkingStep *factor) {
    const Reference *move = &factor->reference;
    if (factor->is_weight && move->quantity == Q_TRANSITION && !model_has_actions(model))
        return num_copy(model_transition(model, move->j, move->i));
    return num_copy(factor->value);
}

static Num read_without_cells(G_GNUC_UNUSED const Model *model, const WorkingStep *factor) {
    bool is_cell = factor->is_quantity && !factor->is_weight;
    return is_cell && factor->whole->kind == STEP_PRODUCT ? NUM_ONE : num_copy(factor->value);
}

static Num combined(const WorkingStep *step, const Nums *parts) {
    if (step->kind == STEP_MAX)
        return num_copy(parts->at[nums_best(parts)]);
    return step->kind == STEP_SUM ? nums_sum(parts) : nums_product(parts);
}

static bool is_combined(const WorkingStep *step) {
    return step->kind == STEP_SUM || step->kind == STEP_MAX || step->kind == STEP_PRODUCT;
}

static Nums *misread_parts(const Model *model, const WorkingStep *step, Misreading misreading) {
    Nums *values = nums_new(step->parts->len);
    for (guint p = 0; p < step->parts->len; p++) {
        const WorkingStep *part = step_part(step, p);
        g_autoptr(Nums) inner = is_combined(part) ? misread_parts(model, part, misreading) : NULL;
        values->at[p] = inner ? combined(part, inner) : misreading(model, part);
    }
    return values;
}

static void try_misreading(SlipSearch *search, Misreading misreading, const char *words) {
    if (!is_combined(search->step) || are_all_given(search->step))
        return;
    g_autoptr(Nums) parts = misread_parts(search->fmt->model, search->step, misreading);
    try_slip(search, combined(search->step, parts), parts, words);
}

static void try_decimal_point(SlipSearch *search) {
    if (!num_is_finite(search->step->value) || num_compare(search->answer->value, NUM_ONE) > 0)
        return;
    g_autoptr(Nums) parts = values_of_parts(search->step);
    const Num shifts[] = {num_int(10), num_int(100), num_ratio(1, 10), num_ratio(1, 100)};
    for (size_t s = 0; s < G_N_ELEMENTS(shifts); s++)
        try_slip(search, num_mul(search->step->value, shifts[s]), parts,
                 "put the decimal point in the wrong place");
}

static GArray *likeliest_mistakes(Analysis *analysis, Formatter *fmt, const WorkingStep *step,
                                  const StudentNumber *answer) {
    g_autoptr(GArray) slips = suspects_new();
    try_slips(&(SlipSearch){slips, fmt, step, answer});
    /* The usual mistakes are those of the usual formula, worked out by the student. */
    bool is_plain = step->is_authors || (step->kind == STEP_MAX && are_all_given(step));
    if (slips->len && is_plain)
        return g_steal_pointer(&slips);
    g_autoptr(GArray) usual = usual_mistakes(analysis, fmt, step, answer);
    return usual->len ? g_steal_pointer(&usual) : g_steal_pointer(&slips);
}

GArray *mistakes_in_step(Analysis *analysis, Formatter *fmt, const WorkingStep *step,
                         const StudentNumber *answer) {
    /* Mistakes may be worked out rounded, so a near miss would match those that change nothing. */
    if (student_number_matches(answer, num_rounded(step->value)))
        return suspects_new();
    SlipSearch search = {likeliest_mistakes(analysis, fmt, step, answer), fmt, step, answer};
    try_misreading(&search, read_transposed,
                   mistake_words(MISTAKE_TRANSPOSED, fmt->model, SWEEP_FORWARD));
    if (step->kind != STEP_PRODUCT)
        try_misreading(&search, read_without_cells,
                       "use the arcs alone, and leave out the cell of each term");
    /* Inside a working, its factors can settle this. Elsewhere one digit matches too often by
     * chance. */
    bool is_inner = step->whole && step->parts->len;
    if (is_inner || (!search.suspects->len && student_number_has_digits(answer, 2)))
        try_decimal_point(&search);
    return search.suspects;
}
