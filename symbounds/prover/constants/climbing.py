"""Moves a counterexample so that it refutes ever more values of the constant."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from math import copysign

from flint import arb

from symbounds.prover.constants.family import NEGLIGIBLE, Counterexample, Family, excess
from symbounds.prover.numerics.balls import Coordinate

_PROGRESS = 1e-13  # the least relative gain that counts
Direction = tuple[bool, tuple[tuple[str, float], ...]]  # whether it scales; each variable's share


class Climb:
    """A pattern search towards `wall`. `trail` holds each counterexample that gained."""

    def __init__(self, family: Family, start: Counterexample, wall: float) -> None:
        self._family, self._wall = family, wall
        self._side = copysign(1, wall - start.value)
        self._scale = max(abs(start.value), 1.0)
        self.trail = [family.extended(start, wall)]
        self._steps = dict.fromkeys(_directions(family.others), 0.25)
        self._stalled = 0

    @property
    def best(self) -> Counterexample:
        return self.trail[-1]

    @property
    def height(self) -> float:
        return self._side * self.best.value

    @property
    def is_through(self) -> bool:
        """Whether it reached the wall, or has crept on for so many decades that it would."""
        is_far = len(self.trail) > 60 and self.height > 1e4 * self._scale
        is_creeping = is_far and self.height > 1.1 * abs(self.trail[-30].value)
        return self.best.value == self._wall or is_creeping

    def run(self, sweeps: int) -> None:
        anchors = [self.best]
        for _ in range(sweeps):
            if self.is_through or self._stalled >= 14:
                return
            for direction in self._steps:
                self._along(direction)
            self._stalled = self._stalled + 1 if self.best is anchors[-1] else 0
            if not self._stalled:  # A ridge shows in where the last sweeps went.
                self._onwards_from(anchors[-min(3, len(anchors))])
            anchors.append(self.best)

    def _along(self, direction: Direction) -> None:
        step = self._steps[direction]
        for signed in (step, -step):
            if gained := self._repeat(direction, signed):
                self._steps[direction] = gained
                return
        self._steps[direction] = step / 5 if abs(step) > 1e-15 else 1.0

    def _repeat(self, direction: Direction, step: float) -> float:
        """Take growing steps while they gain, and return the last that did."""
        (scales, shares), last = direction, 0.0
        for _ in range(12):
            point = self.best.point
            wishes: dict[str, Coordinate] = dict(point.coordinates)
            for name, share in shares:
                here, move = point[name], arb(step * share)
                there = here * move.exp() if scales else here + move
                is_short = name in self._family.sampler.integers and abs(there - here) < 1
                wishes[name] = here + copysign(1, step * share) if is_short else there
            if not self._try(wishes):
                break
            last, step = step, step * 3
        return last

    def _onwards_from(self, earlier: Counterexample) -> None:
        now, before = self.best.point, earlier.point
        loose = [name for name in self._family.others if isinstance(now.coordinates[name], arb)]
        shifts = tuple((name, float(now[name] - before[name])) for name in loose)
        if not self._repeat((False, shifts), 0.5):
            ratios = ((name, now[name] / before[name]) for name in loose)
            self._repeat((True, tuple((name, float(r.log())) for name, r in ratios if r > 0)), 0.5)

    def _try(self, wishes: dict[str, Coordinate]) -> bool:
        best = self.best
        value = best.value + self._side * max(abs(best.value) * _PROGRESS, 10 * NEGLIGIBLE)
        point = self._family.place(wishes, value) if self._side * (self._wall - value) > 0 else None
        if point is None or excess(point, best.breach) < 0:
            return False
        found = Counterexample(point, best.breach, value)
        self.trail.append(self._family.extended(found, self._wall))
        return True


def _directions(names: list[str]) -> Iterator[Direction]:
    groups = [((name, 1.0),) for name in names]
    pairs = list(combinations(names, 2)) if len(names) <= 4 else []
    together = [((a, 1.0), (b, share)) for a, b in pairs for share in (1.0, -1.0)]
    every = [tuple((name, 1.0) for name in names)] * (len(names) > 2)
    for shares in (*groups, *together, *every):
        yield from ((True, shares), (False, shares))


def highest(family: Family, starts: list[Counterexample], wall: float) -> Climb:
    """Climb a little from the best starts and from some others, and then on with the best two."""
    climbs = sorted((Climb(family, start, wall) for start in starts), key=lambda c: -c.height)
    climbs = list(dict.fromkeys([*climbs[:3], *climbs[:: max(len(climbs) // 3, 1)]]))
    for kept, sweeps in ((len(climbs), 3), (2, 8), (1, 120)):
        climbs = sorted(climbs, key=lambda climb: -climb.height)[:kept]
        for climb in climbs:
            climb.run(sweeps)
            if climb.is_through:
                return climb
    return climbs[0]
