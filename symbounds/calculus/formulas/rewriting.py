"""Substitution in which SymPy only proposes: each rewrite that it makes is handed back to check."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

import sympy

from symbounds.errors import InputError
from symbounds.reductions.linear import Index, free_indices, is_vector, norm
from symbounds.reductions.opaque import Binder, Inert, is_free, relation, verbatim

_UNDEFINED = (sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.I)


class Rewriter:
    """Replaces parts of formulas, all at once. `identities` must be proved for it to be right."""

    def __init__(self, values: Mapping[sympy.Basic, sympy.Basic]) -> None:
        self.values = values
        self.identities: list[sympy.Rel] = []

    def __call__(self, formula: sympy.Basic) -> sympy.Basic:
        literal, tidy = self._both(formula)
        if _is_undefined(tidy) and not _is_undefined(literal):
            tidy = literal  # Left as it is, the prover can say which term is undefined.
        elif literal == tidy:
            return tidy
        if is_vector(literal):
            identity = relation(norm(sympy.Add(literal, -tidy, evaluate=False)) ** 2, "=", 0)
        else:
            identity = relation(literal, "=", tidy)
        if identity not in self.identities:
            self.identities.append(identity)
        return tidy

    def _both(self, formula: sympy.Basic) -> tuple[sympy.Basic, sympy.Basic]:
        """The formula after the replacement: word for word, and as SymPy would build it."""
        if formula in self.values:
            return self.values[formula], self.values[formula]
        if not formula.has(*self.values):
            return formula, formula
        if isinstance(formula, Binder):
            return (self._under(formula),) * 2
        if isinstance(formula, Inert) or not isinstance(formula, sympy.Expr):
            # Arithmetic starts afresh in each argument, and a relation is never decided.
            rebuilt = verbatim(formula, [self(arg) for arg in formula.args])
            return rebuilt, rebuilt
        literal, tidy = zip(*map(self._both, formula.args), strict=True)
        return verbatim(formula, literal), formula.func(*tidy)

    def _under(self, binder: Binder) -> sympy.Basic:
        """Bound names stay. Where SymPy would rewrite around one, the replacement is literal."""
        values = {old: new for old, new in self.values.items() if is_free(old, binder)}
        names = [name for name in binder.bound if not isinstance(name, Index)]
        for name in (n for n in names for new in values.values() if is_free(n, new)):
            raise InputError(f"{name} is bound in {binder}; use another symbol in the values")
        inner = Rewriter(values)
        rebuilt = verbatim(binder, [inner(arg) for arg in binder.args])
        if any(is_free(name, identity) for name in names for identity in inner.identities):
            return _literally(binder, values)
        self.identities += [i for i in inner.identities if i not in self.identities]
        return rebuilt


@lru_cache(maxsize=8192)
def _is_undefined(formula: sympy.Basic) -> bool:
    if isinstance(formula, Inert):  # Its arguments are rewritten apart, and a range may hold oo.
        return False
    return formula in _UNDEFINED or any(map(_is_undefined, formula.args))


def _literally(formula: sympy.Basic, values: Mapping[sympy.Basic, sympy.Basic]) -> sympy.Basic:
    if formula in values:
        return values[formula]
    if isinstance(formula, Binder):
        values = {old: new for old, new in values.items() if is_free(old, formula)}
    return verbatim(formula, [_literally(arg, values) for arg in formula.args])


def negation(condition: sympy.Rel) -> sympy.Rel:
    for point in free_indices(condition):
        raise InputError(f"{condition} speaks of every {point}, so it cannot be negated pointwise")
    opposite = {"<": ">=", "<=": ">", "==": "!=", "!=": "=", ">=": "<", ">": "<="}
    return relation(condition.lhs, opposite[condition.rel_op], condition.rhs)


def lower_bounds(formula: sympy.Basic) -> list[sympy.Rel]:
    """What x = max(a, b) says of x from below. Any other formula gives nothing."""
    if not (isinstance(formula, sympy.Eq) and isinstance(formula.rhs, sympy.Max)):
        return []
    return [relation(formula.lhs, ">=", term) for term in formula.rhs.args]
