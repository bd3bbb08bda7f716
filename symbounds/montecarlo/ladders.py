"""A sufficient condition, such as a sample size: tried as stated, then ever more modestly."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from symbounds.montecarlo.bounds import Statement
from symbounds.montecarlo.intervals import chance_interval
from symbounds.montecarlo.outcomes import CONSISTENT, NO_POWER, VIOLATED, Point, Series, short
from symbounds.montecarlo.tallies import Tally
from symbounds.montecarlo.trials import Measure

STRIDE = 4  # the ratio of neighbouring rungs, and the number of steps that divide the last
RUNGS_AT_ONCE = 4
REAL_RUNGS = 7  # of a quantity that is no integer, and so has no least value


@dataclass
class Ladder:
    label: str
    statement: Statement
    along: str
    asked: float
    risk: float  # the chance of failure that is allowed
    largest: float  # the most that the trial can run
    measure_at: Callable[[float], Measure]
    _rungs: dict[float, Measure] = field(default_factory=dict)
    _is_refined: bool = False
    alarms = 1  # Only the rung that is asked for can break the statement.

    def measures(self, done: Mapping[Measure, Tally], level: float) -> list[Measure]:
        """The top rung, then others from the bottom until one passes, then finer ones below it."""
        if self._is_refined:
            return []
        points = self._points(done, level)
        count, coarse = _passing(points), self._coarse()
        untried = [x for x in coarse if x not in self._rungs]
        # Nothing will pass if the top is broken, or has too few trials to pass with no failure.
        is_futile = points and not count and (points[0].low > self.risk or not points[0].estimate)
        if untried and count < 2 and not is_futile:
            self._add([coarse[-1], *untried[:RUNGS_AT_ONCE]])
        else:
            self._is_refined = True
            if 0 < count < len(points):
                good, bad = (points[i].x or 1 for i in (count - 1, count))
                self._add([good * (bad / good) ** (i / STRIDE) for i in range(1, STRIDE)])
        return list(self._rungs.values())

    def _coarse(self) -> list[float]:
        """From the most modest to the top."""
        top = min(self.asked, self.largest)
        if self.statement.is_whole:
            return [*(STRIDE**i for i in range(64) if STRIDE**i < top), int(top)]
        step = STRIDE if self.statement.is_upper else 1 / STRIDE
        return [x for i in range(REAL_RUNGS, -1, -1) if (x := top * step**i) <= self.largest]

    def _add(self, sizes: list[float]) -> None:
        for size in sizes:
            x = round(size) if self.statement.is_whole else size
            if x not in self._rungs and x <= self.largest:
                self._rungs[x] = self.measure_at(x)

    def _points(self, done: Mapping[Measure, Tally], level: float) -> list[Point]:
        """The rungs, from the most demanding."""
        found = []
        for x in sorted(self._rungs, reverse=not self.statement.is_upper):
            tally = done[self._rungs[x]]
            interval = chance_interval(int(tally.total), tally.trials, level)
            found.append(Point(x, tally.trials, *interval, self.risk))
        return found

    def judge(self, done: Mapping[Measure, Tally], level: float) -> Series:
        points = self._points(done, level)
        top, count = points[0], _passing(points)
        summary = f"asks for {self.along} = {short(self.asked)}"
        series = Series(
            *(self.label, self.statement.id, "chance of failure", self.along, "<=", NO_POWER, ""),
            points=tuple(sorted(points, key=lambda point: point.x or 0)),
            decisive=top,
            asked=self.asked,
        )
        if top.x == self.asked:
            summary += f", where {round(top.estimate * top.trials):,} of {top.trials:,} trials fail"
            summary += f" (chance in [{short(top.low)}, {short(top.high)}], {self.risk:g} allowed)"
            if top.low > self.risk:
                return replace(series, verdict=VIOLATED, summary=summary)
        if count and (enough := points[count - 1].x or 0) > 0:
            looseness = max(self.asked / enough, enough / self.asked)
            series = replace(series, enough=enough, looseness=looseness)
            summary += f"; {short(enough)} suffice" + "s" * (not self.statement.is_whole)
        failing = [point.x or 0 for point in points if point.low > self.risk]
        if failing:
            summary += f"{',' if count else ';'} {short(failing[0])} fails"
        if top.x != self.asked:
            summary += ": what is asked for is too large to run"
        elif not failing or chance_interval(top.trials, top.trials, level).low <= self.risk:
            summary += f": no {self.along} was shown to fail, so none could have been rejected"
        else:
            series = replace(series, verdict=CONSISTENT)
        return replace(series, summary=summary)


def _passing(points: list[Point]) -> int:
    """How many rungs, from the top, were shown to do."""
    return next((i for i, point in enumerate(points) if point.high > point.bound), len(points))
