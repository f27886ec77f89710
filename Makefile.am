AM_CPPFLAGS = -I$(srcdir)/src -D_XOPEN_SOURCE=700 $(CORE_CFLAGS)
# Contraction is off so that the last digits are the same on every machine.
AM_CFLAGS = -std=c11 -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wvla -Wundef $(WERROR)
ARFLAGS = cr
LDADD = libhmmlab.a $(CORE_LIBS)

noinst_LIBRARIES = libhmmlab.a
libhmmlab_a_SOURCES =
bin_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
CLEANFILES =
EXTRA_DIST = LICENSE scripts

include src/base/local.mk
include src/num/local.mk
include src/hmm/local.mk
include src/hmm/fast/local.mk
include src/format/import/local.mk
include src/render/export/local.mk
include src/tutor/local.mk
include bench/local.mk
include tests/local.mk
