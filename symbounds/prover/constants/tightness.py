"""Reads off, from the furthest counterexample, where a claim is tight. This is numerical."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from flint import arb

from symbounds.kernel.context import Context, difference
from symbounds.kernel.terms import Rejected, Term, number, variable
from symbounds.notation import to_text
from symbounds.prover.algebra import solve
from symbounds.prover.constants.closed_forms import closed_forms
from symbounds.prover.constants.family import Counterexample, Family, excess
from symbounds.prover.constants.outcome import Position
from symbounds.prover.numerics.balls import Coordinate, Point
from symbounds.prover.numerics.sampling import SIMPLE

_FAR = 1e6


def tight_place(family: Family, found: Counterexample, side: float) -> dict[str, Position]:
    tidier = _Tidier(family, found, side)
    for name in family.others:
        tidier.rescale(name)
    for name in 2 * family.others:
        if name not in tidier.settled:
            tidier.settle(name)
    return {name: tidier.described(name) for name in family.others}


class _Tidier:
    """Gives variables simple values, as long as the counterexample reaches almost as far."""

    def __init__(self, family: Family, found: Counterexample, side: float) -> None:
        self._family, self._breach, self._point = family, found.breach, found.point
        self._value = found.value - side * max(abs(found.value) * 1e-10, 1e-20)
        self.settled: dict[str, Term] = {}

    def rescale(self, name: str) -> None:
        """A claim that ignores a common scale or shift leaves the search at any."""
        point, names = self._point, self._family.others
        if not self.settled and len(names) > 1 and not point[name].is_zero():
            one = number(1 if point[name] > 0 else -1)
            scaled = {other: (point[other] / abs(point[name])).mid() for other in names}
            shifted = {other: (point[other] - point[name]).mid() for other in names}
            if not self._take(name, one, scaled):
                self._take(name, number(0), shifted)

    def settle(self, name: str) -> None:
        plain = [number(1), *SIMPLE]
        for term in dict.fromkeys([*plain, *self._near(name)]):
            if self._take(name, term, {}):
                return

    def described(self, name: str) -> Position:
        if name in self.settled:
            return Position(to_text(self.settled[name]), False, self.settled[name])
        at, decimal = self._point.coordinates[name], f"{float(self._point[name]):.6g}"
        if limit := self._extreme(name):
            return limit
        if isinstance(at, Term) and at.variables:
            return Position(to_text(at) if len(to_text(at)) < 30 else decimal, False, at)
        for term in self._near(name):
            if self._goes_to(name, (self._point[name] + 9 * self._point.term(term)) / 10):
                return Position(to_text(term), True, term)
        return Position(decimal, False)

    def _extreme(self, name: str) -> Position | None:
        """0 or infinity, if a variable is on its way there."""
        here = self._point[name]
        at, size = self._point.coordinates[name], abs(here)
        if isinstance(at, Term) and not at.variables:
            return None  # It rests on a bound.
        if size > _FAR**3 or (size > _FAR and self._goes_to(name, here * 10)):
            return Position("inf" if here > 0 else "-inf", True)
        if size * _FAR**3 < 1 or (size * 1000 < 1 and self._goes_to(name, here / 10)):
            return Position("0", True, number(0))
        return None

    def _near(self, name: str) -> Iterator[Term]:
        here = self._point[name]
        if self._extreme(name):
            return
        if here.is_integer():
            yield number(here.mid().fmpq())
        yield from closed_forms(float(here), 1e-8)[:2]
        for other in self._family.others:
            if other < name and abs(self._point[other] - here) < abs(here) * 1e-4:
                yield variable(other)

    def _goes_to(self, name: str, there: arb) -> bool:
        """Whether the counterexample is as good further on, or beyond what can be computed."""
        point = self._place({name: there.mid()})
        return point is None or excess(point, self._breach) > -1e-100

    def _take(self, name: str, term: Term, others: dict[str, arb]) -> bool:
        point = self._place({**others, name: term})
        if point is None or excess(point, self._breach) < 0:
            return False
        wanted = {**self.settled, name: term}  # The givens may have pushed one back.
        if not all(point[key].overlaps(point.term(value)) for key, value in wanted.items()):
            return False
        self._point, self.settled = point, wanted
        return True

    def _place(self, changes: dict[str, Coordinate]) -> Point | None:
        return self._family.place({**self._point.coordinates, **changes}, self._value)


def solutions(family: Family, found: Counterexample, place: dict[str, Position]) -> list[Term]:
    """The values of the constant at which the claim or a given ties at an exact tight place."""
    values = {name: at.term for name, at in place.items() if at.term is not None}
    ties = [found.breach.larger - found.breach.smaller]
    ties += [difference(given) for given in family.claim.givens if given.op != "integer"]
    solved = []
    for tie in ties:
        for _ in values:
            tie = tie.substitute(values)
        with suppress(Rejected):
            if tie.variables == {family.name}:
                context = Context().assume(tie <= tie)
                root = solve(context.normal(tie), family.name)
                solved += [] if root is None else [Context().normal(root).term]
    return [term for term in solved if len(term.code) < 80]
