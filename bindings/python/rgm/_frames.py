"""pandas frames. They go in as the text of a table, so that the reader of files reads them."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi, _files, _graph, _matrices
from ._abi import library
from ._attributes import Attributes, is_default_index
from ._columns import CATEGORY, INTEGER, REAL, Column, column_of, new_attribute, text_of
from ._context import Context
from ._errors import ArgumentError, FormatError, FrameError
from ._optional import require
from ._result import warn
from ._values import string_array

BLANKS = " \t"


def is_frame(source: object) -> bool:
    return hasattr(source, "columns") and hasattr(source, "iloc")


def table_text(columns: Sequence[Column], names: Iterable[object] | None) -> bytes:
    if not columns:
        raise ArgumentError("the frame has no columns")
    # The reader drops the blanks around a field, but not those in the quotes that we add.
    trimmed = (
        each._replace(levels=[text.strip(BLANKS) for text in each.levels]) for each in columns
    )
    attributes = _abi.pointers([new_attribute("column", column) for column in trimmed])
    titles = (text_of(name).strip(BLANKS) for name in names or ())
    header = None if names is None else string_array("a column's name", titles)
    return Context().collect(library.rgm_frame_write, len(columns), attributes, header)


def frame_column(name: object, values: Any) -> Column:
    """Cells that are not plain values, such as tuples or lists, become text as in a file."""
    try:
        return column_of(repr(name), values)
    except TypeError:
        return column_of(repr(name), [None if cell is None else str(cell) for cell in values])


def frame_text(frame: Any, header: bool, with_index: bool = False) -> bytes:
    columns = [frame_column(name, values) for name, values in frame.items()]
    names = list(frame.columns)
    if with_index:
        columns.insert(0, frame_column("index", frame.index.to_flat_index()))
        names.insert(0, "")
    return table_text(columns, names if header else None)


def has_named_index(frame: Any) -> bool:
    return any(name is not None for name in frame.index.names)


def node_text(frame: Any) -> bytes:
    """The ids are the column `id`; or else the index, if it holds labels; or else the first column.
    Unnamed integers in an index are the row numbers that sorting or filtering leaves."""
    has_id = any(str(name).lower() == "id" for name in frame.columns)
    if not has_id and (has_named_index(frame) or frame.index.dtype.kind not in "iu"):
        frame = frame.rename_axis("id").reset_index()
    return frame_text(frame, header=True)


def is_labelled_matrix(frame: Any) -> bool:
    """Whether the rows and the columns have the same labels, over nothing but numbers."""
    rows, columns = frame.index, frame.columns
    if len(rows) != len(columns) or (is_default_index(rows) and is_default_index(columns)):
        return False
    same = set(map(text_of, rows)) == set(map(text_of, columns))
    return same and all(kind.kind in "fiub" for kind in frame.dtypes)


def edge_text(
    frame: Any, format: str | None, header: bool | None, columns: Any
) -> tuple[bytes, str | None, bool | None, Any]:
    """The frame as a table, with the `format`, `header` and `columns` to read it by."""
    is_plain = is_default_index(frame.index) and is_default_index(frame.columns)
    if columns is None and format is None and is_labelled_matrix(frame):
        format = "matrix"
    if format == "matrix":
        labelled = not is_default_index(frame.index) or is_labelled_matrix(frame)
        named = labelled or not is_plain
        return frame_text(frame, named, labelled), format, named, columns
    if header is None:
        header = list(frame.columns) != list(range(len(frame.columns)))
    if columns is not None:
        return frame_text(frame, header), format, header, columns
    if frame.index.nlevels > 1 and has_named_index(frame):
        return frame_text(frame.reset_index(), True), format, True, columns
    # Rows that have labels of their own may be those of a two-mode matrix.
    labelled = has_named_index(frame) or frame.index.dtype.kind not in "iu"
    labelled &= len(frame) > 0 and all(kind.kind in "fiub" for kind in frame.dtypes)
    return frame_text(frame, header or labelled, labelled), format, header or labelled, columns


def in_rows(error: FormatError, header: bool) -> FrameError:
    """Rewrites the reader's "line N" as the frame's row, from 0. The first line of a frame's text
    names its separator, and the second may be its header."""
    first = 2 + header

    def row(line: re.Match[str]) -> str:
        return f"the frame, row {int(line[1]) - first}" if int(line[1]) >= first else "the frame"

    return FrameError(re.sub(r"^the frame, line (\d+)", row, str(error)))


def retyped(read: Attributes, frame: Any) -> dict[str, Column]:
    """Text cannot tell the reals 1.0 and 2.0, or the category "1", from integers. A frame can."""
    changes = {}
    for name, values in frame.items() if is_frame(frame) else ():
        name = text_of(name)
        if name not in read or (column := read._column(name)).type != INTEGER:
            continue
        given = frame_column(name, values)
        if given.type == REAL:
            changes[name] = Column(REAL, np.where(column.missing(), np.nan, column.data))
        elif given.type == CATEGORY:
            levels, codes = np.unique(column.data, return_inverse=True)
            codes = np.where(column.missing(), _abi.MISSING, codes)
            changes[name] = Column(CATEGORY, codes, list(map(str, levels.tolist())))
    return changes


def with_types_of(graph: "_graph.Graph", nodes: Any, edges: Any) -> "_graph.Graph":
    if not is_frame(nodes) and not is_frame(edges):
        return graph
    of_nodes, of_edges = (
        retyped(graph.node_attributes, nodes),
        retyped(graph.edge_attributes, edges),
    )
    if not of_nodes and not of_edges:
        return graph
    return graph.annotate(node_attributes=of_nodes, edge_attributes=of_edges)


def from_pandas(
    frame: Any, source: Hashable, target: Hashable, options: dict[str, Any]
) -> "_graph.Graph":
    if not is_frame(frame):
        raise TypeError(f"frame is of {type(frame)}; it must be a pandas DataFrame")
    if source is not None or target is not None:
        if "columns" in options:
            raise ArgumentError("give source and target, or columns, but not both")
        ends = [end for end in (source, target) if end is not None]
        if any(end in frame.index.names and end not in frame.columns for end in ends):
            frame = frame.reset_index()
        labels = list(frame.columns)
        for end in ends:
            if labels.count(end) != 1:
                listed = ", ".join(map(repr, labels))
                raise ArgumentError(f"{end!r} must name one of the frame's columns: {listed}")
        places = [
            usual if end is None else labels.index(end)
            for usual, end in enumerate((source, target))
        ]
        options = {**options, "columns": [place + 1 for place in places]}
    return _files.read(frame, **options)


def with_nodes(frame: Any, nodes: Iterable[Hashable], directed: bool) -> "_graph.Graph":
    """from_labels() of a frame."""
    if list(nodes):
        raise TypeError("for a frame and its nodes, use from_pandas(frame, nodes=...)")
    return _files.read(frame, directed=directed or None)


def put(columns: dict[str, Any], reserved: dict[str, Any]) -> dict[str, Any]:
    """Joins `reserved` and `columns`, adding underscores to a column's name if it is reserved."""
    joined = dict(reserved)
    for name, values in columns.items():
        free = name
        while free in joined or (free != name and free in columns):
            free += "_"
        if free != name:
            warn(f"The attribute {name!r} is renamed {free!r}, since that name has another use.")
        joined[free] = values
    return joined


def node_labels(graph: "_graph.Graph") -> NDArray[Any]:
    """The names, or else the numbers. A name may occur once in each mode."""
    if graph.names is None:
        return np.arange(graph.n)
    modes = [0] * graph.n if graph.modes is None else graph.modes.tolist()
    if len(set(graph.names)) < graph.n and len(set(zip(graph.names, modes, strict=True))) < graph.n:
        raise ArgumentError("two nodes share a name, and the conversion would merge them")
    return np.array(graph.names, object)


def matrix_frame(graph: "_graph.Graph") -> Any:
    labels, modes = node_labels(graph), graph.modes
    matrix = _matrices.to_scipy(graph, graph.weight_name is not None, modes is not None).toarray()
    rows, columns = (labels, labels) if modes is None else (labels[modes == 0], labels[modes == 1])
    return require("pandas").DataFrame(matrix, rows, columns)


def to_pandas(graph: "_graph.Graph", of: str) -> Any:
    if of == "matrix":
        return matrix_frame(graph)
    labels, modes = node_labels(graph), graph.modes
    if of == "nodes":
        attributes = graph.node_attributes
        own = {"id": labels} | ({} if modes is None else {"mode": modes.astype(np.int64) + 1})
    elif of == "edges":
        attributes = graph.edge_attributes
        sources, targets = graph.edges.T if graph.directed else _matrices.by_mode(graph)
        own = {"source": labels[sources], "target": labels[targets]}
    else:
        raise ArgumentError(f"of is {of!r}; it must be 'edges', 'nodes' or 'matrix'")
    columns = {name: column.to_pandas() for name, column in attributes._columns.items()}
    return require("pandas").DataFrame(put(columns, own), copy=False)
