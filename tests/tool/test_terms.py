"""Formulas through the tool, beside NetworkX."""

import random
import re
from pathlib import Path

import networkx as nx
import pytest


def values(rgm, *words):
    return {row["name"]: row["value"] for row in rgm.json("stats", *words)["statistics"]}


@pytest.mark.parametrize("directed", [False, True])
def test_homophily_is_that_of_networkx(rgm, directed):
    chance = random.Random(1)
    graph = nx.planted_partition_graph(3, 20, 0.3, 0.05, seed=1, directed=directed)
    blocks = graph.graph.pop("partition")
    for node, attributes in graph.nodes(data=True):
        attributes.update(kind="abc"[attributes["block"]], age=node + chance.randrange(30))
    nx.write_edgelist(graph, rgm.folder / "g.txt", data=False)
    rows = (f"{node},{a['block']},{a['kind']},{a['age']}\n" for node, a in graph.nodes(data=True))
    (rgm.folder / "n.csv").write_text("id,block,kind,age\n" + "".join(rows))
    words = ["g.txt", "--nodes", "n.csv", "--directed" if directed else "--undirected", "--stat"]
    formula = "assortativity(kind) + assortativity(age) + assortativity(block, categorical=TRUE)"
    assert values(rgm, *words, formula + " + modularity(kind)") == pytest.approx(
        {
            "assortativity(kind)": nx.attribute_assortativity_coefficient(graph, "kind"),
            "assortativity(age)": nx.numeric_assortativity_coefficient(graph, "age"),
            "assortativity(block, categorical=TRUE)": nx.attribute_assortativity_coefficient(
                graph, "block"
            ),
            "modularity": nx.community.modularity(graph, blocks),
        }
    )
    assert "categorical=TRUE" in rgm("stats", *words, "assortativity(age)").stderr


@pytest.mark.parametrize(("n", "m"), [(60, 150), (600, 2000)])
def test_a_directed_graph_gets_both_kinds_of_figure(rgm, n, m):
    graph = nx.gnm_random_graph(n, m, seed=1, directed=True)
    nx.write_gml(graph, rgm.folder / "g.gml")
    paths = [(i, k) for i, j in graph.edges for k in graph[j] if k != i]
    lengths = [d for _, row in nx.shortest_path_length(graph) for d in row.values() if d]
    wanted = {
        "transitivity": nx.transitivity(graph.to_undirected()),
        "directed_transitivity": sum(graph.has_edge(*path) for path in paths) / len(paths),
        "directed_mean_distance": sum(lengths) / len(lengths),
    }
    got = rgm.json("stats", "g.gml")
    assert {key: got[key] for key in wanted} == pytest.approx(wanted)
    assert got["directed_diameter"] == max(lengths)
    by_formula = values(rgm, "g.gml", "--stat", ",".join(wanted))
    assert list(by_formula.values()) == pytest.approx(list(wanted.values()))


def test_stats_says_what_a_table_holds(rgm):
    (rgm.folder / "e.csv").write_text("from,to,weight,kind\nann,x,2,a\nbob,x,1,b\nbob,y,1,a\n")
    (rgm.folder / "n.csv").write_text("id,side\nann,FALSE\nbob,FALSE\nx,TRUE\ny,TRUE\n")
    got = rgm.json("stats", "e.csv", "--nodes", "n.csv", "--two-mode-by", "side")
    assert got["two_mode"] and got["weighted"] and got["directed_transitivity"] is None
    columns = [got[f"{role}_column"] for role in ("source", "target", "weight")]
    assert columns == ["from", "to", "weight"]
    assert [tuple(row.values()) for row in got["attributes"]] == [
        ("side", "node", "boolean"),
        ("weight", "edge", "real"),
        ("kind", "edge", "category"),
    ]


def test_mesa_has_homophily_by_grade(rgm, data):
    stem = data / "ergm/faux.mesa.high"
    words = [f"{stem}.edges.csv", "--nodes", f"{stem}.nodes.csv", "--stat", 'nodematch("Grade")']
    assert values(rgm, *words) == {"nodematch.Grade": 163}
    test = rgm.json("test", *words, "--seed", 1)
    assert test["nodes"] == 205 and 19 < test["statistics"][0]["z"] < 25


def test_edgecov_takes_a_file_without_quotes(rgm, data):
    (rgm.folder / "flobusiness.edges.csv").symlink_to(data / "ergm/flobusiness.edges.csv")
    stem = data / "ergm/flomarriage"
    for nodes in [], ["--nodes", f"{stem}.nodes.csv"]:
        got = values(rgm, f"{stem}.edges.csv", *nodes, "--stat", "edgecov(./flobusiness.edges.csv)")
        assert got == {"edgecov.flobusiness": 8}


def test_the_manual_has_every_term(rgm):
    listed = rgm("stats", "--help").stdout.partition("Known terms:")[2]
    manual = (Path(__file__).resolve().parents[2] / "doc/terms.md").read_text()
    names = re.findall(r"^  (\S+)", listed, re.MULTILINE)
    assert len(names) > 100
    assert [name for name in names if not re.search(f"`{re.escape(name)}[`(]", manual)] == []


def test_the_cyclic_core_is_what_lies_between_cycles(rgm):
    graph = nx.gnm_random_graph(60, 85, seed=3, directed=True)
    cycles = [part for part in nx.strongly_connected_components(graph) if len(part) > 1]
    below, above = (
        {other for part in cycles for node in part for other in reach(graph, node)}
        for reach in (nx.descendants, nx.ancestors)
    )
    arcs = "".join(f"{u} {v}\n" for u, v in graph.edges)
    found = rgm.json("stats", "-", "--directed", "--stat", "cyclic-core", input=arcs)
    assert 0 < found["statistics"][0]["value"] == len(below & above) < 60


def test_missing_values_count_for_nothing_only_if_asked(rgm):
    (rgm.folder / "n.csv").write_text("id,sex,age\na,F,1\nb,F,\nc,,1\nd,,1\ne,M,2\nf,M,2\n")
    (rgm.folder / "g.csv").write_text("source,target\na,b\nb,c\nc,d\nd,e\ne,f\nf,a\n")
    words = ["stats", "g.csv", "--nodes", "n.csv", "--stat"]
    refusal = rgm(*words, "nodematch(sex)", status=1).stderr
    assert "node 'c' has no value of 'sex'; give it one, or leave it out with na.rm=TRUE" in refusal
    terms = ["nodematch(sex", "nodematch(c(sex, age)", "nodefactor(sex", "nodemix(sex"]
    result = rgm.json(*words, " + ".join(f"{term}, na.rm=TRUE)" for term in terms))
    assert {row["name"]: row["value"] for row in result["statistics"]} == {
        "nodematch.sex": 2,
        "nodematch.sex.age": 1,
        "nodefactor.sex.M": 4,
        "mix.sex.F.M": 1,
        "mix.sex.M.M": 1,
    }


@pytest.mark.parametrize("term", ["nodf", "c-score", "no-such-term"])
def test_a_refusal_lists_all_the_terms_that_suit(rgm, term):
    said = rgm("stats", "-", "--stat", term, input="a b\nb c\n", status=2).stderr
    listed = said.split(" are ")[1].splitlines()[0].split(", ")
    assert {"triangles", "rich-club", "gwnsp"} <= set(listed) and "nodf" not in listed
