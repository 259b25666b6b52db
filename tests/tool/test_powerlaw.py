"""rgm powerlaw, as a user runs it."""

import re

import pytest


def test_word_counts_give_the_published_fit(rgm, data):
    fit = rgm.json("powerlaw", data / "powerlaw/words.txt", "--seed", 1)
    assert (fit["xmin"], fit["tail"], fit["support"]) == (7, 2958, "moderate")
    assert fit["alpha"] == pytest.approx(1.952727, abs=1e-6)
    assert fit["alpha_low"] < fit["alpha"] < fit["alpha_high"]
    assert fit["p"] == pytest.approx(0.65, abs=0.08)  # plfit's figure.
    names = [rival["name"] for rival in fit["rivals"]]
    assert names == ["exponential", "log-normal", "stretched-exponential", "cutoff", "poisson"]
    assert "curve" not in fit
    assert fit == rgm.json("powerlaw", data / "powerlaw/words.txt", "--seed", 1, "--threads", 1)


def test_whole_numbers_can_be_continuous(rgm, data):
    fit = rgm.json("powerlaw", data / "powerlaw/blackouts.txt", "--continuous", "--samples", 0)
    assert (fit["xmin"], fit["tail"], fit["p"], fit["alpha_low"]) == (230000, 59, None, None)
    assert len(fit["rivals"]) == 4


def test_standard_input_with_both_bounds(rgm):
    words = ["powerlaw", "-", "--xmin", 2, "--xmax", 10, "--curve", "--no-rivals"]
    fit = rgm.json(*words, input="2\n2.5\n3\n4\n6\n9\n")
    assert fit["alpha"] == pytest.approx(1.713067, abs=1e-6)
    assert fit["curve"][0] == {"x": 2, "observed": 1, "fitted": 1}
    assert "rivals" not in fit


@pytest.mark.parametrize(("kind", "tail"), [("degrees", 4), ("in-degrees", 3), ("out-degrees", 2)])
def test_degrees(rgm, kind, tail):
    words = ["powerlaw", "-", "--directed", f"--{kind}", "--xmin", 1]
    assert rgm.json(*words, input="a b\na c\na d\nb c\n")["tail"] == tail


def test_a_random_graph_gets_no_support(rgm):
    rgm("generate", "gnp", "n=2000", "p=0.005", "--seed", 1, "-o", "graph.txt")
    fit = rgm.json("powerlaw", "graph.txt", "--degrees", "--seed", 1)
    assert fit["support"] in ("none", "inconclusive")
    assert "--directed" in rgm("powerlaw", "graph.txt", "--in-degrees", status=1).stderr


def test_a_log_normal_is_not_ruled_out(rgm, data):
    fit = rgm.json("powerlaw", data / "../faults/fits/pl_lognormal_0_2.txt", "--seed", 1)
    assert fit["support"] == "moderate" and "another heavy tail" in fit["verdict"]


def test_few_distinct_values_get_no_exponent_in_print(rgm, tmp_path):
    rgm("generate", "watts-strogatz", "n=1000", "k=4", "p=0.01", "--seed", 1, "-o", "ring.txt")
    words = ("powerlaw", "ring.txt", "--degrees", "--seed", 1)
    fit = rgm.json(*words)
    assert fit["distinct_values"] <= 3 and fit["support"] == "inconclusive"
    assert ["alpha", "-"] in [line.split() for line in rgm(*words).stdout.splitlines()]
    rgm("report", "ring.txt", "--samples", 19, "--seed", 1, "-o", "ring.html")
    page = (tmp_path / "ring.html").read_text()
    assert not re.search(r"exponent \d|Exponent|power law", page)


def test_errors(rgm):
    failed = rgm("powerlaw", "-", "--xmin", 8, input="8\n8\n0\n0\n", status=1)
    assert "no finite maximum" in failed.stderr
    assert "above 0" in rgm("powerlaw", "-", "--xmin", 0, status=2).stderr
    assert "choose" in rgm("powerlaw", "-", "--in-degrees", "--out-degrees", status=2).stderr
