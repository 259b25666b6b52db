"""Sampling, streaming, keyword forms and closed forms."""

import gc
import inspect
import json
import math
import pickle
import re
import shlex
import threading
import typing

import numpy as np
import pytest
import rgm

EXAMPLES = rgm.registry().models.example.tolist()


def test_edges_are_a_view_that_outlives_its_graph():
    graph = rgm.sample("gnm n=10 m=7", seed=1)
    assert (graph.edges.shape, graph.edges.dtype) == ((7, 2), np.uint32)
    assert np.shares_memory(graph.edges, graph.edges)
    with pytest.raises(ValueError):
        graph.edges.flags.writeable = True
    # Large enough to be unmapped, or used again, if it were freed.
    sources = rgm.gnm(10**5, 10**6, seed=1).edges[:, 0]
    expected = sources.copy()
    gc.collect()
    rgm.gnm(10**5, 10**6, seed=2)
    assert np.array_equal(sources, expected)


def value_of(text):
    if text[0].isalpha():
        return text
    values = json.loads(f"[{text}]")
    return values if len(values) > 1 else values[0]


@pytest.mark.parametrize("spec", EXAMPLES)
def test_every_model_agrees_in_all_its_forms(spec, tool):
    graph = rgm.sample(spec, seed=5)
    printed = tool("generate", *spec.split(), "--seed", 5, "--no-header")
    assert graph.edges.ravel().tolist() == list(map(int, printed.split()))

    name, *words = shlex.split(spec)
    name = name.replace("-", "_")
    pairs = (word.split("=", 1) for word in words)
    keywords = {key.replace("-", "_"): value_of(text) for key, text in pairs}
    model = getattr(rgm.models, name)(**keywords)
    assert getattr(rgm, name)(**keywords, seed=5, threads=1) == graph
    assert rgm.sample(name, **keywords, seed=5) == rgm.sample(model, seed=5) == graph
    assert pickle.loads(pickle.dumps(model)).sample(seed=5) == graph
    parts = [piece for part in range(3) for piece in model.stream(seed=5, part=part, parts=3)]
    assert np.array_equal(np.concatenate(parts), graph.edges)


def test_signatures_are_real():
    assert list(inspect.signature(rgm.gnp).parameters) == [
        "n",
        "p",
        "directed",
        "loops",
        "seed",
        "threads",
    ]
    assert "the probability of each edge" in rgm.gnp.__doc__
    assert rgm.gnp(4, 1, directed=True, loops=True).m == 16
    assert rgm.gnm(1e6, np.int8(3)).n == 10**6
    assert rgm.geometric(9, np.float32(0.75), torus=True).m == 36
    assert rgm.block((size for size in [2, 3]), np.eye(2)).m == 4
    assert rgm.gnp(np.array(5), np.array(1.0)).m == 10
    assert typing.get_type_hints(rgm.models.configuration)["return"] is rgm.Model
    with pytest.raises(TypeError, match="multi"):
        rgm.gnp(4, 0.5, multi=True)


def test_a_vector_may_be_a_file_of_any_name(tmp_path):
    path = tmp_path / 'it\'s "odd" directed.txt'
    path.write_text("2\n2\n2\n")
    assert rgm.configuration(path).m == rgm.configuration(f"@{path}").m == 3


def test_seeds():
    first, second = rgm.gnm(100, 50), rgm.gnm(100, 50)
    assert first != second
    assert rgm.gnm(100, 50, seed=first.seed) == first
    assert rgm.gnm(100, 50, seed=0) != rgm.gnm(100, 50, seed=2**63)
    generator = np.random.default_rng(3)
    drawn = rgm.gnm(100, 50, seed=generator)
    assert drawn != rgm.gnm(100, 50, seed=generator)
    assert drawn == rgm.gnm(100, 50, seed=np.random.default_rng(3))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: rgm.gnp(10, 1.5), rgm.ArgumentError, "1.5"),
        (lambda: rgm.gnp(-1, 0.5), ValueError, "-1"),
        (lambda: rgm.gnp(10, math.nan), ValueError, "nan"),
        (lambda: rgm.gnp(10, 0.5, seed=-1), ValueError, "seed is -1"),
        (lambda: rgm.gnp(10, 0.5, seed=2**64), ValueError, "seed"),
        (lambda: rgm.gnp(10, 0.5, seed=0.5), TypeError, "seed"),
        (lambda: rgm.gnp(10, 0.5, threads=5000), ValueError, "threads is 5000"),
        (lambda: rgm.sample("gnp n=3 p=1\0 directed"), ValueError, "NUL"),
        (lambda: rgm.sample("nonesuch"), ValueError, "gnp"),
        (lambda: rgm.sample("tree n=3 directed", directed=False), ValueError, "spec says directed"),
        (lambda: rgm.Graph([[0, 1]], names={0: "a", 1: "b"}), TypeError, "mapping"),
        (lambda: rgm.sample(None), TypeError, "spec"),
        (lambda: rgm.sample(rgm.models.tree(3), n=4), TypeError, "no further"),
        (lambda: rgm.stream("tree n=9", part=1, parts=2), TypeError, "seed"),
        (lambda: list(rgm.stream("tree n=9", part=2, parts=2, seed=1)), ValueError, "part is 2"),
        (lambda: rgm.gnp(10**9, 0.5), MemoryError, "memory"),
        (lambda: rgm.rewire(rgm.tree(9), trials_per_edge=-1), ValueError, "trials_per_edge"),
    ],
)
def test_errors_are_exceptions(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_closing_a_stream_stops_it():
    before = threading.active_count()
    stream = rgm.stream("gnm n=1e9 m=1e13", seed=1)
    first = next(stream)
    kept = first.copy()
    for _ in range(10):
        next(stream)
    stream.close()
    assert threading.active_count() == before
    assert np.array_equal(first, kept)


def test_a_model_writes_what_the_tool_does(tool, tmp_path):
    rgm.models.gnm(50, 80).write(tmp_path / "part.txt", seed=3, part=1, parts=2)
    expected = tool("generate", "gnm", "n=50", "m=80", "--seed", 3, "--part", "1/2")
    assert (tmp_path / "part.txt").read_bytes() == expected
    with pytest.raises(rgm.FileError, match="space"):
        rgm.models.gnm(10**4, 10**5).write("/dev/full")
    with pytest.raises(rgm.FormatError):
        rgm.models.gnm(5, 3, directed=True).write(tmp_path / "part.txt", "metis")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [expected]


def test_samples_are_those_of_the_tool(tool, tmp_path):
    def written(name):
        return [rgm.read(tmp_path / f"{name}-{i}.txt") for i in range(3)]

    spec = "chung-lu weights=powerlaw:40,2.5,2"
    tool("generate", spec, "--seed", 7, "--samples", 3, "-o", tmp_path / "g-%d.txt")
    graphs = list(rgm.samples(spec, 3, seed=7))
    assert graphs == written("g")
    assert graphs[0] == rgm.sample(spec, seed=7) != graphs[1]
    tool("rewire", tmp_path / "g-0.txt", "--seed", 8, "--samples", 3, "-o", tmp_path / "r-%d.txt")
    endless = rgm.Model.rewiring(graphs[0]).samples(seed=8)
    assert [next(endless) for _ in range(3)] == written("r")
    with pytest.raises(ValueError, match="count"):
        rgm.samples(spec, -1)


@pytest.mark.parametrize("name", ["g.graphml", "g.gexf", "g.gml", "g.txt"])
def test_a_written_sample_has_its_points(name, tmp_path):
    model, nodes = rgm.Model("geometric n=30 r=0.3"), tmp_path / "nodes.csv"
    model.write(tmp_path / name, seed=2, nodes_output=nodes)
    sample = model.sample(seed=2)
    again = rgm.read(tmp_path / name, nodes=nodes if name == "g.txt" else None)
    assert np.array_equal(again.edges, sample.edges)
    assert np.array_equal(again.node_attributes["x2"], model.points(seed=2)[:, 1])


def test_theory():
    def figures(result):
        return dict(zip(result.figures.name, result.figures.value, strict=True))

    assert figures(rgm.theory("gnp n=10", p=0.5))["triangles"] == pytest.approx(120 / 8)
    model = rgm.models.gnp(3, 0.25)
    asked = figures(model.theory(pair=(0, 2), edges=0, graph=rgm.Graph([[0, 1]], 3)))
    assert asked["edge_probability"] == pytest.approx(0.25)
    assert asked["probability_edges"] == pytest.approx(0.75**3)
    assert asked["probability_graph"] == pytest.approx(0.25 * 0.75**2)
    assert (model.n, model.directed, model.expected_edges) == (3, False, 0.75)
    assert repr(model) == "<rgm.Model: gnp n=3 p=0.25>"


def test_points_explain_a_geometric_graph():
    model = rgm.models.geometric(40, 0.3, dimension=3)
    points = model.points(seed=2)
    near = np.linalg.norm(points[:, None] - points, axis=2) <= 0.3
    expected = sorted(np.argwhere(np.triu(near, 1)).tolist())
    assert sorted(np.sort(model.sample(seed=2).edges).tolist()) == expected


def test_rewiring_keeps_degrees_and_names_and_pickles():
    graph = rgm.Graph(rgm.gnm(60, 400, seed=1).edges, names=[f"v{i}" for i in range(60)])
    with pytest.warns(rgm.Note, match="did not mix"):
        rewired = rgm.rewire(graph, keep_triads=True, seed=1, trials_per_edge=2)
    assert rewired != graph
    assert np.array_equal(rewired.degrees(), graph.degrees())
    assert (rewired.names, rgm.triangles(rewired)) == (graph.names, rgm.triangles(graph))
    model = rgm.Model.rewiring(graph, keep_connected=True).with_trials(30)
    drawn, report = pickle.loads(pickle.dumps(model)).sample_report(seed=4)
    with pytest.warns(rgm.Note, match="did not mix"):
        assert (drawn, report.trials, model.spec) == (model.sample(seed=4), 30, None)


def test_any_null_is_a_model_that_keeps_attributes(tmp_path):
    signs = np.arange(200) % 3 > 0
    graph = rgm.Graph(rgm.gnm(60, 200, seed=1).edges, names=[f"v{i}" for i in range(60)])
    graph = graph.annotate(node_attributes={"age": np.arange(60)}, edge_attributes={"good": signs})
    model = pickle.loads(pickle.dumps(rgm.Model.null(graph, "types(good)")))
    drawn, report = model.sample_report(seed=1)
    assert (report.mixed, model.spec, drawn.names) == (True, None, graph.names)
    assert report.overlap < 0.3
    assert np.array_equal(drawn.node_attributes["age"], np.arange(60))
    for sign in (False, True):
        ends = [each.edges[each.edge_attributes["good"] == sign] for each in (graph, drawn)]
        assert np.array_equal(*(np.sort(some, axis=None) for some in ends))
    assert drawn == rgm.rewire(graph, null="types(good)", seed=1)
    assert np.array_equal(np.concatenate(list(model.stream(seed=1))), drawn.edges)
    model.write(tmp_path / "null.graphml", seed=1)
    assert "good" in rgm.read(tmp_path / "null.graphml").edge_attributes
    with pytest.warns(rgm.Note, match="did not mix"):
        rgm.rewire(graph, null="joint-degrees", trials_per_edge=0.5, seed=1)
    with pytest.raises(TypeError, match="what to keep"):
        rgm.rewire(graph, null="degrees", keep_mutual=True)


def test_a_kept_model_gives_the_graph_of_its_spec():
    tried = 0
    for row in rgm.registry().models:
        name, *words = row["example"].split()
        if all(re.fullmatch(r"[\w-]+=[\d.]+", word) for word in words):
            pairs = (word.replace("-", "_").split("=") for word in words)
            keywords = {key: float(value) if "." in value else int(value) for key, value in pairs}
            for seed in 1, 2:
                graph = getattr(rgm, name.replace("-", "_"))(**keywords, seed=seed)
                assert graph == rgm.sample(row["example"], seed=seed)
            tried += 1
    assert tried >= 8


def test_a_forked_child_draws_seeds_of_its_own(python):
    source = "import os, rgm\nrgm.gnm(5, 3)\nchild = os.fork()\nif child: os.wait()\n"
    parent, child = python(source + "print(rgm.gnm(5, 3).seed)").stdout.split()
    assert parent != child
