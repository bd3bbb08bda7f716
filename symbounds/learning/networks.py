"""The hypotheses that the network learners return."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.learning.inputs import Booleans, Floats, table, vector

# A function of points, which are the rows of its argument. It returns one number for each.
Hypothesis = Callable[[Floats], ArrayLike]


def outputs(hypothesis: Hypothesis, X: Floats) -> Floats:
    return vector("the output of a hypothesis", hypothesis(X), len(X))


@dataclass(frozen=True)
class ThresholdUnit(Displayed):
    """True where weights . x[columns] + bias > 0. It is exact at points that are floats."""

    columns: tuple[int, ...]
    weights: tuple[Fraction, ...]
    bias: Fraction

    def __repr__(self) -> str:
        terms = [f"{float(w):g}*x[{j}]" for w, j in zip(self.weights, self.columns, strict=True)]
        return f"ThresholdUnit({' + '.join(terms) or 0} > {float(-self.bias):g})"

    def __call__(self, X: ArrayLike) -> Booleans:
        points = table("X", X)
        if points.shape[1] <= max(self.columns, default=0):
            raise InputError(f"X has shape {points.shape}, but the unit reads {self.columns}")
        return self.fires(points)

    def fires(self, checked: Floats) -> Booleans:
        """The same as a call, for points that are known to be a table of finite floats."""
        points = checked[:, self.columns]
        size = max(map(abs, (*self.weights, self.bias))) or 1
        weights, bias = np.array([float(w / size) for w in self.weights]), float(self.bias / size)
        with np.errstate(all="ignore"):
            sums = points @ weights + bias
            # Far more than rounding and underflow can account for.
            doubt = 1e-12 * (np.abs(points) @ (np.abs(weights) + 1e-290) + abs(bias)) + 1e-300
        fired = sums > 0
        for row in np.flatnonzero(~(np.abs(sums) > doubt)):
            terms = (w * Fraction(x) for w, x in zip(self.weights, points[row], strict=True))
            fired[row] = sum(terms) + self.bias > 0
        return fired


ONE = ThresholdUnit((), (), Fraction(1))
ZERO = ThresholdUnit((), (), Fraction(0))


@dataclass(frozen=True, eq=False)
class Network(Displayed):
    """A weighted sum of units, one for each round of the learner that built it."""

    units: Sequence[Hypothesis]
    weights: Floats
    inputs: int
    errors: Floats  # the mean squared error on the sample after each round

    def __repr__(self) -> str:
        return f"<Network of {len(self.units)} units, with sample error {self.errors[-1]:g}>"

    def __call__(self, X: ArrayLike) -> Floats:
        points = table("X", X, self.inputs)
        total = np.zeros(len(points))
        for weight, unit in zip(self.weights, self.units, strict=True):
            # A threshold unit need not check the whole table again.
            values = (
                unit.fires(points) if isinstance(unit, ThresholdUnit) else outputs(unit, points)
            )
            total += weight * values
        return total
