#include "base/files.h"
#include "base/text.h"
#include "hmm/data/numeric_data.h"
#include "lang/define/model_file.h"
#include "lang/import/hmmlearn.h"
#include "lang/import/model_import.h"
#include "lang/matrix/matrix_text.h"
#include "lang/read/data.h"
#include "shell/autosave.h"
#include "shell/command.h"
#include "shell/link.h"
#include "shell/options.h"
#include "shell/overwrite.h"
#include "shell/pending_rows.h"
#include "show/report/model_table.h"
#include "show/write/output.h"

static const Option read_options[] = {
    {.kind = OPTION_INPUT, .value = "FILE", .required = true},
    {.kind = OPTION_CHOICE, .value = "KIND", .list_choices = data_format_words, .is_variant = true},
    {VARIANT_CHOICE("TYPE", WORDS("numbers", "symbols"))},
    {.word = "add", .is_variant = true},
    {.word = "unlabelled", .synonyms = "unlabeled=unlabelled", .is_variant = true},
    {VARIANT_CHOICE("ENDS", WORDS("join", "lines"))},
    {VARIANT_CHOICE("HEADER", WORDS("header", "noheader"))},
    {VARIANT_CHOICE("ORDER", WORDS("sorted", "unsorted"))},
    {VARIANT_CHOICE("DATES", WORDS("dayfirst", "monthfirst"))},
    {.word = "decimal",
     VARIANT_CHOICE("MARK", WORDS("point", "comma")),
     .what = "the decimal mark"},
    {.word = "column", .kind = OPTION_NAME, .value = "C", .what = "a column", .repeats = true},
    {.word = "to", .kind = OPTION_NAME, .value = "C", .what = "a column", .is_variant = true},
    {.word = "labels", .kind = OPTION_INPUT, .value = "C", .what = "a column or a file"},
    {.word = "by", .kind = OPTION_NAME, .value = "C", .what = "a column"},
    {0},
};

static const char read_details[] =
    "At the prompt it shows what it understood. Where a file has two readings it asks, or in a "
    "script gives the command for each. The sequences replace the data, unless you say `add`.\n\n"
    "`words`, `characters`, `tagged`, `conll`, `fasta`, `csv` or `umdhmm` names the kind of file. "
    "A line is a sequence, but with one word on each, a blank line ends one; `join` and `lines` "
    "change that. `labels FILE` takes states from a second file, and `unlabelled` ignores tags.\n\n"
    "In a table, `column A` picks the data, `column A B` two channels, `labels C` the states, and "
    "`by C` what tells sequences apart. `lines` or `column FIRST to LAST` reads along the rows.\n\n"
    "`header` or `noheader` says what the first row is, `numbers` or `symbols` what the cells are, "
    "and `decimal point` or `decimal comma` how to read 1.200.\n\n"
    "Rows follow their dates: `sorted` sorts them, `unsorted` keeps the file's order, and "
    "`dayfirst` or `monthfirst` says how to read 3/2.";

/* For a choice between two words, of which the first means yes. */
static TriState tri_state_of(const Call *call, const char *key) {
    if (!call_given(call, key))
        return TRI_AUTO;
    return call_choice(call, key, 0) == 0 ? TRI_YES : TRI_NO;
}

static bool take_options(const Call *call, DataOptions *options, GError **error) {
    *options = (DataOptions){.format = call_text(call, "KIND"),
                             .add = call_given(call, "add"),
                             .unlabelled = call_given(call, "unlabelled"),
                             .numbers = tri_state_of(call, "TYPE"),
                             .join = tri_state_of(call, "ENDS"),
                             .header = tri_state_of(call, "HEADER"),
                             .day_first = tri_state_of(call, "DATES"),
                             .sorted = tri_state_of(call, "ORDER"),
                             .last_column = call_text(call, "to"),
                             .label_column = call_text(call, "labels"),
                             .group_column = call_text(call, "by")};
    if (call_given(call, "decimal"))
        options->decimal_mark = tri_state_of(call, "decimal") == TRI_YES ? '.' : ',';
    g_autoptr(GPtrArray) columns = call_texts(call, "column");
    if (columns->len > MAX_CHANNELS)
        return FAIL(error, "the data may have at most %d channels", MAX_CHANNELS);
    for (guint c = 0; c < columns->len; c++)
        options->columns[c] = columns->pdata[c];
    return true;
}

/* The prompt opens with a model that measurements have no use for. If that is stored, so that
 * nothing is lost, it makes way for them. */
static bool should_make_way(Call *call, const char *path, const DataOptions *options) {
    const Model *model = call_workspace(call)->model;
    if (!call->session->host->prompting || autosave_is_unsaved(call->session))
        return false;
    if (options->add || options->label_file || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    if (!model_has_rows(model) || model_is_numeric(model) || names_are_numbers(model->symbols))
        return false;
    g_autoptr(TextReader) input = call_open_text(call, path, NULL);
    return input && data_holds_numbers(input, options);
}

static void show_what_was_read(Call *call, const char *outright) {
    enum { SHOWN = 10 };
    const Workspace *workspace = call->changed;
    const Sequence *first = workspace_current(workspace);
    size_t length = sequence_length(first);
    Formatter *fmt = &call->report->fmt;
    fmt_use_model(fmt, workspace->model);
    g_autoptr(GString) text = g_string_new(describe_data(fmt, workspace));
    if (first->channels > 1)
        g_string_append_printf(text, ", in %d channels", first->channels);
    if (first->labels)
        g_string_append(text, ", with labels");
    g_autofree char *from = sequence_date(first, 0);
    g_autofree char *to = sequence_date(first, length - 1);
    if (from && workspace->data.count == 1)
        g_string_append_printf(text, ", from %s to %s", from, to);
    call_note(call, "The data is %s.", text->str);
    if (workspace->data.count > 1 || length > SHOWN) {
        size_t shown = first->channels ? MAX(1, 6 / first->channels) : SHOWN;
        const char *which = workspace->data.count > 1 ? "The first" : "It";
        call_note(call, "%s begins %s%s", which,
                  fmt_symbols(fmt, first, 0, MIN(length, shown), SHOWN),
                  length > shown ? " …" : "");
    }
    if (*outright)
        call_note(call, "In full, that was `%s%s`.", call->statement, outright);
}

static bool run_read(Call *call, GError **error) {
    const char *path = call_text(call, "FILE");
    DataOptions options;
    if (!take_options(call, &options, error))
        return false;
    const char *labels = options.label_column;
    bool labels_are_file = labels && labels[strspn(labels, G_CSET_DIGITS)] &&
                           g_file_test(labels, G_FILE_TEST_EXISTS) &&
                           !g_file_test(labels, G_FILE_TEST_IS_DIR);
    g_autoptr(TextReader) label_file = labels_are_file ? call_open_text(call, labels, error) : NULL;
    if (labels_are_file && !label_file)
        return false;
    options.label_file = label_file;
    g_autoptr(TextReader) input = call_open_text(call, path, error);
    if (!input)
        return false;
    g_autofree char *outright = data_read(call_edit(call), input, &options, call->notes, error);
    if (!outright && should_make_way(call, path, &options)) {
        g_clear_error(error);
        g_ptr_array_set_size(call->notes, 0);
        call_note(call, "The model in hand cannot take numbers, so it was put away. `undo` brings "
                        "it back.");
        call_replace(call, workspace_new());
        g_autoptr(TextReader) again = call_open_text(call, path, error);
        outright = again ? data_read(call->changed, again, &options, call->notes, error) : NULL;
    }
    if (!outright)
        return false;
    call->data_is_stored = !options.add || !call_workspace(call)->data.count;
    if (call->session->host->prompting && !call->session->restricted)
        show_what_was_read(call, outright);
    return true;
}

static bool take_matrix_options(const Call *call, MatrixOptions *options, GError **error) {
    *options = (MatrixOptions){.part = (Part)call_choice(call, "PART", PART_COUNT),
                               .header = tri_state_of(call, "HEADER"),
                               .row_names = tri_state_of(call, "ROWNAMES"),
                               .transposed = call_given(call, "transposed"),
                               .ordered = call_given(call, "ordered")};
    if (options->part == PART_COUNT && call->given->len > 1)
        return FAIL(error, "that option is for a table, so say which part of the model it holds: "
                           "start, transition, end or emission");
    return true;
}

static Workspace *load_workspace(Call *call, const char *name, const MatrixOptions *options,
                                 GError **error) {
    if (options->part == PART_COUNT && !g_str_equal(name, "-"))
        return model_open(name, &call->session->host->progress, call->notes, error);
    g_autoptr(TextReader) input = call_open_text(call, name, error);
    return input ? model_import(call_workspace(call), input, options, call->notes, error) : NULL;
}

static bool run_load(Call *call, GError **error) {
    const char *name = call_text(call, "NAME|FILE");
    MatrixOptions options;
    if (!take_matrix_options(call, &options, error))
        return false;
    g_autoptr(GError) fault = NULL;
    Workspace *workspace = load_workspace(call, name, &options, &fault);
    if (!workspace) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return false;
    }
    if (options.part == PART_COUNT)
        autosave_set_aside(call->session);
    if (fault) {
        pending_rows_hold(call->session, workspace, g_steal_pointer(&fault));
        return true;
    }
    call->is_stored = options.part == PART_COUNT;
    if (call->is_stored && !g_str_equal(name, "-") && !model_is_built_in(name))
        overwrite_note_loaded(call->session, name);
    call_replace(call, workspace);
    Formatter *fmt = &call->report->fmt;
    fmt_use_model(fmt, workspace->model);
    if (call->session->host->prompting && !call->session->restricted)
        call_note(call, "%s: %s; %s.", workspace->model->title ? workspace->model->title : name,
                  describe_model(fmt, workspace->model), describe_data(fmt, workspace));
    return true;
}

static bool save_for_hmmlearn(Call *call, const char *path, GError **error) {
    g_autoptr(GString) text = hmmlearn_text(call_workspace(call)->model, error);
    if (!text ||
        !overwrite_files(call->session, &(Target){path, send_string, text, true}, 1, error))
        return false;
    if (call->session->host->prompting)
        call_note(call, "Saved %s for hmmlearn%s.", path,
                  call_workspace(call)->data.count ? ", without the data" : "");
    return true;
}

/* The command that could write a file of this format. */
static const char *command_for(Format format) {
    if (format == FORMAT_BED)
        return "decode";
    if (format == FORMAT_FASTA)
        return "align";
    return format >= FORMAT_SVG ? "draw model" : "show";
}

static bool run_save(Call *call, GError **error) {
    const char *path = call_text(call, "FILE");
    const Model *model = call_workspace(call)->model;
    if (model_state_count(model) == 0 && model_is_chain(model))
        return FAIL(error, "there is no model to save");
    Format format = FORMAT_TEXT;
    if (format_of_path(path, &format, NULL) && format == FORMAT_JSON)
        return save_for_hmmlearn(call, path, error);
    if (format != FORMAT_TEXT)
        return FAIL(error,
                    "`save` writes a model file, such as my.hmm, or my.json for hmmlearn. For %s, "
                    "type `%s > %s`",
                    format_words[format], command_for(format), path);
    g_autoptr(GString) text = model_file_text(call_workspace(call), error);
    if (!text ||
        !overwrite_files(call->session, &(Target){path, send_string, text, true}, 1, error))
        return false;
    if (file_is_ordinary(path))
        autosave_discard(call->session);
    if (model_file_rounds(model))
        call_note(call, "Some fractions are too long for a model file, so it has them rounded.");
    if (call->session->host->prompting)
        call_note(call, "Saved %s.", path);
    return true;
}

const Command file_commands[] = {
    {.name = "load",
     .options = OPTIONS(
         {.kind = OPTION_INPUT, .value = "NAME|FILE", .offers = "@model", .required = true},
         {.kind = OPTION_CHOICE, .value = "PART", .choices = part_words},
         {.kind = OPTION_CHOICE, .value = "HEADER", .choices = WORDS("header", "noheader")},
         {.kind = OPTION_CHOICE, .value = "ROWNAMES", .choices = WORDS("rownames", "norownames")},
         {.word = "transposed"}, {.word = "ordered"}),
     .summary = "load a built-in model, or one from a file",
     .details = "A file may be hmmlab's own, hmmlearn's JSON, UMDHMM's, HMMER3's or a Rosalind "
                "problem. None can write or run anything. With a part, such as `transition`, the "
                "file is a matrix in CSV, Markdown or brackets, which goes into the model in hand. "
                "Its names are matched to the model's, unless you say `ordered`. `transposed` "
                "reads its columns as rows. `header` and `rownames` say where its names are.",
     .example = "load casino",
     .run = run_load},
    {.name = "read",
     .options = read_options,
     .summary = "read sequences from a file, or - for a pipe",
     .details = read_details,
     .example = "print best_path > path.txt; clear; read path.txt",
     .run = run_read},
    {.name = "save",
     .options = OPTIONS({.kind = OPTION_OUTPUT, .value = "FILE", .required = true}),
     .summary = "write the model and its data, exactly",
     .details = "A name that ends in .json gets the model alone, as hmmlearn takes it. If the "
                "write fails, an existing file stays as it was. At the prompt it asks before it "
                "replaces other work, and `recover FILE` puts back what was replaced.",
     .example = "save coins.hmm",
     .flags = COMMAND_TRUSTED,
     .run = run_save},
    {.name = "share",
     .options = OPTIONS({.kind = OPTION_REST, .value = "COMMAND", .offers = "@command"}),
     .summary = "print a link that opens this model in a browser",
     .details = "The link holds the model, its data and your settings, and then runs the command, "
                "or several in double quotes. It leads to hmmlab.html, or to the address in "
                "$HMMLAB_URL. A link has no more rights than a lesson.",
     .example = "share step viterbi",
     .flags = COMMAND_WRITES,
     .run = run_share},
    {0},
};
