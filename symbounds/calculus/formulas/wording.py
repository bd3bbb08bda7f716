"""Plain text that remembers the formulas in it, so that a display can typeset them."""

from collections.abc import Mapping
from typing import Any

import sympy

from symbounds.calculus.formulas.printing import text


class Worded(str):
    parts: tuple[str | sympy.Basic, ...]


def parts_of(said: Any) -> tuple[str | sympy.Basic, ...]:
    if isinstance(said, Worded):
        return said.parts
    return (said if isinstance(said, str | sympy.Basic) else text(said),)


def worded(*items: Any) -> Worded:
    """Words and formulas in a row."""
    parts = tuple(part for item in items for part in parts_of(item))
    said = Worded("".join(part if isinstance(part, str) else text(part) for part in parts))
    said.parts = parts
    return said


def with_values(word: str, values: Mapping[str, Any]) -> Worded:
    """As in " with x = 1, y = 2"; nothing, if there are no values."""
    items = [item for n, value in values.items() for item in (", ", sympy.Symbol(n), " = ", value)]
    return worded(f" {word} ", *items[1:]) if items else worded()
