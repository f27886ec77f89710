libhmmlab_a_SOURCES += \
	src/document/buffered_writer.c \
	src/document/buffered_writer.h \
	src/document/drawing.c \
	src/document/drawing.h \
	src/document/excerpt.c \
	src/document/excerpt.h \
	src/document/formatter.c \
	src/document/formatter.h \
	src/document/grid.c \
	src/document/grid.h \
	src/document/markup.c \
	src/document/markup.h \
	src/document/output_target.c \
	src/document/output_target.h \
	src/document/report.c \
	src/document/report.h \
	src/document/table.c \
	src/document/table.h \
	src/document/term_list.c \
	src/document/term_list.h
