"""Exact geometry of half-spaces. Every array of coordinates here holds Python integers."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symbounds.learning.inputs import Booleans, Integers

Exact = NDArray[np.object_]


def whole_multiple(fractions: Any) -> tuple[Exact, int]:
    """The fractions times their least common denominator, and that denominator."""
    scale = math.lcm(*(value.denominator for value in fractions))
    return np.array([v.numerator * (scale // v.denominator) for v in fractions], object), scale


def first_occurrences(labellings: Booleans) -> Integers:
    """The indices of the distinct rows, in their order."""
    packed = np.ascontiguousarray(np.packbits(labellings, axis=1))
    return np.sort(np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_index=True)[1])


def splits(points: Exact) -> Booleans:
    """One of each complementary pair of labellings that a hyperplane gives to the points.

    Neighbouring rows mostly differ in a few places, as they come from a turning hyperplane.
    """
    vectors = np.column_stack([np.ones(len(points), object), points])
    return _cells(vectors, len(points), 1)


def _cells(vectors: Exact, count: int, divisor: int) -> Booleans:
    """Sign patterns of linear functions on the non-zero vectors: up to a change of sign, exactly
    one for each pattern that can occur on the first `count` of them.

    This is the recursion behind Cover's count. A pattern on the first i vectors extends to the
    next one in both ways just if a function that vanishes on that one gives the pattern, and such
    functions live on a space with one dimension fewer. Nothing needs general position.
    """
    if count <= 1:
        return (vectors[np.arange(len(vectors)), (vectors != 0).argmax(axis=1)] > 0)[None]
    if vectors.shape[1] == 2:
        return _sweep(vectors, count)
    found = []
    for i, pivot in enumerate(vectors[:count]):
        axis = (pivot != 0).argmax()
        others = np.arange(len(pivot)) != axis
        # A step of Bareiss's elimination: the division is exact, and keeps the numbers short.
        reduced = pivot[axis] * vectors[:, others] - vectors[:, [axis]] * pivot[others]
        apart = (reduced != 0).any(axis=1)
        if not apart[:i].all():
            continue
        inner = _cells(reduced[apart] // divisor, i, pivot[axis])
        rows = np.empty((2, len(inner), len(vectors)), bool)
        rows[:, :, apart] = inner
        along = vectors[~apart, axis] > 0
        rows[0][:, ~apart], rows[1][:, ~apart] = along, ~along
        found += [rows[0], rows[1]]
    patterns = np.concatenate(found)
    return patterns[first_occurrences(patterns[:, :count] ^ patterns[:, :1])]


def _sweep(vectors: Exact, count: int) -> Booleans:
    """The same in the plane, by turning a line through half a circle."""
    x, y = vectors.T
    upright = x == 0
    # Distinct slopes differ by at least 1/max|x|^2, so these whole numbers order them exactly.
    slopes = y * np.abs(x).max() ** 2 // np.where(upright, 1, x)
    ranks = np.unique(np.where(upright, slopes.max() + 1, slopes), return_inverse=True)[1]
    flipped = np.where(upright, y, x) < 0
    return (ranks > np.unique(ranks[:count])[:, None]) ^ flipped


def widest_separator(points: Exact, labels: Booleans) -> tuple[Exact, Fraction]:
    """Weights and a bias that are positive just on the points labelled True, which must be
    separable from the others. The margin is the widest, once each coordinate has the same range.

    The weights are the shortest vector between the two convex hulls, found by Wolfe's algorithm.
    """
    ranges = [int(extent) or 1 for extent in np.ptp(points, axis=0)]
    stretch = np.array([math.lcm(*ranges) // extent for extent in ranges], object)
    above, below = points[labels] * stretch, points[~labels] * stretch
    corners, mixture = (above[0] - below[0])[None], np.array([Fraction(1)])
    while True:
        direction = whole_multiple(mixture @ corners)[0]
        low, high = above[(above @ direction).argmin()], below[(below @ direction).argmax()]
        if (low - high) @ direction >= corners[0] @ direction:
            return direction * stretch, Fraction(-(low + high) @ direction, 2)
        corners, mixture = np.vstack([corners, low - high]), np.append(mixture, 0)
        while ((nearest := _affine_minimiser(corners)) <= 0).any():
            step = min(a / (a - b) for a, b in zip(mixture, nearest, strict=True) if b <= 0)
            mixture = mixture + step * (nearest - mixture)
            corners, mixture = corners[mixture > 0], mixture[mixture > 0]
        mixture = nearest


def _affine_minimiser(corners: Exact) -> Exact:
    """The coefficients of the point nearest to 0 in the affine hull of independent points."""
    system = np.column_stack([corners @ corners.T + 1, np.ones(len(corners), object)])
    divisor = 1
    for i in range(len(corners)):  # The matrix is positive definite, so no pivot is zero.
        row = system[i]
        system = (row[i] * system - system[:, [i]] * row) // divisor
        system[i], divisor = row, row[i]
    return np.array([Fraction(part, system[:, -1].sum()) for part in system[:, -1]])
