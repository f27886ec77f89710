libhmmlab_a_SOURCES += \
	src/view/field.c \
	src/view/field.h \
	src/view/keys.c \
	src/view/keys.h \
	src/view/model_panel.c \
	src/view/model_panel.h \
	src/view/panel.c \
	src/view/panel.h \
	src/view/screen.h \
	src/view/time_down.c \
	src/view/time_down.h \
	src/view/train_draw.c \
	src/view/train_sheet.c \
	src/view/train_state.h \
	src/view/train_view.c \
	src/view/train_view.h \
	src/view/trellis_draw.c \
	src/view/trellis_edit.c \
	src/view/trellis_keys.c \
	src/view/trellis_quiz.c \
	src/view/trellis_state.h \
	src/view/trellis_steps.c \
	src/view/trellis_view.c \
	src/view/trellis_view.h
