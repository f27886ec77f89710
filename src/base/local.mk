libhmmlab_a_SOURCES += \
	src/base/error.c src/base/error.h \
	src/base/files.c src/base/files.h \
	src/base/limits.h \
	src/base/text.c src/base/text.h \
	src/base/watch.h
