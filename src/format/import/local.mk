libhmmlab_a_SOURCES += \
	src/format/import/data.c src/format/import/data.h \
	src/format/import/fasta.c \
	src/format/import/plain.c \
	src/format/import/reading.c src/format/import/reading.h \
	src/format/import/source.c src/format/import/source.h \
	src/format/import/tagged.c \
	src/shell/commands_files.c
