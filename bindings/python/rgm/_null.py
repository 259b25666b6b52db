"""Tests against null models, the comparison of models, and sweeps."""

from collections.abc import Iterable, Mapping
from typing import Any

from . import _abi
from ._abi import library
from ._attributes import NodeValues
from ._context import Context, Seed
from ._fit import node_options
from ._formulas import Graphs, context_with
from ._graph import Graph, graph_handle
from ._model import Model
from ._motifs import Signs, census_fields
from ._own_statistics import Statistic, run_functions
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
    unsigned,
)


def null_options(
    null: str | Model | None,
    samples: int | None,
    trials_per_edge: float | None,
    flags: int,
    **fields: object,
) -> Any:
    return _abi.options(
        "test",
        null_name=None if isinstance(null, Model) else encode("null", null),
        null_model=null._handle if isinstance(null, Model) else None,
        samples=count_or_default("samples", samples),
        trials_per_edge=real_or_default("trials_per_edge", trials_per_edge),
        flags=flags,
        **fields,
    )


def motifs(
    graph: Graph,
    size: int = 3,
    *,
    null: str | Model | None = None,
    times: str | NodeValues | None = None,
    partition: str | NodeValues | None = None,
    samples: int | None = None,
    trials_per_edge: float | None = None,
    all_triads: bool = False,
    induced: bool = True,
    node_colors: str | None = None,
    edge_colors: str | None = None,
    signs: Signs | None = None,
    fraction: float | None = None,
    distribution: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """Tests the count of each connected class of `size` nodes against a null, in the table
    `motifs`. The options are those of test() and census(); `samples=0` takes the census alone."""
    flags = flag(_abi.TEST_ALL_TRIADS, all_triads) | flag(_abi.TEST_NON_INDUCED, not induced)
    fields = census_fields(node_colors, edge_colors, signs, fraction)
    if samples == 0:
        options = null_options(None, None, None, flags | _abi.TEST_NO_SAMPLES, **fields)
    else:
        flags |= flag(_abi.TEST_DISTRIBUTION, distribution)
        fields |= node_options(graph, times, partition)
        options = null_options(null, samples, trials_per_edge, flags, **fields)
    arguments = graph_handle(graph), unsigned("size", size, 32), options
    context = Context(seed, threads)
    random = samples != 0 or fraction is not None
    return result_of(context, library.rgm_test_motifs, *arguments, random=random)


def test(
    graph: Graph,
    statistics: str | Iterable[str] | Statistic | Mapping[str, Statistic] | None = None,
    *,
    graphs: Graphs | None = None,
    null: str | Model | None = None,
    times: str | NodeValues | None = None,
    partition: str | NodeValues | None = None,
    samples: int | None = None,
    trials_per_edge: float | None = None,
    distribution: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """Tests statistics against a null model, in the table `statistics`.

    statistics: a formula, such as 'triangles + nodematch("Grade")', or a list of its terms;
        registry().terms lists them. Or a function of a Graph, or a dict of such functions by
        name. A function gives a number, or many as a sequence or a dict, and runs on the calling
        thread.
    graphs: the graphs or matrices that the formula names, as in stats().
    null: what the random graphs keep, such as "degrees", "triads", "mixing(Grade)",
        "degrees,weights" or "permute"; a model's name, which is then fitted; a spec; or a Model.
        The default is "degrees", or "mutual" for a directed graph. A weighted term adds "weights"
        to that, and a correlation has "permute".
    times, partition: for a model that is fitted here, as in fit().
    samples: 999 by default, and fewer for a very large graph.
    distribution: adds the table of their values.
    """
    context = context_with(graphs, seed, threads)
    flags = flag(_abi.TEST_DISTRIBUTION, distribution)
    options = null_options(
        null, samples, trials_per_edge, flags, **node_options(graph, times, partition)
    )
    if callable(statistics):
        name = getattr(statistics, "__name__", "statistic")
        return run_functions(context, graph, {name: statistics}, True, options)
    if isinstance(statistics, Mapping):
        return run_functions(context, graph, statistics, False, options)
    if isinstance(statistics, list | tuple) and any(map(callable, statistics)):
        raise TypeError("several functions must come as a dict, which gives each a name")
    arguments = graph_handle(graph), encode_list("statistics", statistics), options
    return result_of(context, library.rgm_test_statistics, *arguments, random=True)


def small_world(
    graph: Graph,
    *,
    null: str | Model | None = None,
    times: str | NodeValues | None = None,
    partition: str | NodeValues | None = None,
    samples: int | None = None,
    trials_per_edge: float | None = None,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """The table `small_world`: sigma, omega and omega_degrees. The options are those of test()."""
    fields = node_options(graph, times, partition)
    arguments = graph_handle(graph), null_options(null, samples, trials_per_edge, 0, **fields)
    return result_of(Context(seed, threads), library.rgm_test_small_world, *arguments, random=True)


def compare(
    graph: Graph,
    models: str | Iterable[str] | None = None,
    *,
    samples: int | None = None,
    level: float | None = None,
    formula: str | None = None,
    times: str | NodeValues | None = None,
    partition: str | NodeValues | None = None,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """Fits each of `models` (by default all), draws `samples` graphs from it (199), and rejects it
    at `level` (0.05) if the graph is unlike them. See `verdict`, `nearest` and the table `models`.
    `formula`, `times` and `partition` are as in fit(), for the models that can use them."""
    options = _abi.options(
        "compare",
        models=encode_list("models", models),
        samples=count_or_default("samples", samples),
        level=real_or_default("level", level),
        formula=encode("formula", formula),
        **node_options(graph, times, partition),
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
