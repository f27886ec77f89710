#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "format/model_file.h"
#include "render/model_table.h"
#include "shell/draft.h"
#include "shell/recovery.h"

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
    {"save", "FILE", "write the model and its data, exactly",
     "If the write fails, an existing file stays as it was.", "save coins.hmm", "@file",
     COMMAND_TRUSTED, run_save, NULL},
    {0},
};
