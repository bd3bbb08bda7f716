"""The Python function behind `table`, and a source's tables as their derivations give them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from symbounds.calculus.checks.checking import Checker, Progress
from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.declarations.cells import Cell
from symbounds.calculus.formulas.orders import order_claim
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.targets import Target, find_results
from symbounds.calculus.values.evaluation import as_values
from symbounds.calculus.values.grids import Grid, tabulate
from symbounds.calculus.values.layouts import Item, Layout
from symbounds.displayed import Displayed
from symbounds.errors import InputError

_WORST_FIRST = ("refuted", "ill-defined", "unknown", "proved")
_MEANING = (
    "The verdict is on derived = O(printed), or Omega for a lower bound. The status takes in all "
    "that the cell rests on."
)


@dataclass(frozen=True, repr=False)
class CellCheck(Displayed):
    """A cell's computed order, beside the one that the edition prints."""

    checked: ResultCheck
    row: str
    column: str
    derived: sympy.Expr | None  # None if the cell is only cited
    printed: sympy.Expr
    verdict: str

    @classmethod
    def of(cls, checked: ResultCheck, entry: Cell) -> CellCheck:
        result = checked.result
        verdicts = [
            found.verdict
            for step in checked.steps
            for obligation, found in step.outcomes
            if order_claim(obligation.goals[0])
        ]
        derived = None if result.derived is None else result.stated.at(result.derived)
        verdict = min(verdicts, key=_WORST_FIRST.index, default="unknown")
        return cls(checked, entry.row, entry.column, derived, result.stated, verdict)

    @property
    def sources(self) -> list[str]:
        return [used.result.id for used in self.checked.uses]

    @property
    def original(self) -> sympy.Expr | None:
        """The cell before its errata and repairs, if they change it."""
        printed = self.checked.result.printed
        return None if printed == self.printed else printed

    def to_json(self) -> dict[str, Any]:
        return {
            "row": self.row,
            "column": self.column,
            "from": self.sources,
            "derived": None if self.derived is None else text(self.derived),
            "printed": text(self.printed),
            "verdict": self.verdict,
            "id": self.checked.result.id,
            "status": self.checked.status,
            "original": None if self.original is None else text(self.original),
            "assumed": [s.step.assumption.name for s in self.checked.steps if s.step.assumption],
        }


@dataclass(frozen=True, repr=False)
class Table(Displayed):
    name: str
    caption: str
    edition: str
    cells: tuple[CellCheck, ...]

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.edition} edition): {self.caption}"

    @property
    def notes(self) -> list[str]:
        steps = (s.step for c in self.cells if c.derived for s in c.checked.steps)
        names = ", ".join(dict.fromkeys(s.assumption.name for s in steps if s.assumption))
        return [_MEANING, *[f"The cells' own steps assume: {names}."] * bool(names)]

    def plot(self, *, along: str | None = None, ax: Any = None, **values: Any) -> Any:
        """A matplotlib figure of the orders against one parameter; given `ax`, those axes.

        Each constant is taken as 1. `values` holds the other parameters, and may list those of the
        one that the plot runs along.
        """
        return self._plot(along=along, ax=ax, values=values)

    def to_json(self) -> dict[str, Any]:
        about = {"name": self.name, "caption": self.caption, "edition": self.edition}
        return {"cells": [cell.to_json() for cell in self.cells], **about}

    def format(self, form: str = "text") -> str:
        """The table as "text", "markdown", "latex" or "csv"."""
        rows: list[Sequence[Item]] = []
        if form in ("text", "latex"):  # Two such formulas do not fit on one line.
            header = ["", "order", "verdict", "status"]
            for c in self.cells:
                rows.append([f"{c.row}: {c.column}"])
                rows.append(["derived", c.derived or "", c.verdict, c.checked.status])
                rows.append(["corrected" if c.original else "printed", c.printed, "", ""])
        else:
            header = ["row", "column", "derived", "printed", "verdict", "status", "from", "edition"]
            for c in self.cells:
                found = [c.verdict, c.checked.status, " ".join(c.sources), self.edition]
                rows.append([c.row, c.column, c.derived or "", c.printed, *found])
            if form != "csv":  # Its caption names the edition.
                header, rows = header[:-1], [row[:-1] for row in rows]
        return Layout(self.heading, header, rows, self.notes).write(form)

    def __repr__(self) -> str:
        return self.format().rstrip()


def table(
    *targets: Target,
    values: Mapping[str, Any] | None = None,
    edition: str | None = None,
    digits: int = 6,
    fresh: bool = False,
    timeout: float = 10,
    progress: Progress | None = None,
    **more: Any,
) -> Table | Grid:
    """Regenerate a source's Table; or, given values, return a Grid of bounds at every combination.

    targets: one table, such as "lee1996:table-3.2", or else the results to tabulate.
    values, more: for each parameter a number or a list, in a dictionary or as keywords.
    digits: the significant digits that a grid shows.
    edition, fresh, timeout, progress: as for `check`.
    """
    results, values = find_results(targets, edition), as_values(values) | more
    checker = Checker(fresh=fresh, timeout=timeout)
    if not results:
        raise InputError("name a table, or some results and values for their parameters")
    if values:
        return tabulate(results, values, digits, checker, progress)
    cells = [result.entry for result in results if isinstance(result.entry, Cell)]
    tables = dict.fromkeys(
        f"{result.edition.source.id}:table-{entry.number}"
        for result in results
        for entry in result.edition.source.entries.values()
        if isinstance(entry, Cell)
    )
    names = {(result.edition.source, result.entry.number) for result in results}
    if len(cells) < len(results) or len(names) > 1:
        choice = f"one table ({', '.join(tables)}), or " * bool(tables)
        raise InputError(f"name {choice}some results with values, as in epsilon=0.1,0.01")
    checks = tuple(map(CellCheck.of, checker.check_all(results, progress), cells))
    return Table(f"Table {cells[0].number}", cells[0].caption, results[0].edition.name, checks)
