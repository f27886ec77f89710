libhmmlab_a_SOURCES += \
	src/view/train/draw.c \
	src/view/train/questions.c \
	src/view/train/round_table.c \
	src/view/train/state.h \
	src/view/train/train_view.c \
	src/view/train/train_view.h
