"""Signed networks: the term triangle-types, and the nulls that move signs."""

import random
from collections import Counter
from itertools import combinations, permutations

import pytest
from scipy.stats import chisquare


def table(signs):
    return "source,target,sign\n" + "".join(f"{u},{v},{s}\n" for (u, v), s in signs.items())


def count_by_hand(signs, n, directed):
    counts = Counter()
    if not directed:
        for nodes in combinations(range(n), 3):
            sides = [signs.get(pair) for pair in combinations(nodes, 2)]
            if all(sides):
                counts["triangle.sign." + ".".join(sorted(sides))] += 1
        return counts
    for x, y, z in permutations(range(n), 3):
        path = [signs.get((x, y)), signs.get((y, z))]
        if all(path) and (x, z) in signs:
            counts["ttriple.sign." + ".".join([*path, signs[x, z]])] += 1
        if all(path) and (z, x) in signs and x < min(y, z):
            ring = [*path, signs[z, x]]
            counts["ctriple.sign." + ".".join(min(ring[i:] + ring[:i] for i in range(3)))] += 1
    return counts


@pytest.mark.parametrize(("directed", "rows"), [(False, 10), (True, 27 + 11)])
def test_triangles_are_counted_by_their_types(rgm, directed, rows):
    draw = random.Random(1)
    pairs = (permutations if directed else combinations)(range(14), 2)
    signs = {pair: draw.choice("aabbc") for pair in pairs if draw.random() < 0.55}
    untidy = table(signs) + "3,3,a\n" + table(signs).splitlines()[1] + "\n"
    words = ["stats", "-", "--stat", "triangle-types(sign)", *["--directed"] * directed]
    found = {row["name"]: row["value"] for row in rgm.json(*words, input=untidy)["statistics"]}
    assert len(found) == rows
    assert {name: n for name, n in found.items() if n} == count_by_hand(signs, 14, directed)


# Two factions: friends within each, and enemies between them. Every triangle is balanced.
FACTIONS = {
    (u, v): "+" if u % 2 == v % 2 else "-" for u, v in combinations(range(14), 2) if (u + v) % 3
}


@pytest.mark.parametrize(
    ("words", "null"), [([], "types(sign)"), (["--null", "shuffle(sign)"], "shuffle(sign)")]
)
def test_balance_is_found(rgm, words, null):
    words = ["test", "-", "--stat", "triangle-types(sign)", "--samples", 99, "--seed", 1, *words]
    result = rgm.json(*words, input=table(FACTIONS))
    rows = {row["name"].removeprefix("triangle.sign."): row for row in result["statistics"]}
    assert result["null"] == null and list(rows) == ["+.+.+", "+.+.-", "+.-.-", "-.-.-"]
    assert rows["+.+.-"]["observed"] == 0 and rows["+.+.-"]["p_under"] == 0.01
    assert rows["+.-.-"]["p_over"] == 0.01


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


@pytest.mark.parametrize(
    ("graph", "words", "message"),
    [
        (FACTIONS, ["--null", "degrees"], "are 'types(sign)' and 'shuffle(sign)'"),
        ({**FACTIONS, (0, 1): ""}, [], "has no value of 'sign'"),
        ({(0, v): f"s{v}" for v in range(1, 9)} | {(1, 2): "s0"}, [], "has 9 values"),
    ],
)
def test_what_cannot_be_counted_is_refused(rgm, graph, words, message):
    words = ["test", "-", "--stat", "triangle-types(sign)", *words]
    status = 1 if "no value" in message else 2
    assert message in rgm(*words, input=table(graph), status=status).stderr
