"""Finite classes in whole numbers, so that a distance equal to a radius is seen to be equal."""

import math
from fractions import Fraction
from numbers import Rational

import numpy as np
from numpy.typing import ArrayLike

from symbounds.learning.arrangements import Exact, whole_multiple
from symbounds.learning.inputs import Floats, table


def intended(number: float | Fraction) -> Fraction:
    """The fraction that a number stands for: 0.1 is 1/10, and the float 1/3 is a third."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    stored = Fraction(float(number))
    simple = stored.limit_denominator(10**6)
    return simple if math.isclose(simple, number, rel_tol=1e-15) else stored


def distinct_functions(F: ArrayLike) -> Floats:
    return np.unique(table("F", F) + 0.0, axis=0)  # Adding 0 turns -0 into 0.


def on_one_scale(values: Floats, length: float | Fraction) -> tuple[Exact, int]:
    """The values and the length, times a number that makes them all whole."""
    levels, codes = np.unique(values, return_inverse=True)
    scaled, _ = whole_multiple([*map(intended, levels), intended(length)])
    return scaled[codes].reshape(values.shape), scaled[-1]
