"""Finds and loads the C library."""

import ctypes
import os
import sys
from collections.abc import Iterator

# The name of an installed library, and that of the copy in a wheel.
FILE_NAME, OWN_FILE_NAME = {
    "darwin": ("librgm.1.dylib", "librgm.dylib"),
    "win32": ("librgm-1.dll", "librgm.dll"),
}.get(sys.platform, ("librgm.so.1", "librgm.so"))
PREFIXES = (sys.prefix, "~/.local", "/usr/local", "/opt/homebrew", "/opt/local")
ADVICE = """\
`pip install ./bindings/python`, in librgm's source folder, builds a package that holds it.
To install it for the whole system, run this there:
    make setup && sudo make install && sudo ldconfig
or, with no root, `make install PREFIX=~/.local`. If it is installed elsewhere, set RGM_LIBRARY
to the library's file, or PKG_CONFIG_PATH to the folder that holds rgm.pc."""


def pkg_config_folder() -> str:
    import subprocess  # It is slow to import, and seldom needed.

    command = ["pkg-config", "--variable=libdir", "rgm"]
    try:
        return os.fsdecode(subprocess.run(command, capture_output=True).stdout).strip()
    except OSError:
        return ""


def candidates() -> Iterator[str]:
    if chosen := os.environ.get("RGM_LIBRARY"):
        # No other copy may stand in for the one that the user named.
        yield os.path.join(chosen, FILE_NAME) if os.path.isdir(chosen) else chosen
        return
    if os.path.exists(own := os.path.join(os.path.dirname(__file__), OWN_FILE_NAME)):
        yield own
        return
    yield FILE_NAME
    if folder := pkg_config_folder():
        yield os.path.join(folder, FILE_NAME)
    for prefix in PREFIXES:
        for folder in ("lib", "lib64"):
            yield os.path.join(os.path.expanduser(prefix), folder, FILE_NAME)


def load() -> ctypes.CDLL:
    failures = ""
    for path in candidates():
        try:
            library = ctypes.CDLL(path)
            library["rgm_version"]
        except (OSError, AttributeError) as error:
            failures += f"    {error}\n"
        else:
            return library
    raise ImportError(f"rgm needs the C library librgm, and could not load it:\n{failures}{ADVICE}")
