libhmmlab_a_SOURCES += \
	src/shell/commands_study.c \
	src/tutor/answer.c src/tutor/answer.h \
	src/tutor/answer_path.c src/tutor/answer_path.h \
	src/tutor/mistakes.c src/tutor/mistakes.h \
	src/tutor/reading.c src/tutor/reading.h \
	src/tutor/slip.c src/tutor/slip.h
