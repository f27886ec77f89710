libhmmlab_a_SOURCES += \
	src/infer/arithmetic.c \
	src/infer/arithmetic.h \
	src/infer/backpointers.c \
	src/infer/backpointers.h \
	src/infer/compiled_model.c \
	src/infer/compiled_model.h \
	src/infer/corpus.c \
	src/infer/corpus.h \
	src/infer/count_sums.c \
	src/infer/count_sums.h \
	src/infer/counts.c \
	src/infer/counts.h \
	src/infer/exact_product.c \
	src/infer/exact_product.h \
	src/infer/inference.c \
	src/infer/inference.h \
	src/infer/path_counts.c \
	src/infer/path_counts.h \
	src/infer/paths.c \
	src/infer/paths.h \
	src/infer/paths_best.c \
	src/infer/sweep.c \
	src/infer/sweep.h \
	src/infer/trellis.c \
	src/infer/trellis.h \
	src/infer/why_impossible.c \
	src/infer/why_impossible.h
