"""SPLITTING: every labelling of some points by a threshold unit of bounded fan-in."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from symbounds.displayed import Displayed
from symbounds.learning.arrangements import (
    first_occurrences,
    splits,
    whole_multiple,
    widest_separator,
)
from symbounds.learning.inputs import Booleans, Integers, refuse, roughly, table, whole
from symbounds.learning.networks import ONE, ZERO, ThresholdUnit

MAX_TABLE = 5 * 10**8  # labellings times points, held at once
MAX_STEPS = 6 * 10**10  # a step takes about a nanosecond


def _fraction(number: Any) -> Fraction:
    if hasattr(number, "as_integer_ratio"):
        return Fraction(*number.as_integer_ratio())
    return Fraction(int(getattr(number, "numerator", number)), getattr(number, "denominator", 1))


class Points:
    """Points with exact coordinates, and the choices of columns that a unit can read."""

    def __init__(self, X: ArrayLike, fan_in: int, *, all_at_once: bool) -> None:
        table("X", X)
        # Converting a list to floats would round its long integers and its fractions.
        given = np.asarray(X, dtype=None if isinstance(X, np.ndarray) else object)
        levels, codes = zip(
            *(np.unique(column, return_inverse=True) for column in given.T), strict=True
        )
        self.codes = np.column_stack(codes)
        self.varying = [j for j, values in enumerate(levels) if len(values) > 1]
        self.fan_in = min(whole("fan_in", fan_in), len(self.varying))
        self._check_cost(sorted(map(len, levels), reverse=True), all_at_once)
        self.levels = [whole_multiple([_fraction(x) for x in values]) for values in levels]

    def _check_cost(self, levels: list[int], all_at_once: bool) -> None:
        (size, width), tau = self.codes.shape, self.fan_in
        choices = math.comb(len(self.varying), tau)
        distinct = min(len(np.unique(self.codes, axis=0)), math.prod(levels[:tau]))
        counts = [1]  # binomial(distinct - 1, i) for i <= tau, which add up to Cover's count
        for i in range(min(tau, distinct - 1)):
            counts.append(counts[-1] * (distinct - 1 - i) // (i + 1))
        rows, sweeps = 2 * sum(counts), sum(counts[:tau])
        cells = choices * rows * size if all_at_once else rows * distinct
        steps = choices * (rows * (500 + 5 * distinct) + sweeps * (400_000 + 3000 * distinct))
        if cells > MAX_TABLE or steps > MAX_STEPS:
            refuse(
                f"fan-in {tau} on {size:,} points with {width:,} columns",
                f"{roughly(choices * rows)} labellings, {roughly(cells)} bytes "
                f"and {roughly(steps // 10**9 + 1)} seconds",
                f"{roughly(MAX_TABLE)} bytes and {MAX_STEPS // 10**9} seconds",
                "Use a smaller fan-in, or fewer points or columns",
            )

    def choices(self) -> Iterator[tuple[tuple[int, ...], Integers, Booleans]]:
        """For each choice of columns: which distinct point each point is there, and one of each
        complementary pair of labellings of those."""
        for columns in combinations(self.varying, self.fan_in):
            _, first, inverse = np.unique(
                self.codes[:, columns], axis=0, return_index=True, return_inverse=True
            )
            yield columns, inverse.ravel(), splits(self._coordinates(columns)[first])

    def _coordinates(self, columns: tuple[int, ...]) -> Any:
        values = [self.levels[j][0][self.codes[:, j]] for j in columns]
        return np.array(values, object).reshape(len(columns), len(self.codes)).T

    def unit(self, columns: tuple[int, ...], labels: Booleans) -> ThresholdUnit:
        """The unit on these columns that gives the labelling with the widest margin."""
        if labels.all() or not labels.any():
            return ONE if labels.all() else ZERO
        weights, bias = widest_separator(self._coordinates(columns), labels)
        used = {j: w * self.levels[j][1] for j, w in zip(columns, weights, strict=True) if w}
        size = max(map(abs, used.values()))
        scaled = tuple(Fraction(weight, size) for weight in used.values())
        return ThresholdUnit(tuple(used), scaled, bias / size)


class Splitting(Displayed, Sequence[ThresholdUnit]):
    """A unit for each row of `labellings`. Its weights are computed when it is asked for."""

    def __init__(self, X: ArrayLike, fan_in: int) -> None:
        self._points = Points(X, fan_in, all_at_once=True)
        self._columns, tables = [], []
        for columns, inverse, labellings in self._points.choices():
            self._columns.append(columns)
            tables.append(labellings.take(inverse, axis=1))
        choice = np.repeat(np.arange(len(tables)), [len(rows) for rows in tables])
        half = np.concatenate(tables)
        del tables
        half ^= half[:, :1].copy()
        kept = first_occurrences(half)
        half, self._choice = half[kept], np.tile(choice[kept], 2)
        self.labellings: Booleans = np.concatenate([half, ~half])

    def __repr__(self) -> str:
        return f"<{len(self):,} threshold units on {self.labellings.shape[1]:,} points>"

    def __len__(self) -> int:
        return len(self.labellings)

    @overload
    def __getitem__(self, index: int) -> ThresholdUnit: ...
    @overload
    def __getitem__(self, index: slice) -> list[ThresholdUnit]: ...
    def __getitem__(self, index: int | slice) -> ThresholdUnit | list[ThresholdUnit]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        return self._points.unit(self._columns[self._choice[index]], self.labellings[index])


def splitting(X: ArrayLike, fan_in: int) -> Splitting:
    """One threshold unit for each labelling of the rows of X that `dichotomies` lists."""
    return Splitting(X, fan_in)


def dichotomies(X: ArrayLike, fan_in: int) -> Booleans:
    """A row for each distinct labelling of the rows of X by a threshold unit that reads at most
    `fan_in` columns. Both constant labellings are among them.

    The arithmetic is exact, and a float stands for the binary fraction that it stores.
    """
    return Splitting(X, fan_in).labellings
