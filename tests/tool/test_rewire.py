"""rgm rewire, and the models with fixed degrees through rgm generate."""

import csv
import os
import pty
import re
import subprocess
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


def test_a_long_run_says_so_at_the_start(rgm, ring):
    line = [rgm.path, "rewire", "ring.txt", "--trials-per-edge", "1e10", "--seed", "1"]
    with subprocess.Popen(line, cwd=rgm.folder, stderr=subprocess.PIPE, text=True) as running:
        notice = next(note for note in running.stderr if "direction" not in note)
        running.terminate()
    assert re.fullmatch(r"note: Rewiring will take about \d+ (minutes|hours|days).\n", notice)


def test_the_progress_bar_shows_the_time_left(rgm, ring):
    screen, terminal = pty.openpty()
    line = [rgm.path, "rewire", "ring.txt", "--trials-per-edge", "1e9"]
    with subprocess.Popen(line, cwd=rgm.folder, stderr=terminal) as running:
        os.close(terminal)
        shown = b""
        while b"left" not in shown and shown.count(b"%") < 50:
            shown += os.read(screen, 1000)
        running.terminate()
    os.close(screen)
    assert re.search(rb"\] +\d+% rewiring, \d+:\d\d:\d\d left", shown)


@pytest.mark.parametrize(
    ("edges", "direction"),
    [
        ([(u, v) for u in range(40) for v in range(u)], "--directed"),
        ([(u, v) for u in range(1, 40, 2) for v in range(u)], "--undirected"),
    ],
)
def test_degrees_with_one_graph_take_no_trials(rgm, edges, direction):
    text = "".join(f"{u} {v}\n" for u, v in edges)
    result = rgm.json("motifs", "-", direction, "--size", 4, input=text)
    assert "No other simple graph has these degrees." in result["notes"]
    assert (result["trials"], result["overlap"], result["mixed"]) == (1, 1, True)
    assert all(row["mean"] == row["observed"] and row["p_over"] == 1 for row in result["motifs"])


def test_the_triads_null_is_long_enough_for_c_elegans(rgm, data):
    # Far longer runs give 51 +- 10 bi-fans, and runs a sixth as long give 62 +- 18 for some seeds.
    options = "--min-weight 5 --size 4 --null triads --samples 6 --distribution"
    words = ["motifs", data / "milo/celegansneural.gml", *options.split()]
    results = [rgm.json(*words, "--seed", seed) for seed in range(1, 7)]
    assert all(result["mixed"] for result in results)
    bi_fans = [sample["204"] for result in results for sample in result["distribution"]]
    assert sum(bi_fans) / len(bi_fans) == pytest.approx(51, abs=7)
    assert max(bi_fans) < 51 + 5 * 10
    assert not rgm.json(*words, "--trials-per-edge", 330, "--seed", 1)["mixed"]


def test_says_that_it_drops_mutual_pairs(rgm):
    words, text = ("rewire", "-", "--directed"), "a b\nb a\nc d\ne f\n"
    assert "Mutual pairs (50% of the arcs) are not kept" in rgm(*words, input=text).stderr
    assert "Mutual" not in rgm(*words, "--keep-mutual", input=text).stderr
    assert "Mutual" not in rgm(*words, input="a b\nc d\n").stderr


@pytest.fixture
def school(tmp_path, ring):
    """Arcs go from a later pupil to an earlier one."""
    arcs = [sorted(edge, key=lambda name: -int(name[1:])) for edge in ring]
    rows = [
        f"{u},{v},{'friend' if i % 3 else 'foe'},{1 + i % 7}\n" for i, (u, v) in enumerate(arcs)
    ]
    (tmp_path / "ties.csv").write_text("source,target,sign,weight\n" + "".join(rows))
    pupils = [f"n{u},{u // 50},{u}\n" for u in range(200)]
    (tmp_path / "pupils.csv").write_text("id,grade,born\n" + "".join(pupils))
    return "ties.csv", "--nodes", "pupils.csv", "--directed"


def table_of(text):
    return list(csv.DictReader(line for line in text.splitlines() if not line.startswith("#")))


def number(name):
    return int(name[1:])


@pytest.mark.parametrize(
    ("null", "kept"),
    [
        ("degrees,mixing(grade)", lambda u, v, row: [(u, 0), (v, 1), (u // 50, v // 50, 2)]),
        ("order(born)", lambda u, v, row: [(u, 0), (v, 1), u > v]),
        ("types(sign)", lambda u, v, row: [(u, 0, row["sign"]), (v, 1, row["sign"])]),
        ("degrees,weights", lambda u, v, row: [(u, 0), (v, 1), row["weight"]]),
        ("permute", lambda u, v, row: [(row["sign"], row["weight"])]),
        ("gnm", lambda u, v, row: ["edge"]),
    ],
)
def test_draws_from_any_null(rgm, school, null, kept):
    def count(name):
        rows = table_of((rgm.folder / name).read_text())
        arcs = [(number(row["source"]), number(row["target"]), row) for row in rows]
        return {arc[:2] for arc in arcs}, Counter(key for arc in arcs for key in kept(*arc))

    done = rgm("rewire", *school, "--null", null, "-o", "null.csv", "--nodes-output", "nodes.csv")
    (arcs, counts), (new_arcs, new_counts) = count("ties.csv"), count("null.csv")
    assert (new_counts, len(new_arcs)) == (counts, 400)
    assert new_arcs != arcs
    assert "not mixed" not in done.stderr
    nodes = [table_of((rgm.folder / name).read_text()) for name in ("pupils.csv", "nodes.csv")]
    assert nodes[0] == nodes[1]


def test_the_null_degrees_is_the_plain_rewiring(rgm, ring):
    words = ("rewire", "ring.txt", "--seed", 1)
    assert edges_of(rgm(*words, "--null", "degrees").stdout) == edges_of(rgm(*words).stdout)


@pytest.mark.parametrize(
    ("words", "message", "status"),
    [
        ("--null degrees --keep-mutual", "name what to keep", 2),
        ("--null connected,mixing(grade)", "connected,mixing(grade) cannot be joined", 2),
        ("--null joint-degrees,order(born)", "only one of", 2),
        ("--null types(weight),weights", "the types are the weights", 2),
        ("--null types(colour)", "sign", 2),
        ("--null order(grade)", "fails for 388 of 400, first from 'n1' to 'n0'", 1),
        ("--null order(born) --reverse", "--reverse", 1),
    ],
)
def test_refuses_a_null_that_does_not_suit(rgm, school, words, message, status):
    assert message in rgm("rewire", *school, *words.split(), status=status).stderr
