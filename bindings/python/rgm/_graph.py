"""Graphs."""

from collections.abc import Hashable, Iterable, Mapping
from ctypes import c_void_p
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _abi, _annotate, _frames, _identity, _labels, _matrices, _packages
from ._abi import GraphHandle, ResultHandle, library
from ._attributes import Attributes, NodeValues, check_edge_order, node_names
from ._context import Context
from ._errors import ArgumentError, DataError
from ._result import Result, warn_of_notes
from ._values import (
    Direction,
    Numbers,
    Path,
    address,
    check_same_index,
    decode,
    direction_code,
    encode,
    encode_path,
    flag,
    name_array,
    unsigned,
    vector,
    view,
    whole_numbers,
)

OTHER_WAYS = "See also Graph.from_labels(), from_pandas(), from_scipy() and from_networkx()"


class Graph:
    """An immutable graph on the nodes 0 to n-1, with its self-loops and multi-edges, and perhaps
    names, attributes, a weight and two modes. Threads may share it.

    `edges` has a row (source, target) for each edge, and is copied. `n` is by default the number of
    `names`, or else the greatest node plus 1. For edges between labels, see from_labels(). The
    keywords are those of annotate(). `seed` is the seed that drew a sampled graph. `reading` is
    how read() read one: its `format`, a table's `source_column`, `target_column` and
    `weight_column`, and the notes.
    """

    _handle: GraphHandle
    seed: int | None = None
    reading: Result | None = None

    def __init__(
        self,
        edges: Numbers,
        n: int | None = None,
        directed: bool = False,
        names: Iterable[object] | None = None,
        *,
        node_attributes: Mapping[str, NodeValues | None] | None = None,
        edge_attributes: Mapping[str, Numbers | None] | None = None,
        weight: str | Numbers | None = None,
        modes: str | NodeValues | None = None,
    ) -> None:
        try:
            ends = whole_numbers("edges", edges, 32)
        except TypeError as error:
            raise TypeError(f"{error}. {OTHER_WAYS}") from None
        if ends.size and ends.shape[1:] != (2,):
            raise ArgumentError(
                f"edges has the shape {ends.shape}; it must be (edges, 2). {OTHER_WAYS}"
            )
        texts = None if names is None else name_array(names)
        if n is None:
            n = len(texts) if texts is not None else int(ends.max()) + 1 if ends.size else 0
        if texts is not None and len(texts) != n:
            raise ArgumentError(f"names has {len(texts)} values; it must have n = {n}")
        self._handle = GraphHandle()
        arguments = unsigned("n", n), address(ends), ends.size // 2, texts
        Context().finish(
            library.rgm_graph_new_named, *arguments, flag(_abi.DIRECTED, directed), self._handle
        )
        if not (node_attributes is edge_attributes is weight is modes is None):
            changes = node_attributes, edge_attributes, weight, modes
            self._handle = _annotate.annotate(adopt_graph(self._handle), *changes)

    @property
    def n(self) -> int:
        """The number of nodes."""
        return int(library.rgm_graph_node_count(self._handle))

    @property
    def m(self) -> int:
        """The number of edges, with loops and repeats."""
        return int(library.rgm_graph_edge_count(self._handle))

    @property
    def directed(self) -> bool:
        """Whether the edges are arcs."""
        return bool(library.rgm_graph_flags(self._handle) & _abi.DIRECTED)

    @property
    def edges(self) -> NDArray[np.uint32]:
        """A read-only view of shape (m, 2), with no copy, valid for as long as it is held."""
        return view(self._handle, library.rgm_graph_edges(self._handle), (self.m, 2), "u4")

    @cached_property
    def names(self) -> tuple[str, ...] | None:
        """Each node's name, or None if the graph has none."""
        return node_names(self._handle)

    @cached_property
    def node_attributes(self) -> Attributes:
        """Each node attribute by name, as an array. A sample's include its hidden structure."""
        return Attributes(self._handle, _abi.OF_NODES)

    @cached_property
    def edge_attributes(self) -> Attributes:
        """Each edge attribute by name, as an array in the order of `edges`."""
        return Attributes(self._handle, _abi.OF_EDGES)

    @property
    def weight_name(self) -> str | None:
        """The name of the edge attribute that is the weight, or None."""
        name = library.rgm_attribute_name(library.rgm_graph_weight(self._handle))
        return decode(name) if name else None

    @property
    def weights(self) -> NDArray[np.float64] | None:
        """A read-only view of each edge's weight, or None if the graph has none."""
        name = self.weight_name
        return None if name is None else self.edge_attributes[name]

    @property
    def two_mode(self) -> bool:
        """Whether the graph has two modes (is bipartite)."""
        return bool(library.rgm_graph_modes(self._handle))

    @property
    def modes(self) -> NDArray[np.uint8] | None:
        """A read-only view of each node's mode, 0 or 1, or None if the graph has one mode."""
        start = library.rgm_graph_modes(self._handle)
        return view(self._handle, start, (self.n,), "u1") if start else None

    def annotate(
        self,
        *,
        names: Iterable[object] | None = None,
        node_attributes: Mapping[str, NodeValues | None] | None = None,
        edge_attributes: Mapping[str, Numbers | None] | None = None,
        weight: str | Numbers | Literal[False] | None = None,
        modes: str | NodeValues | Literal[False] | None = None,
    ) -> "Graph":
        """A graph that shares these edges, with other names, attributes, weight or modes.

        The attributes are a dict of columns, or a DataFrame. Each replaces any of its name, and a
        column that is None drops one. A dict or a Series of nodes' values is matched by name, and
        an array by position. `weight` and `modes` are an attribute's name, or values, or False for
        none. Of the two values of `modes`, the lesser is the first mode.
        """
        for name, values in [("weight", weight), *getattr(edge_attributes, "items", tuple)()]:
            check_edge_order(repr(name), values)
        graph = self if names is None else adopt_graph(_annotate.rename(self, names))
        return adopt_graph(
            _annotate.annotate(graph, node_attributes, edge_attributes, weight, modes)
        )

    def without_attributes(self) -> "Graph":
        """A graph that shares these edges, names and modes, and has no attributes or weight."""
        flags = _abi.DROP_NODE_ATTRIBUTES | _abi.DROP_EDGE_ATTRIBUTES
        return adopt_graph(_annotate.changed(self._handle, flags=flags))

    def adjacency(
        self, direction: Direction = "out"
    ) -> tuple[NDArray[np.int64], NDArray[np.uint32]]:
        """Views (offsets, neighbors): node u's sorted neighbours are
        `neighbors[offsets[u]:offsets[u + 1]]`. The first call builds them."""
        starts, ends = c_void_p(), c_void_p()
        code = direction_code(direction)
        Context().finish(library.rgm_graph_adjacency, self._handle, code, starts, ends)
        offsets = view(self._handle, starts.value, (self.n + 1,), "i8")
        return offsets, view(self._handle, ends.value, (int(offsets[-1]),), "u4")

    def degrees(self, direction: Direction = "all") -> NDArray[np.int64]:
        """Each node's degree, with loops and repeats. An undirected loop counts twice."""
        degrees = np.empty(self.n, np.int64)
        code = direction_code(direction)
        Context().finish(library.rgm_graph_degrees, self._handle, code, address(degrees))
        return degrees

    def largest_component(self) -> "Graph":
        """The largest (weak) component. If nodes are lost, the others' names say who they were."""
        return graph_of(Context(), library.rgm_graph_largest_component, self._handle)

    def subgraph(self, nodes: Iterable[int] | Iterable[str] | Numbers) -> "Graph":
        """The subgraph that `nodes` induce, in their order and with their attributes. They are
        numbers (integers), names (strings) or a boolean mask. Nodes without names get their old
        ids as names."""
        chosen = _annotate.chosen_nodes(self, nodes)
        arguments = self._handle, address(chosen), len(chosen)
        return graph_of(Context(), library.rgm_graph_subgraph, *arguments)

    def edge_subgraph(self, edges: Numbers) -> "Graph":
        """All the nodes, and the `edges` of these numbers or in this boolean mask, as in
        `graph.edge_subgraph(graph.weights >= 2)`."""
        chosen = _annotate.chosen_edges(self, edges)
        arguments = self._handle, address(chosen), len(chosen)
        return graph_of(Context(), library.rgm_graph_edge_subgraph, *arguments)

    def simplify(self) -> "Graph":
        """The graph without self-loops, and with repeated edges merged. Their weights add up,
        except that an undirected edge listed once each way with one weight counts once. Categories
        that disagree become "mixed", and other attributes that disagree become missing."""
        return graph_of(Context(), library.rgm_graph_simplify, self._handle)

    def write(
        self,
        path: Path,
        format: str | None = None,
        *,
        header: bool = True,
        nodes_output: Path | None = None,
    ) -> None:
        """Writes a file, in the format that its name implies, and replaces an old one only once the
        new one is complete. Warns of what the format loses, such as attributes.
        `nodes_output` gets a table of the nodes, for read(nodes=...)."""
        report = ResultHandle()
        options = output_options(format, header, nodes_output)
        Context().finish(library.rgm_graph_write, self._handle, encode_path(path), options, report)
        warn_of_notes(report)

    def to_bytes(self, format: str = "edges", *, header: bool = True) -> bytes:
        """What write() would put in a file."""
        report = ResultHandle()
        options = output_options(format, header)
        data = Context().collect(
            library.rgm_graph_write_sink, self._handle, options, after=(report,)
        )
        warn_of_notes(report)
        return data

    @staticmethod
    def from_degrees(degrees: Numbers, in_degrees: Numbers | None = None) -> "Graph":
        """One fixed simple graph with these degrees, directed if `in_degrees` is given. Raises
        ArgumentError, with the reason, if there is none. For a random one, see configuration()."""
        return graph_of(Context(), library.rgm_graph_from_degrees, *sequences(degrees, in_degrees))

    @staticmethod
    def from_labels(
        pairs: Iterable[Any], *, nodes: Iterable[Hashable] = (), directed: bool = False
    ) -> "Graph":
        """A graph from pairs of labels. Nodes follow `nodes`, then their first appearance. Labels
        are told apart as in a file, so 1, 1.0 and " 1" are one node; and labels that are just 0 to
        n-1 are the nodes' numbers."""
        if hasattr(pairs, "columns"):
            return _frames.with_nodes(pairs, nodes, directed)
        return _labels.from_labels(pairs, nodes, directed)

    @staticmethod
    def from_networkx(graph: Any, *, weight: str | bool = True) -> "Graph":
        """A copy of any kind of NetworkX graph. Nodes are named str(label), unless the labels are
        just 0 to n-1. The attribute `bipartite` gives the modes. `weight` names the edge attribute
        that is the weight: by default `weight`, if there is one, and none for False."""
        return _packages.from_networkx(graph, weight)

    @staticmethod
    def from_igraph(graph: Any, *, weight: str | bool = True) -> "Graph":
        """A copy of an igraph graph. The vertex attribute `name` gives the names, and a boolean
        `type` the modes. `weight` is as for from_networkx()."""
        return _packages.from_igraph(graph, weight)

    @staticmethod
    def from_scipy(
        matrix: Any,
        *,
        directed: bool | None = None,
        multi: bool = False,
        weight: bool = False,
        two_mode: bool = False,
    ) -> "Graph":
        """A graph with an edge from i to j for each non-zero entry of a sparse or dense matrix. The
        entry is its weight with `weight`, or its number of copies with `multi`. By default it is
        directed unless symmetric. With `two_mode`, or if the matrix is not square, the rows are the
        first mode and the columns the second. A DataFrame is read by its labels."""
        return _matrices.from_scipy(matrix, directed, multi, weight, two_mode)

    @staticmethod
    def from_pandas(
        frame: Any, source: Hashable = None, target: Hashable = None, **options: Any
    ) -> "Graph":
        """What read() gives for a DataFrame of edges, or an adjacency frame, with its `options`.
        `source` and `target` are the labels of the ends' columns, where those are not clear.
        `nodes` may be a DataFrame too."""
        return _frames.from_pandas(frame, source, target, options)

    def to_networkx(self) -> Any:
        """A NetworkX graph on the names, or else the numbers; a multigraph if an edge repeats. The
        weight is also the attribute `weight`, and the modes are `bipartite`."""
        return _packages.to_networkx(self)

    def to_igraph(self) -> Any:
        """An igraph graph, with the names as `name`, the modes as `type`, and the weight also as
        `weight`."""
        return _packages.to_igraph(self)

    def to_scipy(self, *, weight: str | bool = False, two_mode: bool = False) -> Any:
        """A csr_array whose entry (i, j) counts the edges from i to j; a self-loop counts once.
        With `weight` it sums their weights, or the edge attribute of that name. With `two_mode`
        the rows are the first mode and the columns the second."""
        return _matrices.to_scipy(self, weight, two_mode)

    def to_pandas(self, of: Literal["edges", "nodes", "matrix"] = "edges") -> Any:
        """A DataFrame `of` the edges (`source`, `target` and their attributes), of the nodes (`id`,
        `mode` if there are two, and their attributes), or of the matrix of weights or counts."""
        return _frames.to_pandas(self, of)

    def __eq__(self, other: object) -> bool:
        """Equal graphs have the same nodes, names, direction, modes, attributes and weight, and the
        same edges in any order."""
        return isinstance(other, Graph) and _identity.are_equal(self, other)

    def __hash__(self) -> int:
        return hash((self.n, self.directed, np.sort(_identity.edge_keys(self)).tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"seed": self.seed, "annotations": _identity.annotations(self)}
        return Graph, (self.edges, self.n, self.directed, self.names), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.seed = state["seed"]
        if annotations := state.get("annotations"):
            self._handle = _identity.restore(adopt_graph(self._handle), **annotations)

    def __repr__(self) -> str:
        kind = ["directed" if self.directed else "undirected"]
        kind += ["two-mode"] * self.two_mode + ["weighted"] * (self.weight_name is not None)
        parts = [f"{', '.join(kind)}, {self.n} nodes, {self.m} edges"]
        for of, attributes in ("node", self.node_attributes), ("edge", self.edge_attributes):
            parts += [f"{of} attributes: {', '.join(attributes)}"] * bool(attributes)
        return f"<rgm.Graph: {'; '.join(parts)}>"


def adopt_graph(handle: GraphHandle, seed: int | None = None) -> Graph:
    graph = Graph.__new__(Graph)
    graph._handle = handle
    graph.seed = seed
    return graph


def graph_of(context: Context, function: Any, *arguments: object) -> Graph:
    handle = GraphHandle()
    context.finish(function, *arguments, handle)
    return adopt_graph(handle)


def graph_handle(graph: Graph) -> GraphHandle:
    if not isinstance(graph, Graph):
        raise TypeError(
            f"graph is of {type(graph)}; it must be an rgm.Graph,"
            " as from rgm.read(), rgm.Graph.from_networkx() or rgm.Graph.from_igraph()"
        )
    return graph._handle


def output_options(
    format: str | None,
    header: bool,
    nodes_output: Path | None = None,
    flags: int = 0,
    **fields: object,
) -> Any:
    flags |= flag(_abi.OUTPUT_NO_HEADER, not header)
    fields["nodes_output"] = None if nodes_output is None else encode_path(nodes_output)
    return _abi.options("output", format=encode("format", format), flags=flags, **fields)


def sequences(degrees: Numbers, in_degrees: Numbers | None) -> tuple[object, ...]:
    """The arguments n, degrees, in_degrees and flags. `.ctypes` keeps its array alive."""
    out = vector("degrees", whole_numbers("degrees", degrees, 64))
    if in_degrees is None:
        return len(out), out.ctypes, None, 0
    check_same_index({"degrees": degrees, "in_degrees": in_degrees})
    into = vector("in_degrees", whole_numbers("in_degrees", in_degrees, 64))
    if len(into) != len(out):
        raise ArgumentError(f"in_degrees has {len(into)} values; it must have {len(out)}")
    return len(out), out.ctypes, into.ctypes, _abi.DIRECTED


def is_graphical(degrees: Numbers, in_degrees: Numbers | None = None) -> bool:
    """Whether a simple graph has these degrees. Graph.from_degrees() says why not."""
    arguments = sequences(degrees, in_degrees)
    context = Context()
    try:
        context.call(library.rgm_check_graphical, *arguments)
    except DataError:
        return False
    return True
