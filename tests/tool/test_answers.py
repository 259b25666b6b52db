"""Questions whose default answer was once wrong, each with the right one."""

import itertools
import random
import statistics

import pytest


@pytest.fixture
def fits(data):
    return data.parent / "faults/fits"


def rows(result, table, key="name"):
    return {row[key]: row for row in result[table]}


def test_two_mode_noise_has_no_motifs(rgm, fits):
    result = rgm.json("motifs", fits / "two-mode-noise.konect", "--size", 4, "--seed", 1)
    assert result["two_mode"] and min(row["p_adjusted"] for row in result["motifs"]) > 0.05
    assert [row["name"] for row in result["motifs"]] == ["star", "star", "path", "4-cycle"]
    assert [row["sd"] == 0 for row in result["motifs"]] == [True, True, False, False]


def test_two_modes_are_kept_by_tests_and_comparisons(rgm, fits):
    path = fits / "two-mode-noise.konect"
    for null in ("degrees", "edges", "two-mode", "two-mode-beta"):
        result = rgm.json("test", path, "--null", null, "--stat", "triangles", "--samples", 19)
        assert result["statistics"][0]["mean"] == 0
    for null in ("gnp", "beta", "gnm n=50 m=176"):
        assert "--one-mode" in rgm("test", path, "--null", null, status=2).stderr
    result = rgm.json("compare", path, "--seed", 1)
    assert "two-mode" in result["verdict"] and "gnp" in rows(result, "skipped", "model")


@pytest.mark.parametrize("null", ["beta", "chung-lu"])
def test_a_null_with_a_parameter_for_each_node_keeps_true_graphs(rgm, null):
    rejected = 0
    for seed in range(20):
        graph = rgm("generate", "gnp", "n=100", "p=0.06", "--seed", seed).stdout
        result = rgm.json("test", "-", "--null", null, "--samples", 19, "--seed", 99, input=graph)
        rejected += min(row["p_adjusted"] for row in result["statistics"]) <= 0.05
    assert rejected <= 7  # At the level 0.05, more come once in 300,000 runs.


def test_a_rare_class_is_found_and_the_printed_table_leads_with_the_strongest(rgm, data):
    words = ["motifs", data / "foodwebs/StMarks.paj", "--size", 4, "--samples", 4999, "--seed", 1]
    motifs = rgm.json(*words)["motifs"]
    cycle = next(row for row in motifs if row["name"] == "4-cycle")
    assert len(motifs) == 199 and cycle["observed"] == 0
    assert cycle["mean"] == pytest.approx(25.5, abs=0.7)
    assert cycle["p_adjusted"] < 0.025 and cycle["q"] < 0.01
    words = [*words[:4], "--samples", 99, "--seed", 1]
    by_id = rows(rgm.json(*words), "motifs", "id")
    lines = rgm(*words).stdout.split("motifs:\n")[1].splitlines()[1:]
    printed = [by_id.pop(int(line.split()[0])) for line in lines]
    assert printed == sorted(printed, key=lambda row: row["p_adjusted"])
    assert by_id and all(row["observed"] == row["mean"] == 0 for row in by_id.values())


def test_the_ratio_profile_and_the_error_of_z_agree_between_seeds(rgm, data):
    words = ["motifs", data / "newman/dolphins.gml", "--size", 5, "--seed"]
    runs = [rgm.json(*words, seed)["motifs"] for seed in range(1, 4)]
    for first, second in itertools.combinations(runs, 2):
        profiles = [[row["ratio_profile"] for row in run] for run in (first, second)]
        assert statistics.correlation(*profiles) > 0.99
        for one, other in zip(first, second, strict=True):
            if one["mean"] > 10:
                assert abs(one["z"] - other["z"]) < 7 * one["z_error"] < 1 + abs(one["z"]) / 3


@pytest.mark.parametrize(
    ("name", "truth"), [("dag", []), ("recip10", []), ("tree", ["tree"]), ("geo", ["geometric"])]
)
def test_a_comparison_sees_direction_trees_and_geometry(rgm, fits, name, truth):
    models = rgm.json("compare", fits / f"cmp_{name}.net", "--seed", 1)["models"]
    kept = [row["model"] for row in models if not row["rejected"]]
    # With a great exponent, a hyperbolic graph is a geometric one on a circle.
    # A random acyclic graph is a block model with many blocks in a row, and a few come close.
    near = [("geo", ["geometric", "hyperbolic"]), ("dag", ["block"])]
    assert kept == truth or (name, kept) in near


def test_a_small_geometric_graph_is_tested_against_every_space_that_fits(rgm):
    graph = rgm("generate", "geometric", "n=40", "r=0.25", "--seed", 1).stdout
    result = rgm.json("test", "-", "--null", "geometric", "--samples", 19, "--seed", 1, input=graph)
    assert any("spaces apart" in note for note in result["notes"])


def test_omega_with_a_lattice_that_keeps_the_degrees(rgm, data):
    result = rgm.json("test", data / "newman/dolphins.gml", "--small-world", "--seed", 1)
    row = result["small_world"][0]
    # The Brain Connectivity Toolbox's latmio_und settles at 0.52 to 0.56 after 200 iterations.
    assert row["lattice_degrees"] == pytest.approx(0.54, abs=0.04)
    assert row["omega"] == pytest.approx(0.38, abs=0.01)
    assert row["omega_degrees"] == pytest.approx(2.70 / 3.357 - 0.259 / 0.54, abs=0.04)


def test_the_uniform_null_is_exact(rgm, data):
    result = rgm.json("test", data / "newman/karate.gml", "--null", "gnm", "--samples", 9)
    assert result["approximate"] is False


def test_self_loops_can_be_tested(rgm):
    arcs = [(node, (node + step) % 40) for node in range(40) for step in (0, 1)]
    graph = "".join(f"{source} {target}\n" for source, target in arcs)
    result = rgm.json("test", "-", "--directed", "--stat", "loops", "--seed", 1, input=graph)
    row = result["statistics"][0]
    assert (result["null"], row["observed"], row["p_over"]) == ("loops", 40, 0.001)
    assert row["mean"] == pytest.approx(2, abs=0.3)  # Each of 80 arcs has the chance 2 in 80.


def test_interleaved_blocks_explain_the_edges_within_them(rgm):
    chance = random.Random(1)
    pairs = itertools.combinations(range(60), 2)
    edges = [(u, v) for u, v in pairs if chance.random() < (0.02 if (u + v) % 2 else 0.3)]
    (rgm.folder / "g.csv").write_text("source,target\n" + "".join(f"{u},{v}\n" for u, v in edges))
    (rgm.folder / "n.csv").write_text("id,side\n" + "".join(f"{u},{u % 2}\n" for u in range(60)))
    words = ["test", "g.csv", "--nodes", "n.csv", "--stat", "nodematch(side)", "--seed", 1]
    row = rgm.json(*words, "--null", "block", "--partition", "side")["statistics"][0]
    assert row["mean"] == row["observed"] and row["p_adjusted"] == 1
    rgm("fit", "block", "g.csv", "--nodes", "n.csv", "--partition", "side", "-o", "g.spec")
    whole = (rgm.folder / "g.spec").read_text().strip()
    assert abs(rgm.json(*words, "--null", whole)["statistics"][0]["z"]) < 0.2


def test_integer_ids_with_gaps_are_pointed_out(rgm, fits):
    said = rgm("fit", "gnp", fits / "gnp_nx.txt").stderr
    assert "with gaps" in said and "--nodes" in said


def test_a_large_graph_samples_its_distances_and_says_so(rgm):
    rgm("generate", "barabasi-albert", "n=20000", "m=2", "--seed", 1, "-o", "g.txt")
    result = rgm.json("test", "g.txt", "--stat", "mean-distance", "--samples", 3, "--seed", 1)
    assert f"from {result['distance_sources']} random sources" in " ".join(result["notes"])
    exact = rgm.json("stats", "g.txt")["mean_distance"]
    assert result["statistics"][0]["observed"] == pytest.approx(exact, rel=0.03)


def test_a_large_graph_gets_fewer_samples_and_says_so(rgm):
    rgm("generate", "gnm", "n=300000", "m=10", "--seed", 1, "-o", "g.txt")
    result = rgm.json("test", "g.txt", "--stat", "edges", "--null", "edges")
    assert result["samples"] == 499 and "--samples 999" in " ".join(result["notes"])
