"""Motif censuses, from the edge array, beside igraph, graph-tool or release 1.0."""

import random
from collections.abc import Callable
from itertools import combinations
from typing import Any

import igraph
import peers
import release
from harness import DATA, Timing, edge_array, free, make, row


def census(graph: Any, size: int) -> Timing:
    ends = edge_array(graph)
    shape = (graph.vcount(), ends, len(ends), int(graph.is_directed()))

    def ours(_threads: int) -> None:
        built = make("graph_new", *shape)
        free("result", make("motif_census", built, size, None))
        free("graph", built)

    return Timing(ours, lambda: graph.motifs_randesu(size), "igraph")


def beside_release(graph: Any, size: int, function: str, *options: None) -> Timing:
    """Our rgm_<function>, beside the census of that size in release 1.0."""
    ends = edge_array(graph)
    shape = (graph.vcount(), ends, len(ends), 0)

    def ours(_threads: int) -> None:
        built = make("graph_new", *shape)
        free("result", make(function, built, size, *options))
        free("graph", built)

    def theirs() -> None:
        built = release.make("graph_new", *shape)
        release.free("result", release.make("motif_census", built, size, None))
        release.free("graph", built)

    release.library()
    return Timing(ours, theirs, "1.0's census", slow_peer=size == 5)


@row("O1", "5-node census, Barabási-Albert n = 2e4, m = 5", 30, threads=True)
def five_nodes() -> Timing:
    return beside_release(igraph.Graph.Barabasi(20_000, 5), 5, "motif_census", None)


@row("O2", "5-node orbits of every node, the same graph", 15, threads=True)
def five_node_orbits() -> Timing:
    return beside_release(igraph.Graph.Barabasi(20_000, 5), 5, "node_orbits")


@row("O3", "4-node orbits of every node, the same graph", 1 / 2.5)
def four_node_orbits() -> Timing:
    return beside_release(igraph.Graph.Barabasi(20_000, 5), 4, "node_orbits")


def with_complexes() -> Any:
    """Like an interactome: hubs, and 60 complexes of 10 to 120 nodes in which most pairs bind."""
    graph = igraph.Graph.Static_Power_Law(12_000, 80_000, 2.5)
    for rank in range(1, 61):
        members = random.sample(range(graph.vcount()), round(120 * rank**-0.6))
        graph.add_edges([pair for pair in combinations(members, 2) if random.random() < 0.8])
    return graph.simplify()


def declare_dense(name: str, work: str, graph: Callable[[], Any]) -> None:
    row(f"census-{name}-5", f"5-node census, {work}", 2)(
        lambda: beside_release(graph(), 5, "motif_census", None)
    )
    row(f"orbits-{name}-5", f"5-node orbits, {work}", 2)(
        lambda: beside_release(graph(), 5, "node_orbits")
    )


def beside_graph_tool(graph: Any, size: int) -> Timing:
    peer = peers.python(
        "import graph_tool.all as gt; gt.openmp_set_num_threads(1)\n"
        f"g = gt.Graph(directed={graph.is_directed()}); g.add_edge_list({graph.get_edgelist()})"
    )
    theirs = peer.timed(f"counts = gt.motifs(g, {size})[1]")
    return Timing(census(graph, size).ours, theirs, "graph-tool", slow_peer=True)


def declare_large(name: str, work: str, size: int, graph: Callable[[], Any]) -> None:
    row(f"large-{name}-{size}", f"{size}-node census, {work}", 10)(
        lambda: beside_graph_tool(graph(), size)
    )


def heavy_tailed(nodes: int, arcs: int) -> Any:
    return igraph.Graph.Static_Power_Law(nodes, arcs, 3, 3)


@row("M2", "4-node census, Barabási-Albert n = 1e4, m = 5", 3000, threads=True)
def undirected_four() -> Timing:
    return census(igraph.Graph.Barabasi(10_000, 5), 4)


@row("M3", "Triad census, 2e5 nodes, 1e6 arcs", 100, threads=True)
def triads() -> Timing:
    return census(heavy_tailed(200_000, 1_000_000), 3)


@row("M4", "Directed 4-node census, 1e4 nodes, 5e4 arcs", 20, threads=True)
def directed_four() -> Timing:
    return census(heavy_tailed(10_000, 50_000), 4)


def real(name: str, directed: bool) -> Any:
    path = str(DATA / name)
    if name.endswith(".gml"):
        return igraph.Graph.Read_GML(path).simplify()
    return igraph.Graph.Read_Ncol(path, directed=directed).simplify()


def declare(name: str, work: str, size: int, graph: Callable[[], Any]) -> None:
    row(f"census-{name}-{size}", f"{size}-node census, {work}", 2)(lambda: census(graph(), size))


declare("hubs", "Barabási-Albert n = 300, m = 2", 5, lambda: igraph.Graph.Barabasi(300, 2))
declare("hubs", "Barabási-Albert n = 100, m = 2", 6, lambda: igraph.Graph.Barabasi(100, 2))
declare(
    "dense", "directed G(200, 0.3)", 3, lambda: igraph.Graph.Erdos_Renyi(200, 0.3, directed=True)
)
declare("dense", "directed G(80, 0.3)", 4, lambda: igraph.Graph.Erdos_Renyi(80, 0.3, directed=True))
declare("dense", "G(35, 0.5)", 6, lambda: igraph.Graph.Erdos_Renyi(35, 0.5))
declare_dense("complexes", "an interactome with dense complexes", with_complexes)
for nodes in (6, 7, 8):
    declare_large("karate", "the karate club", nodes, lambda: igraph.Graph.Famous("Zachary"))
    declare_large(
        "directed",
        "directed G(50, 75 arcs)",
        nodes,
        lambda: igraph.Graph.Erdos_Renyi(50, m=75, directed=True),
    )
if DATA.is_dir():
    declare_dense("facebook", "Facebook", lambda: real("snap/facebook_combined.txt", False))
    declare("email", "email-Eu-core", 3, lambda: real("snap/email-Eu-core.txt", True))
    declare("coli", "E. coli", 4, lambda: real("milo/coliInterNoAutoRegVec.txt", True))
    declare("grid", "the power grid", 4, lambda: real("newman/power.gml", False))
    declare("grid", "the power grid", 6, lambda: real("newman/power.gml", False))
    declare("karate", "the karate club", 6, lambda: real("newman/karate.gml", False))
