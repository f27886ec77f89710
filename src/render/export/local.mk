libhmmlab_a_SOURCES += \
	src/render/export/decoding.c \
	src/render/export/decoding.h \
	src/render/export/decoding_report.c \
	src/render/export/decoding_report.h \
	src/render/export/latex.c \
	src/render/export/latex.h \
	src/render/export/latex_signs.c \
	src/render/export/latex_signs.h \
	src/render/export/output.c \
	src/render/export/output.h \
	src/render/export/prose.c \
	src/render/export/prose.h \
	src/render/export/segment_table.c \
	src/render/export/segment_table.h \
	src/render/export/write_csv.c \
	src/render/export/write_csv.h \
	src/render/export/write_decoding.c \
	src/render/export/write_decoding.h \
	src/render/export/write_latex.c \
	src/render/export/write_latex.h \
	src/render/export/write_markdown.c \
	src/render/export/write_markdown.h \
	src/render/export/write_paths.c \
	src/render/export/write_paths.h \
	src/render/figure/diagram.c \
	src/render/figure/diagram.h \
	src/render/figure/diagram_boxes.c \
	src/render/figure/diagram_dot.c \
	src/render/figure/diagram_figure.c \
	src/render/figure/figure.c \
	src/render/figure/figure.h \
	src/render/figure/plot.c \
	src/render/figure/plot.h \
	src/render/figure/profile.c \
	src/render/figure/profile.h \
	src/render/figure/sketch.c \
	src/render/figure/sketch.h \
	src/render/figure/strip.c \
	src/render/figure/strip.h \
	src/render/figure/trellis_figure.c \
	src/render/figure/trellis_figure.h \
	src/render/figure/write_svg.c \
	src/render/figure/write_tikz.c \
	src/shell/commands_pictures.c
TESTS += tests/cli/tables_out_test.py
TESTS += tests/cli/figures_test.py
TESTS += tests/cli/decode_test.py
