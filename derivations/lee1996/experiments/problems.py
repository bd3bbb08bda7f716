"""Learning problems with labels of -1 or 1 on a few points, where a sample is a table of counts."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from symbounds.learning import minimise_finite, minimise_hull

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Problem:
    """Each point with its chance, and the mean of its label. A function is a row of values."""

    chances: Floats
    means: Floats

    @property
    def labels(self) -> Floats:
        """Of the observations: every point with a 1, then every point with a -1."""
        return np.repeat([1.0, -1.0], len(self.means))

    @property
    def law(self) -> Floats:
        return np.tile(self.chances, 2) * (1 + self.labels * np.tile(self.means, 2)) / 2

    def counts(self, rng: Generator, trials: int, m: int) -> NDArray[np.int64]:
        return rng.multinomial(m, self.law, trials)

    def risk(self, functions: Floats) -> Floats:
        """The expected squared loss, less that of the labels' mean."""
        return (functions - self.means) ** 2 @ self.chances

    def finite_excess(self, F: Floats, rng: Generator, trials: int, m: int) -> Floats:
        """The excess risk of the function with the least sample error."""
        risks = self.risk(F)
        chosen = minimise_finite(np.tile(F, 2), self.labels, weights=self.counts(rng, trials, m))
        return risks[chosen] - risks.min()

    def hull_excess(self, F: Floats, rng: Generator, trials: int, m: int) -> Floats:
        """The same, over the convex hull of the functions."""
        fits = minimise_hull(np.tile(F, 2), self.labels, weights=self.counts(rng, trials, m)) @ F
        return self.risk(fits) - self.hull_risk(F)

    def hull_risk(self, F: Floats) -> Floats:
        return self.risk(minimise_hull(F, self.means, weights=self.chances) @ F)


def uniform(means: ArrayLike) -> Problem:
    values = np.array(means, dtype=float)
    return Problem(np.full(len(values), 1 / len(values)), values)


def grid(values: list[float], points: int) -> Floats:
    """Every function from the points to these values. Its pseudo-dimension is their number."""
    return np.array(list(product(values, repeat=points)), dtype=float)


def axes(points: int) -> Floats:
    """The functions that are 1 or -1 at one point, and 0 at the others."""
    return np.vstack([np.eye(points), -np.eye(points)])
