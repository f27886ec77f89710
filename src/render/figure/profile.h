/* The posterior and the paths along a stretch of the sequence, averaged into bins for a plot. */
#pragma once

#include "hmm/solver.h"

/* What to plot. All zeros is the whole sequence, and the states that matter most. */
typedef struct {
    size_t first, count; /* columns; a count of 0 is all the rest */
    const int *states;
    int state_count;
} Stretch;

typedef enum { TRACK_POSTERIOR, TRACK_DECODED, TRACK_TRUE, TRACKS } Track;

typedef struct {
    const Model *model;
    const Sequence *sequence;
    size_t first, count, bins;
    GArray *states; /* those to plot, as ints */
    /* For each bin and state: the mean γ, or the share of a path's columns. The true path's is NULL
     * if there are no labels. */
    double *shares[TRACKS];
} Profile;

/* The sequence must be possible. Unless `stretch` names states, at most `most_states` are chosen.
 */
Profile *profile_new(Solver *solver, Stretch stretch, size_t most_bins, int most_states);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

size_t stretch_columns(Stretch stretch, const Solver *solver);

static inline double profile_share(const Profile *profile, Track track, size_t bin, int state) {
    return profile->shares[track][bin * (size_t)model_state_count(profile->model) + (size_t)state];
}
static inline int profile_state(const Profile *profile, guint panel) {
    return g_array_index(profile->states, int, panel);
}
/* The first column of a bin. */
static inline size_t profile_column(const Profile *profile, size_t bin) {
    return profile->first + bin * profile->count / profile->bins;
}
/* The state with the largest share of a bin. */
int profile_leader(const Profile *profile, Track track, size_t bin);
/* The bin after the last of those from `bin` on that have its leader. */
size_t profile_run_end(const Profile *profile, Track track, size_t bin);
/* The symbol that the state of a column emits, or "" if it emits none. */
const char *profile_symbol(const Profile *profile, size_t column);
/* The first column from `column` on whose t is round, where at most `most` of them are wanted. */
size_t profile_next_tick(const Profile *profile, size_t column, size_t most);
