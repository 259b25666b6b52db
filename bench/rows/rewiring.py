"""Rewiring, and uniform simple graphs with given degrees."""

import ctypes
import random
from collections.abc import Callable
from typing import Any

import igraph
import networkit
from harness import DATA, Timing, call, edge_array, free, library, make, row

from rows.census import real
from rows.classic import heavy_degrees

TRIALS_PER_EDGE = 10
KEEP_CONNECTED = 32
# The peer's time a trial does not depend on how many it makes.
MOST_PEER_TRIALS = 2_000_000
library.rgm_result_integer.restype = ctypes.c_uint64


def preferential(edges: int) -> Any:
    return igraph.Graph.Barabasi(edges // 5, 5)


def rewiring(edges: int) -> Timing:
    graph = preferential(edges)
    ends = edge_array(graph)
    trials = TRIALS_PER_EDGE * len(ends)
    peer_trials = min(trials, MOST_PEER_TRIALS)
    repeats = max(1, 10**6 // trials)

    def ours(_: int) -> None:
        for _ in range(repeats):
            start = make("graph_new", graph.vcount(), ends, len(ends), 0)
            free("graph", make("graph_rewire", start, trials, 0))
            free("graph", start)

    def peer() -> None:
        for _ in range(repeats):
            graph.rewire(peer_trials)

    return Timing(ours, peer, "igraph", trials * repeats, "trial", peer_trials * repeats)


row("R1", "Rewiring, 10 trials an edge, 1e3 edges", 40)(lambda: rewiring(10**3))
row("R2", "Rewiring, 1e5 edges", 30)(lambda: rewiring(10**5))
row("R3", "Rewiring, 1e6 edges", 15)(lambda: rewiring(10**6))


@row("G12-start", "One simple graph on G9's degrees", 5)
def start() -> Timing:
    degrees = heavy_degrees()
    listed = degrees.tolist()
    return Timing(
        lambda _: free("graph", make("graph_from_degrees", len(degrees), degrees, None, 0)),
        lambda: igraph.Graph.Realize_Degree_Sequence(listed),
        "igraph",
    )


def uniform(trials_per_edge: int) -> Timing:
    degrees = heavy_degrees()
    graph = preferential(10**6)
    timing = Timing(print, lambda: graph.rewire(MOST_PEER_TRIALS), "igraph", 1, "trial")

    def ours(_: int) -> None:
        default = make("model_configuration", len(degrees), degrees, None, 0)
        model = make("model_with_trials", default, trials_per_edge * int(degrees.sum()) // 2)
        free("model", default)
        sample, report = ctypes.c_void_p(), ctypes.c_void_p()
        call("model_sample_report", model, ctypes.byref(sample), ctypes.byref(report))
        timing.units = library.rgm_result_integer(report, None, b"trials", ctypes.c_size_t(0))
        free("result", report)
        free("graph", sample)
        free("model", model)

    timing.ours, timing.peer_units = ours, MOST_PEER_TRIALS
    return timing


row("G12", "A uniform one, 10 trials an edge, against R3's peer", 15)(lambda: uniform(10))
row("G12-default", "The same at the default length, with its pilot run", 0)(lambda: uniform(0))


def regular(n: int, d: int) -> Callable[[], Timing]:
    def ours(_: int) -> None:
        model = make("model_regular", n, d, 0)
        free("graph", make("model_sample", model))
        free("model", model)

    return lambda: Timing(ours, lambda: igraph.Graph.K_Regular(n, d), "igraph", n * d / 2, "edge")


row("regular", "Regular graph, n = 1e6, d = 10", 5)(regular(10**6, 10))
row("regular-small", "Regular graph, n = 1e4, d = 4", 5)(regular(10**4, 4))


def rewire(graph: Any, flags: int = 0) -> Callable[[int], None]:
    ends = edge_array(graph)
    shape = (graph.vcount(), ends, len(ends), int(graph.is_directed()))

    def ours(_threads: int) -> None:
        built = make("graph_new", *shape)
        free("graph", make("graph_rewire", built, TRIALS_PER_EDGE * len(ends), flags))
        free("graph", built)

    return ours


def connected(name: str, work: str, build: Callable[[], Any]) -> None:
    @row(f"odd-connected{name}", f"Connected rewiring, 10 trials an edge: {work}", 2)
    def prepare() -> Timing:
        graph = build()
        degrees = graph.degree()
        return Timing(
            rewire(graph, KEEP_CONNECTED),
            lambda: igraph.Graph.Degree_Sequence(degrees, method="vl"),
            "igraph",
        )


def near_tree(n: int, extra_edges: int) -> Any:
    tree = igraph.Graph.Tree_Game(n)
    tree.add_edges([random.sample(range(n), 2) for _ in range(extra_edges)])
    return tree.simplify()


def giant(graph: Any) -> Any:
    return graph.connected_components().giant()


connected(
    "",
    "n = 2e4, degrees 2 to 6",
    lambda: igraph.Graph.Degree_Sequence([2 + node % 5 for node in range(20_000)], method="vl"),
)
connected(
    "-sparse", "the giant of G(7e4, 1e5)", lambda: giant(igraph.Graph.Erdos_Renyi(70_000, m=10**5))
)
connected("-tree", "a tree of 3,000 nodes and 100 more edges", lambda: near_tree(3000, 100))
connected("-ring", "a ring of 1,000 nodes", lambda: igraph.Graph.Ring(1000))
if DATA.is_dir():
    connected("-grid", "the power grid", lambda: real("newman/power.gml", False))


@row("odd-curveball", "Directed rewiring, 4e4 arcs: 10 trials an arc, or 20 global trades", 2)
def against_curveball() -> Timing:
    graph = igraph.Graph.Static_Power_Law(10_000, 40_000, 2.5, 2.5)
    theirs = networkit.Graph(graph.vcount(), directed=True)
    for source, target in graph.get_edgelist():
        theirs.addEdge(source, target)
    trades = networkit.randomization.GlobalCurveball
    return Timing(
        rewire(graph), lambda: trades(theirs, 20, False, False).run().getGraph(), "NetworKit"
    )
