AC_PREREQ([2.69])
AC_INIT([librgm], [1.1.0])
AC_CONFIG_SRCDIR([include/rgm/rgm.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.14 foreign no-define subdir-objects -Wall -Wno-portability tar-ustar])
AM_SILENT_RULES([yes])

: ${CFLAGS="-O3 -g"}
AC_PROG_CC
AC_CANONICAL_HOST
AM_PROG_AR
LT_INIT
AM_CONDITIONAL([NATIVE], [test "$cross_compiling" = no])
AM_CONDITIONAL([SHARED], [test "$enable_shared" = yes])

# RGM_ADD_FLAGS(VARIABLE, FLAGS) adds those of FLAGS that the compiler knows.
AC_DEFUN([RGM_ADD_FLAGS], [
  for flag in $2; do
    saved_CFLAGS=$CFLAGS
    CFLAGS="$CFLAGS -Werror $flag"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([extern int nothing;])], [$1="$$1 $flag"])
    CFLAGS=$saved_CFLAGS
  done
  AC_SUBST([$1])])

# The kernels need the vectoriser at a packager's -O2 too.
RGM_ADD_FLAGS([VECTOR_CFLAGS], [-ftree-vectorize -fvect-cost-model=dynamic -fpeel-loops -funswitch-loops])
AS_CASE([$host_os], [mingw*], [windows=yes], [windows=no])
# MinGW's GCC does not align the stack for AVX, so lib/core/isa.h uses AVX only with this flag.
AS_IF([test "$windows" = yes], [
  RGM_ADD_FLAGS([UNALIGNED_CFLAGS], [-Wa,-muse-unaligned-vector-move])
  VECTOR_CFLAGS="$VECTOR_CFLAGS ${UNALIGNED_CFLAGS:+$UNALIGNED_CFLAGS -DRGM_UNALIGNED_VECTOR_MOVES}"])
RGM_ADD_FLAGS([WARNING_CFLAGS], [-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes \
  -Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wno-missing-field-initializers])
# MinGW's isnan() and isinf() set this one off.
AS_IF([test "$windows" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Wno-float-conversion"])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])

AC_CACHE_CHECK([whether the linker takes a version script], [rgm_cv_version_script], [
  echo '{ local: *; };' > conftest.map
  saved_LDFLAGS=$LDFLAGS
  LDFLAGS="$LDFLAGS -shared -Wl,--version-script=conftest.map"
  AC_LINK_IFELSE([AC_LANG_PROGRAM], [rgm_cv_version_script=yes], [rgm_cv_version_script=no])
  LDFLAGS=$saved_LDFLAGS])
AM_CONDITIONAL([VERSION_SCRIPT], [test "$rgm_cv_version_script" = yes])

PKG_CHECK_MODULES([DEPENDENCIES], [gsl >= 2.0 zlib expat])
PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [have_check=no])
PKG_INSTALLDIR

AC_ARG_WITH([mpi], [AS_HELP_STRING([--without-mpi], [do not build rgm-mpi (default: if found)])])
have_mpi=no
for module in mpi-c ompi-c mpich; do
  AS_IF([test "$with_mpi" != no && test "$have_mpi" = no],
    [PKG_CHECK_MODULES([MPI], [$module], [have_mpi=yes], [:])])
done
AS_IF([test "$with_mpi" = yes && test "$have_mpi" = no], [AC_MSG_ERROR([MPI was not found])])
AM_CONDITIONAL([MPI], [test "$have_mpi" = yes])

# The first python3 on the path is often a private one that lacks the system's packages.
AC_ARG_VAR([PYTHON], [a Python 3 with pytest and NumPy, for the tests])
AC_CACHE_CHECK([for a Python with pytest and NumPy], [ac_cv_path_PYTHON],
  [AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
    ["$ac_path_PYTHON" -c 'import numpy, pytest' 2>/dev/null &&
       ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:],
    [ac_cv_path_PYTHON=no])])
PYTHON=$ac_cv_path_PYTHON

# GNU make prefers GNUmakefile, so an in-tree build takes over from the committed Makefile.
AC_CONFIG_FILES([GNUmakefile:Makefile.in])
AC_OUTPUT
AC_MSG_NOTICE([rgm-mpi: $have_mpi; Check tests: $have_check; Python tests: $PYTHON])
