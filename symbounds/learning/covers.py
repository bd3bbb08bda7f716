"""Exact covering and packing numbers of a finite class, with a row for each function.

As in Section 2.3 of the thesis, the l1 distance is the mean of the absolute differences, a ball
is closed, and separated functions are more than the radius apart. A set of functions is held as
the bits of an integer.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from symbounds.errors import InputError
from symbounds.learning.arrangements import Exact
from symbounds.learning.balls import in_one_ball
from symbounds.learning.exact import distinct_functions, on_one_scale
from symbounds.learning.inputs import positive, refuse, roughly

MAX_FUNCTIONS = 64
MAX_FUNCTIONS_FREE = 24  # when the centres may lie outside the class
MAX_VALUES_FREE = 256  # functions times points, for such centres in the l1 distance


def covering_number(
    F: ArrayLike, radius: float | Fraction, *, metric: str = "l1", proper: bool = False
) -> int:
    """The fewest balls that hold the class. If `proper`, their centres must belong to it."""
    values, reach = _read(F, radius, metric, MAX_FUNCTIONS if proper else MAX_FUNCTIONS_FREE)
    everything = (1 << len(values)) - 1
    if proper:
        return _fewest_centres(_neighbours(values, reach, metric), everything)
    if metric == "l1" and values.size > MAX_VALUES_FREE and len(values) > 8:
        refuse(
            "an l1 cover of {} functions on {:,} points".format(*values.shape),
            f"up to {roughly(2 ** len(values))} linear programs in {values.size:,} variables",
            f"{MAX_VALUES_FREE} variables, or 8 functions",
            "Use fewer functions or points, or proper=True",
        )
    near = _neighbours(values, 2 * reach, metric)

    @cache
    def fits(group: int) -> bool:
        """For a group whose members are within twice the radius of each other."""
        return metric == "sup" or group.bit_count() < 3 or in_one_ball(values[_of(group)], reach)

    size = _most_apart(near, everything)
    while not _partitions([], everything, size, near, fits):
        size += 1
    return size


def packing_number(F: ArrayLike, radius: float | Fraction, *, metric: str = "l1") -> int:
    """The most functions of the class that are all more than the radius apart."""
    values, reach = _read(F, radius, metric, MAX_FUNCTIONS)
    return _most_apart(_neighbours(values, reach, metric), (1 << len(values)) - 1)


def _read(F: ArrayLike, radius: float | Fraction, metric: str, most: int) -> tuple[Exact, int]:
    """The class in whole numbers, and the radius as a bound on a sum or a maximum."""
    if metric not in ("l1", "sup"):
        raise InputError(f"metric must be 'l1' or 'sup', not {metric!r}")
    positive("radius", radius)
    values = distinct_functions(F)
    if len(values) > most:
        refuse(
            f"a class of {len(values):,} distinct functions",
            f"up to 2**{len(values)} subsets",
            f"{most} functions",
            "Use fewer functions" + (", or proper=True" if len(values) <= MAX_FUNCTIONS else ""),
        )
    exact, reach = on_one_scale(values, radius)
    return exact, reach * (values.shape[1] if metric == "l1" else 1)


def _of(group: int) -> list[int]:
    return [i for i in range(group.bit_length()) if group >> i & 1]


def _neighbours(values: Exact, reach: int, metric: str) -> list[int]:
    """For each function, those within reach of it."""
    total = np.add if metric == "l1" else np.maximum
    within = (total.reduce(np.abs(values - row), axis=1) <= reach for row in values)
    return [sum(1 << int(i) for i in np.flatnonzero(row)) for row in within]


def _most_apart(near: list[int], rest: int, taken: int = 0, best: int = 0) -> int:
    """The size of the largest packing that adds some of the rest to those taken, or else `best`."""
    # A packing has at most one member in a group of mutual neighbours, so the groups bound it.
    groups: list[int] = []
    for i in _of(rest):
        home = next((g for g, group in enumerate(groups) if not group & ~near[i]), len(groups))
        groups[home : home + 1] = [sum(groups[home : home + 1]) | 1 << i]
    while groups and taken + len(groups) > best:
        for i in _of(groups.pop()):
            best = _most_apart(near, rest & ~near[i], taken + 1, best)
            rest &= ~(1 << i)
    return max(best, taken)


def _fewest_centres(near: list[int], functions: int) -> int:
    from scipy.optimize import LinearConstraint, milp

    covers = [[ball >> i & 1 for i in _of(functions)] for ball in near]
    ones = np.ones(len(near))
    return round(milp(ones, constraints=LinearConstraint(covers, lb=1), integrality=ones).fun)


def _partitions(
    groups: list[int], rest: int, most: int, near: list[int], fits: Callable[[int], bool]
) -> bool:
    """Whether the rest can join these groups or form new ones, with at most `most` in all."""
    if not rest:
        return True
    options = {i: [group for group in groups if not group & ~near[i]] for i in _of(rest)}
    i = min(options, key=lambda i: (len(options[i]), near[i].bit_count()))
    return any(
        fits(group | 1 << i)
        and _partitions(
            [other for other in groups if other != group] + [group | 1 << i],
            rest & ~(1 << i),
            most,
            near,
            fits,
        )
        for group in options[i] + [0] * (len(groups) < most)
    )
