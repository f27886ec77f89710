#include "hmm/intake.h"

#include "base/limits.h"
#include "hmm/byte_map.h"

static void start_sequence(Intake *intake) {
    intake->sequence = sequence_new(codes_new(0, names_count(intake->symbols)));
}

void intake_init(Intake *intake, Problem *problem) {
    const Model *model = problem->model;
    bool blank = !model_has_rows(model);
    *intake = (Intake){
        .problem = problem,
        .open_symbols = blank && (model->names_from_data || model_is_chain(model)),
        .open_states = blank && (model->names_from_data || model_state_count(model) == 0),
    };
    intake->symbols =
        intake->open_symbols ? names_copy(model->symbols) : names_ref(model_alphabet(model));
    intake->states = intake->open_states ? names_copy(model->states) : names_ref(model->states);
    start_sequence(intake);
}

void intake_clear(Intake *intake) {
    g_clear_pointer(&intake->symbols, names_unref);
    g_clear_pointer(&intake->states, names_unref);
    g_clear_pointer(&intake->sequence, sequence_unref);
}

static bool could_be_chain(const Intake *intake) {
    return intake->open_symbols && !intake->open_states && names_count(intake->symbols) == 0 &&
           !intake->sequence->labels;
}

void intake_consider_chain(Intake *intake, const char *first_word) {
    if (!could_be_chain(intake) ||
        (names_find(intake->states, first_word) < 0 && !intake->problem->count))
        return;
    names_unref(intake->symbols);
    intake->symbols = names_ref(intake->states);
    intake->open_symbols = false;
}

/* Whether each character names a state. */
static bool spells_states(const Intake *intake, const char *word) {
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        g_autofree char *character = g_utf8_substring(at, 0, 1);
        if (names_find(intake->states, character) < 0)
            return false;
    }
    return names_are_single_characters(intake->states);
}

static bool check_unknown_word(const Intake *intake, const char *word, GError **error) {
    enum { MOST_UNKNOWN_WORDS = 5 * MAX_SYMBOLS }; /* each one's spelling is kept */
    if (intake->unknown_words >= MOST_UNKNOWN_WORDS)
        return FAIL(error, "the data may have at most %d words never seen", MOST_UNKNOWN_WORDS);
    return name_check(word, "symbol", error);
}

bool intake_word(Intake *intake, const char *word, GError **error) {
    Sequence *sequence = intake->sequence;
    intake_consider_chain(intake, word);
    int symbol = names_find(intake->symbols, word);
    if (symbol >= 0) {
        codes_append(sequence->symbols, symbol);
        return true;
    }
    const Model *model = intake->problem->model;
    if (intake->open_symbols) {
        if (!names_admit(intake->symbols, word, "symbol", &symbol, error))
            return false;
    } else if (model->unknown >= 0) {
        if (!check_unknown_word(intake, word, error))
            return false;
        sequence_set_spelling(sequence, sequence_length(sequence), word);
        intake->unknown_words++;
        symbol = model->unknown;
    } else {
        names_require(intake->symbols, word, model_is_chain(model) ? "state" : "symbol", &symbol,
                      error);
        intake->met_stranger = true;
        g_prefix_error(error, "position %zu: ", sequence_length(sequence) + 1);
        if (model_is_chain(model) && !model_has_rows(model))
            error_append(error, "\nIf the states are hidden, declare `symbols` first");
        if (!model_is_chain(model) && !names_are_single_characters(intake->symbols))
            error_append(error, "\nFor words never seen, give the model a symbol: `unknown <unk>`");
        return false;
    }
    codes_append(sequence->symbols, symbol);
    return true;
}

void intake_missing(Intake *intake) {
    codes_append(intake->sequence->symbols, SYMBOL_MISSING);
}

bool intake_label(Intake *intake, const char *state, GError **error) {
    Sequence *sequence = intake->sequence;
    if (!sequence->labels)
        sequence->labels = codes_new(0, 0);
    int index = 0;
    bool known = intake->open_states ? names_admit(intake->states, state, "state", &index, error)
                                     : names_require(intake->states, state, "state", &index, error);
    if (known)
        codes_append(sequence->labels, index);
    else
        g_prefix_error(error, "label %zu: ", sequence->labels->length + 1);
    intake->met_stranger = !known && !intake->open_states;
    return known;
}

bool intake_is_unspaced(const Intake *intake, const char *word, bool labels) {
    const Names *names = labels ? intake->states : intake->symbols;
    bool open = labels ? intake->open_states : intake->open_symbols;
    bool characters = open ? !labels && could_be_chain(intake) && spells_states(intake, word)
                           : names_are_single_characters(names);
    return characters && *word && *g_utf8_next_char(word);
}

static bool take_character(Intake *intake, const char *at, bool labels, GError **error) {
    char character[8] = "";
    g_unichar_to_utf8(g_utf8_get_char(at), character);
    if (labels || *at != '?' || names_find(intake->symbols, "?") >= 0)
        return (labels ? intake_label : intake_word)(intake, character, error);
    intake_missing(intake);
    return true;
}

bool intake_characters(Intake *intake, const char *word, bool labels, GError **error) {
    ByteMap map;
    byte_map_init(&map);
    for (const char *at = word, *end = word + strlen(word); at < end;) {
        size_t unknown_before = intake->unknown_words;
        if (!take_character(intake, at, labels, error))
            return false;
        Codes *codes = labels ? intake->sequence->labels : intake->sequence->symbols;
        if ((guchar)*at < 0x80 && intake->unknown_words == unknown_before)
            byte_map_set(&map, *at, codes_at(codes, codes->length - 1));
        at = byte_map_read(&map, g_utf8_next_char(at), end, codes);
    }
    return true;
}

bool intake_end_sequence(Intake *intake, GError **error) {
    g_autoptr(Sequence) sequence = intake->sequence;
    start_sequence(intake);
    return problem_add(intake->problem, sequence, error);
}

bool intake_finish(Intake *intake, GError **error) {
    const Model *old = intake->problem->model;
    bool new_states = names_count(intake->states) > model_state_count(old);
    bool new_symbols =
        intake->open_symbols && names_count(intake->symbols) > names_count(old->symbols);
    if (!new_states && !new_symbols)
        return true;
    if (old->emits == EMITS_ARC && names_count(intake->states) > MAX_ARC_EMITTING_STATES)
        return FAIL(error, "the labels name more than the %d states that `emits arc` allows",
                    MAX_ARC_EMITTING_STATES);
    Model *model = problem_edit_model(intake->problem);
    model->names_from_data |= new_symbols && intake->open_states;
    model_set_states(model, intake->states);
    if (new_symbols)
        model_set_symbols(model, intake->symbols);
    return true;
}
