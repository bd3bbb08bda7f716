"""Fits values to the symbols, classes and members of a result that is being used."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.classes import Constructed, FunctionClass, Functions, Label, Member
from symbounds.calculus.entries import Entry
from symbounds.calculus.printing import text
from symbounds.calculus.quantities import Probability
from symbounds.calculus.rewriting import Rewriter
from symbounds.errors import InputError
from symbounds.reductions.opaque import Structure, relation


def instantiate(
    entry: Entry, values: Mapping[str, Any], user: Entry
) -> tuple[dict[sympy.Basic, sympy.Basic], list[Boolean]]:
    """The substitution that `values` spell, and what it takes for the classes' ranges to fit.

    A symbol with no value stands for itself; a class with none is `user`'s of the same name.
    """
    names = {atom.name: atom for atom in entry.formulas.atoms(sympy.Symbol, Label)}
    substitution: dict[sympy.Basic, sympy.Basic] = {}
    for name, value in values.items():
        if name not in names:
            raise InputError(f"{entry.name} has no {name}; it has {', '.join(sorted(names))}")
        old, new = names[name], sympy.sympify(value, strict=True)
        if _sort(old) != _sort(new):
            raise InputError(f"{name} in {entry.name} is a {_sort(old)}, and {text(new)} is not")
        pairs = {old: new}
        if isinstance(old, Member):
            # The new function may depend on the sample, and then no probability carries over.
            if any(chance.has(old) for chance in entry.formulas.atoms(Probability)):
                raise InputError(f"{name} is part of an event in {entry.name}; give its class")
            pairs[old.family] = new.family
        if any(substitution.setdefault(key, to) != to for key, to in pairs.items()):
            raise InputError(f"the values for {entry.name} put a function outside its class")
    own = {family.name: family for family in user.formulas.atoms(FunctionClass)}
    classes = sorted(entry.formulas.atoms(FunctionClass), key=str)
    for family in classes:
        if family not in substitution and family.name not in own:
            raise InputError(f"{entry.name} needs a class for {family.name}")
        substitution.setdefault(family, own.get(family.name))
    fitting = [c for family in classes for c in _fits(family, substitution)]
    return substitution, fitting


def _sort(thing: sympy.Basic) -> str:
    if isinstance(thing, Functions):
        return "function" if isinstance(thing.root, Member) else "class"
    return "distribution" if isinstance(thing, Structure) else "number"


def _fits(family: FunctionClass, substitution: Mapping[Any, Any]) -> Iterator[Boolean]:
    actual = substitution[family]
    for part in sorted(actual.atoms(Constructed), key=str):
        yield from part.domain()
    rewriter = Rewriter(substitution)
    for allowed, sign, end in zip(family.range, ("<=", ">="), actual.range, strict=True):
        if allowed.is_infinite:
            continue
        if end.is_infinite:
            raise InputError(f"{text(actual)} is unbounded, and {family.name} is not")
        if (limit := rewriter(allowed)) != end:
            yield relation(limit, sign, end)
    yield from rewriter.identities
