"""Trials a second of `simulate`, against NumPy loops that draw every observation of a trial.

    python tests/benchmarks/simulation_speed.py

All minimise the sample error over a finite class and count the trials whose excess risk is too
large. One loop scores each function on every observation, and a faster one first tabulates them.
The figure for `simulate` is of the whole call, on one core. Times are CPU times.
"""

import time

import numpy as np
from symbounds.derivations.lee1996.experiments.problems import grid, uniform
from sympy import symbols

import symbounds
from symbounds.calculus import Pr, m, theorem
from symbounds.montecarlo import experiment

excess, epsilon = symbols("excess epsilon")
RESULT = theorem("1", "A bound", cites="none", states=Pr(excess > epsilon) <= 1 / (m * epsilon**2))
REPEATS = 3


def by_counts(problem, F, size, trials):
    def fails(rng, trials, m, epsilon):
        return problem.finite_excess(F, rng, trials, m) > epsilon

    @experiment(RESULT)
    def benchmark(lab):
        lab.chance(fails, trials=trials, m=size, epsilon=size**-0.5)

    return symbounds.simulate(benchmark, jobs=1).experiments[0].estimate


def by_tables(problem, F, size, trials):
    return by_points(problem, F, size, trials, tabulate=True)


def by_points(problem, F, size, trials, tabulate=False):
    rng, risks, failures = np.random.default_rng(0), problem.risk(F), 0
    for _ in range(trials):
        x = rng.integers(len(problem.means), size=size)
        y = np.where(rng.random(size) < (1 + problem.means[x]) / 2, 1.0, -1.0)
        if tabulate:
            chosen = (F**2 @ np.bincount(x) - 2 * F @ np.bincount(x, y)).argmin()
        else:
            chosen = ((F.take(x, axis=1) - y) ** 2).mean(axis=1).argmin()
        failures += risks[chosen] - risks.min() > size**-0.5
    return failures / trials


def rate(run, points, size, trials):
    problem, F, seconds = uniform([2 * size**-0.5] * points), grid([-1, 1], points), []
    for _ in range(REPEATS):
        start = time.process_time()
        chance = run(problem, F, size, trials)
        seconds.append(time.process_time() - start)
    speed = trials / min(seconds)
    print(f"  {run.__name__}, m = {size:.0e}: {speed:,.0f} trials/s, chance {chance:.3f}")
    return speed


if __name__ == "__main__":
    for points in (1, 4):
        print(f"{2**points} functions on {points} points")
        loop, tables = (rate(run, points, 10**4, 1000) for run in (by_points, by_tables))
        small, large = (rate(by_counts, points, size, 500_000) for size in (10**4, 10**12))
        print(f"  {small / loop:.0f} times the loop, {small / tables:.0f} times the tabulating one")
        print(f"  m = 1e12 costs {small / large:.2f} times as much as m = 1e4")
