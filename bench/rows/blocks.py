"""Block models: finding the blocks, and the samplers. A fit must reach the stated length."""

import tempfile
from pathlib import Path
from typing import Any

import networkit
import numpy as np
import peers
import rgm
from harness import DATA, Timing, row

from rows.structured import MILLION, power_law_weights, timing

GRAPH_TOOL = "import numpy, graph_tool.all as gt; gt.openmp_set_num_threads(1); gt.seed_rng(1)"


def graph_tool_with(**arrays: Any) -> peers.Peer:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "arrays.npz"
        np.savez(path, **arrays)
        return peers.python(f"{GRAPH_TOOL}; globals().update(numpy.load({str(path)!r}))")


def fitting(graph: Any, length: float) -> Any:
    def ours(threads: int) -> None:
        fit = rgm.fit("degree-block", graph, threads=threads)
        if fit.description_length > length:
            raise RuntimeError(f"the fit took {fit.description_length} nats, not {length}")

    return ours


def beside_graph_tool(graph: Any, length: float, slow_peer: bool) -> Timing:
    peer = graph_tool_with(edges=np.asarray(graph.edges))
    peer.run(
        f"g = gt.Graph({graph.n}, directed=False); g.add_edge_list(edges); "
        "gt.remove_self_loops(g); gt.remove_parallel_edges(g)"
    )
    work = peer.timed("gt.minimize_blockmodel_dl(g)")
    return Timing(fitting(graph, length), work, "graph-tool", slow_peer=slow_peer)


def planted(n: int, blocks: int) -> tuple[Any, float]:
    """A graph with mean degree 16 within blocks and 4 between, and its planted length."""
    size = n // blocks
    graph = rgm.block([size] * blocks, [16 / (size - 1), 4 / (n - size)], seed=1)
    return graph, rgm.fit("degree-block", graph, partition="block").description_length + 1e-3


@row("K1", "Blocks of email-Eu-core, to 46,409 nats", 10)
def email() -> Timing:
    return beside_graph_tool(
        rgm.read(DATA / "snap/email-Eu-core.txt", directed=False), 46409, False
    )


@row("K2", "1e4 nodes in 20 planted blocks, to the planted length", 100, threads=True)
def twenty_blocks() -> Timing:
    return beside_graph_tool(*planted(10_000, 20), True)


@row("K3", "1e5 nodes in 50 planted blocks, likewise", 1)
def fifty_blocks() -> Timing:
    smaller = fitting(*planted(10_000, 20))
    return Timing(
        fitting(*planted(100_000, 50)), lambda: smaller(1), "12 times our K2", peer_units=1 / 12
    )


@row("H4", "Degree-corrected blocks, n = 1e6, 100 blocks, 1e7 edges", 17, threads=True)
def degree_block() -> Timing:
    count = 100
    blocks = np.arange(MILLION, dtype=np.uint64) * count // MILLION
    weights = power_law_weights()
    edges = np.where(np.eye(count, dtype=bool), 7e6 / count, 3e6 / (count * (count - 1) / 2))
    peer = graph_tool_with(b=blocks.astype(int), w=weights, ends=edges + np.diag(edges.diagonal()))
    return timing(
        ("model_degree_block", MILLION, blocks, weights, None, count, edges, 0),
        "graph-tool",
        peer.timed("gt.generate_sbm(b, ends, w)"),
    )


@row("H5", "communities, n = 1e5, mean degree 20, mixing 0.3", 200, threads=True)
def communities() -> Timing:
    n, most_degree, sizes = 100_000, 50, (20, 100)  # Those of the benchmark's paper.

    def peer() -> None:
        generator = networkit.generators.LFRGenerator(n)
        generator.generatePowerlawDegreeSequence(20, most_degree, -2)
        generator.generatePowerlawCommunitySizeSequence(*sizes, -1)
        generator.setMu(0.3)
        generator.run()

    model = ("model_communities", n, 20.0, 2.0, 1.0, 0.3, float(most_degree), *sizes, 0)
    return timing(model, "NetworKit", peer)
