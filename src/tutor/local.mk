libhmmlab_a_SOURCES += \
	src/shell/classroom.c src/shell/classroom.h \
	src/shell/commands_study.c \
	src/shell/present.c src/shell/present.h \
	src/shell/stage.c src/shell/stage.h \
	src/tutor/answer.c src/tutor/answer.h \
	src/tutor/answer_path.c src/tutor/answer_path.h \
	src/tutor/audit.c src/tutor/audit.h \
	src/tutor/exercise.c src/tutor/exercise.h \
	src/tutor/figure.c src/tutor/figure.h \
	src/tutor/grade.c src/tutor/grade.h \
	src/tutor/labels.c src/tutor/labels.h \
	src/tutor/lesson.c src/tutor/lesson.h src/tutor/lesson_parse.c \
	src/tutor/marker.c src/tutor/marker.h \
	src/tutor/marking.c src/tutor/marking.h \
	src/tutor/mistakes.c src/tutor/mistakes.h \
	src/tutor/paper.c src/tutor/paper.h \
	src/tutor/practice.c \
	src/tutor/progress.c src/tutor/progress.h \
	src/tutor/replace.c src/tutor/replace.h \
	src/tutor/rework.c src/tutor/rework.h \
	src/tutor/sheet.c src/tutor/sheet.h \
	src/tutor/slip.c src/tutor/slip.h \
	src/tutor/summary.c src/tutor/summary.h \
	src/tutor/survey.c src/tutor/survey.h \
	src/tutor/worksheet.c \
	src/view/slides.c src/view/slides.h

TESTS += \
	tests/cli/check_test.py \
	tests/cli/fair_marks_test.py \
	tests/cli/grade_test.py \
	tests/cli/lessons_test.py \
	tests/cli/practice_test.py

if HAVE_CHECK
check_PROGRAMS += tests/fuzz/tutor_replay
tests_fuzz_tutor_replay_SOURCES = tests/fuzz/tutor.c tests/fuzz/replay.c
tests_fuzz_tutor_replay_LDADD = $(TEST_LIBS)
endif
