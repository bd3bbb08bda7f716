"""What is kept of any number of trials.

A tally has a bounded size and adds up exactly, so the order in which batches finish is of no
account.
"""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

BINS_PER_OCTAVE = 256
_ZERO_BIN = -(10**9)  # holds all that is not positive


@dataclass
class Tally:
    trials: int = 0
    total: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)
    least: float = math.inf
    greatest: float = -math.inf
    bins: Counter[int] = field(default_factory=Counter)  # on a logarithmic scale

    @classmethod
    def of(cls, values: NDArray[np.float64], binned: bool = False) -> Tally:
        sums = Fraction(float(values.sum())), Fraction(float(np.square(values).sum()))
        tally = cls(len(values), *sums, float(values.min()), float(values.max()))
        if binned:
            positive = values[values > 0]
            bins, counts = np.unique(
                np.floor(np.log2(positive) * BINS_PER_OCTAVE).astype(int), return_counts=True
            )
            tally.bins.update(dict(zip(bins.tolist(), counts.tolist(), strict=True)))
            tally.bins[_ZERO_BIN] = len(values) - len(positive)
        return tally

    def add(self, other: Tally) -> None:
        self.trials += other.trials
        self.total += other.total
        self.squares += other.squares
        self.least, self.greatest = min(self.least, other.least), max(self.greatest, other.greatest)
        self.bins.update(other.bins)
