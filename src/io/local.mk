libhmmlab_a_SOURCES += \
	src/io/text_reader.c \
	src/io/text_reader.h
