libhmmlab_a_SOURCES += \
	src/lang/matrix/matrix.c \
	src/lang/matrix/matrix.h \
	src/lang/matrix/matrix_layout.c \
	src/lang/matrix/matrix_layout.h \
	src/lang/matrix/row_loader.c \
	src/lang/matrix/row_loader.h
