libhmmlab_a_SOURCES += src/hmm/parallel.c src/hmm/parallel.h
