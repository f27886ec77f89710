/* Every kind of file that `load` takes, and the JSON that `save` writes. */
#include "format/import/hmmlearn.h"
#include "format/import/model_import.h"
#include "import.h"
#include "target.h"

static Problem *load(const Problem *in_hand, const void *bytes, size_t size,
                     const MatrixOptions *options, GPtrArray *notes) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Stream) stream = fmemopen((void *)bytes, size, "r");
    g_autoptr(Source) source = source_new(stream, "fuzz", NULL, &error);
    Problem *problem = source ? model_import(in_hand, source, options, notes, &error) : NULL;
    if (!problem && !error)
        abort();
    return problem;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const MatrixOptions options[] = {
        {.part = PART_COUNT},
        {.part = PART_TRANSITION},
        {.part = PART_EMISSION},
        {.part = PART_START},
        {.part = PART_END, .header = ANSWER_YES, .row_names = ANSWER_NO},
        {.part = PART_TRANSITION, .header = ANSWER_NO, .row_names = ANSWER_YES},
        {.part = PART_EMISSION, .transposed = true, .ordered = true},
    };
    if (size < 2)
        return 0;
    unsigned choices = data[0];
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Problem) in_hand = problem_in_hand(&choices, notes);
    const MatrixOptions *chosen = &options[choose(&choices, G_N_ELEMENTS(options))];
    g_autoptr(Problem) problem = load(in_hand, data + 1, size - 1, chosen, notes);
    if (!problem)
        return 0;
    require_saves(problem, notes);
    g_autoptr(GString) json = hmmlearn_text(problem->model, NULL);
    g_autoptr(Problem) again = json ? load(in_hand, json->str, json->len, options, notes) : NULL;
    if (json && !again)
        abort();
    return 0;
}
