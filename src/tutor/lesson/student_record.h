/* What is kept of a student's work: places in lessons, first tries by topic, and mistakes. */
#pragma once

#include "base/error.h"

typedef struct {
    GKeyFile *file;
    bool may_store; /* false if the file is from a later hmmlab, or cannot be read or set aside */
    bool has_changed;
    int lock; /* a descriptor + 1, or 0 */
} StudentRecord;

/* Other running copies wait until it is closed. Both do all that they can, and set `warning`,
 * unless it is set already, if the user should be told something. */
void record_open(StudentRecord *record, GError **warning);
/* Stores it, if it has changed. */
void record_close(StudentRecord *record, GError **warning);
/* Stores nothing. */
void record_clear(StudentRecord *record);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StudentRecord, record_clear)

/* False, leaving it empty, if the bytes are damaged. */
bool record_parse(StudentRecord *record, const char *bytes, size_t length);

/* How a question first went. These are the letters of the file. */
typedef enum { TRY_RIGHT = 'r', TRY_WRONG = 'w', TRY_SKIPPED = 's', TRY_NONE = '-' } Try;

typedef struct {
    guint page; /* where to resume, from 0 */
    bool is_done;
    guint right, wrong, skipped; /* of its questions */
} LessonRecord;

LessonRecord record_lesson(const StudentRecord *record, const char *lesson);
/* The lesson whose page was last set, or NULL. */
char *record_latest_lesson(const StudentRecord *record);
void record_set_page(StudentRecord *record, const char *lesson, guint page);
/* It is done, and stays so, unless most of its questions were skipped. */
void record_finish_lesson(StudentRecord *record, const char *lesson);
/* Returns whether the question is new. One that was skipped and is now answered counts as wrong,
 * since its answer has been shown. */
bool record_add_lesson_try(StudentRecord *record, const char *lesson, guint question, Try outcome);

typedef struct {
    guint right, asked;
    guint latest_right, latest_asked; /* the last few */
} TopicRecord;

TopicRecord record_topic(const StudentRecord *record, const char *topic);
/* Those with any tries, in the order in which they were begun. */
GStrv record_topics(const StudentRecord *record);
void record_add_try(StudentRecord *record, const char *topic, bool is_right);
/* Whether its latest tries call for more practice. */
bool topic_is_weak(TopicRecord topic);

/* Each list keeps only its latest entries, the oldest first. */
typedef enum { RECORD_MISTAKES, RECORD_EXAMS } RecordList;
GStrv record_list(const StudentRecord *record, RecordList list);
void record_append(StudentRecord *record, RecordList list, const char *entry);
