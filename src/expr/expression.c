#include "expr/expression.h"

#include "base/limits.h"
#include "base/text.h"
#include "expr/accumulator.h"
#include "expr/operators.h"
#include "expr/parser.h"

bool parser_expect(Parser *parser, const char *punctuation) {
    if (scan_punctuation(&parser->text, punctuation))
        return true;
    if (scan_done(&parser->text))
        return FAIL(parser->error, "'%s' is missing at the end", punctuation);
    g_autofree char *rest = text_shorten(parser->text.at, 20);
    return FAIL(parser->error, "expected '%s' before '%s'", punctuation, rest);
}

bool parser_need_number(Parser *parser, const Value *value) {
    return !value->path || FAIL(parser->error, "a path or a state is not a number");
}

static bool fail_unknown(Parser *parser, const char *name) {
    if (!*name && scan_done(&parser->text))
        return FAIL(parser->error, "a number or a quantity is missing at the end");
    g_autofree char *shown = text_shorten(*name ? name : parser->text.at, 30);
    error_set(parser->error, "'%s' is not a number or a quantity", shown);
    const char *names[Q_COUNT];
    for (int q = 0; q < Q_COUNT; q++)
        names[q] = quantities[q].name;
    const char *near = g_str_equal(name, "log") ? "ln" : text_nearest(name, names, Q_COUNT);
    if (near)
        error_append(parser->error, ". Did you mean '%s'?", near);
    else
        error_append(parser->error, "; `help expressions` lists them");
    return false;
}

static const char *const extreme_names[] = {"max", "min", NULL};

/* Books write max{...} and max[...] too. */
static bool parse_extreme(Parser *parser, const char *name, Value *value) {
    const char *close = scan_punctuation(&parser->text, "(")   ? ")"
                        : scan_punctuation(&parser->text, "{") ? "}"
                        : scan_punctuation(&parser->text, "[") ? "]"
                                                               : NULL;
    if (!close || scan_punctuation(&parser->text, close))
        return FAIL(parser->error, "write it as %s(x, y, ...)", name);
    if (!parse_sum(parser, value) || !parser_need_number(parser, value))
        return false;
    while (scan_punctuation(&parser->text, ",")) {
        g_auto(Value) next = {0};
        if (!parse_sum(parser, &next) || !parser_need_number(parser, &next) ||
            !work_limit_operate(parser->work_limit, '-', value->number, next.number, parser->error))
            return false;
        if ((num_compare(next.number, value->number) > 0) == g_str_equal(name, "max"))
            num_replace(&value->number, num_copy(next.number));
    }
    return parser_expect(parser, close);
}

static bool parse_named(Parser *parser, Value *value) {
    const Model *model = analysis_model(parser->analysis);
    g_autofree char *name = scan_identifier(&parser->text);
    int function = text_index(name, function_names), quantity = quantity_find(name);
    if (function >= 0)
        return parser_expect(parser, "(") && parse_sum(parser, value) &&
               parser_expect(parser, ")") && parser_need_number(parser, value) &&
               apply_function(function, &value->number, parser->work_limit, parser->error);
    if (text_index(name, extreme_names) >= 0)
        return parse_extreme(parser, name, value);
    if (g_str_equal(name, "N") || g_str_equal(name, "T")) {
        size_t last = 0;
        if (*name == 'T' && !parser_last_column(parser, &last))
            return false;
        value->number = num_int(*name == 'N' ? model_state_count(model) : model_time(model, last));
        return true;
    }
    if (quantity < 0)
        return fail_unknown(parser, name);
    g_auto(Reference) reference = {0};
    return parse_arguments(parser, (Quantity)quantity, &reference) &&
           reference_value(parser->analysis, &reference, value, parser->error);
}

static bool parse_atom(Parser *parser, Value *value) {
    if (scan_punctuation(&parser->text, "("))
        return parse_sum(parser, value) && parser_expect(parser, ")");
    if (!literal_starts(parser->text.at))
        return parse_named(parser, value);
    Literal literal;
    bool ok = literal_scan(&parser->text.at, &literal, parser->error);
    value->number = literal.value;
    return ok && work_limit_read(parser->work_limit, literal.value, parser->error);
}

/* Takes one of `signs`, in any of its spellings. */
static char scan_sign(Scanner *text, const char *signs) {
    static const char *const spellings[][2] = {{"+", "+"}, {"-", "-"}, {"−", "-"},
                                               {"*", "*"}, {"·", "*"}, {"×", "*"},
                                               {"/", "/"}, {"÷", "/"}, {"^", "^"}};
    for (size_t s = 0; s < G_N_ELEMENTS(spellings); s++)
        if (strchr(signs, *spellings[s][1]) && scan_punctuation(text, spellings[s][0]))
            return *spellings[s][1];
    /* (1/12)(7/24), as the tables write a product, and 0.6 max(...), as books do */
    bool is_implied = strchr(signs, '*') && ((*text->at == '(' && text->at[-1] == ')') ||
                                             g_str_has_prefix(text->at, "max"));
    return is_implied ? '*' : '\0';
}

typedef bool Rule(Parser *parser, Value *value);

/* What follows a sign, where `left` comes before it. */
static bool parse_operand(Parser *parser, Rule *rule, const Value *left, Value *right) {
    return rule(parser, right) && parser_need_number(parser, left) &&
           parser_need_number(parser, right) &&
           (progress_continue(parser->analysis->progress, "calculating", 0) ||
            FAIL(parser->error, "interrupted"));
}

/* Operands joined by a sign or its opposite. */
static bool parse_terms(Parser *parser, Value *value, const char *signs, Rule *rule) {
    if (!rule(parser, value))
        return false;
    char sign = scan_sign(&parser->text, signs);
    if (!sign)
        return true;
    g_auto(Accumulator) accumulator = {*signs, 1, {num_copy(value->number)}};
    for (; sign; sign = scan_sign(&parser->text, signs)) {
        g_auto(Value) right = {0};
        if (!parse_operand(parser, rule, value, &right) ||
            !accumulator_extend(&accumulator, sign, right.number, parser->work_limit,
                                parser->error))
            return false;
    }
    if (!accumulator_finish(&accumulator, parser->work_limit, parser->error))
        return false;
    num_replace(&value->number, num_copy(accumulator.partials[0]));
    return true;
}

static bool parse_power(Parser *parser, Value *value) {
    g_auto(Value) exponent = {0};
    return parse_atom(parser, value) &&
           (!scan_sign(&parser->text, "^") ||
            (parse_operand(parser, parse_signed, value, &exponent) &&
             operate('^', &value->number, exponent.number, parser->work_limit, parser->error)));
}

bool parse_signed(Parser *parser, Value *value) {
    if (++parser->depth > MAX_NESTING)
        return FAIL(parser->error, "an expression may nest at most %d deep", MAX_NESTING);
    char sign = scan_sign(&parser->text, "+-");
    bool ok = sign ? parse_signed(parser, value) && parser_need_number(parser, value) &&
                         operate('*', &value->number, num_int(sign == '-' ? -1 : 1),
                                 parser->work_limit, parser->error)
                   : parse_power(parser, value);
    parser->depth--;
    return ok;
}

static bool parse_product(Parser *parser, Value *value) {
    return parse_terms(parser, value, "*/", parse_signed);
}

bool parse_sum(Parser *parser, Value *value) {
    return parse_terms(parser, value, "+-", parse_product);
}

bool expression_check_length(const char *text, GError **error) {
    return strlen(text) <= MAX_EXPRESSION_BYTES ||
           FAIL(error, "an expression may have at most %d bytes", MAX_EXPRESSION_BYTES);
}

static bool parse_whole(Parser *parser, Value *value) {
    parser->work_limit->is_patient = parser->analysis->arithmetic == ARITHMETIC_EXACT;
    return expression_check_length(parser->text.at, parser->error) && parse_sum(parser, value) &&
           scan_end(&parser->text, parser->error);
}

bool expression_evaluate(Analysis *analysis, const char *text, Value *value, GError **error) {
    *value = (Value){0};
    if (parse_whole(&(Parser){analysis, {text}, 0, &(WorkLimit){0}, error, false}, value))
        return true;
    value_clear(value);
    return false;
}

static bool parse_number(Parser *parser, Num *number) {
    g_auto(Value) value = {0};
    if (!parse_whole(parser, &value) || !parser_need_number(parser, &value))
        return false;
    *number = num_copy(value.number);
    return true;
}

bool expression_number_within(Analysis *analysis, const char *text, WorkLimit *work_limit,
                              Num *number, GError **error) {
    return parse_number(&(Parser){analysis, {text}, 0, work_limit, error, true}, number);
}

bool expression_number(Analysis *analysis, const char *text, Num *number, GError **error) {
    return parse_number(&(Parser){analysis, {text}, 0, &(WorkLimit){0}, error, false}, number);
}

bool reference_parse(Analysis *analysis, const char *text, Reference *reference, GError **error) {
    Parser parser = {analysis, {text}, 0, &(WorkLimit){0}, error, false};
    *reference = (Reference){0};
    g_autofree char *name = scan_identifier(&parser.text);
    int quantity = quantity_find(name);
    bool compound = text_index(name, function_names) >= 0 || text_index(name, extreme_names) >= 0 ||
                    g_ascii_isdigit(*name) || !*name;
    if (quantity < 0 && !compound)
        return fail_unknown(&parser, name);
    if (quantity >= 0 && !parse_arguments(&parser, (Quantity)quantity, reference))
        return false;
    return (quantity >= 0 && scan_done(&parser.text)) ||
           FAIL(error, "name just one quantity, such as alpha(2,3) or likelihood");
}
