"""Sources of observations, and the base learners that draw from them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.learning.inputs import (
    Booleans,
    Floats,
    Seed,
    generator,
    positive,
    refuse,
    roughly,
    shares,
    table,
    vector,
    whole,
)
from symbounds.learning.minimisation import minimise_finite
from symbounds.learning.networks import Hypothesis, outputs

MAX_MONOMIAL_VARIABLES = 10


class Sample(NamedTuple):
    """The observation (X[i], y[i]), as often or as likely as weights[i] says."""

    X: Floats
    y: Floats
    weights: Floats


# draw(size) returns (X, y) or (X, y, weights).
Draw = Callable[[int], Sequence[ArrayLike]]
# learner(draw, accuracy, delta, bound), where `bound` is at least every |y|.
Learner = Callable[[Callable[[int], Sample], float, float, float], Hypothesis]


def drawn(draw: Draw, size: int) -> Sample:
    parts = draw(size)
    if not isinstance(parts, Sequence) or len(parts) not in (2, 3):
        raise InputError("draw(size) must return (X, y) or (X, y, weights)")
    X = table("X", parts[0])
    weights = shares("weights", parts[2] if len(parts) == 3 else None, len(X))
    return Sample(X, vector("y", parts[1], len(X)), weights)


def sampler(
    X: ArrayLike, y: ArrayLike, *, probabilities: ArrayLike | None = None, rng: Seed = None
) -> Callable[[int], Sample]:
    """Draws from the rows (X[i], y[i]). A sample is a count for each, so its size costs nothing."""
    points, random = table("X", X), generator(rng)
    targets = vector("y", y, len(points))
    chances = shares("probabilities", probabilities, len(points))

    def draw(size: int) -> Sample:
        if whole("size", size) >= 2**63:
            raise InputError(f"{roughly(size)} observations are too many: the limit is 2**63 - 1")
        return Sample(points, targets, random.multinomial(size, chances).astype(float))

    return draw


def hoeffding_size(functions: int, height: float, deviation: float, delta: float) -> int:
    """Theorem 6.2: enough observations to estimate the means of functions into [0, height]."""
    return math.ceil(height**2 / (2 * deviation**2) * math.log(2 * functions / delta))


def finite_learner(units: Sequence[Hypothesis], *, unit_bound: float = 1.0) -> Learner:
    """The proper agnostic learner of a finite class: it minimises the error on a large sample."""
    if not len(units):
        raise InputError("units is empty")
    b = positive("unit_bound", unit_bound)
    points, values = np.empty(0), np.empty(0)  # A sampler gives the same points every time.

    def learn(draw: Draw, accuracy: float, delta: float, bound: float) -> Hypothesis:
        nonlocal points, values
        sample = drawn(draw, hoeffding_size(len(units), (b + bound) ** 2, accuracy / 2, delta))
        if not np.array_equal(points, sample.X):
            values = np.array([outputs(unit, sample.X) for unit in units])
            if np.abs(values).max() > b:
                raise InputError(f"a unit reaches {np.abs(values).max():g}, beyond unit_bound")
            points = sample.X.copy()
        return units[int(minimise_finite(values, sample.y, weights=sample.weights))]

    return learn


@dataclass(frozen=True)
class Monomial(Displayed):
    """True where the variables in `ones` are 1 and those in `zeros` are 0."""

    ones: tuple[int, ...]
    zeros: tuple[int, ...]

    def __repr__(self) -> str:
        return f"Monomial(ones={self.ones}, zeros={self.zeros})"

    def __call__(self, X: ArrayLike) -> Booleans:
        bits = table("X", X) != 0
        if bits.shape[1] <= (last := max(self.ones + self.zeros, default=0)):
            raise InputError(f"X has shape {bits.shape}, but a monomial reads column {last}")
        return bits[:, self.ones].all(axis=1) & ~bits[:, self.zeros].any(axis=1)


def monomials(variables: int) -> list[Monomial]:
    """Every conjunction of literals, with one that is never true."""
    if whole("variables", variables) > MAX_MONOMIAL_VARIABLES:
        refuse(
            f"the class of monomials in {variables} variables",
            f"3**{variables} functions",
            f"3**{MAX_MONOMIAL_VARIABLES}",
            "Use fewer variables, or a learner of your own",
        )
    found = [Monomial((0,), (0,))]
    for wanted in product((None, 1, 0), repeat=variables):
        ones, zeros = (tuple(j for j, w in enumerate(wanted) if w == bit) for bit in (1, 0))
        found.append(Monomial(ones, zeros))
    return found
