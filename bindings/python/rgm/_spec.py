"""Turns keyword arguments into a spec. The library's parser does all the checking."""

import numbers
import os
import shlex
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._result import registry
from ._values import as_array, encode

known = cache(registry)


def flags_of(model: Mapping[str, Any]) -> list[str]:
    """The flag words in a row of the registry's table `models`."""
    return str(model["flags"]).replace(",", " ").split()


@cache
def flag_words() -> frozenset[str]:
    return frozenset(word for model in known().models for word in flags_of(model))


def build(spec: str, keywords: Mapping[str, Any]) -> tuple[bytes | None, list[NDArray[np.float64]]]:
    """The spec with the keywords added, and the vectors that its $0, $1, ... stand for."""
    if not isinstance(spec, str):
        raise TypeError(f"spec is {spec!r}; it must be a string, such as 'gnp n=100 p=0.1'")
    vectors: list[NDArray[np.float64]] = []
    for key, value in keywords.items():
        if value is None:
            continue
        if key in flag_words():
            spec += f" {key}" if value else ""
        elif type(value) is int or type(value) is float:
            spec += f" {key}={value!r}"
        elif isinstance(value, numbers.Integral | np.bool_):
            spec += f" {key}={int(value)}"
        elif isinstance(value, str):
            spec += f" {key}={shlex.quote(value)}"
        elif isinstance(value, os.PathLike):
            spec += f" {key}=@{shlex.quote(os.fsdecode(value))}"
        elif (array := as_array(value, np.float64)).ndim == 0:
            spec += f" {key}={float(array)!r}"
        else:
            spec += f" {key}=${len(vectors)}"
            vectors.append(array.ravel())
    return encode("spec", spec), vectors
