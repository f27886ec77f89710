libhmmlab_a_SOURCES += \
	src/draw/chart.c \
	src/draw/chart.h \
	src/draw/confusion_plot.c \
	src/draw/confusion_plot.h \
	src/draw/density_plot.c \
	src/draw/density_plot.h \
	src/draw/learning_curve.c \
	src/draw/learning_curve.h \
	src/draw/odds_plot.c \
	src/draw/odds_plot.h \
	src/draw/posterior_bars.c \
	src/draw/posterior_bars.h \
	src/draw/posterior_bins.c \
	src/draw/posterior_bins.h \
	src/draw/posterior_plot.c \
	src/draw/posterior_plot.h \
	src/draw/series_plot.c \
	src/draw/series_plot.h \
	src/draw/ticks.h
