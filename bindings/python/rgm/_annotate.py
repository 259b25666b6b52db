"""Changes a graph's names, attributes, weight and modes, and picks its nodes and edges."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._abi import GraphHandle, library
from ._attributes import (
    Attributes,
    check_edge_order,
    check_length,
    complete_column,
    edge_columns,
    ids_of,
    node_column,
    node_columns,
    positions,
    ranks,
)
from ._columns import Column, column_of, is_pandas, new_attribute
from ._context import Context
from ._errors import ArgumentError
from ._result import look_up
from ._values import as_array, encode, flag, name_array, vector, whole_numbers

if TYPE_CHECKING:
    from ._graph import Graph


def changed(graph: GraphHandle, **fields: object) -> GraphHandle:
    """Calls rgm_graph_annotate(), with `fields` as those of its rgm_annotations."""
    made = GraphHandle()
    Context().finish(library.rgm_graph_annotate, graph, _abi.struct("annotations", **fields), made)
    return made


def rename(graph: "Graph", names: Iterable[object]) -> GraphHandle:
    texts = name_array(names)
    check_length(graph, "names", len(texts))
    return changed(graph._handle, names=texts)


def attribute_list(old: Attributes, changes: Mapping[str, Column | None]) -> list[Any]:
    """The attributes that the graph is to have: those that stay, and the new ones."""
    attributes: dict[str, Any] = dict(old._addresses)
    for name, column in changes.items():
        if column is None:
            look_up(attributes, name, ArgumentError)
            del attributes[name]
        else:
            attributes[name] = new_attribute(name, column)
    return list(attributes.values())


def mode_numbers(graph: "Graph", values: Any) -> NDArray[np.uint8]:
    column = complete_column(graph, "modes", values)
    if not column.levels and np.isin(column.data, (0, 1)).all():
        return column.data.astype(np.uint8)
    modes = ranks(column)
    if (count := int(modes.max(initial=0)) + 1) != 2:
        raise ArgumentError(f"modes has {count} distinct values; it must have 2")
    return modes.astype(np.uint8)


def annotate(graph: "Graph", nodes: Any, edges: Any, weight: Any, modes: Any) -> GraphHandle:
    """See Graph.annotate()."""
    for name, table in ("node_attributes", nodes), ("edge_attributes", edges):
        if table is not None and not isinstance(table, Mapping) and not hasattr(table, "columns"):
            raise TypeError(f"{name} is of {type(table)}; it must be a dict or a DataFrame")
    weight = "weight" if weight is True else weight
    node_changes = {} if nodes is None else node_columns(graph, nodes)
    edge_changes = {} if edges is None else edge_columns(edges)
    if weight is None:
        weight = graph.weight_name
        if weight in edge_changes and edge_changes[weight] is None:
            weight = None
    elif weight is False:
        weight = None
    elif not isinstance(weight, str):
        values, weight = weight, graph.weight_name or "weight"
        edge_changes[weight] = column_of("weight", values)
    of_nodes = attribute_list(graph.node_attributes, node_changes)
    of_edges = attribute_list(graph.edge_attributes, edge_changes)
    by_values = not (modes is None or modes is False or isinstance(modes, str))
    return changed(
        graph._handle,
        flags=_abi.DROP_NODE_ATTRIBUTES
        | _abi.DROP_EDGE_ATTRIBUTES
        | flag(_abi.DROP_MODES, modes is False),
        node_attributes=_abi.pointers(of_nodes),
        node_attribute_count=len(of_nodes),
        edge_attributes=_abi.pointers(of_edges),
        edge_attribute_count=len(of_edges),
        weight=encode("weight", weight),
        modes=mode_numbers(graph, modes) if by_values else None,
        modes_by=encode("modes", modes) if isinstance(modes, str) else None,
    )


def chosen(name: str, selection: Any, count: int, bits: int) -> NDArray[Any]:
    """The numbers in `selection`, or the places of a boolean mask of `count` values. A comparison
    with a missing value gives a masked one, which selects nothing."""
    if getattr(selection, "dtype", None) == np.bool_ and isinstance(selection, np.ndarray):
        selection = np.ma.filled(selection, False)
    array = vector(name, as_array(name, selection))
    if array.dtype == np.bool_:
        if len(array) != count:
            raise ArgumentError(f"the mask of {name} has {len(array)} values; it must have {count}")
        array = np.flatnonzero(array)
    return whole_numbers(name, array, bits)


def chosen_nodes(graph: "Graph", nodes: Any) -> NDArray[Any]:
    if isinstance(nodes, str):
        raise TypeError(f"nodes is {nodes!r}; it must be a sequence of names, numbers or booleans")
    if is_pandas(nodes) and nodes.dtype.kind == "b":
        nodes = node_column(graph, "nodes", nodes).data == 1
    elif not isinstance(nodes, np.ndarray) or nodes.dtype.kind in "OU":
        # A set's order differs from run to run, and the nodes' order decides what a seed gives.
        nodes = sorted(nodes) if isinstance(nodes, set | frozenset) else list(nodes)
        if nodes and all(isinstance(node, str) for node in nodes):
            places = positions("the graph's names", ids_of(graph), nodes)
            if (places < 0).any():
                raise ArgumentError(f"the graph has no node named {nodes[int(places.argmin())]!r}")
            nodes = places
    return chosen("nodes", nodes, graph.n, 32)


def chosen_edges(graph: "Graph", edges: Any) -> NDArray[Any]:
    if is_pandas(edges) and not hasattr(edges, "columns") and edges.dtype.kind == "b":
        check_edge_order("the mask of edges", edges)
        edges = column_of("edges", edges).data == 1
    return chosen("edges", edges, graph.m, 64)
