"""rgm fit ergm, and the spec that it writes."""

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


def test_the_covariance_is_for_programs(rgm, mesa):
    words = ("fit", "ergm", *mesa, "--formula", "edges + nodematch(Grade)")
    assert "covariance" not in rgm(*words).stdout
    fit = rgm.json(*words)
    assert fit["covariance"][0]["value"] == pytest.approx(fit["parameters"][0]["se"] ** 2)
