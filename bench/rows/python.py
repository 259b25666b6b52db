"""The Python package beside the bare C calls, where a ratio of 0.91 is 1.1 times the time in C, and
the cost of one small call."""

from collections.abc import Callable

import igraph
import rgm
from harness import Timing, call, free, make, row

LARGE = "gnm n=1000000 m=10000000"
CALLS = 5000


def on_one_thread(work: Callable[[], None]) -> Callable[[], None]:
    def run() -> None:
        call("context_set_threads", 1)
        work()

    return run


@row("python-sample", "From Python: G(n,M), 1e7 edges", 0.91)
def large_sample() -> Timing:
    def bare() -> None:
        model = make("model_from_spec", LARGE)
        free("graph", make("model_sample", model))
        free("model", model)

    return Timing(
        lambda threads: rgm.sample(LARGE, threads=threads).edges, on_one_thread(bare), "C"
    )


@row("python-motifs", "From Python: motif test, 5,000 edges", 0.91)
def motif_test() -> Timing:
    graph = rgm.barabasi_albert(1000, 5, seed=1)
    handle = make("graph_new", graph.n, graph.edges, graph.m, 0)

    def bare() -> None:
        free("result", make("test_motifs", handle, 3, None))

    return Timing(
        lambda threads: rgm.motifs(graph, threads=threads).motifs, on_one_thread(bare), "C"
    )


@row("python-small", "From Python: G(10, 7)", 1)
def small_sample() -> Timing:
    def ours(_threads: int) -> None:
        for _ in range(CALLS):
            rgm.gnm(10, 7)

    def peer() -> None:
        for _ in range(CALLS):
            igraph.Graph.Erdos_Renyi(10, m=7)

    return Timing(ours, peer, "igraph", CALLS, "call")


@row("python-igraph", "From Python: 1e6 edges from igraph", 1)
def from_igraph() -> Timing:
    graph = igraph.Graph.Erdos_Renyi(100_000, m=1_000_000)
    return Timing(
        lambda _threads: rgm.Graph.from_igraph(graph),
        lambda: (graph.copy(), graph.copy()),
        "igraph, two copies",
    )
