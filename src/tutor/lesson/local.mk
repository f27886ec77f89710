libhmmlab_a_SOURCES += \
	src/tutor/lesson/lesson.c \
	src/tutor/lesson/lesson.h \
	src/tutor/lesson/lesson_parse.c \
	src/tutor/lesson/lesson_progress.c \
	src/tutor/lesson/lesson_progress.h
