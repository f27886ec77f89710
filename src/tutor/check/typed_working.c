#include "tutor/check/typed_working.h"

#include "base/text.h"
#include "tutor/check/replace.h"

enum { LONGEST_ARITHMETIC = 400 };

/* A number in the text. */
typedef struct {
    int start, end;
    double value;
} Operand;

static double value_of(Analysis *analysis, const char *text) {
    g_auto(StudentNumber) number = {0};
    if (!student_number_parse(analysis, text, &(WorkLimit){0}, &number, NULL))
        return NAN;
    return num_to_double(number.value);
}

/* As near as four digits come. */
static bool is_near(double x, Num value) {
    double truth = num_to_double(value);
    return fabs(x - truth) <= fabs(truth) / 1000;
}

/* As near as three digits come, which is enough to tell what a number stands for. */
static bool stands_for(double x, const WorkingStep *step) {
    double truth = num_to_double(step->value);
    return fabs(x - truth) <= fabs(truth) / 200;
}

/* What comes before any "= result". */
static char *arithmetic_of(const char *answer) {
    return replace_matches(answer, "(?:=|≈|~).*", "");
}

/* A fraction of whole numbers is one operand. */
static GArray *operands_of(Analysis *analysis, const char *text) {
    GArray *operands = g_array_new(FALSE, FALSE, sizeof(Operand));
    g_autoptr(GRegex) numbers =
        byte_regex_new("\\d++/\\d++(?!\\.)|(?:\\d*+\\.)?\\d++(?:[eE][-+]?\\d++)?%?");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(numbers, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch(match, 0);
        Operand operand = {.value = value_of(analysis, digits)};
        g_match_info_fetch_pos(match, 0, &operand.start, &operand.end);
        g_array_append_val(operands, operand);
    }
    return operands;
}

/* The parts that have none of their own, in the order of the formula. */
static void collect_leaves(const WorkingStep *step, GPtrArray *leaves) {
    for (guint p = 0; p < step->parts->len; p++) {
        WorkingStep *part = step_part(step, p);
        if (part->parts->len)
            collect_leaves(part, leaves);
        else
            g_ptr_array_add(leaves, part);
    }
}

static bool is_some_part(double x, const WorkingStep *step) {
    for (guint p = 0; p < step->parts->len; p++)
        if (stands_for(x, step_part(step, p)) || is_some_part(x, step_part(step, p)))
            return true;
    return false;
}

typedef struct {
    Analysis *analysis;
    const WorkingStep *working;
    const char *text;
    GArray *operands;
    GPtrArray *leaves;
} Comparison;

static Operand operand_at(const Comparison *comparison, guint index) {
    return g_array_index(comparison->operands, Operand, index);
}

static const WorkingStep *leaf_at(const Comparison *comparison, guint index) {
    return comparison->leaves->pdata[index];
}

static bool are_others_parts(const Comparison *comparison, guint index) {
    for (guint o = 0; o < comparison->operands->len; o++)
        if (o != index && !is_some_part(operand_at(comparison, o).value, comparison->working))
            return false;
    return true;
}

static bool are_others_in_order(const Comparison *comparison, guint index) {
    if (comparison->operands->len != comparison->leaves->len)
        return false;
    for (guint o = 0; o < comparison->operands->len; o++)
        if (o != index && !is_near(operand_at(comparison, o).value, leaf_at(comparison, o)->value))
            return false;
    return true;
}

/* Whether the arithmetic comes out right with the leaf in the operand's place. */
static bool is_mended_by(const Comparison *comparison, guint index, const WorkingStep *leaf) {
    Operand operand = operand_at(comparison, index);
    if (leaf->is_constant || is_near(operand.value, leaf->value))
        return false;
    g_autofree char *number = num_data(leaf->value);
    g_autofree char *mended = g_strdup_printf("%.*s(%s)%s", operand.start, comparison->text, number,
                                              comparison->text + operand.end);
    return is_near(value_of(comparison->analysis, mended), comparison->working->value);
}

/* In the formula's own order, a number's place says what it stands for. */
static const WorkingStep *find_by_place(const Comparison *comparison, guint *index) {
    for (*index = 0; *index < comparison->operands->len; ++*index)
        if (are_others_in_order(comparison, *index) &&
            is_mended_by(comparison, *index, leaf_at(comparison, *index)))
            return leaf_at(comparison, *index);
    return NULL;
}

/* In any other order, there must be just one way to mend it. */
static const WorkingStep *find_by_value(const Comparison *comparison, guint *index) {
    const WorkingStep *found = NULL;
    for (guint o = 0; o < comparison->operands->len; o++) {
        if (!are_others_parts(comparison, o))
            continue;
        for (guint l = 0; l < comparison->leaves->len; l++) {
            const WorkingStep *leaf = leaf_at(comparison, l);
            if (!is_mended_by(comparison, o, leaf))
                continue;
            if (found && !g_str_equal(found->formula, leaf->formula))
                return NULL;
            if (found && operand_at(comparison, o).value != operand_at(comparison, *index).value)
                return NULL;
            found = leaf;
            *index = o;
        }
    }
    return found;
}

static bool is_repeated(const Comparison *comparison, guint index) {
    for (guint o = 0; o < comparison->operands->len; o++)
        if (o != index && operand_at(comparison, o).value == operand_at(comparison, index).value)
            return true;
    return false;
}

const WorkingStep *misplaced_number(Analysis *analysis, const WorkingStep *working,
                                    const char *answer, char **typed, guint *place) {
    enum { MOST_NUMBERS = 24 };
    if (strlen(answer) > LONGEST_ARITHMETIC)
        return NULL;
    g_autofree char *text = arithmetic_of(answer);
    g_autoptr(GArray) operands = operands_of(analysis, text);
    g_autoptr(GPtrArray) leaves = g_ptr_array_new();
    collect_leaves(working, leaves);
    if (operands->len < 2 || MAX(operands->len, leaves->len) > MOST_NUMBERS)
        return NULL;
    Comparison comparison = {analysis, working, text, operands, leaves};
    guint index = 0;
    const WorkingStep *leaf = find_by_place(&comparison, &index);
    if (!leaf)
        leaf = find_by_value(&comparison, &index);
    if (!leaf)
        return NULL;
    Operand operand = operand_at(&comparison, index);
    *typed = g_strndup(text + operand.start, (gsize)(operand.end - operand.start));
    *place = is_repeated(&comparison, index) ? index + 1 : 0;
    return leaf;
}

static bool is_among(const GArray *operands, const WorkingStep *step) {
    for (guint o = 0; o < operands->len; o++)
        if (stands_for(g_array_index(operands, Operand, o).value, step))
            return true;
    return false;
}

/* A part may be there as its value, or as all of its own parts. Nobody writes 0s and 1s. */
static void collect_unused(const WorkingStep *step, const GArray *operands, GPtrArray *unused) {
    for (guint p = 0; p < step->parts->len; p++) {
        WorkingStep *part = step_part(step, p);
        if (is_among(operands, part) || num_is_zero(part->value) ||
            num_rank(part->value, NUM_ONE) == 0)
            continue;
        guint before = unused->len;
        collect_unused(part, operands, unused);
        if (!part->parts->len || (part->is_given && unused->len > before)) {
            g_ptr_array_set_size(unused, (gint)before);
            g_ptr_array_add(unused, part);
        }
    }
}

NumbersUsed numbers_used(Analysis *analysis, Formatter *fmt, const WorkingStep *working,
                         const char *answer) {
    if (strlen(answer) > LONGEST_ARITHMETIC)
        return (NumbersUsed){0};
    g_autofree char *text = arithmetic_of(answer);
    g_autoptr(GArray) operands = operands_of(analysis, text);
    g_autoptr(GPtrArray) unused = g_ptr_array_new();
    collect_unused(working, operands, unused);
    NumbersUsed used = {.is_arithmetic = operands->len > 1,
                        .unused = unused->len ? unused->pdata[0] : NULL,
                        .unused_count = unused->len};
    for (guint o = 0; o < operands->len; o++) {
        Operand operand = g_array_index(operands, Operand, o);
        if (operand.value == 1 || is_some_part(operand.value, working))
            continue;
        const char *stray =
            fmt_printf(fmt, "%.*s", operand.end - operand.start, text + operand.start);
        used.strays = used.strays ? fmt_printf(fmt, "%s and %s", used.strays, stray) : stray;
        used.stray_count++;
    }
    return used;
}

bool is_mended_by_brackets(Analysis *analysis, const char *answer, char sign, Num truth) {
    g_autofree char *typed = arithmetic_of(answer);
    if (strlen(typed) > LONGEST_ARITHMETIC || !strchr(typed, '+'))
        return false;
    static const Replacement signs[] = {{"÷", "/"}, {"×|·", "*"}};
    g_autofree char *text = replace_each(typed, signs, G_N_ELEMENTS(signs));
    for (const char *at = text; (at = strchr(at, sign)); at++) {
        g_autofree char *mended =
            g_strdup_printf("(%.*s)%c(%s)", (int)(at - text), text, sign, at + 1);
        if (is_near(value_of(analysis, mended), truth))
            return true;
    }
    return false;
}

bool is_more_than_part(const WorkingStep *part, const char *answer) {
    g_autofree char *text = arithmetic_of(answer);
    g_autofree char *outside = replace_matches(text, "\\([^()]*+\\)", "");
    bool is_sum = text_matches(outside, "(?<![eE])\\+|max");
    if (part->is_weight && part->reference.quantity != Q_DENSITY)
        return is_sum || text_matches(outside, "\\d *[*×·x](?! *10\\^)");
    return is_sum && part->kind == STEP_PRODUCT;
}

bool begins_with_right_working(Analysis *analysis, const char *answer, Num truth) {
    g_autofree char *text = arithmetic_of(answer);
    if (answer[strlen(text)] != '=' || !text_matches(text, "[+*]|×|·"))
        return false;
    g_auto(StudentNumber) number = {0};
    return student_number_parse(analysis, text, &(WorkLimit){0}, &number, NULL) &&
           student_number_matches(&number, truth);
}
