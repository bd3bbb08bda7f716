import math

import numpy as np
import pytest

from symbounds.montecarlo.intervals import (
    Interval,
    chance_interval,
    mean_interval,
    quantile_interval,
    slope_interval,
)
from symbounds.montecarlo.tallies import Tally


def binomial(n, p, hits):
    return sum(math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in hits)


@pytest.mark.parametrize("level", [0.1, 1e-9])
def test_the_ends_of_a_chance_leave_half_of_the_level_each(level):
    _, low, high = chance_interval(30, 100, level)
    assert binomial(100, low, range(30, 101)) == pytest.approx(level / 2, rel=1e-6)
    assert binomial(100, high, range(31)) == pytest.approx(level / 2, rel=1e-6)
    assert chance_interval(0, 100, level) == pytest.approx((0, 0, 1 - (level / 2) ** 0.01))
    assert chance_interval(100, 100, level) == pytest.approx((1, (level / 2) ** 0.01, 1))


@pytest.mark.parametrize("p", [0.01, 0.3, 0.5])
def test_a_mean_is_covered(p):
    def misses(hits):
        _, low, high = mean_interval(Tally.of(1.0 * (np.arange(200) < hits)), (0, 1), 0.1)
        return not low <= p <= high

    assert 0 < binomial(200, p, filter(misses, range(201))) <= 0.1


@pytest.mark.parametrize("share", [0.5, 0.9])
def test_a_quantile_lies_between_the_tightest_safe_order_statistics(share):
    tally = Tally.of(2.0 ** np.arange(1, 101), binned=True)  # The r-th smallest is 2^r.
    estimate, low, high = (round(math.log2(end)) for end in quantile_interval(tally, share, 0.01))
    assert estimate == 100 * share
    assert binomial(100, share, range(low)) <= 0.005 < binomial(100, share, range(low + 1))
    above = binomial(100, share, range(high, 101)), binomial(100, share, range(high - 1, 101))
    assert above[0] <= 0.005 < above[1]


def test_few_trials_bound_no_quantile():
    assert quantile_interval(Tally.of(np.ones(5), binned=True), 0.5, 1e-9)[1:] == (0, math.inf)


def test_a_slope_takes_the_worst_ends():
    found = slope_interval([1, 4], [Interval(1, 1 / 2, 2), Interval(1 / 4, 1 / 4, 1 / 4)])
    assert found == pytest.approx((-1, -1.5, -0.5))
    assert slope_interval([1, 4], [Interval(1, 0, 2), Interval(1, 1, 1)]) is None


def test_tallies_add_up_the_same_in_any_order_and_stay_small():
    rng = np.random.default_rng(0)
    parts = [Tally.of(rng.uniform(1, 16, 2000) * 1e-9, binned=True) for _ in range(50)]
    forwards, backwards = Tally(), Tally()
    for first, last in zip(parts, parts[::-1], strict=True):
        forwards.add(first)
        backwards.add(last)
    assert forwards == backwards
    assert forwards.trials == 100_000 and len(forwards.bins) < 1100
