"""Substitution in which SymPy only proposes: each rewrite that it makes is handed back to check."""

from __future__ import annotations

from collections.abc import Mapping

import sympy

from symbounds.reductions.opaque import Inert, relation, verbatim

_UNDEFINED = (sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.I)


class Rewriter:
    """Replaces parts of formulas, all at once. `identities` must be proved for it to be right."""

    def __init__(self, values: Mapping[sympy.Basic, sympy.Basic]) -> None:
        self.values = values
        self.identities: list[sympy.Rel] = []

    def __call__(self, formula: sympy.Basic) -> sympy.Basic:
        literal, tidy = self._both(formula)
        if tidy.has(*_UNDEFINED) and not formula.has(*_UNDEFINED):
            tidy = literal  # Left as it is, the prover can say which term is undefined.
        elif literal == tidy:
            return tidy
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
        if isinstance(formula, Inert) or not isinstance(formula, sympy.Expr):
            # Arithmetic starts afresh in each argument, and a relation is never decided.
            rebuilt = verbatim(formula, [self(arg) for arg in formula.args])
            return rebuilt, rebuilt
        literal, tidy = zip(*map(self._both, formula.args), strict=True)
        return verbatim(formula, literal), formula.func(*tidy)


def negation(condition: sympy.Rel) -> sympy.Rel:
    opposite = {"<": ">=", "<=": ">", "==": "!=", "!=": "=", ">=": "<", ">": "<="}
    return relation(condition.lhs, opposite[condition.rel_op], condition.rhs)
