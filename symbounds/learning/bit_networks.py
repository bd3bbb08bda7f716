"""Networks whose weights have k bits, and sample error minimisation over them (Theorem 16.3)."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from symbounds.displayed import Displayed
from symbounds.errors import InputError
from symbounds.learning.inputs import (
    Floats,
    Integers,
    numbers,
    positive,
    refuse,
    roughly,
    table,
    whole,
)
from symbounds.learning.minimisation import sample_errors

MAX_BITS = 26  # in all the weights of a network
MAX_PRODUCTS = 10**10  # networks times weights times points


def _sigmoid(z: Floats) -> Floats:
    return (1 + np.tanh(z / 2)) / 2


class BitNetworks(Displayed):
    """The layered networks with one output in which each weight and bias is `step` times a k-bit
    signed integer. `layers` holds the number of inputs, and then the width of each hidden layer.

    A network is known by its index: the integer whose bits are all its weights.
    """

    def __init__(
        self,
        layers: Sequence[int],
        bits: int,
        *,
        step: float = 1.0,
        activation: Callable[[Floats], ArrayLike] = _sigmoid,
    ) -> None:
        if np.ndim(layers) != 1 or not len(layers):
            raise InputError(f"layers must list the inputs and the hidden widths, not {layers!r}")
        self.layers = tuple(whole("a layer's width", width) for width in layers)
        self.bits, self.step = whole("bits", bits), positive("step", step)
        self.activation = activation
        self.n_weights = sum((inputs + 1) * width for inputs, width in pairwise((*self.layers, 1)))
        if self.bits * self.n_weights > MAX_BITS:
            cost = f"2**{self.bits * self.n_weights} networks"
            refuse(repr(self), cost, f"2**{MAX_BITS}", "Use fewer bits or units")

    def __repr__(self) -> str:
        return f"BitNetworks({self.layers}, bits={self.bits})"

    def __len__(self) -> int:
        return 1 << self.bits * self.n_weights

    def weights(self, index: ArrayLike) -> Floats:
        """Layer by layer, a row of weights from each input and then a row of biases."""
        indices = np.asarray(index)
        if indices.dtype.kind not in "iu" or ((indices < 0) | (indices >= len(self))).any():
            raise InputError(f"index must hold whole numbers from 0 to {len(self) - 1}")
        digits = indices.astype(np.intp)[..., None] >> self.bits * np.arange(self.n_weights)
        return self.step * (digits % 2**self.bits - 2.0 ** (self.bits - 1))

    def outputs(self, index: ArrayLike, X: ArrayLike) -> Floats:
        """The output of each indexed network at each row of X."""
        values, rest = table("X", X, self.layers[0]), self.weights(index)
        for inputs, width in pairwise((*self.layers, 1)):
            own, rest = np.split(rest, [(inputs + 1) * width], axis=-1)
            matrix = own.reshape(*own.shape[:-1], inputs + 1, width)
            sums = values @ matrix[..., :-1, :] + matrix[..., -1:, :]
            values = numbers("the activation's output", self.activation(sums))
        return values[..., 0]

    def minimise(self, X: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None) -> Integers:
        """The index of the network with the least sample error, as for `minimise_finite`."""
        points = table("X", X, self.layers[0])
        if (products := len(self) * self.n_weights * len(points)) > MAX_PRODUCTS:
            task, cost = f"{self!r} on {len(points):,} points", f"{roughly(products)} products"
            refuse(task, cost, roughly(MAX_PRODUCTS), "Use fewer bits, units or points")
        least, best = np.array(np.inf), np.array(0)
        batch = max(1, min(2**12, 2**18 // len(points)))
        for start in range(0, len(self), batch):
            indices = np.arange(start, min(start + batch, len(self)))
            errors = sample_errors(self.outputs(indices, points), y, weights=weights)
            best = np.where(errors.min(axis=-1) < least, start + errors.argmin(axis=-1), best)
            least = np.minimum(least, errors.min(axis=-1))
        return best[()]
