"""rgm fit ergm, and the spec that it writes."""

import re

import pytest

FORMULA = "edges + nodematch(Grade) + gwesp(0.25, fixed=TRUE)"


@pytest.fixture
def mesa(data):
    stem = data / "ergm/faux.mesa.high"
    return (f"{stem}.edges.csv", "--nodes", f"{stem}.nodes.csv", "--undirected")


def values(result):
    return {row["name"]: row["value"] for row in result["statistics"]}


def test_a_fitted_spec_is_generated_from_and_serves_as_a_null(rgm, mesa):
    rgm("fit", "ergm", *mesa, "--formula", FORMULA, "--quick", "--seed", 1, "-o", "fit.spec")
    spec = (rgm.folder / "fit.spec").read_text().strip()
    rgm("generate", spec, "--seed", 1, "-o", "drawn.graphml")
    drawn = values(rgm.json("stats", "drawn.graphml", "--stat", FORMULA))
    assert drawn["nodematch.Grade"] > 0.6 * drawn["edges"] > 60

    test = rgm.json("test", *mesa, "--null", spec, "--stat", FORMULA, "--samples", 400, "--seed", 1)
    assert [abs(row["z"]) < 0.3 for row in test["statistics"]] == [True] * 3


def test_a_spec_keeps_its_constraint_and_its_infinite_coefficients(rgm, mesa):
    formula = "nodematch(Race, diff=TRUE)"
    words = ("--formula", formula, "--constraints", "degrees", "--samples", 30, "--quick")
    rgm("fit", "ergm", *mesa, *words, "--seed", 1, "-o", "fit.spec")
    rgm("generate", (rgm.folder / "fit.spec").read_text().strip(), "-o", "drawn.graphml")
    kept = "degree(0:13) + nodematch(Race, diff=TRUE, levels=c('Black', 'Other'))"
    drawn = values(rgm.json("stats", "drawn.graphml", "--stat", kept))
    assert drawn == values(rgm.json("stats", *mesa, "--stat", kept))


def test_a_degenerate_model_gives_no_estimate_and_no_spec(rgm, mesa):
    done = rgm("fit", "ergm", *mesa, "--formula", "edges + triangle", "-o", "fit.spec", status=1)
    assert "not converged" in done.stdout
    assert "The term to blame is triangle" in done.stdout + done.stderr
    assert not (rgm.folder / "fit.spec").exists()


def test_a_fit_that_does_not_converge_fails_even_when_quiet(rgm, mesa):
    words = ("fit", "ergm", *mesa, "--formula", "edges + triangle", "--seed", 1, "--quiet")
    assert "did not converge" in rgm(*words, status=1).stderr
    fit = rgm.json(*words, status=1)
    assert [row["estimate"] for row in fit["parameters"]] == [None, None]


def test_the_covariance_is_for_programs(rgm, mesa):
    words = ("fit", "ergm", *mesa, "--formula", "edges + nodematch(Grade)")
    assert "covariance" not in rgm(*words).stdout
    fit = rgm.json(*words)
    assert fit["covariance"][0]["value"] == pytest.approx(fit["parameters"][0]["se"] ** 2)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_chains_that_part_for_different_modes_end_the_fit_early(rgm, data, seed):
    """The whole work allowed for 115 ties is 1.2e8 proposals, and coming near gets a quarter."""
    stem = data / "ergm/lazega"
    graph = (f"{stem}.edges.csv", "--nodes", f"{stem}.nodes.csv", "--undirected")
    formula = "edges + gwesp(2, fixed=TRUE)"
    done = rgm("fit", "ergm", *graph, "--formula", formula, "--seed", seed, "-o", "s", status=1)
    assert "The term to blame is gwesp" in done.stdout + done.stderr
    assert int(re.search(r"^proposals +(\d+)", done.stdout, re.MULTILINE)[1]) < 4e7


def test_a_degenerate_two_mode_model_is_advised_a_two_mode_term(rgm, data):
    graph = (data / "two-mode/sipoo.csv", "--two-mode")
    formula = "edges + b1star(2) + gwb2degree(1, fixed=TRUE)"
    done = rgm("fit", "ergm", *graph, "--formula", formula, "--seed", 1, "-o", "s", status=1)
    assert "The term to blame is b1star(2). Write gwb1degree(" in done.stdout + done.stderr
