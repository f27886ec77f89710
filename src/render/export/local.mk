libhmmlab_a_SOURCES += \
	src/render/export/decoding.c \
	src/render/export/decoding.h \
	src/render/export/decoding_report.c \
	src/render/export/decoding_report.h \
	src/render/export/latex.c \
	src/render/export/latex.h \
	src/render/export/output.c \
	src/render/export/output.h \
	src/render/export/prose.c \
	src/render/export/prose.h \
	src/render/export/write_csv.c \
	src/render/export/write_csv.h \
	src/render/export/write_decoding.c \
	src/render/export/write_decoding.h \
	src/render/export/write_latex.c \
	src/render/export/write_latex.h \
	src/render/export/write_markdown.c \
	src/render/export/write_markdown.h \
	src/render/figure/plot.c \
	src/render/figure/plot.h \
	src/render/figure/profile.c \
	src/render/figure/profile.h \
	src/render/figure/strip.c \
	src/render/figure/strip.h \
	src/shell/commands_pictures.c
