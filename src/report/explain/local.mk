libhmmlab_a_SOURCES += \
	src/report/explain/derive.c \
	src/report/explain/derive.h \
	src/report/explain/derive_count.c \
	src/report/explain/derive_criteria.c \
	src/report/explain/derive_density.c \
	src/report/explain/derive_density.h \
	src/report/explain/derive_path.c \
	src/report/explain/derive_reestimate.c \
	src/report/explain/explain.c \
	src/report/explain/explain.h \
	src/report/explain/explain_chain.c \
	src/report/explain/explain_chain.h \
	src/report/explain/explain_parameter.c \
	src/report/explain/explain_parameter.h \
	src/report/explain/explain_tagger.c \
	src/report/explain/explain_tagger.h \
	src/report/explain/profile_rows.c \
	src/report/explain/profile_rows.h \
	src/report/explain/term_order.c \
	src/report/explain/term_order.h \
	src/report/explain/term_text.c \
	src/report/explain/term_text.h
