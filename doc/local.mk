# The manual page's reference comes from the program's own table of commands.
nodist_man_MANS = hmmlab.1
CLEANFILES += hmmlab.1
hmmlab.1: doc/hmmlab.1.in hmmlab$(EXEEXT)
	$(AM_V_GEN)(sed '/@REFERENCE@/,$$d' $(srcdir)/doc/hmmlab.1.in && ./hmmlab --list reference && \
		sed '1,/@REFERENCE@/d' $(srcdir)/doc/hmmlab.1.in) >$@.new && mv $@.new $@

dist_doc_DATA = README.md NEWS.md

bashcompletiondir = $(datadir)/bash-completion/completions
EXTRA_DIST += completion/hmmlab.bash debian

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(bashcompletiondir)" "$(DESTDIR)$(docdir)/doc/figures" \
		"$(DESTDIR)$(docdir)/doc/examples"
	$(INSTALL_DATA) $(srcdir)/completion/hmmlab.bash "$(DESTDIR)$(bashcompletiondir)/hmmlab"
	$(INSTALL_DATA) $(srcdir)/doc/*.md "$(DESTDIR)$(docdir)/doc"
	$(INSTALL_DATA) $(srcdir)/doc/figures/* "$(DESTDIR)$(docdir)/doc/figures"
	$(INSTALL_DATA) $(srcdir)/doc/examples/* "$(DESTDIR)$(docdir)/doc/examples"

uninstall-local:
	rm -rf "$(DESTDIR)$(bashcompletiondir)/hmmlab" "$(DESTDIR)$(docdir)/doc"
