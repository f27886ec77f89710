libhmmlab_a_SOURCES += \
	src/model/convention.c \
	src/model/convention.h \
	src/model/convert.c \
	src/model/convert.h \
	src/model/emission.c \
	src/model/emission.h \
	src/model/model.c \
	src/model/model.h \
	src/model/model_size.c \
	src/model/model_size.h \
	src/model/names.c \
	src/model/names.h \
	src/model/normalize.c \
	src/model/normalize.h \
	src/model/randomize.c \
	src/model/randomize.h \
	src/model/row.c \
	src/model/row.h \
	src/model/rows.c \
	src/model/rows.h \
	src/model/silent.c \
	src/model/silent.h \
	src/model/transpose.c \
	src/model/transpose.h \
	src/model/validate.c \
	src/model/validate.h
