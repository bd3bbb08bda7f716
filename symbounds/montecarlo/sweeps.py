"""A quantity measured at some points, and judged against a bound or an order of growth."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from symbounds.montecarlo import intervals
from symbounds.montecarlo.bounds import Statement
from symbounds.montecarlo.intervals import Interval
from symbounds.montecarlo.outcomes import CONSISTENT, NO_POWER, VIOLATED, Point, Series, short
from symbounds.montecarlo.tallies import Tally
from symbounds.montecarlo.trials import Measure

ROUNDING = 1e-9  # A bound must be passed by this share of itself, since trials round.
DRIFT = 0.1  # An order fixes no constant, so a slope must be worse than the bound's by this much.


@dataclass(frozen=True)
class Station:
    """One point of a sweep. Its bound may be a function of a second chance, which is measured."""

    x: float | None
    measure: Measure
    bound: Callable[..., float]
    reference: Measure | None = None


@dataclass
class Sweep:
    label: str
    statement: Statement
    kind: str
    is_upper: bool
    along: str | None
    share: float = 0.5  # of a quantile
    solved: str = ""  # the name of the outcome, if the bound is solved for it
    stations: list[Station] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # why, for each point that was left out

    def measures(self, done: Mapping[Measure, Tally], level: float) -> list[Measure]:
        return [m for s in self.stations for m in (s.measure, s.reference) if m is not None]

    @property
    def alarms(self) -> int:
        """How many intervals could raise a false alarm."""
        return 0 if self.kind == "worst" else len(self.measures({}, 0))

    def judge(self, done: Mapping[Measure, Tally], level: float) -> Series:
        of = f" of {self.solved}" * bool(self.solved)
        names = {"quantile": f"{self.share:g}-quantile{of}", "worst": "worst case"}
        quantity, side = names.get(self.kind, self.kind), "<=" if self.is_upper else ">="
        series = Series(self.label, self.statement.id, quantity, self.along, side, NO_POWER, "")
        if not self.stations:
            return replace(series, summary=self.skipped[0])
        points = [self._point(station, done, level) for station in self.stations]
        series = replace(series, points=tuple(points), decisive=points[-1])
        if self.along and (self.statement.order or (len(points) > 2 and self.kind != "chance")):
            measured = [Interval(p.estimate, p.low, p.high) for p in points]
            series = replace(series, rate=intervals.slope_interval(_xs(series), measured))
        series = self._by_slope(series) if self.statement.order else self._by_level(series, level)
        if self.skipped:
            note = f"; {len(self.skipped)} left out, as {self.skipped[0]}"
            return replace(series, summary=series.summary + note)
        return series

    def _point(self, station: Station, done: Mapping[Measure, Tally], level: float) -> Point:
        tally = done[station.measure]
        if station.reference is None:
            bound = station.bound()
        else:
            other = done[station.reference]
            _, *ends = intervals.chance_interval(int(other.total), other.trials, level)
            bound = (max if self.is_upper else min)(map(station.bound, ends))
        return Point(station.x, tally.trials, *self._interval(station, tally, level), bound)

    def _interval(self, station: Station, tally: Tally, level: float) -> Interval:
        if self.kind == "chance":
            return intervals.chance_interval(int(tally.total), tally.trials, level)
        if self.kind == "mean":
            return intervals.mean_interval(tally, station.measure.within, level)
        if self.kind == "quantile":
            return intervals.quantile_interval(tally, self.share, level)
        worst = tally.greatest if self.is_upper else tally.least
        return Interval(worst, worst, worst)

    def _breaks(self, found: Interval | Point, bound: float) -> bool:
        slack = ROUNDING * abs(bound) if math.isfinite(bound) else 0
        return found.low > bound + slack if self.is_upper else found.high < bound - slack

    def _could_break(self, station: Station, point: Point, level: float) -> bool:
        """Whether the bound would be broken, were every outcome as bad as it can be."""
        worst, n = station.measure.within[self.is_upper], point.trials
        if self.kind in ("chance", "mean"):
            tally = Tally(n, n * Fraction(worst), n * Fraction(worst) ** 2)
            return self._breaks(self._interval(station, tally, level), point.bound)
        if self.kind == "quantile":
            # With too few trials, no order statistic bounds the quantile on that side.
            if (1 - self.share if self.is_upper else self.share) ** n > level / 2:
                return False
            worst = max(worst, 0)
        return self._breaks(Interval(worst, worst, worst), point.bound)

    def _slack(self, measured: float, bound: float) -> float:
        """The factor by which the bound could be strengthened and still hold of this value."""
        big, small = (bound, measured) if self.is_upper else (measured, bound)
        if big < 0 and small < 0:
            big, small = -small, -big
        return big / small if small > 0 else math.inf

    def _by_level(self, series: Series, level: float) -> Series:
        pairs = zip(self.stations, series.points, strict=True)
        able = [p for station, p in pairs if self._could_break(station, p, level)]
        sure = {p: self._slack(p.low if self.is_upper else p.high, p.bound) for p in series.points}
        broken = [p for p in series.points if self._breaks(p, p.bound)]
        # A mean may be of either sign, so it shows something wherever its bound is 0.
        telling = [
            p for p in able if sure[p] < math.inf or (p.bound == 0 and self.kind != "chance")
        ]
        point = min(broken or telling or able or series.points, key=sure.__getitem__)
        found = f"{series.quantity} {short(point.estimate)}"
        if self.kind != "worst":
            found += f" in [{short(point.low)}, {short(point.high)}]"
        found += f" at {self.along} = {short(point.x or 0)}" * bool(self.along)
        found += f", bound {short(point.bound)}"
        series = replace(series, decisive=point)
        if not (broken or telling):
            why = (
                "too little was seen to reject any multiple of the bound"
                if able
                else "no outcome of these trials could break the bound"
            )
            return replace(series, summary=f"{found}: {why}")
        looseness = self._slack(point.estimate, point.bound)
        if not broken and looseness < math.inf:
            is_met = point.low <= point.bound <= point.high
            found += ": tight, within the interval" if is_met else f": loose by {short(looseness)}×"
        if series.rate:
            found += f"; slope {series.rate.estimate:.3f}"
        verdict = VIOLATED if broken else CONSISTENT
        return replace(series, verdict=verdict, summary=found, looseness=looseness)

    def _by_slope(self, series: Series) -> Series:
        assert self.statement.order is not None
        bounds = [Interval(p.bound, p.bound, p.bound) for p in series.points]
        claimed = intervals.slope_interval(_xs(series), bounds) if self.along else None
        if series.rate is None or claimed is None:
            why = "an order is tested by a slope, which needs two points and intervals above 0"
            return replace(series, summary=why)
        shrinks = self.along in [str(name) for name in self.statement.order.roles["small"]]
        bad = 1 if self.is_upper != shrinks else -1  # the sign of a slope that is too bad
        drift = min(bad * (end - claimed.estimate) for end in series.rate[1:])
        summary = (
            f"the {series.quantity} has slope {series.rate.estimate:.3f} in "
            f"[{series.rate.low:.3f}, {series.rate.high:.3f}] against {self.along}; the bound "
            f"allows {claimed.estimate:.3f} or {'less' if bad > 0 else 'more'}"
        )
        verdict = VIOLATED if drift > DRIFT else CONSISTENT
        return replace(series, verdict=verdict, summary=summary, bound_rate=claimed.estimate)


def _xs(series: Series) -> list[float]:
    return [point.x or 0 for point in series.points]
