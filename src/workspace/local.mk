libhmmlab_a_SOURCES += \
	src/workspace/accuracy.c \
	src/workspace/accuracy.h \
	src/workspace/aligned.c \
	src/workspace/aligned.h \
	src/workspace/analysis.c \
	src/workspace/analysis.h \
	src/workspace/baseline.c \
	src/workspace/baseline.h \
	src/workspace/confusion.c \
	src/workspace/confusion.h \
	src/workspace/decoding.c \
	src/workspace/decoding.h \
	src/workspace/sample.c \
	src/workspace/sample.h \
	src/workspace/score_history.c \
	src/workspace/score_history.h \
	src/workspace/scores.c \
	src/workspace/scores.h \
	src/workspace/sequence_builder.c \
	src/workspace/sequence_builder.h \
	src/workspace/stopping.c \
	src/workspace/stopping.h \
	src/workspace/workspace.c \
	src/workspace/workspace.h
