libhmmlab_a_SOURCES += \
	src/shell/commands_files.c
