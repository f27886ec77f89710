libhmmlab_a_SOURCES += \
	src/io/data/classes.c \
	src/io/data/classes.h \
	src/io/data/columns.c \
	src/io/data/data.c \
	src/io/data/data.h \
	src/io/data/data_reader.c \
	src/io/data/data_reader.h \
	src/io/data/fasta.c \
	src/io/data/plain.c \
	src/io/data/tagged.c \
	src/io/data/umdhmm_data.c
