import signal
import subprocess
from collections import Counter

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


TRRUST = ["--directed", "--edge-colors", "Mode_of_Regulation"]
# Mangan and Alon (2003): the signs of X>Y, Y>Z and X>Z.
ALON = {"C1": "+++", "C2": "-+-", "C3": "+--", "C4": "--+"}
ALON |= {"I1": "+-+", "I2": "---", "I3": "++-", "I4": "-++"}


def test_e_coli_lists_its_feed_forward_loops(rgm, data):
    path = data / "milo/coliInterNoAutoRegVec.txt"
    arcs = {(line.split()[1], line.split()[0]) for line in path.read_text().splitlines()}
    words = ["motifs", path, "--directed", "--reverse", "--list"]
    result = rgm.json(*words, "feed-forward loop")
    loops = [(row["node1"], row["node2"], row["node3"]) for row in result["instances"]]
    assert len(set(loops)) == len(loops) == 40
    assert result["complete"]
    assert all({(x, y), (x, z), (y, z)} <= arcs for x, y, z in loops)
    lines = rgm(*words, 38).stdout.splitlines()
    assert lines == ["node1\tnode2\tnode3", *map("\t".join, loops)]
    assert rgm.json(*words, "bi-fan")["listed"] == 203
    first = rgm.json(*words, 38, "--limit", 5)
    assert (first["instances"], first["complete"]) == (result["instances"][:5], False)


def test_trrust_splits_its_loops_by_sign(rgm, data):
    path = data / "signed/trrust_rawdata.human.tsv"
    signs = {}
    for line in path.read_text().splitlines()[1:]:
        source, target, sign, _ = line.split("\t")
        signs[source, target] = sign if signs.get((source, target), sign) == sign else "mixed"
    rows = rgm.json("motifs", path, *TRRUST, "--list", 38)["instances"]
    assert len(rows) == 4121
    for row in rows:
        x, y, z = row["node1"], row["node2"], row["node3"]
        assert row["edge_colors"] == ", ".join([signs[x, y], signs[x, z], signs[y, z]])
    result = rgm.json("motifs", path, *TRRUST, "--samples", 0)
    found = {row["edge_colors"]: row["observed"] for row in result["motifs"] if row["id"] == 38}
    assert found == Counter(row["edge_colors"] for row in rows)
    assert any("`mixed`" in note for note in result["notes"])


@pytest.mark.parametrize(
    ("values", "words"), [("1 -1", ""), ("Up DOWN", ""), ("1 2", "--signs=1,2")]
)
def test_signed_loops_have_alons_names(rgm, values, words):
    value = dict(zip("+-", values.split(), strict=True))
    table = "source,target,sign\n" + "".join(
        f"{name}{source},{name}{target},{value[sign]}\n"
        for name, signs in ALON.items()
        for (source, target), sign in zip(["xy", "yz", "xz"], signs, strict=True)
    )
    words = ["motifs", "-", "--directed", "--edge-colors=sign", *words.split(), "--list"]
    rows = rgm.json(*words, 38, input=table)["instances"]
    assert {row["node1"]: row["name"] for row in rows} == {
        f"{name}x": f"{name} feed-forward loop" for name in ALON
    }
    assert [row["node3"] for row in rgm.json(*words, "I4", input=table)["instances"]] == ["I4z"]


def test_numbers_that_disagree_are_mixed_and_a_code_is_no_sign(rgm):
    words = ["motifs", "-", "--directed", "--edge-colors=weight", "--list=38"]
    table = "source,target,weight\na,b,1\na,c,1\nb,c,1\nc,d,2\n"
    assert rgm.json(*words, input=table)["instances"][0]["name"] == "feed-forward loop"
    (row,) = rgm.json(*words, input=table + "a,b,1\nb,c,-1\n")["instances"]
    assert row["edge_colors"] == "1, 1, mixed"


def test_colours_choose_the_null(rgm, data):
    result = rgm.json("motifs", data / "signed/trrust_rawdata.human.tsv", *TRRUST, "--samples=9")
    assert result["null"] == "mutual,types(Mode_of_Regulation)"
    result = rgm.json("motifs", data / "newman/polbooks.gml", "--node-colors=value", "--samples=9")
    assert result["null"] == "degrees,mixing(value)"


def test_a_test_of_open_classes_has_the_samples_own(rgm):
    rgm("generate", "gnm", "n=14", "m=20", "--seed=1", "-o", "g.txt")
    words = ["motifs", "g.txt", "--size=7", "--samples=99", "--seed=1", "--distribution"]
    result = rgm.json(*words, "--threads=1")
    assert result == rgm.json(*words, "--threads=3")
    assert any(row["observed"] == 0 for row in result["motifs"])
    for row in result["motifs"]:
        counts = [sample[row["id_text"]] for sample in result["distribution"]]
        assert row["mean"] == pytest.approx(sum(counts) / 99)
        assert row["observed"] or any(counts)


def test_a_sampled_test_estimates_the_graph_and_the_null(rgm, data):
    words = ["motifs", data / "newman/football.gml", "--size=4", "--samples=99", "--seed=1"]
    exact, sampled = by_id(rgm.json(*words)), by_id(rgm.json(*words, "--fraction=0.3"))
    for key, row in sampled.items():
        assert row["observed"] == pytest.approx(
            exact[key]["observed"], abs=5 * row["observed_error"]
        )
        assert row["mean"] == pytest.approx(exact[key]["mean"], abs=5 * row["sd"] * (2 / 99) ** 0.5)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--edge-colors=many", "at most 15 edge colours"),
        ("--edge-colors=few --size=8", "at most 7"),
        ("--edge-colors=few --null=degrees", "types(few)"),
        ("--edge-colors=few --signs=1,7", "the colours are 0, 1, 2, 3"),
        ("--fraction=0", "above 0"),
        ("--fraction=1.5", "to 1"),
        ("--fraction=0.5 --non-induced", "only induced"),
        ("--list=39", "no connected class"),
        ("--list=C1", "--edge-colors"),
        ("--list=238/aaz --edge-colors=few", "does not suit"),
        ("--limit=5", "only for --list"),
    ],
)
def test_bad_colours_fractions_and_classes(rgm, words, message):
    table = "source,target,many,few\n" + "".join(f"{i},{i + 1},{i},{i % 4}\n" for i in range(40))
    status = 1 if "many" in words else 2
    assert message in rgm("motifs", "-", *words.split(), input=table, status=status).stderr
