"""The null that keeps both margins of a two-mode graph, against R's vegan and backbone."""

import peers
import rgm
from harness import DATA, Timing, row

from rows.weights import incidence


def nestedness() -> Timing:
    path = DATA / "two-mode/sipoo.csv"
    graph = rgm.read(path, two_mode=True)
    peer = peers.r(f"library(vegan); M <- as.matrix(read.csv('{path}', row.names = 1))")
    return Timing(
        lambda threads: rgm.test(graph, "nodf", seed=1, threads=threads),
        peer.timed("oecosimu(M, nestednodf, 'curveball', nsimul = 999)"),
        "vegan",
        slow_peer=True,
    )


if DATA.is_dir():
    row("B1", "NODF test of the birds of Sipoo, 999 nulls", 250, threads=True)(nestedness)


@row("B2", "A mixed null of 1,000 by 10,000 with 1e5 ones, of 90 drawn", 7, threads=True)
def mixed_null() -> Timing:
    graph, peer = incidence()
    samples = 90
    peer.run("rows <- lapply(asplit(B == 1, 1), which)")

    def ours(threads: int) -> None:
        assert rgm.test(graph, "edges", samples=samples, seed=1, threads=threads).mixed

    # Given a list, fastball() ignores `trades`; given a matrix, it spends its time converting.
    theirs = peer.timed("backbone:::fastball_cpp(rows, 20000)")
    return Timing(ours, theirs, "backbone", samples, "null", peer_units=1)
