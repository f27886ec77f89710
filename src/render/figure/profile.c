#include "render/figure/profile.h"

#include "render/export/decoding.h"

size_t stretch_columns(Stretch stretch, const Solver *solver) {
    return stretch.count ? stretch.count : solver_columns(solver) - stretch.first;
}

static double *path_shares(const Profile *profile, const Codes *path) {
    if (!path)
        return NULL;
    size_t states = (size_t)model_state_count(profile->model);
    double *shares = g_new0(double, profile->bins *states);
    for (size_t bin = 0; bin < profile->bins; bin++) {
        size_t from = profile_column(profile, bin), to = profile_column(profile, bin + 1);
        for (size_t t = from, end = 0; t < to; t = end) {
            end = codes_run_end(path, t, to);
            shares[bin * states + (size_t)MAX(codes_at(path, t), 0)] +=
                (double)(end - t) / (double)(to - from);
        }
    }
    return shares;
}

/* Of two states, the first is only the second upside down. Of many, the most visited. */
static void choose_states(Profile *profile, int most) {
    int states = model_state_count(profile->model);
    g_autofree double *visits = g_new0(double, (size_t)states);
    for (size_t bin = 0; bin < profile->bins; bin++)
        for (int i = 0; i < states; i++)
            visits[i] += profile_share(profile, TRACK_POSTERIOR, bin, i);
    for (int i = states == 2; i < states; i++) {
        int ahead = 0;
        for (int j = states == 2; j < states; j++)
            ahead += visits[j] > visits[i] || (visits[j] == visits[i] && j < i);
        if (ahead < MAX(most, 1))
            g_array_append_val(profile->states, i);
    }
}

Profile *profile_new(Solver *solver, Stretch stretch, size_t most_bins, int most_states) {
    Profile *profile = g_new0(Profile, 1);
    size_t count = stretch_columns(stretch, solver);
    *profile = (Profile){.model = solver_model(solver),
                         .sequence = solver_sequence(solver),
                         .first = stretch.first,
                         .count = count,
                         .bins = MIN(count, MAX(most_bins, 1)),
                         .states = g_array_new(FALSE, FALSE, sizeof(int))};
    profile->shares[TRACK_POSTERIOR] =
        solver_gamma_means(solver, stretch.first, count, profile->bins);
    profile->shares[TRACK_DECODED] = path_shares(profile, solver_best_path(solver));
    profile->shares[TRACK_TRUE] =
        path_shares(profile, sequence_path(profile->sequence, profile->model));
    if (stretch.state_count)
        g_array_append_vals(profile->states, stretch.states, (guint)stretch.state_count);
    else
        choose_states(profile, most_states);
    return profile;
}

void profile_free(Profile *profile) {
    for (int track = 0; track < TRACKS; track++)
        g_free(profile->shares[track]);
    g_array_unref(profile->states);
    g_free(profile);
}

int profile_leader(const Profile *profile, Track track, size_t bin) {
    int leader = 0;
    for (int i = 1; i < model_state_count(profile->model); i++)
        if (profile_share(profile, track, bin, i) > profile_share(profile, track, bin, leader))
            leader = i;
    return leader;
}

size_t profile_run_end(const Profile *profile, Track track, size_t bin) {
    int leader = profile_leader(profile, track, bin);
    while (bin < profile->bins && profile_leader(profile, track, bin) == leader)
        bin++;
    return bin;
}

const char *profile_symbol(const Profile *profile, size_t column) {
    size_t shift = tag_shift(profile->model);
    return column >= shift && column - shift < sequence_length(profile->sequence)
               ? sequence_word(profile->sequence, profile->model, column - shift)
               : "";
}

size_t profile_next_tick(const Profile *profile, size_t column, size_t most) {
    gint64 step = 1;
    for (int k = 0; (size_t)step * MAX(most, 1) < profile->count; k++)
        step = k % 3 == 1 ? step / 2 * 5 : step * 2;
    gint64 past = model_time(profile->model, column) % step;
    return column + (size_t)((step - past) % step);
}
