"""Rows G1-G9. Our time includes making and freeing the model and the graph."""

import ctypes
import subprocess
from collections.abc import Callable
from typing import Any

import igraph
import numpy as np
from harness import BUILD, Timing, call, free, make, row
from networkit import generators

N = 1_000_000
EDGES = 10_000_000
P = EDGES / (N * (N - 1) / 2)
LOOPS_AND_MULTI = 6


def sample(constructor: str, *arguments: object, adjacency: bool = False) -> Callable[[int], None]:
    def work(_threads: int) -> None:
        model = make(constructor, *arguments)
        graph = make("model_sample", model)
        if adjacency:
            pointer = ctypes.byref(ctypes.c_void_p())
            call("graph_adjacency", graph, 0, pointer, pointer)
        free("graph", graph)
        free("model", model)

    return work


def heavy_degrees() -> Any:
    """A million degrees with probability proportional to k^-2.5 from 3, and an even sum."""
    values = np.arange(3, N)
    weights = values**-2.5
    degrees = np.random.default_rng(1).choice(values, N, p=weights / weights.sum())
    degrees[0] += degrees.sum() % 2
    return degrees.astype(np.uint64)


@row("G1", "G(n,p), n = 1e6, 1e7 edges", 60, threads=True)
def sparse_gnp() -> Timing:
    peer = generators.ErdosRenyiGenerator(N, P).generate
    return Timing(sample("model_gnp", N, P, 0), peer, "NetworKit", EDGES, "edge")


@row("G2", "The same, with sorted adjacency", 15)
def gnp_with_adjacency() -> Timing:
    peer = generators.ErdosRenyiGenerator(N, P).generate
    return Timing(sample("model_gnp", N, P, 0, adjacency=True), peer, "NetworKit", EDGES, "edge")


@row("G3", "G(n,M), the same size", 80, threads=True)
def gnm() -> Timing:
    ours = sample("model_gnm", N, EDGES, 0)
    return Timing(ours, lambda: igraph.Graph.Erdos_Renyi(N, m=EDGES), "igraph", EDGES, "edge")


@row("G4", "G(5000, 0.5)", 40, threads=True)
def dense_gnp() -> Timing:
    peer = generators.ErdosRenyiGenerator(5000, 0.5).generate
    return Timing(sample("model_gnp", 5000, 0.5, 0), peer, "NetworKit", 5000 * 4999 / 4, "edge")


@row("G5", "G(100, 0.1), many times", 12)
def small_gnp() -> Timing:
    graphs = 10_000

    def ours(_threads: int) -> None:
        # The program repeats its loop three times, and its start-up counts against us.
        program = BUILD / "bench" / "sample"
        subprocess.run([program, "gnp n=100 p=0.1", str(graphs)], check=True, capture_output=True)

    def peer() -> None:
        for _ in range(graphs):
            generators.ErdosRenyiGenerator(100, 0.1).generate()

    return Timing(ours, peer, "NetworKit", 3 * graphs, "graph", peer_units=graphs)


@row("G6", "Watts-Strogatz, n = 1e6, k = 20, p = 0.1", 15)
def watts_strogatz() -> Timing:
    peer = generators.WattsStrogatzGenerator(N, 10, 0.1).generate
    return Timing(sample("model_watts_strogatz", N, 20, 0.1, 0), peer, "NetworKit", EDGES, "edge")


@row("G7", "Barabási-Albert, n = 1e6, m = 10", 15)
def barabasi_albert() -> Timing:
    peer = generators.BarabasiAlbertGenerator(10, N).generate
    return Timing(sample("model_barabasi_albert", N, 10, 0), peer, "NetworKit", EDGES, "edge")


@row("G8", "Price, n = 1e6, c = 10, a = 1", 60)
def price() -> Timing:
    def peer() -> None:
        igraph.Graph.Barabasi(N, 10, directed=True, zero_appeal=1)

    return Timing(sample("model_price", N, 10, 1.0, 0), peer, "igraph", EDGES, "edge")


@row("G9", "Stub matching, n = 1e6, degrees ∝ k^-2.5", 60)
def stub_matching() -> Timing:
    degrees = heavy_degrees()
    listed = degrees.tolist()

    def peer() -> None:
        igraph.Graph.Degree_Sequence(listed, method="configuration")

    ours = sample("model_configuration", N, degrees, None, LOOPS_AND_MULTI)
    return Timing(ours, peer, "igraph", int(degrees.sum()) // 2, "edge")
