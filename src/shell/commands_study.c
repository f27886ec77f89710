#include "shell/command.h"

const Command study_commands[] = {
    {0},
};
