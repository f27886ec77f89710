libhmmlab_a_SOURCES += \
	src/expr/effort.c src/expr/effort.h \
	src/expr/expression.c \
	src/expr/expression.h \
	src/expr/fold.c src/expr/fold.h \
	src/expr/operators.c \
	src/expr/operators.h \
	src/expr/quantity.c \
	src/expr/quantity.h
