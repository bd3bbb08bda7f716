"""What a simulation found."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from symbounds.displayed import Displayed, Illustrated
from symbounds.montecarlo.intervals import Interval

CONSISTENT, VIOLATED, NO_POWER = VERDICTS = ("consistent", "violated", "no-power")


@dataclass(frozen=True)
class Point(Displayed):
    x: float | None
    trials: int
    estimate: float
    low: float
    high: float
    bound: float


@dataclass(frozen=True, repr=False)
class Series(Illustrated):
    """One quantity, measured at one or more points, beside its bound."""

    label: str
    result: str  # the id of the result that gives the bound
    quantity: str
    along: str | None  # the name of x
    side: str  # "<=" or ">=": how the quantity should compare with the bound
    verdict: str
    summary: str
    points: tuple[Point, ...] = ()
    decisive: Point | None = None  # the point that the verdict and the estimate are of
    looseness: float | None = None  # the factor between the bound and what would do
    rate: Interval | None = None  # the slope on logarithmic axes
    bound_rate: float | None = None  # the bound's slope, if it is only an order of growth
    asked: float | None = None  # the sample size, or the like, that the result asks for
    enough: float | None = None  # the most modest one that was shown to do

    def plot(self, *, ax: Any = None) -> Any:
        """A matplotlib figure of the estimates beside their bound; given `ax`, those axes."""
        return self._plot(ax=ax)

    def to_json(self) -> dict[str, Any]:
        rate = self.rate and self.rate._asdict()
        return dict(_finite({**asdict(self), "rate": rate}))


@dataclass(frozen=True, repr=False)
class Outcome(Illustrated):
    """The outcome of one experiment."""

    id: str
    title: str
    results: tuple[str, ...]
    series: tuple[Series, ...]
    edition: str

    @property
    def decisive(self) -> Series:
        """The first series that is violated, or else the first that has power."""
        return min(self.series, key=lambda s: (VIOLATED, CONSISTENT, NO_POWER).index(s.verdict))

    @property
    def verdict(self) -> str:
        return self.decisive.verdict

    @property
    def estimate(self) -> float | None:
        return None if (point := self.decisive.decisive) is None else point.estimate

    def plot(self, *, ax: Any = None) -> Any:
        """A matplotlib figure of each series beside its bound; given `ax`, those axes."""
        return self._plot(ax=ax)

    def to_json(self) -> dict[str, Any]:
        series = self.decisive.to_json()
        point = series["decisive"]
        return {
            "id": self.id,
            "title": self.title,
            "results": list(self.results),
            "verdict": self.verdict,
            "estimate": self.estimate,
            "interval": point and [point["low"], point["high"]],
            "bound": point and point["bound"],
            **{key: series[key] for key in ("looseness", "rate", "summary")},
            "series": [series.to_json() for series in self.series],
        }

    def __repr__(self) -> str:
        return f"{self.id}: {self.verdict} ({self.decisive.summary})"


@dataclass(frozen=True, repr=False)
class Simulation(Illustrated):
    edition: str
    seed: int
    false_alarm: float  # at most this likely is any violation in the run, if every bound is true
    experiments: tuple[Outcome, ...]

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(outcome.verdict for outcome in self.experiments)
        return {verdict: found[verdict] for verdict in VERDICTS}

    @property
    def exit_status(self) -> int:
        return int(self.counts[VIOLATED] > 0)

    def plot(self, *, ax: Any = None) -> Any:
        """A matplotlib figure of every series of every experiment; given `ax`, those axes."""
        return self._plot(ax=ax)

    def to_json(self) -> dict[str, Any]:
        return {
            "edition": self.edition,
            "seed": self.seed,
            "false_alarm": self.false_alarm,
            "experiments": [outcome.to_json() for outcome in self.experiments],
        }

    def __repr__(self) -> str:
        heading = f"{self.edition} edition, seed {self.seed}, false alarm <= {self.false_alarm:.2g}"
        return "\n".join([heading, *map(repr, self.experiments)])


def _finite(data: Any) -> Any:
    """JSON has no infinity, so an end that is not there is null."""
    if isinstance(data, dict):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_finite, data))
    return None if isinstance(data, float) and not math.isfinite(data) else data


def short(number: float) -> str:
    """Three digits, as in 750, 0.0312 and 9.03e7."""
    if 1000 <= abs(number) < 10**5:
        return f"{number:,.0f}"
    mantissa, _, exponent = f"{number:.3g}".partition("e")
    return f"{mantissa}e{int(exponent)}" if exponent else mantissa
