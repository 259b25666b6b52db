"""A graph's attributes as a mapping, and the matching of a caller's values to its nodes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from ctypes import byref, c_size_t, c_uint64, c_void_p, string_at
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._abi import GraphHandle, library
from ._columns import Column, column_of, is_pandas, read_attribute, text_of
from ._context import Context
from ._errors import ArgumentError
from ._optional import require
from ._result import look_up
from ._values import Numbers, decode, encode

if TYPE_CHECKING:
    from ._graph import Graph

# A value for each node: in the nodes' order, or by name in a dict or a pandas Series; or a
# list of the sets of names that have the values 0, 1, 2 and so on.
NodeValues: TypeAlias = Numbers | Mapping[Any, Any]


class Attributes(Mapping[str, NDArray[Any]]):
    """The attributes of a graph's nodes or edges, by name, as read-only arrays.

    Reals and integers are views of the library's memory. A missing real is NaN; integers and
    booleans with missing values are masked arrays; and a category is an array of str and None.
    """

    def __init__(self, graph: GraphHandle, of: int) -> None:
        start, count = c_void_p(), c_uint64()
        Context().finish(library.rgm_graph_attributes, graph, of, start, byref(count))
        addresses = (c_void_p * count.value).from_address(start.value or 0)
        self._graph, self._of = graph, of
        self._addresses = {decode(library.rgm_attribute_name(each)): each for each in addresses}
        self._arrays: dict[str, NDArray[Any]] = {}

    def _column(self, name: str) -> Column:
        return read_attribute(self._graph, look_up(self._addresses, name, KeyError))

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return {name: self._column(name) for name in self}

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._arrays:
            self._arrays[name] = self._column(name).to_numpy()
        return self._arrays[name]

    def __contains__(self, name: object) -> bool:
        return name in self._addresses

    def __iter__(self) -> Iterator[str]:
        return iter(self._addresses)

    def __len__(self) -> int:
        return len(self._addresses)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Attributes) and same_columns(self._columns, other._columns)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    def __repr__(self) -> str:
        words = {1: "real", 2: "integer", 3: "boolean", 4: "category"}
        types = map(library.rgm_attribute_value_type, self._addresses.values())
        listed = ", ".join(
            f"{name} ({words[kind]})" for name, kind in zip(self, types, strict=True)
        )
        return f"<{'node' if self._of == _abi.OF_NODES else 'edge'} attributes: {listed or 'none'}>"

    def to_pandas(self) -> Any:
        """A copy as a DataFrame. The index of nodes is `id`: their names, or else their numbers."""
        pandas = require("pandas")
        if self._of == _abi.OF_EDGES:
            index = pandas.RangeIndex(library.rgm_graph_edge_count(self._graph))
        else:
            ids = node_names(self._graph) or range(library.rgm_graph_node_count(self._graph))
            index = pandas.Index(ids, name="id")
        columns = {name: column.to_pandas() for name, column in self._columns.items()}
        return pandas.DataFrame(columns, index, copy=False)


def node_names(graph: GraphHandle) -> tuple[str, ...] | None:
    size = c_size_t()
    start = library.rgm_graph_node_names(graph, byref(size))
    if not start or not size.value:
        return None
    return tuple(decode(string_at(start, size.value - 1)).split("\0"))


def same_columns(ours: Mapping[str, Column], theirs: Mapping[str, Column]) -> bool:
    return ours.keys() == theirs.keys() and all(
        (column.type, column.levels) == (theirs[name].type, theirs[name].levels)
        and np.array_equal(column.data, theirs[name].data, equal_nan=column.data.dtype.kind == "f")
        for name, column in ours.items()
    )


def ids_of(graph: "Graph") -> Sequence[str]:
    return graph.names or list(map(str, range(graph.n)))


def file_ids(graph: GraphHandle) -> tuple[str, ...]:
    """The names, or else the nodes' numbers as their file counted them, from 0 or from 1."""
    first = bool(library.rgm_graph_numbering(graph) & _abi.NUMBERED_FROM_ONE)
    numbers = range(first, first + library.rgm_graph_node_count(graph))
    return node_names(graph) or tuple(map(str, numbers))


def positions(name: str, labels: Iterable[object], wanted: Sequence[str]) -> NDArray[np.intp]:
    """Where each of the `wanted` texts is among `labels`, or -1. A label that occurs twice is an
    error only if it is wanted."""
    found: dict[str, int] = {}
    for position, label in enumerate(labels):
        text = text_of(label)
        found[text] = -2 if text in found else position
        if isinstance(label, float):
            # The node 1.0 of NetworkX or igraph is named "1.0", and that of a table "1".
            found[str(label)] = found[text]
    places = np.array([found.get(text, -1) for text in wanted], np.intp)
    if (places == -2).any():
        raise ArgumentError(f"{wanted[int(places.argmin())]!r} occurs more than once in {name}")
    return places


def is_default_index(index: Any) -> bool:
    """Whether a pandas index is just the numbers that rows or columns get by default."""
    kind = type(index)
    return index.name is None and kind.__name__ == "RangeIndex" and index.equals(kind(len(index)))


def ids_like(graph: "Graph", name: str, labels: Sequence[object]) -> Sequence[str]:
    """The nodes' ids, counted as `labels` count them. The nodes of a file such as Pajek's have no
    names, so labels may be either the file's ids, from 1, or the nodes' numbers, from 0."""
    if graph.names or not library.rgm_graph_numbering(graph._handle) & _abi.NUMBERED_FROM_ONE:
        return ids_of(graph)
    texts = set(map(text_of, labels))
    if ("0" in texts) == (str(graph.n) in texts):
        raise ArgumentError(
            f"the nodes are 0 to {graph.n - 1} here and 1 to {graph.n} in their file, and {name}"
            " does not show which it means; give a value for every node"
        )
    return [str(node + ("0" not in texts)) for node in range(graph.n)]


def rows_by_name(graph: "Graph", name: str, labels: Sequence[object]) -> NDArray[np.intp]:
    """Each node's place among `labels`, or -1."""
    ids = ids_like(graph, name, labels)
    if len(set(ids)) < graph.n:
        raise ArgumentError(f"two nodes share a name, so {name} must be in the nodes' order")
    places = positions(name, labels, ids)
    absent = int((places < 0).sum())
    # Labels that match no node, beside nodes that have no value, are a mismatch and not a gap.
    if absent and graph.n - absent < len(labels):
        raise ArgumentError(
            f"{name} is matched to the nodes by name, and has nothing for {absent} of the"
            f" {graph.n}, such as {ids[int(places.argmin())]!r}; its first name is {labels[0]!r}"
        )
    return places


def rows_of_index(graph: "Graph", name: str, index: Any) -> NDArray[np.intp]:
    """Each node's row in a Series or a DataFrame, or -1."""
    if not is_default_index(index):
        return rows_by_name(graph, name, index.tolist())
    if graph.names is not None and set(graph.names) == set(map(str, range(len(index)))):
        return rows_by_name(graph, name, range(len(index)))
    if library.rgm_graph_numbering(graph._handle) & _abi.NUMBERED_BY_APPEARANCE:
        raise ArgumentError(
            f"{name} has no names in its index, and the nodes are only in the order of their first"
            " edges; index it by name, or pass an array in the order of graph.names"
        )
    check_length(graph, name, len(index))
    return np.arange(graph.n)


def check_length(graph: "Graph", name: str, length: int) -> None:
    if length != graph.n:
        raise ArgumentError(
            f"{name} has {length} values; it must have one for each of the {graph.n} nodes"
        )


def node_column(graph: "Graph", name: str, values: Any) -> Column:
    """NodeValues in the nodes' order."""
    if isinstance(values, Mapping):
        rows = rows_by_name(graph, name, list(values))
        return column_of(name, list(values.values())).pick(rows)
    if isinstance(values, list | tuple) and values and isinstance(values[0], Set):
        # Communities, as NetworkX gives them.
        members = [node for group in values for node in group]
        groups = np.repeat(np.arange(len(values)), list(map(len, values)))
        return column_of(name, groups).pick(rows_by_name(graph, name, members))
    column = column_of(name, values)
    if is_pandas(values) and hasattr(values, "index"):
        return column.pick(rows_of_index(graph, name, values.index))
    check_length(graph, name, len(column.data))
    return column


def complete_column(graph: "Graph", name: str, values: "str | NodeValues") -> Column:
    """A value for every node, from NodeValues or the name of a node attribute."""
    if isinstance(values, str):
        attribute = c_void_p()
        arguments = graph._handle, _abi.OF_NODES, encode(name, values), attribute
        Context().finish(library.rgm_graph_attribute, *arguments)
        column = read_attribute(graph._handle, attribute.value or 0)
    else:
        column = node_column(graph, name, values)
    if (missing := column.missing()).any():
        node = ids_of(graph)[int(missing.argmax())]
        raise ArgumentError(f"{name} has no value for the node {node!r}")
    return column


def ranks(column: Column) -> NDArray[np.uint64]:
    """Each value's place among the distinct values, in order."""
    values = column.to_numpy() if column.levels else column.data
    return np.unique(values, return_inverse=True)[1].astype(np.uint64)


def indexed_by_id(graph: "Graph", frame: Any) -> Any:
    """As in a file, the ids are the column `id`, or else the first, unless the index has them."""
    if not is_default_index(frame.index) or not len(frame.columns):
        return frame
    if named := [label for label in frame.columns if str(label).lower() == "id"]:
        return frame.set_index(named[0])
    first = frame.iloc[:, 0].tolist()
    names = set(graph.names or ())
    if len(set(first)) == len(first) and not names.isdisjoint(map(text_of, first)):
        return frame.set_index(frame.columns[0])
    return frame


def matched_attributes(graph: "Graph", table: Attributes) -> dict[str, Column | None]:
    """Another graph's node attributes. If only one of the graphs has names, they go by position,
    unless those names are the other's numbers, as after subgraph()."""
    names = node_names(table._graph)
    if names == graph.names:
        return dict(table._columns)
    ids = file_ids(table._graph)
    if None in (names, graph.names) and set(ids) != set(file_ids(graph._handle)):
        return dict(table._columns)
    rows = rows_by_name(graph, "node_attributes", ids)
    return {name: column.pick(rows) for name, column in table._columns.items()}


def node_columns(graph: "Graph", table: Any) -> dict[str, Column | None]:
    """The columns of a DataFrame, or of a mapping in which None asks to drop one."""
    if isinstance(table, Attributes):
        return matched_attributes(graph, table)
    if not is_pandas(table):
        return {
            name: None if values is None else node_column(graph, repr(name), values)
            for name, values in table.items()
        }
    table = indexed_by_id(graph, table)
    rows = rows_of_index(graph, "the frame of nodes", table.index)
    return {str(name): column_of(repr(name), each).pick(rows) for name, each in table.items()}


def check_edge_order(name: str, values: Any) -> None:
    """Edges have no names, so a Series that was sorted or grouped cannot be matched to them."""
    index = getattr(values, "index", None) if is_pandas(values) else None
    if index is not None and not (index.dtype.kind in "iu" and index.is_monotonic_increasing):
        raise ArgumentError(
            f"the index of {name} is not in the edges' order; use its sort_index(), or its"
            " to_numpy() if the values are in that order"
        )


def edge_columns(table: Any) -> dict[str, Column | None]:
    if isinstance(table, Attributes):
        return dict(table._columns)
    return {
        str(name): None if values is None else column_of(repr(name), values)
        for name, values in table.items()
    }
