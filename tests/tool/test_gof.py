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
    assert list(result["goodness"][0])[:7] == "statistic value observed mean low high p".split()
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
