libhmmlab_a_SOURCES += \
	src/data/alignment.c \
	src/data/alignment.h \
	src/data/byte_map.c \
	src/data/byte_map.h \
	src/data/dataset.c \
	src/data/dataset.h \
	src/data/index_list.c \
	src/data/index_list.h \
	src/data/numeric_data.c \
	src/data/numeric_data.h \
	src/data/path.c \
	src/data/path.h \
	src/data/sequence.c \
	src/data/sequence.h
