"""`rgm convert`."""

import gzip

import pytest

NAMED = "source,target\nAnn Lee,Bo\nBo,Cy\nCy,Ann Lee\nCy,Di\n"
SUFFIXES = [
    "txt",
    "csv",
    "tsv",
    "adj",
    "mtx",
    "net",
    "gml",
    "graphml",
    "gexf",
    "dl",
    "graph",
    "sif",
    "rgm",
]


def test_a_chain_through_every_format_keeps_the_graph(rgm):
    previous = "first.csv"
    (rgm.folder / previous).write_text(NAMED)
    for name in (f"graph.{suffix}{end}" for suffix in SUFFIXES for end in ("", ".gz")):
        rgm("convert", previous, name)
        previous = name
    got = rgm.json("stats", previous)
    assert (got["nodes"], got["edges"], got["triangles"]) == (4, 4, 1)
    plain = (rgm.folder / "graph.gml").read_bytes()
    assert gzip.decompress((rgm.folder / "graph.gml.gz").read_bytes()) == plain


def test_file_can_be_converted_onto_itself(rgm):
    path = rgm.folder / "graph.txt"
    path.write_text("1 2\n")
    rgm("convert", path, "-o", path, "--reverse", "--no-header")
    assert path.read_text() == "2 1\n"


def test_refused_write_leaves_the_old_file(rgm):
    path = rgm.folder / "old.graph"
    path.write_text("old")
    done = rgm("convert", "-", path, "--directed", input="1 2\n", status=1)
    assert "METIS cannot hold a directed graph" in done.stderr
    assert [(file, file.read_text()) for file in rgm.folder.iterdir()] == [(path, "old")]


def test_losses_are_noted(rgm):
    assert "names are lost" in rgm("convert", "-", "g.mtx", input=NAMED).stderr
    assert "All the weights are 1" in rgm("convert", "-", "g.adj", input="a b 1\n").stderr
    pajek = "*Vertices 5\n*Edges\n1 2\n"
    assert "loses 3 isolated nodes" in rgm("convert", "-", "g.csv", input=pajek).stderr


@pytest.mark.parametrize("words", [["a"], ["a", "b", "-o", "c"]])
def test_one_output_is_needed(rgm, words):
    assert "OUT" in rgm("convert", *words, status=2).stderr
