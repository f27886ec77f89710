#include "expr/expression.h"

#include "base/limits.h"
#include "base/scan.h"
#include "base/text.h"
#include "expr/accumulator.h"
#include "expr/operators.h"
#include "model/groups.h"
#include "model/ties.h"
#include "model/unknown_words.h"
#include "model/validate.h"

typedef struct {
    Analysis *analysis;
    Scanner text;
    int depth;
    WorkLimit *work_limit;
    GError **error;
    bool is_answer; /* a student's, which may open no file on the marker's machine */
} Parser;

static bool parse_sum(Parser *parser, Value *value);
static bool parse_signed(Parser *parser, Value *value);

static bool expect(Parser *parser, const char *punctuation) {
    if (scan_punctuation(&parser->text, punctuation))
        return true;
    if (scan_done(&parser->text))
        return FAIL(parser->error, "'%s' is missing at the end", punctuation);
    g_autofree char *rest = text_shorten(parser->text.at, 20);
    return FAIL(parser->error, "expected '%s' before '%s'", punctuation, rest);
}

static bool need_number(Parser *parser, const Value *value) {
    return !value->path || FAIL(parser->error, "a path or a state is not a number");
}

/* The value of a subscript digit, or -1. */
static int subscript_digit(const char *at) {
    gunichar c = g_utf8_get_char(at);
    return c >= U'₀' && c <= U'₉' ? (int)(c - U'₀') : -1;
}

/* As the screen writes a time: α₂(3), or alpha_2(3). */
static bool at_subscript(const char *at) {
    return subscript_digit(at) >= 0 || (*at == '_' && g_ascii_isdigit(at[1]));
}

static char *scan_identifier(Scanner *text) {
    scan_done(text);
    const char *start = text->at;
    while ((*text->at == '_' || g_unichar_isalnum(g_utf8_get_char(text->at))) &&
           !at_subscript(text->at))
        text->at = g_utf8_next_char(text->at);
    return g_strndup(start, (gsize)(text->at - start));
}

static int find_quantity(const char *name) {
    for (int q = 0; q < Q_COUNT; q++) {
        if (g_str_equal(name, quantities[q].name))
            return q;
        for (size_t s = 0; s < G_N_ELEMENTS(quantities[q].synonyms); s++)
            if (g_strcmp0(name, quantities[q].synonyms[s]) == 0)
                return q;
    }
    return -1;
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

static bool last_column(Parser *parser, size_t *column) {
    const Workspace *workspace = parser->analysis->workspace;
    if (!workspace->data.count) /* a missing model is the first thing to say */
        return model_check_complete(workspace->model, parser->error) &&
               workspace_check_data(workspace, parser->error);
    *column = model_columns(workspace->model, sequence_length(workspace_current(workspace))) - 1;
    return true;
}

static bool parse_column(Parser *parser, bool may_pass_data, size_t *column) {
    const Model *model = analysis_model(parser->analysis);
    g_auto(Value) label = {0};
    size_t last = 0;
    bool needs_data = !may_pass_data || parser->analysis->workspace->data.count;
    g_autofree char *word = scan_name(&(Scanner){parser->text.at}, ENDS_ARGUMENT, "", NULL);
    if (!parse_sum(parser, &label)) {
        if (word && names_find(model->states, word) >= 0)
            error_append(parser->error, ". The time comes first, then the state");
        return false;
    }
    if (!work_limit_reduce(parser->work_limit, label.number, parser->error) ||
        (needs_data && !last_column(parser, &last)))
        return false;
    int64_t t = 0, first = model_time(model, 0);
    int64_t final = model_time(model, last + (may_pass_data ? MAX_PREDICT_STEPS : 0));
    if (label.path || !num_to_int(label.number, &t) || t < first || t > final)
        return FAIL(parser->error,
                    "t must be a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT,
                    first, final);
    *column = (size_t)(t - first);
    return true;
}

/* Adds the states of `word`: one name, or several of one character each. */
static bool append_states(const Model *model, const char *word, IndexList *path, GError **error) {
    int state = names_find(model->states, word);
    bool unspaced = state < 0 && *word && names_are_single_characters(model->states);
    for (const char *at = word; unspaced && *at; at = g_utf8_next_char(at)) {
        g_autofree char *character = g_utf8_substring(at, 0, 1);
        if (!names_require(model->states, character, "state", &state, error))
            return false;
        index_list_append(path, state);
    }
    if (!unspaced && !names_require(model->states, word, "state", &state, error))
        return false;
    if (!unspaced)
        index_list_append(path, state);
    return true;
}

/* A quantity that gives states, such as psi(2,X), may stand where states do. */
static bool at_state_quantity(const Parser *parser) {
    Scanner ahead = parser->text;
    g_autofree char *name = scan_identifier(&ahead);
    int quantity = find_quantity(name);
    return names_find(analysis_model(parser->analysis)->states, name) < 0 &&
           (quantity == Q_PSI || (quantity >= Q_BEST_PATH && quantity <= Q_TRUE_PATH));
}

static bool parse_states(Parser *parser, IndexList *path) {
    if (!at_state_quantity(parser)) {
        g_autofree char *word = scan_name(&parser->text, ENDS_ARGUMENT, "a state", parser->error);
        return word && append_states(analysis_model(parser->analysis), word, path, parser->error);
    }
    g_auto(Value) value = {0};
    if (!parse_signed(parser, &value))
        return false;
    for (size_t t = 0; value.path && t < value.path->length; t++)
        index_list_append(path, index_list_at(value.path, t));
    return true;
}

static bool parse_path(Parser *parser, IndexList **path) {
    *path = index_list_new(0, 0);
    do {
        if (!parse_states(parser, *path))
            return false;
    } while (scan_punctuation(&parser->text, ",") ||
             (!scan_done(&parser->text) && *parser->text.at != ')'));
    return true;
}

static bool parse_name(Parser *parser, bool symbol, int *index) {
    const Model *model = analysis_model(parser->analysis);
    if (!symbol && at_state_quantity(parser)) {
        g_autoptr(IndexList) states = index_list_new(0, 0);
        if (!parse_states(parser, states))
            return false;
        *index = states->length == 1 ? index_list_at(states, 0) : -1;
        return *index >= 0 || FAIL(parser->error, "one state is wanted here, not a path");
    }
    g_autofree char *name =
        scan_name(&parser->text, ENDS_ARGUMENT, symbol ? "a symbol" : "a state", parser->error);
    return name && names_require(symbol ? model_alphabet(model) : model->states, name,
                                 symbol ? "symbol" : "state", index, parser->error);
}

/* The first state, for which some quantities take a group. */
static bool parse_first_state(Parser *parser, Reference *reference) {
    const Model *model = analysis_model(parser->analysis);
    Scanner ahead = parser->text;
    g_autofree char *name = scan_name(&ahead, ENDS_ARGUMENT, "", NULL);
    int group = name ? model_find_group(model, name) : -1;
    if (group < 0)
        return parse_name(parser, false, &reference->i);
    parser->text = ahead;
    g_autoptr(GArray) states = model_group_states(model, group);
    reference->i = g_array_index(states, int, 0);
    reference->of_group = quantity_sums_groups(reference->quantity);
    return reference->of_group || states->len == 1 ||
           (strchr(quantities[reference->quantity].arguments, 'J') &&
            reference->quantity != Q_EMITTED && model_states_are_tied(model, states)) ||
           FAIL(parser->error, "%s is a group, and %s needs one of its states, such as %s", name,
                quantities[reference->quantity].name, model_state(model, reference->i));
}

/* A word never seen stands for the symbol that it would be read as. */
static bool parse_symbol(Parser *parser, Reference *reference) {
    const Model *model = analysis_model(parser->analysis);
    Scanner ahead = parser->text;
    g_autofree char *word = scan_name(&ahead, ENDS_ARGUMENT, "", NULL);
    if (!word || model->unknown < 0 || names_find(model->symbols, word) >= 0)
        return parse_name(parser, true, &reference->k);
    parser->text = ahead;
    reference->k = model_unknown_symbol(model, word);
    reference->word = g_steal_pointer(&word);
    return true;
}

static bool two_arguments_follow(Scanner text) {
    scan_punctuation(&text, ",");
    return *find_unquoted(text.at, ",)") == ',';
}

static bool parse_subscript(Parser *parser, size_t *column) {
    g_autoptr(GString) digits = g_string_new(NULL);
    const char **at = &parser->text.at;
    for (*at += **at == '_'; subscript_digit(*at) >= 0 || g_ascii_isdigit(**at);
         *at = g_utf8_next_char(*at))
        g_string_append_c(digits,
                          g_ascii_isdigit(**at) ? **at : (char)('0' + subscript_digit(*at)));
    Parser inner = {parser->analysis,   {digits->str}, parser->depth,
                    parser->work_limit, parser->error, parser->is_answer};
    return parse_column(&inner, false, column);
}

/* What follows the bracket of likelihood(MODEL). */
static bool parse_model(Parser *parser, Reference *reference) {
    if (parser->is_answer)
        return FAIL(parser->error, "an answer cannot call on another model");
    reference->quantity = Q_OTHER_LIKELIHOOD;
    reference->model = scan_name(&parser->text, ENDS_ARGUMENT, "a model", parser->error);
    return reference->model && expect(parser, ")");
}

/* A number or ? for each channel, which may be in parentheses. */
static bool parse_values(Parser *parser, Reference *reference) {
    const Channels *channels = &analysis_model(parser->analysis)->channels;
    bool enclosed = channels->count > 1 && scan_punctuation(&parser->text, "(");
    for (int c = 0; c < channels->count; c++) {
        g_auto(Value) value = {0};
        if (c && !scan_punctuation(&parser->text, ","))
            return FAIL(parser->error, "give a number for each of the %d channels",
                        channels->count);
        bool is_missing = scan_punctuation(&parser->text, "?");
        if (!is_missing && (!parse_sum(parser, &value) || !need_number(parser, &value)))
            return false;
        reference->values[c] = is_missing ? NAN : num_to_double(value.number);
    }
    reference->k = 0;
    return (!enclosed || expect(parser, ")")) &&
           channels_check_values(channels, reference->values, parser->error);
}

static bool parse_channel(Parser *parser, Reference *reference) {
    int count = analysis_model(parser->analysis)->channels.count;
    gint64 channel = 1;
    if (!count)
        return FAIL(parser->error, "this model does not emit numbers, so it has no %s",
                    quantities[reference->quantity].name);
    g_autofree char *word = scan_punctuation(&parser->text, ",")
                                ? scan_name(&parser->text, ENDS_ARGUMENT, "", NULL)
                                : NULL;
    if (word ? !g_ascii_string_to_signed(word, 10, 1, count, &channel, NULL) : count > 1)
        return FAIL(parser->error, "write it as %s(i,c), with a channel c from 1 to %d",
                    quantities[reference->quantity].name, count);
    reference->k = (int)channel - 1;
    return true;
}

static bool parse_arguments(Parser *parser, Quantity quantity, Reference *reference) {
    const Model *model = analysis_model(parser->analysis);
    bool numeric = model_is_numeric(model);
    quantity = quantity == Q_EMISSION && numeric ? Q_DENSITY : quantity;
    *reference = (Reference){.quantity = quantity, .i = -1, .j = -1, .k = -1};
    const char *letters = quantities[quantity].arguments;
    if (!*letters)
        return !scan_punctuation(&parser->text, "(") || scan_punctuation(&parser->text, ")") ||
               (quantity == Q_LIKELIHOOD ? parse_model(parser, reference) : expect(parser, ")"));
    if (*letters == 't' && at_subscript(parser->text.at)) {
        if (!parse_subscript(parser, &reference->column))
            return false;
        letters++;
    }
    bool shaped = true;
    for (const char *letter = letters; *letter && shaped; letter++) {
        if (*letter == 'J' &&
            !(numeric ? model_arcs_emit(model) : two_arguments_follow(parser->text)))
            continue;
        if (*letter == 'c') {
            if (!parse_channel(parser, reference))
                return false;
            continue;
        }
        shaped = scan_punctuation(&parser->text, letter == letters ? "(" : ",");
        char kind = g_ascii_tolower(*letter);
        if (shaped && !(kind == 't'   ? parse_column(parser, *letter == 'T', &reference->column)
                        : kind == 'p' ? parse_path(parser, &reference->path)
                        : kind == 'i' ? parse_first_state(parser, reference)
                        : kind == 'j' ? parse_name(parser, false, &reference->j)
                        : numeric     ? parse_values(parser, reference)
                                      : parse_symbol(parser, reference)))
            return false;
    }
    if (shaped && scan_punctuation(&parser->text, ")"))
        return true;
    g_autofree char *usage = quantity_usage(quantity);
    return FAIL(parser->error, "write it as %s", usage);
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
    if (!parse_sum(parser, value) || !need_number(parser, value))
        return false;
    while (scan_punctuation(&parser->text, ",")) {
        g_auto(Value) next = {0};
        if (!parse_sum(parser, &next) || !need_number(parser, &next) ||
            !work_limit_operate(parser->work_limit, '-', value->number, next.number, parser->error))
            return false;
        if ((num_compare(next.number, value->number) > 0) == g_str_equal(name, "max"))
            num_replace(&value->number, num_copy(next.number));
    }
    return expect(parser, close);
}

static bool parse_named(Parser *parser, Value *value) {
    const Model *model = analysis_model(parser->analysis);
    g_autofree char *name = scan_identifier(&parser->text);
    int function = text_index(name, function_names), quantity = find_quantity(name);
    if (function >= 0)
        return expect(parser, "(") && parse_sum(parser, value) && expect(parser, ")") &&
               need_number(parser, value) &&
               apply_function(function, &value->number, parser->work_limit, parser->error);
    if (text_index(name, extreme_names) >= 0)
        return parse_extreme(parser, name, value);
    if (g_str_equal(name, "N") || g_str_equal(name, "T")) {
        size_t last = 0;
        if (*name == 'T' && !last_column(parser, &last))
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
        return parse_sum(parser, value) && expect(parser, ")");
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
    return rule(parser, right) && need_number(parser, left) && need_number(parser, right) &&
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

static bool parse_signed(Parser *parser, Value *value) {
    if (++parser->depth > MAX_NESTING)
        return FAIL(parser->error, "an expression may nest at most %d deep", MAX_NESTING);
    char sign = scan_sign(&parser->text, "+-");
    bool ok = sign ? parse_signed(parser, value) && need_number(parser, value) &&
                         operate('*', &value->number, num_int(sign == '-' ? -1 : 1),
                                 parser->work_limit, parser->error)
                   : parse_power(parser, value);
    parser->depth--;
    return ok;
}

static bool parse_product(Parser *parser, Value *value) {
    return parse_terms(parser, value, "*/", parse_signed);
}

static bool parse_sum(Parser *parser, Value *value) {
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
    if (!parse_whole(parser, &value) || !need_number(parser, &value))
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
    int quantity = find_quantity(name);
    bool compound = text_index(name, function_names) >= 0 || text_index(name, extreme_names) >= 0 ||
                    g_ascii_isdigit(*name) || !*name;
    if (quantity < 0 && !compound)
        return fail_unknown(&parser, name);
    if (quantity >= 0 && !parse_arguments(&parser, (Quantity)quantity, reference))
        return false;
    return (quantity >= 0 && scan_done(&parser.text)) ||
           FAIL(error, "name just one quantity, such as alpha(2,3) or likelihood");
}

IndexList *path_parse(const Model *model, const char *text, GError **error) {
    g_autoptr(IndexList) path = index_list_new(0, 0);
    Scanner scanner = {text};
    do {
        g_autofree char *word = scan_name(&scanner, ENDS_ROW_NAME, "a state", error);
        if (!word || !append_states(model, word, path, error))
            return NULL;
    } while (scan_punctuation(&scanner, ",") || scan_punctuation(&scanner, "->") ||
             scan_punctuation(&scanner, "→") || !scan_done(&scanner));
    return g_steal_pointer(&path);
}
