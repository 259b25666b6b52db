"""Turns keyword arguments into a spec. The library's parser does all the checking."""

import numbers
import os
import shlex
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentError
from ._files import read
from ._graph import Graph
from ._result import registry
from ._values import as_array, check_same_index, encode

# The parameters that are a square matrix, row by row.
MATRICES = {"probabilities", "edges"}

known = cache(registry)


def flags_of(model: Mapping[str, Any]) -> list[str]:
    """The flag words in a row of the registry's table `models`."""
    return str(model["flags"]).replace(",", " ").split()


@cache
def flag_words() -> frozenset[str]:
    return frozenset(word for model in known().models for word in flags_of(model))


@cache
def keys_of_kind(*kinds: str) -> frozenset[str]:
    rows = known().parameters
    return frozenset(row["name"].replace("-", "_") for row in rows if row["kind"] in kinds)


def vector_of(key: str, array: NDArray[np.float64]) -> NDArray[np.float64]:
    """Flattening would take NetworkX's pairs (node, degree) for twice as many degrees."""
    is_matrix = key in MATRICES and array.shape == (len(array), len(array))
    is_line = array.size in (0, max(array.shape)) and array.shape != (1, 2)
    if not (is_matrix or is_line):
        raise TypeError(
            f"{key} has the shape {array.shape}; it must be a sequence of numbers, such as"
            " [degree for node, degree in G.degree()]"
        )
    return array.ravel()


def graph_argument(key: str, value: Any) -> Graph:
    if isinstance(value, Graph):
        return value
    if key in keys_of_kind("nodes"):
        return read(b"source,target\n", "csv", nodes=value, directed=False)
    return read(value)


def build(
    spec: str, keywords: Mapping[str, Any]
) -> tuple[bytes | None, list[NDArray[np.float64]], list[Graph]]:
    """The spec with the keywords added, and what its $0, $1, ... stand for."""
    if not isinstance(spec, str):
        raise TypeError(f"spec is {spec!r}; it must be a string, such as 'gnp n=100 p=0.1'")
    vectors: list[NDArray[np.float64]] = []
    graphs: list[Graph] = []
    flags = flag_words()
    for key, value in keywords.items():
        if value is None:
            continue
        if key in flags:
            if not value and key in spec.split():
                raise ArgumentError(f"{key} is {value!r}, but the spec says {key}")
            spec += f" {key}" if value else ""
        elif type(value) is int or type(value) is float:
            spec += f" {key}={value!r}"
        elif isinstance(value, numbers.Integral | np.bool_):
            spec += f" {key}={int(value)}"
        elif isinstance(value, str):
            spec += f" {key}={shlex.quote(value)}"
        elif key in keys_of_kind("graph", "nodes"):
            spec += f" {key}=${len(graphs)}"
            graphs.append(graph_argument(key, value))
        elif isinstance(value, os.PathLike):
            spec += f" {key}=@{shlex.quote(os.fsdecode(value))}"
        elif (array := as_array(key, value, np.float64)).ndim == 0:
            spec += f" {key}={float(array)!r}"
        else:
            spec += f" {key}=${len(vectors)}"
            vectors.append(vector_of(key, array))
    if len(vectors) > 1:
        check_same_index(keywords)
    return encode("spec", spec), vectors, graphs
