"""Censuses of small subgraphs, and their instances."""

from collections.abc import Sequence
from typing import Any

from . import _abi
from ._abi import library
from ._context import Context, Seed
from ._graph import Graph, graph_handle
from ._result import Result, result_of
from ._values import encode, encode_list, flag, real_or_default, unsigned

Signs = str | Sequence[object]


def census_fields(
    node_colors: str | None, edge_colors: str | None, signs: Signs | None, fraction: float | None
) -> dict[str, Any]:
    """The options that a census and a test share."""
    return {
        "node_colors": encode("node_colors", node_colors),
        "edge_colors": encode("edge_colors", edge_colors),
        "signs": encode_list("signs", signs),
        "fraction": real_or_default("fraction", fraction),
    }


def census(
    graph: Graph,
    size: int = 3,
    *,
    all_triads: bool = False,
    induced: bool = True,
    node_colors: str | None = None,
    edge_colors: str | None = None,
    signs: Signs | None = None,
    fraction: float | None = None,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """Counts each connected class of `size` nodes (3 to 8), in the table `motifs`.

    `all_triads` adds the disconnected triads; without `induced` every copy counts. `node_colors`
    and `edge_colors` name attributes that split the classes, and `signs` is the two edge colours
    that activate and repress, if they are not usual ones. With a `fraction`, the counts are
    estimated from that share of the subgraphs, with `observed_error`.
    """
    flags = flag(_abi.CENSUS_ALL_TRIADS, all_triads) | flag(_abi.CENSUS_NON_INDUCED, not induced)
    fields = census_fields(node_colors, edge_colors, signs, fraction)
    options = _abi.options("census", flags=flags, **fields)
    arguments = graph_handle(graph), unsigned("size", size, 32), options
    random = fraction is not None
    context = Context(seed if random else 0, threads)
    return result_of(context, library.rgm_motif_census, *arguments, random=random)


def instances(
    graph: Graph,
    motif: int | str,
    size: int | None = None,
    *,
    limit: int = 1_000_000,
    induced: bool = True,
    node_colors: str | None = None,
    edge_colors: str | None = None,
    signs: Signs | None = None,
    fraction: float | None = None,
    seed: Seed = None,
) -> Result:
    """Lists the subgraphs of one class, in the table `instances`: `node1`, `node2`, ... are the
    nodes 0, 1, ... of the class's `edges`.

    `motif` is an `id`, `name` or `class` from census(), or a signed loop such as "C1". The size is
    by default the least that has it. A `limit` of 0 lists all, and `complete` says whether any was
    left out. The other options are those of census().
    """
    fields = census_fields(node_colors, edge_colors, signs, fraction)
    options = _abi.options("census", flags=flag(_abi.CENSUS_NON_INDUCED, not induced), **fields)
    nodes = 0 if size is None else unsigned("size", size, 32)
    text = motif if isinstance(motif, str) else str(unsigned("motif", motif))
    arguments = graph_handle(graph), nodes, encode("motif", text), options, unsigned("limit", limit)
    random = fraction is not None
    context = Context(seed if random else 0)
    return result_of(context, library.rgm_motif_instances, *arguments, random=random)
