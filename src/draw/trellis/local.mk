libhmmlab_a_SOURCES += \
	src/draw/trellis/figure.c \
	src/draw/trellis/figure.h \
	src/draw/trellis/grid.c \
	src/draw/trellis/grid.h \
	src/draw/trellis/grid_arcs.c \
	src/draw/trellis/grid_arcs.h \
	src/draw/trellis/grid_cells.c \
	src/draw/trellis/grid_cells.h \
	src/draw/trellis/grid_layout.c \
	src/draw/trellis/grid_layout.h \
	src/draw/trellis/grid_silent.c \
	src/draw/trellis/grid_silent.h \
	src/draw/trellis/grid_terms.c \
	src/draw/trellis/grid_terms.h \
	src/draw/trellis/snapshot.c \
	src/draw/trellis/snapshot.h
