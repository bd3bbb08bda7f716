"""Hoeffding's inequality, symmetrization, random swaps and uniform convergence, on coins.

A function is 0 or 1 and so is the label. Its squared loss is then a coin, and the losses of
functions that read independent bits are independent coins.
"""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from symbounds.montecarlo import Lab, experiment

Outcomes = NDArray[np.generic]
FUNCTIONS = 16
SIZES = [10**4, 10**8, 10**12]


def errors(rng: Generator, trials: int, m: int, functions: int = FUNCTIONS) -> NDArray[np.float64]:
    """The sample errors of functions whose error is 1/2."""
    return rng.binomial(m, 0.5, (trials, functions)) / m


@experiment("anthony-bartlett:thm-hoeffding")
def hoeffding(lab: Lab) -> None:
    """The share of heads of a coin that pays -1 or 1."""

    def strays(rng: Generator, trials: int, m: int, t: float) -> Outcomes:
        return abs(2 * rng.binomial(m, 0.5, trials) / m - 1) >= t

    sizes = np.array([2, 16, *SIZES])
    lab.chance(strays, trials=200_000, m=sizes, t=1.41 / np.sqrt(sizes), a=-1, b=1)


@experiment("anthony-bartlett:lem-17.2")
def symmetrization(lab: Lab) -> None:
    """Both events of the lemma, for one function, at the least sample size allowed."""

    def strays(rng: Generator, trials: int, m: int, epsilon: float) -> Outcomes:
        return abs(errors(rng, trials, m, 1)[:, 0] - 0.5) >= epsilon

    def differ(rng: Generator, trials: int, m: int, epsilon: float) -> Outcomes:
        first, second = errors(rng, trials, m, 2).T
        return abs(first - second) >= epsilon / 2

    lab.chance(strays, Pr=differ, trials=1_000_000, m=[256, 2**40], epsilon=[2**-3, 2**-19])


@experiment("anthony-bartlett:lem-17.5")
def random_swaps(lab: Lab) -> None:
    """One function that is right on one sample and wrong on the other, so every swap counts."""

    def separation(rng: Generator, trials: int, m: int) -> Outcomes:
        return 2 * abs(2 * rng.binomial(m, 0.5, trials) / m - 1)  # The event is at epsilon/2.

    lab.quantile(separation, 0.9, trials=50_000, solve="epsilon", m=SIZES, N=1)


@experiment("anthony-bartlett:thm-17.1", "anthony-bartlett:thm-17.7")
def uniform_convergence(lab: Lab) -> None:
    """The largest deviation among 16 independent losses that is passed one time in ten."""

    def deviation(rng: Generator, trials: int, m: int) -> Outcomes:
        return abs(errors(rng, trials, m) - 0.5).max(axis=1)

    values: dict[str, Any] = {"trials": 10_000, "solve": "epsilon", "m": SIZES, "N": FUNCTIONS}
    lab.quantile(deviation, 0.9, **values)
    # On 0 and 1 the absolute loss, whose Lipschitz constant is 1, is the squared one.
    lab.quantile(deviation, 0.9, of="anthony-bartlett:thm-17.7", B=1, L=1, **values)
