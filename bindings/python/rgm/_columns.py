"""Turns a sequence of any values into one of the library's four types of attribute, and back."""

import numbers
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._abi import AttributeHandle, library
from ._context import Context
from ._optional import require
from ._values import address, decode, encode, is_masked, string_array, vector, view

REAL, INTEGER = _abi.ATTRIBUTE_REAL, _abi.ATTRIBUTE_INTEGER
BOOLEAN, CATEGORY = _abi.ATTRIBUTE_BOOLEAN, _abi.ATTRIBUTE_CATEGORY
MISSING = _abi.MISSING

# By name, so that pandas need not be imported.
MISSING_TYPES = {"NoneType", "NAType", "NaTType", "MaskedConstant"}


class Column(NamedTuple):
    """An attribute's values as the library holds them: reals, or else integers with MISSING."""

    type: int
    data: NDArray[Any]
    levels: Sequence[str] = ()

    def missing(self) -> NDArray[np.bool_]:
        missing: NDArray[np.bool_] = (
            np.isnan(self.data) if self.type == REAL else self.data == MISSING
        )
        return missing

    def pick(self, indices: NDArray[Any]) -> "Column":
        """The values at `indices`, and a missing one where that is negative."""
        data = np.append(self.data, np.nan if self.type == REAL else MISSING)
        return self._replace(data=data[np.maximum(indices, -1)])

    def codes(self) -> NDArray[np.int64]:
        """A category's codes, with -1 for a missing one."""
        codes: NDArray[np.int64] = np.maximum(self.data, -1)
        return codes

    def to_numpy(self) -> NDArray[Any]:
        if self.type == REAL:
            return self.data
        if self.type == CATEGORY:
            values: NDArray[Any] = np.array([*self.levels, None], object)[self.codes()]
        else:
            values = self.data == 1 if self.type == BOOLEAN else self.data
        values.flags.writeable = False
        if self.type != CATEGORY and (missing := self.missing()).any():
            return np.ma.MaskedArray(values, missing)
        return values

    def to_list(self) -> list[Any]:
        """Python's own numbers and strings, with None for a missing value."""
        values: Any = self.to_numpy()
        if self.type == REAL and (missing := self.missing()).any():
            values = np.ma.MaskedArray(values, missing)
        listed: list[Any] = values.tolist()
        return listed

    def to_pandas(self) -> Any:
        pandas = require("pandas")
        if self.type == CATEGORY:
            return pandas.Categorical.from_codes(self.codes(), self.levels)
        if self.type == REAL or not (missing := self.missing()).any():
            return self.to_numpy().copy()
        if self.type == BOOLEAN:
            return pandas.arrays.BooleanArray(self.data == 1, missing)
        return pandas.arrays.IntegerArray(self.data.copy(), missing)


def is_missing(value: object) -> bool:
    return type(value).__name__ in MISSING_TYPES or value != value


def text_of(value: object) -> str:
    """A label as a file would hold it. pandas turns the integers of a column with gaps into reals,
    so a whole real is written as an integer."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return decode(value)
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)


def categories(codes: NDArray[Any], levels: Iterable[object]) -> Column:
    """A negative code is a missing value."""
    data = np.where(codes < 0, MISSING, codes.astype(np.int64, copy=False))
    return Column(CATEGORY, data, list(map(text_of, levels)))


def from_texts(values: Sequence[Any]) -> Column:
    codes = dict.fromkeys(values, -1)
    levels = [value for value in codes if type(value) is str or not is_missing(value)]
    codes.update(zip(levels, range(len(levels)), strict=True))
    return categories(np.fromiter(map(codes.__getitem__, values), np.int64, len(values)), levels)


def from_objects(name: str, values: Sequence[Any]) -> Column:
    every = set(map(type, values))
    kinds = {kind for kind in every if kind.__name__ not in MISSING_TYPES}
    for kind in kinds:
        if issubclass(kind, Iterable) and not issubclass(kind, str | bytes):
            raise TypeError(f"{name} holds a {kind.__name__}; it must hold numbers or text")
    if not all(issubclass(kind, numbers.Number | np.bool_) for kind in kinds):
        return from_texts(values)
    missing = None
    if kinds != every:
        gaps = every - kinds
        missing = np.array([type(value) in gaps for value in values])
        values = [0 if type(value) in gaps else value for value in values]
    if not kinds or not all(issubclass(kind, numbers.Integral | np.bool_) for kind in kinds):
        return from_array(name, np.array(values, np.float64), missing)
    if all(issubclass(kind, bool | np.bool_) for kind in kinds):
        return from_array(name, np.array(values, bool), missing)
    if max(-min(values), max(values)) >= 2**63:
        texts = from_texts(values)
        return (
            texts
            if missing is None
            else categories(np.where(missing, -1, texts.data), texts.levels)
        )
    return from_array(name, np.array(values, np.int64), missing)


def from_array(name: str, array: NDArray[Any], missing: NDArray[Any] | None) -> Column:
    kind = vector(name, array).dtype.kind
    if kind in "Mm":
        elapsed = array - np.datetime64(0, "s") if kind == "M" else array
        array, kind = elapsed / np.timedelta64(1, "s"), "f"
    if kind == "c":
        raise TypeError(f"{name} holds complex numbers; it must hold real numbers or text")
    if kind not in "fiub" or (kind == "u" and int(array.max(initial=0)) >= 2**63):
        return from_objects(
            name,
            np.ma.MaskedArray(array, missing).tolist() if missing is not None else array.tolist(),
        )
    data = np.ascontiguousarray(array, np.float64 if kind == "f" else np.int64)
    if missing is not None:
        data = np.where(missing, np.nan if kind == "f" else MISSING, data)
    return Column({"f": REAL, "b": BOOLEAN}.get(kind, INTEGER), data)


def from_pandas(name: str, series: Any) -> Column:
    series = require("pandas").Series(series, copy=False)
    dtype = series.dtype
    if dtype.name == "category":
        return categories(series.cat.codes.to_numpy(), dtype.categories.tolist())
    if dtype.kind == "M":
        # In nanoseconds, a date outside the years 1678 to 2261 would wrap around.
        return from_array(name, series.to_numpy("datetime64[us]"), None)
    if dtype.kind in "fiub" and hasattr(dtype, "numpy_dtype"):
        filled = series.to_numpy(dtype.numpy_dtype, na_value=dtype.numpy_dtype.type(0))
        return from_array(name, filled, series.isna().to_numpy())
    if dtype.kind != "O":
        return from_array(name, series.to_numpy(), None)
    if require("pandas").api.types.infer_dtype(series, skipna=True) == "string":
        codes, levels = series.factorize()
        return categories(codes, levels.tolist())
    return from_objects(name, series.astype(object).where(series.notna(), None).tolist())


def is_pandas(values: object) -> bool:
    return hasattr(values, "isna")


def column_of(name: str, values: Any) -> Column:
    """None, NaN, pandas' NA and a masked value are missing. A datetime64 is seconds since 1970."""
    if isinstance(values, Column):
        return values
    if isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"{name} is {values!r:.60}; it must be a sequence of values")
    if hasattr(values, "columns"):
        raise TypeError(f"{name} is a whole frame; it must be one column")
    if is_pandas(values):
        return from_pandas(name, values)
    if hasattr(values, "__array__"):
        array = np.asanyarray(values)
        return from_array(
            name, np.asarray(array), np.ma.getmaskarray(array) if is_masked(array) else None
        )
    return from_objects(name, values if isinstance(values, list) else list(values))


def new_attribute(name: str, column: Column) -> AttributeHandle:
    if column.type == CATEGORY:
        function = library.rgm_attribute_from_codes
        more: tuple[object, ...] = string_array(name, column.levels), len(column.levels)
    else:
        kind = {REAL: "reals", INTEGER: "integers", BOOLEAN: "booleans"}[column.type]
        function, more = getattr(library, f"rgm_attribute_from_{kind}"), ()
    data, handle = np.ascontiguousarray(column.data), AttributeHandle()
    spelled = encode("an attribute's name", name)
    Context().finish(function, spelled, address(data), len(data), *more, handle)
    return handle


def read_attribute(owner: object, attribute: int) -> Column:
    """A view of an attribute, which `owner` keeps alive."""
    kind, shape = (
        library.rgm_attribute_value_type(attribute),
        (library.rgm_attribute_length(attribute),),
    )
    if kind == REAL:
        return Column(kind, view(owner, library.rgm_attribute_reals(attribute), shape, "f8"))
    count = library.rgm_attribute_level_count(attribute)
    levels = [decode(library.rgm_attribute_level(attribute, code)) for code in range(count)]
    return Column(kind, view(owner, library.rgm_attribute_integers(attribute), shape, "i8"), levels)
