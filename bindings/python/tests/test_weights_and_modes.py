"""Values for each node, and the projection of a two-mode graph."""

import json

import igraph
import networkx as nx
import numpy as np
import pytest
import rgm


@pytest.fixture
def weighted():
    edges = rgm.gnm(60, 300, seed=1).edges
    weights = np.random.default_rng(1).exponential(size=300)
    return rgm.Graph(edges, n=60, edge_attributes={"weight": weights}, weight="weight")


def test_values_for_each_node_match_the_peers(weighted):
    peer = igraph.Graph(60, weighted.edges.tolist(), edge_attrs={"weight": weighted.weights})
    assert rgm.coreness(weighted).tolist() == peer.coreness()
    assert rgm.strengths(weighted) == pytest.approx(peer.strength(weights="weight"))
    barrat = peer.transitivity_local_undirected(mode="zero", weights="weight")
    assert rgm.weighted_clustering(weighted) == pytest.approx(barrat)
    assert rgm.node_table(weighted).nodes.barrat_clustering == pytest.approx(barrat)
    onnela = nx.clustering(peer.to_networkx(), weight="weight")
    assert rgm.weighted_clustering(weighted, "onnela") == pytest.approx(list(onnela.values()))
    with pytest.raises(rgm.ArgumentError, match="'barrat' or 'onnela'"):
        rgm.weighted_clustering(weighted, "zhang")


@pytest.mark.parametrize("null", ["beta", "degrees"])
def test_a_projection_is_the_tools(data, tool, null):
    path = data / "two-mode" / "davis.csv"
    theirs = json.loads(tool("project", path, "--mode=2", "--null", null, "--seed=1", "--json"))
    pairs = rgm.project(rgm.read(path), 2, null=null, seed=1).pairs
    for column in "source", "target", "shared", "q":
        assert pairs[column].tolist() == [row[column] for row in theirs["pairs"]]


def test_a_backbone_joins_the_planted_groups():
    groups = np.arange(12) // 4
    cells = np.random.default_rng(1).random((12, 300)) < 0.9 * (
        groups[:, None] == np.arange(300) % 3
    )
    graph = rgm.Graph(np.argwhere(cells) + np.array([0, 12]), n=312, modes=[0] * 12 + [1] * 300)
    backbone = rgm.backbone(graph)
    same = groups[backbone.edges[:, 0]] == groups[backbone.edges[:, 1]]
    assert (backbone.n, same.sum()) == (12, 18)
    assert backbone.edge_attributes["sign"].tolist() == np.where(same, 1, -1).tolist()
