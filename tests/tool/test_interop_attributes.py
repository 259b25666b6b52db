"""Attributes, weights and modes pass between our files and those of NetworkX and igraph."""

import csv
import random

import igraph
import networkx
import pytest

pytestmark = pytest.mark.filterwarnings("ignore:Could not add vertex ids")

NODE_KEYS = {"club": str, "age": int, "height": float, "member": lambda text: text == "TRUE"}
EDGE_KEYS = {"weight": float, "kind": str, "year": int}
TEXTS = ["a b", "x,y", "<&>", "7 up", "it's"]


@pytest.fixture(params=[False, True], ids=["undirected", "directed"])
def graph(request):
    """A random graph with every type of attribute, and an isolated node."""
    rng = random.Random(1)
    made = networkx.gnm_random_graph(12, 20, seed=2, directed=request.param)
    made.add_node(12)
    made = networkx.relabel_nodes(made, lambda node: f"person {node}")
    for _, values in made.nodes(data=True):
        values.update(club=rng.choice(TEXTS), age=rng.randrange(-5, 90))
        values.update(height=rng.randrange(999) / 7, member=rng.random() < 0.5)
    for _, _, values in made.edges(data=True):
        values.update(weight=rng.randrange(1, 999) / 64, kind=rng.choice(TEXTS))
        values.update(year=rng.randrange(1900, 2000))
    return made


def contents(graph, node_keys=NODE_KEYS, edge_keys=EDGE_KEYS):
    def pick(values, keys):
        # igraph writes 15 digits.
        return {
            key: float(f"{values[key]:.12g}") if isinstance(values[key], float) else values[key]
            for key in keys
        }

    ends = tuple if graph.is_directed() else frozenset
    return (
        graph.is_directed(),
        {node: pick(values, node_keys) for node, values in graph.nodes(data=True)},
        {ends((u, v)): pick(values, edge_keys) for u, v, values in graph.edges(data=True)},
    )


def write_ours(rgm, graph, name):
    """Goes through tables, so that no reader of the format under test takes part."""
    with open(rgm.folder / "nodes.csv", "w", newline="") as file:
        rows = [[node, *values.values()] for node, values in graph.nodes(data=True)]
        csv.writer(file).writerows([["id", *NODE_KEYS], *rows])
    with open(rgm.folder / "edges.csv", "w", newline="") as file:
        rows = [[u, v, *values.values()] for u, v, values in graph.edges(data=True)]
        csv.writer(file).writerows([["from", "to", *EDGE_KEYS], *rows])
    direction = "--directed" if graph.is_directed() else "--undirected"
    rgm("convert", "edges.csv", name, "--nodes", "nodes.csv", direction)
    return str(rgm.folder / name)


def read_ours(rgm, path, node_keys=NODE_KEYS, edge_keys=EDGE_KEYS):
    rgm("convert", path, "got.csv", "--nodes-output", "got-nodes.csv")
    edges, nodes = (
        list(csv.DictReader((rgm.folder / name).read_text().splitlines()))
        for name in ("got.csv", "got-nodes.csv")
    )
    graph = networkx.DiGraph() if edges[0]["type"] == "Directed" else networkx.Graph()
    for row in nodes:
        graph.add_node(row["id"], **{key: parse(row[key]) for key, parse in node_keys.items()})
    for row in edges:
        values = {key: parse(row[key]) for key, parse in edge_keys.items()}
        graph.add_edge(row["source"], row["target"], **values)
    return contents(graph, node_keys, edge_keys)


def from_igraph(graph, name_key):
    made = networkx.DiGraph() if graph.is_directed() else networkx.Graph()
    names = graph.vs[name_key]
    made.add_nodes_from((names[node.index], node.attributes()) for node in graph.vs)
    made.add_edges_from((names[e.source], names[e.target], e.attributes()) for e in graph.es)
    return made


@pytest.mark.parametrize("form", ["gml", "graphml", "gexf"])
def test_networkx_keeps_every_attribute(rgm, graph, form):
    theirs = getattr(networkx, f"read_{form}")(write_ours(rgm, graph, f"g.{form}"))
    assert contents(theirs) == contents(graph)
    getattr(networkx, f"write_{form}")(graph, rgm.folder / "theirs")
    keys = NODE_KEYS | ({"member": int} if form == "gml" else {})  # GML has no booleans.
    assert read_ours(rgm, "theirs", keys) == contents(graph)


@pytest.mark.parametrize(("form", "name_key"), [("gml", "label"), ("graphml", "name")])
def test_igraph_keeps_every_attribute(rgm, graph, form, name_key):
    theirs = igraph.read(write_ours(rgm, graph, f"g.{form}"))
    assert contents(from_igraph(theirs, name_key)) == contents(graph)
    theirs = igraph.Graph.from_networkx(graph, vertex_attr_hashable="name")
    keys = NODE_KEYS | {"age": float}  # igraph has only reals.
    edge_keys = EDGE_KEYS | {"year": float}
    if form == "gml":
        theirs.vs["member"], keys["member"] = list(map(int, theirs.vs["member"])), int
    theirs.write(str(rgm.folder / "theirs"), form)
    assert read_ours(rgm, "theirs", keys, edge_keys) == contents(graph)


def test_pajek_and_dl_keep_names_and_weights(rgm, graph):
    only_weight = {}, {"weight": float}
    expected = contents(graph, *only_weight)
    path = write_ours(rgm, graph, "g.net")
    assert contents(networkx.read_pajek(path), *only_weight) == expected
    theirs = igraph.read(path)
    name_key = "name" if "name" in theirs.vs.attributes() else "id"
    assert contents(from_igraph(theirs, name_key), *only_weight) == expected

    bare = type(graph)()
    bare.add_nodes_from(graph)
    bare.add_weighted_edges_from(graph.edges(data="weight"))
    networkx.write_pajek(bare, rgm.folder / "theirs.net")
    assert read_ours(rgm, "theirs.net", *only_weight) == expected

    # igraph reads DL as arcs, and no label in quotes.
    bare = networkx.relabel_nodes(graph, lambda name: name.replace(" ", ""))
    theirs = igraph.Graph.Read_DL(write_ours(rgm, bare, "g.dl"))
    got = contents(from_igraph(theirs, "name"), *only_weight)
    assert got == contents(bare.to_directed(), *only_weight)


@pytest.mark.parametrize("form", ["gml", "graphml", "gexf", "pajek"])
def test_two_modes_pass_both_ways(rgm, form):
    rgm("convert", "-", f"g.{form}", input=",x,y,z\na,1,0,1\nb,0,1,0\n")
    path = str(rgm.folder / f"g.{form}")
    if form == "pajek":
        theirs = igraph.Graph.Read_Pajek(path)
        assert theirs.vs["type"] == [False, False, True, True, True]
        theirs.write_pajek(str(rgm.folder / "theirs"))
    else:
        theirs = getattr(networkx, f"read_{form}")(path)
        assert dict(theirs.nodes(data="bipartite")) == dict(
            zip("abxyz", [0, 0, 1, 1, 1], strict=True)
        )
        getattr(networkx, f"write_{form}")(
            networkx.complete_bipartite_graph(2, 3), rgm.folder / "theirs"
        )
    assert rgm.json("stats", "theirs")["two_mode"]


@pytest.mark.parametrize("form", ["graph6", "sparse6"])
def test_graph6_and_sparse6_of_networkx(rgm, form):
    """The sizes cross those at which the count of nodes, and the padding, change."""
    for n in (2, 4, 7, 8, 16, 17, 62, 63, 64, 300):
        theirs = networkx.gnm_random_graph(n, n - 1, seed=n)
        if form == "sparse6":
            theirs.add_edge(n - 2, n - 2)
        getattr(networkx, f"write_{form}")(theirs, rgm.folder / "theirs", header=n % 2 == 0)
        lines = rgm("convert", "theirs", "-").stdout.splitlines()
        assert f"# nodes: {n}" in lines
        got = sorted(sorted(map(int, line.split())) for line in lines if line[0] != "#")
        assert got == sorted(map(sorted, theirs.edges()))
