/* Every kind of file that `read` takes. */
#include "format/import/data.h"
#include "import.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const DataOptions options[] = {
        {.kind = DATA_ANY},
        {.kind = DATA_CSV},
        {.kind = DATA_ANY, .symbol_column = "a", .label_column = "2", .group_column = "1"},
        {.kind = DATA_CSV, .header = ANSWER_YES, .join = ANSWER_NO},
        {.kind = DATA_WORDS, .add = true, .join = ANSWER_YES},
        {.kind = DATA_CHARACTERS},
        {.kind = DATA_TAGGED, .unlabelled = true},
        {.kind = DATA_CONLL},
        {.kind = DATA_FASTA},
        {.kind = DATA_UMDHMM},
    };
    if (size < 2)
        return 0;
    unsigned choices = data[0];
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Problem) problem = problem_in_hand(&choices, notes);
    g_autoptr(GError) error = NULL;
    /* Some inputs are repeated, so that they span several blocks. */
    g_autoptr(GString) bytes = g_string_new(NULL);
    do
        g_string_append_len(bytes, (const char *)data + 1, (gssize)size - 1);
    while (size % 32 == 0 && bytes->len < 2 * (size_t)SOURCE_BLOCK_BYTES);
    g_autoptr(Stream) stream = fmemopen(bytes->str, bytes->len, "r");
    g_autoptr(Source) source = source_new(stream, "fuzz", NULL, &error);
    const DataOptions *chosen = &options[choose(&choices, G_N_ELEMENTS(options))];
    if (source && data_read(problem, source, chosen, notes, &error))
        require_saves(problem, notes);
    else if (!error)
        abort();
    return 0;
}
