"""Motif censuses, from the edge array, beside igraph's motifs_randesu."""

from collections.abc import Callable
from typing import Any

import igraph
from harness import DATA, Timing, edge_array, free, make, row


def census(graph: Any, size: int) -> Timing:
    ends = edge_array(graph)
    shape = (graph.vcount(), ends, len(ends), int(graph.is_directed()))

    def ours(_threads: int) -> None:
        built = make("graph_new", *shape)
        free("result", make("motif_census", built, size, None))
        free("graph", built)

    return Timing(ours, lambda: graph.motifs_randesu(size), "igraph")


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
if DATA.is_dir():
    declare("email", "email-Eu-core", 3, lambda: real("snap/email-Eu-core.txt", True))
    declare("coli", "E. coli", 4, lambda: real("milo/coliInterNoAutoRegVec.txt", True))
    declare("grid", "the power grid", 4, lambda: real("newman/power.gml", False))
    declare("grid", "the power grid", 6, lambda: real("newman/power.gml", False))
    declare("karate", "the karate club", 6, lambda: real("newman/karate.gml", False))
