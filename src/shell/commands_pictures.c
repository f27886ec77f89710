#include "shell/command.h"

const Command picture_commands[] = {
    {0},
};
