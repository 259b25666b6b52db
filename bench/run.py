"""Prints our time, the peer's and the ratio for each row, as a Markdown table."""

import argparse
import importlib
import random
from pathlib import Path

import igraph
import networkit
from harness import ROWS, Row, best_of, call, context, library

# A run on two threads is disturbed by whatever happens on either CPU, so it needs more tries.
THREAD_REPEATS = 15


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def measure(row: Row, peer_repeats: int) -> str:
    random.seed(1)
    timing = row.prepare()

    def ours(threads: int, repeats: int) -> float:
        call("context_set_threads", threads)
        return best_of(repeats, lambda: timing.ours(threads)) / timing.units

    alone = ours(1, 3)
    speed_up = f"{ours(1, THREAD_REPEATS) / ours(2, THREAD_REPEATS):.2f}" if row.threads else ""
    per = f"/{timing.unit}" if timing.unit else ""
    peer, ratio = "", ""
    if peer_repeats:
        repeats = 1 if timing.slow_peer else peer_repeats
        theirs = best_of(repeats, timing.peer) / (timing.peer_units or timing.units)
        peer, ratio = (
            f"{timing.peer_name} {duration(theirs)}",
            f"{theirs / alone:.{2 if theirs < 2 * alone else 1}f}",
        )
        ratio += "" if theirs / alone >= row.target else " (short)"
    target = f"{row.target:g}" if row.target else ""
    cells = [row.name, row.work, duration(alone) + per, peer, ratio, target, speed_up]
    return "| " + " | ".join(cells) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="such as G1 M2, or 'read-*' (default: all)")
    parser.add_argument("--peer-repeats", type=int, default=3, help="0 times librgm alone")
    options = parser.parse_args()
    for module in sorted((Path(__file__).parent / "rows").glob("*.py")):
        importlib.import_module(f"rows.{module.stem}")
    networkit.setNumberOfThreads(1)
    kernels = library.rgm_context_instruction_set(context).decode()
    print(f"igraph {igraph.__version__}, NetworKit {networkit.__version__}, kernels {kernels}\n")
    print("| # | Work | librgm | Peer | Ratio | Target | Two threads |\n" + "|---" * 7 + "|")
    for row in ROWS:
        if any(Path(row.name).match(pattern) for pattern in options.rows or ["*"]):
            print(measure(row, options.peer_repeats), flush=True)


if __name__ == "__main__":
    main()
