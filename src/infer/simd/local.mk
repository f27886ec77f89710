libhmmlab_a_SOURCES += \
	src/infer/simd/batches.c \
	src/infer/simd/batches.h \
	src/infer/simd/block_sweep.c \
	src/infer/simd/block_sweep.h \
	src/infer/simd/cells.c \
	src/infer/simd/cells.h \
	src/infer/simd/column_block.c \
	src/infer/simd/column_block.h \
	src/infer/simd/decode.c \
	src/infer/simd/decode.h \
	src/infer/simd/expected_counts.c \
	src/infer/simd/expected_counts.h \
	src/infer/simd/kernel_counts.h \
	src/infer/simd/kernel_fill.h \
	src/infer/simd/kernel_paths.h \
	src/infer/simd/kernel_set.h \
	src/infer/simd/kernel_step.h \
	src/infer/simd/kernels.h \
	src/infer/simd/lanes_2.c \
	src/infer/simd/lanes_4.c \
	src/infer/simd/lanes_8.c \
	src/infer/simd/pack.h \
	src/infer/simd/tiling.c \
	src/infer/simd/tiling.h \
	src/infer/simd/weights.c \
	src/infer/simd/weights.h
