libhmmlab_a_SOURCES += \
	src/tutor/sheet/worksheet.c \
	src/tutor/sheet/worksheet.h
