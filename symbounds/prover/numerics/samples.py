"""The points on which the search tries a subgoal before it spends time on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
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
    def __init__(
        self,
        context: Context,
        names: Iterable[str],
        parent: Samples | None,
        new: Mapping[str, Term] | None = None,
    ) -> None:
        """The parent's points are kept where they fit, with the `new` coordinates added."""
        self.context, self.names, self._parent, self._new = context, frozenset(names), parent, new
        self._signs: dict[Poly | Term, list[int]] = {}

    @cached_property
    def points(self) -> list[Point]:
        sampler = Sampler(self.context, self.names)
        points = self._parent.points if self._parent else []
        if self._new:
            new = self._new.items()
            points = [p.moved({name: p.term(term) for name, term in new}) for p in points]
        points = list(filter(sampler.meets, points))
        if not sampler.names:
            return points[:1] or list(filter(sampler.meets, [Point({})]))
        wanted = 40 if len(sampler.names) == 1 else 60
        # A few fresh points lie on the new boundaries, where claims are tight.
        enough = max(len(points) + 8, wanted if len(points) < wanted // 2 else 0)
        for attempt in range(4 * wanted if len(points) < 12 else wanted):
            if len(points) >= enough:
                break
            sampler.spread = 1 if attempt < 2 * wanted else 3
            if (point := sampler.draw()) is not None:
                points.append(point)
        return points[-wanted - 10 :]

    def _observed(self, subject: Poly | Term) -> Iterator[int]:
        """The sign at each point, or 0 where it is not clear; worked out only as far as asked."""
        known = self._signs.setdefault(subject, [])
        for index, point in enumerate(self.points):
            if index == len(known):
                value = point.poly(subject) if isinstance(subject, Poly) else point.term(subject)
                seen = sign(value)
                known.append(seen if seen != NIL or value.is_zero() or _is_tame(point) else 0)
            yield known[index]

    def signs(self, subject: Poly | Term) -> int:
        """The signs that are seen; both of the strict ones imply zero."""
        seen = 0
        for observed in self._observed(subject):
            seen |= observed
            if seen & NEGATIVE and seen & POSITIVE:
                return ANY
        return seen

    def agree(self, first: Poly | Term, second: Poly | Term) -> bool:
        """Whether two quantities never have opposite signs."""
        pairs = zip(self._observed(first), self._observed(second), strict=True)
        return all(a | b != NEGATIVE | POSITIVE for a, b in pairs)

    def allow(self, subject: Poly | Term, op: str) -> bool:
        """Whether no point breaks `subject op 0`."""
        return not any(seen & ~SIGNS[op] for seen in self._observed(subject))

    def side(self, subject: Poly | Term) -> int:
        """1 if it is never negative, else -1 if it is never positive, else 0."""
        seen = self.signs(subject)
        return 1 if not seen & NEGATIVE else -1 if not seen & POSITIVE else 0
