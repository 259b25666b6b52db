"""Fits and samples power laws."""

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._abi import library
from ._context import Context, Seed
from ._graph import Graph
from ._result import Result, result_of
from ._values import (
    Direction,
    Numbers,
    address,
    direction_code,
    flag,
    real_or_default,
    reals,
    unsigned,
)


def powerlaw(
    data: Graph | Numbers,
    *,
    direction: Direction = "all",
    continuous: bool = False,
    xmin: float | None = None,
    xmax: float | None = None,
    samples: int | None = None,
    rivals: bool = True,
    curve: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """Fits and tests a power law on the tail of some values, or of a graph's degrees in a
    `direction`. Masked values are left out. `samples` is the bootstrap's (1000), and 0 leaves it
    out. `curve` adds a table of the observed and the fitted tail, for a plot."""
    options = _abi.options(
        "powerlaw",
        flags=flag(_abi.POWERLAW_CONTINUOUS, continuous)
        | flag(_abi.POWERLAW_NO_BOOTSTRAP, samples == 0)
        | flag(_abi.POWERLAW_NO_RIVALS, not rivals)
        | flag(_abi.POWERLAW_CURVE, curve),
        xmin=real_or_default("xmin", xmin),
        xmax=real_or_default("xmax", xmax),
        samples=unsigned("samples", samples or 0),
    )
    arguments: tuple[object, ...]
    if isinstance(data, Graph):
        arguments = library.rgm_powerlaw_fit_degrees, data._handle, direction_code(direction)
    else:
        values = reals("data", data.compressed() if isinstance(data, np.ma.MaskedArray) else data)
        arguments = library.rgm_powerlaw_fit, address(values), len(values)
    return result_of(Context(seed, threads), *arguments, options, random=True)


def powerlaw_sample(
    count: int,
    alpha: float,
    xmin: float = 1,
    xmax: float | None = None,
    *,
    continuous: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> NDArray[np.float64]:
    """Independent draws from the exact law p(x) ~ x^-alpha on xmin to xmax, both included: whole
    numbers, unless `continuous`."""
    values = np.empty(unsigned("count", count))
    law = float(alpha), float(xmin), real_or_default("xmax", xmax)
    flags = flag(_abi.POWERLAW_CONTINUOUS, continuous)
    context = Context(seed, threads)
    context.call(library.rgm_powerlaw_sample, *law, flags, len(values), address(values))
    return values
