"""The points on which the search tries a subgoal before it spends time on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from flint import arb

from symbounds.kernel.context import Context
from symbounds.kernel.polynomials import Poly
from symbounds.kernel.signs import ANY, NEGATIVE, NIL, POSITIVE, SIGNS
from symbounds.kernel.terms import Term
from symbounds.prover.numerics.balls import Point, sign
from symbounds.prover.numerics.sampling import Sampler

_SMALL, _LARGE = arb(0.01), arb(12)


def _is_tame(point: Point) -> bool:
    """Whether a value that Arb cannot tell from zero here most likely is zero."""
    values = (abs(point[name]) for name in point.coordinates)
    return all(value.is_zero() or _SMALL < value < _LARGE for value in values)


class Samples:
    def __init__(self, context: Context, names: Iterable[str], parent: Samples | None) -> None:
        self.context, self.names, self._parent = context, frozenset(names), parent
        self._signs: dict[Poly | Term, int] = {}

    @cached_property
    def points(self) -> list[Point]:
        sampler = Sampler(self.context, self.names)
        wanted = min(1 + 24 * len(sampler.names) + 12 * bool(sampler.names), 80)
        points = list(filter(sampler.meets, self._parent.points)) if self._parent else []
        for attempt in range(6 * wanted):
            if len(points) >= wanted:
                break
            sampler.spread = 1 if attempt < 2 * wanted else 3
            if (point := sampler.draw()) is not None:
                points.append(point)
        return points

    def _observed(self, subject: Poly | Term) -> Iterator[int]:
        for point in self.points:
            value = point.poly(subject) if isinstance(subject, Poly) else point.term(subject)
            seen = sign(value)
            yield seen if seen != NIL or value.is_zero() or _is_tame(point) else 0

    def signs(self, subject: Poly | Term) -> int:
        """The signs that are seen."""
        if subject not in self._signs:
            seen = 0
            for observed in self._observed(subject):
                seen |= observed
                if seen & NEGATIVE and seen & POSITIVE:
                    seen = ANY
                    break
            self._signs[subject] = seen
        return self._signs[subject]

    def allow(self, subject: Poly | Term, op: str) -> bool:
        """Whether no point breaks `subject op 0`."""
        return not any(seen & ~SIGNS[op] for seen in self._observed(subject))

    def side(self, subject: Poly | Term) -> int:
        """1 if it is never negative, else -1 if it is never positive, else 0."""
        seen = self.signs(subject)
        return 1 if not seen & NEGATIVE else -1 if not seen & POSITIVE else 0
