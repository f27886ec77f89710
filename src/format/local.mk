libhmmlab_a_SOURCES += \
	src/format/define_data.c \
	src/format/define_data.h \
	src/format/define_rows.c \
	src/format/define_rows.h \
	src/format/definition.c \
	src/format/definition.h \
	src/format/model_file.c \
	src/format/model_file.h \
	src/format/model_write.c \
	src/format/statement.c \
	src/format/statement.h
