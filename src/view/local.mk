libhmmlab_a_SOURCES += \
	src/view/derivation_panel.c \
	src/view/derivation_panel.h \
	src/view/input_line.c \
	src/view/input_line.h \
	src/view/keys.c \
	src/view/keys.h \
	src/view/message.c \
	src/view/message.h \
	src/view/quiz.c \
	src/view/quiz.h \
	src/view/screen.h \
	src/view/slides.c \
	src/view/slides.h
