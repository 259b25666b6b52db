"""Inputs whose shape, and not their size, makes a plain method take hours. Each runs through the
tool at default settings. No peer does the same work, so the yardstick is a limit of one minute."""

import random
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import igraph
from harness import BUILD, Elapsed, Timing, row

LIMIT_SECONDS = 60

Edges = list[tuple[int, int]]


def cliff(name: str, work: str, words: str, edges: Callable[[], Edges], heading: str = "") -> None:
    """Declares a row for `rgm WORDS FILE`, where FILE has the heading and the edges."""

    @row(f"cliff-{name}", work, 1)
    def prepare() -> Timing:
        folder = tempfile.TemporaryDirectory()
        lines = "".join(f"{u} {v}\n" for u, v in edges())
        (Path(folder.name) / "graph.txt").write_text(heading + lines)

        def ours(threads: int) -> None:
            options = f"{words} graph.txt --seed 1 --threads {threads}".split()
            subprocess.run(
                [BUILD / "rgm", *options], cwd=folder.name, check=True, capture_output=True
            )

        return Timing(ours, lambda: Elapsed(LIMIT_SECONDS), "limit")


def path(edges: int) -> Edges:
    return [(node, node + 1) for node in range(edges)]


def joined_hubs() -> Edges:
    """Each other node joins two of 20 hubs, and half of the pairs of hubs are joined."""
    spokes = [(hub, node) for node in range(20, 50_020) for hub in random.sample(range(20), 2)]
    return spokes + [(u, v) for u in range(20) for v in range(u) if random.random() < 0.5]


cliff(
    "acyclic",
    "4-node motifs of a complete acyclic graph, 1e5 arcs",
    "motifs --size 4 --directed",
    lambda: [(u, v) for u in range(448) for v in range(u)],
)
cliff(
    "threshold",
    "4-node motifs of a threshold graph, 1e5 edges",
    "motifs --size 4",
    lambda: [(u, v) for u in range(1, 632, 2) for v in range(u)],
)
cliff(
    "path-test",
    "Test of a path against connected graphs, 1e4 edges",
    "test --null connected",
    lambda: path(10**4),
)
cliff(
    "path",
    "Connected rewiring of a path, 1e5 edges",
    "rewire --keep-connected",
    lambda: path(10**5),
)
cliff(
    "chords",
    "The same, with two more edges",
    "rewire --keep-connected",
    lambda: [*path(10**5), (5, 500), (1000, 70_000)],
)
cliff(
    "many-chords",
    "The same, with 400 more edges",
    "rewire --keep-connected",
    lambda: [
        *path(10**5),
        *((random.randrange(10**5), random.randrange(10**5)) for _ in range(400)),
    ],
)
cliff(
    "tree",
    "Connected rewiring of a tree, 1e5 edges",
    "rewire --keep-connected",
    lambda: [(node, random.randrange(node)) for node in range(1, 10**5)],
)
cliff(
    "directed-tree",
    "The same, with arcs that point either way",
    "rewire --keep-connected --directed",
    lambda: [
        (u, v) if random.random() < 0.5 else (v, u)
        for u, v in igraph.Graph.Tree_Game(10**5).get_edgelist()
    ],
)
cliff(
    "directed-chords",
    "Connected rewiring of a directed path with two more arcs, 1e5 arcs",
    "rewire --null connected --directed",
    lambda: [*path(10**5), (5, 500), (1000, 70_000)],
)
cliff(
    "two-mode-chords",
    "The same, of a two-mode path",
    "rewire --keep-connected --two-mode",
    lambda: [*((edge // 2, (edge + 1) // 2) for edge in range(10**5)), (5, 500), (1000, 40_000)],
)
cliff(
    "hubs", "Rewiring that keeps triangles, 20 hubs, 1e5 edges", "rewire --keep-triads", joined_hubs
)
cliff(
    "attachment-test",
    "Test of `barabasi-albert n=1e5 m=3`",
    "test",
    lambda: igraph.Graph.Barabasi(10**5, 3).get_edgelist(),
)
cliff(
    "grid-test",
    "Test of a grid, 1e5 edges",
    "test",
    lambda: igraph.Graph.Lattice([224, 224], circular=False).get_edgelist(),
)
cliff(
    "compare",
    "Comparison of models, 1e6 nodes and 1e4 edges",
    "compare --format pajek",
    lambda: [(random.randint(1, 10**6), random.randint(1, 10**6)) for _ in range(10**4)],
    "*Vertices 1000000\n*Edges\n",
)
