/* Observed symbols, and the path behind them if it is known. Shared sequences never change. */
#pragma once

#include "hmm/data/index_list.h"
#include "hmm/model/emission.h"

typedef struct {
    char *name;            /* may be NULL */
    IndexList *symbols;    /* indexes into the model's alphabet, or SYMBOL_MISSING */
    IndexList *labels;     /* may be NULL; see sequence_path */
    Names *label_names;    /* what the labels index, if not the states: groups, or unseen tags */
    GHashTable *spellings; /* position → the word that became the unknown symbol; may be NULL */
    /* The action of each move, where move m leads from column m to the next. There may be fewer
     * than the moves, or more. Both are NULL if there are none. */
    IndexList *actions;
    Names *action_names;
    /* A sequence of numbers has these too, and its symbols say only what is missing. */
    int channels;
    GArray *values;      /* doubles, by position and then channel; a longer copy may share them */
    GStringChunk *words; /* those that sequence_word has spelled */
    /* From a file, for the first positions: doubles whose digits are yyyymmddhhmmss, with zeros for
     * what it did not give. It may be NULL. */
    GArray *dates;
} Sequence;

/* About what a sequence takes besides its symbols and labels. */
enum { SEQUENCE_OVERHEAD_BYTES = 320 };

/* Some sequences, for one job. */
typedef struct {
    const Sequence *const *at;
    size_t count;
} Sequences;

/* Takes over `symbols`. */
Sequence *sequence_new(IndexList *symbols);
/* An empty sequence of numbers. */
Sequence *sequence_new_numeric(int channels);
/* Adds a position, with a value or NaN for each channel. */
void sequence_add_values(Sequence *sequence, const double *values);
/* Shares the original's symbols and labels. */
Sequence *sequence_copy(const Sequence *sequence);
Sequence *sequence_ref(const Sequence *sequence);
void sequence_unref(Sequence *sequence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sequence, sequence_unref)

static inline size_t sequence_length(const Sequence *sequence) {
    return sequence->symbols->length;
}

static inline const double *sequence_values(const Sequence *sequence, size_t position) {
    return &g_array_index(sequence->values, double, position *(size_t)sequence->channels);
}

static inline Observation sequence_at(const Sequence *sequence, size_t position) {
    return (Observation){index_list_at(sequence->symbols, position),
                         sequence->values ? sequence_values(sequence, position) : NULL, NO_ACTION};
}

/* NULL unless it has actions, and they are the model's. */
static inline const IndexList *sequence_actions(const Sequence *sequence, const Model *model) {
    return sequence && sequence->action_names == model->actions ? sequence->actions : NULL;
}

/* `sequence` may be NULL. A model with no actions ignores them. */
static inline int sequence_action(const Sequence *sequence, const Model *model, size_t move) {
    const IndexList *actions = sequence_actions(sequence, model);
    return actions && move < actions->length ? index_list_at(actions, move) : NO_ACTION;
}

/* What comes with a column: in it under `emits state`, otherwise on the arcs into it. */
static inline Observation sequence_observation_into(const Sequence *sequence, const Model *model,
                                                    size_t column) {
    if (column < model_first_symbol_column(model))
        return NO_OBSERVATION;
    Observation observation = sequence_at(sequence, column - model_first_symbol_column(model));
    if (column > 0)
        observation.action = sequence_action(sequence, model, column - 1);
    return observation;
}

/* Takes over `actions`, which index `names` and may be NULL. */
void sequence_set_actions(Sequence *sequence, IndexList *actions, Names *names);
/* A sequence of so many columns in which nothing is seen. It has the actions that `acted`, which
 * may be NULL, has from a move on. */
Sequence *sequence_unseen(const Model *model, size_t columns, const Sequence *acted,
                          size_t first_move);
/* Each move before `end` has an action, or else the model has plain rows. `sequence` may be NULL.
 */
bool sequence_check_actions(const Sequence *sequence, const Model *model, size_t end,
                            GError **error);

/* The labels, if they are a path through every column of this model; otherwise NULL. */
const IndexList *sequence_path(const Sequence *sequence, const Model *model);

const char *sequence_label(const Sequence *sequence, const Model *model, size_t index);
void sequence_drop_labels(Sequence *sequence);

/* The word at a position, as the user wrote it. */
const char *sequence_word(const Sequence *sequence, const Model *model, size_t position);
/* What comes with a column, for a picture: its word, after the action that led there if any. */
const char *sequence_action_and_word(const Sequence *sequence, const Model *model, size_t column);
/* As sequence_word, for a long export: the word lasts only until `room` is used again. */
const char *sequence_word_in(const Sequence *sequence, const Model *model, size_t position,
                             GString *room);
void sequence_set_spelling(Sequence *sequence, size_t position, const char *word);

/* The date of a position, such as 2031-03-02 or 1900; NULL if it has none. */
char *sequence_date(const Sequence *sequence, size_t position);
