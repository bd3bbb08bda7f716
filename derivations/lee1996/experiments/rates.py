"""The central claim: excess risk falls as 1/m for a convex class, and else as 1/sqrt(m) at worst.

A fixed gap between two functions would be learnt exponentially fast. So the gap is drawn anew in
each trial, on the scale 1/sqrt(m); the worst gap is at least as hard as a random one.
"""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from symbounds.learning import CoinReduction, bernoulli_test, minimise_finite, minimise_hull
from symbounds.montecarlo import Lab, experiment

from .problems import Floats, axes, uniform

SIZES = [10**3, 10**5, 10**7, 10**9]
DELTA = 0.1
RATE: dict[str, Any] = {"m": SIZES, "delta": DELTA, "solve": "epsilon"}
TWO_CONSTANTS = np.array([[1.0, 1.0], [-1.0, -1.0]])  # on the observations of a 1 and of a -1


def tosses(rng: Generator, trials: int, m: int) -> tuple[Floats, NDArray[np.int64]]:
    """The mean of a random sign, and the counts of 1 and -1 in m draws."""
    mean = rng.uniform(-2, 2, trials) / np.sqrt(m)
    ones = rng.binomial(m, (1 + mean) / 2)
    return mean, np.stack([ones, m - ones], axis=1)


@experiment("lee1996:sec-5.3.finite", "lee1996:sec-3.2.3")
def convex_rate(lab: Lab) -> None:
    """The excess risk of the best fit in a convex hull falls as 1/m."""

    def between_constants(rng: Generator, trials: int, m: int) -> Floats:
        mean, counts = tosses(rng, trials, m)
        return (minimise_hull(TWO_CONSTANTS, [1, -1], weights=counts) @ [1, -1] - mean) ** 2

    def on_a_face(rng: Generator, trials: int, m: int) -> Floats:
        return uniform([0.4, 0.4, -0.4, 0]).hull_excess(axes(4), rng, trials, m)

    values: dict[str, Any] = {"trials": 3000, "T": 1, **RATE}
    lab.quantile(between_constants, 1 - DELTA, label="the hull of two constants", **values)
    lab.quantile(on_a_face, 1 - DELTA, label="a target outside the hull", **values)


@experiment("lee1996:thm-4.4", "lee1996:cor-3.5")
def non_convex_rate(lab: Lab) -> None:
    """The excess risk of the better of two constants falls as 1/sqrt(m), and no faster."""

    def excess(rng: Generator, trials: int, m: int) -> Floats:
        mean, counts = tosses(rng, trials, m)
        chosen = TWO_CONSTANTS[minimise_finite(TWO_CONSTANTS, [1, -1], weights=counts), 0]
        return 2 * (abs(mean) - chosen * mean)

    values: dict[str, Any] = {"trials": 100_000, "T": 1, **RATE}
    lab.quantile(excess, 1 - DELTA, label="from below", **values)
    lab.quantile(excess, 1 - DELTA, of="lee1996:cor-3.5", label="from above", N=2, **values)


@experiment("lee1996:lem-4.5")
def two_coins(lab: Lab) -> None:
    """The bias that the best test gets wrong falls as 1/sqrt(m), and no faster."""

    def missed_bias(rng: Generator, trials: int, m: int) -> Floats:
        bias, counts = tosses(rng, trials, m)
        return abs(bias) * (bernoulli_test(counts[:, 0], m) != (bias > 0))

    lab.quantile(missed_bias, 1 - DELTA, trials=100_000, **RATE)


@experiment("lee1996:cor-3.5", "lee1996:thm-4.4", "lee1996:claim-4.7", "lee1996:lem-4.8")
def coin_reduction(lab: Lab) -> None:
    """A proper learner of two functions, given its sample size, tells two coins apart."""
    F = np.eye(2)
    reduction = CoinReduction(F[0], F[1], centre=[0, 0], p=0.1)

    def learner(points: NDArray[np.int64], y: Floats, counts: NDArray[np.int64]) -> Floats:
        return F[minimise_finite(F[:, points], y, weights=counts)]

    def errs(rng: Generator, trials: int, m: int) -> NDArray[np.bool_]:
        sign = rng.choice([1, -1], trials)
        ones = rng.binomial(m, (1 + sign * reduction.gamma) / 2)
        return reduction.decide(learner, ones, m, rng=rng) != (sign > 0)

    lab.suffices(errs, trials=20_000, epsilon=reduction.epsilon / 2, delta=0.05, T=1, N=2)
