EXTRA_PROGRAMS += bench/ghmm_peer bench/gmp_peer
# GHMM leaves three clapack_ symbols undefined, which discrete models never call.
bench_ghmm_peer_LDFLAGS = -Wl,--allow-shlib-undefined
bench_ghmm_peer_LDADD = -lghmm $(CORE_LIBS)
bench_gmp_peer_LDADD = $(CORE_LIBS)
CLEANFILES += bench/ghmm_peer bench/gmp_peer
EXTRA_DIST += bench/run
