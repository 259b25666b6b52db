"""The graphs that a formula names, as in edgecov(advice)."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from ._abi import library
from ._attributes import file_ids, is_default_index
from ._context import Context, Seed
from ._frames import is_frame
from ._graph import Graph
from ._values import encode

# Each is a Graph, or a matrix as Graph.from_scipy() takes it.
Graphs: TypeAlias = Mapping[str, Graph | Any]


def as_graph(given: Any) -> Graph:
    """A reader gives no names for the ids 0 to n-1, and a formula would match such a graph by
    position. So ids from a table or a frame's labels become names, as for a file in a formula."""
    if isinstance(given, Graph):
        graph = given
        has_ids = graph.reading is not None and graph.reading["format"] in ("edges", "csv", "tsv")
    else:
        graph = Graph.from_scipy(given, weight=True)
        has_ids = is_frame(given) and not all(map(is_default_index, given.axes))
    if has_ids and graph.names is None:
        return graph.annotate(names=file_ids(graph._handle))
    return graph


def as_graphs(graphs: Graphs | None) -> dict[str, Graph]:
    if graphs is not None and not isinstance(graphs, Mapping):
        raise TypeError(f"graphs is of {type(graphs)}; it must be a dict of graphs by name")
    return {name: as_graph(each) for name, each in (graphs or {}).items()}


def context_with(graphs: Graphs | None, seed: Seed, threads: int | None = None) -> Context:
    """A context whose formulas know `graphs` by their names."""
    context = Context(seed, threads)
    for name, graph in as_graphs(graphs).items() if graphs is not None else ():
        context.is_plain = False
        context.call(library.rgm_define_graph, encode("a graph's name", name), graph._handle)
    return context
