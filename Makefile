# The front door. It configures and builds in build/; Makefile.am holds the rules.
#
#   make setup      install the packages that the other targets need
#   make demo       sample ten million edges, then fit and test Zachary's karate club
#   make check      run the tests
#   make install    install under PREFIX (default /usr/local); make uninstall undoes it
#   make doc        build the manual and the reference
#   make bench      time librgm beside its peers; ROWS="G1 M2" picks rows
#   make lint, study, dist, distcheck, clean
#
# CONFIGURE_FLAGS goes to configure when build/ is first made.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
in_build = $(MAKE) --no-print-directory -C $(BUILD) $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS)) \
	$(if $(PREFIX),prefix='$(abspath $(PREFIX))')
forwarded = all demo study bench lint doc install uninstall dist distcheck

.NOTPARALLEL:
.PHONY: $(forwarded) setup check clean

$(forwarded): $(BUILD)/GNUmakefile
	@$(in_build) $@

check: $(BUILD)/GNUmakefile
	@$(in_build) check-and-count

setup:
	@sh scripts/setup.sh

configure:
	mkdir -p m4
	autoreconf --install

$(BUILD)/GNUmakefile: | configure
	mkdir -p $(BUILD)
	cd $(BUILD) && '$(CURDIR)/configure' --quiet $(CONFIGURE_FLAGS)

clean:
	rm -rf $(BUILD)
