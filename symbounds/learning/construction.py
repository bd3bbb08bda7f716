"""CONSTRUCT: the greedy network of threshold units with bounded fan-in."""

import numpy as np
from numpy.typing import ArrayLike

from symbounds.errors import InputError
from symbounds.learning.inputs import positive, shares, table, vector, whole
from symbounds.learning.networks import Network
from symbounds.learning.searches import SplitSearch, StumpSearch


def construct(
    X: ArrayLike,
    y: ArrayLike,
    rounds: int,
    *,
    weight_bound: float = 1.0,
    fan_in: int = 1,
    weights: ArrayLike | None = None,
) -> Network:
    """Figure 6.3, repaired. Round j shrinks the network by 1 - 2/(j + 1), and adds the unit and
    the weight ±2 weight_bound/(j + 1) that leave the least sample error.

    `weights` holds the count or the probability of each observation.
    """
    points = table("X", X)
    targets, mass = vector("y", y, len(points)), shares("weights", weights, len(points))
    rounds, K = whole("rounds", rounds), positive("weight_bound", weight_bound)
    if max(K, np.abs(targets).max()) > 1e150:
        raise InputError("y and weight_bound must be at most 1e150, or their squares overflow")
    if not (seen := mass > 0).all():
        points, targets, mass = points[seen], targets[seen], mass[seen]
    stumps = min(whole("fan_in", fan_in), points.shape[1]) == 1
    search = StumpSearch(points, mass) if stumps else SplitSearch(points, mass, fan_in)
    fitted, units, signs, errors = np.zeros(len(points)), [], np.empty(rounds), np.empty(rounds)
    for j in range(1, rounds + 1):
        fitted *= 1 - 2 / (j + 1)
        step, pull = 2 * K / (j + 1), mass * (targets - fitted)
        # Adding ±step g changes the error by 2 step (step/2 sum(mass g) ∓ sum(pull g)).
        unit, labels = search.best(pull, step / 2)
        units.append(unit)
        signs[j - 1] = 1 if pull @ labels >= 0 else -1
        fitted += signs[j - 1] * step * labels
        errors[j - 1] = mass @ (targets - fitted) ** 2
    shrunk = 2 * np.arange(1, rounds + 1) / (rounds * (rounds + 1))
    return Network(tuple(units), K * signs * shrunk, points.shape[1], errors)
