libhmmlab_a_SOURCES += \
	src/shell/modes/exam.c \
	src/shell/modes/exam.h \
	src/shell/modes/lesson_player.c \
	src/shell/modes/lesson_player.h \
	src/shell/modes/new_model_wizard.c \
	src/shell/modes/new_model_wizard.h \
	src/shell/modes/present.c \
	src/shell/modes/present.h \
	src/shell/modes/rendered_lesson.c \
	src/shell/modes/rendered_lesson.h
