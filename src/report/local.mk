libhmmlab_a_SOURCES += \
	src/report/chain_table.c \
	src/report/chain_table.h \
	src/report/decoding_export.c \
	src/report/decoding_export.h \
	src/report/decoding_report.c \
	src/report/decoding_report.h \
	src/report/model_summary.c \
	src/report/model_summary.h \
	src/report/model_table.c \
	src/report/model_table.h \
	src/report/model_text.c \
	src/report/model_text.h \
	src/report/path_export.c \
	src/report/path_export.h \
	src/report/path_table.c \
	src/report/path_table.h \
	src/report/segment_table.c \
	src/report/segment_table.h \
	src/report/training_report.c \
	src/report/training_report.h \
	src/report/trellis_table.c \
	src/report/trellis_table.h \
	src/report/trellis_variant.c \
	src/report/trellis_variant.h \
	src/report/true_model_table.c \
	src/report/value.c \
	src/report/value.h
