"""Tests against null models, the comparison of models, and sweeps."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from ctypes import POINTER, c_double, cast
from typing import Any, TypeAlias

import numpy as np

from . import _abi
from ._abi import ResultHandle, library
from ._context import Context, Relay, Seed
from ._graph import Graph, graph_handle, graph_of
from ._model import Model
from ._result import Result, result_of
from ._values import (
    Numbers,
    address,
    count_or_default,
    encode,
    encode_list,
    flag,
    real_or_default,
    reals,
    string_array,
    unsigned,
)

Statistic: TypeAlias = Callable[[Graph], float]


def null_options(
    null: str | Model | None, samples: int | None, trials_per_edge: float | None, flags: int
) -> Any:
    return _abi.options(
        "test",
        null_name=None if isinstance(null, Model) else encode("null", null),
        null_model=null._handle if isinstance(null, Model) else None,
        samples=count_or_default("samples", samples),
        trials_per_edge=real_or_default("trials_per_edge", trials_per_edge),
        flags=flags,
    )


def motifs(
    graph: Graph,
    size: int = 3,
    *,
    null: str | Model | None = None,
    samples: int | None = None,
    trials_per_edge: float | None = None,
    all_triads: bool = False,
    induced: bool = True,
    distribution: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """Tests the count of each connected class of `size` nodes against a null, in the table
    `motifs`. The options are those of test() and census(); `samples=0` takes the census alone."""
    flags = flag(_abi.TEST_ALL_TRIADS, all_triads) | flag(_abi.TEST_NON_INDUCED, not induced)
    if samples == 0:
        options = null_options(None, None, None, flags | _abi.TEST_NO_SAMPLES)
    else:
        flags |= flag(_abi.TEST_DISTRIBUTION, distribution)
        options = null_options(null, samples, trials_per_edge, flags)
    arguments = graph_handle(graph), unsigned("size", size, 32), options
    context = Context(seed, threads)
    return result_of(context, library.rgm_test_motifs, *arguments, random=samples != 0)


def test(
    graph: Graph,
    statistics: str | Iterable[str] | Statistic | Mapping[str, Statistic] | None = None,
    *,
    null: str | Model | None = None,
    samples: int | None = None,
    trials_per_edge: float | None = None,
    distribution: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """Tests statistics against a null model, in the table `statistics`.

    `statistics` are names from registry().statistics (by default all that apply), or a function of
    a Graph, or a dict of such functions by name. Functions run on the calling thread.

    `null` is "degrees", "mutual", "triads" or "connected" (the graph rewired, with that kept); a
    model's name, which is then fitted; a spec; or a Model. The default is "degrees" for an
    undirected graph and "mutual" for a directed one. There are 999 `samples` by default, and
    `distribution` adds the table of their values.
    """
    context = Context(seed, threads)
    flags = flag(_abi.TEST_DISTRIBUTION, distribution)
    options = null_options(null, samples, trials_per_edge, flags)
    if callable(statistics):
        statistics = {getattr(statistics, "__name__", "statistic"): statistics}
    elif isinstance(statistics, list | tuple) and any(map(callable, statistics)):
        raise TypeError("several functions must come as a dict, which gives each a name")
    if isinstance(statistics, Mapping):
        return run_functions(context, graph, statistics, options)
    arguments = graph_handle(graph), encode_list("statistics", statistics), options
    return result_of(context, library.rgm_test_statistics, *arguments, random=True)


def run_functions(
    context: Context, graph: Graph, functions: Mapping[str, Statistic], options: object
) -> Result:
    relay, result, handle = Relay(0), ResultHandle(), graph_handle(graph)

    def capture(_context: int, sample: int, values: Any) -> tuple[Graph, Any]:
        # A copy, since a function may keep the graph or a view of it.
        edges = np.arange(library.rgm_graph_edge_count(sample), dtype=np.uint64)
        copy = graph_of(
            Context(), library.rgm_graph_edge_subgraph, sample, address(edges), len(edges)
        )
        return copy, cast(values, POINTER(c_double))

    names = string_array("a statistic's name", functions)
    callback = relay.callback("statistic_callback", capture)
    arguments = handle, len(names), names, callback, None, options, result
    with closing(context.relay(relay, library.rgm_test_callback, *arguments)) as samples:
        for sample, values in samples:
            for index, function in zip(range(len(names)), functions.values(), strict=True):
                values[index] = float(function(sample))
    return Result(result, context.seed)


def small_world(
    graph: Graph,
    *,
    null: str | Model | None = None,
    samples: int | None = None,
    trials_per_edge: float | None = None,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """The indices sigma and omega, in the table `small_world`. The options are those of test()."""
    arguments = graph_handle(graph), null_options(null, samples, trials_per_edge, 0)
    return result_of(Context(seed, threads), library.rgm_test_small_world, *arguments, random=True)


def compare(
    graph: Graph,
    models: str | Iterable[str] | None = None,
    *,
    samples: int | None = None,
    level: float | None = None,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """Fits each of `models` (by default all), draws `samples` graphs from it (99), and rejects it
    at `level` (0.05) if the graph is unlike them. See `verdict` and the table `models`."""
    options = _abi.options(
        "compare",
        models=encode_list("models", models),
        samples=count_or_default("samples", samples),
        level=real_or_default("level", level),
    )
    context = Context(seed, threads)
    return result_of(context, library.rgm_compare, graph_handle(graph), options, random=True)


def sweep(
    spec: str,
    parameter: str,
    values: Numbers,
    statistics: str | Iterable[str] | None = None,
    *,
    samples: int | None = None,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """Simulates `spec`, which leaves out `parameter`, at each of its `values`, with `samples`
    graphs each (20). The table `sweep` has each statistic's mean beside its theory."""
    points = reals("values", values)
    return result_of(
        Context(seed, threads),
        library.rgm_sweep,
        encode("spec", spec),
        encode("parameter", parameter),
        address(points),
        len(points),
        encode_list("statistics", statistics),
        _abi.options("sweep", samples=count_or_default("samples", samples)),
        random=True,
    )
