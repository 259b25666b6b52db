"""Times the tool's commands on graphs of awkward shapes, at one size and at ten times that size.

It prints the cases that take over a second or grow much faster than their input. Words on the
command line pick the commands that contain them."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from math import inf, isqrt
from pathlib import Path

from harness import BUILD

SIZES = (10_000, 100_000)  # In edges.
LIMIT_SECONDS = 10
STEEP_GROWTH = 30

Edges = list[tuple[int, int]]


def dense_core(m: int) -> Edges:
    """Half of the edges are in a core of density 1/2, and the others hang from it."""
    core = isqrt(2 * m)
    inner = [(u, v) for u in range(core) for v in range(u) if random.random() < 0.5]
    return inner + [(core + leaf, random.randrange(core)) for leaf in range(m // 2)]


def sparse(m: int) -> Edges:
    pairs = {tuple(sorted(random.sample(range(m // 4), 2))) for _ in range(m)}
    return [(u, v) for u, v in pairs]


SHAPES: dict[str, Callable[[int], Edges]] = {
    "sparse": sparse,
    "star": lambda m: [(leaf + 1, 0) for leaf in range(m)],
    "path": lambda m: [(node + 1, node) for node in range(m)],
    "core": dense_core,
    "triangles": lambda m: [(i, i - i % 3 + (i + 1) % 3) for i in range(m - m % 3)],
}

TEST = "test --samples 19 --stat"
COMMANDS = [
    "stats --stat nodematch(many)+nodefactor(many)+assortativity(many)+modularity(many)",
    "stats --stat gwesp(0.5,fixed=TRUE)+esp(0:5)+triangle+transitiveties",
    "stats --stat gwdsp(0.5,fixed=TRUE)",
    "stats --stat threetrail+cycle(4)+kstar(2:3)+degeneracy",
    "stats --stat rich-club+weighted-rich-club+barrat-clustering+onnela-clustering",
    f"{TEST} triangles --null degrees,mixing(few)",
    f"{TEST} triangles --null degrees,mixing(many)",
    f"{TEST} triangles --null mixing(many)",
    f"{TEST} triangles --null joint-degrees",
    f"{TEST} triangles --null types(sign)",
    f"{TEST} triangles+loops --null loops",
    f"{TEST} triangles --null dyads --directed",
    f"{TEST} nodematch(few) --null permute",
    f"{TEST} weighted-rich-club --null degrees,weights",
    f"{TEST} barrat-clustering --null strengths",
    "motifs --samples 19 --size 3 --edge-colors sign --directed",
    "motifs --samples 19 --size 4 --node-colors few",
    "motifs --samples 19 --size 5",
    "orbits --size 5",
    "fit degree-block",
    "fit block --partition many",
    "fit ergm --formula edges+nodematch(few)+nodefactor(few)",
    "fit ergm --formula edges+nodematch(many)+gwesp(0.5,fixed=TRUE) --pseudo",
    "gof --model gnm --samples 19",
]


def write_tables(folder: Path, edges: Edges) -> None:
    """Nodes get an attribute of 4 levels, and one with a level for every 20 nodes."""
    n = 1 + max(map(max, edges))
    nodes = (f"{node},f{random.randrange(4)},m{random.randrange(n // 20)}\n" for node in range(n))
    rows = (f"{u},{v},{random.randint(1, 9)},{random.choice('pn')}\n" for u, v in edges)
    (folder / "nodes.csv").write_text("id,few,many\n" + "".join(nodes))
    (folder / "edges.csv").write_text("source,target,weight,sign\n" + "".join(rows))


def measure(command: str, folder: Path) -> tuple[float, str]:
    """Gives the seconds, and the last line of the message if the tool refuses."""
    words = f"{command} edges.csv --nodes nodes.csv --one-mode --quiet".split()
    words += [] if command.startswith("orbits") else ["--seed", "1"]
    start = time.perf_counter()
    try:
        done = subprocess.run(
            [str(BUILD / "rgm"), *words, "--threads", "1"],
            cwd=folder,
            capture_output=True,
            text=True,
            timeout=LIMIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return inf, ""
    return time.perf_counter() - start, done.stderr.splitlines()[0] if done.returncode else ""


def main() -> None:
    random.seed(1)
    commands = [c for c in COMMANDS if any(word in c for word in sys.argv[1:] or [""])]
    print("| Shape | Command | 1e4 edges | 1e5 edges | Refusal |\n" + "|---" * 5 + "|")
    for shape, edges_of in SHAPES.items():
        with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
            for folder, size in zip((small, large), SIZES, strict=True):
                write_tables(Path(folder), edges_of(size))
            for command in commands:
                first, _ = measure(command, Path(small))
                second, refusal = measure(command, Path(large)) if first < inf else (inf, "")
                if second > min(1, STEEP_GROWTH * first) or refusal:
                    cells = [shape, f"`{command}`", f"{first:.2f} s", f"{second:.2f} s", refusal]
                    print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
