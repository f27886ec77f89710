#include "format/import/model_import.h"

#include "format/import/hmmlearn.h"
#include "format/import/matrix.h"
#include "format/import/rosalind.h"
#include "format/import/umdhmm.h"
#include "format/import/words.h"
#include "format/model_file.h"
#include "hmm/soundness.h"

/* With a comma in 0,25 0,75 and no other separator, the columns are between the spaces. */
static char matrix_separator(const char *head) {
    bool decimal_commas = text_matches(head, "(^| )0,(\\d\\d+|[2-9])( |$)");
    return spreadsheet_separator(head, decimal_commas ? "\t;|" : "\t;|,");
}

/* numpy writes a header as a comment. One that holds just the model's names is no mere remark. */
static void uncover_header(char *text, const Names *names) {
    if (*text != '#')
        return;
    g_autofree char *line = g_strdelimit(g_strndup(text, strcspn(text, "\n")), ",;", ' ');
    char *rest = line;
    int count = 0;
    next_word(&rest);
    for (const char *word; (word = next_word(&rest)); count++)
        if (names_find(names, word) < 0)
            return;
    if (count && count == names_count(names))
        *text = ' ';
}

static bool load_part(Problem *problem, Filler *filler, char *text, const char *head,
                      const MatrixOptions *options, GError **error) {
    g_autoptr(Model) old = model_copy(filler->model);
    uncover_header(text, model_entry_names(old, options->part));
    g_autoptr(Spreadsheet) sheet =
        spreadsheet_parse(text, matrix_separator(head), filler->name, 1, filler->watch, error);
    if (!sheet || !matrix_fill(filler, sheet, options, error))
        return false;
    filler->model->names_from_data = false;
    if (!problem_follow_symbols(problem, old))
        import_note(filler->notes, "The data used other symbols, so it was dropped.");
    if (old->emits != EMITS_STATE)
        import_note(filler->notes, "The model keeps `emits %s`. For a new one, type `clear` first.",
                    emits_words[old->emits]);
    return true;
}

static bool check_is_model(const Source *source, GError **error) {
    const char *head = source_head(source), *name = source_name(source);
    if (text_matches(head, "\\A\\s*HMMER"))
        return FAIL(error, "%s is a profile from HMMER, whose silent states hmmlab does not have",
                    name);
    if (text_matches(head, "\\A\\s*(>|T *=)"))
        return FAIL(error, "%s holds sequences and no model: use `read`", name);
    if (source_has_extension(source, ".csv") || source_has_extension(source, ".tsv") ||
        text_matches(head, "\\A\\s*[\\d\",.]"))
        return FAIL(error,
                    "%s looks like a table: add `transition`, `emission` or `start` to say which "
                    "part of a model it is. For data, use `read`",
                    name);
    return true;
}

typedef enum { KIND_OWN, KIND_PART, KIND_HMMLEARN, KIND_UMDHMM, KIND_ROSALIND } Kind;

static Kind kind_of(const char *head, const char *text, const MatrixOptions *options) {
    return options->part != PART_COUNT ? KIND_PART
           : looks_like_hmmlearn(head) ? KIND_HMMLEARN
           : looks_like_umdhmm(head)   ? KIND_UMDHMM
           : looks_like_rosalind(text) ? KIND_ROSALIND
                                       : KIND_OWN;
}

Problem *model_import(const Problem *in_hand, Source *source, const MatrixOptions *options,
                      GPtrArray *notes, GError **error) {
    const char *head = source_head(source), *name = source_name(source);
    g_autofree char *text = source_text(source, error);
    if (!text)
        return NULL;
    Kind kind = kind_of(head, text, options);
    if (kind == KIND_OWN)
        return check_is_model(source, error)
                   ? model_file_read(text, name, notes, source_watch(source), error)
                   : NULL;
    g_autoptr(Problem) problem = kind == KIND_PART ? problem_copy(in_hand) : problem_new();
    Filler filler = {problem_edit_model(problem), source_watch(source), name, notes, 0};
    bool ok = kind == KIND_PART       ? load_part(problem, &filler, text, head, options, error)
              : kind == KIND_HMMLEARN ? hmmlearn_load(&filler, text, error)
              : kind == KIND_UMDHMM   ? umdhmm_load(&filler, text, error)
                                      : rosalind_load(problem, &filler, text, error);
    if (!ok)
        return NULL;
    problem->fresh_headers = 0;
    if (!model_check_sums(problem->model, NULL, NULL, error))
        g_prefix_error(error, "%s: ", name);
    return g_steal_pointer(&problem);
}
