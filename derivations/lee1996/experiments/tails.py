"""Tail bounds for one function and for finite classes, on coins, where they are nearly reached.

The heads in m tosses are one binomial draw, so a trial costs the same at any m.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from symbounds.montecarlo import Lab, experiment

Outcomes = NDArray[np.generic]
SIZES = np.array([10, 1000, 10**6, 10**12])
TRIALS = 200_000


@experiment("lee1996:thm-hoeffding", "lee1996:thm-lower-tail")
def hoeffding(lab: Lab) -> None:
    """The share of heads of a fair coin."""

    def strays(rng: Generator, trials: int, m: int, epsilon: float) -> Outcomes:
        return abs(rng.binomial(m, 0.5, trials) / m - 0.5) > epsilon

    def falls_short(rng: Generator, trials: int, m: int, t: float) -> Outcomes:
        return 0.5 - rng.binomial(m, 0.5, trials) / m > t

    sizes = np.array([2, *SIZES])
    lab.chance(strays, trials=TRIALS, m=sizes, epsilon=0.7 / np.sqrt(sizes), C=1)
    short = {"m": sizes, "t": 0.3 / np.sqrt(sizes), "a": 0, "b": 1}
    lab.chance(falls_short, of="lee1996:thm-lower-tail", trials=TRIALS, **short)


@experiment("lee1996:thm-6.2", "lee1996:thm-6.2.size")
def finite_class(lab: Lab) -> None:
    """Independent coins that pay 0 or C, for which the union bound is nearly exact."""

    def strays(rng: Generator, trials: int, m: int, epsilon: float, C: int, size: int) -> Outcomes:
        heads = rng.binomial(m, 0.5, (trials, size))
        return C * abs(heads / m - 0.5).max(axis=1) > epsilon

    coins = {"C": 4, "size": 10}
    lab.chance(strays, trials=TRIALS // 4, m=SIZES, epsilon=6 / np.sqrt(SIZES), **coins)
    lab.suffices(strays, of="lee1996:thm-6.2.size", trials=20_000, epsilon=0.1, delta=0.05, **coins)


@experiment("lee1996:lem-A.3")
def chebyshev(lab: Lab) -> None:
    """A rare event whose chance is half of the offsets, where the relative deviation is worst."""

    def strays(rng: Generator, trials: int, m: int, alpha: float) -> Outcomes:
        share = rng.binomial(m, 0.01, trials) / m
        return abs(share - 0.01) / (share + 0.01 + 0.02) > alpha

    sizes = SIZES[1:]
    offsets = {"nu": 0.01, "nu_c": 0.01}
    lab.chance(strays, trials=TRIALS, m=sizes, alpha=4 / np.sqrt(sizes), M=1, **offsets)


@experiment("lee1996:lem-A.4")
def craig(lab: Lab) -> None:
    """A fair coin, with the xi that makes the deviation least."""

    def strays(rng: Generator, trials: int, m: int, xi: float, c: float, tau: float) -> Outcomes:
        variance = 1 / (4 * m)
        deviation = m * xi * variance / (2 * (1 - c)) + tau / (m * xi)
        return rng.binomial(m, 0.5, trials) / m - 0.5 >= deviation

    xi = np.sqrt(8 / SIZES)
    lab.chance(strays, trials=TRIALS, m=SIZES, xi=xi, c=0.171 * xi, h=0.17, tau=1)


@experiment("lee1996:lem-A.5")
def bernstein(lab: Lab) -> None:
    """A rare event whose chance is the sum of the offsets."""

    def falls_short(rng: Generator, trials: int, m: int, alpha: float) -> Outcomes:
        return (0.02 - rng.binomial(m, 0.02, trials) / m) / (0.02 + 0.02) >= alpha

    sizes = SIZES[1:]
    values = {"nu": 0.01, "nu_c": 0.01, "K_1": 1, "K_2": 1}
    lab.chance(falls_short, trials=TRIALS, m=sizes, alpha=5 / np.sqrt(sizes), **values)
