"""The fit of an ERGM, which prints as a regression does."""

import math
import textwrap
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._result import Fit

NARROWEST = 78


def figure(value: float, digits: int) -> str:
    if math.isnan(value):
        return "-"
    is_plain = value == 0 or 0.1 ** (digits - 1) <= abs(value) < 1e7
    return f"{value:.{digits}f}" if is_plain else f"{value:.1e}"


def coefficient_cells(row: dict[str, Any]) -> list[str]:
    return [
        figure(row["estimate"], 4),
        figure(row["se"], 3),
        figure(row["estimate"] / row["se"] if row["se"] else math.nan, 2),
        "-" if math.isnan(row["p"]) else f"{row['p']:.3f}",
        figure(row["low"], 3),
        figure(row["high"], 3),
    ]


class ErgmFit(Fit):
    """The result of fit("ergm", ...). It prints as a table of coefficients; the tables
    `parameters`, `covariance` and `moments` have all the figures."""

    @property
    def covariance_matrix(self) -> NDArray[np.float64]:
        """The covariance of the estimates, with the Monte Carlo error, in the order of `estimates`.
        It is NaN for a coefficient that has no standard error."""
        places = {name: place for place, name in enumerate(self["parameters"].name)}
        matrix = np.full((len(places), len(places)), np.nan)
        for row in self.get("covariance", ()):
            first, second = places[row["first"]], places[row["second"]]
            matrix[first, second] = matrix[second, first] = row["value"]
        return matrix

    def _heading(self, width: int) -> list[str]:
        likelihood = figure(self["log_likelihood"], 2)
        if self["log_likelihood_error"] > 0:
            likelihood += f" +- {self['log_likelihood_error']:.2f}"
        left = {key: self[key] for key in ("nodes", "edges", "observed_pairs")}
        left |= {key: self[key] for key in ("missing_pairs", "graphs") if key in self}
        right = {"Converged": "yes" if self["converged"] else "NO", "Log-likelihood": likelihood}
        right |= {"AIC": figure(self["aic"], 2), "BIC": figure(self["bic"], 2)}
        half = width // 2 - 2
        columns = [
            [f"{name}:{value:>{half - len(name) - 1}}" for name, value in side.items()]
            for side in ({k.replace("_", " ").capitalize(): v for k, v in left.items()}, right)
        ]
        rows = zip_longest(*columns, fillvalue="")
        return [(first.ljust(width - half) + second).rstrip() for first, second in rows]

    def _coefficients(self) -> list[str]:
        tail = (1 - self["level"]) / 2
        rows = [["", "coef", "std err", "z", "P>|z|", f"[{tail:.3g}", f"{1 - tail:.4g}]", ""]]
        for row in self["parameters"]:
            state = "" if row["state"] == "interior" else f"  {row['state']}"
            rows.append([row["name"], *coefficient_cells(row), state])
        names = max(NARROWEST - 60, *(len(row[0]) for row in rows))
        return [
            name.ljust(names) + "".join(f" {cell:>9}" for cell in cells) + state
            for name, *cells, state in rows
        ]

    def summary(self) -> str:
        """The text that printing the fit gives."""
        titles, *rows = self._coefficients()
        width = len(titles)
        lines = [f"ERGM: {self['method']}".center(width).rstrip(), "=" * width]
        lines += textwrap.wrap(f"Formula: {self['formula']}", width, subsequent_indent=" " * 9)
        lines += [*self._heading(width), "=" * width, titles, "-" * width, *rows, "=" * width]
        for note in self.notes:
            lines += textwrap.wrap(f"Note: {note}", width)
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.summary()
