libhmmlab_a_SOURCES += \
	src/hmm/census.c \
	src/hmm/census.h \
	src/hmm/fast/block.c \
	src/hmm/fast/block.h \
	src/hmm/fast/cells.c \
	src/hmm/fast/cells.h \
	src/hmm/fast/decode.c \
	src/hmm/fast/decode.h \
	src/hmm/fast/expect.c \
	src/hmm/fast/expect.h \
	src/hmm/fast/kernel_counts.h \
	src/hmm/fast/kernel_fill.h \
	src/hmm/fast/kernel_paths.h \
	src/hmm/fast/kernel_set.h \
	src/hmm/fast/kernel_step.h \
	src/hmm/fast/kernels.h \
	src/hmm/fast/lanes_2.c \
	src/hmm/fast/lanes_4.c \
	src/hmm/fast/lanes_8.c \
	src/hmm/fast/pack.h \
	src/hmm/fast/product.c \
	src/hmm/fast/product.h \
	src/hmm/fast/shares.c \
	src/hmm/fast/shares.h \
	src/hmm/fast/tiling.c \
	src/hmm/fast/tiling.h \
	src/hmm/fast/walk.c \
	src/hmm/fast/walk.h \
	src/hmm/fast/weights.c \
	src/hmm/fast/weights.h \
	src/hmm/parallel.c \
	src/hmm/parallel.h \
	src/hmm/speller.c \
	src/hmm/speller.h \
	src/hmm/tally.c \
	src/hmm/tally.h

if HAVE_CHECK
check_PROGRAMS += tests/unit/fast_test
tests_unit_fast_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/unit/exact_test
tests_unit_exact_test_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/unit/parallel_test
tests_unit_parallel_test_LDADD = $(TEST_LIBS)
endif
