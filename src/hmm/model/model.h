/* A hidden Markov model, whole or still being defined. Shared models never change: to edit one,
 * edit a model_copy, which shares its rows. */
#pragma once

#include "hmm/model/convention.h"
#include "hmm/model/density.h"
#include "hmm/model/names.h"
#include "hmm/model/rows.h"

/* An observation that was not made. Every state emits it with weight 1. */
enum { SYMBOL_MISSING = -1 };

/* Of a move that has none. It uses the plain rows. */
enum { NO_ACTION = -1 };

typedef enum { NOTATION_STANDARD, NOTATION_LECTURE } Notation;
typedef enum { ROWS_WHOLE, ROWS_PARTIAL, ROWS_LOOSE } RowRule;

/* The words for each, in order, ending with NULL. */
extern const char *const notation_words[], *const row_rule_words[], *const part_words[];

/* One parameter: an entry of a row. */
typedef struct {
    RowId row;
    int entry;
} Parameter;

/* See model/groups.h. All zeros if none is declared. */
typedef struct {
    Names *names;
    GArray *of; /* each state's group */
    int declared;
    GArray
        *begins; /* for each state, whether a move to it from another begins a segment; or NULL */
} Groups;

typedef struct {
    char *title, *source, *about; /* any may be NULL */
    Names *states, *symbols;
    Names *actions;         /* that a transition may depend on; most models have none */
    Channels channels;      /* of a model that emits numbers, and so has no symbols */
    Names *density_entries; /* of its rows of emissions, as headings; otherwise NULL */
    Emits emits;
    Notation notation;
    RowRule row_rule;
    bool has_likelihoods;  /* its emissions are those of frames, and so need not sum to 1 */
    bool stationary_start; /* the start follows the transitions */
    bool has_first_time;
    int first_time;
    int unknown;          /* the symbol that stands for words never seen, or -1 */
    bool names_from_data; /* more data may add states and symbols */
    bool *silent;         /* for each state; NULL if all emit */
    int silent_count;
    Groups groups;
    GArray *ties; /* for each state, the first that shares its emissions; NULL if none is tied */
    Row *counted; /* the total of the counts behind each state's emissions, or NULL */
    Rows rows;
    GByteArray *frozen[PART_COUNT]; /* NULL until a row of the part is frozen */
} Model;

Model *model_new(void);
Model *model_copy(const Model *model);
Model *model_ref(const Model *model);
void model_unref(Model *model); /* takes NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_unref)

/* Empty rows in the shape of the model's. */
void rows_init(Rows *rows, const Model *model);

/* Drops every row; and with new states, all that was said of the old. */
void model_set_states(Model *model, Names *states);
/* Keeps the emissions if every old symbol is among the new; otherwise drops them. */
void model_set_symbols(Model *model, Names *symbols);
/* Keeps the plain rows, and those of each action that is among the new. */
void model_set_actions(Model *model, Names *actions);
/* In place of any symbols. Drops the emissions. */
void model_set_channels(Model *model, const Channels *channels);
/* Drops the emissions on a change to or from `arc`. */
bool model_set_emits(Model *model, Emits emits, GError **error);

void model_drop_groups(Model *model);
/* Each state keeps the row that it shared. */
void model_drop_ties(Model *model);
void model_set_counted(Model *model, Row *owned);

/* The first of the rows that are tied to this one, which may be itself. */
static inline RowId model_first_tied(const Model *model, RowId id) {
    if (id.part == PART_EMISSION && model->ties)
        id.index = g_array_index(model->ties, int, id.index);
    return id;
}
/* Whether a row only repeats an earlier one, to which it is tied. */
static inline bool model_row_is_repeat(const Model *model, RowId id) {
    return model_first_tied(model, id).index != id.index;
}
/* Like rows_set, and also for the rows that are tied to it. A start is then no longer stationary.
 */
void model_set_row(Model *model, RowId id, Row *owned);

bool model_is_frozen(const Model *model, RowId id);
void model_freeze(Model *model, RowId id, bool frozen);

static inline int model_state_count(const Model *model) {
    return names_count(model->states);
}
static inline const char *model_state(const Model *model, int state) {
    return names_at(model->states, state);
}

static inline int model_action_count(const Model *model) {
    return names_count(model->actions);
}
static inline bool model_has_actions(const Model *model) {
    return model_action_count(model) > 0;
}
static inline const char *model_action(const Model *model, int action) {
    return names_at(model->actions, action);
}

/* The rows of transitions are each state's plain row, and then the same again for each action. */
static inline RowId transition_row(const Model *model, int state, int action) {
    return (RowId){PART_TRANSITION, (action + 1) * model_state_count(model) + state};
}
static inline int transition_row_state(const Model *model, RowId id) {
    return id.index % model_state_count(model);
}
static inline int transition_row_action(const Model *model, RowId id) {
    return id.index / model_state_count(model) - 1;
}
/* The row that is used for `id`: itself, or the plain row that serves an action with none. */
RowId model_serving_row(const Model *model, RowId id);
/* Where a state goes under an action. NULL if no row says. */
const Row *model_moves(const Model *model, int state, int action);

static inline bool model_has_silent(const Model *model) {
    return model->silent;
}
/* False for anything that is not a state. */
static inline bool model_is_silent(const Model *model, int state) {
    return model->silent && state >= 0 && model->silent[state];
}

static inline bool model_is_numeric(const Model *model) {
    return model->channels.count > 0;
}
/* Such a row holds no chances, but each channel's mean and, if it is normal, standard deviation. */
static inline bool model_row_has_densities(const Model *model, RowId id) {
    return id.part == PART_EMISSION && model_is_numeric(model);
}

/* Whether a row is no distribution, so that its sum means nothing. */
static inline bool model_row_is_unsummed(const Model *model, RowId id) {
    return id.part == PART_EMISSION && (model_is_numeric(model) || model->has_likelihoods);
}

/* A plain Markov chain has no symbols of its own: each state shows itself. */
static inline bool model_is_chain(const Model *model) {
    return names_count(model->symbols) == 0 && !model_is_numeric(model);
}
static inline Names *model_alphabet(const Model *model) {
    return model_is_chain(model) ? model->states : model->symbols;
}
static inline int model_symbol_count(const Model *model) {
    return names_count(model_alphabet(model));
}
static inline const char *model_symbol(const Model *model, int symbol) {
    if (symbol == SYMBOL_MISSING)
        return "?";
    return model_is_numeric(model) ? "x" : names_at(model_alphabet(model), symbol);
}
static inline bool model_has_end(const Model *model) {
    return rows_get(&model->rows, (RowId){PART_END, 0}) != NULL;
}

static inline const Convention *model_convention(const Model *model) {
    return &conventions[model->emits];
}
/* Whether each arc has its own row of emissions; otherwise each state has. */
static inline bool model_arcs_emit(const Model *model) {
    return model_convention(model)->source_emits && model_convention(model)->target_emits;
}
/* The row of emissions that the arc from → to uses. */
static inline int model_emitter(const Model *model, int from, int to) {
    if (model_arcs_emit(model))
        return from * model_state_count(model) + to;
    return model_convention(model)->source_emits ? from : to;
}
typedef struct {
    int from, to;
} ArcEnds;
/* An arc that uses a row of emissions. For a state's row, both ends are that state. */
static inline ArcEnds model_emitter_arc(const Model *model, int emitter) {
    int states = model_state_count(model);
    return model_arcs_emit(model) && states ? (ArcEnds){emitter / states, emitter % states}
                                            : (ArcEnds){emitter, emitter};
}
/* Whether the first symbol belongs to the first column, as with `emits state`. Silent states
 * need a column before it. */
static inline bool model_first_column_emits(const Model *model) {
    return model_convention(model)->first_column_emits && !model_has_silent(model);
}
/* The column that the first symbol comes with. */
static inline size_t model_first_symbol_column(const Model *model) {
    return model_first_column_emits(model) ? 0 : 1;
}
/* The first column in which a path can be in a state that emits. Silent states have column 0 to
 * themselves, and so shift all others by one. */
static inline size_t model_first_emitting_column(const Model *model) {
    return model_has_silent(model) ? 1 : 0;
}
static inline size_t model_columns(const Model *model, size_t symbols) {
    return model_first_symbol_column(model) + symbols;
}
/* Columns count from 0 in the code. This is the label t that users see. */
int64_t model_time(const Model *model, size_t column);

/* Parameters, all borrowed. Where the model has no `end`, a path stops at its last symbol, so
 * model_end is 1 for a state that emits. */
Num model_start(const Model *model, int state);
Num model_transition(const Model *model, int from, int to); /* by the plain row */
Num model_move(const Model *model, int from, int to, int action);
Num model_end(const Model *model, int state);
Num model_parameter(const Model *model, Parameter parameter);

/* Whether any action leads from one state to another. */
bool model_has_arc(const Model *model, int from, int to);

/* The state that a row belongs to, or the two ends of its arc. An action is left out. */
char *model_row_owner(const Model *model, RowId id, const char *between);
/* "start", "transition X", "transition X on push", "emission X -> Y" */
char *model_row_name(const Model *model, RowId id);
/* "start(X)", "a(X,Y)", "a(X,Y,push)", "b(X,k)", "b(X,Y,k)", "end(X)", "mean(X)", "sd(X,2)" */
char *model_parameter_name(const Model *model, Parameter parameter);
/* The states, symbols, or means and standard deviations that a row's entries stand for. */
const Names *model_entry_names(const Model *model, Part part);

bool model_has_rows(const Model *model);
bool model_has_emissions(const Model *model);
/* Those that are not 0. Tied rows count once. */
size_t model_parameter_count(const Model *model);
/* Whether its results cannot be exact. */
bool model_is_rounded(const Model *model);
bool model_prefers_decimals(const Model *model);
