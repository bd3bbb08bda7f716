from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linprog

from symbounds import InputError
from symbounds import learning as L
from symbounds.learning.balls import in_one_ball


def small_class(seed, functions=6, points=3, levels=4):
    return np.random.default_rng(seed).integers(0, levels, (functions, points))


def least_radius(F):
    """The radius of the smallest l1 ball, as a sum, by a linear program in floats."""
    n, m = F.shape
    centre, gaps = np.tile(np.eye(m), (n, 1)), np.eye(n * m)
    sums = np.kron(np.eye(n), np.ones(m))
    rows = np.block(
        [
            [centre, -gaps, np.zeros((n * m, 1))],
            [-centre, -gaps, np.zeros((n * m, 1))],
            [np.zeros((n, m)), sums, -np.ones((n, 1))],
        ]
    )
    limits = np.concatenate([F.ravel(), -F.ravel(), np.zeros(n)])
    return linprog(np.eye(rows.shape[1])[-1], rows, limits, bounds=(None, None)).fun


def subsets(items):
    return (part for size in range(len(items) + 1) for part in combinations(items, size))


@pytest.mark.parametrize("seed", range(20))
def test_a_ball_holds_a_class_just_from_its_least_radius(seed):
    F = small_class(seed, 3 + seed % 6, 2 + seed % 7)
    radius = Fraction(least_radius(F)).limit_denominator(10**4) * 10**20
    exact = F.astype(object) * 10**20 * radius.denominator
    assert in_one_ball(exact, radius.numerator)
    assert not in_one_ball(exact, radius.numerator - 1)


@pytest.mark.parametrize("metric", ["l1", "sup"])
@pytest.mark.parametrize("seed", range(4))
def test_covers_and_packings_match_brute_force(seed, metric):
    F, radius = small_class(seed), Fraction(2 + seed, 6)
    gaps = np.abs(F[:, None] - F)
    near = gaps.sum(axis=2) <= 3 * radius if metric == "l1" else gaps.max(axis=2) <= radius
    groups = [list(group) for group in subsets(range(len(F)))][1:]

    @cache
    def fits(group):
        if metric == "sup":
            return np.ptp(F[list(group)], axis=0).max() <= 2 * radius
        return all(map(fits, combinations(group, len(group) - 1) if group[1:] else ())) and (
            least_radius(F[list(group)]) <= 3 * radius + 1e-9
        )

    def fewest(rest):
        parts = [part for part in subsets(rest) if part[:1] == rest[:1] and part and fits(part)]
        return min((1 + fewest(tuple(i for i in rest if i not in p)) for p in parts), default=0)

    assert L.covering_number(F, radius, metric=metric) == fewest(tuple(range(len(F))))
    proper = min(len(group) for group in groups if near[group].any(axis=0).all())
    assert L.covering_number(F, radius, metric=metric, proper=True) == proper
    apart = max(len(group) for group in groups if near[np.ix_(group, group)].sum() == len(group))
    assert L.packing_number(F, radius, metric=metric) == apart


def test_known_codes():
    cube = np.array(list(product((0, 1), repeat=5)))
    assert L.covering_number(cube, 0.2, proper=True) == 7
    assert L.packing_number(cube, 0.4) == 4


def test_pairwise_closeness_is_not_enough_for_one_l1_ball():
    even = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
    assert L.packing_number(even, 2 / 3) == 1
    assert [L.covering_number(even, radius) for radius in (0.33, 1 / 3, 0.49, 0.5)] == [4, 2, 2, 1]


def test_decimals_are_read_as_written():
    assert L.packing_number([[0.1], [0.4]], 0.3) == 1
    assert L.fat_shattering_dimension([[0.1], [0.3]], 0.1) == 1
    assert L.packing_number([[0.0], [1e-30]], 1e-31) == 2


def shattered(F, gamma):
    def works(points):
        for levels in product(*(np.unique(F[:, j]) for j in points)):
            low, high = F[:, points] <= levels, F[:, points] >= np.add(levels, 2 * gamma)
            if len(np.unique(high[(low | high).all(axis=1)], axis=0)) == 2 ** len(points):
                return True
        return False

    return max((len(p) for p in subsets(range(F.shape[1])) if p and works(p)), default=0)


@pytest.mark.parametrize("seed", range(8))
def test_dimensions_match_brute_force(seed):
    F = small_class(seed, 2 + 4 * seed, 4, 3)
    assert L.pseudo_dimension(F) == shattered(F, 0.5)
    assert L.fat_shattering_dimension(F, 1) == shattered(F, 1)
    assert L.vc_dimension(F > 0) == shattered((F > 0).astype(int), 0.5)


def test_known_dimensions():
    X = np.random.default_rng(0).normal(size=(9, 3))
    assert [L.vc_dimension(L.dichotomies(X[:, :n], n)) for n in (1, 2, 3)] == [2, 3, 4]
    lines = [a * np.arange(6) + b for a in range(-3, 4) for b in range(-3, 4)]
    assert L.pseudo_dimension(lines) == 2
    assert L.fat_shattering_dimension(lines, 100) == L.vc_dimension([[0, 1]]) == 0


def test_neighbouring_floats_are_distinct_for_the_pseudo_dimension():
    assert L.pseudo_dimension([[1.0], [np.nextafter(1, 2)]]) == 1


LARGE = np.random.default_rng(0).random((300, 100))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: L.covering_number(LARGE, 0.1), r"estimated cost is up to 2\*\*300 subsets"),
        (lambda: L.covering_number(LARGE[:12], 0.1), "linear programs"),
        (lambda: L.packing_number(LARGE, 0.1), "limit is 64 functions"),
        (lambda: L.pseudo_dimension(LARGE), "estimated cost"),
        (lambda: L.vc_dimension(LARGE > 0.5), "estimated cost"),
        (lambda: L.vc_dimension([[0.5]]), "only 0 and 1"),
        (lambda: L.covering_number([[0]], 0), "radius"),
        (lambda: L.covering_number([[0]], 1, metric="l2"), "metric"),
        (lambda: L.packing_number([[np.nan]], 1), "F contains NaN"),
        (lambda: L.fat_shattering_dimension([], 1), "F is empty"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
