libhmmlab_a_SOURCES += \
	src/view/trellis/bindings.c \
	src/view/trellis/draw.c \
	src/view/trellis/map.c \
	src/view/trellis/model_panel.c \
	src/view/trellis/model_panel.h \
	src/view/trellis/panel.c \
	src/view/trellis/questions.c \
	src/view/trellis/state.h \
	src/view/trellis/steps.c \
	src/view/trellis/table_view.c \
	src/view/trellis/table_view.h \
	src/view/trellis/trellis_view.c \
	src/view/trellis/trellis_view.h \
	src/view/trellis/what_if.c
