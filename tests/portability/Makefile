# Builds librgm for another system, in the current folder. run.sh sets CC, AR and the folders.
# Of the dependencies only the files that librgm and its tests call are compiled, from SOURCES.

OPTIMIZE ?= -O1
gsl := $(wildcard $(SOURCES)/gsl-*/)
expat := $(wildcard $(SOURCES)/expat-*/expat/lib/)
zlib := $(wildcard $(SOURCES)/zlib-*/)
check := $(wildcard $(SOURCES)/check-*/)

## The dependencies

gsl_folder = $(patsubst $(gsl)%.c,%,$(filter-out $(addprefix $(gsl)$(1)/,$(2)),$(wildcard $(gsl)$(1)/*.c)))
gsl_files := $(call gsl_folder,rng,test.c benchmark.c rng-dump.c schrage.c) err/error err/stream cdf/gaussinv \
	$(addprefix randist/,beta binomial binomial_tpe gamma gausszig) \
	$(addprefix specfunc/,elementary exp gamma log psi trig zeta) \
	$(addprefix sys/,coerce fdiv infnan minmax pow_int) complex/math complex/inline
gsl_test_files := randist/hyperg $(addprefix cdf/,beta binomial chisq gamma gauss) \
	$(addprefix specfunc/,beta erfc expint gamma_inc) blas/blas block/init \
	$(addprefix linalg/,cholesky condest invtri trimult) \
	$(addprefix matrix/,copy init matrix rowcol submatrix swap view) \
	$(addprefix vector/,copy init minmax oper subvector vector view) \
	$(call gsl_folder,cblas,test% hypot.c)
needed := $(gsl_files:%=gsl/%.o) $(patsubst %,expat/%.o,xmlparse xmlrole xmltok) \
	$(patsubst %,zlib/%.o,adler32 crc32 deflate inffast inflate inftrees trees zutil)
for_tests := $(gsl_test_files:%=gsl/%.o) $(patsubst $(check)%.c,check/%.o,$(wildcard $(check)src/*.c))
check_has := STDINT_H SYS_TIME_H UNISTD_H MALLOC REALLOC GETTIMEOFDAY DECL_STRDUP DECL_GETPID \
	DECL_FILENO DECL_PUTENV

ifeq ($(EXE),.exe)
for_tests += $(patsubst %,check/lib/%.o,getline localtime_r strsignal)
check_flags := -D_GNU_SOURCE -DHAVE_FORK=0 -Dtimer_t=int
else
check_has += FORK SIGACTION MKSTEMP GETLINE SYS_WAIT_H DECL_ALARM DECL_LOCALTIME_R DECL_STRSIGNAL \
	DECL_SETENV LIBRT
endif

include/made:
	mkdir -p include/gsl
	cp $(gsl)gsl_*.h $(gsl)*/gsl_*.h include/gsl
	cp $(expat)expat.h $(expat)expat_external.h $(zlib)zlib.h $(zlib)zconf.h $(check)src/check.h include
	sed -E 's/^#undef (HAVE_(DECL_(ISFINITE|ISINF|ISNAN|HYPOT|LOG1P|EXPM1|LDEXP|FREXP|A...H)|(C99_)?INLINE|EXIT_.*|IEEE_COMPARISONS|PRINTF_LONGDOUBLE))$$/#define \1 1/' \
		$(gsl)config.h.in >include/config.h
	echo '#include <stdint.h>' >include/check_stdint.h
	touch include/expat_config.h $@

foreign = @mkdir -p $(@D); $(CC) -w -fPIC -ffp-contract=off -Iinclude $(1) -c $< -o $@
gsl/%.o: $(gsl)%.c include/made
	$(call foreign,-I$(gsl) $(if $(filter rng/rng randist/% cdf/%,$*),$(OPTIMIZE)))
expat/%.o: $(expat)%.c include/made
	$(call foreign,-DXML_STATIC -DXML_NS -DXML_DTD -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234 -DXML_DEV_URANDOM=1 $(if $(EXE),-UXML_DEV_URANDOM))
# On macOS zlib 1.2 would otherwise define fdopen away, which breaks stdio.h.
zlib/%.o: $(zlib)%.c include/made
	$(call foreign,$(OPTIMIZE) -Dfdopen=fdopen)
check/%.o: $(check)%.c include/made
	$(call foreign,-I$(check)lib -I$(check)src $(check_has:%=-DHAVE_%=1) $(check_flags) -DENABLE_SUBUNIT=0 -include time.h -include sys/time.h)

archive = @rm -f $@; $(AR) rcs $@ $^
libdependencies.a: $(needed) $(for_tests)
	$(archive)

## librgm, with the flags of Makefile.am

objects = $(patsubst $(RGM_SOURCE)/%.c,%.o,$(shell find $(1:%=$(RGM_SOURCE)/%) -name '*.c' ! -path '*/mpi/*'))
library := $(call objects,lib)
suites := $(patsubst %/run,%,$(shell grep -oP 'tests/[a-z/]*/run(?!\S)' $(RGM_SOURCE)/sources.am))
flags := -std=c11 -pthread -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno \
	-fno-trapping-math -D_GNU_SOURCE -DHAVE_INLINE -DXML_STATIC -DPACKAGE_VERSION='"$(VERSION)"' \
	-Wall -Wextra -Wno-missing-field-initializers -Werror -MMD -MP -isystem include \
	$(addprefix -I$(RGM_SOURCE)/,include lib tests) $(SYSTEM_FLAGS)
link = @$(CC) $(filter %.o %.a,$^) -lm -pthread -o $@

lib/%.o: $(RGM_SOURCE)/lib/%.c include/made
	@mkdir -p $(@D); $(CC) $(flags) $(OPTIMIZE) -c $< -o $@
tools/%.o: $(RGM_SOURCE)/tools/%.c include/made
	@mkdir -p $(@D); $(CC) $(flags) -c $< -o $@
tests/%.o: $(RGM_SOURCE)/tests/%.c include/made
	@mkdir -p $(@D); $(CC) $(flags) $(if $(filter support/%,$*),-O1) -c $< -o $@

programs: rgm$(EXE) .libs/librgm$(SHARED)
tests: $(suites:%=%/run$(EXE))

rgm$(EXE): $(call objects,tools) $(library) $(needed)
	$(link)
.libs/librgm$(SHARED): $(library) $(needed)
	@mkdir -p $(@D)
	$(link) -shared $(SHARED_FLAGS)
librgm.a: $(library)
	$(archive)
libsupport.a: $(call objects,tests/support)
	$(archive)

.SECONDEXPANSION:
tests/%/run$(EXE): $$(addsuffix .o,$$(basename $$(subst $(RGM_SOURCE)/,,$$(wildcard $(RGM_SOURCE)/tests/$$*/*.c)))) \
		libsupport.a librgm.a libdependencies.a
	$(link) $(TEST_FLAGS) $(shell cat $(RGM_SOURCE)/tests/$*/link-flags 2>/dev/null)

.PHONY: programs tests
.PRECIOUS: tests/%.o
-include $(shell find . -name '*.d')
