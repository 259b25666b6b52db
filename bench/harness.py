"""Times librgm beside a peer, in one run. Each file in rows/ declares its rows with @row."""

import ctypes
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

BUILD = Path(os.environ["RGM_BUILD"]).resolve()
DATA = Path(os.environ.get("RGM_TEST_DATA", "../shared/data"))
# A row may import the Python package, which then loads the same library.
os.environ["RGM_LIBRARY"] = str(BUILD / ".libs" / "librgm.so")
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bindings" / "python"))
library = ctypes.CDLL(os.environ["RGM_LIBRARY"])
library.rgm_context_new.restype = ctypes.c_void_p
library.rgm_context_error.restype = ctypes.c_char_p
library.rgm_context_instruction_set.restype = ctypes.c_char_p
library.rgm_graph_edge_count.restype = ctypes.c_uint64
context = ctypes.c_void_p(library.rgm_context_new(ctypes.c_uint64(1)))


@dataclass
class Elapsed:
    """What work returns if it has timed itself, as that of peers.py does."""

    seconds: float


@dataclass
class Timing:
    """One row's measurements. `ours` runs on the threads that it is given."""

    ours: Callable[[int], object]
    peer: Callable[[], object]
    peer_name: str
    units: float = 1  # Times are shown per unit, such as per edge.
    unit: str = ""
    peer_units: float | None = None  # If the peer does a different amount of the same work.
    slow_peer: bool = False  # It takes so long that it is run only once.


@dataclass
class Row:
    name: str
    work: str
    target: float
    prepare: Callable[[], Timing]
    threads: bool


ROWS: list[Row] = []


def row(
    name: str, work: str, target: float, threads: bool = False
) -> Callable[[Callable[[], Timing]], Callable[[], Timing]]:
    """Declares a row. A target of 0 is none. `threads` adds the speed-up on two threads."""

    def declare(prepare: Callable[[], Timing]) -> Callable[[], Timing]:
        ROWS.append(Row(name, work, target, prepare, threads))
        return prepare

    return declare


def convert(argument: object) -> Any:
    if isinstance(argument, np.ndarray):
        return ctypes.c_void_p(argument.ctypes.data)
    if isinstance(argument, str | Path):
        return os.fsencode(argument)
    if isinstance(argument, int):
        return ctypes.c_uint64(argument)
    return ctypes.c_double(argument) if isinstance(argument, float) else argument


def call(name: str, *arguments: object) -> None:
    """Calls rgm_<name>(context, arguments...)."""
    if getattr(library, f"rgm_{name}")(context, *map(convert, arguments)) != 0:
        raise RuntimeError(library.rgm_context_error(context).decode())


def make(name: str, *arguments: object) -> ctypes.c_void_p:
    """As call(), for a function whose last argument is the one handle that it makes."""
    handle = ctypes.c_void_p()
    call(name, *arguments, ctypes.byref(handle))
    return handle


def free(kind: str, handle: ctypes.c_void_p) -> None:
    getattr(library, f"rgm_{kind}_free")(handle)


def edge_array(graph: Any) -> Any:
    """An igraph graph's edges, as rgm_graph_new takes them."""
    return np.array(graph.get_edgelist(), dtype=np.uint32)


def best_of(repeats: int, work: Callable[[], object]) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        outcome = work()
        seconds = time.perf_counter() - start
        times.append(outcome.seconds if isinstance(outcome, Elapsed) else seconds)
    return min(times)
