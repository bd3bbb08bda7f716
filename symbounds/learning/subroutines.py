"""SUBLEARN: a learner of networks from any agnostic learner of their units (Theorem 6.3)."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.learning.inputs import Floats, positive, table
from symbounds.learning.networks import ONE, Hypothesis, outputs
from symbounds.learning.samples import Draw, Learner, Sample, drawn, hoeffding_size


@dataclass(eq=False)
class ClippedNetwork(Displayed):
    """Round i mixes in weights[i] units[i] at the rate 2/(i + 1), and clips to the bound."""

    units: list[Hypothesis]
    weights: list[float]
    bound: float

    def __repr__(self) -> str:
        return f"<ClippedNetwork of {len(self.units)} units, within {self.bound:g}>"

    def __call__(self, X: ArrayLike) -> Floats:
        points = table("X", X)
        values = np.zeros(len(points))
        for i, (weight, unit) in enumerate(zip(self.weights, self.units, strict=True), 1):
            values = _mix(values, weight * outputs(unit, points), i, self.bound)
        return values


def _mix(values: Floats, unit: Floats, i: int, bound: float) -> Floats:
    return np.clip(values + 2 / (i + 1) * (unit - values), -bound, bound)


def sublearn(
    draw: Draw,
    learner: Learner,
    epsilon: float,
    delta: float,
    *,
    weight_bound: float = 1.0,
    target_bound: float = 1.0,
    unit_bound: float = 1.0,
) -> ClippedNetwork:
    """Figure 6.1, repaired, for as many rounds and observations as Theorem 6.3 asks.

    With probability 1 - delta, the expected loss is within epsilon of that of the best network
    whose weights add up to at most `weight_bound`.
    """
    K, T = positive("weight_bound", weight_bound), positive("target_bound", target_bound)
    radius = K * max(positive("unit_bound", unit_bound), 1)  # The constants ±K are units too.
    rounds = math.ceil(8 * radius**2 / positive("epsilon", epsilon))
    risk = positive("delta", delta, 1) / (2 * rounds)
    network = ClippedNetwork([], [], T)
    points, values = np.empty(0), np.empty(0)  # the last points seen, and the network there

    def observe(size: int) -> Sample:
        nonlocal points, values
        sample = drawn(draw, size)
        if np.abs(sample.y).max() > T:
            raise InputError(f"y reaches {np.abs(sample.y).max():g}, beyond target_bound={T:g}")
        if not np.array_equal(points, sample.X):
            points, values = sample.X.copy(), network(sample.X)
        return sample

    def relabelled(i: int, weight: float, size: int) -> Sample:
        sample = observe(size)
        return sample._replace(y=((i + 1) * sample.y - (i - 1) * values) / (2 * weight))

    for i in range(1, rounds + 1):
        tolerance = 4 * radius**2 / (i + 1) ** 2
        accuracy, reach = (i + 1) ** 2 * tolerance / (8 * K**2), (i + 1) * T / K
        four = [(w, learner(partial(relabelled, i, w), accuracy, risk, reach)) for w in (K, -K)]
        four += [(K, ONE), (-K, ONE)]
        test = observe(hoeffding_size(4, (2 * T) ** 2, tolerance / 4, risk))
        mixed = _mix(values, np.array([w * outputs(unit, test.X) for w, unit in four]), i, T)
        best = int(((mixed - test.y) ** 2 @ test.weights).argmin())
        values = mixed[best]
        network.weights.append(four[best][0])
        network.units.append(four[best][1])
    return network
