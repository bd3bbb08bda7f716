"""Chapter 4: telling two coins apart, directly or with a proper learner of a non-convex class."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.learning.inputs import (
    Booleans,
    Floats,
    Integers,
    Seed,
    generator,
    numbers,
    positive,
    shares,
    vector,
)


def _sides(ones: ArrayLike, tosses: ArrayLike) -> tuple[Integers, Integers]:
    for name, counts in (("ones", ones), ("tosses", tosses)):
        if (numbers(name, counts) % 1).any():
            raise InputError(f"{name} must hold whole numbers")
    heads = np.asarray(ones, dtype=np.int64)
    try:
        tails = np.asarray(tosses, dtype=np.int64) - heads
    except ValueError:
        raise InputError("ones and tosses hold different numbers of trials") from None
    if (heads < 0).any() or (tails < 0).any():
        raise InputError("ones must lie between 0 and tosses")
    return np.broadcast_to(heads, tails.shape), tails


def bernoulli_test(ones: ArrayLike, tosses: ArrayLike) -> Booleans:
    """The best rule of Lemma 4.5: True for the bias 1/2 + epsilon/2, False for 1/2 - epsilon/2."""
    heads, tails = _sides(ones, tosses)
    return heads >= tails


class CoinReduction(Displayed):
    """Algorithm B of Theorem 4.4, on a finite domain.

    f_1 and f_2 are two nearest points of the class to `centre`. A coin of bias 1/2 ± gamma/2
    becomes a learning problem whose target lies a share p of the way from the centre to f_1 or
    f_2. A proper learner whose excess loss is below `epsilon` then reveals the bias.
    """

    def __init__(
        self,
        f_1: ArrayLike,
        f_2: ArrayLike,
        centre: ArrayLike,
        p: float,
        *,
        probabilities: ArrayLike | None = None,
    ) -> None:
        self.f_1 = vector("f_1", f_1, None)
        self.f_2 = vector("f_2", f_2, len(self.f_1))
        self.probabilities = shares("probabilities", probabilities, len(self.f_1))
        c, p = vector("centre", centre, len(self.f_1)), positive("p", p, 1)
        middle, half = (self.f_1 + self.f_2) / 2 - c, (self.f_1 - self.f_2) / 2
        radius, width = self._norm(self.f_1 - c), self._norm(half)
        if width == 0 or not np.isclose(radius, self._norm(self.f_2 - c), rtol=1e-9, atol=0):
            raise InputError("f_1 and f_2 must differ, and be equally far from the centre")
        self.gamma = float(p * width / radius)
        self.epsilon = float(2 * p * radius * (radius - self._norm(middle)))
        self.labels = c + p * middle + np.outer([1, -1], half * radius / width)  # for a 1 and a 0

    def __repr__(self) -> str:
        return f"CoinReduction(gamma={self.gamma:g}, epsilon={self.epsilon:g})"

    def _norm(self, values: Floats) -> Floats:
        return np.sqrt(values**2 @ self.probabilities)

    def decide(
        self,
        learner: Callable[[Integers, Floats, Integers], ArrayLike],
        ones: ArrayLike,
        tosses: ArrayLike,
        *,
        rng: Seed = None,
    ) -> Booleans:
        """True where the learner's answer says that the bias is 1/2 + gamma/2.

        `learner(points, y, counts)` sees the observation (points[i], y[i]) counts[..., i] times,
        and returns the values of its hypothesis on the whole domain.
        """
        random, size = generator(rng), len(self.f_1)
        counts = [random.multinomial(side, self.probabilities) for side in _sides(ones, tosses)]
        learnt = learner(
            np.tile(np.arange(size), 2), self.labels.ravel(), np.concat(counts, axis=-1)
        )
        values = vector("the learner's hypothesis", learnt, size, batched=True)
        return self._norm(values - self.f_1) <= self._norm(values - self.f_2)
