libhmmlab_a_SOURCES += \
	src/data/byte_map.c \
	src/data/byte_map.h \
	src/data/index_list.c \
	src/data/index_list.h \
	src/data/sequence.c \
	src/data/sequence.h \
	src/data/sequence_store.c \
	src/data/sequence_store.h
