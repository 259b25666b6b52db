"""pandas frames and pairs of labels, which are read as files are."""

import numpy as np
import pytest
import rgm
from test_conversions import random_graph

pd = pytest.importorskip("pandas")
pytestmark = pytest.mark.filterwarnings("ignore::rgm.Note")


def named_edges(graph):
    names = graph.names or [str(node) for node in range(graph.n)]
    pairs = ((names[u], names[v]) for u, v in graph.edges.tolist())
    return sorted(pairs if graph.directed else map(tuple, map(sorted, pairs)))


TRIANGLE = [("1", "2"), ("1", "3"), ("2", "3")]


@pytest.mark.parametrize(
    "columns",
    [
        {"id": [10, 11, 12], "source": [1, 2, 3], "target": [2, 3, 1]},
        {"weight": [0.5, 2, 3], "To": [1, 2, 3], "From": [2, 3, 1]},
        {"a": [1, 2, 3], "b": ["2", "3", "1"]},
        {"source": [1.0, 2.0, 3.0], "target": [2, 3, 1]},
        {"a": [" 1", "2 ", "3"], "b": ["2", " 3 ", 1]},
        {"a": pd.Categorical([1, 2, 3]), "b": pd.array([2, 3, 1], "Int64")},
        {0: [1, 2, 3], 1: [2, 3, 1]},
    ],
)
def test_a_frame_is_read_as_its_file_is(columns):
    frame = pd.DataFrame(columns)
    for rows in frame, frame.iloc[[2, 0, 1]], frame.set_axis(list("xyz")):
        graph = rgm.Graph.from_pandas(rows)
        assert (graph.n, named_edges(graph)) == (3, TRIANGLE)
        assert graph == rgm.read(rows.to_csv(index=False, header=0 not in frame).encode())
    assert named_edges(rgm.Graph.from_labels(frame)) == TRIANGLE


def test_labels_are_told_apart_as_in_a_file():
    for pairs in [(1, "2"), (2, "3"), (3, "1")], [(1.0, 2), ("2 ", " 3"), (np.int8(3), b"1")]:
        graph = rgm.Graph.from_labels(pairs)
        assert (graph.names, named_edges(graph)) == (("1", "2", "3"), TRIANGLE)
    assert rgm.Graph.from_labels([(9, 7)], nodes=[8]).names == ("8", "9", "7")
    assert rgm.Graph.from_labels(np.array([[2.0, 0], [0, 1]])).edges.tolist() == [[2, 0], [0, 1]]
    odd = ("NA", "#a", 'b,"', "x\ny", "=1", "01", "1", "é")
    assert rgm.Graph.from_labels([], nodes=odd).names == odd
    assert rgm.Graph.from_labels([("007", "7")]).names == ("007", "7")
    assert rgm.Graph.from_labels([]).n == 0


@pytest.mark.parametrize("gap", [np.nan, None, pd.NA, pd.NaT])
def test_a_missing_end_is_as_in_a_file(gap):
    def from_frame(pairs):
        return rgm.Graph.from_pandas(pd.DataFrame(pairs, columns=["source", "target"]))

    for convert in rgm.Graph.from_labels, from_frame:
        with pytest.warns(rgm.Note, match="lack an end"):
            graph = convert([("a", "b"), ("c", gap), ("d", gap)])
        assert (
            graph
            == rgm.read(b"source,target\na,b\nc,NA\nd,\n")
            == rgm.Graph([[0, 1]], names="abcd")
        )
        with pytest.raises(rgm.ArgumentError, match=r"(row|pair) 1\b.*missing"):
            convert([("a", "b"), (gap, "a")])


@pytest.mark.parametrize("pairs", [["ab", "bc"], {"ab": ["c"]}, [(1, 2, 0.5)], [1, 2]])
def test_what_is_not_pairs_is_refused(pairs):
    with pytest.raises(rgm.ArgumentError, match="pair of labels"):
        rgm.Graph.from_labels(pairs)


@pytest.mark.parametrize("labels", [list("abc"), [7, 8, 9], [0, 1, 2]])
@pytest.mark.parametrize("way", ["from_pandas", "from_labels", "from_scipy"])
def test_an_adjacency_frame_is_read_by_label(way, labels):
    frame = pd.DataFrame([[0, 1, 0], [1, 0, 0], [0, 0, 0]], labels, labels)
    expected = [(str(labels[0]), str(labels[1]))]
    for each in frame, frame.iloc[:, [2, 0, 1]], frame.iloc[::-1], frame > 0, frame * 0.5:
        graph = getattr(rgm.Graph, way)(each)
        assert (graph.n, graph.directed, named_edges(graph)) == (3, False, expected)


def test_a_two_mode_frame_keeps_its_empty_rows():
    frame = pd.DataFrame([[2.0, 0, 1], [0, 0, 0]], ["x", "y"], ["a", "b", "c"])
    for each in frame, frame.rename_axis("site"), frame[["a", "c"]]:
        graph = rgm.Graph.from_pandas(each)
        assert graph.modes.tolist() == [0, 0] + [1] * each.shape[1]
        assert graph.to_pandas("matrix").to_dict() == each.to_dict()
    assert rgm.Graph.from_scipy(frame, multi=True).m == 3
    assert rgm.Graph.from_scipy(frame, weight=True) == rgm.Graph.from_pandas(frame)


def test_the_ends_may_be_named_or_in_the_index():
    frame = pd.DataFrame({"a,b": [1, 2, 3, 1], 0: [2, 3, 1, 2], "when": [1, 2, 3, 3]})
    assert named_edges(rgm.Graph.from_pandas(frame, "a,b", 0).simplify()) == TRIANGLE
    counts = (
        frame.set_axis(["source", "target", "when"], axis=1).groupby(["source", "target"]).size()
    )
    graph = rgm.Graph.from_pandas(counts.to_frame("weight"))
    assert (graph.weights.tolist(), graph.reading.source_column) == ([2, 1, 1], "source")
    with pytest.raises(rgm.ArgumentError, match="'when'"):
        rgm.Graph.from_pandas(frame, "a", 0)


def test_a_frame_of_nodes():
    edges = pd.DataFrame({"source": ["b"], "target": ["a"]})
    nodes = pd.DataFrame(
        {
            "who": list("abc"),
            "zip": ["02138", "7", None],
            "x": [1.0, 2.0, 3.0],
            "class": ["1", "2", "1"],
        }
    )
    for table in nodes, nodes.set_index("who"), nodes.set_index("who").rename_axis(None):
        graph = rgm.Graph.from_pandas(edges, nodes=table)
        assert graph == rgm.Graph([[1, 0]], names="abc", node_attributes=nodes)
    assert rgm.read(b"b a\n", nodes=nodes.iloc[::-1]).names == ("c", "b", "a")
    with pytest.raises(rgm.ArgumentError, match="'b'"):
        rgm.Graph.from_pandas(edges, nodes=nodes[nodes.who != "b"])


def test_everything_survives_a_round_trip():
    for graph in map(random_graph, range(0, 120, 2)):
        back = rgm.Graph.from_pandas(
            graph.to_pandas(),
            nodes=graph.to_pandas("nodes"),
            directed=graph.directed,
            weight=graph.weight_name,
            **{"two_mode_by": "mode"} if graph.two_mode else {"one_mode": True},
        )
        back = back.annotate(node_attributes={"mode": None} if graph.two_mode else None)
        assert (back if graph.weight_name else back.annotate(weight=False)) == graph


def test_homophily_in_a_school(data):
    edges, nodes = (data / f"ergm/faux.mesa.high.{part}.csv" for part in ("edges", "nodes"))
    graph = rgm.read(edges, nodes=nodes)
    assert graph == rgm.Graph.from_pandas(pd.read_csv(edges), nodes=pd.read_csv(nodes))
    result = rgm.test(graph, 'nodematch("Grade")', seed=1)
    assert (result.nodes, result.statistics.observed[0]) == (205, 163)
    assert 20 < result.statistics.z[0] < 24


def test_one_named_end_is_not_also_the_other():
    frame = pd.DataFrame({"year": [1, 2], "who": ["a", "b"], "whom": ["b", "c"]})
    for ends in {"source": "who"}, {"target": "year"}:
        with pytest.raises(rgm.ArgumentError, match="both ends"):
            rgm.Graph.from_pandas(frame, **ends)


def test_a_covariate_with_ids_from_zero_is_matched_by_them():
    graph = rgm.Graph([[0, 1]], names=["2", "0", "1"])
    matrix = np.array([[0, 1, 10], [1, 0, 100], [10, 100, 0]])
    table = pd.DataFrame({"source": [0, 0, 1], "target": [1, 2, 2], "weight": [1, 10, 100]})
    labelled = pd.DataFrame(matrix, [0, 1, 2], [0, 1, 2])
    read = rgm.read(table, directed=False)
    for given in read, labelled:
        assert rgm.stats(graph, "edgecov(x)", graphs={"x": given}).statistics.value == [10]
    for given in read.simplify(), matrix:
        with pytest.raises(rgm.DataError, match="give it names"):
            rgm.stats(graph, "edgecov(x)", graphs={"x": given})
