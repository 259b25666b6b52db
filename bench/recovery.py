"""How well planted blocks are recovered as they fade, beside graph-tool.

doc/communities.md sums up its table. Usage: recovery.py [GRAPHS [PEER_GRAPHS]].
"""

import sys
from typing import Any

import igraph
import numpy as np
from rows.blocks import graph_tool_with

import rgm  # isort: skip  # The harness says where it is.

NODES, BLOCKS, MEAN_DEGREE = 2000, 4, 16
# No method beats chance below a signal of 1 (Decelle et al. 2011).
SIGNALS = 1.0, 1.2, 1.3, 1.4, 1.5, 1.6, 1.8, 2.0, 2.5


def draw(signal: float, seed: int) -> Any:
    """The signal is (c_in - c_out) / (blocks sqrt(mean degree)), where p = c / nodes."""
    gap = signal * BLOCKS * MEAN_DEGREE**0.5
    between = MEAN_DEGREE - gap / BLOCKS
    chances = [(between + gap) / NODES, between / NODES]
    return rgm.block([NODES // BLOCKS] * BLOCKS, chances, seed=seed)


def agreement(found: Any) -> float:
    truth = np.arange(NODES) * BLOCKS // NODES
    labels = np.unique(found, return_inverse=True)[1]
    return float(igraph.compare_communities(labels.tolist(), truth.tolist(), "nmi"))


def main() -> None:
    graphs = int(sys.argv[1]) if len(sys.argv) > 1 else 10
    peer_graphs = int(sys.argv[2]) if len(sys.argv) > 2 else 3
    print("| Signal | librgm | graph-tool |\n|---|---|---|")
    for signal in SIGNALS:
        ours, theirs = [], []
        for seed in range(1, graphs + 1):
            graph = draw(signal, seed)
            ours.append(agreement(rgm.fit("degree-block", graph, seed=seed).partition.block))
            if seed <= peer_graphs:
                peer = graph_tool_with(edges=np.asarray(graph.edges))
                peer.run(f"g = gt.Graph({NODES}, directed=False); g.add_edge_list(edges)")
                theirs.append(agreement(peer.numbers("gt.minimize_blockmodel_dl(g).b.a")))
        print(f"| {signal} | {np.mean(ours):.2f} | {np.mean(theirs or np.nan):.2f} |", flush=True)


if __name__ == "__main__":
    main()
