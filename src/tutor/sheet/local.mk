libhmmlab_a_SOURCES += \
	src/tutor/sheet/class_marks.c \
	src/tutor/sheet/class_marks.h \
	src/tutor/sheet/filled_sheet.c \
	src/tutor/sheet/filled_sheet.h \
	src/tutor/sheet/moodle_gift.c \
	src/tutor/sheet/moodle_gift.h \
	src/tutor/sheet/plain_text.c \
	src/tutor/sheet/plain_text.h \
	src/tutor/sheet/roster.c \
	src/tutor/sheet/roster.h \
	src/tutor/sheet/worksheet.c \
	src/tutor/sheet/worksheet.h
