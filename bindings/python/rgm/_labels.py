"""Graphs from pairs of labels."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, filterfalse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi, _frames, _graph
from ._abi import GraphHandle, library
from ._annotate import changed
from ._attributes import ids_of
from ._columns import CATEGORY, Column, is_missing, text_of
from ._context import Context
from ._errors import ArgumentError
from ._result import warn
from ._values import is_masked


def are_numbers(labels: Sequence[Any]) -> bool:
    """Whether distinct labels are just 0 to n-1, in any order."""
    if not all(issubclass(kind, int | np.integer) for kind in set(map(type, labels))):
        return False
    return not labels or (min(labels) == 0 and max(labels) == len(labels) - 1)


def first_appearances(items: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The distinct items in the order in which they first appear, and each item's place there."""
    distinct, firsts, places = np.unique(items, return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    return distinct[order], np.argsort(order)[places]


def as_in_a_file(labels: Sequence[Any]) -> tuple[list[Any], NDArray[Any]]:
    """The nodes' names that the reader of files finds among distinct labels, and each label's node.
    The reader gets a table with one self-loop per label, so edge i shows the node of label i."""
    column = Column(CATEGORY, np.arange(len(labels)), list(map(text_of, labels)))
    text = _frames.table_text([column, column], ["source", "target"])
    flags = _abi.INPUT_HEADER | _abi.INPUT_DIRECTED | _abi.INPUT_ONE_MODE
    options = _abi.options("input", flags=flags, format=b"csv", name=b"the distinct labels")
    handle = GraphHandle()
    Context().finish(library.rgm_graph_read_memory, text, len(text), options, handle, None)
    loops = _graph.adopt_graph(handle)
    nodes, places = first_appearances(loops.edges[:, 0])
    if loops.names is None and not all(isinstance(label, str) for label in labels):
        return nodes.tolist(), places
    return np.array(ids_of(loops), object)[nodes].tolist(), places


def is_pair(row: Any) -> bool:
    return not isinstance(row, str | bytes) and hasattr(row, "__len__") and len(row) == 2


def flattened(pairs: Iterable[Any]) -> list[Any]:
    rows = pairs.tolist() if isinstance(pairs, np.ndarray) else list(pairs)
    if set(map(type, rows)) - {tuple, list} or set(map(len, rows)) - {2}:
        for row in filterfalse(is_pair, rows):
            raise ArgumentError(f"pairs holds {row!r:.80}; each must be a pair of labels")
    return list(chain.from_iterable(rows))


def is_gap(label: object) -> bool:
    if isinstance(label, str):
        return not label.strip(_frames.BLANKS)
    return type(label) is not int and is_missing(label)


def without_gaps(edges: NDArray[Any]) -> NDArray[Any]:
    """As in a file, a source with no target is a node with no edge."""
    if (lacking := edges[:, 0] < 0).any():
        raise ArgumentError(f"the source of pair {lacking.argmax()} is missing")
    whole = edges[:, 1] >= 0
    warn(f"Pairs that lack an end ({len(edges) - whole.sum()}) give a node but no edge.")
    kept: NDArray[Any] = edges[whole]
    return kept


def from_labels(pairs: Iterable[Any], nodes: Iterable[Hashable], directed: bool) -> "_graph.Graph":
    pairs = pairs if isinstance(pairs, np.ndarray) else list(pairs)
    if is_masked(pairs):
        raise ArgumentError("pairs has masked values; drop such pairs first")
    ends, listed = flattened(pairs), dict.fromkeys(nodes)
    if any(map(is_gap, listed)):
        raise ArgumentError("a label in nodes is missing")
    numbers: dict[Any, Any] = {**listed, **dict.fromkeys(ends, -1)}
    labels = list(filterfalse(is_gap, numbers))
    numbers.update(zip(labels, range(len(labels)), strict=True))
    edges = np.fromiter(map(numbers.__getitem__, ends), np.int64, len(ends)).reshape(-1, 2)
    if len(labels) < len(numbers):
        edges = without_gaps(edges)
    is_complete = len(listed) == len(labels)
    if set(map(type, labels)) - {int}:
        labels, places = as_in_a_file(labels)
        edges = places[edges]
    if are_numbers(labels):
        return _graph.Graph(np.array(labels, np.uint32)[edges], len(labels), directed)
    graph = _graph.Graph(edges, len(labels), directed, labels)
    if is_complete:
        return graph
    return _graph.adopt_graph(changed(graph._handle, numbering=_abi.NUMBERED_BY_APPEARANCE))
