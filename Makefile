# The front door. It configures and builds in build/; Makefile.am holds the rules.
#
#   make setup      install the packages that the targets after it need; alone, those of the tests.
#                   FOR=r or FOR=python installs just what building that package needs
#   make demo       sample ten million edges, then fit and test Zachary's karate club
#   make check      run the tests
#   make install    install under PREFIX (default /usr/local); make uninstall undoes it
#   make wheel      build the Python package's sdist and wheel, in build/wheel
#   make doc        build the manual and the reference
#   make bench      time librgm beside its peers; ROWS="G1 M2" picks rows
#   make ffi        run the examples in Julia and Rust
#   make dist, distcheck, clean
#
# doc/architecture.md describes the deeper checks: lint, study, fuzz and the check-* targets.
#
# CONFIGURE_FLAGS goes to configure when build/ is first made.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
in_build = $(MAKE) --no-print-directory -C $(BUILD) $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS)) \
	$(if $(PREFIX),prefix='$(abspath $(PREFIX))')
forwarded = all demo study bench ffi lint doc wheel install uninstall dist distcheck \
	check-abi record-abi check-install check-peers check-r check-portability

.NOTPARALLEL:
.PHONY: $(forwarded) setup check check-sanitized check-threads fuzz clean

$(forwarded): $(BUILD)/GNUmakefile
	+@$(in_build) $@

check: $(BUILD)/GNUmakefile
	+@$(in_build) check-and-count

# $(call instrumented,FOLDER,FLAGS,TARGET) makes TARGET in a build of its own, with clang.
instrumented = $(MAKE) --no-print-directory BUILD=$(BUILD)/$(1) \
	CONFIGURE_FLAGS="--disable-shared --without-mpi --enable-werror CC=clang CFLAGS='-O1 -gline-tables-only -DRGM_BASELINE_ONLY $(2)'" \
	$(BUILD)/$(1)/GNUmakefile && $(MAKE) --no-print-directory -C $(BUILD)/$(1) -j$(JOBS) $(3)
memory_checks = -fsanitize=address,undefined -fno-sanitize-recover=all

# The tool's own errors have the statuses 1 and 2, so a sanitizer's finding needs another.
check-sanitized: export ASAN_OPTIONS = exitcode=99
check-sanitized: export UBSAN_OPTIONS = exitcode=99
check-sanitized: export PYTEST_ADDOPTS = --ignore-glob=*/test_mpi*.py
check-sanitized:
	+@$(call instrumented,sanitized,$(memory_checks),check-and-count)

check-threads:
	+@$(call instrumented,threads,-fsanitize=thread,check-hosts)

fuzz:
	+@$(call instrumented,fuzz,$(memory_checks) -fsanitize=fuzzer-no-link,fuzz)

# A build that was configured with fewer packages must look again for Check, MPI and Python.
setup: FOR = $(filter-out setup clean,$(MAKECMDGOALS))
setup:
	@sh scripts/setup.sh $(addprefix --for ,$(FOR))
	@[ ! -e $(BUILD)/config.status ] || \
		(cd $(BUILD) && ./config.status --quiet --recheck && ./config.status --quiet)

configure:
	mkdir -p m4
	autoreconf --install

$(BUILD)/GNUmakefile: | configure
	mkdir -p $(BUILD)
	cd $(BUILD) && '$(CURDIR)/configure' --quiet $(CONFIGURE_FLAGS)

clean:
	rm -rf $(BUILD)
