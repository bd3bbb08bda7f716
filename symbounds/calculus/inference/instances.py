"""Fits values to the symbols, classes and members of a result that is being used."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.formulas.classes import Constructed, FunctionClass, Functions, Label, Member
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.quantities import Least, P, Probability
from symbounds.calculus.formulas.rewriting import Rewriter
from symbounds.calculus.formulas.statements import Rule
from symbounds.calculus.inference.members import free_members
from symbounds.errors import InputError
from symbounds.reductions.linear import Index, Indexed, free_indices, is_vector
from symbounds.reductions.opaque import Structure, atoms, is_free, relation


def instantiate(
    entry: Entry, values: Mapping[str, Any], user: Entry
) -> tuple[dict[sympy.Basic, sympy.Basic], list[Boolean]]:
    """The substitution that `values` spell, and what it takes for the classes' ranges to fit.

    A class with no value is `user`'s of the same name, or its only one. A symbol with none stands
    for itself, but if it is an end of a class's range, and `user` lacks it, for the new class's.
    """
    names = {atom.name: atom for atom in atoms(entry.formulas, sympy.Symbol, Label)}
    # A plain f and a sequence f(k) are different things, and the name means the plain one.
    terms = sorted(atoms(entry.formulas, Indexed), key=lambda term: -len(term.args))
    names |= {term.args[0].name: term for term in terms}
    substitution: dict[sympy.Basic, sympy.Basic] = {}
    for name, value in values.items():
        if name not in names:
            raise InputError(f"{entry.name} has no {name}; it has {', '.join(sorted(names))}")
        old = names[name]
        if sum((t.args[0].name, len(t.args)) == (name, len(old.args)) for t in terms) > 1:
            raise InputError(f"{entry.name} has several terms of {name}, which must stay as it is")
        new = replacement(old, value, entry.formulas, f" in {entry.name}")
        pairs = {old: new}
        if isinstance(old, Member):
            # The new function may depend on the sample, and then no probability carries over.
            in_event = any(chance.has(old) for chance in atoms(entry.formulas, Probability))
            if in_event and not _is_a_dummy(new, user, names):
                advice = f"give its class, and name your fixed function {name} too"
                raise InputError(f"{name} is part of an event in {entry.name}; {advice}")
            pairs[old.family] = new.family
        if any(substitution.setdefault(key, to) != to for key, to in pairs.items()):
            raise InputError(f"the values for {entry.name} put a function outside its class")
    own = {family.name: family for family in atoms(user.formulas, FunctionClass)}
    classes = sorted(atoms(entry.formulas, FunctionClass), key=str)
    for family in classes:
        only = next(iter(own.values())) if len(own) == len(classes) == 1 else None
        if substitution.setdefault(family, own.get(family.name, only)) is None:
            raise InputError(f"{entry.name} needs a class for {family.name}")
        for end, actual in zip(family.range, substitution[family].range, strict=True):
            if end.is_Symbol and not (user.formulas.has(end) or actual.is_infinite):
                substitution.setdefault(end, actual)
    fitting = [c for family in classes for c in _fits(family, substitution)]
    return substitution, fitting


def _is_a_dummy(function: Functions, user: Entry, taken: Collection[str]) -> bool:
    """Whether `user` has a function only as the name in "for some f", so that it is fixed."""
    is_named = isinstance(function, Member) and user.formulas.has(function)
    return is_named and function not in free_members(user.formulas) and function.name not in taken


def replacement(old: sympy.Basic, value: Any, formulas: sympy.Basic, where: str = "") -> Any:
    """`value`, if it can stand for `old`: it is of that sort, and varies only where `old` does."""
    new = sympy.sympify(value, strict=True)
    if _sort(old) != _sort(new) and not (_sort(old) == "vector" and new == 0):
        raise InputError(f"{text(old)}{where} is a {_sort(old)}, and {text(new)} is not")
    taken = {point.name for point in atoms(formulas, Index)}
    for point in free_indices(new):
        if point.name in taken - {own.name for own in free_indices(old)}:
            raise InputError(f"{text(old)}{where} does not depend on {point}, and {text(new)} does")
    # A premise with a free index speaks of every point, where this one would speak of each in turn.
    if set(free_indices(new)) - set(free_indices(old)) and any(
        is_free(old, rule) and is_free(old, rule.args[1]) for rule in atoms(formulas, Rule)
    ):
        raise InputError(f"{text(old)}{where} is in a premise, so its value can have no new index")
    is_parameter = isinstance(old, sympy.Symbol) and any(
        chance.has(old) for chance in atoms(formulas, Probability)
    )
    if is_parameter and (may_depend_on_sample(new) or new.has(Indexed)):
        raise InputError(f"{old}{where} is in an event, and {text(new)} may depend on the sample")
    return new


def may_depend_on_sample(formula: sympy.Basic) -> bool:
    return formula.has(Member) or any(least.args[0] != P for least in formula.atoms(Least))


def _sort(thing: sympy.Basic) -> str:
    if is_vector(thing):
        return "vector"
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
