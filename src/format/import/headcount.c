#include "format/import/headcount.h"

#include "base/limits.h"
#include "base/text.h"

#include <string.h>

/* More stops than this would make counting slower than reading. */
enum { MOST_STOPS = 3 * MAX_SEQUENCES };

typedef struct {
    Markings markings;
    const char *stops;
    size_t sequences, observations, stops_made;
    bool in_remark, in_sequence, begins_in_line; /* the last is of the block */
} Headcount;

static void count_run(Headcount *count, const char *run, size_t length) {
    size_t found = count_bytes_between(run, length, '!', '~');
    for (const char *mark = count->markings.separators; *mark; mark++)
        found -= count_byte(run, length, *mark);
    count->observations += count->markings.in_words ? 0 : found;
    count->sequences += found && !count->in_sequence;
    count->in_sequence |= found > 0;
}

static bool count_block(const GString *block, void *user, GError **error) {
    Headcount *count = user;
    const char *at = block->str, *end = at + block->len;
    for (; at < end && count->stops_made < MOST_STOPS; at++, count->stops_made++) {
        size_t length = strcspn(at, count->in_remark ? "\n" : count->stops);
        if (!count->in_remark)
            count_run(count, at, length);
        at += length;
        if (at == end)
            break;
        count->in_remark = *at != '\n';
        bool starts_line = at > block->str ? at[-1] == '\n' : !count->begins_in_line;
        if (*at == count->markings.boundary && (*at == '\n' || starts_line))
            count->in_sequence = false;
    }
    if (block->len)
        count->begins_in_line = end[-1] != '\n';
    return check_data_size(count->sequences, count->observations, error);
}

/* Counting is not worth its time in a file of up to this many bytes. */
static size_t harmless_size(const Reading *reading, Markings markings) {
    const Problem *problem = reading->intake.problem;
    const char *head = source_head(reading->source);
    size_t bytes_each = strlen(head) / (count_byte(head, strlen(head), markings.boundary) + 1);
    return MIN(markings.in_words ? MAX_TEXT_FILE_BYTES : MAX_OBSERVATIONS - problem->observations,
               (MAX_SEQUENCES - problem->count) * bytes_each / 2);
}

bool headcount_check(Reading *reading, Markings markings, GError **error) {
    const Problem *problem = reading->intake.problem;
    g_autofree char *stops = g_strdup_printf("%s%c", markings.remarks, markings.boundary);
    Headcount count = {.markings = markings,
                       .stops = stops,
                       .sequences = problem->count,
                       .observations = problem->observations};
    return source_survey(reading->source, harmless_size(reading, markings), count_block, &count,
                         error);
}
