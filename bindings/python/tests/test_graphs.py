"""Graphs, files and conversions."""

import gzip
import io
import pickle
import sys
from collections import Counter

import numpy as np
import pytest
import rgm

pytestmark = pytest.mark.filterwarnings("ignore::rgm.Note")
EDGES = [[0, 1], [1, 0], [1, 2], [2, 2], [1, 2]]
GRAPHS = [
    rgm.Graph(edges, n, directed, names)
    for edges, n, names in [
        (EDGES, 4, None),
        (EDGES, 4, ["b", "é 1", 'a,"', "alone"]),
        ([[2, 0]], 3, None),
        ([], 2, None),
        ([], 0, None),
    ]
    for directed in (False, True)
]


def shape(graph):
    edges = graph.edges if graph.directed else np.sort(graph.edges)
    return graph.n, graph.directed, Counter(map(tuple, edges.tolist()))


def test_a_graph_keeps_loops_and_repeats():
    graph = rgm.Graph(np.asfortranarray(EDGES), directed=True)
    assert (graph.n, graph.m, graph.names, graph.edges.tolist()) == (3, 5, None, EDGES)
    assert graph.degrees("out").tolist() == [1, 3, 1]
    assert graph.degrees("in").tolist() == [1, 1, 3]
    offsets, neighbors = graph.adjacency()
    assert (offsets.tolist(), neighbors.tolist()) == ([0, 1, 4, 5], [1, 0, 2, 2, 2])
    assert rgm.Graph([[3, 1]], 5).largest_component().names == ("1", "3")
    assert len({graph, rgm.Graph(EDGES, directed=True), rgm.Graph(EDGES)}) == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([[0, -1]],), "-1"),
        (([[0, 2**32]],), "4294967296"),
        (([[0, 1.5]],), "whole"),
        (([[0, np.nan]],), "whole"),
        (([["a", "b"]],), "whole"),
        (([0, 1, 2],), "shape"),
        (([[0, 5]], 3), "n = 3"),
        (([[0, 1]], 2, False, ["a"]), "names has 1"),
        (([[0, 1]], 2, False, ["a", "b\0c"]), "NUL"),
    ],
)
def test_bad_graphs_are_refused(arguments, words):
    with pytest.raises((rgm.ArgumentError, TypeError), match=words):
        rgm.Graph(*arguments)


def test_degree_sequences():
    assert rgm.Graph.from_degrees([3, 2, 2, 1]).degrees().tolist() == [3, 2, 2, 1]
    assert rgm.Graph.from_degrees([1, 0], [0, 1]).edges.tolist() == [[0, 1]]
    assert rgm.is_graphical([2, 2, 2])
    assert not rgm.is_graphical([3, 3, 1, 1])
    with pytest.raises(rgm.ArgumentError, match="in_degrees has 1"):
        rgm.is_graphical([1, 0], [1])


@pytest.mark.parametrize("graph", GRAPHS)
def test_pickles_and_files_round_trip(graph, tmp_path):
    assert pickle.loads(pickle.dumps(graph)) == graph
    assert rgm.read(graph.to_bytes("gml")) == graph
    graph.write(tmp_path / "graph.graphml.gz")
    assert rgm.read(tmp_path / "graph.graphml.gz") == graph


@pytest.mark.parametrize("format", ["gml", "graphml", "gexf", "binary"])
def test_files_keep_all_that_a_graph_has(format):
    graph = rgm.Graph([[0, 2], [2, 1]], directed=True, names=["a", "b", "a"]).annotate(
        node_attributes={"age in years": [1.5, np.nan, 3]},
        edge_attributes={"visits": [2, 0], "kind": ["=x", None]},
        weight="visits",
        modes=[0, 0, 1],
    )
    assert rgm.read(graph.to_bytes(format)) == graph


def test_dl_and_graph6():
    graph = rgm.read(b"dl n=3 format=el1 labels embedded data:\na b 2\nb c 0.5\n")
    assert (graph.names, graph.edges.tolist()) == (("a", "b", "c"), [[0, 1], [1, 2]])
    assert rgm.read(graph.to_bytes("dl")) == graph
    assert rgm.read(b"Bw\n") == rgm.read(b":BcN\n") == rgm.Graph([[0, 1], [0, 2], [1, 2]])


def test_reading_options(tmp_path):
    table = b"w,from,to\n1,x,y\n-1,y,z\n"
    graph = rgm.read(
        gzip.compress(table), columns=["from", 3, "w"], min_weight=0, directed=True, reverse=True
    )
    assert graph.directed
    assert [graph.names[node] for node in graph.edges.ravel()] == ["y", "x"]
    assert rgm.read(b"a,b\nc,d\n", header=True).m + 1 == rgm.read(b"a,b\nc,d\n", header=False).m
    assert rgm.read(io.StringIO("0 1")) == rgm.read(io.BytesIO(b"0 1")) == rgm.Graph({(0, 1)})
    (tmp_path / "times.csv").write_text("node,time\ny,5\nx,7\n")
    assert rgm.read_column(tmp_path / "times.csv").tolist() == [5, 7]
    nodes = rgm.Graph([], names="xy")
    assert rgm.read_column(tmp_path / "times.csv", nodes).tolist() == [7, 5]
    (tmp_path / "clubs.csv").write_text(
        "node,club\n" + "".join(f"{name},{name} club\n" for name in nodes.names[::-1])
    )
    clubs = rgm.read_column(tmp_path / "clubs.csv", nodes, categories=True)
    assert clubs.tolist() == [f"{name} club" for name in nodes.names]


def test_file_errors_and_notes(tmp_path):
    with pytest.raises(OSError, match="absent"):
        rgm.read(tmp_path / "absent.csv")
    with pytest.raises(rgm.FormatError):
        rgm.read(b"graph [ node [", "gml")
    with pytest.warns(rgm.Note, match="isolated") as caught:
        rgm.Graph([[0, 1]], 3).write(tmp_path / "graph.csv")
    assert caught[0].filename == __file__


@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize("package", ["networkx", "igraph"])
def test_graph_packages_round_trip(graph, package):
    pytest.importorskip(package)
    back = getattr(rgm.Graph, f"from_{package}")(getattr(graph, f"to_{package}")())
    assert (shape(back), back.names) == (shape(graph), graph.names)


def test_networkx_labels():
    networkx = pytest.importorskip("networkx")
    assert type(rgm.Graph([[0, 1], [1, 0]], directed=True).to_networkx()) is networkx.DiGraph
    assert type(rgm.Graph([[0, 1], [1, 0]]).to_networkx()) is networkx.MultiGraph
    assert rgm.Graph.from_networkx(networkx.DiGraph([(2, 0), (0, 1)])).edges.tolist() == [
        [2, 0],
        [0, 1],
    ]
    assert rgm.Graph.from_networkx(networkx.grid_2d_graph(1, 2)).names == ("(0, 0)", "(0, 1)")
    with pytest.raises(rgm.ArgumentError, match="share a name"):
        rgm.Graph([], names="aa").to_networkx()
    with pytest.raises(TypeError, match="from_networkx"):
        rgm.stats(networkx.Graph())


def test_scipy():
    pytest.importorskip("scipy")
    for graph in GRAPHS[:-2]:
        back = rgm.Graph.from_scipy(graph.to_scipy(), directed=graph.directed, multi=True)
        assert shape(back) == shape(graph)
    assert rgm.Graph(EDGES).to_scipy().toarray().tolist() == [[0, 2, 0], [2, 0, 2], [0, 2, 1]]
    assert rgm.Graph.from_scipy([[0, 0.5], [2, 0]]) == rgm.Graph([[0, 1], [1, 0]], directed=True)
    assert rgm.Graph.from_scipy([[0, 0.5], [2, 0]], directed=False) == rgm.Graph([[0, 1]])
    with pytest.raises(rgm.ArgumentError, match="NaN"):
        rgm.Graph.from_scipy([[0, float("nan")], [1, 0]])
    assert rgm.Graph.from_scipy([[0, 0], [1, 0]]) == rgm.Graph([[1, 0]], directed=True)
    with pytest.raises(rgm.ArgumentError, match="symmetric"):
        rgm.Graph.from_scipy([[0, 0], [1, 0]], directed=False)


def test_pandas():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"source": ["a", "b"], "target": ["b", "c"]})
    assert rgm.Graph.from_pandas(frame).to_pandas().to_dict() == frame.to_dict()
    assert rgm.Graph.from_pandas(frame, "target", "source").names == ("b", "a", "c")
    with pytest.raises(rgm.ArgumentError, match="row 1"):
        rgm.Graph.from_pandas(pandas.DataFrame({"a": [1, None], "b": [2, 3]}))
    triangle = rgm.gnp(3, 1)
    motifs = rgm.census(triangle).to_pandas()
    assert (motifs.observed - 1).tolist() == [-1, 0]
    assert rgm.distances(triangle).to_pandas().diameter.tolist() == [1]


def test_an_absent_package_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "igraph", None)
    with pytest.raises(ImportError, match="pip install igraph"):
        rgm.tree(3).to_igraph()
