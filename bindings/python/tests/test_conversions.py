"""NetworkX, igraph and SciPy, with attributes, weights and modes."""

import numpy as np
import pytest
import rgm

igraph, nx, pd, sparse = map(pytest.importorskip, ["igraph", "networkx", "pandas", "scipy.sparse"])


def random_graph(seed):
    """Any mixture of direction, names, modes, a weight, and attributes with missing values."""
    rng = np.random.default_rng(seed)
    directed, named, two_mode = rng.random(3) < 0.5
    n, m = 8, 14
    edges = rng.integers(0, n, (m, 2))
    if two_mode:
        edges = edges // 2 * 2 + [0, 1]

    def columns(count):
        made = {
            "real": rng.normal(size=count),
            "integer": rng.integers(-5, 5, count),
            "boolean": rng.random(count) < 0.5,
            "text": rng.choice(["a b", "é", '"q",', "NA"], count),
        }
        gaps = (rng.random(count) < 0.2) & (np.arange(count) > 0)
        return {name: np.ma.array(each, mask=gaps) for name, each in made.items()}

    weight = rng.choice([None, "weight", "score"])
    return rgm.Graph(
        edges,
        n,
        directed,
        [f"v{node // 2 if two_mode and seed % 2 else node}" for node in range(n)]
        if named
        else None,
        node_attributes=columns(n),
        edge_attributes=columns(m) | {weight or "weight": rng.random(m)},
        weight=weight,
        modes=np.arange(n) % 2 if two_mode else None,
    )


@pytest.mark.filterwarnings("error::rgm.Note")
@pytest.mark.parametrize("package", ["networkx", "igraph"])
def test_everything_survives_a_round_trip(package):
    for graph in map(random_graph, range(60)):
        assert getattr(rgm.Graph, f"from_{package}")(getattr(graph, f"to_{package}")()) == graph


def test_the_packages_find_our_weights_and_modes():
    graph = rgm.Graph(
        [[0, 1], [2, 1]], names="abc", edge_attributes={"w": [2, 3]}, weight="w", modes=[0, 1, 0]
    )
    assert dict(graph.to_networkx().degree(weight="weight")) == {"a": 2, "b": 5, "c": 3}
    assert dict(graph.to_networkx().nodes(data="bipartite")) == {"a": 0, "b": 1, "c": 0}
    assert graph.to_igraph().strength(weights="weight") == [2, 5, 3]
    assert graph.to_igraph().bipartite_projection(which=0).vs["name"] == ["a", "c"]


def test_we_find_theirs():
    karate = rgm.Graph.from_networkx(nx.karate_club_graph())
    assert karate.weights.sum() == nx.karate_club_graph().size("weight")
    assert (karate.node_attributes["club"] == "Officer").sum() == 17
    assert rgm.Graph.from_networkx(nx.karate_club_graph(), weight=False).weights is None
    davis = nx.davis_southern_women_graph()
    assert np.bincount(rgm.Graph.from_networkx(davis).modes).tolist() == [18, 14]
    assert not rgm.Graph.from_networkx(
        nx.bipartite.projected_graph(davis, davis.graph["top"])
    ).two_mode
    assert rgm.Graph.from_igraph(igraph.Graph.Full_Bipartite(2, 3)).modes.tolist() == [
        0,
        0,
        1,
        1,
        1,
    ]


def test_attributes_follow_nodes_that_are_numbered_out_of_order():
    peer = nx.Graph()
    peer.add_nodes_from([(2, {"x": "two"}), (0, {"x": "zero", "pos": (1, 2)}), (1, {})])
    with pytest.warns(rgm.Note, match="'pos' is left out") as caught:
        graph = rgm.Graph.from_networkx(peer)
    assert caught[0].filename == __file__
    assert graph.node_attributes["x"].tolist() == ["zero", None, "two"]


def test_a_name_with_another_use_is_not_overwritten():
    graph = rgm.Graph([[0, 1]], names="ab", node_attributes={"name": ["Al", "Bo"]})
    with pytest.warns(rgm.Note, match="name_"):
        assert graph.to_igraph().vs["name_"] == ["Al", "Bo"]


def test_matrices_hold_weights_when_asked():
    dense = np.array([[0, 0.5, 0], [0.5, 2, 3], [0, 3, 0]])
    assert rgm.Graph.from_scipy(dense).weights is None
    graph = rgm.Graph.from_scipy(sparse.coo_matrix(dense), weight=True)
    assert (graph.directed, graph.weights.tolist()) == (False, [0.5, 2, 3])
    assert np.array_equal(graph.to_scipy(weight=True).toarray(), dense)
    assert np.array_equal(graph.to_scipy().toarray(), dense > 0)
    with pytest.raises(rgm.ArgumentError, match="'0' to '1' has no 'weight'"):
        graph.annotate(weight=[None, 1, 1]).to_scipy(weight=True)
    with pytest.raises(rgm.ArgumentError, match="no weight"):
        rgm.tree(3).to_scipy(weight=True)
    with pytest.raises(rgm.ArgumentError, match="symmetric"):
        rgm.Graph.from_scipy([[0, 1], [2, 0]], directed=False, weight=True)


def test_a_matrix_that_is_symmetric_but_for_rounding_is_undirected():
    correlations = np.corrcoef(np.random.default_rng(1).normal(size=(30, 9)))
    assert (correlations != correlations.T).any()
    assert not rgm.Graph.from_scipy(correlations).directed
    for pair in (1e-20, 2e-20), (1e9, 1e9 + 1), (0.5, 0.5000001), (0.5, 0.50001):
        matrix = [[0, pair[0]], [pair[1], 0]]
        text = "\n".join(" ".join(map(repr, row)) for row in matrix).encode()
        assert rgm.Graph.from_scipy(matrix).directed == rgm.read(text, "matrix").directed


def test_a_rectangle_has_two_modes():
    dense = np.array([[1, 0, 2], [0, 0, 0]])
    with pytest.warns(rgm.Note, match="2 by 3"):
        graph = rgm.Graph.from_scipy(dense, weight=True)
    assert (graph.modes.tolist(), graph.edges.tolist()) == ([0, 0, 1, 1, 1], [[0, 2], [0, 4]])
    assert np.array_equal(graph.to_scipy(weight=True, two_mode=True).toarray(), dense)
    mixed = graph.subgraph([2, 0, 3, 1, 4])
    assert np.array_equal(mixed.to_scipy(weight=True, two_mode=True).toarray(), dense)
    assert rgm.Graph.from_scipy(np.eye(2), two_mode=True).n == 4


@pytest.mark.parametrize(
    "call",
    [
        lambda masked: rgm.Graph(masked),
        lambda masked: rgm.Graph(list(masked)),
        lambda masked: rgm.Graph.from_labels(masked),
        lambda masked: rgm.Graph.from_scipy(masked),
        lambda masked: rgm.configuration(masked[0]),
        lambda masked: rgm.is_graphical(masked[0]),
        lambda masked: rgm.block([1, 1], masked),
        lambda masked: rgm.sweep("gnp n=5", "p", masked[0]),
        lambda masked: rgm.fit("block", rgm.tree(2), partition=masked[0]),
        lambda masked: rgm.fit("attachment", rgm.tree(2), times=masked[0]),
    ],
)
def test_masked_values_never_count(call):
    with pytest.raises(rgm.ArgumentError, match=r"masked|no value"):
        call(np.ma.array([[1, 1], [1, 1]], mask=[[0, 1], [0, 0]]))


def test_a_power_law_leaves_out_masked_values():
    values = rgm.powerlaw_sample(500, 2.5, seed=1)
    masked = np.ma.masked_equal(np.append(values, [99999] * 100), 99999)
    assert rgm.powerlaw(masked, samples=0) == rgm.powerlaw(values, samples=0)


@pytest.mark.parametrize(
    "model", [rgm.configuration, rgm.chung_lu, rgm.beta, rgm.Graph.from_degrees, rgm.powerlaw]
)
@pytest.mark.parametrize("n", [1, 2, 5])
def test_pairs_of_node_and_degree_are_not_degrees(model, n):
    degrees = nx.path_graph(n).degree()
    for given in degrees, list(degrees), dict(degrees):
        with pytest.raises((TypeError, rgm.ArgumentError), match=r"shape|mapping"):
            model(given)


def test_series_of_degrees_must_be_aligned():
    out, into = pd.Series({"a": 1, "b": 0}), pd.Series({"b": 1, "a": 0})
    for call in rgm.Graph.from_degrees, lambda *both: rgm.configuration(*both, directed=True):
        with pytest.raises(rgm.ArgumentError, match="different indexes"):
            call(out, into)
        assert call(out, into[out.index]).edges.tolist() == [[0, 1]]


@pytest.mark.parametrize("kind", ["Graph", "DiGraph", "MultiGraph", "MultiDiGraph"])
def test_networkx_edges_come_in_its_order(kind):
    pairs = np.random.default_rng(1).integers(0, 9, (40, 2)).tolist()
    whole = getattr(nx, kind)([(u, v, {"turn": turn}) for turn, (u, v) in enumerate(pairs)])
    for peer in whole, whole.subgraph(range(3)), whole.subgraph(range(8)), whole.subgraph([]):
        graph = rgm.Graph.from_networkx(peer)
        turns = graph.edge_attributes.get("turn", [])
        assert list(zip(*graph.edges.T, turns, strict=True)) == list(peer.edges(data="turn"))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("is_known", [False, True])
def test_igraph_edges_are_read_in_its_order(directed, is_known, monkeypatch):
    igraph = pytest.importorskip("igraph")
    graph = igraph.Graph(6, [(3, 1), (0, 2), (2, 2), (1, 3), (4, 0)], directed)
    graph.add_edges([(5, 4), (0, 5)])
    graph.delete_edges([1])
    expected = [list(ends) for ends in graph.get_edgelist()]
    if is_known:
        monkeypatch.setattr(igraph.Graph, "get_edgelist", None)
    else:
        monkeypatch.setattr(igraph, "__igraph_version__", "99.0.0")
    assert rgm.Graph.from_igraph(graph).edges.tolist() == expected
