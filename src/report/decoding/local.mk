libhmmlab_a_SOURCES += \
	src/report/decoding/confusion_report.c \
	src/report/decoding/confusion_report.h \
	src/report/decoding/decoding_export.c \
	src/report/decoding/decoding_export.h \
	src/report/decoding/decoding_report.c \
	src/report/decoding/decoding_report.h \
	src/report/decoding/segment_table.c \
	src/report/decoding/segment_table.h
