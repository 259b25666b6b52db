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
