libhmmlab_a_SOURCES += \
	src/model/transform/convert.c \
	src/model/transform/convert.h \
	src/model/transform/normalize.c \
	src/model/transform/normalize.h \
	src/model/transform/randomize.c \
	src/model/transform/randomize.h \
	src/model/transform/remove_silent.c \
	src/model/transform/remove_silent.h
