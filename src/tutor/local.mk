libhmmlab_a_SOURCES += \
	src/shell/commands_study.c
