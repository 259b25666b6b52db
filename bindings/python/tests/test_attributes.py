"""Attributes, the weight and the two modes of a Graph."""

import gc
import pickle

import numpy as np
import pytest
import rgm

pd = pytest.importorskip("pandas")

EDGES = [[0, 1], [1, 2], [2, 3], [1, 0]]


def people():
    return rgm.Graph(
        EDGES,
        names="abcd",
        node_attributes={
            "sex": ["F", "M", None, "F"],
            "age": [30, None, 50, 20],
            "smokes": [True, False, True, False],
            "height": [1.5, np.nan, 1.75, 2],
        },
        edge_attributes={"kind": ["x", "y", "y", "z"], "hours": [1, 2, 3, 4]},
        weight="hours",
    )


def test_each_type_reads_back():
    graph = people()
    of_nodes = graph.node_attributes
    assert list(of_nodes) == ["sex", "age", "smokes", "height"]
    assert of_nodes["sex"].tolist() == ["F", "M", None, "F"]
    assert of_nodes["age"].tolist() == [30, None, 50, 20]
    assert (of_nodes["age"].dtype, of_nodes["smokes"].dtype) == (np.int64, bool)
    assert np.array_equal(of_nodes["height"], [1.5, np.nan, 1.75, 2], equal_nan=True)
    assert (graph.weight_name, graph.weights.dtype) == ("hours", float)
    frame = of_nodes.to_pandas()
    assert list(map(str, frame.dtypes)) == ["category", "Int64", "bool", "float64"]
    assert (frame.age["c"], frame.sex.isna().sum()) == (50, 1)
    assert "weighted" in repr(graph) and "age (integer)" in repr(of_nodes)
    with pytest.raises(KeyError, match="sex, age"):
        of_nodes["Sex"]


def test_numbers_are_views_that_outlive_their_graph():
    graph = rgm.gnm(10**4, 10**5, seed=1).annotate(weight=np.arange(10**5))
    other = graph.annotate(node_attributes={"x": np.zeros(10**4)})
    assert np.shares_memory(graph.weights, other.weights)
    assert np.shares_memory(graph.edges, other.edges)
    weights = other.weights
    del graph, other
    gc.collect()
    rgm.gnm(10**4, 10**5, seed=1).annotate(weight=np.zeros(10**5))
    assert np.array_equal(weights, np.arange(10**5)) and not weights.flags.writeable


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (np.ma.array([1, 2], mask=[0, 1]), [1, None]),
        (np.ma.array(["a", "b"], mask=[0, 1]), ["a", None]),
        (pd.array([1, None], "Int64"), [1, None]),
        (pd.array([True, None], "boolean"), [True, None]),
        (pd.array(["a", None], "string"), ["a", None]),
        (pd.Categorical([7, None]), ["7", None]),
        (pd.Series(["a", np.nan]), ["a", None]),
        (pd.Series([1, "a"]), ["1", "a"]),
        (pd.to_datetime(["1970-01-02", "1970-01-01"]), [86400.0, 0.0]),
        ([2**63, 1], ["9223372036854775808", "1"]),
        ([2**62 + 1, None], [2**62 + 1, None]),
        (iter([np.True_, None]), [True, None]),
        (np.array([[1, 2], [3, 4]], np.int8)[:, 0], [1, 3]),
    ],
)
def test_columns_of_every_kind(values, expected):
    found = rgm.Graph([], 2, node_attributes={"x": values}).node_attributes["x"].tolist()
    assert (found, list(map(type, found))) == (expected, list(map(type, expected)))


def test_values_are_matched_by_name():
    graph = rgm.Graph(EDGES, names=[7, 5, 3, 1])
    for values in (
        {1: "d", 3: "c", 5: "b", 7: "a", 9: "unused"},
        pd.Series(list("dcba"), ["1", "3", "5", "7"]),
        pd.Series(list("dcba"), [1.0, 3.0, 5.0, 7.0]),
        pd.Series(list("abcd")),
    ):
        assert graph.annotate(node_attributes={"x": values}).node_attributes["x"].tolist() == list(
            "abcd"
        )
    frame = pd.DataFrame({"x": list("dcba"), "id": [1, 3, 5, 7]})
    for table in frame, frame.set_index("id"), frame[["id", "x"]].rename(columns={"id": "who"}):
        assert list(map(list, graph.annotate(node_attributes=table).node_attributes.values())) == [
            list("abcd")
        ]
    assert graph.annotate(node_attributes={"x": {5: 1}}).node_attributes["x"].tolist() == [
        None,
        1,
        None,
        None,
    ]
    turned = people().subgraph(list("dcba")).without_attributes()
    assert turned.annotate(node_attributes=people().node_attributes).node_attributes["age"][0] == 20


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"node_attributes": {"x": [1, 2]}}, "2 values"),
        ({"node_attributes": {"x": {"a": 1, "B": 2}}}, "such as 'b'"),
        ({"node_attributes": {"x": pd.Series([1, 2], ["a", "a"])}}, "'a' occurs more than once"),
        ({"node_attributes": {"x": [[1]] * 4}}, "list"),
        ({"node_attributes": {"x": "abcd"}}, "sequence"),
        ({"node_attributes": {"nonesuch": None}}, "sex"),
        ({"edge_attributes": {"x": {(0, 1): 1}}}, "sequence"),
        ({"edge_attributes": {"x": [1]}}, "4 edges"),
        ({"weight": pd.Series([4, 1, 2, 3]).sort_values()}, "edges' order"),
        ({"edge_attributes": pd.DataFrame({"x": [4, 1, 2, 3]})[::-1]}, "edges' order"),
        ({"node_attributes": [1, 2, 3, 4]}, "dict"),
        ({"node_attributes": {"x": [{"a", "b"}, {"b", "c", "d"}]}}, "'b' occurs"),
        ({"weight": "kind"}, "category"),
        ({"weight": "nonesuch"}, "hours"),
        ({"modes": [0, 0, 1, 0]}, "'a' and 'b'"),
        ({"modes": [1, 2, 3, 1]}, "3 distinct"),
        ({"modes": [0, 1, None, 1]}, "'c'"),
        ({"names": "ab"}, "2 values"),
    ],
)
def test_bad_annotations_are_refused(changes, words):
    with pytest.raises((ValueError, TypeError), match=words):
        people().annotate(**changes)


def test_changing_and_dropping():
    graph = people()
    assert list(graph.annotate(node_attributes={"age": None}).node_attributes) == [
        "sex",
        "smokes",
        "height",
    ]
    assert graph.annotate(edge_attributes={"hours": None}).weights is None
    assert "hours" in graph.annotate(weight=False).edge_attributes
    assert graph.annotate(weight=graph.weights / 2).edge_attributes["hours"].tolist() == [
        0.5,
        1,
        1.5,
        2,
    ]
    assert graph.without_attributes() == rgm.Graph(EDGES, names="abcd")
    for modes in "smokes", [1, 0, 1, 0], ["z", "y", "z", "y"]:
        assert graph.annotate(modes=modes).modes.tolist() == [1, 0, 1, 0]
    assert not graph.annotate(modes="smokes").annotate(modes=False).two_mode
    assert graph == people()


def test_subgraphs_keep_identity():
    graph = people()
    part = graph.subgraph(["c", "b"])
    assert (part.edges.tolist(), part.weights.tolist()) == ([[1, 0]], [2])
    assert part.node_attributes["age"].tolist() == [50, None]
    assert part == graph.subgraph([2, 1])
    assert graph.subgraph(graph.node_attributes["age"] > 25).names == ("a", "c")
    assert graph.subgraph(pd.Series([True, False, False, True], list("dabc"))).names == ("c", "d")
    assert graph.edge_subgraph(graph.weights > 2).edge_attributes["kind"].tolist() == ["y", "z"]
    simple = graph.simplify()
    assert (simple.weights.tolist(), simple.edge_attributes["kind"][0]) == ([5, 2, 3], "mixed")
    for nodes, words in (["e"], "named 'e'"), ([True], "mask"), ([4], "4"), ([1, 1], "1"):
        with pytest.raises(rgm.ArgumentError, match=words):
            graph.subgraph(nodes)


def test_equality_ignores_only_the_order_of_edges():
    graph = people().annotate(modes="smokes")
    shuffled = graph.edge_subgraph([3, 2, 0, 1])
    assert shuffled == graph == pickle.loads(pickle.dumps(graph)) and hash(shuffled) == hash(graph)
    assert rgm.Graph([[0, 1]]) == rgm.Graph([[1, 0]])
    assert rgm.Graph([[0, 1]], directed=True) != rgm.Graph([[1, 0]], directed=True)
    for changes in (
        {"weight": False},
        {"weight": [4, 2, 3, 1]},
        {"modes": False},
        {"node_attributes": {"age": [30, 0, 50, 20]}},
    ):
        assert graph.annotate(**changes) != graph


def test_rewirings_that_are_one_graph_are_equal():
    arcs = rgm.Graph([[0, 1], [0, 2], [0, 3], [1, 4], [2, 4], [3, 4]], directed=True)
    assert len({rgm.rewire(arcs, seed=seed) for seed in range(1000)}) == 7


def test_a_pickle_keeps_the_files_ids_and_a_samples_points():
    pajek = rgm.read(b"*Vertices 3\n*Edges\n2 3\n")
    assert pickle.loads(pickle.dumps(pajek)).largest_component().names == ("2", "3")
    model = rgm.models.geometric(9, 0.3)
    copy = pickle.loads(pickle.dumps(model.sample(seed=1)))
    assert np.array_equal(copy.node_attributes["x2"], model.points(seed=1)[:, 1])


def test_values_may_go_by_a_files_ids_or_in_sets():
    pajek = rgm.read(b"*Vertices 3\n*Edges\n2 3\n")
    for values in {3: 1, 1: 0, 2: 0}, {2: 1, 0: 0, 1: 0}, [{1, 2}, {3}]:
        assert pajek.annotate(node_attributes={"x": values}).node_attributes["x"].tolist() == [
            0,
            0,
            1,
        ]
    with pytest.raises(rgm.ArgumentError, match="1 to 3 in their file"):
        pajek.annotate(node_attributes={"x": {1: 5}})


def test_a_mask_of_edges_must_be_in_their_order():
    graph = people()
    hours = graph.to_pandas().sort_values("hours", ascending=False)["hours"]
    with pytest.raises(rgm.ArgumentError, match="sort_index"):
        graph.edge_subgraph(hours > 2)
    assert graph.edge_subgraph(hours.sort_index() > 2).weights.tolist() == [3, 4]
    gaps = pd.Series([True, None, False, True], dtype="boolean")
    assert graph.edge_subgraph(gaps).weights.tolist() == [1, 4]


@pytest.mark.parametrize("text", [b"0 1\n1 2\n", b"*Vertices 3\n*Edges\n2 3\n"])
@pytest.mark.filterwarnings("ignore::rgm.Note")
def test_attributes_follow_nodes_that_a_subgraph_moved(text):
    graph = rgm.read(text).annotate(node_attributes={"x": [10, 11, 12]})
    moved = graph.subgraph([2, 0, 1])
    assert moved.without_attributes().annotate(node_attributes=graph.node_attributes) == moved
    assert graph.without_attributes().annotate(node_attributes=moved.node_attributes) == graph


def test_real_labels_match_the_nodes_that_they_named():
    for names in [1.0, 2.5], ["1", "2.5"]:
        graph = rgm.Graph([], names=names, node_attributes={"x": {2.5: 8, 1.0: 7}})
        assert graph.node_attributes["x"].tolist() == [7, 8]


def test_a_date_before_1678_does_not_wrap_around():
    """pandas 1 cannot hold such a date, so it gets a later one."""
    dates = np.array(["1400" if pd.__version__ >= "2" else "1700", "1970"], "datetime64[s]")
    graph = rgm.Graph([], 2, node_attributes={"x": pd.Series(dates)})
    assert graph.node_attributes["x"].tolist() == dates.astype(float).tolist()
