libhmmlab_a_SOURCES += \
	src/tutor/check/answer.c \
	src/tutor/check/answer.h \
	src/tutor/check/answer_path.c \
	src/tutor/check/answer_path.h \
	src/tutor/check/density_mistakes.c \
	src/tutor/check/density_mistakes.h \
	src/tutor/check/faulty_sweep.c \
	src/tutor/check/faulty_sweep.h \
	src/tutor/check/mistake_tally.c \
	src/tutor/check/mistake_tally.h \
	src/tutor/check/mistakes.c \
	src/tutor/check/mistakes.h \
	src/tutor/check/quantity_mentions.c \
	src/tutor/check/quantity_mentions.h \
	src/tutor/check/replace.c \
	src/tutor/check/replace.h \
	src/tutor/check/student_number.c \
	src/tutor/check/student_number.h \
	src/tutor/check/verdict.h \
	src/tutor/check/working.c \
	src/tutor/check/working.h
