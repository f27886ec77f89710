#include "shell/command.h"

#include "base/text.h"
#include "base/topic.h"

static const CommandGroup core_groups[] = {
    {"Defining a model", definition_commands},
    {"Working with models", model_commands},
    {"Files", file_commands},
    {"Data", data_commands},
    {"Tables and answers", table_commands},
    {"The chain", prediction_commands},
    {"The view", view_commands},
    {"Pictures and decoding", picture_commands},
    {"Learning", learning_commands},
    {"Study", tutor_commands},
};

/* These come after the topics. */
static const CommandGroup last_groups[] = {
    {"Settings", setting_commands},
    {"Help", help_commands},
    {"Other", other_commands},
};

CommandGroup *command_groups(void) {
    enum { USUAL_GROUPS = 30 };
    GArray *groups = g_array_sized_new(TRUE, FALSE, sizeof(CommandGroup), USUAL_GROUPS);
    g_array_append_vals(groups, core_groups, G_N_ELEMENTS(core_groups));
    for (const Topic *const *topic = topics; *topic; topic++) {
        CommandGroup group = {(*topic)->title, (*topic)->commands};
        if (group.commands)
            g_array_append_val(groups, group);
    }
    g_array_append_vals(groups, last_groups, G_N_ELEMENTS(last_groups));
    return (CommandGroup *)(void *)g_array_free(groups, FALSE);
}

#define FOR_EACH_COMMAND(command, groups)                                                          \
    for (const CommandGroup *group = (groups); group->title; group++)                              \
        for (const Command *(command) = group->commands; (command)->name; (command)++)

static GStrv aliases_of(const Command *command) {
    return g_strsplit(command->alias ? command->alias : "", ", ", -1);
}

static bool is_called(const Command *command, const char *name) {
    if (*name == *command->name && g_str_equal(name, command->name))
        return true;
    if (!command->alias || !strstr(command->alias, name))
        return false;
    g_auto(GStrv) aliases = aliases_of(command);
    return g_strv_contains((const char *const *)aliases, name);
}

const Command *command_find(const char *name) {
    g_autofree CommandGroup *groups = command_groups();
    FOR_EACH_COMMAND (command, groups)
        if (is_called(command, name))
            return command;
    return NULL;
}

const char *command_second_word(const Command *command) {
    const char *space = strchr(command->name, ' ');
    return space ? space + 1 : NULL;
}

const Command **command_family(const Command *first) {
    g_autofree CommandGroup *groups = command_groups();
    size_t length = strlen(first->name);
    GPtrArray *family = g_ptr_array_new();
    FOR_EACH_COMMAND (command, groups) {
        const char *name = command->name;
        if (*name == *first->name && strncmp(name, first->name, length) == 0 && name[length] == ' ')
            g_ptr_array_add(family, (gpointer)command);
    }
    g_ptr_array_add(family, NULL);
    return (const Command **)g_ptr_array_free(family, FALSE);
}

const Command *command_with_second_word(const Command *first, char *arguments,
                                        const Names *states) {
    g_autofree const Command **family = command_family(first);
    Scanner words = {arguments};
    for (bool is_next = true; *family && !scan_done(&words); is_next = false) {
        char *start = arguments + (words.at - arguments);
        g_autofree char *word = scan_name(&words, ENDS_WORD, "", NULL);
        if (!word)
            break;
        if (*start == '"')
            continue;
        if (first->flags & COMMAND_TAKES_STATES && names_find(states, word) >= 0)
            break;
        g_autofree char *lower = g_ascii_strdown(word, -1);
        g_autofree char *name = g_strconcat(first->name, " ", lower, NULL);
        const Command *command = command_find(name);
        if (command && (is_next || command->flags & COMMAND_ANY_ORDER)) {
            memset(start, ' ', (size_t)(words.at - start));
            return command;
        }
    }
    return first;
}

GStrv command_names(void) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autofree CommandGroup *groups = command_groups();
    FOR_EACH_COMMAND (command, groups) {
        if (command_second_word(command))
            continue;
        g_auto(GStrv) aliases = aliases_of(command);
        g_strv_builder_add(names, command->name);
        g_strv_builder_addv(names, (const char **)aliases);
    }
    return g_strv_builder_end(names);
}

char *command_usage(const Command *command, bool folds_variants) {
    GString *usage = g_string_new(command->name);
    options_append_usage(usage, command->options, folds_variants);
    if (command->run)
        return g_string_free(usage, FALSE);
    g_autofree const Command **family = command_family(command);
    for (const Command **member = family; *member; member++)
        g_string_append_printf(usage, "%s%s", member == family ? " " : " | ",
                               command_second_word(*member));
    return g_string_free(usage, FALSE);
}

bool command_fail_unknown(const char *word, GError **error) {
    g_auto(GStrv) names = command_names();
    g_autofree char *shown = text_shorten(word, 30);
    const char *near = text_nearest(word, (const char *const *)names, g_strv_length(names));
    if (near)
        return FAIL(error, "'%s' is not a command. Did you mean '%s'?", shown, near);
    return FAIL(error, "'%s' is not a command; `help commands` lists them", shown);
}

bool call_parse(Call *call, GError **error) {
    const Command *command = call->command;
    call->given = arguments_parse(command->options, &call->arguments,
                                  call_workspace(call)->model->states, error);
    if (!call->given)
        return false;
    bool reads_rest = false;
    FOR_EACH_OPTION (option, command->options)
        reads_rest |= option->kind == OPTION_REST;
    if (!reads_rest && !call_end(call, error))
        return false;
    if (!command->run) {
        g_autofree char *usage = command_usage(command, false);
        return FAIL(error, "a second word is missing. Write it as `%s`", usage);
    }
    return arguments_check_required(command->options, call->given, error);
}

bool call_given(const Call *call, const char *key) {
    return arguments_find(call->given, key);
}

const char *call_text(const Call *call, const char *key) {
    const Argument *argument = arguments_find(call->given, key);
    return argument ? argument->text : NULL;
}

GPtrArray *call_texts(const Call *call, const char *key) {
    GPtrArray *texts = g_ptr_array_new();
    for (guint a = 0; a < call->given->len; a++) {
        const Argument *argument = &g_array_index(call->given, Argument, a);
        if (g_str_equal(option_key(argument->option), key))
            g_ptr_array_add(texts, argument->text);
    }
    return texts;
}

int call_choice(const Call *call, const char *key, int otherwise) {
    const Argument *argument = arguments_find(call->given, key);
    return argument && argument->choice >= 0 ? argument->choice : otherwise;
}

gint64 call_integer(const Call *call, const char *key, gint64 otherwise) {
    const Argument *argument = arguments_find(call->given, key);
    if (!argument || argument->choice >= 0)
        return otherwise;
    return g_ascii_strtoll(argument->text, NULL, 10);
}

bool call_integer_within(const Call *call, const char *key, gint64 least, gint64 most,
                         gint64 *value, GError **error) {
    const Argument *argument = arguments_find(call->given, key);
    return !argument || scan_integer(&(Scanner){argument->text}, argument->option->what, least,
                                     most, value, error);
}

Workspace *call_edit(Call *call) {
    if (!call->changed)
        call->changed = workspace_copy(call_workspace(call));
    return call->changed;
}

void call_replace(Call *call, Workspace *workspace) {
    workspace_free(call->changed);
    call->changed = workspace;
}

GRand *call_random(Call *call) {
    if (!call->random)
        call->random = g_rand_copy(call->session->random);
    return call->random;
}

void call_note(Call *call, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_ptr_array_add(call->notes, g_strdup_vprintf(format, args));
    va_end(args);
}

bool call_end(Call *call, GError **error) {
    if (scan_end(&call->arguments, error))
        return true;
    const Command *command = call->command;
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    options_add_words(known, command->options);
    g_autofree const Command **family = command_family(command);
    for (const Command **member = family; *member; member++)
        g_ptr_array_add(known, g_strdup(command_second_word(*member)));
    g_autofree char *word = scan_name(&(Scanner){call->arguments.at}, ENDS_WORD, "", NULL);
    const char *near =
        word ? text_nearest(word, (const char *const *)known->pdata, known->len) : NULL;
    if (near && !g_str_equal(near, word)) {
        error_append(error, ". Did you mean '%s'?", near);
        return false;
    }
    if (*family && !command->options) {
        g_ptr_array_add(known, NULL);
        g_autofree char *list = g_strjoinv(", ", (char **)known->pdata);
        error_append(error, ". After `%s` can come: %s", command->name, list);
        if (command->run)
            error_append(error, ". Or type `%s` alone", command->name);
        return false;
    }
    g_autofree char *usage = command_usage(command, false);
    error_append(error, ". Write it as `%s`", usage);
    if (*family && command->run)
        error_append(error, ", or see `help %s`", command->name);
    /* The usage does not spell these out. */
    FOR_EACH_OPTION (option, command->options) {
        if (!option->list_choices)
            continue;
        g_auto(GStrv) choices = option_choices(option);
        g_autofree char *list = g_strjoinv(" ", choices);
        error_append(error, ". %s is one of: %s", option->value, list);
    }
    return false;
}

bool call_show(Call *call, Screen *screen) {
    Host *host = call->session->host;
    return call->report->target.terminal && host->show(host, screen);
}
