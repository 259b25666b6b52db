"""Reads graphs and columns of numbers."""

import os
from collections.abc import Sequence
from typing import IO, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _abi, _frames, _graph
from ._abi import GraphHandle, ResultHandle, library
from ._context import Context
from ._errors import ArgumentError, FormatError
from ._result import Result, read_table, warn_of_notes
from ._values import Path, encode, encode_list, encode_path, flag

# A path, an open file, a file's bytes, or a pandas DataFrame.
Source: TypeAlias = Path | bytes | IO[bytes] | IO[str] | Any


def either(name: str, choice: bool | None, opposite_name: str, opposite: bool) -> bool | None:
    """Messages advise the tool's switches, such as one_mode=True for two_mode=False."""
    if opposite and choice:
        raise ArgumentError(f"{name} and {opposite_name} contradict each other")
    return False if opposite else choice


def has_header(header: bool | None, first_row: str | None) -> bool | None:
    if first_row is None:
        return header
    if first_row not in ("header", "data") or header is not None:
        raise ArgumentError(
            f"first_row is {first_row!r}; it must be 'header' or 'data', in place of header"
        )
    return first_row == "header"


def choice_flag(choice: bool | None, yes: int, no: int) -> int:
    return 0 if choice is None else yes if choice else no


def contents(name: str, source: Any) -> bytes:
    data = source.read() if hasattr(source, "read") else source
    if isinstance(data, str):
        return data.encode("utf-8", "surrogateescape")
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(
            f"{name} is of {type(source)}; it must be a path, an open file, bytes or a DataFrame"
        )
    return bytes(data)


def node_table(nodes: Source) -> dict[str, object]:
    """The fields of rgm_input_options for a table of nodes."""
    if nodes is None:
        return {}
    if isinstance(nodes, str | os.PathLike):
        return {"nodes": encode_path(nodes)}
    data = _frames.node_text(nodes) if _frames.is_frame(nodes) else contents("nodes", nodes)
    return {"nodes_bytes": np.frombuffer(data, np.uint8), "nodes_size": len(data)}


def read(
    source: Source,
    format: str | None = None,
    *,
    nodes: Source = None,
    directed: bool | None = None,
    undirected: bool = False,
    two_mode: bool | None = None,
    one_mode: bool = False,
    two_mode_by: str | None = None,
    columns: str | Sequence[str | int] | None = None,
    header: bool | None = None,
    first_row: Literal["header", "data"] | None = None,
    weight: str | None = None,
    min_weight: float | None = None,
    fold_case: bool = False,
    no_attributes: bool = False,
    reverse: bool = False,
    ordered: bool = False,
    threads: int | None = None,
) -> "_graph.Graph":
    """Reads a graph from a path, an open file, a file's bytes (gzipped or not) or a DataFrame.

    The keywords are the tool's options. None lets the file decide the `format`, the direction, the
    modes and whether a table has a `header`. Whatever was assumed or left out comes as a warning of
    the class Note, and the graph's `reading` says which columns were the ends and the weight.

    nodes: a table of nodes, whose column `id`, or else its first, holds what the edges refer to.
        It gives the nodes' order and attributes, and adds those with no edge.
    two_mode: the sources, or the rows, are one mode and the targets another. `two_mode_by` takes
        the modes from a node attribute.
    first_row: "header" or "data", the same as `header` True or False.
    columns: the source, the target and perhaps the weight, by name or by number from 1.
    weight: the edge attribute that is the weight. `min_weight` drops the edges below it.
    fold_case: names that differ only in ASCII case are one node.
    ordered: the nodes' order matters, as for fit(ordered=True).
    """
    directed = either("directed", directed, "undirected", undirected)
    two_mode = either("two_mode", two_mode, "one_mode", one_mode)
    header = has_header(header, first_row)
    frame = source if _frames.is_frame(source) else None
    if frame is not None:
        source, format, header, columns = _frames.edge_text(frame, format, header, columns)
    options = _abi.options(
        "input",
        flags=choice_flag(directed, _abi.INPUT_DIRECTED, _abi.INPUT_UNDIRECTED)
        | choice_flag(two_mode, _abi.INPUT_TWO_MODE, _abi.INPUT_ONE_MODE)
        | choice_flag(header, _abi.INPUT_HEADER, _abi.INPUT_NO_HEADER)
        | flag(_abi.INPUT_MIN_WEIGHT, min_weight is not None)
        | flag(_abi.INPUT_FOLD_CASE, fold_case)
        | flag(_abi.INPUT_NO_ATTRIBUTES, no_attributes)
        | flag(_abi.INPUT_REVERSE, reverse)
        | flag(_abi.INPUT_ORDERED, ordered),
        format=encode("format", format),
        name=None if frame is None else b"the frame",
        columns=encode_list("columns", columns),
        weight=encode("weight", weight),
        min_weight=min_weight or 0.0,
        two_mode_by=encode("two_mode_by", two_mode_by),
        **node_table(nodes),
    )
    context, handle, report = Context(threads=threads), GraphHandle(), ResultHandle()
    if isinstance(source, str | os.PathLike):
        context.call(library.rgm_graph_read, encode_path(source), options, handle, report)
    else:
        data = contents("source", source)
        try:
            context.call(library.rgm_graph_read_memory, data, len(data), options, handle, report)
        except FormatError as error:
            raise error if frame is None else _frames.in_rows(error, bool(header)) from None
    warn_of_notes(report)
    graph = _frames.with_types_of(_graph.adopt_graph(handle), nodes, frame)
    graph.reading = Result(report)
    return graph


def read_column(
    path: Path,
    graph: "_graph.Graph | None" = None,
    *,
    format: str | None = None,
    columns: str | Sequence[str | int] | None = None,
    header: bool | None = None,
    first_row: Literal["header", "data"] | None = None,
    categories: bool = False,
) -> NDArray[Any]:
    """Reads numbers from a list, a table, or a Pajek partition or vector. With a `graph` it gives
    one for each node, matched by label if the rows have labels, and `categories` then allows text,
    as for fit(partition=...)."""
    header = has_header(header, first_row)
    options = _abi.options(
        "input",
        flags=choice_flag(header, _abi.INPUT_HEADER, _abi.INPUT_NO_HEADER)
        | flag(_abi.INPUT_CATEGORIES, categories),
        format=encode("format", format),
        columns=encode_list("columns", columns),
    )
    name, result = encode_path(path), ResultHandle()
    if graph is None:
        Context().finish(library.rgm_column_read, name, options, result)
    else:
        handle = _graph.graph_handle(graph)
        Context().finish(library.rgm_column_read_for_nodes, name, handle, options, result)
    warn_of_notes(result)
    values = read_table(result, b"values").columns.get("value", np.empty(0))
    names = read_table(result, b"categories").columns.get("name")
    return values if names is None else names[values.astype(np.intp)]
