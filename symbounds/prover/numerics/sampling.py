"""Seeded points that meet a context: boundaries, ties, simple values and every scale."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random

from flint import arb, fmpq
from flint import ctx as arb_context

from symbounds.kernel.context import Context, assuming
from symbounds.kernel.intervals import LINE
from symbounds.kernel.polynomials import Poly
from symbounds.kernel.signs import NEGATIVE, NIL, POSITIVE, SIGNS, times
from symbounds.kernel.terms import Term, number, variable
from symbounds.prover.algebra import isolate, roots, solve
from symbounds.prover.numerics.balls import BITS, Coordinate, Point, is_ordinary, sign
from symbounds.prover.relevance import distinct_facts

SIMPLE = [
    number(fmpq(text)) for text in ("0", "1", "1", "2", "1/2", "-1", "3", "1/4", "-1/2", "-2")
]
_TEN = arb(10)


@dataclass
class End:
    """One end of the range that is left for a variable. It is closed if it has a term."""

    value: arb
    term: Term | None = None


@dataclass(frozen=True)
class _Limit:
    fact: Poly
    signs: int
    slope: Poly | None  # if the fact is linear in the variable
    edges: list[Term]  # where the fact vanishes


class Sampler:
    """Gives the variables values one by one, each within what the earlier ones leave."""

    def __init__(
        self, context: Context, names: Iterable[str], special: Iterable[Term] = (), seed: int = 0
    ) -> None:
        self.context, self.random = context, Random(seed)
        facts = self._facts = [(fact, SIGNS[op]) for fact, op in distinct_facts(context)]
        self.names = sorted({*names, *(name for fact, _ in facts for name in fact.term.variables)})
        self.integers = {p.term.name for p in context.integers if p.term.op == "variable"}
        # Such as n/2, for an even n.
        self._multiples = [
            poly
            for poly in context.integers
            if not poly.as_atom and all(atom.term.name in self.integers for atom in poly.atoms)
        ]
        self.special = [*SIMPLE, *special]
        self.spread = 1.0  # in decades
        self._orders: list[list[str]] = []
        self._limits = {
            name: [_limit(*fact, name) for fact in facts if name in fact[0].term.variables]
            for name in self.names
        }

    def meets(self, point: Point) -> bool:
        return (
            all(name in point.coordinates for name in self.names)
            and all(sign(point.poly(fact)) & signs for fact, signs in self._facts)
            and all(point[name].is_integer() for name in self.integers & set(self.names))
            and self._divides(point)
        )

    def _divides(self, point: Point) -> bool:
        return all(point.poly(poly).contains_integer() for poly in self._multiples)

    def draw(self) -> Point | None:
        reuse = self._orders and self.random.random() < 0.8
        order = self.random.choice(self._orders) if reuse else self._new_order()
        point = self.place(dict.fromkeys(order))
        if point is not None and len(self._orders) < 40:
            self._orders.append(order)
        return point

    def _new_order(self) -> list[str]:
        order = self.random.sample(self.names, len(self.names))
        luck = self.random.random()
        if luck < 0.4:  # Last come those that the hypotheses bound in terms of the others.
            return sorted(order, key=lambda n: -sum(it.slope is None for it in self._limits[n]))
        return sorted(order, key=self.integers.__contains__, reverse=luck < 0.8)

    def place(self, wishes: Mapping[str, Coordinate | None]) -> Point | None:
        """A point with the wished coordinates, or the nearest allowed; None is a random one."""
        point = Point({})
        for name, wish in wishes.items():
            placed = {*point.coordinates, name}
            limits = [limit for limit in self._limits[name] if limit.fact.term.variables <= placed]
            low, high = self._range(point, name, limits)
            if low.value > high.value:
                return None
            for _ in range(6 if wish is None else 1):
                choice = self._choose(point, name, low, high, limits) if wish is None else wish
                trial = self._fit(point, name, choice, low, high)
                if trial and _allows(limits, trial):
                    curved = wish is None and any(not limit.edges for limit in limits)
                    if curved and self.random.random() < 0.3:
                        trial = self._towards_edge(point, trial, name, (low, high), limits)
                    point = trial
                    break
            else:
                return None
        return point if self._divides(point) else None

    def _towards_edge(
        self, before: Point, point: Point, name: str, ends: tuple[End, End], limits: list[_Limit]
    ) -> Point:
        """Walk up to a boundary that has no formula: longer steps until one fails, then shorter."""
        step, growth = (abs(point[name]) + 0.01) * self.random.choice((-0.5, 1)), 3.0
        for _ in range(14):
            trial = self._fit(before, name, point[name] + step, *ends)
            if trial and _allows(limits, trial):
                point = trial
            else:
                growth = 0.5
            step *= growth
        return point

    def _range(self, point: Point, name: str, limits: list[_Limit]) -> tuple[End, End]:
        low, high = map(End, self.context.box.get(name, LINE))
        for limit in limits:
            if limit.slope is None or (slope := sign(point.poly(limit.slope))) in (0, NIL):
                continue
            side, edge = times(limit.signs, slope), limit.edges[0]
            end = End(point.term(edge), edge if side & NIL else None)
            if not end.value.is_finite():
                continue
            if not side & NEGATIVE and not end.value < low.value:
                low = end
            if not side & POSITIVE and not end.value > high.value:
                high = end
        return low, high

    def _fit(
        self, point: Point, name: str, choice: Coordinate, low: End, high: End
    ) -> Point | None:
        value = point.term(choice) if isinstance(choice, Term) else choice.mid()
        if not is_ordinary(value):
            return None
        if name in self.integers:
            value = (value.mid() + 0.5).floor()
            if low.value.is_finite() and not value > low.value:
                value = (
                    low.value.lower().ceil() if low.term else low.value.upper().floor() + 1
                ).mid()
            if high.value.is_finite() and not value < high.value:
                value = (
                    high.value.upper().floor() if high.term else high.value.lower().ceil() - 1
                ).mid()
            choice = value.mid()
        elif value < low.value or value > high.value:
            edge = (low if value < low.value else high).term
            if edge is None:
                return None
            choice = edge
        elif not isinstance(choice, Term):
            choice = value
        trial = Point({**point.coordinates, name: choice})
        return trial if is_ordinary(trial[name]) else None

    def scale(self) -> arb:
        return _TEN ** arb(self.random.gauss(0, self.spread * self.random.choice((0.5, 1, 2.5))))

    def small(self) -> arb:
        return _TEN ** arb(-abs(self.random.gauss(0.5, 2 * self.spread)))

    def _choose(
        self, point: Point, name: str, low: End, high: End, limits: list[_Limit]
    ) -> Coordinate:
        random, (a, b) = self.random, (low.value, high.value)
        luck = random.random()
        closed = [end.term for end in (low, high) if end.term is not None]
        if closed and (luck < 0.17 or not a < b):
            return random.choice(closed)
        if luck < 0.42:
            edges = [edge for limit in limits if limit.slope is None for edge in limit.edges]
            ties = [variable(other) for other in point.coordinates]
            options = [t for t in 3 * (edges + ties) + self.special if a < point.term(t) < b]
            if options:
                option, nudge = random.choice(options), self.small() * random.choice((-1, 1))
                value = point.term(option)
                return option if luck < 0.3 else nudge if value.is_zero() else value * (1 + nudge)
        if a.is_finite() and b.is_finite():
            share = arb(random.random()) if luck < 0.72 else self.small()
            return a + (b - a) * share if random.random() < 0.6 else b - (b - a) * share
        if (a < 0 < b and luck < 0.7) or not (a.is_finite() or b.is_finite()):
            return self.scale() * random.choice((-1, 1))
        end, side = (a, 1) if a.is_finite() else (b, -1)
        return end + side * self.scale() * (abs(end) if luck > 0.75 and not end.is_zero() else 1)


def _allows(limits: list[_Limit], point: Point) -> bool:
    return all(sign(point.poly(limit.fact)) & limit.signs for limit in limits)


def _limit(fact: Poly, signs: int, name: str) -> _Limit:
    parts = isolate(fact, name)
    if parts and (edge := solve(fact, name)) is not None:
        inner = next(iter(parts[1].powers))
        if inner.kind == "variable" and parts[1].powers == {inner: 1}:
            return _Limit(fact, signs, parts[0], [edge])
        return _Limit(fact, signs, None, [edge, -edge])
    return _Limit(fact, signs, None, roots(fact, name))


def exact_points(
    givens: tuple[Term, ...], names: Iterable[str], count: int
) -> list[dict[str, Term]]:
    """Up to `count` points that meet the givens as far as Arb can tell."""
    with arb_context.workprec(BITS):
        sampler = Sampler(assuming(givens), names)
        drawn = (sampler.draw() for _ in range(10 * count if sampler.names else 1))
        points = (point.exact() for point in drawn if point is not None)
        return [point for _, point in zip(range(count), points, strict=False)]
