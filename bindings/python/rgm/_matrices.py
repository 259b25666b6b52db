"""SciPy's sparse matrices, and dense ones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _files, _frames, _graph
from ._attributes import ids_of, is_default_index
from ._columns import CATEGORY, REAL
from ._errors import ArgumentError
from ._optional import require
from ._result import warn
from ._values import is_masked, whole_numbers

# Two entries that differ by this share are equal but for rounding, unless both are whole. It is
# the rule for files, in lib/io/table/symmetry.h.
ROUNDING = 1e-6


def is_symmetric(matrix: Any) -> bool:
    """Of a csr_array with sorted rows, and no repeats or zeros."""
    other = matrix.T.tocsr()
    other.sort_indices()
    if not np.array_equal(matrix.indptr, other.indptr):
        return False
    if not np.array_equal(matrix.indices, other.indices):
        return False
    differ = matrix.data != other.data
    ours, theirs = matrix.data[differ].astype(float), other.data[differ].astype(float)
    are_whole = (ours == np.floor(ours)) & (theirs == np.floor(theirs))
    return not are_whole.any() and np.allclose(ours, theirs, rtol=ROUNDING, atol=0)


def from_frame(
    frame: Any, directed: bool | None, multi: bool, weight: bool, two_mode: bool
) -> "_graph.Graph":
    if directed is False and not (weight or multi):
        frame = frame.astype(bool).astype(int).where(frame.notna())
    graph = _files.read(frame, "matrix", directed=directed or None, two_mode=two_mode or None)
    if directed is False and graph.directed:
        raise ArgumentError("the matrix is not symmetric, so it is not of an undirected graph")
    values = np.ones(graph.m) if graph.weights is None else graph.weights
    if multi:
        counts = whole_numbers("the matrix", values, 32).astype(np.intp)
        graph = graph.edge_subgraph(np.repeat(np.arange(graph.m), counts))
    return graph.annotate(weight=values) if weight else graph.without_attributes()


def canonical(matrix: Any) -> Any:
    if is_masked(matrix):
        raise ArgumentError(
            "the matrix has masked values; use matrix.filled(0) if they are no edges"
        )
    matrix = require("scipy.sparse").csr_array(matrix, copy=True)
    if len(matrix.shape) != 2:
        raise ArgumentError(f"the matrix has the shape {matrix.shape}; it must have two dimensions")
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if np.isnan(matrix.data).any():
        raise ArgumentError("the matrix holds NaN; replace it with 0 for no edge, or 1 for an edge")
    return matrix


def from_scipy(
    matrix: Any, directed: bool | None, multi: bool, weight: bool, two_mode: bool
) -> "_graph.Graph":
    if multi and weight:
        raise ArgumentError("an entry is a weight or a number of edges; give multi or weight")
    if _frames.is_frame(matrix) and not all(map(is_default_index, matrix.axes)):
        return from_frame(matrix, directed, multi, weight, two_mode)
    matrix = canonical(matrix)
    rows, columns = matrix.shape
    if rows != columns and not two_mode:
        warn(f"The matrix is {rows} by {columns}, so it is read as with two_mode=True.")
        two_mode = True
    if not two_mode and directed is None:
        directed = not is_symmetric(matrix)
    elif not (
        two_mode or directed or is_symmetric(matrix if multi or weight else matrix.astype(bool))
    ):
        raise ArgumentError("the matrix is not symmetric, so it is not of an undirected graph")
    entries = matrix.tocoo(copy=False)
    kept = slice(None) if two_mode or directed else entries.row <= entries.col
    edges, values = np.column_stack([entries.row[kept], entries.col[kept]]), entries.data[kept]
    if multi:
        counts = whole_numbers("the matrix", values * 1, 32)
        edges = np.repeat(edges, counts.astype(np.intp), axis=0)
    weights = values if weight else None
    if not two_mode:
        return _graph.Graph(edges, rows, bool(directed), weight=weights)
    modes = np.arange(rows + columns) >= rows
    edges = edges + np.array([0, rows], np.int64)
    return _graph.Graph(edges, rows + columns, bool(directed), weight=weights, modes=modes)


def by_mode(graph: "_graph.Graph") -> tuple[NDArray[Any], NDArray[Any]]:
    """The edges' two ends, with that of the first mode first."""
    sources, targets = graph.edges.T
    if graph.modes is None:
        return sources, targets
    turned = graph.modes[sources] == 1
    return np.where(turned, targets, sources), np.where(turned, sources, targets)


def entry_values(graph: "_graph.Graph", weight: str | bool) -> NDArray[Any]:
    if not weight:
        return np.ones(graph.m, np.int64)
    name = weight if isinstance(weight, str) else graph.weight_name
    if name is None or name not in graph.edge_attributes:
        known = ", ".join(graph.edge_attributes) or "none"
        lack = "weight" if name is None else f"edge attribute {name!r}"
        raise ArgumentError(f"the graph has no {lack}; its edge attributes are: {known}")
    column = graph.edge_attributes._column(name)
    if column.type == CATEGORY:
        raise ArgumentError(f"a matrix holds numbers, but {name!r} is a category")
    if (missing := column.missing()).any():
        ends = [ids_of(graph)[end] for end in graph.edges[missing.argmax()]]
        raise ArgumentError(f"the edge from {ends[0]!r} to {ends[1]!r} has no {name!r}")
    return column.data.astype(np.float64 if column.type == REAL else np.int64)


def to_scipy(graph: "_graph.Graph", weight: str | bool, two_mode: bool) -> Any:
    values, shape, modes = entry_values(graph, weight), (graph.n, graph.n), graph.modes
    rows, columns = graph.edges.T
    if two_mode:
        if modes is None:
            raise ArgumentError("the graph has one mode; see annotate(modes=...)")
        if graph.directed and modes[rows].any():
            raise ArgumentError(
                "some arcs leave the second mode, which only the whole matrix holds"
            )
        seconds = np.cumsum(modes, dtype=np.int64)
        places = np.where(modes, seconds - 1, np.arange(graph.n) - seconds)
        rows, columns = (places[ends] for ends in by_mode(graph))
        shape = graph.n - int(modes.sum()), int(modes.sum())
    elif not graph.directed:
        other = rows != columns
        rows, columns = np.append(rows, columns[other]), np.append(columns, rows[other])
        values = np.append(values, values[other])
    return require("scipy.sparse").csr_array((values, (rows, columns)), shape=shape)
