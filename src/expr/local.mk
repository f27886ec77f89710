libhmmlab_a_SOURCES += \
	src/expr/accumulator.c \
	src/expr/accumulator.h \
	src/expr/arguments.c \
	src/expr/expression.c \
	src/expr/expression.h \
	src/expr/operators.c \
	src/expr/operators.h \
	src/expr/parser.h \
	src/expr/quantity.c \
	src/expr/quantity.h \
	src/expr/work_limit.c \
	src/expr/work_limit.h
