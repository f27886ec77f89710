/* Turns words into sequences, for every reader of data. Where no model has been declared, the
 * words and labels become its symbols and states. */
#pragma once

#include "hmm/problem.h"

typedef struct {
    Problem *problem;
    Names *symbols, *states;
    bool open_symbols, open_states; /* new names are welcome */
    Sequence *sequence;             /* being built */
    size_t unknown_words;           /* that became the unknown symbol */
    bool met_stranger;              /* a failure was for a name that the model does not have */
} Intake;

void intake_init(Intake *intake, Problem *problem);
void intake_clear(Intake *intake);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Intake, intake_clear)

/* Where only states are declared, data that begins with one is that of a plain chain. */
void intake_consider_chain(Intake *intake, const char *first_word);

/* Add to the sequence being built. */
bool intake_word(Intake *intake, const char *word, GError **error);
void intake_missing(Intake *intake);
bool intake_label(Intake *intake, const char *state, GError **error);

/* Whether `word` is best read as one symbol, or one state, for each character. */
bool intake_is_unspaced(const Intake *intake, const char *word, bool labels);
/* Each character as a word, with ? as a missing one; or as a label. */
bool intake_characters(Intake *intake, const char *word, bool labels, GError **error);

/* Adds the sequence being built to the problem, and starts the next. */
bool intake_end_sequence(Intake *intake, GError **error);

/* Gives the model any new names. Call it once all is read. */
bool intake_finish(Intake *intake, GError **error);
