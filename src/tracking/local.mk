libhmmlab_a_SOURCES += \
	src/tracking/filter.c \
	src/tracking/filter.h \
	src/tracking/particles.c \
	src/tracking/particles.h
