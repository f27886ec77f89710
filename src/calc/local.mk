libhmmlab_a_SOURCES += \
	src/calc/accumulator.c \
	src/calc/accumulator.h \
	src/calc/operators.c \
	src/calc/operators.h \
	src/calc/parser.c \
	src/calc/parser.h \
	src/calc/value.h \
	src/calc/work_limit.c \
	src/calc/work_limit.h
