"""The nulls that are named by words: which suit a graph, how they join, and what they say."""

import pytest

PATH = "a b\nb c\nc d\n"


def refusal(rgm, null, *words, graph=PATH):
    return rgm("test", "-", "--null", null, *words, input=graph, status=2).stderr


@pytest.mark.parametrize(
    ("null", "need"),
    [
        ("dyads", "a directed graph, as read with --directed"),
        ("types(sign)", "an edge attribute"),
        ("counts", "a two-mode graph"),
        ("strengths", "weights"),
        ("degrees,weights", "weights"),
        ("mixing(sex)", "a node attribute"),
    ],
)
def test_an_unsuitable_null_is_refused_with_those_that_work(rgm, null, need):
    suited = refusal(rgm, null).split(f"needs {need}; those that suit this graph are ")[1]
    words = suited.splitlines()[0].split(", ")
    assert "degrees" in words and null not in words
    for word in words:
        rgm("motifs", "-", "--null", word, "--samples", 3, input=PATH)


@pytest.mark.parametrize(
    ("null", "name"),
    [
        ("weights, degrees", "degrees,weights"),
        ("degrees+weights", "degrees,weights"),
        ("edges,degrees", "degrees"),
        ("joint_degrees", "joint-degrees"),
        ("connected,mutual,weights", "mutual,connected,weights"),
        ("dyads,weights", "dyads,weights"),
    ],
)
def test_words_join(rgm, null, name):
    graph = "source,target,weight\na,b,1\nb,c,2\nc,a,4\nc,d,3\n"
    assert (
        rgm.json("test", "-", "--directed", "--null", null, "--samples", 3, input=graph)["null"]
        == name
    )


def test_what_has_no_clear_meaning_is_refused_by_name(rgm):
    assert "degrees and permute cannot be joined" in refusal(rgm, "permute,degrees")
    for word in ("connected", "loops", "triads"):
        assert f"{word} and edges cannot be joined" in refusal(rgm, f"edges,{word}")
    assert "'gnm' cannot be joined" in refusal(rgm, "gnm,degrees")


def test_what_the_null_cannot_change_is_named(rgm, data):
    path = data / "ergm/faux.mesa.high.edges.csv"
    nodes = ["--nodes", data / "ergm/faux.mesa.high.nodes.csv"]
    formula = "triangles + assortativity + mean-clustering + nodematch(Grade)"
    result = rgm.json("test", path, *nodes, "--null", "permute", "--stat", formula, "--samples", 99)
    assert [row["p_adjusted"] for row in result["statistics"]] == [1, 1, 1, 0.01]
    assert "does not test them: triangles, assortativity, mean-clustering." in " ".join(
        result["notes"]
    )
    assert (
        "cannot change the census"
        in rgm("motifs", path, "--null", "permute", "--samples", 9).stderr
    )


def test_a_curve_is_adjusted_together_and_its_notes_are_few(rgm, data):
    words = ["--stat", "weighted-rich-club", "--samples", 199, "--seed", 1]
    result = rgm.json("test", data / "milo/celegansneural.gml", *words)
    tested = [row for row in result["statistics"] if row["observed"] is not None]
    assert len(tested) > 50 and len(result["notes"]) < 6
    assert all(row["p_adjusted"] >= min(row["p_over"], row["p_under"]) for row in tested)
    assert any(row["p_adjusted"] > 0.05 > 2 * min(row["p_over"], row["p_under"]) for row in tested)


@pytest.mark.parametrize("command", ["rewire", "motifs", "test"])
@pytest.mark.parametrize(("option", "word"), [("times", "order"), ("partition", "mixing")])
def test_a_word_can_use_the_values_of_a_file(rgm, command, option, word):
    (rgm.folder / "values.txt").write_text("a 4\nb 3\nc 2\nd 1\n")
    words = [command, "-", "--directed", f"--{option}", "values.txt", "--null"]
    rgm(*words, f"{word}({option})", input=PATH)
    assert f"'{word}({option})' does" in rgm(*words, "degrees", input=PATH, status=2).stderr


def test_values_of_a_file_replace_no_attribute(rgm):
    (rgm.folder / "values.txt").write_text("a 4\nb 3\nc 2\nd 1\n")
    (rgm.folder / "nodes.csv").write_text("id,times\na,1\nb,1\nc,1\nd,1\n")
    words = ["--nodes", "nodes.csv", "--times", "values.txt", "--null", "order(times.file)"]
    result = rgm.json("test", "-", "--directed", *words, "--stat", "nodecov(times)", input=PATH)
    assert result["statistics"][0]["observed"] == 6


@pytest.mark.parametrize("formula", ["loops + barrat-clustering", "barrat-clustering + loops"])
def test_the_order_of_terms_does_not_choose_the_null(rgm, formula):
    graph = "source,target,weight\na,b,1\nb,c,2\nc,a,4\nc,d,3\n"
    said = rgm("test", "-", "--stat", formula, input=graph, status=2).stderr
    assert "loops is loops" in said and "barrat-clustering is degrees,weights" in said
    agreed = rgm.json("test", "-", "--stat", "barrat-clustering + onnela-clustering", input=graph)
    assert agreed["null"] == "degrees,weights"


@pytest.mark.parametrize(
    ("null", "lost"),
    [("degrees", ["weights", "'sign'"]), ("types(sign)", ["weights"]), ("weights", [])],
)
def test_a_rewiring_names_the_edge_attributes_that_it_loses(rgm, null, lost):
    graph = "source,target,weight,sign\na,b,1,+\nb,c,2,-\nc,d,3,+\n"
    said = rgm("rewire", "-", "--null", null, input=graph).stderr
    assert [name for name in ("weights", "'sign'") if f" {name} " in said] == lost
