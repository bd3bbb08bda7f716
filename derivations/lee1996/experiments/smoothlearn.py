"""SMOOTHLEARN at the sample size of Section B.1.3, with its constraints as the edition has them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from symbounds.learning import bounded_least_squares, random_units, smoothlearn
from symbounds.montecarlo import Lab, experiment

from ..appendix_b import estimation
from .problems import Floats, Problem, uniform

B = 3  # M + C + T
GOAL: dict[str, Any] = {"M": 1, "C": 1, "T": 1, "q": 1, "n": 1, "epsilon": 0.05, "delta": 0.5}
COST: dict[str, Any] = {"trials": 60, "batch": 8}
Instance = Callable[[int], tuple[Floats, Problem]]  # the points and the problem at a sample size


def learn(lab: Lab, basis: str, count: int, instance: Instance, seed: int = 1) -> None:
    # The result is about the output weights, so the random units are the same in every trial.
    units = random_units(basis, 1, count, radius=0.3, steepness=4, rng=seed)
    is_repaired = all(map(lab.applies, estimation.smoothlearn.patches))

    def fit(points: Floats, problem: Problem, weights: Floats, everywhere: bool) -> Floats:
        seen = weights > 0
        X, y = np.tile(points, 2)[seen, None], problem.labels[seen]
        if everywhere:
            return smoothlearn(X, y, units, B, weights=weights[seen])(points[:, None])
        return units(points[:, None]) @ bounded_least_squares(
            units(X), y, units(X), B, weights=weights[seen]
        )

    def fails(rng: Generator, trials: int, m: int, epsilon: float) -> NDArray[np.bool_]:
        points, problem = instance(m)
        best = problem.risk(fit(points, problem, problem.law, everywhere=True))
        fits = [fit(points, problem, c, is_repaired) for c in problem.counts(rng, trials, m)]
        return problem.risk(np.array(fits)) > best + 3 * epsilon

    lab.suffices(fails, d=units(np.zeros((1, 1))).shape[1], **GOAL, **COST)


def learn_a_wave(lab: Lab, basis: str, count: int) -> None:
    points = np.linspace(-3, 3, 12)
    learn(lab, basis, count, lambda m: (points, uniform(np.sin(points) / 2)))


@experiment(estimation.estimation_error, estimation.smoothlearn)
def smoothlearn_sinusoids(lab: Lab) -> None:
    """A noisy wave on twelve points, from two random frequencies."""
    learn_a_wave(lab, "sinusoid", 2)


@experiment(estimation.estimation_error, estimation.smoothlearn)
def smoothlearn_thresholds(lab: Lab) -> None:
    """A noisy wave on twelve points, from twelve random thresholds."""
    learn_a_wave(lab, "threshold", 12)


@experiment(estimation.estimation_error, estimation.smoothlearn)
def smoothlearn_sigmoids(lab: Lab) -> None:
    """A noisy wave on twelve points, from four random sigmoids."""
    learn_a_wave(lab, "sigmoid", 4)


@experiment(estimation.estimation_error, estimation.smoothlearn)
def smoothlearn_between_observations(lab: Lab) -> None:
    """Two close points of opposite labels, and a rare far one, where the printed fit explodes."""

    def instance(m: int) -> tuple[Floats, Problem]:
        rare = 1 / (200 * m)
        chances = np.array([(1 - rare) / 2, (1 - rare) / 2, rare])
        return np.array([0, 0.03 / np.sqrt(m), 1.5]), Problem(chances, np.array([-1.0, 1, 0]))

    learn(lab, "sinusoid", 1, instance, seed=0)  # A frequency near 0 would be lost to rounding.
