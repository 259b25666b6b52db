"""Statistics, fits and tests, against NetworkX and the tool."""

import json
import math
import pickle
import threading
from collections import Counter

import numpy as np
import pytest
import rgm

GRAPH = rgm.watts_strogatz(40, 4, 0.2, seed=1)
DIRECTED = rgm.gnm(20, 60, directed=True, seed=1)


def test_statistics_match_networkx():
    networkx = pytest.importorskip("networkx")
    peer = GRAPH.to_networkx()
    assert rgm.triangles(GRAPH) == sum(networkx.triangles(peer).values()) // 3
    assert rgm.diameter(GRAPH) == networkx.diameter(peer)
    assert rgm.local_clustering(GRAPH) == pytest.approx(list(networkx.clustering(peer).values()))
    for ours, theirs in [
        (rgm.transitivity, networkx.transitivity),
        (rgm.mean_clustering, networkx.average_clustering),
        (rgm.mean_distance, networkx.average_shortest_path_length),
        (rgm.assortativity, networkx.degree_assortativity_coefficient),
    ]:
        assert ours(GRAPH) == pytest.approx(theirs(peer))
    assert rgm.reciprocity(DIRECTED) == pytest.approx(networkx.reciprocity(DIRECTED.to_networkx()))
    triads = rgm.census(DIRECTED, all_triads=True).motifs
    assert {row["triad"]: row["observed"] for row in triads} == networkx.triadic_census(
        DIRECTED.to_networkx()
    )


def test_small_cases():
    assert rgm.four_cycles(rgm.gnp(4, 1)) == 3
    assert rgm.census(rgm.gnp(3, 1), induced=False).motifs.observed.tolist() == [3, 1]
    assert rgm.components(rgm.Graph([[0, 2]], 4)).tolist() == [0, 1, 0, 2]
    assert list(rgm.degree_table(rgm.gnp(4, 1)).degrees) == [{"degree": 3, "count": 4}]
    assert math.isnan(rgm.transitivity(rgm.Graph([])))
    assert rgm.distances(GRAPH, sources=5, seed=1).distances_estimated is True


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("stats", lambda: rgm.stats(GRAPH, seed=7)),
        ("fit gnp", lambda: rgm.fit("gnp", GRAPH)),
        ("fit watts-strogatz --ordered", lambda: rgm.fit("watts_strogatz", GRAPH, ordered=True)),
        ("motifs --size 4 --samples 19", lambda: rgm.motifs(GRAPH, 4, samples=19, seed=7)),
        ("motifs --samples 0", lambda: rgm.motifs(GRAPH, samples=0)),
        (
            "test --stat triangles,max-degree --null gnm --samples 19",
            lambda: rgm.test(GRAPH, ["triangles", "max_degree"], null="gnm", samples=19, seed=7),
        ),
        ("powerlaw --degrees --samples 20", lambda: rgm.powerlaw(GRAPH, samples=20, seed=7)),
        (
            "compare --models gnp,gnm --samples 39",
            lambda: rgm.compare(GRAPH, ["gnp", "gnm"], samples=39, seed=7),
        ),
    ],
)
def test_results_are_the_tools(words, call, tool, tmp_path):
    GRAPH.write(tmp_path / "graph.txt")
    words = words.split()
    words.insert(2 if words[0] == "fit" else 1, "graph.txt")
    expected = json.loads(tool(*words, "--seed", 7, "--json"))

    def plain(item):
        if isinstance(item, rgm.Table):
            return [{key: plain(cell) for key, cell in row.items()} for row in item]
        return None if isinstance(item, float) and not math.isfinite(item) else item

    result = call()
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))
    for each in (result, copy):
        assert len(each) > 3
        assert {key: plain(item) for key, item in each.items()} == {k: expected[k] for k in each}
    assert (copy, str(copy), copy.to_tsv()) == (result, str(result), result.to_tsv())


def test_a_result_explains_itself():
    result = rgm.stats(rgm.Graph([[0, 0], [0, 1]]))
    assert result.loops_dropped == result["loops_dropped"] == 1
    assert "triangles" in dir(result)
    assert len(result.degrees[1:]) == 0
    assert not pickle.loads(pickle.dumps(result)).degrees.count.flags.writeable
    assert "triangles" in str(result)
    assert str(result.degrees).split() == ["degree", "count", "1", "2"]
    with pytest.raises(AttributeError, match="triangles"):
        _ = result.triangle
    with pytest.raises(KeyError, match="count"):
        result.degrees["counts"]
    with pytest.raises(IndexError):
        result.degrees[1]


def test_fits():
    fit = pickle.loads(pickle.dumps(rgm.fit("gnp", GRAPH, pooled=[rgm.gnp(5, 1)], level=0.9)))
    assert fit.estimates == {"p": pytest.approx((80 + 10) / (780 + 10))}
    assert (fit.level, fit.fitted.n) == (0.9, 40)
    sides = ["left", "right"] * 20
    blocks = rgm.fit("block", GRAPH, partition=sides).fitted
    assert blocks.expected_edges == pytest.approx(80)
    assert pickle.loads(pickle.dumps(blocks)).sample(seed=1) == blocks.sample(seed=1)
    cited = rgm.price(300, 2, 1, seed=1)
    by_time = rgm.fit("price", cited, times=np.arange(300), quick=True)
    assert by_time.estimates == pytest.approx(rgm.fit("price", cited, ordered=True).estimates)
    with pytest.raises(rgm.ArgumentError, match="299"):
        rgm.fit("price", cited, times=np.arange(299))


def test_power_laws():
    values = rgm.powerlaw_sample(5000, 2.5, 2, continuous=True, seed=1)
    result = rgm.powerlaw(values, xmin=2, samples=0, rivals=False, curve=True)
    assert result.alpha == pytest.approx(1 + 5000 / np.log(values / 2).sum())
    assert abs(result.alpha - 2.5) < 0.1
    assert "curve" in result
    with pytest.raises(rgm.DataError):
        rgm.powerlaw([3, 3, 3])


def test_a_function_is_tested_like_a_registered_statistic():
    kept, callers = [], set()

    def triangles(graph):
        kept.append(graph)
        callers.add(threading.get_ident())
        return rgm.triangles(graph)

    ours = rgm.test(GRAPH, triangles, samples=19, seed=3)
    theirs = rgm.test(GRAPH, "triangles", samples=19, seed=3, distribution=True)
    assert list(ours.statistics) == list(theirs.statistics)
    assert sorted(map(rgm.triangles, kept[-19:])) == sorted(theirs.distribution.triangles)
    assert callers == {threading.get_ident()}
    with pytest.raises(ZeroDivisionError):
        rgm.test(GRAPH, {"fine": rgm.triangles, "broken": lambda graph: graph.n / 0})


def test_nulls_and_sweeps():
    by_model = rgm.test(GRAPH, "triangles", null=rgm.models.gnm(40, 80), samples=19)
    assert by_model == rgm.test(
        GRAPH, "triangles", null="gnm n=40 m=80", samples=19, seed=by_model.seed
    )
    with pytest.raises(rgm.ArgumentError, match="samples is 0"):
        rgm.test(GRAPH, samples=0)
    assert min(rgm.small_world(GRAPH, samples=19, seed=1).small_world.sigma) > 1
    sweep = rgm.sweep("gnp n=5", "p", [0, 1], "triangles", samples=3).sweep
    assert sweep.mean.tolist() == [0, 10]
    assert sweep.theory == pytest.approx([0, 10])


def test_printing_a_test_leaves_out_its_samples():
    result = rgm.test(GRAPH, rgm.triangles, seed=1)
    assert len(str(result).splitlines()) < 30 and "p_over" in str(result)
    assert len(result.distribution) == 999


PEOPLE = rgm.barabasi_albert(40, 2, seed=1).annotate(names=[f"v{node}" for node in range(40)])
PEOPLE = PEOPLE.annotate(node_attributes={"side": ["left", "right"] * 20, "year": np.arange(40)})


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("gnp", {}),
        ("beta", {}),
        ("block", {"partition": "side"}),
        ("barabasi-albert", {}),
        ("barabasi-albert", {"times": "year"}),
    ],
)
def test_a_fitted_model_pickles_whole(name, options):
    model = rgm.fit(name, PEOPLE, **options).fitted
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(model))))
    assert copy.sample(seed=1) == model.sample(seed=1)
    assert copy.sample(seed=1).names == PEOPLE.names
    ours, theirs = (
        rgm.test(PEOPLE, "triangles", null=each, samples=9, seed=1) for each in (copy, model)
    )
    assert ours == theirs


def test_partitions_and_times_go_by_name():
    pandas = pytest.importorskip("pandas")
    frame = PEOPLE.node_attributes.to_pandas().sample(frac=1, random_state=1)
    sides = np.arange(40) % 2
    between = (sides[PEOPLE.edges].sum(axis=1) == 1).sum() / 400
    for partition in "side", frame.side, frame.side.to_dict(), sides, sides - 0.5:
        assert list(rgm.fit("block", PEOPLE, partition=partition).estimates.values())[
            1
        ] == pytest.approx(between)
    expected = rgm.fit("attachment", PEOPLE, times=np.arange(40)).estimates
    for times in "year", frame.year, frame.year.to_dict():
        assert rgm.fit("attachment", PEOPLE, times=times).estimates == expected
    with pytest.raises(rgm.ArgumentError, match=f"'{frame.index[0]}'"):
        rgm.fit("block", PEOPLE, partition=frame.side[1:])
    with pytest.raises(rgm.ArgumentError, match="text"):
        rgm.fit("attachment", PEOPLE, times=frame.side)
    # A column of a table of nodes is in its own order, and not in that of the edges.
    listed = pickle.loads(pickle.dumps(rgm.read(b"b c\nc a\n", directed=False)))
    with pytest.raises(rgm.ArgumentError, match="index it by name"):
        rgm.fit("block", listed, partition=pandas.Series([0, 0, 1]))


def test_a_function_sees_the_nodes_attributes():
    def within(graph):
        sides = graph.node_attributes["side"][graph.edges]
        return (sides[:, 0] == sides[:, 1]).sum()

    assert rgm.test(PEOPLE, within, samples=9).statistics.observed[0] == within(PEOPLE)


def test_a_function_may_give_many_values():
    def both(graph):
        return rgm.triangles(graph), rgm.four_cycles(graph)

    expected = rgm.test(GRAPH, "triangles + four-cycles", samples=19, seed=3).statistics
    for statistics, names in [
        (both, ["both.0", "both.1"]),
        ({"x": lambda graph: np.array([both(graph)])}, ["x.0.0", "x.0.1"]),
        (lambda graph: dict(zip("ab", both(graph), strict=True)), ["a", "b"]),
        ({"t": rgm.triangles, "c": lambda graph: {4: both(graph)[1]}}, ["t", "c.4"]),
    ]:
        table = rgm.test(GRAPH, statistics, samples=19, seed=3).statistics
        assert table.name.tolist() == names
        assert (table.z.tolist(), table.q.tolist()) == (expected.z.tolist(), expected.q.tolist())
    with pytest.raises(rgm.ArgumentError, match="same number"):
        rgm.test(GRAPH, lambda graph: np.bincount(graph.degrees()), null="gnm", seed=1)
    counted = rgm.test(
        GRAPH, lambda graph: Counter(graph.degrees().tolist()), null="gnm", samples=9
    )
    assert counted.statistics.observed.sum() == 40
    with pytest.raises(TypeError, match="gave None"):
        rgm.test(GRAPH, lambda graph: None)


def test_tests_take_a_partition_by_name():
    sides = dict(zip(PEOPLE.names[::-1], PEOPLE.node_attributes["side"][::-1], strict=True))
    for partition in "side", sides:
        options = {"partition": partition, "samples": 39, "seed": 1}
        row = rgm.test(PEOPLE, "nodematch(side)", null="block", **options).statistics[0]
        assert abs(row["mean"] - row["observed"]) < 3
        assert "block" in rgm.motifs(PEOPLE, null="block", **options).null
        assert rgm.compare(PEOPLE, "block", **options).models.model.tolist() == ["block"]


def test_formulas_match_networkx():
    networkx = pytest.importorskip("networkx")
    peer = networkx.karate_club_graph()
    result = rgm.stats(rgm.Graph.from_networkx(peer), ["assortativity(club)", "modularity(club)"])
    clubs = [
        {node for node in peer if peer.nodes[node]["club"] == c} for c in ("Mr. Hi", "Officer")
    ]
    assert result.statistics.value == pytest.approx(
        [
            networkx.attribute_assortativity_coefficient(peer, "club"),
            networkx.community.modularity(peer, clubs, weight=None),
        ]
    )


def test_a_formula_names_graphs_and_matrices():
    gaps = abs(np.subtract.outer(np.arange(40), np.arange(40))) / 2
    expected = gaps[PEOPLE.edges[:, 0], PEOPLE.edges[:, 1]].sum()
    turned = (
        rgm.Graph.from_scipy(gaps, weight=True)
        .annotate(names=PEOPLE.names)
        .subgraph(range(39, -1, -1))
    )
    for other in gaps, turned:
        assert (
            rgm.stats(PEOPLE, "edgecov(gap)", graphs={"gap": other}).statistics.value[0] == expected
        )
    result = rgm.test(PEOPLE, "edgecov(gap)", graphs={"gap": gaps}, samples=9)
    assert result.statistics.observed[0] == expected
    with pytest.raises(rgm.Error, match="gap"):
        rgm.stats(PEOPLE, "edgecov(gap)")


@pytest.mark.parametrize(
    "null",
    [
        "degrees",
        "mutual",
        "triads",
        "connected",
        "loops",
        "edges",
        "dyads",
        "mixing(side)",
        "degrees,mixing(side)",
        "joint-degrees",
        "order(time)",
        "types(sign)",
        "permute",
        "weights",
        "mutual,weights",
        "strengths",
    ],
)
def test_every_null_serves_motifs_formulas_and_functions(null):
    arcs = [(u, v) for u in range(12) for v in range(u) if (u * v + u) % 3 or v == u - 1]
    graph = rgm.Graph(arcs, directed=True).annotate(
        node_attributes={"time": list(range(12)), "side": ["a", "b"] * 6},
        edge_attributes={
            "w": [1.0 + (u + 2 * v) % 7 for u, v in arcs],
            "sign": [u % 2 for u, _ in arcs],
        },
        weight="w",
    )
    options = {"null": null, "samples": 5, "seed": 1}
    assert rgm.motifs(graph, **options).null == null
    by_formula = rgm.test(graph, "triangles", **options).statistics
    by_function = rgm.test(graph, rgm.triangles, **options).statistics
    assert by_formula["mean"][0] == pytest.approx(by_function["mean"][0], nan_ok=True)
