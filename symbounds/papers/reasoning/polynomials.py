"""Sums of products in which scalars commute, and vectors and matrices keep their order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from symbounds.papers.reading.expressions import ONE, ZERO, Expr, make, number

_MAX_TERMS = 150


class TooLarge(Exception):
    """Multiplying out would take too long."""


class Monomial(NamedTuple):
    powers: frozenset[tuple[Expr, int]] = frozenset()  # of scalars
    word: tuple[Expr, ...] = ()  # of vectors and matrices

    @property
    def factors(self) -> list[Expr]:
        """The scalar factors, in a fixed order."""
        powers = sorted(self.powers, key=lambda power: power[0].key)
        return [base if n == 1 else make("^", base, n) for base, n in powers]

    @property
    def expr(self) -> Expr:
        scalars = [_joined("times", self.factors, ONE)] if self.powers else []
        return _joined("*", [*scalars, *self.word], ONE)


Poly = dict[Monomial, Fraction]
UNIT = Monomial()


def scalar(base: Expr, exponent: int = 1) -> Poly:
    return {Monomial(frozenset([(base, exponent)])): Fraction(1)}


def tensor(*word: Expr) -> Poly:
    return {Monomial(word=word): Fraction(1)}


def constant(value: int | Fraction) -> Poly:
    return {UNIT: Fraction(value)} if value else {}


def added(polys: Iterable[Poly]) -> Poly:
    total: Poly = {}
    for poly in polys:
        for monomial, weight in poly.items():
            total[monomial] = total.get(monomial, 0) + weight
    if len(total) > _MAX_TERMS:
        raise TooLarge
    return {monomial: weight for monomial, weight in total.items() if weight}


def scaled(poly: Poly, weight: int | Fraction, powers: Iterable[tuple[Expr, int]] = ()) -> Poly:
    powers = list(powers)
    return {
        Monomial(merged(monomial.powers, powers), monomial.word): weight * own
        for monomial, own in poly.items()
    }


def merged(*powers: Iterable[tuple[Expr, int]]) -> frozenset[tuple[Expr, int]]:
    total: Counter[Expr] = Counter()
    for group in powers:
        total.update(dict(group))
    return frozenset((base, exponent) for base, exponent in total.items() if exponent)


def common_powers(poly: Poly) -> list[tuple[Expr, int]]:
    """The scalar factors that every term has."""
    tables = [dict(monomial.powers) for monomial in poly]
    found = []
    for base in sorted(tables[0], key=lambda base: base.key):
        exponents = [table.get(base, 0) for table in tables]
        if min(exponents) > 0 or max(exponents) < 0:
            found.append((base, min(exponents, key=abs)))
    return found


def ordered(poly: Poly) -> list[tuple[Monomial, Fraction]]:
    return sorted(poly.items(), key=lambda term: term[0].expr.key)


def to_expr(poly: Poly) -> Expr:
    terms = []
    for monomial, weight in ordered(poly):
        parts = [] if abs(weight) == 1 else [number(abs(weight))]
        term = _joined("*", parts + ([] if monomial == UNIT else [monomial.expr]), ONE)
        terms.append(term if weight > 0 else make("neg", term))
    return _joined("+", sorted(terms, key=lambda term: term.op == "neg"), ZERO)


def _joined(op: str, parts: list[Expr], empty: Expr) -> Expr:
    return make(op, *parts) if len(parts) > 1 else parts[0] if parts else empty
