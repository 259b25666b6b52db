import signal
import subprocess

import pytest

TWO_TRIANGLES = "0 1\n1 2\n2 0\n3 4\n4 5\n5 3\n"
KEYS = {"id", "name", "observed", "mean", "sd", "z", "p_over", "p_under", "p_adjusted"}


def by_id(result):
    return {row["id"]: row for row in result["motifs"]}


def test_two_triangles_against_their_degrees(rgm):
    result = rgm.json("motifs", "-", "--samples", 20000, "--seed", 1, input=TWO_TRIANGLES)
    assert (result["null"], result["samples"], result["mixed"]) == ("degrees", 20000, True)
    triangle = by_id(result)[238]
    assert KEYS | {"concentration", "profile"} <= set(triangle)
    assert triangle["observed"] == 2
    assert triangle["mean"] == pytest.approx(2 / 7, abs=0.027)
    assert triangle["p_over"] == pytest.approx(1 / 7, abs=0.014)


def test_e_coli(rgm, data):
    path = data / "milo/coliInterNoAutoRegVec.txt"
    result = rgm.json("motifs", path, "--directed", "--reverse", "--seed", 1)
    assert (result["null"], result["samples"], len(result["motifs"])) == ("mutual", 999, 13)
    loop = by_id(result)[38]
    assert (loop["observed"], loop["p_over"]) == (40, 0.001)
    assert by_id(result)[238]["z"] is None


def test_no_samples_is_the_census_and_needs_no_seed(rgm):
    done = rgm("motifs", "-", "--samples", 0, "--size", 4, "--tsv", input="0 1\n1 2\n2 3\n")
    assert "seed" not in done.stderr
    assert "p_over" not in done.stdout
    options = {"input": TWO_TRIANGLES}
    result = rgm.json("motifs", "-", "--samples", 0, "--directed", "--all-triads", **options)
    assert len(result["motifs"]) == 16
    assert sum(row["observed"] for row in result["motifs"]) == 20
    assert (result["null"], result["samples"]) == (None, 0)
    for key in ["mean", "sd", "z", "p_over", "p_under", "p_adjusted"]:
        assert {row[key] for row in result["motifs"]} == {None}


def test_flags_reach_the_test(rgm):
    words = ["motifs", "-", "--samples", 5, "--distribution"]
    result = rgm.json(*words, "--non-induced", "--trials-per-edge", 7, input=TWO_TRIANGLES)
    assert result["trials_per_edge"] == 7
    assert [row["78"] for row in result["distribution"]] == [6] * 5
    result = rgm.json(*words, "--directed", "--all-triads", input=TWO_TRIANGLES)
    assert len(result["distribution"][0]) == 16


def test_the_announced_seed_repeats_the_run_on_any_threads(rgm):
    rgm("generate", "gnm", "n=100", "m=500", "directed", "--seed", 1, "-o", "g.txt")
    first = rgm("motifs", "g.txt", "--samples", 50, "--threads", 1)
    seed = first.stderr.split("--seed ")[1].split(".")[0]
    again = rgm("motifs", "g.txt", "--samples", 50, "--threads", 3, "--seed", seed)
    assert again.stdout == first.stdout


def test_a_long_count_says_so_at_the_start_and_can_be_stopped(rgm):
    rgm("generate", "gnm", "n=2000", "m=100000", "--seed", 1, "-o", "g.txt")
    line = [rgm.path, "motifs", "g.txt", "--size", "6", "--seed", "1"]
    with subprocess.Popen(line, cwd=rgm.folder, stderr=subprocess.PIPE, text=True) as running:
        first = running.stderr.readline()
        running.send_signal(signal.SIGTERM)
        running.communicate()
    assert "will take about" in first
    assert running.returncode == -signal.SIGTERM


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--size 2", "size is 2"),
        ("--size 4294967299", "--size is 4294967299"),
        ("--null degres", "must be degrees"),
        ("--trials-per-edge 0", "above 0"),
        ("--all-triads", "directed"),
    ],
)
def test_wrong_usage(rgm, words, message):
    done = rgm("motifs", "-", *words.split(), input=TWO_TRIANGLES, status=2)
    assert message in done.stderr
    assert done.stdout == ""
