libhmmlab_a_SOURCES += \
	src/draw/diagram.c \
	src/draw/diagram.h \
	src/draw/diagram_boxes.c \
	src/draw/diagram_dot.c \
	src/draw/diagram_figure.c \
	src/draw/posterior_bars.c \
	src/draw/posterior_bars.h \
	src/draw/posterior_bins.c \
	src/draw/posterior_bins.h \
	src/draw/posterior_plot.c \
	src/draw/posterior_plot.h \
	src/draw/trellis_figure.c \
	src/draw/trellis_figure.h \
	src/draw/trellis_grid.c \
	src/draw/trellis_grid.h \
	src/draw/trellis_grid_arcs.c \
	src/draw/trellis_grid_layout.c \
	src/draw/trellis_grid_layout.h \
	src/draw/trellis_grid_terms.c \
	src/draw/trellis_snapshot.c \
	src/draw/trellis_snapshot.h
