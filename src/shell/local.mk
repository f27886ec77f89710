libhmmlab_a_SOURCES += \
	src/shell/command.c \
	src/shell/command.h \
	src/shell/commands_data.c \
	src/shell/commands_define.c \
	src/shell/commands_learning.c \
	src/shell/commands_model.c \
	src/shell/commands_other.c \
	src/shell/commands_tables.c \
	src/shell/commands_view.c \
	src/shell/completion.c \
	src/shell/completion.h \
	src/shell/draft.c \
	src/shell/draft.h \
	src/shell/editing.c \
	src/shell/editing.h \
	src/shell/help.c \
	src/shell/help.h \
	src/shell/interview.c \
	src/shell/interview.h \
	src/shell/options.c \
	src/shell/options.h \
	src/shell/overwrite.c \
	src/shell/overwrite.h \
	src/shell/recovery.c \
	src/shell/recovery.h \
	src/shell/run.c \
	src/shell/session.c \
	src/shell/session.h \
	src/shell/settings.c \
	src/shell/settings.h

TESTS += tests/cli/recovery_test.py
