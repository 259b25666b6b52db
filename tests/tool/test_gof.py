"""rgm gof and rgm plot gof."""

from collections import Counter
from xml.etree import ElementTree

import networkx as nx
import pytest


def observed(result, statistic):
    rows = (row for row in result["goodness"] if row["statistic"] == statistic)
    return {row["value"]: row["observed"] for row in rows if row["observed"]}


@pytest.fixture
def graph(rgm):
    made = nx.disjoint_union(nx.karate_club_graph(), nx.path_graph(3))
    nx.write_edgelist(made, rgm.folder / "g.txt", data=False)
    return made


def test_the_observed_distributions_are_those_of_networkx(rgm, graph):
    result = rgm.json("gof", "g.txt", "--model", "gnp", "--seed", 1)
    assert " ".join(result["goodness"][0]).startswith("statistic value observed mean low high p ")
    assert observed(result, "degree") == Counter(degree for _, degree in graph.degree)
    partners = Counter(len(list(nx.common_neighbors(graph, u, v))) for u, v in graph.edges)
    assert observed(result, "esp") == partners
    lengths = Counter(
        length for u, row in nx.shortest_path_length(graph) for v, length in row.items() if u < v
    )
    assert observed(result, "distance") == {**lengths, None: 34 * 3}
    assert observed(result, "edges") == {None: 80}
    assert result["outside"] > 3


def test_a_model_is_a_name_a_spec_or_its_file(rgm, graph):
    rgm("fit", "beta", "g.txt", "-o", "fitted")
    spec = (rgm.folder / "fitted").read_text()
    tables = [
        rgm.json("gof", "g.txt", "--model", model, "--seed", 1, "--threads", threads)["goodness"]
        for threads, model in enumerate(["fitted", "@fitted", spec], 1)
    ]
    assert tables[0] == tables[1] == tables[2]
    assert "give --model" in rgm("gof", "g.txt", status=2).stderr
    assert "cannot open" in rgm("gof", "g.txt", "--model", "absent.spec", status=1).stderr
    assert "gnm" in rgm("gof", "g.txt", "--model", "nonsense", status=2).stderr


@pytest.mark.parametrize(
    ("formula", "labels"),
    [
        (None, ["degree", "partners that an edge shares", "distance", "pairs with no path"]),
        ("dsp + loops", ["partners that a pair shares", "pairs with no partner", "loops"]),
        ("degree(0:50)", ["degree39"]),
    ],
)
def test_the_picture_has_a_panel_for_each_distribution(rgm, graph, formula, labels):
    words = ["--stat", formula] if formula else []
    drawn = rgm("plot", "gof", "g.txt", "--model", "gnm", "-o", "-", "--seed", 1, *words).stdout
    assert set(labels) <= {text.strip() for text in ElementTree.fromstring(drawn).itertext()}


CLOSURE = "edges + gwesp(0.2, fixed=TRUE)"


def test_an_ergm_matches_its_own_statistics(rgm, graph):
    result = rgm.json("gof", "g.txt", "--model", "ergm", "--formula", CLOSURE, "--seed", 1)
    own = result["goodness"][-2:]
    assert [row["statistic"] for row in own] == ["edges", "gwesp.fixed.0.2"]
    # The mean of 100 graphs has a standard error of 0.1 sd.
    assert all(abs(row["mean"] - row["observed"]) < 0.45 * row["sd"] for row in own)
    refused = rgm("gof", "g.txt", "--model", "gnm n=37 m=80", "--formula", CLOSURE, status=2)
    assert "--model ergm" in refused.stderr


def test_missing_pairs_are_hidden_in_every_graph(rgm, graph):
    (rgm.folder / "missing.txt").write_text("".join(f"{node} 0\n" for node in range(1, 37)))
    words = ["--model", "gnp n=37 p=1", "--stat", "edges + isolates", "--missing", "missing.txt"]
    edges, isolates = rgm.json("gof", "g.txt", *words)["goodness"]
    graph.remove_node(0)
    assert (edges["observed"], edges["mean"]) == (graph.size(), 36 * 35 / 2)
    assert (isolates["observed"], isolates["mean"]) == (1 + nx.number_of_isolates(graph), 1)


def test_the_chains_picture_has_a_panel_for_each_statistic(rgm, graph):
    drawn = rgm("plot", "chain", "g.txt", "--formula", CLOSURE, "-o", "-", "--seed", 1).stdout
    texts = {text.strip() for text in ElementTree.fromstring(drawn).itertext()}
    fit = rgm.json("fit", "ergm", "g.txt", "--formula", CLOSURE, "--quick", "--seed", 1)
    for row in fit["moments"]:
        assert {row["name"], f"ESS {row['effective_size']:.0f}"} <= texts
    exact = rgm("plot", "chain", "g.txt", "--formula", "edges", "-o", "-", status=1)
    assert "without simulation" in exact.stderr


def test_a_curved_term_has_rows_only_for_the_counts_that_occur(rgm, graph):
    words = ["--model", "gnp n=37 p=0", "--stat", "gwesp + edges"]
    rows = rgm.json("gof", "g.txt", *words)["goodness"]
    partners = Counter(len(list(nx.common_neighbors(graph, u, v))) for u, v in graph.edges)
    expected = {f"esp#{k}": count for k, count in partners.items() if k} | {"edges": 80}
    assert {row["statistic"]: row["observed"] for row in rows} == expected


@pytest.mark.parametrize("direction", ["--undirected", "--directed"])
@pytest.mark.parametrize("name", ["{}", "pupil{}"])
def test_a_saved_ergm_remembers_its_missing_pairs(rgm, direction, name):
    ties = [(u + 1, v + 1) for u, v in nx.karate_club_graph().edges]
    unseen = [(u, v) for u in range(10, 0, -1) for v in range(u + 1, 35)]
    for path, pairs in {"g.csv": ties, "unseen.csv": unseen}.items():
        rows = (f"{name.format(u)},{name.format(v)}\n" for u, v in pairs)
        (rgm.folder / path).write_text("source,target\n" + "".join(rows))
    data = "g.csv", direction, "--seed", 1
    rgm("fit", "ergm", *data, "--formula", "edges", "--missing", "unseen.csv", "-o", "fitted")
    check = "gof", *data, "--model", "fitted", "--stat", "model", "--samples", 400
    (row,) = rgm.json(*check)["goodness"]
    # The observed pairs' ties are binomial, with the observed mean and a variance below it.
    seen = len(set(ties) - set(unseen))
    assert row["observed"] == seen
    assert row["mean"] == pytest.approx(seen, abs=5.4 * (seen / 400) ** 0.5)
    assert [row] == rgm.json(*check, "--missing", "unseen.csv")["goodness"]
    spec = (rgm.folder / "fitted").read_text()
    for command in ("test", "motifs"):
        assert "missing pairs" in rgm(command, *data, "--null", spec, status=2).stderr
