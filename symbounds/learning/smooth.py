"""Chapter 7: SMOOTHLEARN, and the fixed basis of Theorem 7.3."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.learning.inputs import Floats, Integers, Seed, generator, positive, table, whole
from symbounds.learning.least_squares import BoundedFit

BASES = ("sinusoid", "threshold", "sigmoid")
PROBES = 1024  # points of the domain that are constrained from the start
SEARCHES = 8  # times that the domain is searched for points where the fit breaks its bound


@dataclass(frozen=True, eq=False)
class RandomUnits(Displayed):
    """Hidden units. Called on points, it gives a column for each basis function."""

    basis: str
    frequencies: Floats
    offsets: Floats
    steepness: float

    def __repr__(self) -> str:
        count, dimension = self.frequencies.shape
        return f"<{count} {self.basis} units in dimension {dimension}>"

    def __call__(self, X: ArrayLike) -> Floats:
        phases = 2 * np.pi * table("X", X, self.frequencies.shape[1]) @ self.frequencies.T
        if self.basis == "sinusoid":
            return np.hstack([np.cos(phases), np.sin(phases)])
        if self.basis == "threshold":
            outputs = phases >= self.offsets
        else:
            outputs = (1 + np.tanh(self.steepness * (phases - self.offsets) / 2)) / 2
        return np.hstack([outputs, np.ones((len(phases), 1))])


def random_units(
    basis: str,
    dimension: int,
    n_units: int,
    radius: float,
    *,
    steepness: float = 1.0,
    rng: Seed = None,
) -> RandomUnits:
    """Step 1 of SMOOTHLEARN: parameters drawn uniformly from the window of the given radius."""
    if basis not in BASES:
        raise InputError(f"basis must be one of {', '.join(BASES)}, not {basis!r}")
    random, radius = generator(rng), positive("radius", radius)
    shape = whole("n_units", n_units), whole("dimension", dimension)
    frequencies = radius * random.uniform(-1, 1, shape)
    offsets = 2 * np.pi**2 * dimension * radius * random.uniform(-1, 1, n_units)
    return RandomUnits(basis, frequencies, offsets, positive("steepness", steepness))


@dataclass(frozen=True, eq=False)
class SmoothNetwork(Displayed):
    units: RandomUnits
    weights: Floats
    bound: float

    def __repr__(self) -> str:
        return f"SmoothNetwork({self.units}, bound={self.bound:g})"

    def __call__(self, X: ArrayLike) -> Floats:
        return np.clip(self.units(X) @ self.weights, -self.bound, self.bound)


def smoothlearn(
    X: ArrayLike,
    y: ArrayLike,
    units: RandomUnits,
    bound: float,
    *,
    weights: ArrayLike | None = None,
) -> SmoothNetwork:
    """Step 3 of SMOOTHLEARN: least squares, subject to |f| <= bound on all of [-pi, pi]^n.

    Those are infinitely many constraints. They are imposed at the observations and wherever a
    search of the domain finds one broken, and the network is clipped in case the search missed any.
    """
    points = table("X", X)
    if np.abs(points).max() > np.pi * (1 + 1e-6):
        raise InputError(f"X must lie in [-pi, pi], but reaches {np.abs(points).max():g}")
    features = units(points)
    fit = BoundedFit(features, y, bound, weights)
    random = np.random.default_rng(0)
    # Overshooting the cube puts probes on its faces and corners, where a fit grows fastest.
    probes = np.clip(random.uniform(-4, 4, (PROBES, points.shape[1])), -np.pi, np.pi)
    constraints = np.vstack([features, units(probes)])
    solution = fit.within(constraints)
    for _ in range(SEARCHES):
        peaks = units(_peaks(units, solution, probes, random))
        if np.abs(peaks @ solution).max() <= bound * (1 + 1e-4):
            break
        constraints = np.vstack([constraints, peaks])
        solution = fit.within(constraints)
    return SmoothNetwork(units, solution, float(bound))


def _peaks(
    units: RandomUnits, weights: Floats, probes: Floats, random: np.random.Generator
) -> Floats:
    """Points where |f| is large, by a local search from the highest probes. It takes no
    derivatives, as threshold units have none."""
    heights = np.abs(units(probes) @ weights)
    ranked = np.argsort(-heights)
    starts = np.append(ranked[:32], ranked[32:416:4])  # The very highest may all be on one peak.
    points, heights = probes[starts], heights[starts]
    for step in np.geomspace(1, 1e-3, 20):
        moved = np.clip(points + step * random.standard_normal(points.shape), -np.pi, np.pi)
        reached = np.abs(units(moved) @ weights)
        points = np.where((reached > heights)[:, None], moved, points)
        heights = np.maximum(reached, heights)
    return points


@dataclass(frozen=True, eq=False)
class FixedBasis(Displayed):
    """Sinusoids of whole frequencies on [-1/2, 1/2]^n, which serve every smooth function."""

    frequencies: Integers
    radius: int

    def approximate(
        self, coefficients: Callable[[Integers], ArrayLike]
    ) -> Callable[[ArrayLike], Floats]:
        """The combination that approximates the function with these Fourier coefficients.

        `coefficients` maps an array with a frequency in each row to one complex number for each.
        """
        size, dimension = self.frequencies.shape
        distinct, repeats = np.unique(self.frequencies, axis=0, return_counts=True)
        given = np.asarray(coefficients(distinct), dtype=complex)
        if given.shape != repeats.shape or not np.isfinite(given).all():
            raise InputError("coefficients must return one finite number for each frequency")
        weights = given * repeats * ((2 * self.radius + 1) ** dimension / size)
        return lambda X: (np.exp(2j * np.pi * table("X", X, dimension) @ distinct.T) @ weights).real


def fixed_basis(dimension: int, n_units: int, radius: int, *, rng: Seed = None) -> FixedBasis:
    """Theorem 7.3: frequencies drawn uniformly from the whole points within the radius."""
    shape = whole("n_units", n_units), whole("dimension", dimension)
    radius = whole("radius", radius, 0)
    return FixedBasis(generator(rng).integers(-radius, radius + 1, shape), radius)
