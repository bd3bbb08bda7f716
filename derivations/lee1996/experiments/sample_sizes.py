"""Sample error minimisation at the sample sizes of Chapters 3 and 5, on hard problems."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from symbounds.learning import greedy_distance
from symbounds.montecarlo import Lab, experiment

from .problems import Problem, axes, grid, uniform

Failures = NDArray[np.bool_]
POINTS, EPSILON = 4, 0.1
GOAL = {"T": 1, "epsilon": EPSILON, "delta": 0.05}
SIGNS = grid([-1, 1], POINTS)


def by_cover_and_dimension(
    lab: Lab, problem: Problem, F: NDArray[np.float64], corollary: str
) -> None:
    def fails(rng: Generator, trials: int, m: int) -> Failures:
        return problem.finite_excess(F, rng, trials, m) > EPSILON

    lab.suffices(fails, trials=20_000, N=len(F), **GOAL)
    lab.suffices(fails, of=corollary, trials=20_000, d=POINTS, **GOAL)


@experiment("lee1996:cor-3.5", "lee1996:cor-3.10.1")
def agnostic_learning(lab: Lab) -> None:
    """All signs on four points, with labels so noisy that one wrong sign only just fails."""
    by_cover_and_dimension(lab, uniform([1.01 * EPSILON] * POINTS), SIGNS, "lee1996:cor-3.10.1")


@experiment("lee1996:sec-3.2.1", "lee1996:cor-3.10.2")
def function_learning(lab: Lab) -> None:
    """All signs on four points, three so rare that missing one only just fails."""
    rare = [1.01 * EPSILON / 4] * (POINTS - 1)
    problem = Problem(np.array([1 - sum(rare), *rare]), np.ones(POINTS))
    by_cover_and_dimension(lab, problem, SIGNS, "lee1996:cor-3.10.2")


@experiment("lee1996:sec-3.2.2", "lee1996:cor-3.10.3")
def noisy_learning(lab: Lab) -> None:
    """Three values on four points, with labels that are pure noise. One wrong value just fails."""
    step = math.sqrt(1.01 * EPSILON * POINTS)
    F = grid([-step, 0, step], POINTS)
    by_cover_and_dimension(lab, uniform([0] * POINTS), F, "lee1996:cor-3.10.3")


@experiment("lee1996:sec-3.2.3", "lee1996:cor-3.10.3")
def convex_learning(lab: Lab) -> None:
    """The convex hull of eight functions on four points, with the labels' mean outside it."""
    problem, F = uniform([0.4, 0.4, -0.4, 0]), axes(POINTS)

    def fails(rng: Generator, trials: int, m: int) -> Failures:
        return problem.hull_excess(F, rng, trials, m) > EPSILON

    def cover(scale: float) -> int:
        """At most a grid on the cube around the hull, twice as fine so that it can move inside."""
        return int(math.ceil(2 / scale) ** POINTS)

    lab.suffices(fails, trials=2000, N=cover, **GOAL)
    lab.suffices(fails, of="lee1996:cor-3.10.3", trials=2000, d=POINTS, **GOAL)


@experiment("lee1996:thm-5.2", "lee1996:thm-6.1")
def network_learning(lab: Lab) -> None:
    """Networks of the thresholds on six points, fitted by 16/epsilon greedy rounds."""
    epsilon, problem = 0.25, uniform([-0.2, -0.2, 0.2, 0.2, 0, 0])
    units = np.triu(np.ones((6, 6)))  # The first is the constant.
    signed = np.vstack([units, -units])
    best = problem.hull_risk(signed)

    def fails(rng: Generator, trials: int, m: int) -> Failures:
        atoms, rounds = np.tile(signed, 2), math.ceil(16 / epsilon)
        runs = (
            greedy_distance(atoms, problem.labels, rounds, weights=counts)
            for counts in problem.counts(rng, trials, m)
        )
        return problem.risk(np.array([run.coefficients for run in runs]) @ signed) > best + epsilon

    sizes = {"K": 1, "b": 1, "T": 1, "C": 1, "N": len(units)}
    lab.suffices(fails, trials=200, batch=10, epsilon=epsilon, delta=0.25, **sizes)
