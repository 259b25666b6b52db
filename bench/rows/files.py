"""Reading and writing files. The files are in the page cache, for us and for the peers."""

import ctypes
import itertools
import random
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import igraph
import networkit
import networkx
import scipy.io
from harness import Timing, call, free, make, row
from networkit import graphio
from scipy.io import _fast_matrix_market

FOLDER = tempfile.TemporaryDirectory(prefix="rgm-bench-")
LARGE = 10_000_000
USUAL = 200_000
SMALL = 1000
MATRIX_NODES = 1000
NO_HEADER = 1
REPEATS = 3  # How often run.py times our side.
NUMBERS = itertools.count()

# SciPy would use every core.
_fast_matrix_market.PARALLELISM = 1


class InputOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("flags", ctypes.c_uint64),
        *((name, ctypes.c_char_p) for name in ("format", "name", "columns")),
        ("min_weight", ctypes.c_double),
    )


class OutputOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("flags", ctypes.c_uint64),
        *((name, ctypes.c_char_p) for name in ("format", "name", "spec")),
        *((name, ctypes.c_uint64) for name in ("seed", "part", "parts")),
    )


def sample(n: int, edges: int) -> ctypes.c_void_p:
    model = make("model_gnm", n, edges, 0)
    graph = make("model_sample", model)
    free("model", model)
    return graph


def write_plain(graph: ctypes.c_void_p, path: Path) -> None:
    options = OutputOptions(size=ctypes.sizeof(OutputOptions), flags=NO_HEADER)
    call("graph_write", graph, path, ctypes.byref(options), None)


def load(path: Path, min_weight: float = 0) -> ctypes.c_void_p:
    options = InputOptions(size=ctypes.sizeof(InputOptions), min_weight=min_weight)
    graph = ctypes.c_void_p()
    call("graph_read", path, ctypes.byref(options), ctypes.byref(graph), None)
    return graph


def read(path: Path, min_weight: float = 0) -> None:
    free("graph", load(path, min_weight))


def new_path(extension: str) -> Path:
    """Each write makes a new file, so that neither side pays for removing an old one."""
    return Path(FOLDER.name) / f"{next(NUMBERS)}.{extension}"


@cache
def large_graph() -> ctypes.c_void_p:
    return sample(LARGE // 10, LARGE)


@cache
def large_file() -> Path:
    path = Path(FOLDER.name) / "large.txt"
    write_plain(large_graph(), path)
    return path


@row("F1", "Read an edge list of 1e7 lines", 20)
def read_edge_list() -> Timing:
    path = large_file()
    return Timing(lambda _: read(path), lambda: igraph.Graph.Read_Edgelist(str(path)), "igraph")


@row("read-weighted", "Read 1e7 weighted edges, with weights of 17 digits", 10)
def read_weighted_edges() -> Timing:
    path = Path(FOLDER.name) / "weighted.txt"
    weights = [f" {random.random()!r}\n" for _ in range(1 << 16)]
    with large_file().open() as lines, path.open("w") as file:
        file.writelines(line[:-1] + weight for line, weight in zip(lines, itertools.cycle(weights)))
    peer = partial(igraph.Graph.Read_Ncol, str(path), names=False, weights=True)
    return Timing(lambda _: read(path), peer, "igraph", slow_peer=True)


@row("F2", "Write it", 5)
def write_edge_list() -> Timing:
    graph = networkit.generators.ErdosRenyiGenerator(LARGE // 10, 200 / LARGE).generate()
    writer = graphio.EdgeListWriter(" ", 0)
    return Timing(
        lambda _: write_plain(large_graph(), new_path("txt")),
        lambda: writer.write(graph, str(new_path("txt"))),
        "NetworKit",
    )


def numbered(edges: int) -> Any:
    return igraph.Graph.Erdos_Renyi(n=edges // 10, m=edges)


def dense(edges: int) -> Any:
    return igraph.Graph.Erdos_Renyi(n=round(MATRIX_NODES * (edges / USUAL) ** 0.5), m=edges)


def named(edges: int) -> Any:
    graph = numbered(edges)
    graph.vs["name"] = [f"member-{node}" for node in range(graph.vcount())]
    return graph


def weighted(edges: int) -> Any:
    graph = named(edges)
    graph.es["weight"] = [round(random.random(), 4) for _ in range(edges)]
    return graph


def annotated(edges: int) -> Any:
    graph = weighted(edges)
    graph.vs["age"] = [random.randrange(90) for _ in graph.vs]
    graph.es["kind"] = random.choices(["kin", "work", "school"], k=edges)
    return graph


def for_networkx(edges: int) -> Any:
    return networkx.Graph(numbered(edges).get_edgelist())


def write_dl(graph: Any, path: str) -> None:
    """No peer writes DL."""
    lines = "".join(f"{source + 1} {target + 1}\n" for source, target in graph.get_edgelist())
    Path(path).write_text(f"dl n={graph.vcount()}\nformat=edgelist1\ndata:\n{lines}")


def for_networkit(edges: int) -> Any:
    graph = networkit.Graph(edges // 10)
    for source, target in numbered(edges).get_edgelist():
        graph.addEdge(source, target)
    return graph


def for_scipy(edges: int) -> Any:
    graph = igraph.Graph.Erdos_Renyi(n=edges // 10, m=edges, directed=True)
    return graph.get_adjacency_sparse().tocoo()


def read_heavier_half(path: str) -> object:
    graph = igraph.Graph.Read_Ncol(path, weights=True)
    return graph.es.select(weight_ge=0.5).subgraph()


@dataclass
class Form:
    """A kind of file, as its peer makes, writes and reads it."""

    title: str
    extension: str
    peer: str
    make: Callable[[int], Any]
    write: Callable[[Any, str], object]
    read: Callable[[str], object]
    min_weight: float = 0
    is_written: bool = True


G = igraph.Graph
write_names = partial(G.write_ncol, weights=None)
FORMS = (
    Form("edges", "txt", "igraph", numbered, G.write_edgelist, G.Read_Edgelist),
    Form("names", "txt", "igraph", named, write_names, G.Read_Ncol),
    Form("weights", "txt", "igraph", weighted, G.write_ncol, read_heavier_half, 0.5, False),
    Form("pajek", "net", "igraph", named, G.write_pajek, G.Read_Pajek),
    Form("gml", "gml", "igraph", named, G.write_gml, G.Read_GML),
    Form("graphml", "graphml", "igraph", named, G.write_graphml, G.Read_GraphML),
    Form("graphml-gzip", "graphml.gz", "igraph", named, G.write_graphmlz, G.Read_GraphMLz),
    Form("gml-attributes", "gml", "igraph", annotated, G.write_gml, G.Read_GML),
    Form("graphml-attributes", "graphml", "igraph", annotated, G.write_graphml, G.Read_GraphML),
    Form("gexf", "gexf", "NetworkX", for_networkx, networkx.write_gexf, networkx.read_gexf),
    Form("dl", "dl", "igraph", numbered, write_dl, G.Read_DL, is_written=False),
    Form(
        "sparse6",
        "s6",
        "NetworkX",
        for_networkx,
        networkx.write_sparse6,
        networkx.read_sparse6,
        is_written=False,
    ),
    Form("matrix", "adj", "igraph", dense, G.write_adjacency, G.Read_Adjacency),
    Form(
        "metis",
        "graph",
        "NetworKit",
        for_networkit,
        graphio.METISGraphWriter().write,
        graphio.METISGraphReader().read,
    ),
    Form(
        "mtx",
        "mtx",
        "SciPy",
        for_scipy,
        lambda matrix, path: scipy.io.mmwrite(path, matrix, field="pattern", symmetry="general"),
        scipy.io.mmread,
    ),
)


def times_for(edges: int) -> int:
    """A small file is done many times, to be long enough to time."""
    return max(1, USUAL // 10 // edges)


def repeated(
    edges: int, ours: Callable[[], object], peer: Callable[[], object], name: str
) -> Timing:
    times = times_for(edges)

    def repeat(work: Callable[[], object]) -> None:
        for _ in range(times):
            work()

    return Timing(lambda _: repeat(ours), lambda: repeat(peer), name, edges * times, "edge")


def time_reading(form: Form, edges: int) -> Timing:
    path = new_path(form.extension)
    form.write(form.make(edges), str(path))
    ours = partial(read, path, form.min_weight)
    return repeated(edges, ours, partial(form.read, str(path)), form.peer)


def time_writing(form: Form, edges: int) -> Timing:
    theirs = form.make(edges)
    path = new_path(form.extension)
    form.write(theirs, str(path))
    # A graph keeps the adjacency that some writers build, so each write gets a fresh one.
    graphs = iter([load(path) for _ in range(REPEATS * times_for(edges))])
    return repeated(
        edges,
        lambda: call("graph_write", next(graphs), new_path(form.extension), None, None),
        lambda: form.write(theirs, str(new_path(form.extension))),
        form.peer,
    )


for suffix, size, count in (("", "2e5", USUAL), ("-small", "1,000", SMALL)):
    for form in FORMS:
        name, what = form.title + suffix, f"{size} edges as {form.title}"
        row(f"read-{name}", f"Read {what}", 2)(partial(time_reading, form, count))
        if form.is_written:
            row(f"write-{name}", f"Write {what}", 2)(partial(time_writing, form, count))
