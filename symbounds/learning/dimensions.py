"""Exact VC, pseudo- and fat-shattering dimensions of a finite class, with a row for each function.

All three ask for the most points that can each split the functions into a low and a high set so
that every combination of sides occurs. A set of functions is held as the bits of an integer.
"""

from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import ArrayLike

from symbounds.errors import InputError
from symbounds.learning.exact import distinct_functions, on_one_scale
from symbounds.learning.inputs import Floats, positive, refuse, roughly

MAX_CANDIDATES = 10**8  # sets of points, with a threshold for each, that a search may face

Split = tuple[int, int]


def vc_dimension(F: ArrayLike) -> int:
    """The most points that the class labels in every way. Its values must be 0 and 1."""
    values = distinct_functions(F)
    if ((values != 0) & (values != 1)).any():
        raise InputError("F must hold only 0 and 1; for real values, use pseudo_dimension")
    return _dimension(values, 0)


def pseudo_dimension(F: ArrayLike) -> int:
    """The most points with thresholds that the class passes above and below in every way."""
    return _dimension(distinct_functions(F), 0)


def fat_shattering_dimension(F: ArrayLike, gamma: float | Fraction) -> int:
    """The pseudo-dimension, where a function must clear each threshold by at least gamma."""
    positive("gamma", gamma)
    return _dimension(distinct_functions(F), gamma)


def _check(values: Floats, candidates: int, size: int) -> None:
    if candidates > MAX_CANDIDATES:
        refuse(
            "a class of {:,} functions on {:,} points".format(*values.shape),
            f"{roughly(candidates)} candidates for a shattered set of size {size}",
            roughly(MAX_CANDIDATES),
            "Use fewer functions or points",
        )


def _dimension(values: Floats, gamma: float | Fraction) -> int:
    thresholds = int((np.diff(np.sort(values, axis=0), axis=0) > 0).sum())
    _check(values, thresholds * max(len(values), 1000), 1)  # each takes a pass over the class
    points = list({_splits(column, gamma): None for column in values.T})
    for size in range(1, len(values).bit_length() + 1):
        # Each side of a split must hold half of the 2^size functions that shatter the set.
        useful = [
            [split for split in point if min(map(int.bit_count, split)) >= 2 ** (size - 1)]
            for point in points
        ]
        choices = [1] + [0] * size  # ways to choose that many points, with a split for each
        for point in useful:
            choices[1:] = [b + a * len(point) for a, b in pairwise(choices)]
        _check(values, choices[size], size)
        if not _shatters([-1], [point for point in useful if point], size):
            break
    return size - 1


def _splits(column: Floats, gamma: float | Fraction) -> tuple[Split, ...]:
    """The pairs of a low and a high set, at least 2 gamma apart, that cannot be enlarged."""
    levels, codes = np.unique(column, return_inverse=True)
    starts = np.arange(1, len(levels) + 1)
    if gamma:
        exact, margin = on_one_scale(levels, gamma)
        starts = np.searchsorted(exact, exact + 2 * margin)
    ends = {start: end for end, start in enumerate(starts.tolist()) if start < len(levels)}
    members = [0] * len(levels)
    for function, code in enumerate(codes.tolist()):
        members[code] |= 1 << function
    up_to = list(accumulate(members))
    return tuple((up_to[end], up_to[-1] - up_to[start - 1]) for start, end in ends.items())


def _shatters(cells: list[int], points: list[list[Split]], more: int) -> bool:
    """Whether `more` of the points can split every cell in all ways."""
    if more == 0:
        return True
    needed = 2 ** (more - 1)
    for cell in cells:
        points = [
            kept
            for point in points
            if (
                kept := [
                    (low, high)
                    for low, high in point
                    if (cell & low).bit_count() >= needed <= (cell & high).bit_count()
                ]
            )
        ]
    return any(
        _shatters([cell & side for cell in cells for side in split], points[i + 1 :], more - 1)
        for i in range(len(points) - more + 1)
        for split in points[i]
    )
