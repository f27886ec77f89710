#include "tutor/check/wrong_step.h"

#include "base/text.h"
#include "lang/expr/expression.h"
#include "tutor/check/answer.h"
#include "tutor/check/step_mistakes.h"
#include "tutor/check/typed_working.h"
#include "tutor/check/working.h"

enum { NO_PART = -1, MOST_PARTS_WITH_ZEROS = 3 };

struct WrongStep {
    Analysis *analysis;
    Formatter fmt;
    WorkingStep *working;
    WorkingStep *step;  /* the innermost that is known to be wrong */
    GArray *suspects;   /* that give the student's value for it, and agree with each part so far */
    GHashTable *passed; /* the formulas of the parts that the student has got right */
    int part;           /* that is being asked for; NO_PART once the step is found */
    bool needs_model;
};

static WorkingStep *asked_part(const WrongStep *search) {
    return step_part(search->step, (guint)search->part);
}

/* Inside a wrong term, even a given number may have been taken from the wrong place. */
static bool is_worth_asking(const WrongStep *search, const WorkingStep *part) {
    const WorkingStep *step = search->step;
    if (part->is_constant || g_hash_table_contains(search->passed, part->formula))
        return false;
    if (part->is_given && step == search->working)
        return false;
    return step->kind == STEP_PRODUCT || step->parts->len <= MOST_PARTS_WITH_ZEROS ||
           !num_is_zero(part->value);
}

/* How many pairs of suspects differ on the part. One whose terms are not known has the right ones.
 */
static int pairs_told_apart(const WrongStep *search, guint part) {
    g_autoptr(Nums) values = nums_new(search->suspects->len);
    int pairs = 0;
    for (guint s = 0; s < values->count; s++) {
        const Nums *terms = suspect_at(search->suspects, s)->terms;
        values->at[s] = num_copy(terms ? terms->at[part] : step_part(search->step, part)->value);
        for (guint other = 0; other < s; other++)
            if (num_rank(values->at[s], values->at[other]) != 0)
                pairs++;
    }
    return pairs;
}

static int next_part(const WrongStep *search) {
    int best = NO_PART, most_pairs = -1;
    for (guint p = 0; p < search->step->parts->len; p++) {
        if (!is_worth_asking(search, step_part(search->step, p)))
            continue;
        int pairs = pairs_told_apart(search, p);
        if (pairs > most_pairs) {
            best = (int)p;
            most_pairs = pairs;
        }
    }
    return best;
}

static bool has_weight(const WorkingStep *step) {
    for (guint p = 0; p < step->parts->len; p++)
        if (step_part(step, p)->is_weight)
            return true;
    return false;
}

/* Takes over the suspects. */
static void go_into(WrongStep *search, WorkingStep *step, GArray *suspects) {
    g_clear_pointer(&search->suspects, g_array_unref);
    search->step = step;
    search->suspects = suspects;
    search->part = next_part(search);
    search->needs_model = step != search->working && has_weight(step);
}

static bool truth_of(Analysis *analysis, const Asked *asked, Value *truth) {
    if (asked->reference)
        return reference_value(analysis, asked->reference, truth, NULL);
    return expression_evaluate(analysis, asked->expression, truth, NULL);
}

static const char *place_of_weight(Formatter *fmt, const Reference *weight) {
    const char *row = model_state(fmt->model, weight->i);
    if (weight->quantity == Q_TRANSITION)
        return fmt_printf(fmt, "the chance of moving from %s to %s", row,
                          model_state(fmt->model, weight->j));
    if (weight->quantity == Q_START)
        return fmt_printf(fmt, "the chance of starting in %s", row);
    if (weight->quantity == Q_END)
        return fmt_printf(fmt, "the chance of stopping in %s", row);
    if (weight->quantity == Q_EMISSION && weight->j < 0 && weight->k >= 0)
        return fmt_printf(fmt, "the chance that %s emits %s", row,
                          model_symbol(fmt->model, weight->k));
    return "the weight of the emission";
}

/* A sentence with a space before it, or "". */
static const char *remark_on_direction(Analysis *analysis, Formatter *fmt, const WorkingStep *part,
                                       const char *typed) {
    const Reference *move = &part->reference;
    if (!part->is_weight || move->quantity != Q_TRANSITION || model_has_actions(fmt->model))
        return "";
    Num opposite = model_transition(fmt->model, move->j, move->i);
    g_auto(StudentNumber) written = {0};
    if (!answer_read_number(analysis, typed, opposite, &written, NULL) ||
        !student_number_matches(&written, opposite))
        return "";
    return fmt_printf(fmt, " %s is the chance of moving the other way.", typed);
}

/* NULL unless the answer is arithmetic with one wrong number. */
static const char *describe_misplaced(Analysis *analysis, Formatter *fmt,
                                      const WorkingStep *working, const char *answer) {
    g_autofree char *typed = NULL;
    guint place = 0;
    const WorkingStep *part = misplaced_number(analysis, working, answer, &typed, &place);
    if (!part)
        return NULL;
    const char *meaning = "";
    if (part->is_weight)
        meaning = fmt_printf(fmt, ", %s", place_of_weight(fmt, &part->reference));
    const char *which = place ? fmt_printf(fmt, "number %u of your working", place) : "one number";
    return fmt_printf(fmt, "The slip is in %s: you have %s in the place of %s%s.%s", which, typed,
                      part->formula, meaning, remark_on_direction(analysis, fmt, part, typed));
}

static const char *describe_numbers(Formatter *fmt, const WorkingStep *working,
                                    const NumbersUsed *used) {
    if (!used->is_arithmetic)
        return "Type your working, with + * / between its numbers, and I will look for the slip.";
    const char *verb = used->stray_count > 1 ? "are" : "is";
    const char *others = used->unused_count > 1 ? ", among others" : "";
    if (used->strays && used->unused)
        return fmt_printf(fmt, "Your working has %s, which %s not needed, and lacks %s%s.",
                          used->strays, verb, used->unused->formula, others);
    const char *largest = working->kind == STEP_MAX ? "the largest of " : "";
    const char *method = fmt_printf(fmt, "%s%s", largest, fmt_step_formula(fmt, working));
    if (used->strays)
        return fmt_printf(fmt, "Your working has %s, which %s not needed. Compare it with %s.",
                          used->strays, verb, method);
    if (used->unused)
        return fmt_printf(fmt, "Your working lacks %s%s. Compare it with %s.",
                          used->unused->formula, others, method);
    return fmt_printf(fmt,
                      "Those are the right numbers, so the slip is in how you put them together. "
                      "Compare your working with %s.",
                      method);
}

WrongStep *wrong_step_new(Analysis *analysis, Formatter *fmt, const Asked *asked,
                          const char *answer, Verdict *verdict) {
    if (verdict->correct || verdict->cause != CAUSE_UNCLEAR)
        return NULL;
    g_auto(Value) truth = {0};
    g_auto(StudentNumber) written = {0};
    if (!truth_of(analysis, asked, &truth) || truth.path || !num_is_finite(truth.number))
        return NULL;
    g_autofree char *arithmetic =
        answer_read_arithmetic(analysis, answer, truth.number, &written, NULL);
    if (!arithmetic)
        return NULL;

    g_autoptr(WrongStep) search = g_new0(WrongStep, 1);
    search->analysis = analysis_new(analysis->workspace, analysis->arithmetic, NULL);
    fmt_init(&search->fmt, analysis_model(analysis), fmt->numbers, false);
    search->passed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Figures) figures = figures_in(analysis, asked->shown);
    search->working = working_step_new(analysis, &search->fmt, asked, figures, truth.number);
    go_into(search, search->working,
            mistakes_in_step(analysis, &search->fmt, search->working, &written));
    const char *misplaced = describe_misplaced(analysis, fmt, search->working, arithmetic);
    if (misplaced) {
        verdict->why = misplaced;
        return NULL;
    }
    NumbersUsed used = numbers_used(analysis, fmt, search->working, arithmetic);
    /* A working made of the right numbers shows its own slip, and may group them in another way. */
    bool lacks_just_one = used.unused_count == 1 && !used.strays;
    bool has_right_numbers = used.unused_count == 0 || lacks_just_one;
    bool shows_slip = used.is_arithmetic && has_right_numbers && !search->suspects->len;
    if (search->part != NO_PART && !shows_slip) {
        if (search->suspects->len)
            verdict->why = "More than one mistake gives that answer.";
        verdict->hint = "";
        return g_steal_pointer(&search);
    }
    /* With every part given, the mistakes that fit are one slip by several names. */
    if (search->suspects->len && search->working->is_weight)
        verdict->why = fmt_printf(fmt,
                                  "That is another entry of the model, so check both the row and "
                                  "the column. You need %s.",
                                  place_of_weight(fmt, &search->working->reference));
    else if (search->suspects->len)
        verdict->why = fmt_printf(fmt, "That is what you get if you %s.",
                                  suspect_at(search->suspects, 0)->words);
    else if (search->working->parts->len)
        verdict->why = fmt_printf(fmt, "%s%s%s", verdict->why, *verdict->why ? " " : "",
                                  describe_numbers(fmt, search->working, &used));
    return NULL;
}

void wrong_step_free(WrongStep *search) {
    g_array_unref(search->suspects);
    g_hash_table_unref(search->passed);
    working_step_free(search->working);
    fmt_clear(&search->fmt);
    analysis_free(search->analysis);
    g_free(search);
}

const char *wrong_step_question(WrongStep *search) {
    const WorkingStep *part = asked_part(search);
    bool is_looked_up = part->is_weight || part->is_given;
    return fmt_printf(&search->fmt, "What did you %s for %s?", is_looked_up ? "use" : "get",
                      part->name);
}

static void append_gloss(GString *out, Formatter *fmt, const WorkingStep *part) {
    Quantity quantity = part->reference.quantity;
    if (!part->is_quantity || part->is_weight || quantity_has_sign(quantity))
        return;
    const char *usage = fmt_keep(fmt, quantity_usage(quantity));
    if (!strstr(out->str, usage))
        g_string_append_printf(out, " Here %s is %s.", usage, quantity_info(quantity)->meaning);
}

const char *wrong_step_gloss(WrongStep *search) {
    const WorkingStep *part = asked_part(search);
    GString *gloss = g_string_new(NULL);
    append_gloss(gloss, &search->fmt, part);
    for (guint p = 0; p < part->parts->len; p++)
        append_gloss(gloss, &search->fmt, step_part(part, p));
    return fmt_keep(&search->fmt, g_string_free(gloss, FALSE));
}

const char *wrong_step_hint(WrongStep *search) {
    Formatter *fmt = &search->fmt;
    WorkingStep *part = asked_part(search);
    if (part->is_weight)
        return fmt_printf(fmt, "It is %s.", place_of_weight(fmt, &part->reference));
    if (part->is_given)
        return "It is among the numbers that you were given.";
    working_step_expand(part, search->analysis, fmt);
    if (!part->parts->len)
        return "Type the number that you had for it, or `none`.";
    const char *largest = part->kind == STEP_MAX ? "the largest of " : "";
    return fmt_printf(fmt, "It is %s%s.", largest, fmt_step_formula(fmt, part));
}

bool wrong_step_needs_model(const WrongStep *search) {
    return search->needs_model;
}

Analysis *wrong_step_analysis(const WrongStep *search) {
    return search->analysis;
}

bool wrong_step_is_found(const WrongStep *search) {
    return search->part == NO_PART;
}

/* Rounding is not the slip that is being looked for. */
static bool is_about(const StudentNumber *written, Num x) {
    if (student_number_matches(written, x))
        return true;
    g_auto(Num) slack = num_mul(x, num_ratio(num_sign(x), 200));
    g_auto(Num) low = num_sub(x, slack), high = num_add(x, slack);
    return student_number_overlaps(written, low, high);
}

bool wrong_step_is_new_try(WrongStep *search, const char *line) {
    g_auto(StudentNumber) written = {0};
    Num truth = search->working->value;
    if (!answer_read_number(search->analysis, line, truth, &written, NULL))
        return false;
    bool is_only_part = search->step == search->working && search->step->parts->len == 1;
    if (!is_only_part && is_about(&written, asked_part(search)->value))
        return false;
    return is_about(&written, truth) || is_more_than_part(asked_part(search), line);
}

static const char *found(WrongStep *search, const char *reply) {
    search->part = NO_PART;
    return reply;
}

/* Keeps the suspects that agree with the student's value for the part. */
static void sift_suspects(WrongStep *search, const StudentNumber *written) {
    for (guint s = search->suspects->len; s-- > 0;) {
        const Nums *terms = suspect_at(search->suspects, s)->terms;
        if (!is_about(written, terms ? terms->at[search->part] : asked_part(search)->value))
            g_array_remove_index(search->suspects, s);
    }
}

static const char *name_suspect(WrongStep *search, const char *lead) {
    return found(search, fmt_printf(&search->fmt, "%s Your answer is what you get if you %s.", lead,
                                    suspect_at(search->suspects, 0)->words));
}

static bool has_constant(const WorkingStep *step) {
    for (guint p = 0; p < step->parts->len; p++)
        if (step_part(step, p)->is_constant)
            return true;
    return false;
}

static const char *blame_last_step(WrongStep *search) {
    static const char *const sentences[] = {
        [STEP_SUM] = "So is every term. Unless you had one more, the slip is in adding them:",
        [STEP_MAX] = "So is every term, and the slip is in choosing. Keep the largest of",
        [STEP_PRODUCT] =
            "So is every factor. Unless you had one more, the slip is in multiplying them:",
        [STEP_QUOTIENT] = "So both numbers are right, and the slip is in dividing:"};
    Formatter *fmt = &search->fmt;
    const char *sentence = sentences[search->step->kind];
    if (search->step->parts->len == 1)
        sentence = "Nothing else goes into this step, so it is just";
    else if (has_constant(search->step))
        sentence = "So the slip is in the rest of this step:";
    return found(search, fmt_printf(fmt, "That is right. %s %s.", sentence,
                                    fmt_step_values(fmt, search->step)));
}

static const char *pass_part(WrongStep *search, guint suspects_before) {
    g_hash_table_add(search->passed, (gpointer)asked_part(search)->formula);
    search->part = next_part(search);
    bool is_told_apart = suspects_before > 1 && search->suspects->len == 1;
    if (is_told_apart || (search->part == NO_PART && search->suspects->len))
        return name_suspect(search, "That is right, so the slip came after it.");
    if (search->part == NO_PART)
        return blame_last_step(search);
    return "That is right.";
}

static const char *fail_part(WrongStep *search, const StudentNumber *written) {
    Formatter *fmt = &search->fmt;
    WorkingStep *part = asked_part(search);
    if (search->suspects->len == 1)
        return name_suspect(search, "There is the slip.");
    if (!part->is_given)
        working_step_expand(part, search->analysis, fmt);
    GArray *suspects = mistakes_in_step(search->analysis, fmt, part, written);
    bool is_looked_up = part->is_weight || part->is_given;
    go_into(search, part, suspects);
    if (suspects->len == 1 && !is_looked_up)
        return found(search, fmt_printf(fmt, "There is the slip. That is what you get if you %s.",
                                        suspect_at(suspects, 0)->words));
    if (search->part != NO_PART && part->name != part->formula && part->kind == STEP_PRODUCT)
        return fmt_printf(fmt, "The slip is in there. It is %s, so take its factors in turn.",
                          part->formula);
    if (search->part != NO_PART)
        return "The slip is in there, so take its parts in turn.";
    const char *value = fmt_plain(fmt, part->value);
    if (part->is_weight)
        return fmt_printf(fmt, "There is the slip: %s is %s, which is %s.", part->formula,
                          place_of_weight(fmt, &part->reference), value);
    return fmt_printf(fmt, "There is the slip: %s is %s.", part->formula, value);
}

static bool says_none(const char *line) {
    return text_matches(line,
                        "(?i)\\A *(none|nothing|no|(I )?(forgot|left (it|that) out|"
                        "(did not|didn['’]?t|never) (use|have|include)d?)( it| that)?)[ .]*\\z");
}

/* To leave out a term of 0, or a factor of 1, does no harm. */
static const char *take_none(WrongStep *search) {
    search->needs_model = false;
    const WorkingStep *part = asked_part(search);
    bool is_term = search->step->kind == STEP_SUM || search->step->kind == STEP_MAX;
    if (num_rank(part->value, is_term ? NUM_ZERO : NUM_ONE) == 0)
        return pass_part(search, 0);
    if (search->step->kind == STEP_QUOTIENT)
        return found(search, fmt_printf(&search->fmt, "There is the slip: this step is %s.",
                                        fmt_step_formula(&search->fmt, search->step)));
    return found(search, fmt_printf(&search->fmt,
                                    "There is the slip: no %s may be dropped, and this one is %s.",
                                    is_term ? "term" : "factor", part->formula));
}

const char *wrong_step_reply(WrongStep *search, const char *line, GError **error) {
    if (says_none(line))
        return take_none(search);
    Num truth = asked_part(search)->value;
    g_auto(StudentNumber) written = {0};
    if (!answer_read_number(search->analysis, line, truth, &written, error))
        return NULL;
    search->needs_model = false;
    guint suspects_before = search->suspects->len;
    sift_suspects(search, &written);
    if (is_about(&written, truth))
        return pass_part(search, suspects_before);
    return fail_part(search, &written);
}
