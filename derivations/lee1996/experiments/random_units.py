"""Appendix B's averages of random units, and Theorem 7.3's fixed basis, on the line.

The target is exp(-pi x^2), which is its own transform and has L1 norm 1. A supremum over x is taken
on a grid, which can only make it smaller.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.special import expit

from symbounds.calculus import Entry
from symbounds.learning import fixed_basis, random_units
from symbounds.montecarlo import Lab, experiment

from ..appendix_b import notation, sigmoids, thresholds
from .problems import Floats

GRID = np.linspace(-np.pi, np.pi, 7)[:, None]
GOAL: dict[str, Any] = {"M": 1, "n": 1, "epsilon": 0.5, "delta": 0.4}
COST: dict[str, Any] = {
    "trials": lambda k: 600 if k < 1000 else 48,
    "batch": lambda k: 100 if k < 1000 else 2,
}
STEEPNESS = 4


def gaussian(u: Floats) -> Floats:
    return np.exp(-np.pi * u**2)


def nodes(reach: float) -> tuple[Floats, Floats]:
    """The nodes and weights of a quadrature over [-reach, reach]."""
    points, weights = np.polynomial.legendre.leggauss(100)
    return reach * points, reach * weights


def windowed(r: float) -> Floats:
    u, du = nodes(r)
    return np.cos(2 * np.pi * GRID * u) @ (gaussian(u) * du)


def softened(r: float) -> Floats:
    """The windowed function, with sigmoids in place of thresholds."""
    (u, du), (t, dt) = nodes(r), nodes(reach := 2 * np.pi**2 * r)
    units = expit(STEEPNESS * ((2 * np.pi * GRID * u)[..., None] - t))
    return (units @ (-np.sin(t) * dt) + np.cos(reach)) @ (gaussian(u) * du)


def straying(average: Callable[[Generator, int], Floats], target: Floats) -> Callable[..., Floats]:
    def strays(rng: Generator, trials: int, k: int, epsilon: float) -> Floats:
        return np.array([abs(average(rng, k) - target).max() > epsilon for _ in range(trials)])

    return strays


@experiment("lee1996:lem-B.7")
def random_sinusoids(lab: Lab) -> None:
    """The average of k random sinusoids, against the windowed Gaussian."""
    r, half = 0.7, GRID[:, 0] >= 0  # Both are even.

    def average(rng: Generator, k: int) -> Floats:
        units = random_units("sinusoid", 1, k, r, rng=rng)
        return units(GRID[half])[:, :k] @ (2 * r * gaussian(units.frequencies[:, 0])) / k

    lab.suffices(straying(average, windowed(r)[half]), r=r, **GOAL, **COST)


def steps(
    lab: Lab, stated: Entry, is_biased: bool, basis: str, target: Callable[[float], Floats]
) -> None:
    """The average of k thresholds or sigmoids, as the edition defines it."""
    r = 0.16  # about the least window, where k is least
    printed_weight = 4 * np.pi * notation.n * notation.r
    weight = float(
        stated.choices.get("weight", printed_weight).subs({notation.n: 1, notation.r: r})
    )
    constant = np.cos(2 * np.pi**2 * r) * (weight if is_biased else 1)

    def average(rng: Generator, k: int) -> Floats:
        units = random_units(basis, 1, k, r, steepness=STEEPNESS, rng=rng)
        heights = 2 * r * gaussian(units.frequencies[:, 0]) / k
        varying = units(GRID)[:, :k] @ (-weight * np.sin(units.offsets) * heights)
        return varying + constant * heights.sum()

    lab.suffices(straying(average, target(r)), r=r, **GOAL, **COST)


@experiment(thresholds.threshold_approximation)
def random_thresholds(lab: Lab) -> None:
    """The average of k random thresholds, which as printed is biased."""
    stated = lab.entry(thresholds.threshold_approximation)
    steps(lab, stated, thresholds.as_printed in stated.given, "threshold", windowed)


@experiment(sigmoids.sigmoid_approximation)
def random_sigmoids(lab: Lab) -> None:
    """The average of k random sigmoids, which as printed is biased."""
    stated = lab.entry(sigmoids.sigmoid_approximation)
    steps(lab, stated, sigmoids.as_printed in stated.given, "sigmoid", softened)


@experiment("lee1996:thm-7.3")
def one_basis_for_all(lab: Lab) -> None:
    """The worst error of k random frequencies on the constant and the tallest smooth cosines."""

    def error(rng: Generator, trials: int, k: int) -> Floats:
        r = round(k ** (1 / 3) / 2)  # balances the error of truncation with that of sampling
        bases = (fixed_basis(1, k, r, rng=rng) for _ in range(trials))
        return np.array([max(miss(b.approximate, u) for u in (0, 1, r + 1)) for b in bases])

    def miss(approximate: Callable[..., Callable[..., Floats]], frequency: int) -> float:
        """A cosine and its error both peak at 0."""
        height = 1 / (2 * np.pi * frequency) if frequency else 1

        def coefficients(u: NDArray[np.int64]) -> Floats:
            return height * (abs(u[:, 0]) == frequency) / (2 if frequency else 1)

        return float(abs(approximate(coefficients)([[0]])[0] - height))

    smoothness: dict[str, Any] = {"M": 1, "C": 1, "q": 1, "n": 1}
    lab.quantile(error, 0.5, trials=200, batch=10, solve="epsilon", k=[8, 64, 1000], **smoothness)
