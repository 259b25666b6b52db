"""When two graphs are equal, and what a pickle must hold to make an equal one."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._abi import GraphHandle, library
from ._annotate import annotate, changed
from ._attributes import same_columns
from ._columns import Column

if TYPE_CHECKING:
    from ._graph import Graph


def edge_keys(graph: "Graph") -> NDArray[np.uint64]:
    """A number for each edge, which only its repeats share."""
    sources, targets = graph.edges.T
    if not graph.directed:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
    keys: NDArray[np.uint64] = sources.astype(np.uint64) << np.uint64(32) | targets
    return keys


def sorted_edges(graph: "Graph") -> tuple[NDArray[np.uint64], dict[str, Column]]:
    """The edges' keys and attributes, in an order that depends on nothing else."""
    keys, columns = edge_keys(graph), graph.edge_attributes._columns
    if not columns:
        return np.sort(keys), {}
    order = np.lexsort([*(columns[name].data for name in sorted(columns)), keys])
    return keys[order], {name: column.pick(order) for name, column in columns.items()}


def are_equal(first: "Graph", second: "Graph") -> bool:
    def outline(graph: "Graph") -> tuple[object, ...]:
        modes = None if graph.modes is None else graph.modes.tobytes()
        return graph.n, graph.m, graph.directed, graph.weight_name, modes, graph.names

    if outline(first) != outline(second) or first.node_attributes != second.node_attributes:
        return False
    if (
        np.array_equal(first.edges, second.edges)
        and first.edge_attributes == second.edge_attributes
    ):
        return True
    (keys, columns), (other_keys, other_columns) = sorted_edges(first), sorted_edges(second)
    return np.array_equal(keys, other_keys) and same_columns(columns, other_columns)


def annotations(graph: "Graph") -> dict[str, Any]:
    """The arguments of restore(), in plain types, without those that are empty."""
    parts = {
        "nodes": {name: tuple(each) for name, each in graph.node_attributes._columns.items()},
        "edges": {name: tuple(each) for name, each in graph.edge_attributes._columns.items()},
        "weight": graph.weight_name,
        "modes": None if graph.modes is None else graph.modes.tobytes(),
        "numbering": library.rgm_graph_numbering(graph._handle),
    }
    return {name: part for name, part in parts.items() if part}


def restore(
    graph: "Graph",
    nodes: dict[str, Any] | None = None,
    edges: dict[str, Any] | None = None,
    weight: str | None = None,
    modes: bytes | None = None,
    numbering: int = 0,
) -> GraphHandle:
    tables = [{name: Column(*each) for name, each in (of or {}).items()} for of in (nodes, edges)]
    sides = None if modes is None else np.frombuffer(modes, np.uint8)
    return changed(annotate(graph, tables[0], tables[1], weight, sides), numbering=numbering)
