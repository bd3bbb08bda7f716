import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
import z3

from symbounds import InputError
from symbounds.learning import dichotomies, splitting


def oracle(X, fan_in):
    """Every labelling for which Z3 finds a unit, in exact linear arithmetic."""
    rows = [[z3.RealVal(str(Fraction(x))) for x in row] for row in np.array(X, object).tolist()]
    weights, solver, found = z3.RealVector("w", len(rows[0])), z3.SimpleSolver(), set()

    def extend(sums, labels):
        if len(labels) == len(sums):
            return found.add(labels)
        for label in (False, True):
            solver.push()
            solver.add(sums[len(labels)] > 0 if label else sums[len(labels)] <= 0)
            if solver.check() == z3.sat:
                extend(sums, (*labels, label))
            solver.pop()
        return None

    for columns in combinations(range(len(weights)), min(fan_in, len(weights))):
        extend([z3.Real("b") + sum(weights[j] * row[j] for j in columns) for row in rows], ())
    return found


def awkward(seed):
    random = np.random.default_rng(seed)
    size, width = random.integers(1, 8), random.integers(1, 5)
    grid = random.integers(-1, 2, (size, width)).astype(float)
    flat = random.integers(-3, 4, (size, 2)) @ random.integers(-2, 3, (2, width))
    line = np.outer(random.integers(0, 9, size) / 10, random.integers(1, 4, width)) + 0.1
    nudged = flat + random.integers(-1, 2, flat.shape) * 2.0**-49
    stretched = grid * 10.0 ** random.integers(-300, 300, width)
    return [grid, flat, line, nudged, stretched][seed % 5], int(random.integers(1, 5))


CASES = [
    ([[0, 0], [1, 1], [2, 2], [3, 3]], 2),
    ([[0, 0], [1, 1], [2, np.nextafter(2, 3)], [3, 3]], 2),
    ([[1, 1], [1, 1]], 2),
    ([[5e-324], [0.0], [-0.0], [1.7e308], [-1.7e308]], 1),
    ([[10**17, 0.5], [10**17 + 1, 0.5], [10**17 + 2, 0.5]], 2),
    ([[Fraction(i, 3), Fraction(i, 7) + 1] for i in range(4)], 9),
    *map(awkward, range(15)),
]


@pytest.mark.parametrize(("X", "fan_in"), CASES)
def test_the_labellings_are_those_of_an_exact_solver(X, fan_in):
    found = dichotomies(X, fan_in)
    assert found.dtype == bool
    assert sorted(map(tuple, found.tolist())) == sorted(oracle(X, fan_in))


@pytest.mark.parametrize("seed", range(10))
def test_each_unit_gives_its_labelling(seed):
    X, fan_in = awkward(seed)
    units = splitting(X, fan_in)
    assert np.array_equal([unit(X) for unit in units], units.labellings)
    assert all(len(unit.columns) <= fan_in for unit in units)


@pytest.mark.parametrize(("size", "width"), [(300, 1), (40, 2), (20, 3), (11, 6)])
def test_points_in_general_position_meet_covers_count(size, width):
    X = np.random.default_rng(0).normal(size=(size, width))
    assert len(dichotomies(X, width)) == 2 * sum(math.comb(size - 1, i) for i in range(width + 1))


def test_the_threshold_functions_of_the_cube_are_counted():
    cubes = (np.indices([2] * n).reshape(n, -1).T.astype(bool) for n in (1, 2, 3, 4))
    assert [len(dichotomies(cube, 4)) for cube in cubes] == [4, 14, 104, 1882]


def test_a_unit_lies_midway():
    units = splitting([[0, 0], [4, 0], [0, 4]], 2)
    index = units.labellings.tolist().index([False, True, True])
    assert repr(units[index]) == "ThresholdUnit(1*x[0] + 1*x[1] > 2)"


@pytest.mark.parametrize(
    ("X", "fan_in", "message"),
    [
        ([[0.0], [np.nan]], 1, r"X contains NaN at index \[1, 0\]"),
        ([[np.inf]], 1, "infinite"),
        (np.empty((0, 2)), 1, "X is empty"),
        ([1, 2], 1, "2-dimensional"),
        ([[1], [1, 2]], 1, "rectangular"),
        ([["a"]], 1, "real numbers"),
        (np.array([["1"]], object), 1, "real numbers"),
        ([[1j]], 1, "real numbers"),
        ([[1]], 0, "fan_in"),
        ([[1]], 1.5, "fan_in"),
        (np.random.default_rng(0).random((500, 30)), 5, "estimated cost is 7.3e16 labellings"),
        (np.random.default_rng(0).random((900, 400)), 300, "estimated cost"),
    ],
)
def test_bad_input_is_named(X, fan_in, message):
    with pytest.raises(InputError, match=message):
        dichotomies(X, fan_in)
