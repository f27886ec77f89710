libhmmlab_a_SOURCES += \
	src/tutor/lesson/exercise.c \
	src/tutor/lesson/exercise.h \
	src/tutor/lesson/lesson.c \
	src/tutor/lesson/lesson.h \
	src/tutor/lesson/lesson_parse.c \
	src/tutor/lesson/lesson_progress.c \
	src/tutor/lesson/lesson_progress.h \
	src/tutor/lesson/practice.c \
	src/tutor/lesson/worksheet.c
