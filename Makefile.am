ACLOCAL_AMFLAGS = -I m4
include sources.am
pkgincludedir = $(includedir)/rgm

# -ffp-contract=off keeps a seed's graph the same on every CPU.
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden -ffp-contract=off -fno-math-errno \
	-fno-trapping-math $(VECTOR_CFLAGS) $(WARNING_CFLAGS)
public_cppflags = -D_GNU_SOURCE -I$(top_srcdir)/include
AM_CPPFLAGS = $(public_cppflags) -DHAVE_INLINE -I$(top_srcdir)/lib -I$(top_srcdir)/tests \
	$(DEPENDENCIES_CFLAGS) $(CHECK_CFLAGS)
if SHARED
# Compiles each file once: the static library takes the position-independent objects.
once = --tag=disable-static
else
AM_CPPFLAGS += -DSTATIC_ONLY
endif

## The library. Tests link libinternal, to reach its hidden functions.

noinst_LTLIBRARIES = libinternal.la libcommands.la
libinternal_la_SOURCES = $(library_sources)
libinternal_la_LIBTOOLFLAGS = $(once)
libinternal_la_LIBADD = $(DEPENDENCIES_LIBS) -lm

lib_LTLIBRARIES = librgm.la
librgm_la_SOURCES =
librgm_la_LIBADD = libinternal.la
librgm_la_LDFLAGS = -version-info 2:0:1 -no-undefined
EXTRA_librgm_la_DEPENDENCIES = lib/librgm.map
if VERSION_SCRIPT
librgm_la_LDFLAGS += -Wl,--version-script=$(top_srcdir)/lib/librgm.map
endif

# Made here, and every time, so that it follows a prefix that is given to make.
pkgconfig_DATA = rgm.pc
rgm.pc: pkgconfig/rgm.pc.in FORCE
	@sed -e 's|@prefix[@]|$(prefix)|' -e 's|@version[@]|$(PACKAGE_VERSION)|' \
		-e 's|@libdir[@]|$(libdir:$(prefix)/%=$${prefix}/%)|' \
		-e 's|@includedir[@]|$(includedir:$(prefix)/%=$${prefix}/%)|' $< > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

cmakedir = $(libdir)/cmake/rgm
cmake_DATA = rgmConfig.cmake rgmConfigVersion.cmake
$(cmake_DATA): %: pkgconfig/%.in FORCE
	@sed -e 's|@libdir[@]|$(libdir)|' -e 's|@includedir[@]|$(includedir)|' \
		-e 's|@version[@]|$(PACKAGE_VERSION)|' $< > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

## The tools see the public headers alone. They carry their own copy of the library, so they start
## faster and run from any prefix.

libcommands_la_SOURCES = $(tool_sources)
libcommands_la_CPPFLAGS = $(public_cppflags)
libcommands_la_LIBTOOLFLAGS = $(once)
libcommands_la_LIBADD = libinternal.la

bin_PROGRAMS = rgm
rgm_SOURCES = tools/main.c
rgm_LDADD = libcommands.la
if MPI
bin_PROGRAMS += rgm-mpi
rgm_mpi_SOURCES = $(mpi_sources)
rgm_mpi_CPPFLAGS = $(public_cppflags) $(patsubst -I%,-isystem %,$(MPI_CFLAGS))
rgm_mpi_LDADD = libcommands.la $(MPI_LIBS)
endif

completiondir = $(datadir)/bash-completion/completions
completion_DATA = tools/rgm.bash

# The page is made from --help, so it needs a tool that runs here.
if NATIVE
nodist_man_MANS = rgm.1
endif
rgm.1: rgm$(EXEEXT) scripts/make-man.sh
	$(AM_V_GEN)$(SHELL) $(top_srcdir)/scripts/make-man.sh ./rgm$(EXEEXT) > $@.new && mv $@.new $@

## Tests

LDADD = libsupport.la libinternal.la $(CHECK_LIBS)
EXTRA_LTLIBRARIES = libsupport.la
libsupport_la_SOURCES = $(test_support_sources)
libsupport_la_LIBTOOLFLAGS = $(once)

TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)
test_environment = RGM_BUILD='$(abs_builddir)' RGM_SOURCE='$(abs_top_srcdir)' \
	RGM_TEST_DATA="$${RGM_TEST_DATA:-$(abs_top_srcdir)/../shared/data}" CC='$(CC)' PYTHON='$(PYTHON)'
AM_TESTS_ENVIRONMENT = export $(test_environment);
check_PROGRAMS = $(suites)
TESTS = tests/tool.sh $(suites)
if SHARED
TESTS += tests/exports.sh
endif
tests_safety_run_LDFLAGS = $(shell cat $(top_srcdir)/tests/safety/link-flags)

# Automake's own summary counts programs, so this adds up the tests within them.
check-and-count: all
	@$(MAKE) --no-print-directory check VERBOSE=1
	@$(SHELL) $(top_srcdir)/scripts/count-tests.sh $(TEST_LOGS)

# The safety suite alone, without the slow injection of faults: what ThreadSanitizer needs.
check-hosts: tests/safety/run$(EXEEXT)
	$(test_environment) CK_RUN_CASE=with_many_contexts_sharing_graphs_and_models tests/safety/run
	$(test_environment) CK_RUN_CASE=on_any_number_of_threads tests/safety/run

check-abi record-abi: librgm.la
	@$(test_environment) $(SHELL) $(top_srcdir)/scripts/abi.sh $(@:-abi=)

# The peers' newest releases, among them NetworKit, which Debian lacks.
check-peers: all
	@$(test_environment) PYTHONDONTWRITEBYTECODE=1 $(SHELL) $(top_srcdir)/scripts/with-peers.sh \
		pytest -q -rs -p no:cacheprovider $(top_srcdir)/tests/tool/networkit_interop.py \
		$(top_srcdir)/tests/tool/test_interop*.py

check-install:
	@$(test_environment) $(SHELL) $(top_srcdir)/tests/install/run.sh

# SYSTEMS="musl windows" picks systems.
check-portability: all
	@sh $(top_srcdir)/scripts/setup.sh dpkg-dev musl-tools gcc-mingw-w64-x86-64-posix wine wine64
	@$(test_environment) $(SHELL) $(top_srcdir)/tests/portability/run.sh $(SYSTEMS)

wheel:
	@$(test_environment) $(SHELL) $(top_srcdir)/scripts/with-peers.sh --packaging \
		$(SHELL) $(top_srcdir)/scripts/make-wheel.sh $(top_srcdir) wheel

check-r: all
	@$(test_environment) $(SHELL) $(top_srcdir)/scripts/check-r.sh $(R_CHECK)

ffi: all
	@$(test_environment) $(SHELL) $(top_srcdir)/scripts/ffi-examples.sh

fuzz: all
	@$(test_environment) $(SHELL) $(top_srcdir)/scripts/fuzz.sh \
		.libs/libinternal.a $(DEPENDENCIES_LIBS) -lm

## Programs that are built on demand

EXTRA_PROGRAMS = $(benchmarks) doc/examples/demo $(studies)
AM_DEFAULT_SOURCE_EXT = .c
doc_examples_demo_LDADD = libinternal.la

demo: doc/examples/demo$(EXEEXT)
	@doc/examples/demo$(EXEEXT)

study: $(studies)
	@set -e; for study in $(studies); do echo "$$study"; $(test_environment) $$study; done

bench: all $(benchmarks)
	@$(SHELL) $(top_srcdir)/scripts/setup.sh plfit librandom123-dev
	$(test_environment) $(SHELL) $(top_srcdir)/scripts/with-peers.sh --all \
		python $(top_srcdir)/bench/run.py $(ROWS)
	@[ -n '$(ROWS)' ] || $(SHELL) $(top_srcdir)/bench/resources.sh

lint:
	$(test_environment) $(SHELL) $(top_srcdir)/scripts/lint.sh \
		-std=c11 $(DEFS) $(subst -I.,-I$(abs_builddir)/.,$(AM_CPPFLAGS)) \
		$(patsubst -I%,-isystem %,$(MPI_CFLAGS))

doc:
	@$(MKDIR_P) doc
	cd $(top_srcdir) && RGM_BUILD='$(abs_builddir)' RGM_VERSION=$(PACKAGE_VERSION) doxygen doc/Doxyfile
	@echo "The manual is at $(abs_builddir)/doc/html/index.html"

clean-local:
	rm -rf doc/html wheel portability

.PHONY: FORCE wheel check-portability check-and-count check-hosts check-abi record-abi check-install check-peers check-r ffi fuzz demo study bench lint doc
CLEANFILES = $(cmake_DATA) rgm.pc rgm.1 $(EXTRA_PROGRAMS) $(EXTRA_LTLIBRARIES)
EXTRA_DIST = Makefile pkgconfig/rgm.pc.in $(cmake_DATA:%=pkgconfig/%.in) lib/librgm.map $(other_files) .clang-format .clang-tidy ruff.toml
