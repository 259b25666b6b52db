"""Finding blocks, and using them: in files, as a null, in a comparison and in pictures."""

import csv
import math
from itertools import combinations

import pytest
from test_plot import SVG, plot, plotted, texts

PLANTED = ("block", "sizes=30,20,10", "probabilities=0.7,0.03")


@pytest.fixture
def planted(rgm):
    """g.txt, whose nodes have names that hide their blocks; and each name's block."""
    lines = rgm("generate", *PLANTED, "--seed", 1, "--no-header").stdout.splitlines()
    names = [f"n{node * 7 % 60}" for node in range(60)]
    pairs = (" ".join(names[int(end)] for end in line.split()) for line in lines)
    (rgm.folder / "g.txt").write_text("\n".join(pairs) + "\n")
    return {name: (node >= 30) + (node >= 50) for node, name in enumerate(names)}


def test_blocks_are_found_written_and_scored_again(rgm, planted):
    words = ("fit", "degree-block", "g.txt")
    fit = rgm.json(*words, "--seed", 1, "--certainty", "--nodes-output", "blocks.csv")
    assert {row["node"]: row["block"] for row in fit["partition"]} == planted
    assert min(row["probability"] for row in fit["partition"]) > 0.99
    assert sum(row["edges"] for row in fit["block_edges"]) == fit["edges"]
    with (rgm.folder / "blocks.csv").open() as file:
        assert {row["id"]: int(row["block"]) for row in csv.DictReader(file)} == planted
    scored = rgm.json(*words, "--partition", "blocks.csv")
    for length in "description_length", "nested_description_length":
        assert scored[length] == pytest.approx(fit[length])
    assert (fit["chosen_by"], scored["chosen_by"]) == ("flat length", "the caller")
    assert "--nodes-output" in rgm("fit", "gnp", "g.txt", "--nodes-output", "x", status=2).stderr


def test_the_fitted_spec_samples_as_many_edges(rgm, planted):
    fit = rgm.json("fit", "degree-block", "g.txt", "--seed", 1, "-o", "fitted")
    figures = rgm.json("theory", *(rgm.folder / "fitted").read_text().split())["figures"]
    values = {row["name"]: row["value"] for row in figures}
    assert values["edges"] == pytest.approx(fit["edges"], abs=0.2)
    outside = sum(row["edges_outside"] for row in fit["blocks"]) / 2
    assert values["edges_between_blocks"] == pytest.approx(outside, abs=0.1)


@pytest.mark.parametrize("model", ["block", "degree-block"])
def test_a_null_keeps_the_blocks_that_it_found_and_says_so(rgm, planted, model):
    rows = "".join(f"{name},{block}\n" for name, block in planted.items())
    (rgm.folder / "n.csv").write_text("id,team\n" + rows)
    words = ("test", "g.txt", "--nodes", "n.csv", "--null", model, "--samples", 19, "--seed", 1)
    test = rgm.json(*words, "--stat", "nodematch(team) + triangles + degree-sd")
    within, triangles, spread = test["statistics"]
    assert within["sd"] == 0 and triangles["sd"] > 0
    assert (spread["sd"] < 1e-9) == (model == "degree-block")
    assert test["approximate"] and any("fitted to this graph" in note for note in test["notes"])
    given = rgm.json(*words, "--partition", "team")
    assert not any("fitted to this graph" in note for note in given["notes"])


def test_a_comparison_tries_blocks_only_where_it_finds_them(rgm, planted):
    words = ("--models", "configuration,block,degree-block", "--level", 0.01, "--seed", 1)
    models = rgm.json("compare", "g.txt", *words)["models"]
    assert [row["rejected"] for row in models] == [True, False, False]
    plain = rgm("generate", "gnp", "n=60", "p=0.1", "--seed", 1).stdout
    skipped = rgm.json("compare", "-", *words, input=plain)["skipped"]
    assert ["finds no blocks" in row["reason"] for row in skipped] == [True, True]


def test_the_matrix_has_each_pair_of_blocks_by_its_density(rgm):
    rgm(
        "generate",
        "block",
        "sizes=4,6",
        "probabilities=1,0.5,0,1",
        "directed",
        "--seed",
        1,
        "-o",
        "g.gml",
    )
    across = rgm.json("stats", "g.gml")["edges"] - 12 - 30
    cells = plotted(rgm, "blocks", "g.gml", "--partition", "block")
    assert cells == [
        [2, 2, 2, 2, 1],
        [7, 2, 3, 2, pytest.approx(across / 24, 1e-5)],
        [7, 7, 3, 3, 1],
    ]


def test_a_network_has_its_blocks_coloured_and_apart(rgm):
    rgm("generate", "block", "sizes=40,40,40", "probabilities=0.4,0.05", "--seed", 1, "-o", "g.txt")
    svg = plot(rgm, "network", "g.txt", "--layout", "blocks")
    assert {"block:", "0", "1", "2"} <= set(texts(svg))
    places = {}
    for shape in [*svg.iter(SVG + "ellipse"), *svg.iter(SVG + "polygon")]:
        corner = shape.get("points", f"{shape.get('cx')},{shape.get('cy')}").split()[0]
        places.setdefault(shape.get("fill"), []).append(tuple(map(float, corner.split(","))))
    discs = [each[1:] for each in places.values() if len(each) == 41]  # The legend's key is first.
    assert len(discs) == 3
    for one, other in combinations(discs, 2):
        assert min(math.dist(a, b) for a in one for b in other) > 30
