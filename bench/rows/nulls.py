"""The whole motif test, through the tool: its start-up and its reading are in the time."""

import random
import subprocess
import tempfile
from pathlib import Path

import igraph
import numpy as np
from harness import BUILD, DATA, Timing, edge_array, row

NULLS = 1000
TRIALS_PER_EDGE = 10


@row("M5", "Whole triad test: 300 nodes, 2,300 arcs, 1,000 nulls", target=100, threads=True)
def triad_test() -> Timing:
    random.seed(1)
    graph = igraph.Graph.Static_Power_Law(300, 2300, 3, 3)
    folder = tempfile.TemporaryDirectory()
    np.savetxt(Path(folder.name) / "arcs.txt", edge_array(graph), fmt="%d")

    def ours(threads: int) -> None:
        # igraph keeps the degrees alone, so that is the null on both sides.
        words = (
            f"motifs arcs.txt --directed --null degrees --samples {NULLS} --seed 1 "
            f"--trials-per-edge {TRIALS_PER_EDGE} --threads {threads} --json"
        )
        command = [str(BUILD / "rgm"), *words.split()]
        subprocess.run(command, cwd=folder.name, check=True, capture_output=True)

    def peer() -> None:
        graph.motifs_randesu(3)
        for _ in range(NULLS):
            null = graph.copy()
            null.rewire(n=TRIALS_PER_EDGE * graph.ecount())
            null.motifs_randesu(3)

    return Timing(ours, peer, "igraph")


def keeping_triads() -> Timing:
    """igraph cannot keep triads, so it makes as many trials that keep the degrees alone."""
    path = DATA / "milo/coliInterNoAutoRegVec.txt"
    graph = igraph.Graph.Read_Ncol(str(path), directed=True)
    nulls, trials_per_edge = 50, 200
    words = (
        f"--directed --size 4 --null triads --samples {nulls} --seed 1 "
        f"--trials-per-edge {trials_per_edge} --json --threads"
    )

    def ours(threads: int) -> None:
        command = [str(BUILD / "rgm"), "motifs", str(path), *words.split(), str(threads)]
        subprocess.run(command, check=True, capture_output=True)

    def peer() -> None:
        for _ in range(nulls):
            null = graph.copy()
            null.rewire(n=trials_per_edge * graph.ecount())
            null.motifs_randesu(4)

    return Timing(ours, peer, "igraph", nulls, "null")


if DATA.is_dir():
    row("odd-triads", "4-node test of E. coli that keeps triads; the peer keeps degrees", 2)(
        keeping_triads
    )
