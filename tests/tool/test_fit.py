"""rgm fit, on real networks and on graphs that NetworkX drew."""

import math
from collections import Counter

import pytest


def parameter(fit, name):
    return next(row for row in fit["parameters"] if row["name"] == name)


def test_gnp_on_karate(rgm, data):
    fit = rgm.json("fit", "gnp", data / "newman/karate.gml")
    p = 78 / 561
    assert fit["model"] == "gnp" and fit["method"].startswith("maximum likelihood")
    assert fit["log_likelihood"] == pytest.approx(78 * math.log(p) + 483 * math.log(1 - p))
    assert parameter(fit, "p")["low"] < parameter(fit, "p")["estimate"] == p


def test_real_networks_get_the_nearest_integer(rgm, data):
    fit = rgm.json("fit", "barabasi-albert", data / "newman/karate.gml")
    assert [parameter(fit, "m")[key] for key in ("estimate", "low", "high")] == [2, None, None]
    assert "nearest m is 2, which gives 65" in fit["notes"][0]


def price_with_repeats(data):
    """SciMet's a if citations were drawn with replacement, which puts it a little higher."""
    lines = (data / "citation/SciMet.net").read_text(errors="replace").split("*arcslist")[1]
    rows = [[int(word) - 1 for word in line.split()] for line in lines.splitlines()]
    arcs = {(citing, row[0]) for row in rows for citing in row[1:] if citing != row[0]}
    years = [int(word) for word in (data / "citation/SciMetPY.clu").read_text().split()[2:]]
    degrees, picks = Counter(), Counter()
    for year in sorted(set(years)):
        cited = [old for new, old in arcs if years[new] == year and years[old] <= year]
        totals = (degrees.total(), sum(other < year for other in years))
        picks.update((degrees[old], *totals) for old in cited if years[old] < year)
        degrees.update(cited)

    def log_likelihood(a):
        return sum(times * math.log((k + a) / (m + a * n)) for (k, m, n), times in picks.items())

    return max((step / 100 for step in range(200, 350)), key=log_likelihood)


def test_scimet(rgm, data):
    words = ["fit", "price", data / "citation/SciMet.net"]
    words += ["--times", data / "citation/SciMetPY.clu"]
    assert "reverse" in rgm(*words, status=1).stderr
    fit = rgm.json(*words, "--reverse")
    a = parameter(fit, "a")
    assert a["low"] < a["estimate"] == pytest.approx(price_with_repeats(data), abs=0.05)
    assert (fit["edges_within_a_time"], fit["edges_against_time"]) == (376, 2)


def test_files_are_pooled(rgm, tmp_path):
    (tmp_path / "path.txt").write_text("a b\nb c\n")
    (tmp_path / "pairs.txt").write_text("0 1\n2 3\n")
    assert parameter(rgm.json("fit", "gnp", "path.txt", "pairs.txt"), "p")["estimate"] == 4 / 9
    assert "several graphs" in rgm("fit", "gnm", "path.txt", "pairs.txt", status=2).stderr


def test_a_partition_by_name_and_the_fitted_spec(rgm, tmp_path):
    (tmp_path / "g.txt").write_text("a b\nc d\nb c\n")
    (tmp_path / "blocks.txt").write_text("d 7\na 1\nc 7\nb 1\n")
    fit = rgm.json("fit", "block", "g.txt", "--partition", "blocks.txt", "-o", "fitted")
    assert [row["estimate"] for row in fit["parameters"]] == [1, 0.25, 1]
    drawn = rgm("generate", *(tmp_path / "fitted").read_text().split(), "--no-header").stdout
    assert 2 <= len(drawn.splitlines()) <= 6
    (tmp_path / "blocks.txt").write_text("d 7\na 1.5\nc 7\nb 1\n")
    assert "1.5" in rgm("fit", "block", "g.txt", "--partition", "blocks.txt", status=1).stderr


def test_blocks_may_have_names(rgm, tmp_path):
    (tmp_path / "g.txt").write_text("a b\nb c\nc a\nc d\nd e\n")
    rows = "member,club\nd,Officer\na,Mr. Hi\nc,Mr. Hi\nb,Mr. Hi\ne,Officer\n"
    (tmp_path / "clubs.csv").write_text(rows)
    words = ("fit", "block", "g.txt", "--partition", "clubs.csv")
    fit = rgm.json(*words)
    assert [row["nodes"] for row in fit["blocks"]] == [2, 3]
    assert [row["estimate"] for row in fit["parameters"]] == [1, 1 / 6, 1]
    assert "Block 0 is 'Officer'.\nnote: Block 1 is 'Mr. Hi'." in rgm(*words).stderr


def test_no_maximum_gives_no_number_and_no_spec(rgm, tmp_path):
    star = "0 1\n0 2\n0 3\n"
    fit = rgm.json("fit", "beta", "-", input=star)
    assert {(row["estimate"], row["state"]) for row in fit["parameters"]} == {(None, "no maximum")}
    assert "no maximum" in rgm("fit", "beta", "-", "-o", "fitted", input=star, status=1).stderr
    assert not (tmp_path / "fitted").exists()


def test_only_a_simulated_fit_speaks_of_its_seed(rgm):
    ring = rgm("generate", "watts-strogatz", "n=50", "k=4", "p=0.2").stdout
    assert "--seed" in rgm("fit", "watts-strogatz", "-", input=ring).stderr
    assert "--seed" not in rgm("fit", "watts-strogatz", "-", "--ordered", input=ring).stderr
    fits = [rgm.json("fit", "watts-strogatz", "-", "--seed", 3, input=ring) for _ in range(2)]
    assert fits[0] == fits[1]


def test_usage(rgm):
    assert "newman-watts" in rgm("fit", "--help").stdout
    assert "gnp, gnm" in rgm("fit", "nonesuch", "-", input="0 1\n", status=2).stderr
    assert "level" in rgm("fit", "gnp", "-", "--level", 0, input="0 1\n", status=2).stderr


PEER_CASES = [
    ("gnp_random_graph", (40, 0.2), ["gnp"], "p", 0.2),
    ("watts_strogatz_graph", (30, 20, 0.5), ["watts-strogatz", "--ordered"], "p", 0.5),
    ("watts_strogatz_graph", (40, 4, 0.2), ["watts-strogatz"], "p", 0.2),
    ("barabasi_albert_graph", (200, 3), ["barabasi-albert", "--ordered"], "exponent", 1),
    ("newman_watts_strogatz_graph", (60, 4, 0.4), ["newman-watts"], "p", 0.4),
]


@pytest.mark.parametrize(("generator", "arguments", "words", "name", "truth"), PEER_CASES)
def test_intervals_cover_on_networkx_graphs(rgm, generator, arguments, words, name, truth):
    networkx = pytest.importorskip("networkx")
    covered = 0
    for seed in range(100):
        graph = getattr(networkx, generator)(*arguments, seed=seed)
        text = "\n".join(networkx.generate_gml(graph))
        fit = rgm.json("fit", *words, "-", "--format", "gml", "--seed", seed, input=text)
        found = parameter(fit, name)
        covered += found["low"] is not None and found["low"] <= truth <= found["high"]
    print(generator, *words, "covered", covered)
    # A coverage of 93% gives fewer than 82 of 100 less than once in 5,000.
    assert covered >= 82


def test_an_unknown_partition_is_neither_file_nor_attribute(rgm):
    error = rgm("fit", "block", "-", "--partition", "sex", input="0 1\n", status=1).stderr
    assert "'sex' is neither a file" in error and "no attributes" in error


def test_the_spec_of_interleaved_blocks_has_the_nodes_own_numbers(rgm, tmp_path):
    (tmp_path / "g.net").write_text("*Vertices 4\n*Edges\n1 3\n2 4\n")
    (tmp_path / "blocks.txt").write_text("5\n8\n5\n8\n")
    spec = rgm.json("fit", "block", "g.net", "--partition", "blocks.txt")["spec"]
    assert spec == "block sizes=2,2 probabilities=1,0,0,1 order=0,2,1,3"
    drawn = rgm("generate", *spec.split(), "--no-header").stdout
    assert sorted(sorted(line.split()) for line in drawn.splitlines()) == [["0", "2"], ["1", "3"]]


def test_one_arc_against_time_does_not_move_price(rgm, data):
    faults = data / "../faults/fits"
    for given in (["--times", faults / "price_times.txt"], ["--seed", 1]):
        clean, spoiled = (
            parameter(rgm.json("fit", "price", faults / name, *given), "a")
            for name in ("price_bad0.net", "price_bad1.net")
        )
        assert spoiled["low"] < 2 < spoiled["high"]
        assert spoiled["estimate"] == pytest.approx(clean["estimate"], abs=0.04)


def test_a_snapshot_with_scimets_out_degrees_covers_its_a(rgm, data):
    fit = rgm.json("fit", "price", data / "../faults/fits/price_scimetlike.net", "--seed", 1)
    assert (
        fit["fits"] and 2.2 < parameter(fit, "a")["low"] < 2.77 < parameter(fit, "a")["high"] < 3.4
    )


@pytest.mark.parametrize(
    ("model", "name"), [("watts-strogatz", "torus20.net"), ("newman-watts", "regular500.net")]
)
def test_a_model_that_could_not_have_made_the_graph_gets_no_interval(rgm, data, model, name):
    fit = rgm.json("fit", model, data / "../faults/fits" / name, "--seed", 1)
    assert fit["fits"] is False and "does not fit" in fit["notes"][-1]
    assert parameter(fit, "p")["low"] is None and parameter(fit, "p")["high"] is None
