"""Turns what a user asks to replace in a result into changes, as a patch would make them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import sympy

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.statements import statement_in
from symbounds.calculus.tightening.reading import formula_from
from symbounds.errors import InputError
from symbounds.reductions.opaque import Inert, Opaque, relation

_WORDS = {"true": True, "false": False, "none": None}


def changes_to(entry: Entry, values: Mapping[Any, Any], states: Any) -> dict[str, Any]:
    if not isinstance(values, Mapping):
        raise InputError("give constants as a mapping, such as {6: 4}, and a statement as `states`")
    if not values and states is None:
        raise InputError(f"say what to replace in {entry.name}: its statement, or a constant")
    settings = {key: _setting(entry, key, new) for key, new in values.items() if _is_name(key)}
    numbers = {key: new for key, new in values.items() if key not in settings}
    if states is None and not numbers:
        return settings
    if settings:
        raise InputError(f"a supposed statement has no derivation to set {min(settings)} in")
    statement = entry.states if states is None else _statement(entry, states)
    if numbers:
        constants = {
            formula_from(k, ()): formula_from(v, entry.formulas) for k, v in numbers.items()
        }
        statement = _with_constants(statement, constants)
    if statement.has(sympy.zoo, sympy.nan):
        raise InputError("the new bound divides by 0")
    return {"states": statement}


def _is_name(key: Any) -> bool:
    return isinstance(key, str) and key.isidentifier()


def _setting(entry: Entry, name: str, value: Any) -> Any:
    """The value of a keyword parameter. Text is read by what the parameter's default is."""
    if entry.derivation is None or name not in entry.parameters:
        known = f"its derivation has {', '.join(entry.parameters)}"
        advice = known if entry.parameters else "replace a number of its bound, or its statement"
        raise InputError(f"{entry.name} has no parameter {name!r} to set; {advice}")
    default = entry.default(name)
    if isinstance(value, str) and value.strip().lower() in _WORDS:
        return _WORDS[value.strip().lower()]
    if isinstance(default, bool) and not isinstance(value, bool):
        raise InputError(f"{name} is true or false, not {value!r}")
    if isinstance(default, tuple) and value is not None:
        parts = value.split(",") if isinstance(value, str) else value
        if not isinstance(parts, list | tuple) or len(parts) != len(default):
            raise InputError(f"{name} takes {len(default)} values, with commas between them")
        return tuple(formula_from(part, entry.formulas) for part in parts)
    is_formula = isinstance(value, str | int | float) and not isinstance(value, bool)
    return (
        formula_from(value, entry.formulas)
        if is_formula and not isinstance(default, str)
        else value
    )


def _statement(entry: Entry, states: Any) -> sympy.Rel:
    """A relation with the old one's left side and direction. A formula alone is the new bound."""
    old, new = entry.states, formula_from(states, entry.formulas)
    if statement_in(old) is not None:
        if not isinstance(new, sympy.Rel):
            raise InputError(f"{entry.name} states no single bound; give a whole statement")
        return new
    if not isinstance(new, sympy.Rel):
        return relation(old.lhs, old.rel_op, new)
    if new.lhs != old.lhs and new.rhs == old.lhs:
        new = relation(new.rhs, new.reversed.rel_op, new.lhs)
    if new.lhs != old.lhs or new.rel_op[0] != old.rel_op[0]:
        raise InputError(
            f"the new statement must begin {text(old.lhs)} {old.rel_op}, as the old does"
        )
    return new


def _with_constants(statement: sympy.Rel, constants: Mapping[Any, Any]) -> sympy.Rel:
    known = sorted(
        {n for number in _numbers(statement.rhs) for n in (abs(number.p), number.q)} - {1}
    )
    sizes = {abs(number) for number in _numbers(statement.rhs)}
    for old, new in constants.items():
        if old not in known and old not in sizes - {1}:
            listed = ", ".join(map(str, known)) or "none"
            raise InputError(f"{text(statement.rhs)} has no constant {text(old)}; it has {listed}")
        if not isinstance(new, sympy.Expr):
            raise InputError(f"{text(new)} is no value for a constant")

    def replaced(formula: sympy.Basic) -> sympy.Basic:
        if formula.is_Rational:
            top, bottom = (constants.get(n, n) for n in abs(formula).as_numer_denom())
            return sympy.sign(formula) * constants.get(abs(formula), top / bottom)
        inside = _inside(formula)
        args = [replaced(arg) if i in inside else arg for i, arg in enumerate(formula.args)]
        return formula if tuple(args) == formula.args else formula.func(*args)

    return relation(statement.lhs, statement.rel_op, replaced(statement.rhs))


def _inside(formula: sympy.Basic) -> tuple[int, ...]:
    """The arguments that hold constants: neither a fixed power, nor a class or a sample size."""
    if isinstance(formula, Inert):
        return formula.non_increasing_in if isinstance(formula, Opaque) else ()
    return (0,) if formula.is_Pow and formula.exp.is_number else tuple(range(len(formula.args)))


def _numbers(formula: sympy.Basic) -> Iterator[sympy.Rational]:
    if formula.is_Rational:
        yield formula
    for position in _inside(formula):
        yield from _numbers(formula.args[position])
