libhmmlab_a_SOURCES += \
	src/view/screen.h \
	src/view/trellis_view.h
