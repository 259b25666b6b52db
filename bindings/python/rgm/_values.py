"""Carries values across the ABI. ctypes would wrap an integer, or cut a string, in silence."""

import ctypes
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi
from ._errors import ArgumentError

Path: TypeAlias = str | os.PathLike[str]
Numbers: TypeAlias = ArrayLike | Iterable[Any]
Direction: TypeAlias = Literal["out", "in", "all"]
DIRECTIONS = {"out": _abi.OUT, "in": _abi.IN, "all": _abi.ALL}


def unsigned(name: str, value: Any, bits: int = 64, least: int = 0) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        if not (isinstance(value, float) and value.is_integer()):
            raise TypeError(f"{name} is {value!r}; it must be a whole number") from None
        number = int(value)
    if number < least or number >> bits:
        raise ArgumentError(f"{name} is {number}; it must be from {least} to 2^{bits}-1")
    return number


def count_or_default(name: str, value: int | None) -> int:
    """In C zero means the default, so a caller's own zero must not pass for it."""
    return 0 if value is None else unsigned(name, value, least=1)


def real_or_default(name: str, value: float | None) -> float:
    if value == 0:
        raise ArgumentError(f"{name} is 0; it must be above 0, or None for the default")
    return 0.0 if value is None else float(value)


def flag(bit: int, wanted: object) -> int:
    return bit if wanted else 0


def direction_code(direction: Direction) -> int:
    if direction not in DIRECTIONS:
        raise ArgumentError(f"direction is {direction!r}; it must be 'out', 'in' or 'all'")
    return DIRECTIONS[direction]


def encode(name: str, text: str | None) -> bytes | None:
    if text is None:
        return None
    if not isinstance(text, str):
        raise TypeError(f"{name} is {text!r}; it must be a string")
    if "\0" in text:
        raise ArgumentError(f"{name} is {text!r}; it must have no NUL character")
    return text.encode("utf-8", "surrogateescape")


def encode_list(name: str, words: str | Iterable[object] | None) -> bytes | None:
    if words is None or isinstance(words, str):
        return encode(name, words)
    return encode(name, ",".join(map(str, words)))


def encode_path(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ArgumentError(f"path is {path!r}; it must have no NUL character")
    return encoded


def decode(text: bytes) -> str:
    return text.decode("utf-8", "surrogateescape")


def name_array(names: Iterable[object]) -> "ctypes.Array[ctypes.c_char_p]":
    if isinstance(names, Mapping):
        raise TypeError("names is a mapping; it must be a sequence in the nodes' order")
    return string_array("a name", names)


def string_array(name: str, texts: Iterable[object]) -> "ctypes.Array[ctypes.c_char_p]":
    """A C array of the texts, all in one buffer, which it keeps alive."""
    words = list(map(str, texts))
    joined = "\0".join(["", *words]).encode("utf-8", "surrogateescape")
    # A bytes object ends in a zero byte of its own.
    buffer = np.frombuffer(joined, np.uint8)
    starts = np.flatnonzero(buffer == 0)
    if len(starts) != len(words):
        encode(name, next(word for word in words if "\0" in word))
    starts += buffer.ctypes.data + 1
    array: Any = (ctypes.c_char_p * len(words)).from_buffer(starts.data)
    array.kept = joined
    return array  # type: ignore[no-any-return]


def is_masked(values: object) -> bool:
    """Whether an array, or a row in a list, has masked values."""
    if isinstance(values, list | tuple) and values and isinstance(values[0], np.ndarray):
        return any(map(is_masked, values))
    return (
        type(values) is not np.ndarray
        and isinstance(values, np.ndarray)
        and np.ma.is_masked(values)
    )


def as_array(name: str, values: Numbers, kind: type[np.generic] | None = None) -> NDArray[Any]:
    """NumPy alone would ignore a mask, and take a generator or a dict's values for one object."""
    if is_masked(values):
        raise ArgumentError(f"{name} has masked values; fill them, or leave them out")
    if isinstance(values, Mapping):
        raise TypeError(f"{name} is a mapping; it must be a sequence, such as its .values()")
    if isinstance(values, Iterable) and not hasattr(values, "__getitem__"):
        values = list(values)
    return np.asarray(values, kind, order="C")


def check_same_index(vectors: Mapping[str, Any]) -> None:
    """`degrees` and `in_degrees`, or the like, are paired by position, which is wrong for Series
    whose nodes are in different orders."""
    for name, values in vectors.items():
        pair: tuple[Any, Any] = values, vectors.get(f"in_{name}")
        indexes = [each.index for each in pair if hasattr(each, "iloc")]
        if len(indexes) == 2 and not indexes[0].equals(indexes[1]):
            raise ArgumentError(f"{name} and in_{name} have different indexes; align them first")


def whole_numbers(name: str, values: Numbers, bits: int) -> NDArray[Any]:
    array = as_array(name, values)
    wanted = np.dtype(f"u{bits // 8}")
    if array.size and array.dtype != wanted:
        if array.dtype.kind not in "iuf":
            raise TypeError(f"{name} has the type {array.dtype}; it must hold whole numbers")
        if array.dtype.kind == "f" and not np.all(np.isfinite(array) & (array == np.floor(array))):
            raise ArgumentError(f"{name} must hold whole numbers")
        unsigned(f"the least of {name}", int(array.min()), bits)
        unsigned(f"the greatest of {name}", int(array.max()), bits)
    return np.asarray(array, wanted, order="C")


def vector(name: str, array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim != 1:
        raise ArgumentError(f"{name} has the shape {array.shape}; it must have one dimension")
    return array


def reals(name: str, values: Numbers) -> NDArray[np.float64]:
    return vector(name, as_array(name, values, np.float64))


def address(array: NDArray[Any] | None) -> int | None:
    return None if array is None else array.ctypes.data


class Borrowed:
    """The base of a view. It keeps the memory's owner alive."""

    __slots__ = ("__array_interface__", "owner")
    __array_interface__: dict[str, object]
    owner: object


def view(owner: object, start: int | None, shape: tuple[int, ...], kind: str) -> NDArray[Any]:
    """A read-only array on the library's memory, valid for as long as it is held."""
    if not start:
        return np.frombuffer(b"", kind).reshape(shape)
    base = Borrowed()
    base.owner = owner
    base.__array_interface__ = {"data": (start, True), "shape": shape, "typestr": f"={kind}"}
    return np.asarray(base)
