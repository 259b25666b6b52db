"""rgm orbits, against ORCA's figures and numbering."""

import csv

import pytest

PAW = "a b\nb c\nc a\nc d\n"


def read_table(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def vector(row):
    return [row[f"o{orbit}"] for orbit in range(73)]


@pytest.mark.parametrize("name", ["newman/karate.gml", "snap/CA-GrQc.txt"])
def test_real_networks_match_orca(rgm, data, name):
    rows = rgm.json("orbits", data / name, "--size", 5, "--undirected")["orbits"]
    found = {f"orbits_node_{row['node']}": vector(row) for row in rows}
    found["orbit_sums"] = [sum(column) for column in zip(*found.values(), strict=True)]
    expected = {
        row["quantity"]: [int(count) for count in row["value"].split(",")]
        for row in read_table(data / "expected-1.1.tsv")
        if row["file"] == name and row["quantity"].startswith("orbit")
    }
    assert len(expected) >= 4
    assert {quantity: found[quantity] for quantity in expected} == expected


def test_each_graphlet_has_orcas_numbers(rgm, data):
    orbits = read_table(data / "orbits.tsv")
    edges = {
        f"{row['graphlet']}:{edge[0]} {row['graphlet']}:{edge[2]}\n"
        for row in orbits
        for edge in row["edges"].split()
    }
    rows = rgm.json("orbits", "-", "--size", 5, input="".join(sorted(edges)))["orbits"]
    found = {row["node"]: vector(row) for row in rows}
    for row in orbits:
        for node in range(int(row["size"])):
            count = found[f"{row['graphlet']}:{node}"][int(row["orbit"])]
            assert count == (str(node) in row["nodes_in_orbit"].split())


def test_edges_come_once_each_in_the_files_order(rgm):
    rows = rgm.json("orbits", "-", "--edges", input=PAW + "b a\nd d\n")["orbits"]
    assert [(row["source"], row["target"]) for row in rows] == [
        tuple(line.split()) for line in PAW.splitlines()
    ]
    assert [[row[f"e{orbit}"] for orbit in (6, 7, 8)] for row in rows] == [
        [0, 1, 0],
        [0, 0, 1],
        [0, 0, 1],
        [1, 0, 0],
    ]


def test_roles_in_the_feed_forward_loops_of_e_coli(rgm, data):
    path = data / "milo/coliInterNoAutoRegVec.txt"
    rows = rgm.json("orbits", path, "--directed", "--reverse", "--triad-roles")["orbits"]
    assert [sum(row[f"030T.{node}"] for row in rows) for node in range(3)] == [40] * 3
    # Shen-Orr et al. (2002) count 10 general transcription factors.
    assert sum(row["030T.0"] > 0 for row in rows) == 10


def test_direction_is_ignored_with_a_note(rgm):
    result = rgm.json("orbits", "-", "--directed", input=PAW)
    assert result["orbits"] == rgm.json("orbits", "-", input=PAW)["orbits"]
    assert any("ignore direction" in note for note in result["notes"])


def test_graphs_of_one_model_are_nearer_than_those_of_two(rgm):
    specs = {"a": "geometric n=500 r=0.07", "b": "geometric n=900 r=0.05", "c": "gnm n=500 m=1900"}
    for name, spec in specs.items():
        rgm("generate", *spec.split(), "--seed", 1, "-o", name)
    rows = rgm.json("orbits", *specs)["distances"]
    distances = {row["first"] + row["second"]: row["distance"] for row in rows}
    assert list(distances) == ["ab", "ac", "bc"]
    assert distances["ab"] < min(distances["ac"], distances["bc"]) / 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--size 6", "from 3 to 5"),
        ("--edges --size 5", "3 or 4"),
        ("--triad-roles", "a directed graph"),
        ("--triad-roles --directed --size 4", "size 3"),
        ("other --size 5", "takes no --size"),
    ],
)
def test_bad_requests(rgm, words, message):
    assert message in rgm("orbits", "-", *words.split(), input=PAW, status=2).stderr
