"""Whether some functions lie in one l1 ball: a linear program, solved in whole numbers."""

from collections import Counter
from itertools import pairwise

import numpy as np

from symbounds.learning.arrangements import Exact


def in_one_ball(values: Exact, reach: int) -> bool:
    """Whether some centre has a sum of absolute differences of at most `reach` from every row."""
    # The centre starts below all rows. Crossing a gap between two values of a column brings it
    # nearer to the rows above the gap, and takes it as far from the others.
    gaps: Counter[tuple[int, ...]] = Counter()
    for column in values.T.tolist():
        for low, high in pairwise(sorted(set(column))):
            gaps[tuple(1 if value >= high else -1 for value in column)] += high - low
    shortfall = (values - values.min(axis=0)).sum(axis=1) - reach
    gains = np.array(list(gaps), object).reshape(-1, len(values)).T
    return _feasible(gains, list(gaps.values()), shortfall.tolist())


def _feasible(matrix: Exact, upper: list[int], least: list[int]) -> bool:
    """Whether matrix @ x >= least for some 0 <= x <= upper, by the simplex method.

    The variables are x and then the rows' sums. The basic ones equal tableau @ resting / divisor.
    """
    rows, columns = matrix.shape
    lows, highs = [0] * columns + least, upper + [sum(upper)] * rows
    if max(least) > sum(upper):
        return False
    basic, others = list(range(columns, columns + rows)), list(range(columns))
    resting = np.where(matrix.sum(axis=0) > 0, np.array(upper, object), 0)  # the median
    tableau, divisor = matrix, 1
    while True:
        # Bland's rule, which takes the first variable at each choice, cannot cycle.
        broken = [
            (name, i, 1 if value < lows[name] * divisor else -1)
            for i, (name, value) in enumerate(zip(basic, tableau @ resting, strict=True))
            if not lows[name] * divisor <= value <= highs[name] * divisor
        ]
        if not broken:
            return True
        leaving, i, up = min(broken)
        row = tableau[i]
        helpful = [
            (name, j)
            for j, name in enumerate(others)
            if row[j] and resting[j] != (highs if row[j] * up > 0 else lows)[name]
        ]
        if not helpful:
            return False
        entering, j = min(helpful)
        column, pivot = tableau[:, j], row[j]
        tableau = (pivot * tableau - column[:, None] * row) // divisor
        tableau[i], tableau[:, j] = -row, column
        tableau[i, j] = divisor
        tableau, divisor = tableau * (1 if pivot > 0 else -1), abs(pivot)
        basic[i], others[j], resting[j] = entering, leaving, (lows if up > 0 else highs)[leaving]
