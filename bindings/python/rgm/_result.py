"""Results and their tables."""

import re
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import count, takewhile
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _abi, _html, _plot
from ._abi import ResultHandle, library
from ._context import Context
from ._errors import Note
from ._optional import require
from ._values import decode, view

if TYPE_CHECKING:
    from ._model import Model

LAYOUTS = (_abi.LAYOUT_TEXT, _abi.LAYOUT_JSON, _abi.LAYOUT_TSV)
SHOWN_ROWS = 20


class Table:
    """Named columns of one length. `table["z"]` and `table.z` are a column, as a read-only array;
    `table[0]` is a row, as a dict; `table[:5]` is a table; and iterating gives the rows."""

    def __init__(self, columns: dict[str, NDArray[Any]]) -> None:
        self.columns = columns
        for column in columns.values():
            column.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.columns,)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def __getitem__(self, key: str | int | slice) -> Any:
        if isinstance(key, str):
            return look_up(self.columns, key, KeyError)
        if isinstance(key, slice):
            return Table({name: column[key] for name, column in self.columns.items()})
        if not -len(self) <= key < len(self):
            raise IndexError(f"row {key} is not among the table's {len(self)}")
        return {name: column.item(key) for name, column in self.columns.items()}

    def __getattr__(self, name: str) -> NDArray[Any]:
        column: NDArray[Any] = look_up(self.columns, name, AttributeError)
        return column

    def __contains__(self, name: object) -> bool:
        return name in self.columns

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (self[row] for row in range(len(self)))

    def __repr__(self) -> str:
        columns = [
            [name, *map(_html.cell_text, column[:SHOWN_ROWS].tolist())]
            for name, column in self.columns.items()
        ]
        padded = [[cell.rjust(max(map(len, cells))) for cell in cells] for cells in columns]
        lines = ["  ".join(row) for row in zip(*padded, strict=True)]
        return "\n".join(lines + [f"... {len(self)} rows in all"] * (len(self) > SHOWN_ROWS))

    def _repr_html_(self, name: str = "") -> str:
        cut = f"the first {SHOWN_ROWS} of {len(self)} rows" * (len(self) > SHOWN_ROWS)
        rows = zip(*(column[:SHOWN_ROWS].tolist() for column in self.columns.values()), strict=True)
        return _html.table(self.columns, rows, ": ".join(filter(None, [name, cut])))

    def to_pandas(self) -> Any:
        """A copy as a DataFrame. Counts become int64 where they fit, so they subtract safely."""

        def signed(column: NDArray[Any]) -> NDArray[Any]:
            fits = column.dtype == np.uint64 and int(column.max(initial=0)) < 2**63
            return column.astype(np.int64) if fits else column

        columns = {name: signed(column) for name, column in self.columns.items()}
        return require("pandas").DataFrame(columns, copy=True)


def look_up(items: Mapping[str, Any], name: str, error: type[Exception]) -> Any:
    if name not in items:
        raise error(f"there is no {name!r}; the names are {', '.join(items)}")
    return items[name]


def listed(function: Callable[..., bytes], *arguments: object) -> list[bytes]:
    """function(arguments..., 0), function(arguments..., 1) and so on, up to the first NULL."""
    texts = (function(*arguments, index) for index in count())
    return list(takewhile(lambda text: text is not None, texts))


def read_text(handle: ResultHandle, table: bytes | None, name: bytes, row: int) -> str | None:
    text = library.rgm_result_text(handle, table, name, row)
    return None if text is None else decode(text)


def read_value(handle: ResultHandle, name: bytes) -> Any:
    kind = library.rgm_result_column_type(handle, None, name)
    if kind == _abi.TYPE_TEXT:
        return read_text(handle, None, name, 0)
    if kind == _abi.TYPE_REAL:
        return library.rgm_result_real(handle, None, name, 0)
    number = library.rgm_result_integer(handle, None, name, 0)
    return bool(number) if kind == _abi.TYPE_BOOLEAN else number


def read_column(handle: ResultHandle, table: bytes, name: bytes, rows: int) -> NDArray[Any]:
    kind = library.rgm_result_column_type(handle, table, name)
    if kind == _abi.TYPE_TEXT:
        column = np.array([read_text(handle, table, name, row) for row in range(rows)], object)
    else:
        start = library.rgm_result_column_data(handle, table, name)
        column = view(handle, start, (rows,), "f8" if kind == _abi.TYPE_REAL else "u8")
        if kind == _abi.TYPE_BOOLEAN:
            column = column.astype(bool)
    return column


def read_table(handle: ResultHandle, table: bytes) -> Table:
    rows = library.rgm_result_row_count(handle, table)
    names = listed(library.rgm_result_column_name, handle, table)
    return Table({decode(name): read_column(handle, table, name, rows) for name in names})


def warn(note: str) -> None:
    """The warning names the line that called the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("rgm."):
        frame, level = frame.f_back, level + 1
    warnings.warn(note, Note, stacklevel=level)


def warn_of_notes(report: ResultHandle) -> None:
    index = 0
    while (note := library.rgm_result_note(report, index)) is not None:
        warn(decode(note))
        index += 1


class Result(Mapping[str, Any]):
    """Named values and tables, by key or as attributes: `result["triangles"]`, `result.motifs`.

    An undefined number is NaN, and undefined text None. Printing it gives what the tool prints.
    `seed` is the seed that gives this result again, or None if the call takes none.
    """

    def __init__(self, handle: ResultHandle, seed: int | None = None) -> None:
        self._handle = handle
        self._texts: dict[int, str] = {}
        self.seed = seed

    @cached_property
    def _items(self) -> dict[str, Any]:
        handle = self._handle
        names = listed(library.rgm_result_column_name, handle, None)
        tables = listed(library.rgm_result_table_name, handle)
        return {decode(name): read_value(handle, name) for name in names} | {
            decode(name): read_table(handle, name) for name in tables
        }

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Sentences that the reader of the figures should see, such as what was left out."""
        return tuple(map(decode, listed(library.rgm_result_note, self._handle)))

    @property
    def tables(self) -> dict[str, Table]:
        """The tables alone."""
        return {name: item for name, item in self.items() if isinstance(item, Table)}

    def __getitem__(self, name: str) -> Any:
        return look_up(self._items, name, KeyError)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return look_up(self._items, name, AttributeError)

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.to_json() == other.to_json()

    def _text(self, layout: int) -> str:
        if layout not in self._texts:
            text = Context().collect(library.rgm_result_write, self._handle, layout)
            self._texts[layout] = decode(text)
        return self._texts[layout]

    def __repr__(self) -> str:
        text = self._text(_abi.LAYOUT_TEXT).rstrip("\n")
        if "distribution" in self.tables:
            # A line for each sample would bury the answer.
            summary = f"\n\ndistribution: a table of {len(self['distribution'])} samples"
            text = re.sub(r"\n\ndistribution:(\n.+)*", summary, text)
        return "\n".join([text, *(f"Note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        tables = self.tables
        values = [item for item in self.items() if item[0] not in tables]
        parts = [
            table._repr_html_(name) for name, table in tables.items() if name != "distribution"
        ]
        parts += [_html.table(["name", "value"], values)] * bool(values)
        return "".join([*(_html.paragraph(f"Note: {note}") for note in self.notes), *parts])

    def plot(self, table: str | None = None, *, ax: Any = None) -> Any:
        """Draws the main table, or another, with matplotlib: z-scores, estimates, goodness of fit,
        a comparison, a sweep, a power law's `curve` or degrees. It draws on `ax`, or on a new
        figure, and returns the axes. For a plot of several panels both are a list of axes."""
        return _plot.plot(self, table, ax)

    def to_json(self) -> str:
        """One JSON object, as `rgm --json` prints it."""
        return self._text(_abi.LAYOUT_JSON)

    def to_tsv(self) -> str:
        """The named values and then each table, as `rgm --tsv` prints them."""
        return self._text(_abi.LAYOUT_TSV)

    def to_pandas(self, table: str | None = None) -> Any:
        """A table as a DataFrame: by default the first, or else the named values as one row."""
        tables = self.tables
        if table is None and not tables:
            return require("pandas").DataFrame([dict(self)])
        return look_up(tables, next(iter(tables)) if table is None else table, KeyError).to_pandas()

    def __getstate__(self) -> dict[str, Any]:
        # The library cannot rebuild a result, so a copy carries all that the handle could give.
        texts = {layout: self._text(layout) for layout in LAYOUTS}
        state = {**vars(self), "_items": self._items, "notes": self.notes, "_texts": texts}
        state.pop("_handle", None)
        return state


class Fit(Result):
    """The result of fit(). `fitted` is the fitted model, or None if the estimates name none."""

    fitted: "Model | None"

    @property
    def estimates(self) -> dict[str, float]:
        """Each parameter's estimate, by name. The table `parameters` also has the intervals."""
        return {row["name"]: row["estimate"] for row in self["parameters"]}


def result_of(context: Context, function: Any, *arguments: object, random: bool = False) -> Result:
    """Calls a function whose last argument is the result that it makes."""
    handle = ResultHandle()
    context.finish(function, *arguments, handle)
    return Result(handle, context.seed if random else None)


def registry() -> Result:
    """What the library knows by name: the tables `models`, `parameters`, `estimators`, `terms` and
    the default `statistics`."""
    return result_of(Context(), library.rgm_registry)
