"""Two-mode and weighted figures against those of vegan, igraph, NetworkX and bctpy."""

import csv
import math

import pytest

WEBS = ["two-mode/sipoo.csv", "two-mode/safariland.csv", "two-mode/davis.csv"]


@pytest.fixture(scope="module")
def expected(data):
    with (data / "expected-1.1.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        values = {(row["file"], row["quantity"]): row["value"] for row in rows}
    return lambda file, quantity: float(values[file, quantity])


def values_of(rgm, path, formula):
    rows = rgm.json("stats", path, "--stat", formula)["statistics"]
    return {row["name"]: row["value"] for row in rows}


@pytest.mark.parametrize("web", WEBS)
def test_nestedness_and_co_occurrence_match_vegan(rgm, data, expected, web):
    for formula, quantity in [
        ("nodf", "nodf"),
        ("c-score", "c_score_column_pairs"),
        ("c-score(mode=1)", "c_score_row_pairs"),
        *[("weighted-nodf", "weighted_nodf")] * ("safariland" in web),
    ]:
        (value,) = values_of(rgm, data / web, formula).values()
        assert value == pytest.approx(expected(web, quantity), rel=1e-10)


@pytest.mark.parametrize("web", WEBS)
def test_the_null_of_a_web_matches_curveball(rgm, data, expected, web):
    samples = 4999
    found = rgm.json("test", data / web, "--stat=nodf,c-score", "--samples", samples, "--seed=1")
    for row, name in zip(found["statistics"], ["nodf", "c_score_column_pairs"], strict=True):
        sd = expected(web, f"approx_{name}_null_sd")
        error = sd * math.sqrt(1 / samples + 1 / 50000)
        assert row["mean"] == pytest.approx(
            expected(web, f"approx_{name}_null_mean"), abs=5 * error
        )
        assert row["sd"] == pytest.approx(sd, abs=5 * error)
        p = expected(web, f"approx_{name}_p_over")
        assert row["p_over"] == pytest.approx(p, abs=(1 + 5 * math.sqrt(p * samples)) / samples)


def test_the_links_under_counts_match_patefields_algorithm(rgm, data, expected):
    web = "two-mode/safariland.csv"
    (row,) = rgm.json("test", data / web, "--stat=edges", "--null=counts", "--seed=1")["statistics"]
    sd = expected(web, "approx_patefield_links_sd")
    error = sd / math.sqrt(999)
    assert row["mean"] == pytest.approx(expected(web, "approx_patefield_links_mean"), abs=5 * error)
    assert row["sd"] == pytest.approx(sd, abs=5 * error)


@pytest.mark.parametrize(("file", "node"), [("USAir97.net", 118), ("lesmis.graph", 12)])
def test_weighted_figures_match_the_peers(rgm, data, expected, file, node):
    file = f"formats/{file}"
    formula = "barrat-clustering, onnela-clustering, degeneracy, rich-club, weighted-rich-club"
    values = values_of(rgm, data / file, formula)
    nodes = rgm.json("stats", data / file, "--per-node")["nodes"]
    found = {
        "max_coreness": values["degeneracy"],
        "sum_coreness": sum(row["coreness"] for row in nodes),
        "total_weight": sum(row["strength"] for row in nodes) / 2,
    }
    for kind in "barrat", "onnela":
        found[f"{kind}_mean"] = values[f"{kind}-clustering"]
        found[f"{kind}_node_{node}"] = nodes[node - 1][f"{kind}_clustering"]
    for k in 5, 10, 15:
        found[f"rich_club_degree_over_{k}"] = values[f"rich-club.{k}"]
        found[f"weighted_rich_club_degree_over_{k}"] = values[f"weighted-rich-club.{k}"]
    assert found == pytest.approx({name: expected(file, name) for name in found}, rel=1e-10)
