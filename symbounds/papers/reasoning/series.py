"""Closed forms and bounds for sums whose terms are plain functions of the index.

Each comes from a guess at an antidifference F. The guess is not trusted: the kernel proves the
step of the induction, which compares a term with F(t + 1) - F(t). Only the value of the sum of
1/t², and the limits 0 of tᵏrᵗ for |r| < 1 and of negative powers of t, are taken on trust.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq_poly

from symbounds.papers.reading.expressions import INFINITY, ONE, Expr, make, minus, name, number
from symbounds.papers.reasoning import polynomials as polys
from symbounds.papers.reasoning.algebra import Algebra

_INDUCTION = "induction on the limit of a sum"


@dataclass(frozen=True)
class Lemma:
    relation: Expr  # with the sum as its left side
    needs: tuple[Expr, ...]  # what must be proved at every index
    title: str = _INDUCTION


class Series:
    """A sum in normal form, so that its body is one product."""

    def __init__(self, total: Expr, algebra: Algebra) -> None:
        self.total, self.algebra = total, algebra
        self.index, self.body = name(total.bound), total.args[1]
        self.low, self.high = total.args[0].args
        self.growth: list[Expr] = []  # for each factor with the index in its exponent, its ratio
        self.factors: list[tuple[Expr, int]] = []  # the others
        for monomial in algebra.normal(self.body):
            for base, exponent in sorted(monomial.powers, key=lambda power: power[0].key):
                if (ratio := self._ratio(base)) is not None:
                    self.growth.append(ratio if exponent == 1 else make("^", ratio, exponent))
                else:
                    self.factors.append((base, exponent))

    @staticmethod
    def of(total: Expr, algebra: Algebra) -> Series | None:
        if total.op != "sum" or total.args[0].op != "range" or not total.bound:
            return None
        (low, high), index = total.args[0].args, name(total.bound)
        others = [part for part in total.args[1].quantities() if part != index]
        steady = all(algebra.dependence.is_apart(part, total) for part in others)
        ends = [low] if high == INFINITY else [low, high]
        finite = not any(INFINITY in end.walk() or total.bound in end.letters for end in ends)
        plain = steady and finite and algebra.shape(total) == "scalar"
        return Series(total, algebra) if plain else None

    @property
    def ratio(self) -> Expr | None:
        """That of a geometric sum."""
        return self.algebra.tidy(make("*", *self.growth, 1)) if self.growth else None

    def lemmas(self) -> Iterator[Lemma]:
        if (ratio := self.ratio) is not None:
            yield from self._geometric(ratio)
        elif len(self.factors) == 1:
            base, exponent = self.factors[0]
            if base == self.index and exponent > 0:
                yield from self._polynomial(exponent)
            elif exponent == -1 and base.op == "+" and self._slope(base) is None:
                yield from self._partial_fractions(base)
            else:
                yield from self._by_integrals(base, exponent)
            if (base, exponent) == (self.index, -2):
                op = "=" if (self.low, self.high) == (ONE, INFINITY) else "<="
                basel = make(op, self.total, make("/", make("^", make("pi"), 2), 6))
                yield Lemma(basel, (make(">=", self.index, 1),), "Euler's sum of 1/t**2")

    def _geometric(self, ratio: Expr) -> Iterator[Lemma]:
        gap = minus(1, ratio)
        vanishing = make("<", ratio, 1), make(">", ratio, -1)
        if self.factors not in ([], [(self.index, 1)]):
            return
        ((monomial, _),) = self.algebra.normal(self.body).items()
        power = polys.Monomial(monomial.powers - {(self.index, 1)}).expr
        weight = make("/", -1, gap)
        if self.factors:
            weight = make("*", weight, make("+", self.index, make("/", ratio, gap)))
        primitive, rise = make("*", weight, power), None
        if power == make("^", ratio, self.index):  # r**(t + 1) is r*r**t, whatever the sign of r.
            after = self._at(weight, make("+", self.index, 1))
            rise = minus(make("*", after, ratio, power), primitive)
        yield self._exact(primitive, vanishing, rise)

    def _polynomial(self, degree: int) -> Iterator[Lemma]:
        if self.high != INFINITY:
            weights = (fmpq_poly.bernoulli_poly(degree + 1) / (degree + 1)).coeffs()
            terms = [
                make("*", number(Fraction(str(weight))), make("^", self.index, power))
                for power, weight in enumerate(weights)
                if power and weight
            ]
            yield self._exact(make("+", *terms))

    def _partial_fractions(self, quadratic: Expr) -> Iterator[Lemma]:
        """As 1/(t(t + 1)) is 1/t - 1/(t + 1)."""
        rise = self.algebra.tidy(minus(quadratic, self._at(quadratic, minus(self.index, 1))))
        if self._slope(rise) not in (None, number(0)):
            yield self._exact(make("/", -2, rise))

    def _exact(
        self, primitive: Expr, vanishing: tuple[Expr, ...] = (), rise: Expr | None = None
    ) -> Lemma:
        """`vanishing` makes the primitive tend to 0."""
        step = make("=", self.body, rise or self._rise(primitive))
        start = self._at(primitive, self.low)
        if self.high == INFINITY:
            return Lemma(make("=", self.total, make("neg", start)), (*vanishing, step))
        end = self._at(primitive, make("+", self.high, 1))
        return Lemma(make("=", self.total, minus(end, start)), (step,))

    def _by_integrals(self, base: Expr, exponent: int) -> Iterator[Lemma]:
        """A monotone term lies between its integrals over the unit intervals beside it."""
        line, power = base, number(exponent)
        if base.op in ("sqrt", "^", "log"):
            line = base.args[0]
            own = number(Fraction(1, 2)) if base.op == "sqrt" else base.args[-1]
            power = power if base.op == "log" else self.algebra.tidy(make("*", own, exponent))
        if (slope := self._slope(line)) is None or self.total.bound in power.letters:
            return
        raised = self.algebra.tidy(make("+", power, 1))
        if base.op == "log":
            area = make("*", line, minus(base, 1))
        elif raised.value == 0:
            area = make("log", line)
        else:
            area = make("/", make("^", line, raised), raised)
        primitive = make("/", area, slope)
        below, above = ("<=", ">=") if power.op == "neg" else (">=", "<=")
        later = make(below, self._at(self.body, make("+", self.index, 1)), self._rise(primitive))
        earlier = make(above, self.body, self._rise(primitive))
        start, first = self._at(primitive, self.low), self._at(self.body, self.low)
        if self.high != INFINITY:
            between = minus(self._at(primitive, self.high), start)
            last = self._at(self.body, self.high)
            yield Lemma(make(below, self.total, make("+", first, between)), (later,))
            yield Lemma(make(above, self.total, make("+", last, between)), (earlier,))
        elif base.op != "log":
            vanishing = make("<", raised, 0), make(">", slope, 0)
            yield Lemma(make(below, self.total, minus(first, start)), (*vanishing, later))
            yield Lemma(make(above, self.total, make("neg", start)), (*vanishing, earlier))

    def _ratio(self, factor: Expr) -> Expr | None:
        if factor.op not in ("exp", "^") or (slope := self._slope(factor.args[-1])) is None:
            return None
        if factor.op == "exp":
            return make("exp", slope)
        base = factor.args[0]
        return None if self.total.bound in base.letters else make("^", base, slope)

    def _slope(self, expr: Expr) -> Expr | None:
        """That of an expression which is linear in the index."""
        slope = self.algebra.tidy(self._rise(expr))
        return None if self.total.bound in slope.letters else slope

    def _rise(self, expr: Expr) -> Expr:
        return minus(self._at(expr, make("+", self.index, 1)), expr)

    def _at(self, expr: Expr, index: Expr) -> Expr:
        return expr.substitute({self.total.bound: index})
