"""ERGMs and goodness of fit. The expected values are closed forms."""

import json
import math
import pickle

import numpy as np
import pytest
import rgm

CLOSURE = "edges + nodematch(side) + gwesp(0.25, fixed=TRUE)"


def logit(ties, pairs):
    return math.log(ties / (pairs - ties))


@pytest.fixture(scope="module")
def people():
    return rgm.Graph([], 40, node_attributes={"side": ["a", "b"] * 20})


@pytest.fixture(scope="module")
def graph(people):
    return rgm.ergm(CLOSURE, [-3.5, 1, 0.5], nodes=people, seed=1)


@pytest.fixture(scope="module")
def fit(graph):
    return rgm.fit("ergm", graph, CLOSURE, trace=True, seed=1)


def test_a_sample_has_its_nodes_and_constraints(people, graph):
    assert graph.node_attributes["side"].tolist() == ["a", "b"] * 20
    apart = rgm.ergm("edges + nodematch(side)", [np.inf, -np.inf], nodes=people.subgraph([0, 1]))
    assert apart.m == 1
    model = rgm.models.ergm("triangle", [0.2], graph=graph, constraints="degrees")
    sample, report = model.sample_report(seed=1)
    assert sample != graph and np.array_equal(sample.degrees(), graph.degrees())
    assert report.mixed and report.spacing > 0
    assert rgm.ergm("edges + mutual", [0, 50], n=5, directed=True).m == 20
    with pytest.raises(rgm.ArgumentError, match="needs 2: edges, triangle"):
        rgm.models.ergm("edges + triangle", [1], n=5)


def test_an_exact_fit_has_the_log_odds_and_their_covariance(graph):
    within = int(np.sum(graph.edges.sum(axis=1) % 2 == 0))
    across = graph.m - within
    fit = rgm.fit("ergm", graph, "edges + nodematch(side)", probabilities=True)
    assert fit.estimates == pytest.approx(
        {"edges": logit(across, 400), "nodematch.side": logit(within, 380) - logit(across, 400)}
    )
    base, more = 1 / across + 1 / (400 - across), 1 / within + 1 / (380 - within)
    assert fit.covariance_matrix == pytest.approx(np.array([[base, -base], [-base, base + more]]))
    assert np.unique(fit.probabilities.probability) == pytest.approx([across / 400, within / 380])
    assert fit.probabilities.tie.sum() == graph.m


def test_pooling_missing_pairs_offsets_and_covariates(graph):
    def edges(formula="edges", **options):
        return rgm.fit("ergm", graph, formula, **options).estimates["edges"]

    assert edges(pooled=[rgm.gnm(10, 7, seed=1)]) == pytest.approx(logit(graph.m + 7, 780 + 45))
    absent = rgm.Graph([(0, node) for node in range(1, 40)])
    assert edges(missing=absent) == pytest.approx(logit(graph.m - graph.degrees()[0], 780 - 39))
    shifted = edges("edges + offset(edgecov(x))", offsets=-2, graphs={"x": 1.5 - 1.5 * np.eye(40)})
    assert shifted == pytest.approx(logit(graph.m, 780) + 3)


def test_constraints_and_the_pseudo_likelihood(graph):
    fit = rgm.fit("ergm", graph, "nodematch(side)", constraints="edges", quick=True, seed=1)
    assert fit.converged and fit.fitted.sample(seed=1).m == graph.m
    pseudo = rgm.fit("ergm", graph, CLOSURE, pseudo=True, constraints="bd(maxout=30)")
    assert "pseudo-likelihood" in str(pseudo).split("\n")[0]
    spec = pickle.loads(pickle.dumps(pseudo)).fitted.spec
    assert repr(pseudo.estimates["edges"])[:12] in spec and "bd(maxout=30)" in spec


def test_a_simulated_fit_is_the_tools(fit, graph, tool, tmp_path):
    graph.write(tmp_path / "g.rgm", "binary")
    theirs = json.loads(tool("fit", "ergm", "g.rgm", "--formula", CLOSURE, "--seed", 1, "--json"))
    assert fit.estimates == {row["name"]: row["estimate"] for row in theirs["parameters"]}
    assert np.sqrt(np.diag(fit.covariance_matrix)) == pytest.approx(fit.parameters.se)
    assert list(fit.trace.columns) == ["chain", "sweeps", *fit.estimates]


def test_a_fit_prints_as_a_table_and_pickles(fit):
    lines = [line.split() for line in str(fit).splitlines()]
    assert ["coef", "std", "err", "z", "P>|z|", "[0.025", "0.975]"] in lines
    for row in fit.parameters:
        cells = next(line[1:] for line in lines if line[0] == row["name"])
        wanted = [row[key] for key in ("estimate", "se", "p", "low", "high")]
        wanted.insert(2, row["estimate"] / row["se"])
        assert list(map(float, cells)) == pytest.approx(wanted, abs=0.005)
    copy = pickle.loads(pickle.dumps(fit))
    assert str(copy) == str(fit) and copy.fitted.sample(seed=1) == fit.fitted.sample(seed=1)


def test_a_failed_fit_warns_and_has_no_goodness():
    cliques = [(i + k, j + k) for k in range(0, 60, 5) for i in range(5) for j in range(i)]
    graph = rgm.Graph([*cliques, *((k, k + 6) for k in range(0, 50, 5))])
    with pytest.warns(rgm.Note, match="triangle"):
        fit = rgm.fit("ergm", graph, "edges + triangle", quick=True, seed=1)
    assert not fit.converged and "NO" in str(fit) and np.isnan(fit.covariance_matrix).all()
    with pytest.raises(rgm.DataError, match="triangle"):
        rgm.gof(graph, fit)


def test_goodness_takes_a_fit_a_model_a_spec_or_a_name(fit, graph):
    table = rgm.gof(graph, fit, samples=20, seed=1).goodness
    assert table.statistic[-3:].tolist() == list(fit.estimates)
    assert (
        table.observed[table.statistic == "degree"] @ table.value[table.statistic == "degree"]
        == 2 * graph.m
    )
    for model in "gnm", f"gnm n=40 m={graph.m}", rgm.models.gnm(40, graph.m):
        assert rgm.gof(graph, model, ["edges"], samples=5).goodness.mean.tolist() == [graph.m]


def test_goodness_hides_the_pairs_that_the_fit_lacked(graph):
    fit = rgm.fit("ergm", graph, "edges", missing=rgm.Graph([(0, node) for node in range(1, 40)]))
    row = rgm.gof(graph, fit, "sociality(nodes=1)", samples=20, seed=1).goodness[0]
    assert graph.degrees()[0] > 0 and row["observed"] == row["mean"] == 0


@pytest.mark.parametrize("pseudo", [False, True])
def test_a_fitted_model_remembers_its_missing_pairs(graph, pseudo):
    unseen = rgm.Graph([(0, node) for node in range(1, 40)])
    model = rgm.fit("ergm", graph, "edges", missing=unseen, pseudo=pseudo).fitted
    for kept in (model, model.spec, pickle.loads(pickle.dumps(model))):
        row = rgm.gof(graph, kept, "sociality(nodes=1)", samples=20, seed=1).goodness[0]
        assert row["observed"] == row["mean"] == 0
        with pytest.raises(rgm.ArgumentError, match="missing pairs"):
            rgm.test(graph, "triangles", null=kept)


def test_goodness_does_not_fit_missing_pairs_as_absent(graph):
    with pytest.raises(rgm.ArgumentError, match="gnp"):
        rgm.gof(graph, "gnp", missing=rgm.Graph([(0, node) for node in range(1, 40)]))
