libhmmlab_a_SOURCES += \
	src/num/digits.c \
	src/num/digits.h \
	src/num/double_text.c \
	src/num/double_text.h \
	src/num/extended_double.h \
	src/num/intervals.c \
	src/num/intervals.h \
	src/num/literal.c \
	src/num/literal.h \
	src/num/num.c \
	src/num/num.h \
	src/num/num_array.c \
	src/num/num_internal.h \
	src/num/numtext.c \
	src/num/numtext.h \
	src/num/operations.c \
	src/num/vector.h \
	src/num/vector_exact.c \
	src/num/vector_floating.c
