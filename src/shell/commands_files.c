#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "format/import/data.h"
#include "format/model_file.h"
#include "render/model_table.h"
#include "shell/draft.h"
#include "shell/recovery.h"

#include <errno.h>

typedef FILE Stream;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stream, fclose)

/* The caller closes *opened, which stays NULL for standard input. */
static Source *open_source(Call *call, const char *path, FILE **opened, GError **error) {
    Host *host = call->session->host;
    if (g_str_equal(path, "-"))
        return host->prompting ? FAIL_NULL(error, "`-` is for a pipe, and this is the keyboard")
                               : source_new(stdin, "stdin", &host->watch, error);
    *opened = fopen(path, "rb");
    return *opened ? source_new(*opened, path, &host->watch, error)
                   : FAIL_NULL(error, "cannot read %s: %s", path, g_strerror(errno));
}

/* `known` is the words that would have done, between spaces. Returns false. */
static bool refuse_option(Scanner *words, const char *what, const char *known, GError **error) {
    g_auto(GStrv) choices = g_strsplit(known, " ", -1);
    return scan_choice(words, what, (const char *const *)choices, &(int){0}, error);
}

/* A bare word is a built-in model, unless a file of that name is here. */
static char *model_text(const char *name, GError **error) {
    const char *builtin = builtin_model(name);
    if (builtin && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return g_strdup(builtin);
    char *text = file_read_text(name, error);
    if (text || g_file_test(name, G_FILE_TEST_EXISTS))
        return text;
    g_auto(GStrv) names = builtin_model_names();
    const char *near = text_nearest(name, (const char *const *)names, g_strv_length(names));
    if (near)
        error_append(error, ". Did you mean the built-in model '%s'?", near);
    return NULL;
}

static bool run_load(Call *call, GError **error) {
    g_autofree char *name = scan_path(&call->arguments, error);
    g_autofree char *text = name && call_end(call, error) ? model_text(name, error) : NULL;
    if (!text)
        return false;
    g_autoptr(GError) fault = NULL;
    Problem *problem = model_file_parse(text, name, call->notes, &fault);
    if (!problem) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return false;
    }
    if (fault) {
        draft_hold(call->session, problem, g_steal_pointer(&fault));
        return true;
    }
    recovery_set_aside(call->session);
    call_replace(call, problem);
    call->is_stored = true;
    Pen *pen = &call->report->pen;
    pen_use_model(pen, problem->model);
    if (call->session->host->prompting && !call->session->restricted)
        call_note(call, "%s: %s; %s.", problem->model->title ? problem->model->title : name,
                  describe_model(pen, problem->model), describe_data(pen, problem));
    return true;
}

static bool scan_answer(Scanner *words, const char *yes, const char *no, Answer *answer) {
    int choice = scan_among(words, (const char *const[]){yes, no, NULL});
    if (choice >= 0)
        *answer = choice ? ANSWER_NO : ANSWER_YES;
    return choice >= 0;
}

#define READ_WORDS                                                                                 \
    "add words characters tagged conll fasta umdhmm csv join lines unlabelled column labels by "   \
    "header noheader"

/* `names` keeps the columns' names alive. */
static bool scan_data_option(Scanner *words, DataOptions *options, GPtrArray *names,
                             GError **error) {
    const char **columns[] = {&options->symbol_column, &options->label_column,
                              &options->group_column};
    int choice = scan_among(words, (const char *const[]){"column", "labels", "by", NULL});
    if (choice >= 0) {
        char *name = scan_name(words, ENDS_WORD, "a column's name or number", error);
        g_ptr_array_add(names, name);
        return (*columns[choice] = name);
    }
    choice = scan_among(words, data_kind_words);
    if (choice >= 0)
        options->kind = (DataKind)choice;
    else if (scan_keyword(words, "add"))
        options->add = true;
    else if (scan_keyword(words, "unlabelled") || scan_keyword(words, "unlabeled"))
        options->unlabelled = true;
    else if (!scan_answer(words, "join", "lines", &options->join) &&
             !scan_answer(words, "header", "noheader", &options->header))
        return refuse_option(words, "an option of `read`", READ_WORDS, error);
    return true;
}

static bool run_read(Call *call, GError **error) {
    g_autofree char *path = scan_path(&call->arguments, error);
    if (!path)
        return false;
    DataOptions options = {.kind = DATA_ANY};
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    while (!scan_done(&call->arguments))
        if (!scan_data_option(&call->arguments, &options, names, error))
            return false;
    g_autoptr(Stream) stream = NULL;
    g_autoptr(Source) source = open_source(call, path, &stream, error);
    Problem *problem = call_edit(call);
    if (!source || !data_read(problem, source, &options, call->notes, error))
        return false;
    Pen *pen = &call->report->pen;
    pen_use_model(pen, problem->model);
    if (call->session->host->prompting && !call->session->restricted)
        call_note(call, "The data is %s%s.", describe_data(pen, problem),
                  problem_current(problem)->labels ? ", with labels" : "");
    return true;
}

static bool run_save(Call *call, GError **error) {
    g_autofree char *path = scan_path(&call->arguments, error);
    if (!path || !call_end(call, error))
        return false;
    const Model *model = call_problem(call)->model;
    if (model_state_count(model) == 0 && model_is_chain(model))
        return FAIL(error, "there is no model to save");
    g_autoptr(GString) text = model_file_text(call_problem(call));
    if (text->len > MAX_TEXT_FILE_BYTES)
        return FAIL(error, "with its data this would be over the %d MB that a model file may have",
                    MAX_TEXT_FILE_BYTES / 1000000);
    if (!file_write(path, text->str, text->len, error))
        return false;
    recovery_discard(call->session);
    if (call->session->host->prompting)
        call_note(call, "Saved %s.", path);
    return true;
}

const Command file_commands[] = {
    {"load", "NAME | FILE", "load a built-in model, or one from a file",
     "A model file holds only definitions and data, so loading one cannot write or run anything.",
     "load casino", "@model @file", 0, run_load, NULL},
    {"read", "FILE [OPTION...]", "read sequences from a file, or - for a pipe",
     "It knows plain text with a sequence on each line, word/TAG text, CoNLL, FASTA, CSV and "
     "UMDHMM, gzipped or not; `words`, `characters`, `tagged`, `conll`, `fasta`, `csv` or `umdhmm` "
     "says which. The sequences replace the data, unless you say `add`. `join` makes one sequence "
     "of all the lines, and `unlabelled` ignores tags. In a table, `column NAME` picks the "
     "symbols, `labels NAME` the states, and `by NAME` what tells sequences apart; `header` or "
     "`noheader` says what the first row is. With no model, the file supplies the names.",
     "print best_path > path.txt; clear; read path.txt", "@file " READ_WORDS, 0, run_read, NULL},
    {"save", "FILE", "write the model and its data, exactly",
     "If the write fails, an existing file stays as it was.", "save coins.hmm", "@file",
     COMMAND_TRUSTED, run_save, NULL},
    {0},
};
