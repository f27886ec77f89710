libhmmlab_a_SOURCES += \
	src/base/backup.c \
	src/base/backup.h \
	src/base/builtin.h \
	src/base/error.c \
	src/base/error.h \
	src/base/file_write.c \
	src/base/files.c \
	src/base/files.h \
	src/base/limits.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/outlet.h \
	src/base/scan.c \
	src/base/scan.h \
	src/base/text.c \
	src/base/text.h \
	src/base/tree.c \
	src/base/tree.h \
	src/base/watch.h
