libhmmlab_a_SOURCES += \
	src/expr/expression.c \
	src/expr/expression.h \
	src/expr/operators.c \
	src/expr/operators.h \
	src/expr/quantity.c \
	src/expr/quantity.h
