"""Finds numerically for which values of a constant a claim fails. It runs in a worker."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from flint import ctx as arb_context
from flint import fmpq

from symbounds.kernel.context import Context
from symbounds.kernel.terms import Claim, Term, number, variable
from symbounds.prover.constants.climbing import Climb, highest
from symbounds.prover.constants.closed_forms import closed_forms, decimal_between, value_of
from symbounds.prover.constants.family import Counterexample, Family, excess
from symbounds.prover.constants.outcome import Position
from symbounds.prover.constants.tightness import solutions, tight_place
from symbounds.prover.numerics.balls import BITS, Point
from symbounds.prover.numerics.sampling import Sampler
from symbounds.prover.refuting import SPREADS

Exact = dict[str, Term]
_GRID = "1/1000000000000 1/10000 1/100 1/10 1/4 1/2 3/4 1 3/2 2 3 4 6 10 30 100 1000 1000000"
_FURTHEST = 10**100
_POOL, _FRESH = 100, 30  # points tried at each value; fewer if the givens move with it


@dataclass(frozen=True)
class Edge:
    """A value with counterexamples up to it, and none seen on its `side`: 1 above, -1 below."""

    value: float
    side: int
    guesses: list[Term]
    tight: dict[str, Position]
    trail: list[Exact]  # counterexamples, ever nearer to the edge


@dataclass(frozen=True)
class Survey:
    range: tuple[Term, ...]  # what the constant was confined to, between values with no claim
    edges: list[Edge]  # in rising order
    failing: list[Exact]  # counterexamples, in rising order of the constant
    passing: list[Term]  # values with none
    escape: dict[str, Position]  # where no value seems enough


@dataclass
class _Cell:
    """One value of the constant, and what is seen there."""

    term: Term
    value: float
    points: list[Point] = field(default_factory=list)  # that meet the givens
    fault: Counterexample | None = None
    known: Exact | None = None  # a counterexample that the kernel has confirmed

    @property
    def fails(self) -> bool:
        return self.fault is not None or self.known is not None


def survey(claim: Claim, name: str, known: list[Exact]) -> Survey:
    """`known` are confirmed counterexamples, each with its value of the constant."""
    with arb_context.workprec(BITS):
        return _Surveyor(Family(claim, name), known).run()


class _Surveyor:
    def __init__(self, family: Family, known: list[Exact]) -> None:
        self._family, self._name = family, family.name
        self._found: list[Point] = [Point({self._name: at[self._name], **at}) for at in known]
        values = {value_of(t): t for t in _grid(family, [at[self._name] for at in known])}
        self._cells = [_Cell(values[value], value) for value in sorted(values)]
        for cell in self._cells:
            cell.known = next((at for at in known if value_of(at[self._name]) == cell.value), None)
        self._pool: list[Point] = []
        self._escape: dict[str, Position] = {}

    def run(self) -> Survey:
        if self._family.sampler.context.contradictory:
            return Survey((), [], [], [], {})
        for cell in self._cells:
            self._look(cell)
        self._family.stops = [cell.value for cell in self._cells if not cell.fails]
        holes = [cell for cell in self._cells if self._is_hole(cell)]
        parts = [list(run) for out, run in groupby(self._cells, holes.__contains__) if not out]
        # Of the ranges between the holes, the first positive one with an edge is the one meant.
        parts.sort(key=lambda cells: cells[-1].value <= 0)
        first = None
        for cells in parts:
            edges = self._edges(cells)
            found = Survey(
                self._range(cells, holes),
                edges,
                [self._exact(cell) for cell in cells if cell.fails],
                [cell.term for cell in cells if cell.points and not cell.fails],
                self._escape,
            )
            if edges:
                return found
            first = first or found
        return first or Survey((), [], [], [], {})

    def _look(self, cell: _Cell) -> None:
        family = self._family
        if family.is_in_givens or not self._pool:
            count = _FRESH if family.is_in_givens else _POOL
            self._pool = self._drawn(cell.value, count if family.others else 1)
        cell.points = self._pool
        self._try(cell, [*reversed(self._found), *cell.points])

    def _drawn(self, value: float, count: int) -> list[Point]:
        sampler, others = self._family.sampler, self._family.others
        points = []
        for attempt in range(4 * count):
            sampler.spread = SPREADS[attempt % len(SPREADS)] if attempt % 2 else 0.7
            order = sampler.random.sample(others, len(others))
            if point := self._family.place(dict.fromkeys(order), value):
                points.append(point)
            if len(points) == count:
                break
        return points

    def _faults(self, value: float, points: list[Point]) -> Iterator[Counterexample]:
        for point in points:
            yield from self._family.broken(self._family.moved(point, value), value)

    def _try(self, cell: _Cell, points: list[Point]) -> None:
        if cell.fault is None and (fault := next(self._faults(cell.value, points), None)):
            cell.fault = fault
            self._found = [*self._found[-8:], fault.point]

    def _is_hole(self, cell: _Cell) -> bool:
        """Whether the claim divides by 0 at this value, whatever the other variables are."""
        points = [self._family.moved(point, cell.value) for point in cell.points[:5]]
        return bool(points) and any(
            all(point and point.term(divisor).is_zero() for point in points)
            for divisor in self._family.divisors
        )

    def _range(self, cells: list[_Cell], holes: list[_Cell]) -> tuple[Term, ...]:
        c = variable(self._name)
        below = [c > hole.term for hole in holes if hole.value < cells[0].value]
        above = [c < hole.term for hole in holes if hole.value > cells[-1].value]
        return (*below[-1:], *above[:1])

    def _climbs(self, cells: list[_Cell]) -> Iterator[tuple[_Cell, _Cell, Climb | None]]:
        """From each failing value that may be the last one, towards the next that fails."""
        gaps = 0
        for row in (cells, cells[::-1]):
            for i, (cell, after) in enumerate(pairwise(row)):
                if cell.fails and not (
                    after.fails and (gaps >= 4 or self._is_bridged(cell, after))
                ):
                    gaps += after.fails
                    wall = next((later for later in row[i + 1 :] if later.fails), row[-1])
                    yield cell, wall, self._climb(row[max(i - 2, 0) : i + 1], wall, cells)

    def _edges(self, cells: list[_Cell]) -> list[Edge]:
        climbs = list(self._climbs(cells))
        edges: list[Edge] = []
        for cell, wall, climb in climbs:
            side = 1 if wall.value > cell.value else -1
            value = climb.best.value if climb else cell.value
            is_passed = any(self._covers(other, value) for *_, other in climbs)
            is_passed |= wall.fails and abs(value - wall.value) <= _hair(value)
            is_passed |= bool(climb and climb.is_through)
            if not is_passed and self._is_met(value, side):
                edges += filter(None, [self._edge(climb, cell, side)])
        distinct = {(float(f"{edge.value:.6e}"), -edge.side): edge for edge in edges}
        return [distinct[key] for key in sorted(distinct)]

    def _is_bridged(self, cell: _Cell, after: _Cell) -> bool:
        """Whether one counterexample serves for two values, and so likely for all between."""
        for fault, value in ((cell.fault, after.value), (after.fault, cell.value)):
            if fault is None or self._serves(fault, value):
                return True
        return self._family.is_whole and abs(cell.value - after.value) == 1

    def _climb(self, behind: list[_Cell], wall: _Cell, cells: list[_Cell]) -> Climb | None:
        last = behind[-1]
        starts = list(self._faults(last.value, [*self._found, *last.points]))[:24]
        for cell in behind:
            starts += [cell.fault] if cell.fault else []
            starts += list(self._faults(cell.value, cell.points[:20]))[:3]
        if not starts:
            return None
        climb = highest(self._family, starts, wall.value)
        for cell in cells:
            self._try(cell, [step.point for step in climb.trail[:: len(climb.trail) // 4 + 1]])
            self._try(cell, [climb.best.point])
        return climb

    def _covers(self, climb: Climb | None, value: float) -> bool:
        """Whether a climb's last counterexample serves on both sides of a value."""
        sides = (value - _hair(value), value + _hair(value))
        return climb is not None and all(self._serves(climb.best, near) for near in sides)

    def _serves(self, fault: Counterexample, value: float) -> bool:
        point = self._family.moved(fault.point, value)
        return point is not None and excess(point, fault.breach) > 0

    def _is_met(self, value: float, side: int) -> bool:
        """Whether the givens can be met beyond an edge, or the claim only stops speaking there."""
        return not self._family.is_in_givens or bool(self._drawn(value + side * _hair(value), 10))

    def _edge(self, climb: Climb | None, cell: _Cell, side: int) -> Edge | None:
        """None if the counterexamples would go on for ever."""
        if climb is None or side * (cell.value - climb.best.value) > 0:
            return Edge(cell.value, side, [], {}, [self._exact(cell)])
        best, trail = climb.best, [step.point.exact() for step in climb.trail]
        tight = tight_place(self._family, best, side)
        value, is_outward = best.value, side * best.value > 0
        if abs(value) < 1e-25:
            return Edge(0.0, side, [number(0)], tight, trail)
        if self._is_still_gaining(best, value * (0.98 if is_outward else 1.25)):
            if not is_outward:
                return Edge(value, side, [number(0)], tight, trail)
            self._escape = tight
            return None
        guesses = [*closed_forms(value)[:1], *solutions(self._family, best, tight)]
        errors = {guess: side * (value_of(guess) - value) / abs(value) for guess in guesses}
        # A form that misses the value must lie beyond it, where a slow limit would.
        matching = [guess for guess in guesses if abs(errors[guess]) < 1e-9]
        is_limit = any(at.is_limit for at in tight.values())
        beyond = [guess for guess in guesses[:1] if is_limit and 0 < errors[guess] < 1e-2]
        return Edge(value, side, (matching or beyond)[:1], tight, trail)

    def _is_still_gaining(self, best: Counterexample, earlier: float) -> bool:
        """Whether a variable ran to the end of the numbers, and must for this earlier value."""
        sizes = {name: abs(best.point[name]) for name in self._family.others}
        far = [name for name, size in sizes.items() if size > 0 and abs(size.log()) > 2000]
        halved = {name: (best.point[name] / sizes[name].sqrt()).mid() for name in far}
        point = self._family.place({**best.point.coordinates, **halved}, earlier)
        return bool(far) and point is not None and excess(point, best.breach) < 0

    def _exact(self, cell: _Cell) -> Exact:
        if cell.known is not None or cell.fault is None:
            return cell.known or {}
        return Point({**cell.fault.point.coordinates, self._name: cell.term}).exact()


def _hair(value: float) -> float:
    return max(abs(value) * 1e-6, 1e-12)


def _grid(family: Family, more: list[Term]) -> list[Term]:
    """Values of the constant in the range that the givens on it alone leave."""
    name = family.name
    own = [given for given in family.claim.givens if given.variables == {name}]
    sampler = Sampler(Context().assume(*own), [name])
    sizes = [*map(number, map(fmpq, _GRID.split())), number(_FURTHEST), *family.constants[:12]]
    values = [
        number(0),
        *sizes,
        *(-size if size.op != "number" else number(-size.value) for size in sizes),
    ]
    ends = [end for end in sampler.context.box.get(name, ()) if end.is_finite()] if own else []
    for end in map(float, ends):
        for step in (-1e-9, 1e-9, -1.0, 1.0):
            near = end + step * max(abs(end), 1e-9)
            values += [decimal_between(near, (near + end) / 2), decimal_between(end, end)]
    if len(ends) == 2:
        low, high = map(float, ends)
        marks = [low + (high - low) * k / 8 for k in range(9)]
        values += [decimal_between((a + b) / 2, b) for a, b in pairwise(marks)]
    placed = (sampler.place({name: value}) for value in [*values, *more])
    terms = [point.exact()[name] for point in placed if point]
    return [term for term in terms if abs(value_of(term)) < 1e200]
