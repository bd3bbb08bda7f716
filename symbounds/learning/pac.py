"""Reductions between networks and classes of Boolean functions: Theorems 6.7 and 6.12."""

from dataclasses import dataclass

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
    shares,
    table,
    vector,
    whole,
)
from symbounds.learning.networks import ONE, ZERO, Hypothesis, Network, outputs
from symbounds.learning.samples import Draw, Learner, drawn, hoeffding_size, sampler
from symbounds.learning.subroutines import sublearn


def _boolean(name: str, values: Floats) -> Floats:
    if ((values != 0) & (values != 1)).any():
        raise InputError(f"{name} must be 0 or 1")
    return values


def learn_from_pac(
    X: ArrayLike,
    y: ArrayLike,
    learner: Learner,
    rounds: int,
    delta: float,
    *,
    weight_bound: float = 1.0,
    weights: ArrayLike | None = None,
    rng: Seed = None,
) -> Network:
    """Theorem 6.7: fits a network to real targets, given a proper agnostic learner of units that
    sees only the labels 0 and 1.

    Each round of Theorem 6.6 labels a point by the sign of its error and weights it by the size.
    """
    points, random = table("X", X), generator(rng)
    targets, mass = vector("y", y, len(points)), shares("weights", weights, len(points))
    K, T = positive("weight_bound", weight_bound), np.abs(targets).max()
    risk = positive("delta", delta, 1) / (2 * whole("rounds", rounds))
    # Theorem 6.6 with b = K and c = 2K + 2T. The target is within T of the zero network.
    room = (2 * K + 2 * T) ** 2 - (2 * K + T) ** 2
    fitted, units, signs, errors = np.zeros(len(points)), [], np.empty(rounds), np.empty(rounds)
    for k in range(1, rounds + 1):
        pull = mass * (targets - fitted)
        four: list[tuple[int, Hypothesis]] = [(1, ONE), (-1, ONE)]
        for sign in (1, -1) if pull.any() else ():
            draw = sampler(points, sign * pull >= 0, probabilities=np.abs(pull), rng=random)
            accuracy = room / k**2 / (K * np.abs(pull).sum()) or 1
            four.append((sign, learner(draw, accuracy, risk, 1)))
        values = np.array([s * _boolean("a unit's output", outputs(g, points)) for s, g in four])
        best = int((values @ pull).argmax())
        signs[k - 1] = four[best][0]
        units.append(four[best][1])
        fitted += (K * values[best] - fitted) / k
        errors[k - 1] = mass @ (targets - fitted) ** 2
    return Network(tuple(units), K * signs / rounds, points.shape[1], errors)


@dataclass(frozen=True)
class RandomisedHypothesis(Displayed):
    """Labels a point True with a probability that a real-valued hypothesis gives."""

    hypothesis: Hypothesis

    def probability(self, X: ArrayLike) -> Floats:
        return np.clip(outputs(self.hypothesis, table("X", X)), 0, 1)

    def __call__(self, X: ArrayLike, rng: Seed = None) -> Booleans:
        chances = self.probability(X)
        return generator(rng).random(len(chances)) < chances


def weak_dnf(draw: Draw, learner: Learner, terms: int, delta: float) -> RandomisedHypothesis:
    """Theorem 6.12: a weak learner of DNF formulae from an agnostic learner of monomials.

    With probability 1 - delta, the result errs with probability at most 1/2 - 1/(32 terms).
    """
    slack, risk = 1 / (8 * whole("terms", terms)), positive("delta", delta, 1) / 2
    sample = drawn(draw, hoeffding_size(1, 1, slack / 2, risk))
    positives = _boolean("y", sample.y) @ sample.weights
    if abs(positives - 1 / 2) > 1 / 4 - slack / 2:
        return RandomisedHypothesis(ONE if positives > 1 / 2 else ZERO)
    return RandomisedHypothesis(sublearn(draw, learner, 1 / (32 * terms), risk))
