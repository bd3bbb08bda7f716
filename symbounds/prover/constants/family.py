"""A claim as a family in one constant, and how far in that constant a counterexample reaches."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import copysign

from flint import arb

from symbounds.kernel.context import Context
from symbounds.kernel.terms import Claim, Term, apply, number, variable
from symbounds.prover.numerics.balls import Coordinate, Point
from symbounds.prover.numerics.sampling import Sampler

NEGLIGIBLE = 1e-40  # A constant nearer to 0 is taken for 0.


@dataclass(frozen=True)
class Breach:
    """One way for a claim to fail: `larger` exceeds `smaller`, or with `ties` only reaches it."""

    larger: Term
    smaller: Term
    ties: bool


@dataclass(frozen=True)
class Counterexample:
    point: Point
    breach: Breach
    value: float  # of the constant


class Family:
    def __init__(self, claim: Claim, name: str) -> None:
        self.claim, self.name = claim, name
        self.others = [other for other in claim.variables if other != name]
        whole = apply("integer", variable(name))
        self.is_whole = whole in claim.givens
        terms = [term for part in claim.relations + claim.givens for term in part.subterms()]
        self.breaches = list(dict.fromkeys(_breaches(claim, name)))
        # Between whole values there is a slope to climb, if the claim is defined there.
        needed = any(t.op in ("factorial", "binomial") and name in t.variables for t in terms)
        givens = [given for given in claim.givens if given is not whole or needed]
        self.is_in_givens = any(name in g.variables and len(g.variables) > 1 for g in givens)
        self._is_placed = self.is_in_givens or (self.is_whole and needed)
        divisors = (t.args[1] for t in terms if t.op == "/")
        powers = (t.args[0] for t in terms if t.op == "^" and t.args[1].code.startswith("-"))
        self.divisors = [term for term in (*divisors, *powers) if name in term.variables]
        self.stops: list[
            float
        ] = []  # values that no step leaps over, since the claim may hold there
        self.constants = [t for t in dict.fromkeys(terms) if not (t.variables or t.is_relation)]
        self.sampler = Sampler(Context().assume(*givens), claim.variables, self.constants[:20], 1)

    def place(self, wishes: Mapping[str, Coordinate | None], value: float) -> Point | None:
        """The nearest point that meets the givens. One on their edge moves with the constant."""
        others = {other: wish for other, wish in wishes.items() if other != self.name}
        point = self.sampler.place({self.name: arb(value), **others})
        if point is None or self._is_placed:
            return point
        coordinates = point.coordinates.items()
        tied = [n for n, at in coordinates if isinstance(at, Term) and self.name in at.variables]
        return Point({**point.coordinates, **{n: point[n].mid() for n in tied}}) if tied else point

    def moved(self, point: Point, value: float) -> Point | None:
        if self._is_placed:
            return self.place(point.coordinates, value)
        return Point({**point.coordinates, self.name: arb(value)})

    def broken(self, point: Point | None, value: float) -> Iterator[Counterexample]:
        for breach in self.breaches if point else ():
            if point and excess(point, breach) > 0:
                yield Counterexample(point, breach, value)

    def extended(self, found: Counterexample, wall: float) -> Counterexample:
        """The counterexample at the furthest value towards `wall` where it still is one."""
        from scipy.optimize import brentq

        side, furthest = copysign(1, wall - found.value), found

        def margin(value: float) -> float:
            nonlocal furthest
            point = found.point if value == found.value else self.moved(found.point, value)
            seen = excess(point, found.breach) if point else -1.0
            if point and seen > 0 and side * (value - furthest.value) > 0:
                furthest = Counterexample(point, found.breach, value)
            return seen

        step = max(abs(found.value) * 1e-6, 1e-12)
        while furthest.value != wall:
            trial = furthest.value + side * step
            ahead = (stop for stop in self.stops if side * (stop - furthest.value) > 0)
            trial, step = min(trial, wall, *ahead, key=lambda v: side * v), min(step * 100, 1e200)
            if margin(trial) < 0:
                brentq(
                    margin,
                    furthest.value,
                    trial,
                    xtol=NEGLIGIBLE,
                    rtol=1e-14,
                    maxiter=24,
                    disp=False,
                )
                break
        return furthest


def excess(point: Point, breach: Breach) -> float:
    """By how much a breach happens, relative to its sides. It is positive only if that is sure."""
    larger, smaller = point.term(breach.larger), point.term(breach.smaller)
    gap = larger - smaller
    if not gap.is_finite():
        return -1.0
    size = abs(float(gap / (abs(larger) + abs(smaller)))) if gap > 0 or gap < 0 else 0.0
    if larger.is_zero() or smaller.is_zero():
        size = abs(float(gap))
    size = min(size, 1e200) if size > 1e-200 else 1e-200
    return size if gap > 0 or (breach.ties and gap.is_zero()) else -size


def _breaches(claim: Claim, name: str) -> Iterator[Breach]:
    zero = number(0)
    for relation in (r for r in claim.relations if r.op != "integer"):
        left, right = relation.args
        if relation.op == "!=":
            yield Breach(zero, apply("abs", left - right), True)
        if relation.op in ("<", "<=", "="):
            yield Breach(left, right, relation.op == "<")
        if relation.op in (">", ">=", "="):
            yield Breach(right, left, relation.op == ">")
    whole = {given.args[0].name for given in claim.givens if given.op == "integer"}
    for term in (term for relation in claim.relations for term in relation.subterms()):
        is_root = term.op == "^" and not _may_be_whole(term.args[1], {name, *whole})
        if term.variables and (is_root or term.op in ("sqrt", "log", "log2", "log10")):
            yield Breach(zero, term.args[0], term.op.startswith("log"))


def _may_be_whole(exponent: Term, names: set[str]) -> bool:
    if exponent.variables:
        return exponent.variables <= names
    return Point({}).term(exponent).contains_integer()
