"""The part that each node and edge plays in small subgraphs. Orbits are numbered as in ORCA."""

from collections.abc import Iterable, Mapping
from ctypes import c_void_p, cast

from ._abi import library
from ._context import Context
from ._graph import Graph, graph_handle
from ._result import Result, result_of
from ._values import string_array, unsigned


def orbits(graph: Graph, size: int = 4, *, threads: int | None = None) -> Result:
    """Each node's graphlet degree vector, to `size` nodes (3 to 5), whatever the arcs' directions.
    The table `orbits` has `node`, and `o0` (the degree) to `o3`, `o14` or `o72`."""
    arguments = graph_handle(graph), unsigned("size", size, 32)
    return result_of(Context(0, threads), library.rgm_node_orbits, *arguments)


def edge_orbits(graph: Graph, size: int = 4, *, threads: int | None = None) -> Result:
    """The same for edges, to 3 or 4 nodes: `source`, `target`, and `e0` to `e1` or `e11`."""
    arguments = graph_handle(graph), unsigned("size", size, 32)
    return result_of(Context(0, threads), library.rgm_edge_orbits, *arguments)


def triad_roles(graph: Graph, *, threads: int | None = None) -> Result:
    """How often each node of a directed graph has each of the 30 roles in connected triads. In the
    table `orbits`, the column `030T.0` is node 0 of the feed-forward loop "0>1 0>2 1>2"."""
    return result_of(Context(0, threads), library.rgm_triad_roles, graph_handle(graph))


def graphlet_distances(
    graphs: Iterable[Graph] | Mapping[str, Graph], *, threads: int | None = None
) -> Result:
    """The graphlet correlation distance (GCD-11) of each two graphs. The table `distances` has
    `first`, `second` and `distance`, in the order of scipy.spatial.distance.pdist. The graphs are
    called by a mapping's keys, or else by their numbers."""
    named = dict(graphs if isinstance(graphs, Mapping) else enumerate(graphs))
    handles = (c_void_p * len(named))(*(cast(graph_handle(g), c_void_p) for g in named.values()))
    names = string_array("names", map(str, named))
    call = library.rgm_graphlet_distances
    return result_of(Context(0, threads), call, len(named), handles, names)


def graphlet_distance(first: Graph, second: Graph, *, threads: int | None = None) -> float:
    """GCD-11: 0 for two graphs whose nodes' roles go together alike, whatever their sizes."""
    return float(graphlet_distances([first, second], threads=threads).distances.distance[0])
