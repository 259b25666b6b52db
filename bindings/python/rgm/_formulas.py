"""The graphs that a formula names, as in edgecov(advice)."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from ._abi import library
from ._context import Context, Seed
from ._graph import Graph
from ._values import encode

# Each is a Graph, or a matrix as Graph.from_scipy() takes it.
Graphs: TypeAlias = Mapping[str, Graph | Any]


def as_graphs(graphs: Graphs | None) -> dict[str, Graph]:
    if graphs is not None and not isinstance(graphs, Mapping):
        raise TypeError(f"graphs is of {type(graphs)}; it must be a dict of graphs by name")
    return {
        name: each if isinstance(each, Graph) else Graph.from_scipy(each, weight=True)
        for name, each in (graphs or {}).items()
    }


def context_with(graphs: Graphs | None, seed: Seed, threads: int | None = None) -> Context:
    """A context whose formulas know `graphs` by their names."""
    context = Context(seed, threads)
    for name, graph in as_graphs(graphs).items() if graphs is not None else ():
        context.is_plain = False
        context.call(library.rgm_define_graph, encode("a graph's name", name), graph._handle)
    return context
