"""Models: sampling, streaming and closed forms."""

import itertools
import math
from collections.abc import Generator, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi, _spec
from ._abi import GraphHandle, ModelHandle, ResultHandle, library
from ._context import READ_AHEAD, Context, Relay, Seed
from ._errors import ArgumentError
from ._formulas import Graphs, as_graphs, context_with
from ._graph import Graph, adopt_graph, graph_handle, output_options
from ._result import Result, result_of, warn_of_notes
from ._values import (
    Path,
    address,
    count_or_default,
    decode,
    encode,
    encode_path,
    flag,
    real_or_default,
    unsigned,
    view,
)

SHOWN_OF_SPEC = 100
# A model of more nodes takes long enough to sample that parsing it again costs little, and it may
# be too large to keep.
MOST_NODES_KEPT = 1000
PLAIN_TYPES = frozenset([int, float, bool, type(None)])


class Model:
    """An immutable probability law on graphs. Threads may share it.

    It is made from a spec, to which keywords may add: `Model("gnp n=100 p=0.1 directed")` is
    `Model("gnp", n=100, p=0.1, directed=True)`. A vector may be an array, or the Path of a column
    of numbers. `seed` serves only a vector that is drawn, as in `degrees=powerlaw:1000,2.5,2`.
    `graphs` has the graphs that a formula names, as in stats().
    """

    _handle: ModelHandle
    # What the spec does not say, for pickling: the arguments of rewiring() or null(), the chain's
    # length, the graph that the model was fitted to, and those that its formula names.
    _rewired: tuple[Graph, int] | None = None
    _null: tuple[Graph, str | None, float | None] | None = None
    _trials = 0
    _fitted_to: Graph | None = None
    _graphs: dict[str, Graph] | None = None

    def __init__(
        self, spec: str, /, *, graphs: Graphs | None = None, seed: Seed = None, **parameters: Any
    ) -> None:
        self._graphs = as_graphs(graphs)
        self._handle = parse(context_with(self._graphs, seed), spec, parameters)

    @staticmethod
    def rewiring(
        graph: Graph,
        *,
        keep_mutual: bool = False,
        keep_triads: bool = False,
        keep_connected: bool = False,
        loops: bool = False,
    ) -> "Model":
        """Uniform over the simple graphs with the degrees and modes of `graph`, and whatever else
        is kept. With `loops` each node may have one self-loop, which counts in its degrees."""
        flags = flag(_abi.KEEP_MUTUAL, keep_mutual) | flag(_abi.KEEP_TRIADS, keep_triads)
        flags |= flag(_abi.KEEP_CONNECTED, keep_connected) | flag(_abi.LOOPS, loops)
        return rewiring_model(graph, flags)

    @staticmethod
    def null(
        graph: Graph, null: str | None = None, trials_per_edge: float | None = None
    ) -> "Model":
        """The random graphs of any null of test(), such as "degrees,mixing(sex)". They have the
        nodes of `graph`, and the attributes of edges that the null keeps, such as weights."""
        options = _abi.options(
            "test",
            null_name=encode("null", null),
            trials_per_edge=real_or_default("trials_per_edge", trials_per_edge),
        )
        model = adopt_model(ModelHandle())
        Context().finish(library.rgm_model_of_null, graph_handle(graph), options, model._handle)
        model._null = graph, null, trials_per_edge
        return model

    def with_trials(self, trials: int) -> "Model":
        """A copy of a model that is sampled by a chain, with runs of this length (0: default)."""
        handle, trials = ModelHandle(), unsigned("trials", trials)
        Context().finish(library.rgm_model_with_trials, self._handle, trials, handle)
        copy = adopt_model(handle)
        copy._rewired, copy._trials = self._rewired, trials
        copy._fitted_to, copy._graphs = self._fitted_to, self._graphs
        return copy

    @cached_property
    def spec(self) -> str | None:
        """The spec that makes this model, or None for a graph's rewiring or null."""
        if self._rewired is not None or self._null is not None:
            return None
        return decode(Context().collect(library.rgm_model_write_spec, self._handle))

    @property
    def n(self) -> int:
        """The number of nodes."""
        return int(library.rgm_model_node_count(self._handle))

    @property
    def directed(self) -> bool:
        """Whether its graphs are directed."""
        return bool(library.rgm_model_flags(self._handle) & _abi.DIRECTED)

    @property
    def expected_edges(self) -> float:
        """The expected number of edges, with loops and repeats."""
        return float(library.rgm_model_expected_edges(self._handle))

    def sample(self, *, seed: Seed = None, threads: int | None = None) -> Graph:
        """Draws one graph. Warns if a chain was too short to forget where it began."""
        return draw(Context(seed, threads), self._handle)

    def samples(
        self, count: int | None = None, *, seed: Seed = None, threads: int | None = None
    ) -> Iterator[Graph]:
        """Yields `count` independent graphs, or ever more for None. The first is that of sample().
        For Model.rewiring() they are those of `rgm rewire --samples`."""
        return draw_many(Context(seed, threads), self._handle, count)

    def sample_report(
        self, *, seed: Seed = None, threads: int | None = None
    ) -> tuple[Graph, Result]:
        """The graph of sample(), and a report: `method`, and for a chain `mixed` and more."""
        context, graph, report = Context(seed, threads), GraphHandle(), ResultHandle()
        context.call(library.rgm_model_sample_report, self._handle, graph, report)
        return adopt_graph(graph, context.seed), Result(report, context.seed)

    def stream(
        self, *, seed: Seed = None, part: int = 0, parts: int = 1, threads: int | None = None
    ) -> Generator[NDArray[np.uint32], None, None]:
        """Yields one graph's edges in arrays of shape (k, 2), which the caller may keep. Parts 0 to
        parts-1 from one seed are, in order, the edges of sample(). Closing it stops the work."""
        return stream(self, seed=seed, part=part, parts=parts, threads=threads)

    def write(
        self,
        path: Path,
        format: str | None = None,
        *,
        header: bool = True,
        nodes_output: Path | None = None,
        seed: Seed = None,
        part: int = 0,
        parts: int = 1,
        threads: int | None = None,
    ) -> None:
        """Streams one graph, or a part of it, to a file, as `rgm generate` does. Its blocks or
        points go into GML, GraphML and GEXF, and into the table of nodes at `nodes_output`."""
        part, parts = checked_share(seed, part, parts)
        context, report = Context(seed, threads), ResultHandle()
        origin = {"spec": self.spec and self.spec.encode(), "part": part, "parts": parts}
        options = output_options(
            format, header, nodes_output, _abi.OUTPUT_SEED, seed=context.seed, **origin
        )
        context.finish(library.rgm_model_write, self._handle, encode_path(path), options, report)
        warn_of_notes(report)

    def points(self, *, seed: Seed) -> NDArray[np.float64]:
        """The positions, of shape (n, dimension), in a geometric model's graph from this seed."""
        table = result_of(Context(seed), library.rgm_model_points, self._handle)["points"]
        return np.column_stack(list(table.columns.values()))

    def theory(
        self,
        *,
        pair: tuple[int, int] | None = None,
        edges: int | None = None,
        graph: Graph | None = None,
        rows: int | None = None,
    ) -> Result:
        """The closed forms: the table `figures`, and the law of the `degrees` in up to `rows` rows.
        It adds the probability that a `pair` is joined, of so many `edges`, or of a `graph`."""
        source, target = (0, 0) if pair is None else pair
        options = _abi.options(
            "theory",
            flags=flag(_abi.THEORY_PAIR, pair is not None)
            | flag(_abi.THEORY_EDGES, edges is not None),
            source=unsigned("the pair's first node", source, 32),
            target=unsigned("the pair's second node", target, 32),
            edges=unsigned("edges", edges or 0),
            graph=None if graph is None else graph_handle(graph),
            rows=count_or_default("rows", rows),
        )
        return result_of(Context(), library.rgm_model_theory, self._handle, options)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._null is not None:
            return Model.null, self._null
        nodes = None if self._fitted_to is None else self._fitted_to.edge_subgraph([])
        return restore, (self.spec, self._rewired, self._trials, nodes, self._graphs)

    def __repr__(self) -> str:
        spec = self.spec or f"{'null' if self._null else 'rewiring'} of {self.n} nodes"
        return f"<rgm.Model: {spec[:SHOWN_OF_SPEC]}{'...' * (len(spec) > SHOWN_OF_SPEC)}>"


def adopt_model(handle: ModelHandle) -> Model:
    model = Model.__new__(Model)
    model._handle = handle
    return model


def rewiring_model(graph: Graph, flags: int) -> Model:
    model = adopt_model(ModelHandle())
    Context().finish(library.rgm_model_rewiring, graph_handle(graph), flags, model._handle)
    model._rewired = graph, flags
    return model


def restore(
    spec: str,
    rewired: tuple[Graph, int] | None,
    trials: int,
    fitted_to: Graph | None = None,
    graphs: dict[str, Graph] | None = None,
) -> Model:
    if rewired is None:
        model = adopt_model(parse(context_with(graphs, 0), spec, {}, fitted_to))
        model._fitted_to, model._graphs = fitted_to, graphs
    else:
        model = rewiring_model(*rewired)
    return model.with_trials(trials) if trials else model


def parse(
    context: Context,
    spec: str | Model,
    parameters: Mapping[str, Any],
    fitted_to: Graph | None = None,
) -> ModelHandle:
    if isinstance(spec, Model):
        if parameters:
            raise TypeError(
                f"a Model takes no further parameters, such as {next(iter(parameters))}"
            )
        return spec._handle
    text, vectors, graphs = _spec.build(spec, parameters)
    handle, values = ModelHandle(), None
    if vectors or graphs or fitted_to is not None:
        values = _abi.struct(
            "spec_values",
            vectors=_abi.pointers(list(map(address, vectors))),
            lengths=np.array(list(map(len, vectors)), np.uint64),
            vector_count=len(vectors),
            graphs=_abi.pointers(list(map(graph_handle, graphs))),
            graph_count=len(graphs),
            fitted_to=None if fitted_to is None else fitted_to._handle,
        )
    context.call(library.rgm_model_from_values, text, values, handle)
    return handle


def draw(context: Context, model: ModelHandle, is_last: bool = True) -> Graph:
    handle, report = GraphHandle(), ResultHandle()
    call = context.finish if is_last else context.call
    call(library.rgm_model_sample_report, model, handle, report)
    if library.rgm_result_note(report, 0) is not None:
        warn_of_notes(report)
    return adopt_graph(handle, context.seed)


def draw_many(context: Context, model: ModelHandle, count: int | None) -> Iterator[Graph]:
    numbers = itertools.count() if count is None else range(unsigned("count", count))
    return (draw(context, model, is_last=False) for _ in numbers)


def checked_share(seed: Seed, part: int, parts: int) -> tuple[int, int]:
    if parts != 1 and (seed is None or isinstance(seed, np.random.Generator)):
        raise TypeError("parts need one integer seed, so that they are all of one graph")
    return unsigned("part", part), unsigned("parts", parts, least=1)


def sample(
    spec: str | Model,
    /,
    *,
    graphs: Graphs | None = None,
    seed: Seed = None,
    threads: int | None = None,
    **parameters: Any,
) -> Graph:
    """Draws one graph from a model or a spec, as in `sample("gnm n=10 m=7", seed=1)` or
    `sample("gnm", n=10, m=7, seed=1)`. It is the graph that `rgm generate` gives for that seed."""
    context = context_with(graphs, seed, threads)
    return draw(context, parse(context, spec, parameters))


@lru_cache(maxsize=16, typed=True)
def kept_model(name: str, keys: tuple[str, ...], *values: object) -> ModelHandle:
    return parse(Context(), name, dict(zip(keys, values, strict=True)))


def sample_by_name(
    name: str, keys: tuple[str, ...], values: tuple[Any, ...], seed: Seed, threads: int | None
) -> Graph:
    """sample(), for a model whose first parameter is its number of nodes. A loop over small graphs
    would spend half its time on their spec, so the last few such models are kept."""
    if PLAIN_TYPES.issuperset(map(type, values)) and (values[0] or 0) <= MOST_NODES_KEPT:
        model = kept_model(name, keys, *values)
        return draw(Context(seed, threads), model)
    return sample(name, seed=seed, threads=threads, **dict(zip(keys, values, strict=True)))


def samples(
    spec: str | Model,
    count: int | None = None,
    /,
    *,
    graphs: Graphs | None = None,
    seed: Seed = None,
    threads: int | None = None,
    **parameters: Any,
) -> Iterator[Graph]:
    """Yields `count` independent graphs from a model that is prepared once, or ever more for None.
    They are the graphs that `rgm generate --samples` gives for that seed."""
    context = context_with(graphs, seed, threads)
    return draw_many(context, parse(context, spec, parameters), count)


def rewire(
    graph: Graph,
    *,
    null: str | None = None,
    trials_per_edge: float | None = None,
    keep_mutual: bool = False,
    keep_triads: bool = False,
    keep_connected: bool = False,
    loops: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph:
    """A graph from Model.rewiring(), or with `null` from Model.null(), on the nodes of `graph` with
    their names and attributes. Warns if the chain was too short to forget where it began."""
    if null is not None:
        if keep_mutual or keep_triads or keep_connected or loops:
            raise TypeError("with null=, name what to keep in it, as in null='mutual,connected'")
        return Model.null(graph, null, trials_per_edge).sample(seed=seed, threads=threads)
    model = Model.rewiring(
        graph,
        keep_mutual=keep_mutual,
        keep_triads=keep_triads,
        keep_connected=keep_connected,
        loops=loops,
    )
    if length := real_or_default("trials_per_edge", trials_per_edge):
        if not 0 < length < 2**64:
            raise ArgumentError(f"trials_per_edge is {length}; it must be above 0, and finite")
        model = model.with_trials(math.ceil(length * model.expected_edges))
    return model.sample(seed=seed, threads=threads)


def theory(
    spec: str | Model,
    /,
    *,
    pair: tuple[int, int] | None = None,
    edges: int | None = None,
    graph: Graph | None = None,
    rows: int | None = None,
    seed: Seed = None,
    **parameters: Any,
) -> Result:
    """The closed forms of a model or a spec. See Model.theory()."""
    model = adopt_model(parse(Context(seed), spec, parameters))
    return model.theory(pair=pair, edges=edges, graph=graph, rows=rows)


def stream(
    spec: str | Model,
    /,
    *,
    seed: Seed = None,
    part: int = 0,
    parts: int = 1,
    threads: int | None = None,
    **parameters: Any,
) -> Generator[NDArray[np.uint32], None, None]:
    """Yields the edges of sample(), or of one part of them, in arrays. See Model.stream()."""
    share = checked_share(seed, part, parts)
    context, relay = Context(seed, threads), Relay(READ_AHEAD)
    model = parse(context, spec, parameters)
    sink = relay.callback(
        "edge_sink", lambda ends, edges: view(None, ends, (edges, 2), "u4").copy()
    )
    return context.relay(relay, library.rgm_model_stream, model, *share, sink, None)
