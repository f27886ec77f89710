libhmmlab_a_SOURCES += \
	src/io/model/hmmer.c \
	src/io/model/hmmer.h \
	src/io/model/hmmlearn.c \
	src/io/model/hmmlearn.h \
	src/io/model/hmmlearn_densities.c \
	src/io/model/hmmlearn_densities.h \
	src/io/model/hmmlearn_format.c \
	src/io/model/hmmlearn_format.h \
	src/io/model/hmmlearn_write.c \
	src/io/model/hmmlearn_write.h \
	src/io/model/maze.c \
	src/io/model/maze.h \
	src/io/model/model_import.c \
	src/io/model/model_import.h \
	src/io/model/named_model.c \
	src/io/model/named_model.h \
	src/io/model/rosalind.c \
	src/io/model/rosalind.h \
	src/io/model/umdhmm.c \
	src/io/model/umdhmm.h
