libhmmlab_a_SOURCES += \
	src/chain/absorption.c \
	src/chain/absorption.h \
	src/chain/chain.c \
	src/chain/chain.h \
	src/chain/classes.c \
	src/chain/classes.h \
	src/chain/elimination.c \
	src/chain/elimination.h \
	src/chain/forecast.c \
	src/chain/forecast.h \
	src/chain/matrix.c \
	src/chain/matrix.h \
	src/chain/matrix_product.c \
	src/chain/matrix_product.h \
	src/chain/passage.c \
	src/chain/passage.h \
	src/chain/predict.c \
	src/chain/predict.h \
	src/chain/stationary.c \
	src/chain/stationary.h
