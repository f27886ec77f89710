libhmmlab_a_SOURCES += \
	src/lang/define_data.c \
	src/lang/define_data.h \
	src/lang/define_groups.c \
	src/lang/define_groups.h \
	src/lang/define_matrix.c \
	src/lang/define_matrix.h \
	src/lang/define_numeric.c \
	src/lang/define_numeric.h \
	src/lang/define_rows.c \
	src/lang/define_rows.h \
	src/lang/definer.c \
	src/lang/definer.h \
	src/lang/definition.c \
	src/lang/definition.h \
	src/lang/model_file.c \
	src/lang/model_file.h \
	src/lang/model_write.c \
	src/lang/name_list.c \
	src/lang/name_list.h \
	src/lang/statement.c \
	src/lang/statement.h
