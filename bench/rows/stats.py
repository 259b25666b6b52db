"""Triangles, distances and components."""

import ctypes
from collections.abc import Callable
from typing import Any

import igraph
import networkit
import numpy as np
from harness import Timing, call, edge_array, free, library, make, row


def sampled_edges(spec: str) -> Any:
    model = make("model_from_spec", spec)
    graph = make("model_sample", model)
    library.rgm_graph_edges.restype = ctypes.POINTER(ctypes.c_uint32)
    shape = (library.rgm_graph_edge_count(graph), 2)
    ends = np.ctypeslib.as_array(library.rgm_graph_edges(graph), shape).copy()
    free("graph", graph)
    free("model", model)
    return ends


def in_networkit(n: int, ends: Any) -> Any:
    graph = networkit.Graph(n)
    graph.addEdges((ends[:, 0].astype(np.uint64), ends[:, 1].astype(np.uint64)))
    return graph


def from_edges(name: str, n: int, ends: Any) -> Callable[[int], None]:
    """Makes the graph, calls a function with one 8-byte output, and frees the graph."""

    def run(_threads: int) -> None:
        graph = make("graph_new", n, ends, len(ends), 0)
        call(name, graph, ctypes.byref(ctypes.c_uint64()))
        free("graph", graph)

    return run


def with_adjacency(n: int, ends: Any) -> ctypes.c_void_p:
    graph = make("graph_new", n, ends, len(ends), 0)
    call("graph_adjacency", graph, 0, *[ctypes.byref(ctypes.c_void_p()) for _ in range(2)])
    return graph


@row("M1", "Triangles, Barabási-Albert n = 1e6, m = 10", 12, threads=True)
def triangles() -> Timing:
    graph = igraph.Graph.Barabasi(10**6, 10)
    ours = from_edges("count_triangles", graph.vcount(), edge_array(graph))
    return Timing(ours, graph.transitivity_undirected, "igraph")


@row("S1", "Exact mean distance, n = 2e4, 1e5 edges", 100, threads=True)
def mean_distance() -> Timing:
    n = 20_000
    ends = sampled_edges(f"gnm n={n} m=100000")
    graph = in_networkit(n, ends)

    def peer() -> None:
        """Sums the distances from each node, and keeps no matrix of them."""
        variant = networkit.centrality.ClosenessVariant.GENERALIZED
        networkit.centrality.Closeness(graph, False, variant).run()

    return Timing(from_edges("mean_distance", n, ends), peer, "NetworKit")


@row("S2", "Components, 1e7 edges, adjacency already built", 30)
def components() -> Timing:
    n = 10**6
    ends = sampled_edges(f"gnm n={n} m=10000000")
    theirs = in_networkit(n, ends)
    graph = with_adjacency(n, ends)
    outputs = [ctypes.byref(ctypes.c_uint64()) for _ in range(2)]
    labels = np.empty(n, dtype=np.uint32)
    return Timing(
        lambda _threads: call("components", graph, *outputs, labels),
        lambda: networkit.components.ConnectedComponents(theirs).run(),
        "NetworKit",
    )


@row("odd-diameter", "Exact diameter, geometric graph, n = 1e5, adjacency already built", 2)
def diameter() -> Timing:
    n = 100_000
    ends = sampled_edges(f"geometric n={n} r=0.006")
    theirs = in_networkit(n, ends)
    graph = with_adjacency(n, ends)
    exact = networkit.distance.DiameterAlgo.EXACT
    return Timing(
        lambda _threads: call("diameter", graph, ctypes.byref(ctypes.c_uint64())),
        lambda: networkit.distance.Diameter(theirs, algo=exact).run(),
        "NetworKit",
    )
