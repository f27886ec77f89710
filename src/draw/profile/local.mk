libhmmlab_a_SOURCES += \
	src/draw/profile/diagram_figure.c \
	src/draw/profile/diagram_figure.h \
	src/draw/profile/diagram_grid.c \
	src/draw/profile/diagram_grid.h \
	src/draw/profile/layers.c \
	src/draw/profile/layers.h \
	src/draw/profile/logo.c \
	src/draw/profile/logo.h \
	src/draw/profile/path_lines.c \
	src/draw/profile/path_lines.h \
	src/draw/profile/trellis_figure.c \
	src/draw/profile/trellis_figure.h \
	src/draw/profile/trellis_grid.c \
	src/draw/profile/trellis_grid.h
