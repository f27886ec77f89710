libhmmlab_a_SOURCES += \
	src/shell/autosave.c \
	src/shell/autosave.h \
	src/shell/command.c \
	src/shell/command.h \
	src/shell/completion.c \
	src/shell/completion.h \
	src/shell/editing.c \
	src/shell/editing.h \
	src/shell/guesses.c \
	src/shell/guesses.h \
	src/shell/help.c \
	src/shell/help.h \
	src/shell/link.c \
	src/shell/link.h \
	src/shell/options.c \
	src/shell/options.h \
	src/shell/overwrite.c \
	src/shell/overwrite.h \
	src/shell/pending_rows.c \
	src/shell/pending_rows.h \
	src/shell/run.c \
	src/shell/run.h \
	src/shell/session.c \
	src/shell/session.h \
	src/shell/settings.c \
	src/shell/settings.h
