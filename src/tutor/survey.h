/* Finds the table in a student's file. Labels such as 1 2 3 may be states or times, and may be
 * missing, so it tries each way of reading the file and keeps the one that makes most sense. */
#pragma once

#include "tutor/marking.h"
#include "tutor/paper.h"

typedef struct {
    Layout layout;
    bool across;
    bool is_named; /* the file or the user said which table it is */
    GPtrArray *sheets;
} Survey;

void survey_clear(Survey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

/* `algorithm` is -1 if the file is to decide. False if it holds no such table. */
bool survey_file(Survey *survey, Marker *marker, const Paper *paper, int algorithm, GError **error);
