"""The values of some bounds at every combination of values of their parameters."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from typing import Any

from symbounds.calculus.checks.checking import Checker, Progress
from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.editions import Result
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.values.evaluation import (
    Bound,
    check_digits,
    decimal,
    parameter_name,
    parameters_of,
    read_value,
)
from symbounds.calculus.values.layouts import Item, Layout, Number
from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.notation import to_text
from symbounds.reductions.opaque import Structure

MOST_VALUES = 10_000
_JSON_DIGITS, _LONGEST_WHOLE = 15, 10**18


@dataclass(frozen=True)
class Value(Displayed):
    """One bound at one point, or why it has no value there."""

    number: Any = None  # an mpmath number
    sample_size: int | None = None  # the least whole one
    problem: str = ""

    def shown(self, digits: int) -> Item:
        if self.problem:
            return "n/a"
        if self.sample_size is not None and self.sample_size < _LONGEST_WHOLE:
            return Number(self.sample_size)
        return Number(decimal(self.number, digits))


@dataclass(frozen=True, repr=False)
class Grid(Displayed):
    results: tuple[ResultCheck, ...]
    points: tuple[dict[str, str], ...]
    values: tuple[tuple[Value, ...], ...]  # a row for each point, a column for each result
    digits: int

    @property
    def edition(self) -> str:
        return self.results[0].result.edition.name

    def plot(self, *, along: str | None = None, ax: Any = None) -> Any:
        """A matplotlib figure of the bounds against one parameter; given `ax`, those axes.

        By default that is the parameter with the most values.
        """
        return self._plot(along=along, ax=ax)

    def to_json(self) -> dict[str, Any]:
        digits = max(self.digits, _JSON_DIGITS)
        cells = [
            {
                "row": point,
                "column": checked.result.id,
                "value": None if value.problem else decimal(value.number, digits),
                "sample_size": value.sample_size,
                "problem": value.problem or None,
            }
            for point, row in zip(self.points, self.values, strict=True)
            for checked, value in zip(self.results, row, strict=True)
        ]
        results = [
            {"id": c.result.id, "status": c.status, "provided": _provided(c.result)}
            for c in self.results
        ]
        return {"cells": cells, "results": results, "edition": self.edition}

    def format(self, form: str = "text") -> str:
        """The table as "text", "markdown", "latex" or "csv"."""
        return layout_of(self, is_csv=form == "csv").write(form)

    def __repr__(self) -> str:
        return self.format().rstrip()


def layout_of(grid: Grid, is_csv: bool = False) -> Layout:
    first = grid.points[0]
    # A spreadsheet has no caption, so it keeps the parameters that do not vary.
    names = [n for n in first if is_csv or any(p[n] != first[n] for p in grid.points)]
    constant = ", ".join(f"{name} = {first[name]}" for name in first if name not in names)
    caption = f"Bounds as the {grid.edition} edition states them" + f", at {constant}" * bool(
        constant
    )
    header = [*names, *(c.result.id if is_csv else c.result.name for c in grid.results)]
    rows = [
        [*(_item(point[name]) for name in names), *(v.shown(grid.digits) for v in row)]
        for point, row in zip(grid.points, grid.values, strict=True)
    ]
    if is_csv:
        header, rows = [*header, "edition"], [[*row, grid.edition] for row in rows]
    notes = []
    for checked in grid.results:
        result, provided = checked.result, "; ".join(_provided(checked.result))
        about = f"{result.name} is {checked.status}: {result.kind}"
        notes.append(about + f", provided {provided}" * bool(provided) + ".")
    problems = dict.fromkeys(v.problem for row in grid.values for v in row if v.problem)
    notes += [f"n/a: {problem}." for problem in problems]
    return Layout(caption, header, rows, notes)


def tabulate(
    results: Sequence[Result],
    values: Mapping[str, Any],
    digits: int,
    checker: Checker,
    progress: Progress | None,
) -> Grid:
    """Each result takes the parameters that it has. A point outside its assumptions is marked."""
    check_digits(digits)
    takes = [parameters_of(result.entry) for result in results]
    axes = _axes(values, {name for names in takes for name in names})
    if math.prod(map(len, axes.values())) * len(results) > MOST_VALUES:
        raise InputError(f"a table holds at most {MOST_VALUES:,} values")
    points = tuple(dict(zip(axes, chosen, strict=True)) for chosen in product(*axes.values()))
    columns = []
    for result, names in zip(results, takes, strict=True):
        own = ({name: point[name] for name in point if name in names} for point in points)
        columns.append([_value(result, point, digits) for point in own])
        if all(value.problem for value in columns[-1]):
            raise InputError(columns[-1][0].problem)
    checks = checker.check_all(results, progress)
    return Grid(checks, points, tuple(zip(*columns, strict=True)), digits)


def _axes(values: Mapping[str, Any], known: set[str]) -> dict[str, list[str]]:
    axes: dict[str, list[str]] = {}
    for typed, given in values.items():
        name = typed if typed in known else parameter_name(typed)
        if name not in known:
            raise InputError(f"there is no parameter {name}; there are {', '.join(sorted(known))}")
        if name in axes:
            raise InputError(f"{name} is given twice")
        several = isinstance(given, Iterable) and not isinstance(given, str)
        axes[name] = [_written(name, value) for value in (given if several else [given])]
        if not axes[name]:
            raise InputError(f"{name} has no values")
    return axes


def _written(name: str, value: Any) -> str:
    """A value as text that reads back exactly: as it was typed, if it was."""
    term = read_value(name, value.item() if hasattr(value, "dtype") else value)
    return str(value).strip() if isinstance(value, str | float | Decimal) else to_text(term)


def _item(written: str) -> Item:
    try:
        float(written)
    except ValueError:
        return written
    return Number(written.lower()) if written.isascii() and "_" not in written else written


def _value(result: Result, point: Mapping[str, str], digits: int) -> Value:
    try:
        bound = Bound(result.entry, point)
        return Value(bound.value(max(digits, _JSON_DIGITS)), bound.least_whole())
    except InputError as error:
        return Value(problem=str(error))


def _provided(result: Result) -> list[str]:
    """The hypotheses that no values can show, and what each opaque parameter stands for."""
    opaque = {n: q for n, q in parameters_of(result.entry).items() if not q.is_Symbol}
    hypotheses = (h for h in result.entry.given if h.has(Structure))
    return [*map(text, hypotheses), *(f"{name} = {text(q)}" for name, q in opaque.items())]
