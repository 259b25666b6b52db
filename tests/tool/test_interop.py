"""igraph, NetworkX and SciPy open what we write, and we open what they write."""

import csv
import io
from collections import Counter

import pytest

NAMES = ["Ann Lee", 'Bo "B" & <co>', "Zoë", "d\\ee", "7"]
WORDS = ["ann", "bo", "cy", "dee", "7"]
PAIRS = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 3), (4, 0)]


def bag(pairs, directed):
    return Counter(tuple(map(str, pair) if directed else sorted(map(str, pair))) for pair in pairs)


def expected(names, directed):
    return bag([(names[u], names[v]) for u, v in PAIRS], directed)


def write_ours(rgm, name, names, directed, *options):
    text = io.StringIO()
    csv.writer(text).writerows([("from", "to"), *((names[u], names[v]) for u, v in PAIRS)])
    direction = "--directed" if directed else "--undirected"
    rgm("convert", "-", name, direction, *options, input=text.getvalue())
    return str(rgm.folder / name)


def read_ours(rgm, path, *options):
    text = rgm("convert", path, "-", "--output-format", "csv", *options).stdout
    rows = list(csv.reader(io.StringIO(text)))[1:]
    directed = rows[0][2] == "Directed"
    return bag([row[:2] for row in rows], directed), directed


@pytest.fixture(params=[False, True], ids=["undirected", "directed"])
def directed(request):
    return request.param


@pytest.mark.filterwarnings("ignore:Could not add vertex ids")
@pytest.mark.parametrize(
    ("name", "attribute", "names"),
    [
        ("g.graphml", "name", NAMES),
        # igraph reads no escapes, and before 1.0 it doubles a backslash.
        ("g.net", "name", [name.replace('"', "").replace("\\", "") for name in NAMES]),
        ("g.gml", "label", [name.replace("ë", "e") for name in NAMES]),
    ],
)
def test_igraph_named_formats(rgm, directed, name, attribute, names):
    igraph = pytest.importorskip("igraph")
    graph = igraph.read(write_ours(rgm, name, names, directed))
    # Before 1.0, igraph keeps Pajek's labels under "id".
    label_key = attribute if attribute in graph.vs.attributes() else "id"
    labels = graph.vs[label_key]
    assert graph.is_directed() == directed
    got = bag([(labels[u], labels[v]) for u, v in graph.get_edgelist()], directed)
    assert got == expected(names, directed)

    path = rgm.folder / f"theirs-{name}"
    attributes = {"name": names, **({"id": names} if name == "g.net" else {})}
    igraph.Graph(PAIRS, directed=directed, vertex_attrs=attributes).write(str(path))
    assert read_ours(rgm, path) == (expected(names, directed), directed)


def test_igraph_plain_formats(rgm, directed):
    igraph = pytest.importorskip("igraph")
    numbers = range(5)
    path = write_ours(rgm, "g.txt", numbers, directed, "--no-header")
    assert bag(igraph.Graph.Read_Edgelist(path, directed).get_edgelist(), directed) == bag(
        PAIRS, directed
    )
    path = write_ours(rgm, "g.ncol", WORDS, directed, "--no-header")
    assert sorted(igraph.Graph.Read_Ncol(path, directed=directed).vs["name"]) == sorted(WORDS)
    path = write_ours(rgm, "g.adj", numbers, directed)
    graph = igraph.Graph.Read_Adjacency(path, mode="directed" if directed else "upper")
    assert bag(graph.get_edgelist(), directed) == bag(PAIRS, directed)

    theirs = igraph.Graph(PAIRS, directed=directed, vertex_attrs={"name": WORDS})
    theirs.es["weight"] = 2
    direction = "--directed" if directed else "--undirected"
    for form, names in (("edgelist", numbers), ("ncol", WORDS), ("adjacency", numbers)):
        theirs.write(str(rgm.folder / "theirs"), form)
        assert read_ours(rgm, "theirs", direction)[0] == expected(names, directed)


@pytest.mark.parametrize(
    ("form", "names"),
    [
        ("gml", NAMES),
        ("graphml", NAMES),
        ("pajek", ["Ann Lee", "Zoë", "c\\y", *WORDS[3:]]),
        ("edgelist", WORDS),
    ],
)
def test_networkx(rgm, directed, form, names):
    networkx = pytest.importorskip("networkx")
    kind = networkx.DiGraph if directed else networkx.Graph
    is_bare = form == "edgelist"
    path = write_ours(rgm, f"g.{form}", names, directed, *["--no-header"] * is_bare)
    graph = getattr(networkx, f"read_{form}")(path, **({"create_using": kind} if is_bare else {}))
    assert graph.is_directed() == directed
    assert bag(graph.edges(), directed) == expected(names, directed)

    theirs = kind([(names[u], names[v], {"weight": 2.5, "kind": "a, b"}) for u, v in PAIRS])
    getattr(networkx, f"write_{form}")(theirs, rgm.folder / "theirs")
    options = ["--min-weight", 2, *["--directed"] * (is_bare and directed)]
    assert read_ours(rgm, "theirs", *options) == (expected(names, directed), directed)


@pytest.mark.parametrize("form", ["gml", "graphml", "pajek"])
def test_networkx_opens_a_generated_multigraph(rgm, form):
    networkx = pytest.importorskip("networkx")
    rgm("generate", "configuration", "degrees=9,9,0", "loops", "multi", "-o", f"g.{form}")
    graph = getattr(networkx, f"read_{form}")(rgm.folder / f"g.{form}")
    assert dict(graph.degree()) == {"0": 9, "1": 9, "2": 0}


def test_scipy_matrix_market(rgm, directed):
    scipy_io = pytest.importorskip("scipy.io")
    matrix = scipy_io.mmread(write_ours(rgm, "g.mtx", range(5), directed))
    arcs = set(PAIRS) | (set() if directed else {(v, u) for u, v in PAIRS})
    assert set(zip(*matrix.nonzero(), strict=True)) == arcs
    scipy_io.mmwrite(rgm.folder / "theirs.mtx", matrix)
    assert read_ours(rgm, "theirs.mtx") == (bag(PAIRS, directed), directed)
    scipy_io.mmwrite(rgm.folder / "dense.mtx", matrix.toarray())
    assert read_ours(rgm, "dense.mtx") == (bag(PAIRS, directed), directed)


def test_gml_has_a_line_for_each_key(rgm):
    """NetworKit reads no other layout."""
    lines = rgm("generate", "gnm", "n=2", "m=1", "--format", "gml").stdout.splitlines()
    assert lines[0] == "graph ["
    assert all(len(line.split()) <= 2 for line in lines if not line.startswith("#"))
