libhmmlab_a_SOURCES += \
	src/lang/matrix/brackets.c \
	src/lang/matrix/brackets.h \
	src/lang/matrix/entry.c \
	src/lang/matrix/entry.h \
	src/lang/matrix/matrix.c \
	src/lang/matrix/matrix.h \
	src/lang/matrix/matrix_layout.c \
	src/lang/matrix/matrix_layout.h \
	src/lang/matrix/matrix_text.c \
	src/lang/matrix/matrix_text.h \
	src/lang/matrix/row_loader.c \
	src/lang/matrix/row_loader.h
