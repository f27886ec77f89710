libhmmlab_a_SOURCES += \
	src/draw/map/figure.c \
	src/draw/map/heat_map.c \
	src/draw/map/heat_map.h \
	src/draw/map/map_series.c \
	src/draw/map/map_series.h
