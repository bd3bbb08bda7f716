"""Sample error minimisation with the quadratic loss.

A finite class is an array with a row of values for each function. `weights` holds the count or
the probability of each point. It and `y` may have leading axes, one entry for each trial.
"""

import numpy as np
from numpy.typing import ArrayLike

from symbounds.errors import InputError
from symbounds.learning.inputs import Floats, Integers, positive, shares, table, vector


def _problem(
    F: ArrayLike, y: ArrayLike, weights: ArrayLike | None
) -> tuple[Floats, Floats, Floats]:
    values = table("F", F)
    targets = vector("y", y, values.shape[1], batched=True)
    mass = shares("weights", weights, values.shape[1], batched=True)
    try:
        np.broadcast_shapes(targets.shape, mass.shape)
    except ValueError:
        shapes = f"{targets.shape} and {mass.shape}"
        raise InputError(f"y and weights hold different numbers of trials: {shapes}") from None
    return values, targets, mass


def sample_errors(F: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None) -> Floats:
    """The mean squared error of each function."""
    values, targets, mass = _problem(F, y, weights)
    if targets.ndim == 1:
        return mass @ ((values - targets) ** 2).T
    return np.stack([(mass * (row - targets) ** 2).sum(axis=-1) for row in values], axis=-1)


def minimise_finite(F: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None) -> Integers:
    """The index of the function with the least sample error; the first, if several tie."""
    return sample_errors(F, y, weights=weights).argmin(axis=-1)


def minimise_hull(F: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None) -> Floats:
    """The coefficients of the convex combination with the least sample error."""
    from scipy.optimize import nnls

    values, targets, mass = _problem(F, y, weights)
    targets, roots = np.broadcast_arrays(targets, np.sqrt(mass))
    coefficients = np.empty((*targets.shape[:-1], len(values)))
    # The u >= 0 that minimises |errors @ u|^2 + (sum(u) - 1)^2 is a multiple of the answer.
    system = np.ones((values.shape[1] + 1, len(values)))
    right = np.append(np.zeros(values.shape[1]), 1)
    for trial in np.ndindex(targets.shape[:-1]):
        errors = (values - targets[trial]) * roots[trial]
        system[:-1] = errors.T / (np.abs(errors).max() or 1)
        coefficients[trial] = nnls(system, right, maxiter=100 * len(values))[0]
    return coefficients / coefficients.sum(axis=-1, keepdims=True)


def minimise_over_cover(
    F: ArrayLike, y: ArrayLike, slack: float, *, weights: ArrayLike | None = None
) -> Integers:
    """The index of a function whose sample error is less than the least one plus `slack`.

    Only the members of a sup-norm cover of the class are compared.
    """
    values, targets, mass = _problem(F, y, weights)
    reach = max(values.max() - targets.min(), targets.max() - values.min())
    # Moving a function by r moves its loss by at most 2 r reach.
    radius = positive("slack", slack) / (2 * reach or 1)
    centres, uncovered = [], np.arange(len(values))
    while uncovered.size:
        centre, rest = uncovered[0], uncovered[1:]
        centres.append(centre)
        uncovered = rest[np.abs(values[rest] - values[centre]).max(axis=1) >= radius]
    return np.array(centres)[minimise_finite(values[centres], targets, weights=mass)]
