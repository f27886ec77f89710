libhmmlab_a_SOURCES += \
	src/document/write/csv.c \
	src/document/write/csv.h \
	src/document/write/drawing_output.c \
	src/document/write/drawing_output.h \
	src/document/write/json.c \
	src/document/write/json.h \
	src/document/write/latex.c \
	src/document/write/latex.h \
	src/document/write/latex_markup.c \
	src/document/write/latex_markup.h \
	src/document/write/latex_signs.c \
	src/document/write/latex_signs.h \
	src/document/write/markdown.c \
	src/document/write/markdown.h \
	src/document/write/name_joiner.c \
	src/document/write/name_joiner.h \
	src/document/write/output.c \
	src/document/write/output.h \
	src/document/write/prose.c \
	src/document/write/prose.h \
	src/document/write/svg.c \
	src/document/write/text.c \
	src/document/write/text.h \
	src/document/write/tikz.c
