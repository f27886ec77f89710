libhmmlab_a_SOURCES += \
	src/expr/arguments.c \
	src/expr/arguments.h \
	src/expr/expression.c \
	src/expr/expression.h \
	src/expr/quantity.c \
	src/expr/quantity.h
