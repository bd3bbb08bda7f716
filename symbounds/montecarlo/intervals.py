"""Exact or conservative confidence intervals. Each misses with probability at most `level`."""

from __future__ import annotations

import math
from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from scipy.special import betainc, betaincinv

from symbounds.montecarlo.tallies import BINS_PER_OCTAVE, Tally


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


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
