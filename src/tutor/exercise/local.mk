libhmmlab_a_SOURCES += \
	src/tutor/exercise/absorption_kind.c \
	src/tutor/exercise/core_kinds.c \
	src/tutor/exercise/earlier_answers.c \
	src/tutor/exercise/earlier_answers.h \
	src/tutor/exercise/exam_paper.c \
	src/tutor/exercise/exam_paper.h \
	src/tutor/exercise/exercise.c \
	src/tutor/exercise/exercise.h \
	src/tutor/exercise/generate.c \
	src/tutor/exercise/generate.h \
	src/tutor/exercise/kinds.c \
	src/tutor/exercise/kinds.h \
	src/tutor/exercise/marks.c \
	src/tutor/exercise/marks.h \
	src/tutor/exercise/practice.c \
	src/tutor/exercise/practice.h \
	src/tutor/exercise/random_problem.c \
	src/tutor/exercise/random_problem.h \
	src/tutor/exercise/silent_kind.c \
	src/tutor/exercise/tracking_kinds.c \
	src/tutor/exercise/weak_topics.c \
	src/tutor/exercise/weak_topics.h
