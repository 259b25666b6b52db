"""Block models that find their own partition."""

import pickle

import numpy as np
import pytest
import rgm

GRAPH = rgm.communities(200, 16, 2.5, 1, 0.1, min_size=50, max_size=50, seed=1)


def test_a_fit_finds_the_blocks_and_its_model_has_them():
    fit = rgm.fit("degree-block", GRAPH, certainty=True, seed=1)
    found = np.asarray(fit.partition.block)
    assert fit.block_count == len(set(zip(found, GRAPH.node_attributes["block"], strict=True))) == 4
    assert np.mean(fit.partition.probability) > 0.99
    model = pickle.loads(pickle.dumps(fit)).fitted
    assert model.expected_edges == pytest.approx(GRAPH.m, abs=1)
    ends = found[np.asarray(model.sample(seed=2).edges)]
    assert np.mean(ends[:, 0] != ends[:, 1]) == pytest.approx(0.1, abs=0.05)
    test = rgm.test(GRAPH, "nodematch(block) + degree-sd", null=fit.fitted, samples=19, seed=1)
    assert test.approximate and max(test.statistics.sd) < 1e-9


def test_the_prior_can_be_chosen():
    assert rgm.fit("block", GRAPH, nested=True, seed=1).chosen_by == "nested length"
    assert rgm.fit("block", GRAPH, flat=True, seed=1).chosen_by == "flat length"
    with pytest.raises(rgm.ArgumentError, match="this one was given"):
        rgm.fit("block", GRAPH, partition="block", certainty=True)
