"""Statements that are no single formula: prose, implications, "for all", several conclusions.

Each is the relation `Truth(...) >= 1`, so it can stand wherever a relation can.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from string import Formatter
from typing import Any, TypeAlias

import sympy
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean

from symbounds.errors import InputError
from symbounds.reductions.linear import Vector
from symbounds.reductions.opaque import Binder, Condition, Opaque, Structure, relation

Relations: TypeAlias = Boolean | Sequence[Boolean]
_ESCAPES = {c: "\\" + c for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
}


class Truth(Opaque):
    """1 if a statement is true, and otherwise 0."""

    name, text, latex = "truth", "[{0}]", r"\left[{0}\right]"
    usual = 1

    def facts(self) -> Iterable[Boolean]:
        return self >= 0, self <= 1


class Prose(Structure):
    """Prose(sentence, *things): the sentence has a slot {0}, {1}, ... for each thing."""

    def _sympystr(self, printer: Any) -> str:
        return str(self.args[0]).format(*map(printer._print, self.args[1:]))

    def _latex(self, printer: Any) -> str:
        parts = []
        for words, slot, _, _ in Formatter().parse(str(self.args[0])):
            parts += [rf"\text{{{''.join(_ESCAPES.get(c, c) for c in words)}}}"] if words else []
            parts += [printer._print(self.args[1 + int(slot)])] if slot else []
        return " ".join(parts)


class Rule(Binder, Structure):
    """Rule(variables, premises, conclusions)."""

    @property
    def bound(self) -> tuple[sympy.Basic, ...]:
        return tuple(self.args[0])

    def _shown(self, printer: Any, word: str, brackets: str) -> str:
        def part(formula: Boolean) -> str:
            shown: str = printer._print(formula)
            return brackets.format(shown) if rule_in(formula) else shown

        variables, premises, conclusions = self.args
        shown = word.format(" and ").join(map(part, conclusions))
        if premises:
            supposed = word.format(" and ").join(map(part, premises))
            shown = word.format("if ") + supposed + word.format(" then ") + shown
        if variables:
            names = ", ".join(map(printer._print, variables))
            shown = word.format("for all ") + names + word.format(": ") + shown
        return shown

    def _sympystr(self, printer: Any) -> str:
        return self._shown(printer, "{}", "({})")

    def _latex(self, printer: Any) -> str:
        return self._shown(printer, r"\text{{{}}}", r"\left({}\right)")


def holds(sentence: str, *things: Any) -> sympy.Rel:
    """A statement in words, such as holds("{0} is learnable", F). Its wording identifies it."""
    try:
        slots = {slot for _, slot, _, _ in Formatter().parse(sentence)} - {None}
    except ValueError:
        slots = {"unbalanced"}
    if slots != {str(i) for i in range(len(things))}:
        raise InputError(f"{sentence!r} needs one slot {{0}}, {{1}}, ... for each thing it names")
    return relation(Truth(Prose(Str(sentence), *things)), ">=", 1)


def implies(premises: Relations, conclusions: Relations, for_all: Sequence[Any] = ()) -> sympy.Rel:
    """The premises imply the conclusions, for all values of some symbols and vectors."""
    parts = [list(p) if isinstance(p, Sequence) else [p] for p in (premises, conclusions)]
    for formula in (*parts[0], *parts[1]):
        if not isinstance(formula, sympy.Rel | Condition):
            raise InputError(f"{formula!r} is no relation; build it with `relation`")
    for name in for_all:
        if not (
            isinstance(name, sympy.Symbol) or (isinstance(name, Vector) and len(name.args) == 1)
        ):
            raise InputError(f"only symbols and plain vectors can be quantified, not {name}")
    if not parts[1]:
        raise InputError("a statement needs a conclusion")
    return relation(Truth(Rule(*(sympy.Tuple(*part) for part in (for_all, *parts)))), ">=", 1)


def all_of(*conclusions: Boolean) -> sympy.Rel:
    """Several conclusions as one statement."""
    return implies([], conclusions)


def statement_in(formula: sympy.Basic) -> Prose | Rule | None:
    """What a relation asserts, if it is one of these statements and so has no bound."""
    if isinstance(formula, sympy.Ge) and isinstance(formula.lhs, Truth) and formula.rhs == 1:
        found: Prose | Rule = formula.lhs.args[0]
        return found
    return None


def rule_in(formula: sympy.Basic) -> Rule | None:
    found = statement_in(formula)
    return found if isinstance(found, Rule) else None


def denied_in(formula: sympy.Basic) -> Rule | None:
    """The implication that a relation negates, if its last conclusion can be negated."""
    rule = rule_in(relation(formula.lhs, ">=", formula.rhs)) if type(formula) is sympy.Lt else None
    return rule if rule and isinstance(rule.args[2][-1], sympy.Rel) else None


def conclusions_of(formula: Boolean) -> list[Boolean]:
    """The relations that a statement asserts in the end."""
    rule = rule_in(formula)
    return [c for part in rule.args[2] for c in conclusions_of(part)] if rule else [formula]
