libhmmlab_a_SOURCES += \
	src/learn/reestimate.c \
	src/learn/reestimate.h \
	src/learn/restarts.c \
	src/learn/restarts.h \
	src/learn/train.c \
	src/learn/train.h
