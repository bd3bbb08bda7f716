"""Results as a source prints them, and the patches from which its other editions are computed."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.declarations.options import Option
from symbounds.calculus.declarations.patches import EDITIONS as EDITIONS
from symbounds.calculus.declarations.patches import Patch
from symbounds.calculus.declarations.places import caller
from symbounds.calculus.formulas.orders import require_safe
from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.reductions.opaque import Condition

KINDS = {
    "thm": "Theorem",
    "lem": "Lemma",
    "cor": "Corollary",
    "claim": "Claim",
    "sec": "Section",
    "fig": "Figure",
    "table": "Table",
}
_PATCHABLE = ("title", "given", "states", "guarantees")


def _declaring_module() -> str:
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return str(frame.f_globals.get("__name__")) if frame else ""


@dataclass(frozen=True, eq=False, repr=False)
class Entry(Displayed):
    """A numbered result: under `given`, the relation `states` holds. Its right side is the bound.

    With `guarantees`, `states` is a sufficient condition for that, such as a sample size.
    An entry decorates its derivation. Without one it is taken from `cites`, or is `pending`.
    """

    kind: str
    number: str
    title: str
    states: sympy.Rel
    given: Sequence[Boolean] = ()
    guarantees: sympy.Rel | None = None
    part: int | str | None = None  # a numbered item or a named part
    cites: str = ""
    pending: str = ""  # why a result that the source proves has no derivation here
    notes: Sequence[str] = ()
    patches: Sequence[Patch] = ()
    options: Sequence[Option] = ()  # what `tighten` may change
    derivation: Callable[..., None] | None = None
    choices: Mapping[str, Any] = field(default_factory=dict)
    module: str = field(default_factory=_declaring_module)
    place: str = field(default_factory=caller)  # file:line

    def __post_init__(self) -> None:
        if not isinstance(self.number, str):
            raise InputError(f'a result\'s number is text, such as "3.1", not {self.number!r}')
        for name in ("given", "notes", "patches"):
            if isinstance(getattr(self, name), str | sympy.Rel | Condition | Patch):
                raise InputError(f"{self.name}: `{name}` is a list; put its one item in [...]")
        if not all(isinstance(patch, Patch) for patch in self.patches):
            raise InputError(f"{self.name}: a patch is an `erratum`, `repair`, `gap` or `doubt`")
        claims = [self.states, *([] if self.guarantees is None else [self.guarantees])]
        for formula in (*claims, *self.given):
            if isinstance(formula, str):
                raise InputError(f"{self.name}: {formula!r} is no relation of SymPy's, but text")
            allowed = isinstance(formula, Condition) and formula not in claims
            if not (isinstance(formula, sympy.Rel) or allowed):
                raise InputError(
                    f"{self.name}: {formula!r} is no relation; use plain symbols, and Eq for =="
                )
        if self.states.rel_op == "!=" or (self.states.rel_op == "==" and len(claims) > 1):
            raise InputError(f"{self.name}: {self.states} states no bound")
        require_safe(self.name, self.states, self.formulas[1:], self.guarantees is not None)
        for inexact in self.formulas.atoms(sympy.Float):
            raise InputError(f"{self.name}: {inexact:g} is a float; write it with Rational")
        for symbol in self.formulas.free_symbols:
            if symbol.assumptions0 != {"commutative": True}:
                raise InputError(f"{self.name}: make {symbol} plain, and put its range in `given`")
        options = self.options if isinstance(self.options, list | tuple) else [None]
        if not all(isinstance(option, Option) for option in options):
            raise InputError(f"{self.name}: `options` is a list of `choice`, `sharper` and `keep`")

    def __call__(self, derivation: Callable[..., None]) -> Entry:
        return replace(self, derivation=derivation)

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.number}" + ("" if self.part is None else f".{self.part}")

    @property
    def name(self) -> str:
        if not any(char.isdigit() for char in self.number):
            return self.title
        return f"{KINDS[self.kind]} {self.number}" + ("" if self.part is None else f"({self.part})")

    @property
    def formulas(self) -> sympy.Tuple:
        guarantees = [] if self.guarantees is None else [self.guarantees]
        return sympy.Tuple(self.states, *guarantees, *self.given)

    @property
    def parameters(self) -> list[str]:
        """The keyword parameters of the derivation."""
        return list(inspect.signature(self.derivation).parameters)[1:] if self.derivation else []

    def default(self, parameter: str) -> Any:
        """What the source prints for a keyword parameter of the derivation, if it has that one."""
        if self.derivation is None or parameter not in self.parameters:
            return None
        return inspect.signature(self.derivation).parameters[parameter].default

    def changed(self, changes: Mapping[str, Any]) -> Entry:
        if not changes:
            return self
        parts = {name: value for name, value in changes.items() if name in _PATCHABLE}
        choices = {name: value for name, value in changes.items() if name not in _PATCHABLE}
        for name in choices.keys() - self.parameters:
            options = ", ".join([*_PATCHABLE, *self.parameters])
            raise InputError(f"{self.name} has no {name!r} to change; it has {options}")
        return replace(self, **parts, choices={**self.choices, **choices})

    def patches_in(self, edition: str) -> list[Patch]:
        """The patches that an edition applies, in the order in which it does."""
        applied = (patch for patch in self.patches if patch.applies_to(edition))
        return sorted(applied, key=lambda patch: patch.edition != "errata")

    def patched(self, patches: Sequence[Patch]) -> Entry:
        entry = self
        for patch in patches:
            entry = entry.changed(patch.changes)
        return entry

    def in_edition(self, edition: str) -> Entry:
        return self.patched(self.patches_in(edition))


def _declarer(kind: str) -> Callable[..., Entry]:
    def declare(
        number: str,
        title: str,
        *,
        states: sympy.Rel,
        given: Sequence[Boolean] = (),
        guarantees: sympy.Rel | None = None,
        part: int | str | None = None,
        cites: str = "",
        pending: str = "",
        notes: Sequence[str] = (),
        patches: Sequence[Patch] = (),
        options: Sequence[Option] = (),
    ) -> Entry:
        """Declare a {name} as it is printed. Use it to decorate the function that derives it.

        states: a relation with the bound on its right, or a statement such as `holds(...)`.
        given: the hypotheses.
        guarantees: what `states` suffices for, if it is a sample size or an accuracy.
        part: the number of an item, or the name of a part.
        cites, pending: with no derivation, where it is from, or why its proof is missing.
        notes: how the source was read.
        patches: made by `erratum`, `repair`, `gap` and `doubt`.
        options: made by `choice`, `sharper` and `keep`, for `tighten`.
        """
        statement = states, given, guarantees
        return Entry(kind, number, title, *statement, part, cites, pending, notes, patches, options)

    declare.__name__ = declare.__qualname__ = name = KINDS[kind].lower()
    declare.__doc__ = (declare.__doc__ or "").format(name=name)
    return declare


DECLARERS = [_declarer(kind) for kind in ("thm", "lem", "cor", "claim", "sec")]
theorem, lemma, corollary, claim, section = DECLARERS
