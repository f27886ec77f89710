libhmmlab_a_SOURCES += \
	src/io/spreadsheet.c \
	src/io/spreadsheet.h \
	src/io/text_reader.c \
	src/io/text_reader.h
