"""Release 1.0 as a peer, on one thread. It is built once from the project's history, unless
RGM_RELEASE_BUILD names a folder in which that has been done."""

import ctypes
import os
import subprocess
from functools import cache
from pathlib import Path

from harness import BUILD, convert

COMMIT = "f6fe485"


def build(folder: Path) -> None:
    project = Path(__file__).resolve().parent.parent
    sources = subprocess.check_output(["git", "-C", project, "archive", COMMIT])
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x"], input=sources, cwd=folder, check=True)
    for step in (["autoreconf", "-i"], ["./configure", "--disable-static"], ["make", "librgm.la"]):
        subprocess.run(step, cwd=folder, check=True, stdout=subprocess.DEVNULL)


@cache
def library() -> tuple[ctypes.CDLL, ctypes.c_void_p]:
    """The library, and a context for it."""
    folder = Path(os.environ.get("RGM_RELEASE_BUILD", BUILD / "release-1.0"))
    path = folder / ".libs" / "librgm.so"
    if not path.exists():
        build(folder)
    loaded = ctypes.CDLL(str(path))
    loaded.rgm_context_new.restype = ctypes.c_void_p
    loaded.rgm_context_error.restype = ctypes.c_char_p
    context = ctypes.c_void_p(loaded.rgm_context_new(ctypes.c_uint64(1)))
    loaded.rgm_context_set_threads(context, 1)
    return loaded, context


def make(name: str, *arguments: object) -> ctypes.c_void_p:
    """As harness.make()."""
    loaded, context = library()
    handle = ctypes.c_void_p()
    if getattr(loaded, f"rgm_{name}")(context, *map(convert, arguments), ctypes.byref(handle)):
        raise RuntimeError(loaded.rgm_context_error(context).decode())
    return handle


def free(kind: str, handle: ctypes.c_void_p) -> None:
    getattr(library()[0], f"rgm_{kind}_free")(handle)
