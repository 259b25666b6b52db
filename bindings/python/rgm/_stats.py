"""Statistics. All are of the simple graph under the given one, and statistics ignore
direction unless they say otherwise. A figure that is undefined is NaN."""

from collections.abc import Iterable
from ctypes import byref, c_double, c_uint64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._abi import library
from ._context import Context, Seed
from ._errors import ArgumentError
from ._formulas import Graphs, context_with
from ._graph import Graph, graph_handle
from ._result import Result, result_of
from ._values import address, count_or_default, encode_list, flag


def count(function: Any, graph: Graph, threads: int | None) -> int:
    value = c_uint64()
    Context(0, threads).finish(function, graph_handle(graph), byref(value))
    return value.value


def real(function: Any, graph: Graph, threads: int | None) -> float:
    value = c_double()
    Context(0, threads).finish(function, graph_handle(graph), byref(value))
    return value.value


def triangles(graph: Graph, *, threads: int | None = None) -> int:
    """The number of triangles."""
    return count(library.rgm_count_triangles, graph, threads)


def four_cycles(graph: Graph, *, threads: int | None = None) -> int:
    """The number of cycles of four nodes, with or without chords."""
    return count(library.rgm_count_four_cycles, graph, threads)


def diameter(graph: Graph, *, threads: int | None = None) -> int:
    """The greatest distance between two nodes that a path joins."""
    return count(library.rgm_diameter, graph, threads)


def mean_distance(graph: Graph, *, threads: int | None = None) -> float:
    """The exact mean distance over the pairs that a path joins. distances() can estimate it."""
    return real(library.rgm_mean_distance, graph, threads)


def transitivity(graph: Graph, *, threads: int | None = None) -> float:
    """Three times the triangles over the paths of two edges."""
    return real(library.rgm_transitivity, graph, threads)


def mean_clustering(graph: Graph, *, threads: int | None = None) -> float:
    """The mean of local_clustering() over all nodes."""
    return real(library.rgm_mean_clustering, graph, threads)


def reciprocity(graph: Graph, *, threads: int | None = None) -> float:
    """The share of arcs whose reverse is an arc too."""
    return real(library.rgm_reciprocity, graph, threads)


def assortativity(graph: Graph, *, threads: int | None = None) -> float:
    """The correlation of the degrees at the two ends of an edge."""
    return real(library.rgm_assortativity, graph, threads)


def local_clustering(graph: Graph, *, threads: int | None = None) -> NDArray[np.float64]:
    """For each node, the share of its pairs of neighbours that are joined, or 0 below degree 2."""
    handle, values = graph_handle(graph), np.empty(graph.n)
    Context(0, threads).finish(library.rgm_local_clustering, handle, address(values))
    return values


def components(graph: Graph, *, threads: int | None = None) -> NDArray[np.uint32]:
    """Each node's (weak) component. They are numbered from 0 in the order of their first nodes."""
    handle, labels = graph_handle(graph), np.empty(graph.n, np.uint32)
    counts = byref(c_uint64()), byref(c_uint64())
    Context(0, threads).finish(library.rgm_components, handle, *counts, address(labels))
    return labels


def degree_table(graph: Graph) -> Result:
    """The degrees' mean, spread and maximum, and the table `degrees` of their counts."""
    return result_of(Context(), library.rgm_degree_table, graph_handle(graph))


def measure(
    context: Context, function: Any, graph: Graph, flags: int, sources: int | None
) -> Result:
    options = _abi.options("stats", sources=count_or_default("sources", sources), flags=flags)
    return result_of(context, function, graph_handle(graph), options, random=True)


def distances(
    graph: Graph,
    *,
    exact: bool = False,
    sources: int | None = None,
    along_arcs: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """`mean_distance` and `diameter`: exact if that takes a few seconds or `exact` is set, and
    otherwise estimated from random `sources`, as `distances_estimated` then says. With
    `along_arcs` the paths of a directed graph follow its arcs."""
    flags = flag(_abi.STATS_EXACT, exact) | flag(_abi.STATS_ALONG_ARCS, along_arcs)
    return measure(Context(seed, threads), library.rgm_distances, graph, flags, sources)


def stats(
    graph: Graph,
    statistics: str | Iterable[str] | None = None,
    *,
    graphs: Graphs | None = None,
    exact: bool = False,
    sources: int | None = None,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """The usual statistics at once, as `rgm stats` gives them, with the options of distances().

    With `statistics`, a formula or a list of terms, it gives their exact values in the table of
    that name instead. `graphs` has the graphs or matrices that the formula names, as in
    `stats(friends, "edgecov(advice)", graphs={"advice": advice})`.
    """
    if statistics is not None:
        if sources is not None:
            raise ArgumentError("a formula's values are exact, so it takes no sources")
        arguments = graph_handle(graph), encode_list("statistics", statistics)
        return result_of(context_with(graphs, 0, threads), library.rgm_stats_formula, *arguments)
    flags = flag(_abi.STATS_EXACT, exact)
    return measure(Context(seed, threads), library.rgm_stats, graph, flags, sources)
