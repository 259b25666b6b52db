import pytest


@pytest.fixture
def graph(rgm):
    rgm("generate", "watts-strogatz", "n=60", "k=6", "p=0.1", "--seed", 1, "-o", "g.txt")
    return "g.txt"


def test_karate_against_two_nulls(rgm, data):
    words = ["test", data / "newman/karate.gml", "--stat", "triangles,four-cycles", "--seed", 1]
    triangles, cycles = rgm.json(*words)["statistics"]
    assert (triangles["observed"], cycles["observed"]) == (45, 154)
    assert triangles["z"] == pytest.approx(1.2, abs=0.3)
    uniform = rgm.json(*words, "--null", "gnm")
    assert uniform["null"] == "gnm n=34 m=78"
    assert uniform["statistics"][0]["z"] == pytest.approx(7.7, abs=1)


def test_the_default_is_every_statistic_that_applies(rgm, graph):
    result = rgm.json("test", graph, "--samples", 9, "--distribution")
    observed = {row["name"]: row["observed"] for row in result["statistics"]}
    assert "reciprocity" not in observed
    stats = rgm.json("stats", graph)
    for name in ["triangles", "transitivity", "mean-clustering", "mean-distance"]:
        assert observed[name] == stats[name.replace("-", "_")]
    assert [list(row) for row in result["distribution"]] == [list(observed)] * 9


def test_a_fitted_null_is_conditioned_and_must_have_the_density(rgm, graph):
    done = rgm("test", graph, "--stat", "triangles", "--null", "gnp")
    assert "gnp n=60" in done.stdout
    assert "given the observed edges" in done.stderr
    done = rgm("test", graph, "--null", "gnp n=60 p=0.2", status=1)
    assert "expects 354 edges, but the graph has 180" in done.stderr


def test_small_world(rgm, graph):
    result = rgm.json("test", graph, "--small-world", "--samples", 30, "--seed", 1)
    assert result["null"] == "degrees"
    assert [row["sigma"] > 2 for row in result["small_world"]] == [True, True]
    assert any("sigma =" in note for note in result["notes"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--stat girth", "triangles"),
        ("--samples 0", "at least 1"),
        ("--small-world --stat triangles", "not both"),
        ("--null gnm --trials-per-edge 5", "does not rewire"),
    ],
)
def test_wrong_usage(rgm, graph, words, message):
    assert message in rgm("test", graph, *words.split(), status=2).stderr
