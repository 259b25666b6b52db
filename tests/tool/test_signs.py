"""The nulls that move the signs of edges."""

from collections import Counter
from itertools import combinations, permutations

import pytest
from scipy.stats import chisquare


def table(signs):
    return "source,target,sign\n" + "".join(f"{u},{v},{s}\n" for (u, v), s in signs.items())


# Two factions: friends within each, and enemies between them. Every triangle is balanced.
FACTIONS = {
    (u, v): "+" if u % 2 == v % 2 else "-" for u, v in combinations(range(14), 2) if (u + v) % 3
}


@pytest.mark.parametrize(
    ("words", "null"), [([], "degrees,types(sign)"), (["--null", "shuffle(sign)"], "shuffle(sign)")]
)
def test_balance_is_found(rgm, words, null):
    words = ["motifs", "-", "--edge-colors", "sign", "--samples", 99, "--seed", 1, *words]
    result = rgm.json(*words, input=table(FACTIONS))
    rows = {row["edge_colors"].count("-"): row for row in result["motifs"] if row["id"] == 238}
    assert result["null"] == null
    assert rows[1]["observed"] == 0 and rows[1]["p_under"] == 0.01 and rows[2]["p_over"] == 0.01


def test_a_shuffle_is_uniform_and_moves_nothing_else(rgm):
    (rgm.folder / "g.csv").write_text("source,target,sign,weight\n0,1,a,1\n1,2,b,2\n2,3,c,3\n")
    rgm(
        "rewire", "g.csv", "--null", "shuffle(sign)", "--samples", 300, "--seed", 1, "-o", "s%d.tsv"
    )
    seen = Counter()
    for path in rgm.folder.glob("s*.tsv"):
        header, *rows = (line.split("\t") for line in path.read_text().splitlines())
        columns = dict(zip(header, zip(*rows, strict=True), strict=True))
        assert (columns["source"], columns["weight"]) == (("0", "1", "2"), ("1", "2", "3"))
        seen[columns["sign"]] += 1
    counts = [seen[order] for order in permutations("abc")]
    assert sum(counts) == 300 and chisquare(counts).pvalue > 1e-3
    # A shuffle that never leaves a value in place, the usual slip, would be rejected.
    assert chisquare([0, 0, 0, 150, 150, 0]).pvalue < 1e-3


def test_shuffling_the_weight_moves_the_weight(rgm):
    graph = "source,target,weight\na,b,1\nb,c,2\nc,a,4\nc,d,9\n"
    words = ["--stat", "onnela-clustering", "--null", "shuffle(weight)", "--seed", 1]
    (row,) = rgm.json("test", "-", *words, input=graph)["statistics"]
    means = [(a * b * c) ** (1 / 3) / 9 * (7 / 3) / 4 for a, b, c in combinations((1, 2, 4, 9), 3)]
    assert row["mean"] == pytest.approx(sum(means) / 4, abs=4 * row["sd"] / 999**0.5)


def test_a_missing_sign_is_refused(rgm):
    graph = table({**FACTIONS, (0, 1): ""})
    said = rgm("test", "-", "--null", "shuffle(sign)", input=graph, status=1).stderr
    assert "from '0' to '1' has no value of 'sign'" in said
