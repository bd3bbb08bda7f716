"""Sample error minimisation over a finite class, and its approximate form over a cover."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from symbounds.learning import minimise_finite, minimise_over_cover
from symbounds.montecarlo import Lab, experiment

LABELS = np.array([1.0, 0.0])


def counts(rng: Generator, trials: int, m: int, mean: float) -> NDArray[np.int64]:
    return rng.multinomial(m, [mean, 1 - mean], trials)


@experiment("anthony-bartlett:thm-16.2")
def finite_class(lab: Lab) -> None:
    """The constants 0 and 1, with a coin for which the wrong one is worse by just epsilon."""
    constants = np.array([[0.0, 0.0], [1.0, 1.0]])

    def fails(rng: Generator, trials: int, m: int, epsilon: float) -> NDArray[np.bool_]:
        seen = counts(rng, trials, m, mean=min((1 + epsilon) / 2, 1))
        return (minimise_finite(constants, LABELS, weights=seen) == 0) & (epsilon <= 1)

    lab.suffices(fails, trials=20_000, m=[100, 10**12], delta=0.05, size=2)


@experiment("anthony-bartlett:thm-16.5")
def over_a_cover(lab: Lab) -> None:
    """A hundred constants on each side of a gap, where the wrong side only just fails."""
    values = np.concat([np.linspace(0, 0.1, 100), np.linspace(0.9, 1, 100)])
    epsilon = 0.05
    mean = 0.5 + 1.01 * epsilon / 1.6
    risks = (values - mean) ** 2

    def fails(rng: Generator, trials: int, m: int) -> NDArray[np.bool_]:
        F, slack = np.stack([values, values], axis=1), 1 / math.sqrt(2 * m)
        chosen = minimise_over_cover(F, LABELS, slack, weights=counts(rng, trials, m, mean))
        return risks[chosen] >= risks.min() + epsilon

    def cover(scale: float) -> int:
        """At most one constant from each interval of that length."""
        return min(2 * (math.floor(0.1 / scale) + 1), len(values))

    lab.suffices(fails, trials=20_000, epsilon=epsilon, delta=0.05, N=cover)
