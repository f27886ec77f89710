libhmmlab_a_SOURCES += \
	src/tutor/lesson/concepts.c \
	src/tutor/lesson/concepts.h \
	src/tutor/lesson/course.c \
	src/tutor/lesson/course.h \
	src/tutor/lesson/lesson.c \
	src/tutor/lesson/lesson.h \
	src/tutor/lesson/lesson_parse.c \
	src/tutor/lesson/question.c \
	src/tutor/lesson/question.h \
	src/tutor/lesson/student_record.c \
	src/tutor/lesson/student_record.h
