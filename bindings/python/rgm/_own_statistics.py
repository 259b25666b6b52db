"""Tests of the caller's own statistics: Python functions of a graph, with one value or many."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from ctypes import POINTER, c_double, cast
from typing import Any, TypeAlias

import numpy as np

from ._abi import ResultHandle, library
from ._context import Context, Relay
from ._errors import ArgumentError
from ._graph import Graph, graph_handle, graph_of
from ._result import Result
from ._values import Numbers, address, string_array

Statistic: TypeAlias = Callable[[Graph], float | Numbers | Mapping[Any, float]]


def number(name: str, value: Any) -> float:
    try:
        return float("nan") if value is np.ma.masked else float(value)
    except (TypeError, ValueError):
        raise TypeError(f"the statistic {name} gave {value!r:.80}; it must give numbers") from None


def parts(answer: Any) -> Mapping[Any, Any] | None:
    """A function's many values by key or by index, or None if it gave one."""
    if isinstance(answer, Mapping):
        return answer
    if hasattr(answer, "to_dict"):
        return dict(answer.items())
    if isinstance(answer, list | tuple):
        return dict(enumerate(answer))
    if isinstance(answer, np.ndarray) and answer.ndim > 0:
        return {".".join(map(str, at)): answer[at] for at in np.ndindex(answer.shape)}
    return None


class Rows:
    """The rows of a test, which the functions' answers for the observed graph decide."""

    def __init__(self, answers: Mapping[str, Any], bare: bool) -> None:
        self.keys: dict[str, list[Any] | None] = {}
        self.names: list[str] = []
        for name, answer in answers.items():
            many = parts(answer)
            self.keys[name] = None if many is None else list(many)
            prefix = "" if bare and hasattr(answer, "items") else f"{name}."
            self.names += [name] if many is None else [f"{prefix}{key}" for key in many]

    def values(self, answers: Mapping[str, Any]) -> list[float]:
        values = []
        for name, answer in answers.items():
            keys, many = self.keys[name], parts(answer)
            if keys is None or many is None:
                fits = keys is None and many is None
            else:
                fits = isinstance(many, Counter) or many.keys() == set(keys)
            if not fits:
                raise ArgumentError(
                    f"the statistic {name} gave other values for a sample than for the graph; it"
                    " must always give the same number of them, under the same keys"
                )
            chosen = [answer] if many is None else [many[key] for key in keys or ()]
            values += [number(name, value) for value in chosen]
        return values


def graphs(
    context: Context, graph: Graph, names: list[str], options: object, result: ResultHandle
) -> Generator[tuple[Graph, Any], None, None]:
    """Yields the observed graph and then each sample, with the place for its values."""

    def capture(_context: int, sample: int, values: int) -> tuple[Graph, Any]:
        # A copy, since a function may keep the graph or a view of it.
        edges = np.arange(library.rgm_graph_edge_count(sample), dtype=np.uint64)
        arguments = sample, address(edges), len(edges)
        copy = graph_of(Context(), library.rgm_graph_edge_subgraph, *arguments)
        return copy, cast(values, POINTER(c_double))

    relay, texts = Relay(0), string_array("a statistic's name", names)
    callback = relay.callback("statistic_callback", capture)
    arguments = graph_handle(graph), len(texts), texts, callback, None, options, result
    return context.relay(relay, library.rgm_test_callback, *arguments)


def run_functions(
    context: Context, graph: Graph, functions: Mapping[str, Statistic], bare: bool, options: object
) -> Result:
    """With `bare`, a dict's keys alone name its values. The library needs the names before it gives
    the first graph, so a test starts again once a function proves to have many values."""
    names, result, rows = list(functions), ResultHandle(), None
    while not result:
        library.rgm_context_set_seed(context.handle, context.seed)
        with closing(graphs(context, graph, names, options, result)) as samples:
            for sample, room in samples:
                answers = {name: function(sample) for name, function in functions.items()}
                rows = rows or Rows(answers, bare)
                if rows.names != names:
                    names = rows.names
                    break
                for index, value in enumerate(rows.values(answers)):
                    room[index] = value
    return Result(result, context.seed)
