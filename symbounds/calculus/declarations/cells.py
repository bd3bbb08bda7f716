"""The cells of a source's tables. Each is a result that states an order."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.formulas.orders import Order
from symbounds.errors import InputError


@dataclass(frozen=True, eq=False, repr=False)
class Cell(Entry):
    caption: str = ""
    row: str = ""
    column: str = ""


def cell(number: str, caption: str, *, part: str, row: str, column: str, **parts: Any) -> Entry:
    """One cell of a table. Its derivation concludes with a bound, which is reduced to its order."""
    title = f"{row}: {column}"
    entry = Cell(
        "table", number, title, part=part, caption=caption, row=row, column=column, **parts
    )
    if not isinstance(entry.states.rhs, Order):
        raise InputError(f"{entry.name} must state an order, made with BigO or BigOmega")
    return entry
