#include "tutor/exercise/kinds.h"

/* A kind's place seeds its problems, and sheets are marked by their seeds: add only at the end. */
const ExerciseKind *const exercise_kinds[] = {
    &chains_kind,   &paths_kind,  &forward_kind,   &backward_kind,  &posterior_kind,  &viterbi_kind,
    &training_kind, &silent_kind, &filtering_kind, &particles_kind, &absorption_kind, NULL,
};

guint32 kind_index(const ExerciseKind *kind) {
    guint32 index = 0;
    while (exercise_kinds[index] != kind)
        index++;
    return index;
}

const ExerciseKind *kind_find(const char *topic) {
    const ExerciseKind *const *kind = exercise_kinds;
    while (*kind && g_ascii_strcasecmp((*kind)->topic, topic) != 0)
        kind++;
    return *kind;
}

const ExerciseKind *kind_in_turn(guint32 number) {
    static const ExerciseKind *const turns[] = {&forward_kind,   &viterbi_kind, &backward_kind,
                                                &posterior_kind, &chains_kind,  &paths_kind,
                                                &training_kind};
    return turns[number % G_N_ELEMENTS(turns)];
}

const char *kind_topic(const ExerciseKind *kind) {
    return kind ? kind->topic : "mixed";
}

GStrv kind_topics(void) {
    g_autoptr(GStrvBuilder) topics = g_strv_builder_new();
    for (size_t k = 0; k < G_N_ELEMENTS(exercise_kinds); k++)
        g_strv_builder_add(topics, kind_topic(exercise_kinds[k]));
    return g_strv_builder_end(topics);
}
