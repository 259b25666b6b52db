"""Fits of models, and their goodness of fit."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from . import _abi
from ._abi import ModelHandle, ResultHandle, library
from ._attributes import NodeValues, complete_column, ranks
from ._context import Context, Seed
from ._ergm import ErgmFit
from ._errors import ArgumentError, DataError
from ._formulas import Graphs, as_graphs, context_with
from ._graph import Graph, graph_handle
from ._model import Model, adopt_model, parse
from ._result import Fit, Result, result_of, warn
from ._values import (
    Numbers,
    address,
    as_array,
    count_or_default,
    encode,
    encode_list,
    flag,
    real_or_default,
    reals,
    whole_numbers,
)


def node_options(
    graph: Graph, times: str | NodeValues | None, partition: str | NodeValues | None
) -> dict[str, object]:
    """The fields of an options struct that give the nodes' times and blocks."""
    graph_handle(graph)
    fields: dict[str, object] = {}
    if isinstance(times, str):
        fields |= {"times_by": encode("times", times)}
    elif times is not None:
        column = complete_column(graph, "times", times)
        if column.levels:
            raise ArgumentError(
                f"times holds text, such as {column.levels[0]!r}; it must hold numbers"
            )
        fields |= {"times": column.data.astype(np.float64), "time_count": graph.n}
    if isinstance(partition, str):
        fields |= {"partition_by": encode("partition", partition)}
    elif partition is not None:
        column = complete_column(graph, "partition", partition)
        is_natural = not column.levels and np.all((column.data >= 0) & (column.data % 1 == 0))
        blocks = whole_numbers("partition", column.data, 64) if is_natural else ranks(column)
        fields |= {"partition": blocks, "partition_count": graph.n}
    return fields


class DegreeBlockFit(Fit):
    """A fit whose model is made on first use, since that can take longer than the fit."""

    _graph: Graph

    @cached_property
    def fitted(self) -> Model:  # type: ignore[override]
        blocks = node_options(self._graph, None, self["partition"]["block"])
        options = _abi.options("fit", flags=_abi.FIT_QUICK, **blocks)
        context, handle, made = Context(0), ResultHandle(), ModelHandle()
        context.call(library.rgm_fit, b"degree-block", self._graph._handle, options, handle, made)
        if not Result(handle, None)["model_matches"]:
            warn("No weights were found with which the model expects every degree and count.")
        model = adopt_model(made)
        model._fitted_to = self._graph
        return model


class PseudoFit(ErgmFit):
    """An ERGM's fit whose model is made on first use, since its pilot chains take far longer."""

    _graph: Graph
    _graphs: Graphs | None
    _constraints: str | None

    @cached_property
    def fitted(self) -> Model | None:  # type: ignore[override]
        estimates = self["parameters"]["estimate"]
        if np.isnan(estimates).any():
            return None
        context, made = context_with(self._graphs, 0), ModelHandle()
        options = _abi.options("ergm", constraints=encode("constraints", self._constraints))
        formula, coefficients = encode("formula", self["formula"]), reals("estimates", estimates)
        arguments = formula, address(coefficients), len(coefficients), self._graph._handle, options
        context.call(library.rgm_model_ergm, *arguments, made)
        model = adopt_model(made)
        model._fitted_to, model._graphs = self._graph, as_graphs(self._graphs)
        return model


def fit(
    model: str,
    graph: Graph,
    formula: str | None = None,
    *,
    ordered: bool = False,
    times: str | NodeValues | None = None,
    count_ties: bool = False,
    partition: str | NodeValues | None = None,
    pooled: Iterable[Graph] = (),
    graphs: Graphs | None = None,
    constraints: str | None = None,
    offsets: Numbers | None = None,
    missing: Graph | None = None,
    pseudo: bool = False,
    probabilities: bool = False,
    trace: bool = False,
    flat: bool = False,
    nested: bool = False,
    certainty: bool = False,
    level: float | None = None,
    samples: int | None = None,
    quick: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Fit:
    """Fits the model of this name; registry().estimators lists the names.

    ordered: the nodes' numbers are their order around the ring, or of arrival.
    times, partition: each node's time of arrival, or its block. Each is the name of a node
        attribute, a dict or a Series by the nodes' names, or an array in the nodes' order. A
        partition may also be a list of sets of names.
    flat, nested: for "block" and "degree-block", which find a partition if none is given: the
        description that it is to shorten. By default it is the nested one only where the flat one
        cannot resolve the blocks.
    certainty: adds to their table `partition` the probability of each node's block.
    count_ties: has no effect, since edges within one time always count in the degrees.
    pooled: further graphs that share the parameters of gnp or of an ERGM.
    level: that of the intervals (0.95). `quick` leaves out the costly ones, and an ERGM's
        log-likelihood.
    samples: the graphs drawn at each trial value of a fit by simulation.

    For "ergm", the result is an ErgmFit, and a warning says if it did not converge:

    formula: the terms, as in 'edges + nodematch("Grade") + gwesp(0.25, fixed=TRUE)'.
    graphs: the graphs or matrices that the formula names, as in stats().
    constraints: what every graph shares with this one, such as "edges" or "bd(maxout=6)".
    offsets: the coefficients of the offset() terms, in order.
    missing: a graph whose edges are the pairs that were not observed.
    pseudo: gives the maximum pseudo-likelihood estimate, with no simulation.
    probabilities, trace: add the tables of each pair's chance of a tie, and of the last chains.
    """
    name, own = (encode("model", model) or b"").replace(b"_", b"-"), graph_handle(graph)
    others = [graph_handle(other) for other in pooled]
    fixed = (
        None if offsets is None else reals("offsets", np.atleast_1d(as_array("offsets", offsets)))
    )
    options = _abi.options(
        "fit",
        flags=flag(_abi.FIT_ORDERED, ordered)
        | flag(_abi.FIT_QUICK, quick)
        | flag(_abi.FIT_COUNT_TIES, count_ties)
        | flag(_abi.FIT_PSEUDO, pseudo)
        | flag(_abi.FIT_PROBABILITIES, probabilities)
        | flag(_abi.FIT_TRACE, trace)
        | flag(_abi.FIT_FLAT, flat)
        | flag(_abi.FIT_NESTED, nested)
        | flag(_abi.FIT_CERTAINTY, certainty),
        level=real_or_default("level", level),
        samples=count_or_default("samples", samples),
        pooled=_abi.pointers(others),
        pooled_count=len(others),
        formula=encode("formula", formula),
        constraints=encode("constraints", constraints),
        offsets=fixed,
        offset_count=0 if fixed is None else len(fixed),
        missing=None if missing is None else graph_handle(missing),
        **node_options(graph, times, partition),
    )
    named = as_graphs(graphs)
    context, handle, fitted = context_with(named, seed, threads), ResultHandle(), ModelHandle()
    if name == b"degree-block":
        context.call(library.rgm_fit, name, own, options, handle, None)
        blocks = DegreeBlockFit(handle, context.seed)
        blocks._graph = graph
        return blocks
    is_lazy = pseudo and missing is None  # Only rgm_fit() gives a model its missing pairs.
    context.call(library.rgm_fit, name, own, options, handle, None if is_lazy else fitted)
    result: Fit
    if is_lazy:
        result = PseudoFit(handle, context.seed)
        result._graph, result._graphs, result._constraints = graph, named, constraints
    else:
        result = (ErgmFit if name == b"ergm" else Fit)(handle, context.seed)
        result.fitted = None
    if isinstance(result, ErgmFit) and not result["converged"]:
        warn(" ".join(result.notes))
    if fitted:
        result.fitted = adopt_model(fitted)
        result.fitted._fitted_to, result.fitted._graphs = graph, named
    return result


def gof(
    graph: Graph,
    model: Fit | Model | str,
    statistics: str | Iterable[str] | None = None,
    *,
    graphs: Graphs | None = None,
    missing: Graph | None = None,
    samples: int | None = None,
    seed: Seed = None,
    threads: int | None = None,
) -> Result:
    """Goodness of fit: where the graph's statistics fall among those of a model's graphs, in the
    table `goodness`.

    model: a fit, a Model, a spec, or the name of a model, which is then fitted.
    statistics: a formula. The bare names degree, idegree, odegree, b1degree, b2degree, esp, dsp,
        b1dsp, b2dsp and distance stand for whole distributions, and model for an ERGM's own terms.
        The default is the degrees, the shared partners, the distances and model.
    graphs: the graphs or matrices that the formula names, as in stats().
    missing: a graph of the pairs that were not observed, which are then left out of every graph.
        The default is those that an ERGM was fitted with.
    samples: 100 by default.
    """
    context = context_with(graphs, seed, threads)
    if isinstance(model, str) and "=" not in model:
        model = fit(model, graph, missing=missing, quick=True, seed=context.seed, threads=threads)
    if isinstance(model, Fit):
        if model.fitted is None:
            raise DataError(" ".join(["the estimates name no model to draw from.", *model.notes]))
        model = model.fitted
    options = _abi.options(
        "goodness",
        statistics=encode_list("statistics", statistics),
        samples=count_or_default("samples", samples),
        missing=None if missing is None else graph_handle(missing),
    )
    arguments = graph_handle(graph), parse(context, model, {}), options
    return result_of(context, library.rgm_goodness, *arguments, random=True)
