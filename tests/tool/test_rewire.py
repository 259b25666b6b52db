"""rgm rewire, and the models with fixed degrees through rgm generate."""

from collections import Counter

import pytest


def edges_of(text):
    return [tuple(line.split()) for line in text.splitlines() if not line.startswith("#")]


def degrees_of(edges):
    return Counter(node for edge in edges for node in edge)


@pytest.fixture
def ring(tmp_path):
    edges = [(f"n{u}", f"n{(u + step) % 200}") for u in range(200) for step in (1, 2)]
    (tmp_path / "ring.txt").write_text("".join(f"{u} {v}\n" for u, v in edges))
    return edges


def test_keeps_names_and_degrees_and_reports_the_run(rgm, ring):
    done = rgm("rewire", "ring.txt", "--seed", 1)
    edges = edges_of(done.stdout)
    assert degrees_of(edges) == degrees_of(ring)
    assert len(set(map(frozenset, edges))) == len(ring)
    assert len(set(map(frozenset, edges)) & set(map(frozenset, ring))) < 40
    assert "accepted" in done.stderr
    assert "; mixed" in done.stderr
    assert rgm("rewire", "ring.txt", "--seed", 1, "--threads", 2).stdout == done.stdout
    assert rgm("rewire", "ring.txt", "--seed", 2).stdout != done.stdout


def test_keeps_the_direction_of_degrees(rgm, ring):
    edges = edges_of(rgm("rewire", "ring.txt", "--directed", "--keep-mutual").stdout)
    for side in (0, 1):
        assert Counter(edge[side] for edge in edges) == Counter(edge[side] for edge in ring)
    assert not set(edges) & {edge[::-1] for edge in edges}


def test_a_short_run_says_that_it_did_not_mix(rgm, ring):
    done = rgm("rewire", "ring.txt", "--trials-per-edge", 0.5)
    assert "200 trials" in done.stderr
    assert "did not mix" in done.stderr


def test_keeps_triangles_and_connectedness(rgm, data):
    karate = data / "newman" / "karate.gml"
    rgm("rewire", karate, "--keep-triads", "--keep-connected", "-o", "null.gml")
    stats = rgm.json("stats", "null.gml")
    assert (stats["edges"], stats["triangles"], stats["components"]) == (78, 45, 1)


def test_says_what_it_leaves_out(rgm):
    done = rgm("rewire", "-", input="a b\na b\nc c\nc d\n")
    assert len(edges_of(done.stdout)) == 2
    assert "2 in all" in done.stderr


def test_refuses_to_keep_connected_what_is_not(rgm):
    done = rgm("rewire", "-", "--keep-connected", input="a b\nc d\n", status=1)
    assert "2 components" in done.stderr


@pytest.mark.parametrize("value", ["0", "-1", "nan", "inf", "1e30"])
def test_refuses_a_bad_length(rgm, ring, value):
    assert (
        "trials-per-edge" in rgm("rewire", "ring.txt", "--trials-per-edge", value, status=2).stderr
    )


def test_generates_graphs_with_given_degrees(rgm):
    edges = edges_of(rgm("generate", "regular", "n=50", "d=3").stdout)
    assert set(degrees_of(edges).values()) == {3}
    assert len(set(map(frozenset, edges))) == 75
    edges = edges_of(rgm("generate", "configuration", "degrees=3,2,2,1").stdout)
    assert degrees_of(edges) == {"0": 3, "1": 2, "2": 2, "3": 1}
