"""Samplers of the neighbouring models. Our time includes making and freeing the model."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import igraph
import networkit
import networkx
import numpy as np
from harness import Timing, free, library, make, row

MILLION = 1_000_000


def timing(model_call: tuple[Any, ...], peer_name: str, peer: Callable[[], object]) -> Timing:
    def ours(_threads: int) -> int:
        model = make(*model_call)
        graph = make("model_sample", model)
        edges: int = library.rgm_graph_edge_count(graph)
        free("graph", graph)
        free("model", model)
        return edges

    return Timing(ours, peer, peer_name, ours(1), "edge")


def power_law_weights() -> Any:
    """A million degrees with probability proportional to k^-2.5, from 3."""
    degrees = np.arange(3, MILLION, dtype=np.float64)
    law = degrees**-2.5
    return np.random.default_rng(1).choice(degrees, MILLION, p=law / law.sum())


@row("G10", "Chung-Lu, n = 1e6, weights ∝ k^-2.5 from 3", 30, threads=True)
def chung_lu() -> Timing:
    weights = power_law_weights()
    degrees = weights.astype(int).tolist()
    return timing(
        ("model_chung_lu", MILLION, weights, None, 0),
        "NetworKit",
        lambda: networkit.generators.ChungLuGenerator(degrees).generate(),
    )


def planted(blocks: int, n: int, within: float, between: float) -> Timing:
    sizes = np.full(blocks, n // blocks, dtype=np.uint64)
    matrix = np.where(np.eye(blocks, dtype=bool), within, between)
    generator = networkit.generators.ClusteredRandomGraphGenerator
    return timing(
        ("model_block", blocks, sizes, matrix, 0),
        "NetworKit",
        lambda: generator(n, blocks, within, between).generate(),
    )


@row("G11", "Block model, n = 1e6, 4 blocks, 1e7 edges", 50, threads=True)
def block() -> Timing:
    return planted(4, MILLION, 5.6e-5, 8e-6)


@row("many-blocks", "Block model, n = 2e5, 1,000 blocks, 2e6 edges", 5)
def many_blocks() -> Timing:
    return planted(1000, 200_000, 0.07, 3e-5)


@row("beta", "Beta model, n = 2e5, distinct heavy-tailed weights", 5)
def beta() -> Timing:
    weights = 3 * (1 + np.random.default_rng(1).pareto(1.5, 200_000))
    odds = weights / math.sqrt(weights.sum())
    degrees = weights.tolist()
    return timing(
        ("model_beta", len(odds), odds, None, 0),
        "igraph",
        lambda: igraph.Graph.Chung_Lu(degrees, loops=False, variant="maxent"),
    )


def attachment(n: int, m: int, exponent: float) -> Timing:
    return timing(
        ("model_attachment", n, m, exponent, 1.0, 0),
        "igraph",
        lambda: igraph.Graph.Barabasi(n, m, outpref=True, power=exponent, zero_appeal=1),
    )


@row("attachment", "Attachment, n = 2e5, m = 10, exponent 0.5", 5)
def sublinear_attachment() -> Timing:
    return attachment(200_000, 10, 0.5)


@row("attachment-hubs", "Attachment, n = 2e5, m = 10, exponent 1.5", 5)
def superlinear_attachment() -> Timing:
    return attachment(200_000, 10, 1.5)


@row("geometric", "Geometric graph in the square, n = 2e5, mean degree 10", 5)
def geometric() -> Timing:
    n, r = 200_000, 0.004
    return timing(("model_geometric", n, r, 2, 0, 0), "igraph", lambda: igraph.Graph.GRG(n, r))


@row("tree", "Uniform tree, n = 1e6", 5)
def tree() -> Timing:
    return timing(
        ("model_tree", MILLION, 0),
        "igraph",
        lambda: igraph.Graph.Tree_Game(MILLION, method="prufer"),
    )


def hyperbolic(n: int, temperature: float) -> Timing:
    return timing(
        ("model_hyperbolic", n, 3.0, 20.0, temperature, 0),
        "NetworKit",
        lambda: networkit.generators.HyperbolicGenerator(n, 20, 3, temperature).generate(),
    )


@row("H1", "Hyperbolic, n = 1e6, mean degree 20, exponent 3, T = 0", 12, threads=True)
def cold_hyperbolic() -> Timing:
    return hyperbolic(MILLION, 0.0)


@row("H2", "Hyperbolic, n = 1e5, mean degree 20, exponent 3, T = 0.5", 400, threads=True)
def warm_hyperbolic() -> Timing:
    return replace(hyperbolic(100_000, 0.5), slow_peer=True)


@row("H3", "R-MAT, scale 20, 1e7 edges", 200, threads=True)
def rmat() -> Timing:
    quadrants = [0.57, 0.19, 0.19, 0.05]
    peer = networkit.generators.RmatGenerator(20, 10, *quadrants)
    ours = ("model_rmat", 20, 10 * 2**20, np.array(quadrants), 0)
    return replace(timing(ours, "NetworKit", peer.generate), slow_peer=True)


@row("holme-kim", "Holme-Kim, n = 1e5, m = 5, p = 0.5", 2)
def holme_kim() -> Timing:
    return timing(
        ("model_holme_kim", 100_000, 5, 0.5, 0),
        "NetworkX",
        lambda: networkx.powerlaw_cluster_graph(100_000, 5, 0.5),
    )
