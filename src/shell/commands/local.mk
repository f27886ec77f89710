libhmmlab_a_SOURCES += \
	src/shell/commands/chains.c \
	src/shell/commands/class_folder.c \
	src/shell/commands/class_folder.h \
	src/shell/commands/data.c \
	src/shell/commands/define.c \
	src/shell/commands/exercise_options.c \
	src/shell/commands/exercise_options.h \
	src/shell/commands/files.c \
	src/shell/commands/learning.c \
	src/shell/commands/model.c \
	src/shell/commands/other.c \
	src/shell/commands/pictures.c \
	src/shell/commands/profile.c \
	src/shell/commands/profile.h \
	src/shell/commands/score.c \
	src/shell/commands/score.h \
	src/shell/commands/tables.c \
	src/shell/commands/teaching.c \
	src/shell/commands/tracking.c \
	src/shell/commands/tracking.h \
	src/shell/commands/tutor.c \
	src/shell/commands/view.c
