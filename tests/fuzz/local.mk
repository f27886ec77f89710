# scripts/fuzz runs these targets under libFuzzer. The tests replay their corpus.
EXTRA_DIST += tests/fuzz/corpus
if HAVE_CHECK
tests_libsupport_a_SOURCES += tests/fuzz/target.h
check_PROGRAMS += tests/fuzz/commands_replay tests/fuzz/keys_replay tests/fuzz/model_replay
tests_fuzz_commands_replay_SOURCES = tests/fuzz/commands.c tests/fuzz/replay.c
tests_fuzz_commands_replay_LDADD = $(TEST_LIBS)
tests_fuzz_keys_replay_SOURCES = tests/fuzz/keys.c tests/fuzz/replay.c
tests_fuzz_keys_replay_LDADD = $(TEST_LIBS)
tests_fuzz_model_replay_SOURCES = tests/fuzz/model.c tests/fuzz/replay.c
tests_fuzz_model_replay_LDADD = $(TEST_LIBS)
endif
