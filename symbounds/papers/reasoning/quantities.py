"""Turns expressions into the kernel's terms, with a variable for each quantity.

An equation between vectors is linear in its variables, so what follows for real numbers follows
entry by entry.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from flint import fmpq

from symbounds.kernel.terms import Term, apply, fold, number, variable
from symbounds.notation import to_text
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import polynomials as polys
from symbounds.papers.reasoning.algebra import Algebra, Proviso
from symbounds.papers.reasoning.polynomials import Monomial


class Quantities:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self.exprs: dict[str, Expr] = {}  # by the name of the variable
        self._variables: dict[Expr, Term] = {}
        self._lowered: dict[Expr, tuple[Term, tuple[Proviso, ...]]] = {}

    def lowered(self, expr: Expr) -> tuple[Term, tuple[Proviso, ...]]:
        """The term for an expression or a relation, and what was taken for granted."""
        if expr not in self._lowered:
            self.algebra.provisos = {}
            self._lowered[expr] = self._term(expr), tuple(self.algebra.provisos)
        return self._lowered[expr]

    def of(self, *terms: Term) -> list[Expr]:
        names = sorted({name for term in terms for name in term.variables})
        return [self.exprs[name] for name in names]

    def is_opaque(self, name: str) -> bool:
        """Whether a variable may be tied to others: x^t may be a power, and Δx a product."""
        expr = self.exprs[name]
        is_power = "^@" in expr.text and not re.search(r"\[\d\]$", expr.text)  # no vector's entry
        return expr.op != "name" or is_power or expr.text[0] in "Δ∇"

    def described(self, point: Mapping[str, Term]) -> dict[str, str]:
        return {self.label(name): to_text(value) for name, value in point.items()}

    def label(self, name: str) -> str:
        return show(self.exprs[name]) if name.startswith("q_") else name

    def _term(self, expr: Expr) -> Term:
        if expr.op == "number":
            return number(fmpq(expr.text))
        is_relation = expr.op in ("<", "<=", "=", "!=", ">=", ">", "integer")
        if is_relation or self._is_plain(expr):
            return apply(expr.op.replace("times", "*"), *map(self._term, expr.args))
        terms = []
        for monomial, weight in polys.ordered(self.algebra.normal(expr)):
            factors = [] if weight == 1 else [number(fmpq(weight.numerator, weight.denominator))]
            for base, exponent in sorted(monomial.powers, key=lambda power: power[0].key):
                value = self._term(base) if self._is_plain(base) else self._variable(base)
                factors.append(value if exponent == 1 else value**exponent)
            if monomial.word:
                factors.append(self._variable(Monomial(word=monomial.word).expr))
            terms.append(fold("*", factors))
        return fold("+", terms)

    def _is_plain(self, expr: Expr) -> bool:
        return expr.is_arithmetic and all(self.algebra.shape(arg) == "scalar" for arg in expr.args)

    def _variable(self, expr: Expr) -> Term:
        if expr not in self._variables:
            name = show(expr) if expr.op == "name" else ""
            if not name.isidentifier() or name in ("e", "pi", *self.exprs) or name[:2] == "q_":
                name = f"q_{len(self.exprs)}"
            self._variables[expr], self.exprs[name] = variable(name), expr
        return self._variables[expr]
