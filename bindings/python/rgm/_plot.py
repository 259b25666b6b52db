"""Draws a result's main table with matplotlib. Nothing is computed here that the result lacks."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from ._errors import ArgumentError
from ._optional import require

if TYPE_CHECKING:
    from ._result import Result, Table

SIGNIFICANCE_LEVEL = 0.05
MOST_ROWS = 40
PANELS_ACROSS = 3
OBSERVED, EXPECTED = "black", "C0"


def plain(name: object) -> str:
    """matplotlib would take the text between two dollar signs for a formula."""
    text = str(name).encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    return text.replace("$", r"\$")


def panels(given: Any, count: int = 1, rows: int = 0) -> list[Any]:
    """`count` axes: those given, or those of a new figure, which is tall enough for `rows`."""
    if given is not None:
        axes = list(np.ravel(given))
        if len(axes) < count:
            raise ArgumentError(f"this plot has {count} panels, and ax has {len(axes)}")
        return axes[:count]
    across = min(count, PANELS_ACROSS)
    down = -(-count // across)
    size = (6.4, 1.4 + 0.25 * rows if rows else 4.2) if count == 1 else (3.6 * across, 3 * down)
    figure = require("matplotlib.pyplot").figure(figsize=size, layout="constrained")
    return [figure.add_subplot(down, across, place + 1) for place in range(count)]


def named_rows(given: Any, names: Iterable[object], label: str, in_all: int) -> Any:
    """Axes on which row i of a table is at the height i, from the top."""
    labels = [plain(name) for name in names]
    [ax] = panels(given, rows=len(labels))
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.set_xlabel(label if in_all == len(labels) else f"{label}; {len(labels)} rows of {in_all}")
    return ax


def largest(values: Any) -> Any:
    """The rows of the MOST_ROWS largest values, in the table's order."""
    return np.sort(np.argsort(-np.abs(values.astype(float)), kind="stable")[:MOST_ROWS])


def row_names(table: "Table", rows: Any) -> list[object]:
    return [table[row].get("name") or table[row]["id"] for row in rows.tolist()]


def draw_tested(table: "Table", given: Any) -> list[Any]:
    if "z" not in table:
        rows = largest(table.observed)
        ax = named_rows(given, row_names(table, rows), "count", len(table))
        ax.barh(range(len(rows)), table.observed[rows], color=EXPECTED)
        return [ax]
    rows = largest(table.z)
    label = f"z-score (filled: adjusted p at most {SIGNIFICANCE_LEVEL})"
    ax = named_rows(given, row_names(table, rows), label, len(table))
    fills = np.where(table.p_adjusted[rows] <= SIGNIFICANCE_LEVEL, EXPECTED, "none")
    z = table.z[rows]
    ax.barh(range(len(rows)), np.where(np.isfinite(z), z, 0), color=fills, edgecolor=EXPECTED)
    for place in np.flatnonzero(~np.isfinite(z)):
        ax.text(0, place, " no z-score", va="center", color="grey")
    ax.axvline(0, color=OBSERVED, linewidth=0.8)
    return [ax]


def draw_parameters(table: "Table", given: Any) -> list[Any]:
    shown = table[:MOST_ROWS]
    ax = named_rows(given, shown.name, "estimate, with its confidence interval", len(table))
    ax.hlines(range(len(shown)), shown.low, shown.high, color=EXPECTED)
    ax.plot(shown.estimate, range(len(shown)), "o", color=OBSERVED)
    for place in np.flatnonzero(~np.isfinite(shown.estimate)):
        ax.text(0.5, place, shown.estimate[place], transform=ax.get_yaxis_transform(), va="center")
    return [ax]


def draw_models(table: "Table", given: Any) -> list[Any]:
    ax = named_rows(given, table.model, "p-value (filled: not rejected)", len(table))
    fills = np.where(table.rejected, "none", EXPECTED)
    ax.barh(range(len(table)), table.p, color=fills, edgecolor=EXPECTED)
    return [ax]


def draw_goodness(table: "Table", given: Any) -> list[Any]:
    """A panel for each distribution, and one for the single statistics, in standard deviations."""
    is_single = np.isnan(table.value)
    names = list(dict.fromkeys(table.statistic[~is_single]))
    axes = panels(given, len(names) + bool(is_single.any()))
    for name, ax in zip(names, axes, strict=False):
        rows = (table.statistic == name) & ~is_single
        values, finite = table.value[rows], np.isfinite(table.value[rows])
        # Pairs that no path joins are at the distance infinity, which stands past the others.
        places = np.where(finite, values, values[finite].max(initial=0) + 2)
        ax.vlines(places, table.low[rows], table.high[rows], color=EXPECTED, label="model")
        quartiles = table.lower_quartile[rows], table.upper_quartile[rows]
        ax.vlines(places, *quartiles, color=EXPECTED, linewidth=4)
        ax.plot(places, table.observed[rows], ".", color=OBSERVED, label="observed")
        ticks = [*places[finite][:: 1 + finite.sum() // 8], *places[~finite]]
        ax.set_xticks(ticks, [f"{x:g}" if x in values else "inf" for x in ticks])
        ax.set_xlabel(plain(name))
    if is_single.any():
        singles = table.statistic[is_single]
        ax = named_rows(axes[-1], singles, "standard deviations from the mean", len(singles))
        scale = np.where(table.sd > 0, table.sd, np.nan)
        low, high, observed = (
            ((table[name] - table.mean) / scale)[is_single] for name in ("low", "high", "observed")
        )
        ax.hlines(range(len(singles)), low, high, color=EXPECTED, label="model")
        ax.plot(observed, range(len(singles)), ".", color=OBSERVED, label="observed")
    axes[0].legend()
    return axes


def draw_sweep(table: "Table", given: Any) -> list[Any]:
    names = list(dict.fromkeys(table.statistic))
    axes = panels(given, len(names))
    for name, ax in zip(names, axes, strict=True):
        rows = table.statistic == name
        mean, spread = table.mean[rows], table.sd[rows]
        ax.errorbar(table.value[rows], mean, spread, fmt=".", color=OBSERVED, label="mean and sd")
        ax.plot(table.value[rows], table.theory[rows], color=EXPECTED, label="theory")
        ax.set_ylabel(plain(name))
    axes[0].legend()
    return axes


def draw_curve(table: "Table", given: Any) -> list[Any]:
    [ax] = panels(given)
    ax.loglog(table.x, table.observed, ".", color=OBSERVED, label="observed")
    ax.loglog(table.x, table.fitted, color=EXPECTED, label="power law")
    ax.set(xlabel="x", ylabel="share of values at least x")
    ax.legend()
    return [ax]


def draw_degrees(table: "Table", given: Any) -> list[Any]:
    [ax] = panels(given)
    column = "probability" if "probability" in table else list(table.columns)[1]
    ax.plot(table.degree, table[column], "o", color=EXPECTED, markersize=4)
    ax.set(xlabel="degree", ylabel=column)
    return [ax]


# By table, in the order of preference.
DRAWINGS: dict[str, Callable[["Table", Any], list[Any]]] = {
    "goodness": draw_goodness,
    "sweep": draw_sweep,
    "curve": draw_curve,
    "models": draw_models,
    "parameters": draw_parameters,
    "motifs": draw_tested,
    "statistics": draw_tested,
    "degrees": draw_degrees,
}
NEEDED_COLUMNS = {"models": "rejected", "parameters": "estimate", "statistics": "observed"}


def plot(result: "Result", name: str | None, given: Any) -> Any:
    tables = result.tables
    drawable = [
        each
        for each in DRAWINGS
        if len(tables.get(each, ()))
        and (each not in NEEDED_COLUMNS or NEEDED_COLUMNS[each] in tables[each])
    ]
    if name is not None and name not in drawable:
        raise ArgumentError(f"table is {name!r}; those with a plot are: {', '.join(drawable)}")
    if not drawable:
        advice = "call powerlaw() with curve=True" if "xmin" in result else "see to_pandas()"
        raise ArgumentError(f"this result has no table to plot; {advice}")
    name = name or drawable[0]
    axes = DRAWINGS[name](tables[name], given)
    for ax in axes if name == "sweep" else ():
        ax.set_xlabel(plain(result["parameter"]))
    return axes[0] if len(axes) == 1 else axes
