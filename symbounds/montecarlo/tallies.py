"""What is kept of any number of trials, and the confidence intervals that it gives.

A tally has a bounded size and adds up exactly, so the order in which batches finish is of no
account. Each interval misses its quantity with probability at most `level`.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, betaincinv

BINS_PER_OCTAVE = 256
_ZERO_BIN = -(10**9)  # holds all that is not positive


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


@dataclass
class Tally:
    trials: int = 0
    total: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)
    least: float = math.inf
    greatest: float = -math.inf
    bins: Counter[int] = field(default_factory=Counter)  # on a logarithmic scale

    @classmethod
    def of(cls, values: NDArray[np.float64], binned: bool = False) -> Tally:
        sums = Fraction(float(values.sum())), Fraction(float(np.square(values).sum()))
        tally = cls(len(values), *sums, float(values.min()), float(values.max()))
        if binned:
            positive = values[values > 0]
            bins, counts = np.unique(
                np.floor(np.log2(positive) * BINS_PER_OCTAVE).astype(int), return_counts=True
            )
            tally.bins.update(dict(zip(bins.tolist(), counts.tolist(), strict=True)))
            tally.bins[_ZERO_BIN] = len(values) - len(positive)
        return tally

    def add(self, other: Tally) -> None:
        self.trials += other.trials
        self.total += other.total
        self.squares += other.squares
        self.least, self.greatest = min(self.least, other.least), max(self.greatest, other.greatest)
        self.bins.update(other.bins)


def chance_interval(hits: int, trials: int, level: float) -> Interval:
    """Clopper and Pearson's exact interval."""
    low = betaincinv(hits, trials - hits + 1, level / 2) if hits else 0
    high = 1 - betaincinv(trials - hits, hits + 1, level / 2) if hits < trials else 1
    return Interval(hits / trials, float(low), float(high))


def mean_interval(tally: Tally, within: tuple[float, float], level: float) -> Interval:
    """Maurer and Pontil's empirical Bernstein bound, on each side."""
    n, mean, (floor, ceiling) = tally.trials, float(tally.total / tally.trials), within
    if n < 2:
        return Interval(mean, floor, ceiling)
    variance = max(float((tally.squares - tally.total**2 / n) / (n - 1)), 0)
    log = math.log(4 / level)
    radius = math.sqrt(2 * variance * log / n) + 7 * (ceiling - floor) * log / (3 * (n - 1))
    return Interval(mean, max(mean - radius, floor), min(mean + radius, ceiling))


def quantile_interval(tally: Tally, share: float, level: float) -> Interval:
    """Two order statistics, each rounded outwards to the edge of its bin."""
    n, bins = tally.trials, sorted(tally.bins)
    ranks = np.cumsum([tally.bins[b] for b in bins])

    def edge(rank: int, offset: float) -> float:
        if not 1 <= rank <= n:
            return 0.0 if rank < 1 else math.inf
        return float(2 ** ((bins[np.searchsorted(ranks, rank)] + offset) / BINS_PER_OCTAVE))

    def safe_rank(p: float) -> int:
        """The greatest r with Pr(Binomial(n, p) < r) at most half of the level."""
        return bisect_left(range(n), True, key=lambda r: betainc(n - r, r + 1, 1 - p) > level / 2)

    low, high = edge(safe_rank(share), 0), edge(n + 1 - safe_rank(1 - share), 1)
    return Interval(edge(math.ceil(share * n), 0.5), low, high)


def slope_interval(xs: list[float], ys: list[Interval]) -> Interval | None:
    """The least-squares slope of ln y on ln x, and its extremes over all y in their intervals."""
    ends = np.array(ys, dtype=float)
    if len(set(xs)) < 2 or min(xs) <= 0 or not (np.isfinite(ends) & (ends > 0)).all():
        return None
    centred = np.log(np.array(xs, dtype=float))
    centred -= centred.mean()
    terms = (centred / np.square(centred).sum())[:, None] * np.log(ends)
    return Interval(*(float(t.sum()) for t in (terms[:, 0], terms.min(axis=1), terms.max(axis=1))))
