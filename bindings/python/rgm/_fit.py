"""Fits of models and of power laws."""

from collections.abc import Iterable
from ctypes import addressof, c_void_p

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._abi import ModelHandle, ResultHandle, library
from ._context import Context, Seed
from ._graph import Graph, graph_handle
from ._model import adopt_model
from ._result import Fit, Result, result_of
from ._values import (
    Direction,
    Numbers,
    address,
    as_array,
    count_or_default,
    direction_code,
    encode,
    flag,
    real_or_default,
    reals,
    unsigned,
    vector,
    whole_numbers,
)


def block_numbers(partition: Numbers) -> NDArray[np.uint64]:
    labels = vector("partition", as_array(partition))
    if labels.dtype.kind not in "iuf":
        labels = np.unique(labels, return_inverse=True)[1]
    return whole_numbers("partition", labels, 64)


def fit(
    model: str,
    graph: Graph,
    *,
    ordered: bool = False,
    times: Numbers | None = None,
    count_ties: bool = False,
    partition: Numbers | None = None,
    pooled: Iterable[Graph] = (),
    level: float | None = None,
    samples: int | None = None,
    quick: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Fit:
    """Fits the model of this name; registry().estimators lists the names.

    `ordered` says that the nodes' numbers are their order around the ring or of arrival; `times`
    gives each node's arrival instead. Edges within one time count in later degrees, unless some arc
    points to a later time; `count_ties` counts them even then. `partition` is each node's block, as
    numbers or labels. `pooled` are further graphs that share gnp's p. `level` is the intervals'
    (0.95), and `quick` leaves out the costly ones.
    `samples` is the graphs drawn at each trial value of a fit by simulation.
    """
    arrivals = None if times is None else reals("times", times)
    blocks = None if partition is None else block_numbers(partition)
    others = [graph_handle(other) for other in pooled]
    pool = (c_void_p * len(others))(*others)
    options = _abi.options(
        "fit",
        flags=flag(_abi.FIT_ORDERED, ordered)
        | flag(_abi.FIT_QUICK, quick)
        | flag(_abi.FIT_COUNT_TIES, count_ties),
        level=real_or_default("level", level),
        samples=count_or_default("samples", samples),
        times=address(arrivals),
        time_count=0 if arrivals is None else len(arrivals),
        partition=address(blocks),
        partition_count=0 if blocks is None else len(blocks),
        pooled=addressof(pool) if others else None,
        pooled_count=len(others),
    )
    context, handle, fitted = Context(seed, threads), ResultHandle(), ModelHandle()
    name = (encode("model", model) or b"").replace(b"_", b"-")
    context.call(library.rgm_fit, name, graph_handle(graph), options, handle, fitted)
    result = Fit(handle, context.seed)
    result.fitted = adopt_model(fitted) if fitted else None
    return result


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
    `direction`. `samples` is the bootstrap's (1000), and 0 leaves it out. `curve` adds a table of
    the observed and the fitted tail, for a plot."""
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
        values = reals("data", data)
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
