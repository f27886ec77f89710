libhmmlab_a_SOURCES += \
	src/tutor/grade/cell_reader.c \
	src/tutor/grade/cell_reader.h \
	src/tutor/grade/field_grid.c \
	src/tutor/grade/field_grid.h \
	src/tutor/grade/follow_through.c \
	src/tutor/grade/follow_through.h \
	src/tutor/grade/grade.c \
	src/tutor/grade/grade.h \
	src/tutor/grade/headings.c \
	src/tutor/grade/headings.h \
	src/tutor/grade/mark_table.c \
	src/tutor/grade/mark_table.h \
	src/tutor/grade/submission.c \
	src/tutor/grade/submission.h \
	src/tutor/grade/table_location.c \
	src/tutor/grade/table_location.h \
	src/tutor/grade/unmarked.c \
	src/tutor/grade/unmarked.h
