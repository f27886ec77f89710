/* Finds the table in a student's file. Labels such as 1 2 3 may be states or times, and may be
 * missing, so it tries each way of reading the file and keeps the one that makes most sense. */
#pragma once

#include "tutor/marking.h"

typedef struct {
    Layout layout;
    bool across;
    bool is_named; /* the file or the user said which table it is */
    size_t spare;  /* rows of numbers that are no part of it */
    GPtrArray *sheets;
} Survey;

void survey_clear(Survey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

/* `algorithm` is -1 if the file is to decide. False if it holds no such table. */
bool survey_file(Survey *survey, Marker *marker, const char *text, const char *name, int algorithm);
