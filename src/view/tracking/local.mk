libhmmlab_a_SOURCES += \
	src/view/tracking/bars.c \
	src/view/tracking/draw_filter.c \
	src/view/tracking/draw_particles.c \
	src/view/tracking/observe.c \
	src/view/tracking/state.h \
	src/view/tracking/tracking_view.c \
	src/view/tracking/tracking_view.h
