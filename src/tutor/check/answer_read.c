#include "tutor/check/answer_read.h"

#include "base/scan.h"
#include "base/text.h"
#include "lang/expr/expression.h"
#include "tutor/check/answer_path.h"
#include "tutor/check/quantity_mentions.h"
#include "tutor/check/replace.h"

bool asks_for_hint(const char *line) {
    return text_matches(line,
                        "(?i)\\A *(hint|why|how|huh|idk|dunno|help me|(I have )?no (idea|clue)|"
                        "(I )?(don['’]?t|do not) (know|understand|get it)|"
                        "(I['’]?m |I am )?(stuck|not sure))[ .?!]*\\z");
}

static gboolean append_digits(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer data) {
    /* The _ of the tens is a place for the units. */
    static const struct {
        const char *word, *digits;
    } words[] = {{"zero", "0"},      {"nought", "0"},    {"one", "1"},        {"two", "2"},
                 {"three", "3"},     {"four", "4"},      {"five", "5"},       {"six", "6"},
                 {"seven", "7"},     {"eight", "8"},     {"nine", "9"},       {"ten", "10"},
                 {"eleven", "11"},   {"twelve", "12"},   {"thirteen", "13"},  {"fourteen", "14"},
                 {"fifteen", "15"},  {"sixteen", "16"},  {"seventeen", "17"}, {"eighteen", "18"},
                 {"nineteen", "19"}, {"twenty", "2_"},   {"thirty", "3_"},    {"forty", "4_"},
                 {"fifty", "5_"},    {"sixty", "6_"},    {"seventy", "7_"},   {"eighty", "8_"},
                 {"ninety", "9_"},   {"half", "/2"},     {"third", "/3"},     {"thirds", "/3"},
                 {"quarter", "/4"},  {"quarters", "/4"}, {"fifth", "/5"},     {"fifths", "/5"},
                 {"sixth", "/6"},    {"sixths", "/6"},   {"eighth", "/8"},    {"eighths", "/8"},
                 {"tenth", "/10"},   {"tenths", "/10"}};
    g_autofree char *word = g_match_info_fetch(match, 0);
    const char *spelling = word;
    for (size_t w = 0; w < G_N_ELEMENTS(words); w++)
        if (g_ascii_strcasecmp(word, words[w].word) == 0)
            spelling = words[w].digits;
    g_string_append(out, spelling);
    return FALSE;
}

char *numbers_in_digits(const char *text) {
    static const Replacement joins[] = {
        {"(?i)\\b(?:about|roughly|exactly|approx(?:imately)?) ", ""},
        {"\\b(\\d)_[ -](\\d)\\b", "\\1\\2"},
        {"\\b(\\d)_(?!\\w)", "\\g<1>0"},
        {"(?<=\\d)[ -]/(?=\\d)", "/"},
        {"(?i)^ *(?:an? )?/", "1/"},
        {"(?i)^ *an? (?=hundred|thousand|million)", "1 "},
        {"(?i)(?<=\\d) hundred\\b(?= *$| thousand)", "*100"},
        {"(?i)(?<=\\d) thousand\\b(?= *$)", "*1000"},
        {"(?i)(?<=\\d) million\\b(?= *$)", "*1000000"},
        {"(?i)(?<=[\\d)%]) times (?=[\\d(.])", " * "},
        {"(?i)(?<=[\\d)%]) plus (?=[\\d(.])", " + "},
        {"(?i)(?<=[\\d)%]) minus (?=[\\d(.])", " - "},
        {"(?i)(?<=[\\d)%]) (?:over|divided by) (?=[\\d(.])", " ÷ "}};
    g_autoptr(GRegex) word = byte_regex_new("\\b[A-Za-z]{3,9}\\b");
    g_autofree char *digits = g_regex_replace_eval(word, text, -1, 0, 0, append_digits, NULL, NULL);
    return replace_each(digits ? digits : text, joins, G_N_ELEMENTS(joins));
}

const char *answer_conclusion(const char *answer) {
    for (const char *sign; *(sign = find_unquoted(answer, "="));)
        answer = sign + 1;
    const char *about = g_strrstr(answer, "≈");
    return about ? about + strlen("≈") : answer;
}

/* Without brackets, quotes and arrows, and in the case that the model has. */
static IndexList *read_loose_path(const Model *model, const char *text) {
    g_autofree char *bare = g_strdelimit(g_strdup(text), "()[]{}->,|'\"", ' ');
    g_autofree char *upper = g_utf8_strup(bare, -1), *lower = g_utf8_strdown(bare, -1);
    g_autofree char *capitals = g_strdup(lower);
    for (char *at = capitals; *at; at++)
        if (at == capitals || at[-1] == ' ')
            *at = g_ascii_toupper(*at);
    const char *const spellings[] = {bare, upper, capitals, lower};
    IndexList *path = NULL;
    for (size_t s = 0; !path && s < G_N_ELEMENTS(spellings); s++)
        path = path_parse(model, spellings[s], NULL);
    return path;
}

/* "state 3", or "coin 3". */
static IndexList *read_state_after_noun(const Model *model, const char *text) {
    Scanner words = {text};
    g_autofree char *noun = scan_name(&words, ENDS_WORD, "", NULL);
    bool is_noun = noun && names_find(model->states, noun) < 0 &&
                   g_regex_match_simple("^(?!not$)[a-z]{3,}$", noun, G_REGEX_CASELESS, 0);
    return is_noun ? read_loose_path(model, words.at) : NULL;
}

/* "hot, cold, then hot", where the model's description says "hot (H)" and "cold (C)". */
static IndexList *read_states_in_words(const Model *model, const char *text) {
    g_autofree char *names = replace_matches(text, "\\b(?:and|then)\\b", " ");
    g_autoptr(GRegex) pair = byte_regex_new("\\b([A-Za-z]++) \\(([A-Za-z\\d]++)\\)");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pair, model->about ? model->about : "", 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_expand_references(match, "(?i)\\\\b\\1\\\\b", NULL);
        g_autofree char *state = g_match_info_fetch(match, 2), *before = names;
        names = replace_matches(before, word, state);
    }
    return read_loose_path(model, names);
}

IndexList *answer_read_path(Analysis *analysis, const char *answer, bool is_one_state,
                            GError **error) {
    const char *text = answer_conclusion(answer);
    g_autoptr(GError) fault = NULL;
    IndexList *path = path_parse(analysis_model(analysis), text, &fault);
    if (!path)
        path = read_loose_path(analysis_model(analysis), text);
    if (!path && is_one_state)
        path = read_state_after_noun(analysis_model(analysis), text);
    if (!path && is_one_state && names_the_start(analysis_model(analysis), text))
        index_list_append(path = index_list_new(0, 0), STATE_START);
    g_auto(Value) value = {0};
    if (!path && expression_evaluate(analysis, text, &value, NULL))
        path = g_steal_pointer(&value.path);
    if (!path)
        path = read_states_in_words(analysis_model(analysis), text);
    if (!path)
        g_propagate_error(error, g_steal_pointer(&fault));
    return path;
}

/* Three letters or more: of ASCII, or of the alphabets that take two bytes. */
#define WORD "(?:[A-Za-z]|[\\xc3-\\xdf][\\x80-\\xbf]){3,40}"

/* On paper, square brackets group as round ones do, and a fraction after ÷ is one number. */
static char *with_round_brackets(const char *answer) {
    g_autofree char *round = replace_matches(answer, "(?<![A-Za-z_])\\[([^][]*+)\\]", "(\\1)");
    return replace_matches(round, "(÷| /) *+(\\d++/\\d++)(?![\\d./^])", "\\1 (\\2)");
}

typedef struct {
    Analysis *analysis;
    WorkLimit work_limit;
    Num truth;
    char *text; /* the best reading so far, or NULL */
    StudentNumber *number;
} BestReading;

static bool is_right(const BestReading *reading) {
    return reading->text && student_number_matches(reading->number, reading->truth);
}

/* A reading counts if it is right. It also stands in for one that failed, unless it is a guess. */
static void try_reading(BestReading *reading, const char *text, bool is_guess, GError **error) {
    g_auto(StudentNumber) number = {0};
    if (!student_number_parse(reading->analysis, text, &reading->work_limit, &number, error))
        return;
    if (!student_number_matches(&number, reading->truth) && (reading->text || is_guess))
        return;
    student_number_take(reading->number, &number);
    g_free(reading->text);
    reading->text = g_strdup(text);
}

static void try_other_readings(BestReading *reading, const char *plain) {
    static const struct {
        const char *pattern, *replacement;
        bool is_guess;
    } others[] = {
        {"(?<![\\d./^])(\\d++) ++(\\d+/\\d+)", "(\\1+\\2)", false}, /* 1 1/2 */
        {"(?<=[\\d%]) ++\\(([^()]++)\\) *$", " = \\1", false},      /* 53/432 (0.1227) */
        {"(?<![\\w.])([\\d.]++) *+(?=\\()|(\\)) *+(?=[\\d.])", "\\1\\2*", false}, /* 2(3) */
        {"(?<=\\d) ++(?:out of|in) ++(?=\\d)", "/", false},                       /* 1 in 4 */
        {"(?<=\\d) *per ?cent\\b", "%", false},
        {"(?<=\\d) *(?:x|×|-?fold) *$", "", false}, /* 5x */
        {"(?i)^ *(?:it'?s |it is )?impossible\\.? *$", "0", false},
        {"(?i)^ *(?:it'?s |it is )?certain\\.? *$", "1", false},
        {"/ *+((?:\\([^()]*+\\) *+){2,})", "/(\\1)", true}, /* 1/(2)(3) for 1/6 */
        {"/(\\d++/\\d++) *$", "/(\\1)", true},              /* 1/72/13/108 */
        {"([./]\\d++) ++(?=\\d*+[./]\\d)", "\\1*", true},   /* 1/2 3/5 */
        {"(?<=[\\d\\x80-\\xff]) ++(?!hundred|thousand|\\w+illion|per ?cent)" WORD "\\.? *$", "",
         false}, /* 5 days */
        {"(?i)^ *(?:(?:I think|I got|it'?s|it is|the answer is|maybe|just|all) ++)++|"
         "(?:, [a-z][a-z,.' ]*+| (?:for both|for each|of them|I think))$",
         "", false},
        {"(?i)^[a-z' ]++[,:] ++|^ *(?:(?:the )?same(?: as before)?|still|also|again) ++", "",
         false},
        {"(?<=\\d)[, ](?=\\d{3}\\b)", "", true}}; /* 10,000 */
    for (size_t r = 0; r < G_N_ELEMENTS(others) && !is_right(reading); r++) {
        g_autofree char *text = replace_matches(plain, others[r].pattern, others[r].replacement);
        if (!g_str_equal(text, plain))
            try_reading(reading, text, others[r].is_guess, NULL);
    }
}

char *answer_read_arithmetic(Analysis *analysis, const char *answer, Num truth,
                             StudentNumber *written, GError **error) {
    if (!expression_check_length(answer, error))
        return NULL;
    BestReading reading = {.analysis = analysis, .truth = truth, .number = written};
    g_autoptr(GError) fault = NULL;
    g_autofree char *plain = with_round_brackets(answer);
    try_reading(&reading, plain, false, &fault);
    if (!reading.text) {
        g_autofree char *in_words = g_steal_pointer(&plain);
        g_autofree char *in_digits = numbers_in_digits(in_words);
        plain = with_round_brackets(in_digits);
        if (!g_str_equal(plain, in_words))
            try_reading(&reading, plain, false, NULL);
    }
    try_other_readings(&reading, plain);
    if (!reading.text)
        g_propagate_error(error, g_steal_pointer(&fault));
    return reading.text;
}

bool answer_read_number(Analysis *analysis, const char *answer, Num truth, StudentNumber *written,
                        GError **error) {
    g_autofree char *arithmetic = answer_read_arithmetic(analysis, answer, truth, written, error);
    return arithmetic != NULL;
}

bool answer_read_on_paper(Analysis *analysis, const Value *truth, const char *answer,
                          StudentNumber *number, IndexList **path, GError **error) {
    if (truth->path) {
        *path = answer_read_path(analysis, answer, truth->path->length == 1, error);
        if (!*path)
            return false;
    } else if (!answer_read_number(analysis, answer, truth->number, number, error)) {
        return false;
    }
    g_autoptr(IndexList) names =
        path_parse(analysis_model(analysis), answer_conclusion(answer), NULL);
    g_autoptr(GArray) named = mentions_find(analysis, names ? "" : answer_conclusion(answer));
    return !named->len || FAIL(error, "that names a quantity; work out its value");
}
