libhmmlab_a_SOURCES += \
	src/report/tracking/belief_text.c \
	src/report/tracking/belief_text.h \
	src/report/tracking/filter_table.c \
	src/report/tracking/filter_table.h \
	src/report/tracking/particle_table.c \
	src/report/tracking/particle_table.h
