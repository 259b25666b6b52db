import pytest


def test_karate_rejects_the_classic_models(rgm, data):
    result = rgm.json("compare", data / "newman/karate.gml", "--seed", 1)
    rejected = {row["model"] for row in result["models"] if row["rejected"]}
    assert {"gnp", "watts-strogatz", "barabasi-albert"} <= rejected
    assert "price" in {row["model"] for row in result["skipped"]}
    assert len(result["features"]) == 4 * len(result["models"])


def test_the_verdict_names_the_model_that_is_left(rgm):
    graph = rgm("generate", "watts-strogatz", "n=100", "k=4", "p=0").stdout
    words = ["--models", "gnm,watts-strogatz", "--samples", 9, "--level", 0.1]
    done = rgm("compare", "-", *words, input=graph)
    assert "Not rejected at level 0.1: watts-strogatz." in done.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--models gnq", "gnq"),
        ("--samples 0", "at least 1"),
        ("--samples 5", "at least 19"),
        ("--level 0", "between 0 and 0.5"),
        ("--level 0.95", "between 0 and 0.5"),
    ],
)
def test_wrong_usage(rgm, words, message):
    assert message in rgm("compare", "-", *words.split(), input="0 1\n1 2\n", status=2).stderr


def test_the_verdict_names_the_nearest_model_and_what_it_misses(rgm, tmp_path):
    rgm("generate", "holme-kim", "n=500", "m=3", "p=0.8", "--seed", 1, "-o", "g.txt")
    words = ["g.txt", "--seed", 1, "--samples", 39]
    result = rgm.json("compare", *words, "--models", "gnp,barabasi-albert,watts-strogatz")
    assert result["nearest"] == "barabasi-albert"
    clustering = rgm.json("stats", "g.txt")["mean_clustering"]
    assert "too little clustering (0.0" in result["verdict"]
    assert f"against the observed {clustering:.3g})" in result["verdict"]
    true = rgm.json("compare", *words, "--models", "gnp,holme-kim")
    assert (
        true["nearest"] == "holme-kim" and true["graphlet_distance"] < result["graphlet_distance"]
    )
    rgm("plot", "compare", *words, "--model", "gnp", "-o", "nearest.svg")
    assert "standard deviations from gnp" in (tmp_path / "nearest.svg").read_text()


def test_a_formula_brings_in_an_ergm(rgm):
    formula = "edges + gwesp(0.3, fixed=TRUE)"
    spec = ["ergm", f"formula={formula}", "coefficients=-6,2", "n=200"]
    rgm("generate", *spec, "--seed", 1, "-o", "g.net")
    words = ["compare", "g.net", "--models", "gnp,ergm", "--seed", 1, "--level", 0.01]
    models = rgm.json(*words, "--formula", formula)["models"]
    assert {row["model"]: row["rejected"] for row in models} == {"gnp": True, "ergm": False}
    assert "formula" in rgm.json(*words)["skipped"][0]["reason"]
    assert "edgse" in rgm(*words, "--formula", "edgse", status=2).stderr


def test_the_nearest_model_of_football_has_its_conferences(rgm, data):
    result = rgm.json("compare", data / "newman" / "football.gml", "--seed", 1)
    assert result["nearest"] == "degree-block"


def test_a_graph_with_no_leaf_is_not_taken_for_hyperbolic(rgm):
    rgm("generate", "holme-kim", "n=1000", "m=3", "p=0.5", "--seed", 1, "-o", "grown.txt")
    result = rgm.json("compare", "grown.txt", "--models", "hyperbolic", "--seed", 1)
    (model,) = result["models"]
    assert model["rejected"] and model["worst_feature"] == "degree1"
    assert "too many leaves" in result["verdict"]
