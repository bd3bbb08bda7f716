"""What a derivation leaves open, for `tighten`: free choices, and sharper forms of its proof."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.declarations.places import caller
from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.reductions.opaque import Inert, Whole


@dataclass(frozen=True, eq=False)
class Option(Displayed):
    """Changes, as in a patch, that no edition makes. Symbols with `ranges` are free in them."""

    kind: str  # "choice", "sharper" or "keep"
    summary: str
    changes: Mapping[str, Any]
    ranges: tuple[Boolean, ...] = ()
    place: str = field(default_factory=caller)

    @property
    def symbols(self) -> list[sympy.Symbol]:
        return sorted(sympy.Tuple(*self.ranges).free_symbols, key=str)

    def at(
        self, values: Mapping[sympy.Symbol, sympy.Expr], parameters: Sequence[str]
    ) -> dict[str, Any]:
        """The changes to a derivation with these keyword parameters, at values of the symbols."""
        changes = {s.name: s for s in self.symbols if s.name in parameters} | dict(self.changes)
        for idle in set(self.symbols) - _symbols(list(changes.values())):
            raise InputError(f"the choice {idle} is in no change, and names no keyword parameter")
        return {name: _filled(value, values) for name, value in changes.items()}


def choice(summary: str, ranges: Sequence[Boolean], /, **changes: Any) -> Option:
    """Numbers that a derivation is free to choose, as symbols that meet `ranges`.

    A symbol is the value of the keyword parameter of its name, unless `changes` sets that.
    """
    if not isinstance(summary, str) or not isinstance(ranges, list | tuple) or not ranges:
        raise InputError('a choice takes words and ranges: choice("The split", [0 < s, s < 1])')
    for limit in ranges:
        is_inequality = isinstance(limit, sympy.Rel) and limit.rel_op not in ("==", "!=")
        is_whole = isinstance(limit, Whole) and limit.args[0].is_Symbol
        if not (is_inequality or is_whole) or limit.has(Inert, sympy.Float):
            raise InputError(
                f"{limit} is no range of a choice: write Whole(n), or an inequality between plain "
                "symbols and exact numbers"
            )
    return Option("choice", summary, changes, tuple(ranges))


def sharper(summary: str, /, **changes: Any) -> Option:
    """Another way to run the derivation, which gives a better bound than the source's way."""
    if not isinstance(summary, str) or not changes:
        raise InputError('a sharper form takes words and changes: sharper("Why", exact=True)')
    return Option("sharper", summary, changes)


def keep(reason: str, /) -> Option:
    """The statement is weaker than its derivation on purpose, and is used as it stands."""
    return Option("keep", reason, {})


def _filled(value: Any, values: Mapping[sympy.Symbol, sympy.Expr]) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(_filled(item, values) for item in value)
    return value.xreplace(values) if isinstance(value, sympy.Basic) else value


def _symbols(value: Any) -> set[sympy.Symbol]:
    if isinstance(value, list | tuple):
        return {symbol for item in value for symbol in _symbols(item)}
    return set(value.free_symbols) if isinstance(value, sympy.Basic) else set()
