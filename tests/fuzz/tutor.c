/* Lessons, tables to grade, answers and records of progress. The first byte says which. */
#include "base/files.h"
#include "base/text.h"
#include "format/model_file.h"
#include "render/export/output.h"
#include "target.h"
#include "tutor/answer.h"
#include "tutor/grade.h"
#include "tutor/lesson.h"
#include "tutor/progress.h"

#include <stdlib.h>

static void try_lesson(Study *study, Report *report, const char *text) {
    g_autoptr(Lesson) lesson = lesson_parse(text, "fuzz", NULL);
    for (guint s = 0; lesson && s < lesson->scenes->len; s++) {
        const GArray *pieces = lesson_scene(lesson, s)->pieces;
        for (guint p = 0; p < pieces->len; p++) {
            const char *words = g_array_index(pieces, Piece, p).text;
            if (text_has_control(words))
                abort();
            lesson_fill(study, &report->pen, words, NULL);
        }
    }
}

static void try_answer(Study *study, Report *report, const char *text) {
    static const char *const questions[] = {"alpha(2,3)", "xi(1,2,3)", "best_path", "psi(2,3)",
                                            "ln(likelihood)"};
    for (size_t q = 0; q < G_N_ELEMENTS(questions) && !text_has_control(text); q++) {
        Verdict verdict;
        if (answer_check_expression(study, &report->pen, questions[q], text, true, &verdict, NULL))
            report_verdict(report, &verdict);
    }
}

static void try_progress(const GString *bytes) {
    g_auto(Progress) progress = {0};
    progress_parse(&progress, bytes->str, bytes->len);
    g_autofree char *latest = progress_latest(&progress);
    progress_place(&progress, latest ? latest : "tour");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { LESSON, GRADE, ANSWER, PROGRESS, PARSERS };
    if (!size)
        return 0;
    int parser = data[0] % PARSERS;
    g_autoptr(GString) text = g_string_new_len((const char *)data + 1, (gssize)size - 1);
    if (parser == PROGRESS)
        try_progress(text);
    if (parser == PROGRESS || !text_from_bytes(text, "fuzz", NULL))
        return 0;
    g_autofree char *coin = g_strdup(builtin_model("coin"));
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Problem) problem = model_file_parse(coin, "coin", notes, NULL);
    g_autoptr(Study) study = study_new(problem, ARITHMETIC_AUTO, NULL);
    g_autoptr(Report) report = report_new(problem->model, (Numbers){0}, (Page){.width = 80});
    if (parser == GRADE)
        report_grade(report, study, text->str, "fuzz", (Wanted){-1, -1}, NULL);
    else
        (parser == LESSON ? try_lesson : try_answer)(study, report, text->str);
    g_autoptr(GString) written = report_write(report, NULL);
    if (text_has_control(g_strdelimit(written->str, "\n", ' ')))
        abort();
    return 0;
}
