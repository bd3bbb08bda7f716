"""Finds good values for some free numbers, and simple rationals that are almost as good."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import sympy
from scipy.optimize import minimize

from symbounds.calculus.tightening.sampling import Floats, compiled
from symbounds.reductions.opaque import Whole

Values = Mapping[sympy.Symbol, Any]
_SECOND = 0.02  # the weight of the whole bound beside that of its leading constant
_MARGIN = 1e-7  # by which a strict inequality must hold
_LOSSES = np.array([7.5e-4, 2e-3])  # what rounding may add to each cost
_DENOMINATORS = (1, 2, 3, 5, *(k * 10**n for n in range(1, 6) for k in (1, 2, 5)))


@dataclass(frozen=True)
class Optimum:
    values: Values
    costs: Floats

    @property
    def cost(self) -> float:
        return float(self.costs[0] + _SECOND * self.costs[1])


@dataclass(frozen=True)
class Problem:
    """`judge` gives two costs, for the leading constant and the whole bound, as logarithms of
    ratios. After them come any further numbers, which must not be positive."""

    symbols: Sequence[sympy.Symbol]
    ranges: Sequence[sympy.Basic]
    judge: Callable[..., Floats]

    def solve(self, hint: Values) -> Optimum | None:
        """The best point that a local search finds, from the hint and from some good draws."""
        if not self.symbols:
            return self._at(np.empty(0))
        drawn = draws(self.symbols, self.ranges)
        hinted = [
            np.array([hint.get(s, v) for s, v in zip(self.symbols, x, strict=True)])
            for x in drawn[:20]
        ]
        starts = [*sorted(hinted, key=self._merit)[:1], *sorted(drawn, key=self._merit)[:2]]
        found = (self._descend(start, {}) for start in starts)
        return min(filter(None, found), key=lambda optimum: optimum.cost, default=None)

    def rounded(self, best: Optimum) -> dict[sympy.Symbol, sympy.Rational] | None:
        """With ever larger denominators, fix each number whose rounding the rest can offset."""
        fixed: dict[sympy.Symbol, sympy.Rational] = {}
        whole = [limit.args[0] for limit in self.ranges if isinstance(limit, Whole)]
        failed: set[tuple[sympy.Symbol, sympy.Rational]] = set()
        allowed = _LOSSES / max(len(self.symbols), 1)
        limit = best.costs + allowed
        for q, symbol in product(_DENOMINATORS, sorted(self.symbols, key=lambda s: s not in whole)):
            if symbol in fixed:
                continue
            start = np.array([best.values[s] for s in self.symbols], dtype=float)
            near = _neighbours(best.values[symbol], q)
            untried = [x for x in dict.fromkeys(near) if (symbol, x) not in failed]
            found = filter(None, (self._descend(start, fixed | {symbol: x}) for x in untried))
            good = [optimum for optimum in found if symbol in whole or all(optimum.costs <= limit)]
            failed.update((symbol, x) for x in untried)
            if good:
                best = min(good, key=lambda optimum: round(optimum.cost, 7))
                fixed[symbol], limit = best.values[symbol], np.maximum(limit, best.costs) + allowed
            elif symbol in whole:
                return None
        return fixed if len(fixed) == len(self.symbols) else None

    @cached_property
    def _limits(self) -> list[Callable[..., Floats]]:
        return _misses(self.symbols, self.ranges)

    def _judged(self, x: Floats) -> Floats:
        found = np.array([*self.judge(*x), *(miss(*x) for miss in self._limits)])
        return np.where(np.isfinite(found), found, 1e3)

    def _merit(self, x: Floats) -> float:
        found = self._judged(x)
        return float(found[0] + _SECOND * found[1] + 10 * np.maximum(found[2:], 0).sum())

    def _at(self, x: Floats, fixed: Values | None = None) -> Optimum | None:
        found, values = self._judged(x), dict(zip(self.symbols, x, strict=True)) | dict(fixed or {})
        is_exact = len(fixed or {}) == len(self.symbols)
        if any(found[2:] > (1e-12 if is_exact else 1e-8)):
            return None
        return Optimum(values, found[:2])

    def _descend(self, start: Floats, fixed: Values) -> Optimum | None:
        origin = np.array(
            [fixed.get(s, v) for s, v in zip(self.symbols, start, strict=True)], float
        )
        free = np.array([symbol not in fixed for symbol in self.symbols])
        unit, seen = np.maximum(abs(origin[free]), 0.01), {}

        def point(y: Floats) -> Floats:
            x = origin.copy()
            x[free] = y * unit
            return x

        def judged(y: Floats) -> Floats:
            if y.tobytes() not in seen:
                seen[y.tobytes()] = self._judged(point(y))
            return seen[y.tobytes()]

        ends = [origin]
        if free.any():
            reached = minimize(
                lambda y: judged(y)[0] + _SECOND * judged(y)[1],
                origin[free] / unit,
                method="SLSQP",
                constraints={"type": "ineq", "fun": lambda y: -judged(y)[2:]},
                options={"ftol": 1e-10, "maxiter": 60},
            )
            ends.append(point(reached.x))
        found = filter(None, (self._at(x, fixed) for x in ends))
        return min(found, key=lambda optimum: optimum.cost, default=None)


def _misses(
    symbols: Sequence[sympy.Symbol], ranges: Sequence[sympy.Basic]
) -> list[Callable[..., Floats]]:
    """For each range, by how much a point misses it."""
    inequalities = (limit for limit in ranges if not isinstance(limit, Whole))
    misses = (r.lts - r.gts + _MARGIN * (len(r.rel_op) == 1) for r in inequalities)
    return [compiled(miss, symbols) for miss in misses]


def draws(symbols: Sequence[sympy.Symbol], ranges: Sequence[sympy.Basic]) -> list[Floats]:
    """Points in the ranges: shares of 1, numbers of any size, and those between the ends."""
    random, size, columns = np.random.default_rng(0), 20_000, []
    for symbol in symbols:
        own = (limit for limit in ranges if limit.free_symbols == {symbol})
        ends = [float(side) for limit in own for side in limit.args if side.is_number] or [0]
        sizes = 10 ** random.uniform(-3, 3, size) * random.choice([1, 1, -1], size)
        kinds = [random.random(size), sizes + random.choice(ends, size)]
        kinds += [random.uniform(min(ends), max(ends), size)] * (min(ends) < max(ends))
        columns.append(np.choose(random.integers(len(kinds), size=size), kinds))
    inside = np.ones(size, dtype=bool)
    for miss in _misses(symbols, ranges):
        inside &= miss(*columns) <= 0
    return list(np.array(columns).T[inside][:120])


def _neighbours(value: float, most: int) -> list[sympy.Rational]:
    """The nearest fractions below and above a number, with denominators of at most `most`."""
    bottoms = np.arange(1, most + 1)
    sides = np.floor(value * bottoms), np.ceil(value * bottoms)
    nearest = ((tops, abs(tops / bottoms - value).argmin()) for tops in sides)
    return [sympy.Rational(int(tops[i]), int(bottoms[i])) for tops, i in nearest]
