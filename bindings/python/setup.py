"""Compiles librgm into the package. pyproject.toml has everything else.

The library is loaded through ctypes and uses nothing of Python, so one wheel serves every Python
version. CC, CFLAGS and LDFLAGS apply, and pkg-config finds GSL, zlib and expat.
"""

import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import setuptools
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

if int(setuptools.__version__.split(".")[0]) < 61:
    sys.exit("rgm needs setuptools 61 or later. Upgrade it, or leave out --no-build-isolation.")

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # Before setuptools 70.1.
    from wheel.bdist_wheel import bdist_wheel

HERE = Path(__file__).resolve().parent
# An sdist carries its own copy of the sources.
ROOT = HERE / "librgm" if (HERE / "librgm").is_dir() else HERE.parents[1]

# Those of Makefile.am. -ffp-contract=off keeps a seed's graph the same on every CPU.
COMPILE = "-std=c11 -pthread -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno"
COMPILE += " -fno-trapping-math -D_GNU_SOURCE -DHAVE_INLINE"
EXPORTS = f"-Wl,--version-script={ROOT / 'lib' / 'librgm.map'}"
FILE_NAME, LINK = {
    "darwin": ("librgm.dylib", ["-dynamiclib"]),
    "win32": ("librgm.dll", ["-shared", "-static", EXPORTS]),
}.get(sys.platform, ("librgm.so", ["-shared", "-Wl,-Bsymbolic", EXPORTS]))
ADVICE = """\
Building rgm needs GCC or Clang, pkg-config, GSL, zlib and expat:
    apt install build-essential pkg-config libgsl-dev zlib1g-dev libexpat1-dev
    dnf install gcc pkgconf gsl-devel zlib-devel expat-devel
    brew install pkgconf gsl"""


def setting(name: str, default: str = "") -> list[str]:
    return shlex.split(os.environ.get(name, default))


def run(*command: str | Path) -> list[str]:
    """The words that a command prints."""
    try:
        return shlex.split(subprocess.check_output(command, text=True))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{error}\n{ADVICE}")


class BuildLibrary(build_ext):
    def get_ext_filename(self, name: str) -> str:
        return os.path.join(*name.split(".")[:-1], FILE_NAME)

    def build_extensions(self) -> None:
        compiler = setting("CC", "cc")
        packages = ["gsl", "zlib", "expat"]
        flags = [*COMPILE.split(), f"-I{ROOT / 'include'}", f"-I{ROOT / 'lib'}"]
        flags += [f'-DPACKAGE_VERSION="{self.distribution.get_version()}"', "-O3"]
        flags += [*run("pkg-config", "--cflags", *packages), *setting("CFLAGS")]

        def compile_one(source: Path) -> Path:
            made = Path(self.build_temp, source.relative_to(ROOT)).with_suffix(".o")
            made.parent.mkdir(parents=True, exist_ok=True)
            run(*compiler, *flags, "-c", source, "-o", made)
            return made

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = list(pool.map(compile_one, sorted(ROOT.glob("lib/**/*.c"))))
        library = Path(self.get_ext_fullpath("rgm.librgm"))
        library.parent.mkdir(parents=True, exist_ok=True)
        others = [*setting("LDFLAGS"), *run("pkg-config", "--libs", *packages), "-lm", "-pthread"]
        run(*compiler, *LINK, *objects, *others, "-o", library)


class SourcesWithLibrary(sdist):
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        only_sources = shutil.ignore_patterns(".*", "*.o", "*.lo")
        for folder in ("include", "lib"):
            shutil.copytree(ROOT / folder, Path(base_dir, "librgm", folder), ignore=only_sources)


class WheelForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


class Licensed(setuptools.Distribution):
    """Setuptools 66 drops the licence unless pyproject.toml names it, under a key that later
    releases deprecate."""

    def parse_config_files(self, *arguments: object, **keywords: object) -> None:
        super().parse_config_files(*arguments, **keywords)
        self.metadata.license_files = ["COPYING"]


if (ROOT / "COPYING").exists():
    shutil.copyfile(ROOT / "COPYING", HERE / "COPYING")

setuptools.setup(
    distclass=Licensed,
    ext_modules=[setuptools.Extension("rgm.librgm", [])],
    cmdclass={
        "build_ext": BuildLibrary,
        "sdist": SourcesWithLibrary,
        "bdist_wheel": WheelForAnyPython,
    },
)
