libhmmlab_a_SOURCES += \
	src/chain/predict.c \
	src/chain/predict.h \
	src/chain/stationary.c \
	src/chain/stationary.h
