"""The projection of a two-mode graph onto one of its modes."""

from typing import Any, Literal

from . import _abi
from ._abi import GraphHandle, ResultHandle, library
from ._context import Context, Seed
from ._errors import ArgumentError
from ._graph import Graph, adopt_graph, graph_handle
from ._result import Result
from ._values import count_or_default, flag, real_or_default


def project(
    graph: Graph,
    mode: Literal[1, 2] = 1,
    *,
    null: Literal["beta", "degrees"] | None = None,
    samples: int | None = None,
    level: float | None = None,
    seed: Seed = None,
    threads: int | None = None,
    _backbone: GraphHandle | None = None,
) -> Result:
    """Tests whether each two nodes of one mode share more or fewer neighbours than the degrees
    explain, in the table `pairs`. Its `q` is corrected for all the pairs.

    null: "beta" keeps the degrees on average, and is exact and quick. "degrees" keeps them exactly,
        and is simulated. It is the default if `samples` is given.
    level: the false discovery rate that is significant, 0.05 by default.
    """
    null = null or ("beta" if samples is None else "degrees")
    if null not in ("beta", "degrees") or (null == "beta" and samples is not None):
        raise ArgumentError("null must be 'degrees', or 'beta' with no samples")
    options = _abi.options(
        "project",
        flags=flag(_abi.PROJECT_SIMULATE, null == "degrees"),
        mode=count_or_default("mode", mode),
        samples=count_or_default("samples", samples),
        level=real_or_default("level", level),
    )
    context, handle = Context(seed, threads), ResultHandle()
    context.finish(library.rgm_project, graph_handle(graph), options, handle, _backbone)
    return Result(handle, context.seed if null == "degrees" else None)


def backbone(graph: Graph, mode: Literal[1, 2] = 1, **options: Any) -> Graph:
    """The pairs that project() finds significant, as a graph on the nodes of that mode. An edge's
    weight is `shared`, and its `sign` is 1 for more than expected and -1 for fewer."""
    handle = GraphHandle()
    return adopt_graph(handle, project(graph, mode, **options, _backbone=handle).seed)
