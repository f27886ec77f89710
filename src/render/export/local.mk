libhmmlab_a_SOURCES += \
	src/render/export/latex.c \
	src/render/export/latex.h \
	src/render/export/output.c \
	src/render/export/output.h \
	src/render/export/prose.c \
	src/render/export/prose.h \
	src/render/export/write_csv.c \
	src/render/export/write_csv.h \
	src/render/export/write_latex.c \
	src/render/export/write_latex.h \
	src/render/export/write_markdown.c \
	src/render/export/write_markdown.h \
	src/shell/commands_pictures.c
