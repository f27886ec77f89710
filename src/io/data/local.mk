libhmmlab_a_SOURCES += \
	src/io/data/alignment_read.c \
	src/io/data/alignment_read.h \
	src/io/data/classes.c \
	src/io/data/classes.h \
	src/io/data/columns.c \
	src/io/data/conll.c \
	src/io/data/data.c \
	src/io/data/data.h \
	src/io/data/data_options.h \
	src/io/data/data_reader.c \
	src/io/data/data_reader.h \
	src/io/data/fasta.c \
	src/io/data/label_file.c \
	src/io/data/number_layout.c \
	src/io/data/number_layout.h \
	src/io/data/numbers.c \
	src/io/data/plain.c \
	src/io/data/residues.h \
	src/io/data/table_layout.c \
	src/io/data/table_layout.h \
	src/io/data/tagged.c \
	src/io/data/umdhmm_data.c \
	src/io/data/words.c \
	src/io/data/words.h
