"""Real networks through `rgm stats`, and the input options that every command shares."""

import csv
import gzip
from collections import defaultdict
from pathlib import Path

import pytest

KEYS = {
    "nodes": "nodes",
    "edges": "edges",
    "loops": "loops_dropped",
    "duplicates": "repeats_merged",
    "components": "components",
    "largest_component": "largest_component",
    "triangles": "triangles",
    "transitivity": "transitivity",
    "mean_local_clustering": "mean_clustering",
    "mean_path_length": "mean_distance",
    "diameter": "diameter",
}
EXTRA_OPTIONS = {
    "milo/coliInterNoAutoRegVec.txt": ["--reverse"],
    "milo/celegansneural.gml#value>=5": ["--min-weight", 5],
}


def test_every_shared_network_gives_its_expected_figures(rgm, data):
    networks = defaultdict(dict)
    with open(data / "expected.tsv") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if row["directed"] != "NA" and row["quantity"] in KEYS:
                networks[row["file"], row["directed"]][KEYS[row["quantity"]]] = float(row["value"])
    assert len(networks) >= 38
    for (name, directed), expected in networks.items():
        direction = "--directed" if directed == "1" else "--undirected"
        path = data / name.split("#")[0]
        got = rgm.json("stats", path, direction, *EXTRA_OPTIONS.get(name, []))
        assert {key: got[key] for key in expected} == pytest.approx(expected, rel=1e-9), name


def test_shared_formats_are_told_without_their_names(rgm, data):
    for path in sorted((data / "formats").iterdir()):
        piped = rgm("convert", "-", "-", input=gzip.compress(path.read_bytes()), text=False)
        assert piped.stdout == rgm("convert", path, "-", text=False).stdout, path.name


@pytest.mark.parametrize("name", ["edges-1.txt", "binary-1.rgm"])
def test_first_versions_of_our_own_formats_still_open(rgm, name):
    done = rgm("convert", Path(__file__).parents[1] / "formats" / name, "-")
    assert "# nodes: 7\n# direction: directed\n" in done.stdout
    assert done.stdout.endswith("\n0 3\n2 3\n6 3\n6 5\n")
    assert done.stderr == ""


def test_first_version_of_our_matrix_header_still_opens(rgm):
    done = rgm("convert", Path(__file__).parents[1] / "formats" / "matrix-1.txt", "-")
    assert done.stdout.endswith("# nodes: 2\n# direction: directed\n0 1\n1 0\n")


@pytest.mark.parametrize("name", ["edges-2.txt", "binary-2.rgm"])
def test_second_versions_of_our_own_formats_still_open(rgm, name):
    folder = Path(__file__).parents[1] / "formats"
    done = rgm("convert", folder / name, "-", "--nodes-output", "nodes.csv")
    after_version = (folder / "edges-2.txt").read_text().partition("1.1.0\n")[2]
    assert done.stdout.endswith(after_version)
    if name == "binary-2.rgm":
        nodes = "id,mode,size\nbee,1,1.5\nmoth,1,\nrose,2,40.0\nsweet pea,2,12.0\nivy,2,3.0\n"
        assert (rgm.folder / "nodes.csv").read_text() == nodes


def test_a_bare_graph_is_written_in_the_first_versions(rgm):
    assert "# format: 1\n" in rgm("convert", "-", "-", input="a b\n").stdout
    words = ["generate", "geometric", "n=9", "r=0.5", "--format", "binary"]
    assert rgm(*words, text=False).stdout[8:12] == bytes([1, 0, 0, 0])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("gephi-mixed.gml", (3, 3, True)),
        ("ring.g6", (5, 5, False)),
        ("utf8.graphml", (3, 2, False)),
        ("ncon0.graph", (3, 2, False)),
    ],
)
def test_habits_of_other_programs_are_understood(rgm, data, name, expected):
    got = rgm.json("stats", data.parent / "faults" / "files" / name)
    assert (got["nodes"], got["edges"], got["directed"]) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("igraph010.net", [["id"], ['Al "Weird" Y'], ["Bo"], ['Al "Big" Z'], ["c\\y"]]),
        ("class-labels.graphml", [["id", "label"], ["101", "0"], ["205", "1"], ["307", "0"]]),
    ],
)
def test_names_are_as_their_writer_meant(rgm, data, name, expected):
    rgm("convert", data.parent / "faults" / "files" / name, "-", "--nodes-output", "nodes.csv")
    assert list(csv.reader((rgm.folder / "nodes.csv").read_text().splitlines())) == expected


def test_direction_is_noted_unless_it_is_known(rgm):
    assert "undirected" in rgm("stats", "-", input="1 2\n").stderr
    assert "--directed" not in rgm("stats", "-", "--undirected", input="1 2\n").stderr
    assert rgm.json("stats", "-", input="# Directed graph\n1 2\n")["directed"]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("a b\nb c\n", ["--directed", "--reverse"], "b a\nc b\n"),
        ("a b 1\nb c 5\n", ["--min-weight", 5], "b c 5\n"),
        ("a b 1\nb c 5\n", ["--min-weight", 5, "--no-attributes"], "b c\n"),
        ("a b\nc d\nd e\n", ["--largest-component"], "c d\nd e\n"),
        ("0 1\n2 3\n3 4\n", ["--largest-component"], "2 3\n3 4\n"),
        ("k,p,q\nx,a,b\n", ["--columns", "q,p"], "b a\n"),
        ("p q\na b\n", ["--first-row", "header"], "a b\n"),
        ("from to\na b\n", ["--first-row", "data"], "from to\na b\n"),
        ("0 1 0\n1 0 0\n0 0 0\n", ["--format", "matrix"], "0 1\n"),
    ],
)
def test_input_options(rgm, text, options, expected):
    assert rgm("convert", "-", "-", "--no-header", *options, input=text).stdout == expected


def test_broken_file_gets_one_message_and_no_result(rgm):
    (rgm.folder / "cut.txt").write_text("1 2\n2 3\n4")
    done = rgm("stats", "cut.txt", status=1)
    assert done.stdout == ""
    assert done.stderr.startswith("rgm: cut.txt, line 3: ")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("option", ["--format", "--first-row"])
def test_unknown_value_is_wrong_usage(rgm, option):
    assert "'odd'" in rgm("stats", "-", option, "odd", input="1 2\n", status=2).stderr


@pytest.mark.parametrize(
    ("upper", "lower", "edges"),
    [("0.3", "0.30000001", 1), ("0.3", "0.300001", 2), ("4000000000", "4000000001", 2)],
)
def test_every_kind_of_matrix_forgives_the_same_rounding(rgm, upper, lower, edges):
    files = {
        "m.dl": f"dl n=2\ndata:\n0 {upper}\n{lower} 0\n",
        "m.csv": f",a,b\na,0,{upper}\nb,{lower},0\n",
        "m.mtx": f"%%MatrixMarket matrix array real general\n2 2\n0\n{lower}\n{upper}\n0\n",
    }
    for name, text in files.items():
        (rgm.folder / name).write_text(text)
        assert rgm.json("stats", name)["edges"] == edges, name
        rgm("convert", name, "--directed", "-o", "arcs.csv")
        arcs = (rgm.folder / "arcs.csv").read_text().splitlines()[-2:]
        assert {float(arc.split(",")[-1]) for arc in arcs} == {float(upper), float(lower)}, name
