"""Networks with weights of a few bits: learning them, and covering their losses."""

from itertools import product

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from symbounds.learning import BitNetworks, covering_number
from symbounds.montecarlo import Lab, experiment

POINTS = np.array([[-1.0], [1.0]])


@experiment("anthony-bartlett:thm-16.3")
def bit_networks(lab: Lab) -> None:
    """The 256 networks with one hidden sigmoid and weights of two bits, on two noisy points."""
    networks, means = BitNetworks([1, 1], bits=2, step=2), np.array([0.4, 0.6])
    X, y = np.tile(POINTS, (2, 1)), np.repeat([1, 0], 2)
    risks = ((networks.outputs(range(len(networks)), POINTS) - means) ** 2).mean(axis=1)

    def fails(rng: Generator, trials: int, m: int, epsilon: float) -> NDArray[np.bool_]:
        counts = rng.multinomial(m, np.concat([means, 1 - means]) / 2, trials)
        return risks[networks.minimise(X, y, weights=counts)] >= risks.min() + epsilon

    sizes = {"k": networks.bits, "W": networks.n_weights}
    lab.suffices(fails, trials=10_000, epsilon=0.01, delta=0.05, **sizes)


@experiment("anthony-bartlett:lem-17.4")
def cover_of_network_losses(lab: Lab) -> None:
    """The losses of 16 sigmoid units, for the worst labels. Covers lie in their classes."""
    networks = BitNetworks([1], bits=2)
    F = networks.outputs(range(len(networks)), POINTS)

    def cover(scale: float) -> int:
        return covering_number(F, scale, proper=True)

    def size(rng: Generator, trials: int, epsilon: float) -> int:
        losses = ((F - y) ** 2 for y in product((0, 1), repeat=2))
        return max(covering_number(each, epsilon, proper=True) for each in losses)

    lab.always(size, epsilon=[0.03, 0.1, 0.3], m=2, N=cover)
