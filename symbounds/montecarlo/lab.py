"""What an experiment says its measurements with."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import sympy

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.declarations.patches import Patch
from symbounds.calculus.declarations.places import caller
from symbounds.calculus.formulas.quantities import Probability
from symbounds.calculus.values.evaluation import OutsideAssumptions
from symbounds.errors import InputError
from symbounds.montecarlo.bounds import Statement, plain
from symbounds.montecarlo.experiments import Experiment
from symbounds.montecarlo.ladders import Ladder
from symbounds.montecarlo.sweeps import Station, Sweep
from symbounds.montecarlo.trials import Measure, Trial, neighbours_of, packed, wanted_by

Count = int | Callable[..., int]
Range = tuple[float, float] | Callable[..., tuple[float, float]]
BATCH = 8192
LARGEST = 2**62  # NumPy draws counts as 64-bit integers.
UNBOUNDED = (-math.inf, math.inf)


class Lab:
    """Each method declares one series of measurements, which run after the design has returned.

    A trial is `trial(rng, trials, ...)`, and returns an array with one outcome for each trial. Its
    further parameters are filled by name from the values, which also fill the result's. Lists of
    values are walked together, and the first is the x axis. All methods take:

    of: the result that gives the bound, by default the experiment's first.
    trials: how many at each point; a number, or a function of some of the values.
    batch: the most trials in one call, likewise.
    label: what tells this series from the experiment's others.
    """

    def __init__(
        self,
        experiment: Experiment,
        find: Callable[[Entry | str], Statement],
        edition: str,
        scale: float,
        plans: list[Sweep | Ladder],
    ) -> None:
        self._experiment, self._find, self._edition, self._scale = experiment, find, edition, scale
        self._neighbours = neighbours_of(experiment.design)
        self._plans = plans  # filled for the caller

    def entry(self, result: Entry | str) -> Entry:
        """A result as the edition under test states it."""
        return self._find(result).entry

    def applies(self, patch: Patch) -> bool:
        """Whether the edition under test has this erratum or repair."""
        return patch.applies_to(self._edition)

    def chance(self, trial: Trial, /, *, trials: Count, **values: Any) -> None:
        """The statement bounds the probability that the trial returns True.

        A probability on the statement's right side is measured too: give its trial as `Pr`.
        """
        self._sweep("chance", trial, trials, (0, 1), values)

    def mean(self, trial: Trial, /, *, trials: Count, within: Range, **values: Any) -> None:
        """The statement bounds the expectation of an outcome that always lies `within` a range."""
        self._sweep("mean", trial, trials, within, values)

    def quantile(
        self, trial: Trial, share: float, /, *, trials: Count, solve: str = "", **values: Any
    ) -> None:
        """The statement bounds the level that this share of the outcomes, all >= 0, stay under.

        With `solve`, the outcome is that parameter, such as the accuracy that was reached. Its
        bound is the value at which a tail bound equals 1 - share, or a sample size equals x.
        """
        if not (isinstance(share, Real) and 0 < share < 1):
            raise InputError(f"the share of a quantile is between 0 and 1, not {share!r}")
        self._sweep("quantile", trial, trials, UNBOUNDED, values, float(share), solve)

    def always(
        self,
        trial: Trial,
        /,
        *,
        trials: Count | None = None,
        within: Range = UNBOUNDED,
        **values: Any,
    ) -> None:
        """The statement bounds every outcome. Without `trials`, the trial runs once."""
        self._sweep("worst", trial, trials, within, values)

    def suffices(
        self, trial: Trial, /, *, trials: Count, largest: float = LARGEST, **values: Any
    ) -> None:
        """The statement, such as `m >= ...`, keeps down the chance that the trial returns True.

        The trial gets `m` as the statement asks for it, and then smaller, but never past `largest`.
        """
        statement, label, batch = self._options(values)
        states, guarantee = statement.entry.states, statement.entry.guarantees
        if guarantee is None or not isinstance(guarantee.lhs, Probability) or statement.order:
            raise InputError(f"{statement.entry.name} states no explicit size for a chance to fail")
        (along, points), largest = _points(values), _count("largest", largest)
        name = str(states.lhs)
        if name in values:
            raise InputError(f"{name} is what {statement.entry.name} computes; give it no value")
        _require_used(values, statement, trial, trials, batch)
        for point in points:
            named = f"{label} {along} = {point[along]}".strip() if along else label
            try:
                asked = statement.least_whole(point) or statement.value(point)
                risk = statement.risk({**point, name: asked})
            except OutsideAssumptions as error:
                self._plans.append(
                    Sweep(named, statement, "chance", True, None, skipped=[f"{error}"])
                )
                continue
            at = self._measurer("chance", trial, trials, batch, (0, 1))
            rung = partial(_rung, at, point, name)
            rung(min(asked, largest))  # to name a mistake now, and at its line
            self._plans.append(Ladder(named, statement, name, asked, risk, largest, rung))

    def _sweep(
        self,
        kind: str,
        trial: Trial,
        trials: Count | None,
        within: Range,
        values: dict[str, Any],
        share: float = 0.5,
        solve: str = "",
    ) -> None:
        statement, label, batch = self._options(values)
        along, points = _points(values)
        is_condition = statement.entry.guarantees is not None
        if is_condition and not solve:
            raise InputError(f"{statement.entry.name} states a sufficient condition; use suffices")
        is_tail = isinstance(statement.entry.states.lhs, Probability)
        if solve and not (along or is_tail):
            raise InputError("solve needs a list of sizes, which the bound is set equal to")
        is_upper = statement.is_upper != is_condition
        sweep = Sweep(label, statement, kind, is_upper, along, share, solve)
        at = self._measurer(kind, trial, trials, batch, within)
        chances = [n for n, value in values.items() if statement.is_chance(n) and callable(value)]
        if len(chances) > 1:
            raise InputError("a bound can hold only one probability that is measured")
        other: Any = values[chances[0]] if chances else None
        _require_used(values, statement, trial, trials, batch, within, other)
        for i, point in enumerate(points):
            x, reference = point[along] if along else None, None
            bound = partial(_bound_at, statement, point, chances)
            try:
                if solve:
                    target = 1 - share if is_tail else float(x or 0)
                    bound = partial(float, statement.solved(solve, target, point))
                elif chances:
                    bound(1)  # to try the assumptions
                    other_at = self._measurer("chance", other, trials, batch, (0, 1))
                    reference = other_at(point, -1 - i)
                else:
                    bound = partial(float, bound())
            except OutsideAssumptions as error:
                sweep.skipped.append(str(error))
                continue
            sweep.stations.append(Station(_number(x), at(point, i), bound, reference))
        self._plans.append(sweep)

    def _options(self, values: dict[str, Any]) -> tuple[Statement, str, Count]:
        statement = self._find(values.pop("of", self._experiment.results[0]))
        return statement, str(values.pop("label", "")), values.pop("batch", BATCH)

    def _measurer(
        self, kind: str, trial: Trial, trials: Count | None, batch: Count, within: Range
    ) -> Callable[[Mapping[str, Any], float], Measure]:
        """A function from a point, and what tells it from the series' others, to its measure."""
        if not callable(trial):
            raise InputError(f"a trial is a function, not {trial!r}")
        series, place, code = len(self._plans), caller(), packed(trial, self._neighbours)

        def measure(point: Mapping[str, Any], key: float) -> Measure:
            values = {name: _number(value) for name, value in point.items()}
            count, size, ends = (
                option(**wanted_by(option, values, 0)) if callable(option) else option
                for option in (trials, batch, within)
            )
            total = 1 if count is None else math.ceil(_count("trials", count) * self._scale)
            taken = packed(wanted_by(trial, values, 2), self._neighbours)
            size, ends = _count("batch", size), _range(ends, kind)
            origin = self._experiment.name, place, f"{series}@{key}"
            return Measure(*origin, code, taken, total, size, kind, ends)

        return measure


def _require_used(values: Mapping[str, Any], statement: Statement, *users: Any) -> None:
    """A value that nothing takes is most likely a misspelling."""
    used = {name for f in users if callable(f) for name in inspect.signature(f).parameters}
    if unused := sorted(values.keys() - statement.names - used):
        result = f"{statement.entry.name} ({', '.join(sorted(statement.parameters))})"
        raise InputError(f"{unused[0]} is no parameter of the trial or of {result}")


def _rung(at: Callable[..., Measure], point: Mapping[str, Any], name: str, x: float) -> Measure:
    return at({**point, name: x}, x)


def _bound_at(
    statement: Statement, point: Mapping[str, Any], names: list[str], *at: float
) -> float:
    return statement.value({**point, **dict(zip(names, at, strict=True))})


def _points(values: Mapping[str, Any]) -> tuple[str | None, list[dict[str, Any]]]:
    """The name of the x axis, and the values at each point."""
    lists = {
        name: [plain(item) for item in value]
        for name, value in values.items()
        if isinstance(value, list | tuple | range) or (isinstance(value, np.ndarray) and value.ndim)
    }
    lengths = {len(items) for items in lists.values()}
    if len(lengths) > 1 or 0 in lengths:
        raise InputError(f"the lists for {', '.join(lists)} must have one length, which is not 0")
    fixed, along = {name: plain(value) for name, value in values.items()}, next(iter(lists), None)
    if along and not all(isinstance(_number(x), int | float) for x in lists[along]):
        raise InputError(f"the first list, {along}, is the x axis and must hold numbers")
    rows = zip(*lists.values(), strict=True) if lists else [()]
    return along, [{**fixed, **dict(zip(lists, row, strict=True))} for row in rows]


def _number(value: Any) -> Any:
    """An exact number as one that NumPy can use."""
    if isinstance(value, Fraction) or (isinstance(value, sympy.Expr) and value.is_number):
        return int(value) if value == int(value) else float(value)
    return value


def _count(name: str, value: Any) -> int:
    if not (isinstance(value, Real) and 1 <= float(value) < math.inf and value % 1 == 0):
        raise InputError(f"{name} must be a whole number, at least 1, not {value!r}")
    return int(float(value))


def _range(ends: Any, kind: str) -> tuple[float, float]:
    try:
        low, high = map(float, ends)
    except (TypeError, ValueError):
        low = high = math.nan
    if not low < high or (kind == "mean" and high - low == math.inf):
        raise InputError(f"within must be a pair (low, high), finite for a mean, not {ends!r}")
    return low, high
