"""Weighted nulls and terms, permutation tests and projections, through the Python package."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import igraph
import networkit
import networkx
import numpy as np
import peers
import rgm
from harness import Timing, row

from rows.stats import in_networkit

NULLS = 1000
scratch = tempfile.TemporaryDirectory()


def saved(array: Any) -> str:
    """The path of a text file with an array, for a peer to read."""
    with tempfile.NamedTemporaryFile(dir=scratch.name, delete=False) as file:
        np.savetxt(file, array, fmt="%.17g")
    return Path(file.name).as_posix()


def with_weights(edges: Any, n: int) -> rgm.Graph:
    weights = np.random.default_rng(1).lognormal(size=len(edges))
    return rgm.Graph(edges, n=n, edge_attributes={"weight": weights}, weight="weight")


def connectome() -> rgm.Graph:
    edges = igraph.Graph.Static_Power_Law(400, 5000, 3).get_edgelist()
    return with_weights(np.array(edges), 400)


def tested(graph: rgm.Graph, formula: str, null: str, **options: Any) -> Callable[[int], object]:
    return lambda threads: rgm.test(
        graph, formula, null=null, samples=NULLS, seed=1, threads=threads, **options
    )


@row("W1", "Weighted rich club under degrees,weights: 400 nodes, 5,000 edges", 500, threads=True)
def weighted_rich_club() -> Timing:
    graph = connectome()
    matrix = saved(graph.to_scipy(weight=True).toarray())
    peer = peers.python(f"import bct, numpy; W = numpy.loadtxt('{matrix}')")
    theirs = peer.timed("bct.rich_club_wu(bct.randmio_und(W, 10)[0])")
    ours = tested(graph, "weighted-rich-club", "degrees,weights")
    return Timing(ours, theirs, "bctpy", NULLS, "null", peer_units=1)


@row("W2", "A move that keeps strengths, on W1's graph; the peer's is a swap's trial", 8)
def strengths() -> Timing:
    graph, peer = connectome(), igraph.Graph.Barabasi(10**4, 10)
    moves_per_edge, trials = 20, 10**6
    ours = tested(graph, "edges", "strengths", trials_per_edge=moves_per_edge)
    moves = NULLS * moves_per_edge * graph.m
    return Timing(ours, lambda: peer.rewire(trials), "igraph", moves, "move", peer_units=trials)


def relation(seed: int) -> tuple[rgm.Graph, str]:
    """A directed graph of mean degree 10, and the code that reads it into R."""
    graph = rgm.gnp(200, 0.05, directed=True, seed=seed)
    return graph, f"unname(as.matrix(read.table('{saved(graph.to_scipy().toarray())}')))"


@row("Q1", "Transitivity under dyads: 200 nodes, 1,000 nulls", 200)
def conditional_uniform() -> Timing:
    graph, matrix = relation(1)
    peer = peers.r(f"library(sna); g <- {matrix}")
    theirs = peer.timed(f"cug.test(g, gtrans, cmode = 'dyad.census', reps = {NULLS})")
    return Timing(tested(graph, "directed-transitivity", "dyads"), theirs, "sna", slow_peer=True)


@row("Q2", "Correlation under permute: 200 nodes, 1,000 nulls", 200)
def quadratic_assignment() -> Timing:
    (one, first), (other, second) = relation(1), relation(2)
    peer = peers.r(f"library(sna); both <- list({first}, {second})")
    theirs = peer.timed(f"qaptest(both, gcor, g1 = 1, g2 = 2, reps = {NULLS})")
    ours = tested(one, "correlation(other)", "permute", graphs={"other": other})
    return Timing(ours, theirs, "sna", slow_peer=True)


def incidence() -> tuple[rgm.Graph, peers.Peer]:
    """1,000 by 10,000 with 1e5 ones, whose chances go as (ij)^-0.5. R has it as B."""
    rows, columns = 1000, 10_000
    chances = np.outer(np.arange(1, rows + 1), np.arange(1, columns + 1)).ravel() ** -0.5
    random = np.random.default_rng(1)
    cells = random.choice(rows * columns, 10**5, replace=False, p=chances / chances.sum())
    ones = np.column_stack(np.divmod(cells, columns))
    modes = np.arange(rows + columns) >= rows
    graph = rgm.Graph(ones + np.array([0, rows]), n=rows + columns, modes=modes)
    read = f"B <- matrix(0, {rows}, {columns}); B[as.matrix(read.table('{saved(ones + 1)}'))] <- 1"
    return graph, peers.r(f"library(backbone); {read}")


@row("B3-simulated", "Projection of 1,000 by 10,000 with 1e5 ones, simulated", 20, threads=True)
def projection_by_simulation() -> Timing:
    graph, peer = incidence()
    samples, trials = 200, 20
    return Timing(
        lambda threads: rgm.project(graph, samples=samples, seed=1, threads=threads),
        peer.timed(f"backbone_from_projection(B, model = 'fdsm', trials = {trials})"),
        "backbone",
        samples,
        "null",
        peer_units=trials,
        slow_peer=True,
    )


@row("B3-formula", "The same projection, by formula", 200, threads=True)
def projection_by_formula() -> Timing:
    graph, peer = incidence()
    theirs = peer.timed("backbone_from_projection(B, model = 'sdsm')")
    return Timing(
        lambda threads: rgm.project(graph, threads=threads), theirs, "backbone", slow_peer=True
    )


def large(n: int) -> tuple[rgm.Graph, Any]:
    """A weighted graph, and the same in igraph. Neither side is timed on indexing its edges."""
    graph = with_weights(rgm.barabasi_albert(n, 10, seed=1).edges, n)
    return graph, graph.to_igraph()


@row("term-coreness", "Coreness, Barabási-Albert n = 1e5, m = 10", 2)
def coreness() -> Timing:
    graph, peer = large(10**5)
    other = in_networkit(peer.vcount(), graph.edges)
    return Timing(
        lambda _: rgm.coreness(graph),
        lambda: networkit.centrality.CoreDecomposition(other).run(),
        "NetworKit",
    )


@row("term-coreness-igraph", "The same", 2)
def coreness_beside_igraph() -> Timing:
    graph, peer = large(10**5)
    return Timing(lambda _: rgm.coreness(graph), peer.coreness, "igraph")


@row("term-strength", "Strengths, on that graph", 2)
def strength() -> Timing:
    graph, peer = large(10**5)
    return Timing(lambda _: rgm.strengths(graph), lambda: peer.strength(weights="weight"), "igraph")


@row("term-barrat", "Barrat's clustering, on that graph", 2)
def barrat() -> Timing:
    graph, peer = large(10**5)
    return Timing(
        lambda threads: rgm.weighted_clustering(graph, threads=threads),
        lambda: peer.transitivity_local_undirected(weights="weight"),
        "igraph",
    )


def homophily(formula: str, method: str, attribute: str) -> Timing:
    graph, peer = large(10**5)
    random = np.random.default_rng(1)
    columns = {"kind": random.integers(0, 8, graph.n), "size": random.random(graph.n)}
    graph = graph.annotate(node_attributes=columns)
    values = columns[attribute].tolist()
    return Timing(
        lambda threads: rgm.stats(graph, formula, threads=threads),
        lambda: getattr(peer, method)(values),
        "igraph",
    )


row("term-modularity", "Modularity of a category, on that graph", 2)(
    lambda: homophily("modularity(kind)", "modularity", "kind")
)
row("term-assortativity", "Assortativity of a number, on that graph", 2)(
    lambda: homophily("assortativity(size, categorical=FALSE)", "assortativity", "size")
)


@row("term-rich-club", "The rich-club curve, on such a graph of n = 1e4", 2)
def rich_club() -> Timing:
    graph, peer = large(10**4)
    other = peer.to_networkx()
    return Timing(
        lambda threads: rgm.stats(graph, "rich-club", threads=threads),
        lambda: networkx.rich_club_coefficient(other, normalized=False),
        "NetworkX",
    )
