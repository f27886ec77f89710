libhmmlab_a_SOURCES += \
	src/draw/diagram/boxes.c \
	src/draw/diagram/boxes.h \
	src/draw/diagram/diagram.c \
	src/draw/diagram/diagram.h \
	src/draw/diagram/dot.c \
	src/draw/diagram/dot.h \
	src/draw/diagram/figure.c \
	src/draw/diagram/figure.h \
	src/draw/diagram/labels.c \
	src/draw/diagram/labels.h
