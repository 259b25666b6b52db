"""The graphs of NetworkX and igraph.

Their algorithms look for the weight under the name `weight`. A weight of another name goes out
under both, and the graph's own attribute WEIGHT_NAME says so, for the way back.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, compress, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _frames, _graph, _labels
from ._attributes import same_columns
from ._columns import BOOLEAN, CATEGORY, INTEGER, Column, column_of
from ._identity import edge_keys
from ._optional import require
from ._result import warn
from ._values import view

WEIGHT_NAME = "weight_name"
KNOWN_IGRAPH = ("0.10.", "1.0.")


def plain_columns(of: str, lists: Iterable[tuple[object, Sequence[Any]]]) -> dict[str, Column]:
    columns = {}
    for name, values in lists:
        try:
            columns[str(name) or "_"] = column_of("it", values)
        except TypeError as error:
            warn(f"The {of} attribute {name!r} is left out: {error}.")
    return columns


def columns_of_dicts(of: str, dicts: Sequence[Mapping[Any, Any]]) -> dict[str, Column]:
    names = dict.fromkeys(chain.from_iterable(dicts))
    return plain_columns(of, ((name, [each.get(name) for each in dicts]) for name in names))


def take_modes(columns: dict[str, Column], name: str, edges: NDArray[Any]) -> NDArray[Any] | None:
    """Removes and returns the column `name`, if it is 0 or 1 and every edge joins the two. A
    projection keeps the attribute, and has one mode."""
    column = columns.get(name)
    if column is None or column.type not in (INTEGER, BOOLEAN):
        return None
    if np.unique(column.data).tolist() != [0, 1] or (np.diff(column.data[edges]) == 0).any():
        return None
    return columns.pop(name).data


def take_weight(columns: dict[str, Column], weight: str | bool, stated: object) -> str | None:
    if weight is not True:
        return weight or None
    usual = columns.get("weight")
    if stated == "" or usual is None or usual.type == CATEGORY:
        return None
    original = columns.get(str(stated)) if stated not in (None, "weight") else None
    if original is not None and same_columns({"": usual}, {"": original}):
        del columns["weight"]
        return str(stated)
    return "weight"


def networkx_edges(graph: Any, labels: Sequence[Any]) -> tuple[NDArray[Any], list[Any]]:
    """The ends, as places among `labels`, and the dicts of graph.edges(), in its order. Reading the
    adjacency in bulk is several times as fast as making a tuple for each edge."""
    numbers = dict(zip(labels, range(len(labels)), strict=True))
    adjacency = dict(graph.adjacency())
    rows = list(adjacency.values())
    order = np.fromiter(map(numbers.__getitem__, adjacency), np.intp, len(rows))
    sources = np.repeat(order, list(map(len, rows)))
    targets = np.fromiter(
        map(numbers.__getitem__, chain.from_iterable(rows)), np.intp, len(sources)
    )
    edges = np.column_stack([sources, targets])
    dicts: Iterable[Any] = chain.from_iterable(row.values() for row in rows)
    if not graph.is_directed():
        turns = np.argsort(order)
        is_first = turns[sources] <= turns[targets]
        edges, dicts = edges[is_first], compress(dicts, is_first.tolist())
    dicts = list(dicts)
    if graph.is_multigraph():
        edges = np.repeat(edges, np.array(list(map(len, dicts)), np.intp), axis=0)
        dicts = list(chain.from_iterable(keyed.values() for keyed in dicts))
    return edges, dicts


def from_networkx(graph: Any, weight: str | bool) -> "_graph.Graph":
    if not hasattr(graph, "is_multigraph"):
        raise TypeError(f"graph is of {type(graph)}; it must be a NetworkX graph")
    labels, dicts = list(graph), [data for _, data in graph.nodes(data=True)]
    if are_numbers := _labels.are_numbers(labels):
        labels = list(range(len(labels)))
        dicts = [graph.nodes[label] for label in labels]
    edges, edge_dicts = networkx_edges(graph, labels)
    of_nodes, of_edges = columns_of_dicts("node", dicts), columns_of_dicts("edge", edge_dicts)
    modes = take_modes(of_nodes, "bipartite", edges)
    if modes is not None and all(
        type(label) is tuple and label[1:] == (mode,) and isinstance(label[0], str)
        for label, mode in zip(labels, modes.tolist(), strict=True)
    ):
        labels = [name for name, _ in labels]
    weight_name = take_weight(of_edges, weight, graph.graph.get(WEIGHT_NAME))
    return _graph.Graph(
        edges,
        len(labels),
        graph.is_directed(),
        None if are_numbers else labels,
        node_attributes=of_nodes,
        edge_attributes=of_edges,
        weight=weight_name,
        modes=modes,
    )


def igraph_edges(graph: Any) -> NDArray[np.uint32]:
    """igraph's own export makes a tuple for each edge, and takes as long as forty copies of the
    graph. So for the releases whose layout is known, this reads the C graph, whose address igraph
    gives for such use: the node count, the direction, and then three pointers each for the vectors
    of sources and targets."""
    m = graph.ecount()
    release = require("igraph").__igraph_version__ if hasattr(graph, "_raw_pointer") else ""
    if m and release.startswith(KNOWN_IGRAPH) and graph.vcount() < 2**32:
        words = view(graph, graph._raw_pointer(), (8,), "u8").tolist()
        if words[0] == graph.vcount() and words[4] - words[2] == words[7] - words[5] == 8 * m:
            edges = np.empty((m, 2), np.uint32)
            # An undirected edge is stored with its greater end first.
            for end, start in enumerate(words[2::3] if graph.is_directed() else words[5:1:-3]):
                edges[:, end] = view(graph, start, (m,), "i8")
            return edges
    ends = chain.from_iterable(graph.get_edgelist())
    return np.fromiter(ends, np.uint32, 2 * m).reshape(-1, 2)


def from_igraph(graph: Any, weight: str | bool) -> "_graph.Graph":
    if not hasattr(graph, "get_edgelist"):
        raise TypeError(f"graph is of {type(graph)}; it must be an igraph graph")
    edges = igraph_edges(graph)
    lists = {name: graph.vs[name] for name in graph.vs.attributes()}
    names = lists.pop("name", None)
    of_nodes = plain_columns("node", lists.items())
    of_edges = plain_columns("edge", ((name, graph.es[name]) for name in graph.es.attributes()))
    modes = take_modes(of_nodes, "type", edges)
    stated = graph[WEIGHT_NAME] if WEIGHT_NAME in graph.attributes() else None
    weight_name = take_weight(of_edges, weight, stated)
    return _graph.Graph(
        edges,
        graph.vcount(),
        graph.is_directed(),
        names,
        node_attributes=of_nodes,
        edge_attributes=of_edges,
        weight=weight_name,
        modes=modes,
    )


def node_lists(graph: "_graph.Graph", own: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """The package's `own` attributes, then the graph's, without those that only repeat them."""
    lists = {name: each.to_list() for name, each in graph.node_attributes._columns.items()}
    return _frames.put({name: each for name, each in lists.items() if each != own.get(name)}, own)


def edge_lists(graph: "_graph.Graph") -> tuple[dict[str, list[Any]], dict[str, str]]:
    """The edges' attributes, and the graph's."""
    lists = {name: each.to_list() for name, each in graph.edge_attributes._columns.items()}
    name = graph.weight_name
    if name is None:
        return lists, {WEIGHT_NAME: ""} if "weight" in lists else {}
    if name == "weight":
        return lists, {}
    return _frames.put(lists, {"weight": lists[name]}), {WEIGHT_NAME: name}


def dicts_of_lists(lists: dict[str, list[Any]]) -> Iterable[dict[str, Any]]:
    rows = map(zip, repeat(list(lists)), zip(*lists.values(), strict=True))
    if any(None in values for values in lists.values()):
        return ({name: value for name, value in row if value is not None} for row in rows)
    return map(dict, rows)


def to_networkx(graph: "_graph.Graph") -> Any:
    keys = np.sort(edge_keys(graph))
    kind = "Multi" * bool(np.any(keys[1:] == keys[:-1])) + "Di" * graph.directed + "Graph"
    labels = _frames.node_labels(graph).tolist()
    own = {} if graph.modes is None else {"bipartite": graph.modes.tolist()}
    if own and len(set(labels)) < graph.n:
        labels = list(zip(labels, own["bipartite"], strict=True))
    of_nodes, (of_edges, stated) = node_lists(graph, own), edge_lists(graph)
    converted = getattr(require("networkx"), kind)(**stated)
    dicts = dicts_of_lists(of_nodes) if of_nodes else [{}] * graph.n
    converted.add_nodes_from(zip(labels, dicts, strict=True))
    columns: list[Iterable[Any]] = [
        map(labels.__getitem__, ends) for ends in graph.edges.T.tolist()
    ]
    columns += [dicts_of_lists(of_edges)] if of_edges else []
    converted.add_edges_from(zip(*columns, strict=True))
    return converted


def to_igraph(graph: "_graph.Graph") -> Any:
    own: dict[str, list[Any]] = {} if graph.names is None else {"name": list(graph.names)}
    if graph.modes is not None:
        own["type"] = (graph.modes == 1).tolist()
    of_edges, stated = edge_lists(graph)
    edges = list(zip(*graph.edges.T.tolist(), strict=True))
    return require("igraph").Graph(
        n=graph.n,
        edges=edges,
        directed=graph.directed,
        graph_attrs=stated,
        vertex_attrs=node_lists(graph, own),
        edge_attrs=of_edges,
    )
