"""Power-law fits, beside plfit's library with its default options."""

import ctypes
from typing import Any

import numpy as np
from harness import Timing, call, free, make, row

CONTINUOUS, NO_BOOTSTRAP, NO_RIVALS = 1, 2, 4
PLFIT_SKIP_P, PLFIT_EXACT_P = 0, 2


class Options(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("flags", ctypes.c_uint64),
        ("xmin", ctypes.c_double),
        ("xmax", ctypes.c_double),
        ("samples", ctypes.c_uint64),
    )


class DiscreteOptions(ctypes.Structure):
    _fields_ = (
        ("finite_size_correction", ctypes.c_int),
        ("alpha_method", ctypes.c_int),
        ("alpha_grid", ctypes.c_double * 3),
        ("p_value_method", ctypes.c_int),
        ("p_value_precision", ctypes.c_double),
        ("rng", ctypes.c_void_p),
    )


class ContinuousOptions(ctypes.Structure):
    _fields_ = (
        ("finite_size_correction", ctypes.c_int),
        ("xmin_method", ctypes.c_int),
        ("p_value_method", ctypes.c_int),
        ("p_value_precision", ctypes.c_double),
        ("rng", ctypes.c_void_p),
    )


def plfit(values: Any, continuous: bool, samples: int) -> None:
    peer = ctypes.CDLL("libplfit.so.0")
    if hasattr(peer, "omp_set_num_threads"):
        peer.omp_set_num_threads(1)
    kind = "continuous" if continuous else "discrete"
    options = ContinuousOptions() if continuous else DiscreteOptions()
    getattr(peer, f"plfit_{kind}_options_init")(ctypes.byref(options))
    options.p_value_method = PLFIT_EXACT_P if samples else PLFIT_SKIP_P
    if samples:
        options.p_value_precision = 0.5 / (samples + 0.5) ** 0.5  # It draws 1 / (4 e^2) samples.
    result = (ctypes.c_double * 8)()
    data = ctypes.c_void_p(values.ctypes.data)
    size = ctypes.c_size_t(len(values))
    if getattr(peer, f"plfit_{kind}")(data, size, ctypes.byref(options), result) != 0:
        raise RuntimeError("plfit failed")


def draws(n: int, alpha: float, xmin: float, flags: int = 0) -> Any:
    values = np.empty(n)
    call("powerlaw_sample", alpha, xmin, 0.0, flags, n, values)
    return values


def timing(values: Any, flags: int, samples: int = 0) -> Timing:
    """With samples, ours does two bootstraps of that size (test and interval) to plfit's one."""
    flags |= 0 if samples else NO_BOOTSTRAP
    options = Options(ctypes.sizeof(Options), flags, 0, 0, samples)
    return Timing(
        lambda _: free("result", make("powerlaw_fit", values, len(values), ctypes.byref(options))),
        lambda: plfit(values, bool(flags & CONTINUOUS), samples),
        "plfit",
    )


@row("P1", "Discrete power law with xmin search, 1e6 degrees", 20)
def search() -> Timing:
    return timing(draws(10**6, 2.5, 3.0), NO_RIVALS)


@row("P2", "Its bootstrap, 1,000 resamples of 20,000 values", 10, threads=True)
def bootstrap() -> Timing:
    return timing(draws(20_000, 2.5, 3.0), 0, 1000)


@row("powerlaw-rivals", "P1 with the five rival laws, which plfit lacks", 2)
def rivals() -> Timing:
    return timing(draws(10**6, 2.5, 3.0), 0)


@row("powerlaw-heavy", "Discrete search, alpha = 1.5, 1e5 values", 2)
def heavy() -> Timing:
    return timing(draws(10**5, 1.5, 1.0), NO_RIVALS)


@row("powerlaw-continuous", "Continuous search, 20,000 values", 2)
def continuous() -> Timing:
    return timing(draws(20_000, 2.5, 1.0, CONTINUOUS), CONTINUOUS | NO_RIVALS)


@row("powerlaw-continuous-p", "Continuous bootstrap, 100 resamples of 2,000 values", 2)
def continuous_bootstrap() -> Timing:
    return timing(draws(2000, 2.5, 1.0, CONTINUOUS), CONTINUOUS, 100)
