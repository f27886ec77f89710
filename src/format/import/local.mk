libhmmlab_a_SOURCES += \
	src/format/import/columns.c \
	src/format/import/data.c src/format/import/data.h \
	src/format/import/fasta.c \
	src/format/import/filler.c src/format/import/filler.h \
	src/format/import/hmmlearn.c src/format/import/hmmlearn.h \
	src/format/import/hmmlearn_write.c \
	src/format/import/layout.c src/format/import/layout.h \
	src/format/import/matrix.c src/format/import/matrix.h \
	src/format/import/model_import.c src/format/import/model_import.h \
	src/format/import/plain.c \
	src/format/import/reading.c src/format/import/reading.h \
	src/format/import/rosalind.c src/format/import/rosalind.h \
	src/format/import/source.c src/format/import/source.h \
	src/format/import/spreadsheet.c src/format/import/spreadsheet.h \
	src/format/import/tagged.c \
	src/format/import/umdhmm.c src/format/import/umdhmm.h \
	src/format/import/words.c src/format/import/words.h \
	src/shell/commands_files.c
TESTS += tests/cli/read_test.py
TESTS += tests/cli/load_test.py
TESTS += tests/cli/lookalikes_test.py
EXTRA_DIST += tests/fuzz/import.h

if HAVE_CHECK
check_PROGRAMS += tests/fuzz/import_data_replay
tests_fuzz_import_data_replay_SOURCES = tests/fuzz/import_data.c tests/fuzz/replay.c
tests_fuzz_import_data_replay_LDADD = $(TEST_LIBS)
check_PROGRAMS += tests/fuzz/import_models_replay
tests_fuzz_import_models_replay_SOURCES = tests/fuzz/import_models.c tests/fuzz/replay.c
tests_fuzz_import_models_replay_LDADD = $(TEST_LIBS)
endif
