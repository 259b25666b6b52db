"""rgm stats."""

import csv
import subprocess

import pytest

KEYS = {
    "loops": "loops_dropped",
    "duplicates": "repeats_merged",
    "mean_local_clustering": "mean_clustering",
    "mean_path_length": "mean_distance",
}


def expected_networks(data):
    networks = {}
    with open(data / "expected.tsv") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if row["directed"] != "NA":
                figures = networks.setdefault((row["file"], row["directed"] == "1"), {})
                figures[KEYS.get(row["quantity"], row["quantity"])] = row["value"]
    return networks


def test_real_networks_give_their_published_figures(rgm, data):
    networks = expected_networks(data)
    assert len(networks) > 30
    for (name, directed), figures in networks.items():
        direction = "--directed" if directed else "--undirected"
        path, _, weight = name.partition("#value>=")
        options = ["--min-weight", weight] if weight else []
        got = rgm.json("stats", data / path, direction, *options)
        assert not got["distances_estimated"]
        shared = figures.keys() & got.keys()
        assert {"nodes", "edges", "triangles"} <= shared
        for key in shared:
            assert got[key] == pytest.approx(float(figures[key]), rel=1e-9), (name, key)
        if "mutual_pairs" in figures:
            mutual_arcs = 2 * int(figures["mutual_pairs"])
            assert got["reciprocity"] == pytest.approx(mutual_arcs / got["edges"]), name


def test_reversing_swaps_in_and_out_and_nothing_else(rgm, data):
    # This file lists the target first, but expected.tsv has it in the order of its columns.
    words = ("stats", data / "milo/coliInterNoAutoRegVec.txt", "--directed")
    plain, turned = rgm.json(*words), rgm.json(*words, "--reverse")
    assert (turned["max_in_degree"], turned["max_out_degree"]) == (6, 72)
    differing = {key for key in plain if plain[key] != turned[key]} - {"notes"}
    assert differing == {"max_in_degree", "max_out_degree", "degrees"}


def test_distances_are_said_to_be_over_joined_pairs(rgm):
    done = rgm("stats", "-", input="0 1\n2 3\n")
    assert "over joined pairs" in done.stderr
    got = rgm.json("stats", "-", input="0 1\n2 3\n")
    assert (got["components"], got["mean_distance"], got["transitivity"]) == (2, 1, None)


def test_the_degree_table_is_shown_on_request(rgm):
    path = "a b\nb c\n"
    assert "count" not in rgm("stats", "-", input=path).stdout
    assert "count" in rgm("stats", "-", "--degrees", input=path).stdout
    table = rgm.json("stats", "-", input=path)["degrees"]
    assert table == [{"degree": 1, "count": 2}, {"degree": 2, "count": 1}]


def test_a_large_graph_gets_a_labelled_estimate(rgm):
    # Every node of a ring lattice has the same distances, so the estimate is right on the mark.
    n = 100_001
    rgm("generate", "watts-strogatz", f"n={n}", "k=4", "p=0", "-o", "ring.txt")
    got = rgm.json("stats", "ring.txt")
    assert got["distances_estimated"] and got["distance_sources"] >= 64
    assert got["mean_distance"] == pytest.approx(((n - 1) / 4 + 1) / 2)
    assert any("estimate" in note for note in got["notes"])


def test_options_choose_between_exact_and_estimated(rgm):
    rgm("generate", "gnm", "n=2000", "m=5000", "--seed", 1, "-o", "graph.txt")
    exact = rgm.json("stats", "graph.txt", "--exact")
    estimate = rgm.json("stats", "graph.txt", "--sources", 200, "--seed", 1)
    assert (exact["distances_estimated"], estimate["distance_sources"]) == (False, 200)
    miss = abs(estimate["mean_distance"] - exact["mean_distance"])
    assert 0 < miss < 5.33 * estimate["mean_distance_error"]
    assert "seed" in rgm("stats", "graph.txt", "--sources", 200).stderr
    assert "seed" not in rgm("stats", "graph.txt").stderr
    rgm("stats", "graph.txt", "--sources", 1, status=2)
    rgm("stats", "graph.txt", "--sources", 9, "--exact", status=2)


def test_a_directed_graph_gets_both_kinds_of_figure(rgm):
    cycle = rgm.json("stats", "-", "--directed", input="a b\nb c\nc a\n")
    assert (cycle["transitivity"], cycle["mean_distance"], cycle["diameter"]) == (1, 1, 1)
    along_arcs = [
        cycle[f"directed_{name}"] for name in ("transitivity", "mean_distance", "diameter")
    ]
    assert along_arcs == [0, 1.5, 2]
    assert any("ignore the arcs' direction" in note for note in cycle["notes"])


def test_long_distances_say_so_at_the_start(rgm):
    rgm("generate", "gnm", "n=400000", "m=800000", "--seed", 1, "-o", "g.txt")
    line = [rgm.path, "stats", "g.txt", "--exact", "--threads", "1"]
    with subprocess.Popen(line, cwd=rgm.folder, stderr=subprocess.PIPE, text=True) as running:
        first = running.stderr.readline()
        running.terminate()
    assert "Measuring distances will take about" in first
