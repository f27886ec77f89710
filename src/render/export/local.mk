libhmmlab_a_SOURCES += \
	src/render/export/output.c \
	src/render/export/output.h \
	src/shell/commands_pictures.c
