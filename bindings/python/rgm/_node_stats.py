"""Values for each node. All are of the simple graph, in which repeated edges add their weights."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._abi import library
from ._context import Context
from ._errors import ArgumentError
from ._graph import Graph, graph_handle
from ._result import Result, result_of
from ._values import Direction, address, direction_code


def coreness(graph: Graph) -> NDArray[np.int64]:
    """For each node, the greatest k for which it is in a subgraph whose degrees are k or more."""
    handle, values = graph_handle(graph), np.empty(graph.n, np.int64)
    Context().finish(library.rgm_coreness, handle, address(values))
    return values


def strengths(graph: Graph, direction: Direction = "all") -> NDArray[np.float64]:
    """For each node, the sum of the weights of its edges."""
    handle, values = graph_handle(graph), np.empty(graph.n)
    Context().finish(library.rgm_strengths, handle, direction_code(direction), address(values))
    return values


def weighted_clustering(
    graph: Graph, kind: Literal["barrat", "onnela"] = "barrat", *, threads: int | None = None
) -> NDArray[np.float64]:
    """Each node's weighted clustering: Barrat's, as in igraph, or Onnela's, as in NetworkX."""
    codes = {"barrat": _abi.BARRAT, "onnela": _abi.ONNELA}
    if kind not in codes:
        raise ArgumentError(f"kind is {kind!r}; it must be 'barrat' or 'onnela'")
    handle, values = graph_handle(graph), np.empty(graph.n)
    Context(0, threads).finish(
        library.rgm_weighted_clustering, handle, codes[kind], address(values)
    )
    return values


def node_table(graph: Graph, *, threads: int | None = None) -> Result:
    """The table `nodes`: each node's name, degree, coreness, strength and clustering."""
    return result_of(Context(0, threads), library.rgm_node_table, graph_handle(graph))
