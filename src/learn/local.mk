libhmmlab_a_SOURCES += \
	src/learn/label_counts.c \
	src/learn/label_counts.h \
	src/learn/match_states.c \
	src/learn/match_states.h \
	src/learn/profile_counts.c \
	src/learn/profile_counts.h \
	src/learn/random_start.c \
	src/learn/random_start.h \
	src/learn/reestimate.c \
	src/learn/reestimate.h \
	src/learn/reestimate_densities.c \
	src/learn/reestimate_densities.h \
	src/learn/restarts.c \
	src/learn/restarts.h \
	src/learn/symmetry.c \
	src/learn/symmetry.h \
	src/learn/train.c \
	src/learn/train.h
