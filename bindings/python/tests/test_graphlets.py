"""Orbits, roles and the graphlet correlation distance."""

import numpy as np
import pytest
import rgm
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr


def test_the_first_orbits_are_degrees_and_triangles():
    graph = rgm.barabasi_albert(200, 4, seed=1)
    table = rgm.orbits(graph, 5).orbits
    assert list(table.columns) == ["node", *(f"o{orbit}" for orbit in range(73))]
    assert table.o0.tolist() == graph.degrees().tolist()
    assert table.o3.sum() == rgm.edge_orbits(graph).orbits.e1.sum() == 3 * rgm.triangles(graph)


def test_the_roles_of_a_feed_forward_loop():
    table = rgm.triad_roles(rgm.Graph([(2, 0), (2, 1), (0, 1)], directed=True)).orbits
    assert [table[f"030T.{node}"].argmax() for node in range(3)] == [2, 0, 1]


def correlations(graph):
    table = rgm.orbits(graph).orbits
    counts = [np.append(table[f"o{orbit}"], 1) for orbit in (0, 1, 2, *range(4, 12))]
    return spearmanr(counts, axis=1)[0][np.triu_indices(11, 1)]


def test_distances_are_between_spearmans_correlations():
    specs = ["gnm n=80 m=200", "geometric n=150 r=0.12", "barabasi-albert n=60 m=1"]
    graphs = {spec: rgm.sample(spec, seed=1) for spec in specs}
    expected = pdist([correlations(graph) for graph in graphs.values()])
    table = rgm.graphlet_distances(graphs).distances
    assert table.distance == pytest.approx(expected)
    assert table.second.tolist() == [specs[1], specs[2], specs[2]]
    assert rgm.graphlet_distance(graphs[specs[0]], graphs[specs[1]]) == table.distance[0]


def test_instances_and_colours():
    edges = [(0, 1), (0, 2), (1, 2), (2, 3)]
    graph = rgm.Graph(edges, directed=True, names="xyzw", edge_attributes={"s": [5, 5, 6, 6]})
    colours = {"edge_colors": "s", "signs": (5, 6)}
    (row,) = rgm.instances(graph, "I1", **colours).instances
    assert [row[key] for key in ("node1", "node2", "node3", "class")] == [*"xyz", "38/aab"]
    counts = {row["class"]: row["observed"] for row in rgm.census(graph, **colours).motifs}
    assert counts["38/aab"] == rgm.instances(graph, 38).listed == 1
    assert rgm.motifs(graph, samples=9, seed=1, **colours).null == "mutual,types(s)"


@pytest.mark.filterwarnings("ignore::rgm.Note")
def test_a_fraction_of_the_instances_and_of_the_census():
    graph = rgm.gnm(100, 1000, seed=1)
    triangles = rgm.triangles(graph)
    row = rgm.census(graph, fraction=0.3, seed=1).motifs[1]
    assert row["observed"] == pytest.approx(triangles, abs=5 * row["observed_error"])
    listed = [rgm.instances(graph, "triangle", fraction=0.3, seed=s).listed for s in range(50)]
    assert np.mean(listed) == pytest.approx(0.3 * triangles, abs=5 * np.std(listed) / 50**0.5)
