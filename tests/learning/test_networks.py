from itertools import product

import numpy as np
import pytest

from symbounds import InputError
from symbounds import learning as L
from symbounds.learning.searches import StumpSearch

CUBE = np.array(list(product((0.0, 1.0), repeat=3)))


def signed(values, K=1):
    units = np.vstack([values, np.ones(values.shape[1])])
    return K * np.vstack([units, -units])


def least_error(atoms, y, weights=None):
    return L.sample_errors(
        [L.minimise_hull(atoms, y, weights=weights) @ atoms], y, weights=weights
    )[0]


@pytest.mark.parametrize("seed", range(12))
def test_each_round_of_construct_adds_a_best_unit(seed):
    random, fan_in, K = np.random.default_rng(seed), (1, 1, 2, 3)[seed % 4], 1 + seed % 3
    size = random.integers(1, 400 if fan_in == 1 else 14)
    X = np.column_stack([random.integers(0, levels, size) for levels in (2, 5, 1000)]) / 10
    y, weights = random.standard_cauchy(size).clip(-9, 9), random.integers(0, 4, size) + (seed < 6)
    weights[0] += 1
    network, atoms = (
        L.construct(X, y, 12, weight_bound=K, fan_in=fan_in, weights=weights),
        signed(L.dichotomies(X, fan_in), K),
    )
    fitted = np.zeros(size)
    for j, (unit, weight) in enumerate(zip(network.units, network.weights, strict=True), 1):
        rate = 2 / (j + 1)
        best = L.sample_errors((1 - rate) * fitted + rate * atoms, y, weights=weights).min()
        fitted = (1 - rate) * fitted + rate * K * np.sign(weight) * unit(X)
        assert L.sample_errors([fitted], y, weights=weights)[0] == pytest.approx(best, abs=1e-12)
        assert network.errors[j - 1] == pytest.approx(best, abs=1e-12)
    assert network(X) == pytest.approx(fitted)
    assert np.abs(network.weights).sum() == pytest.approx(K)


@pytest.mark.parametrize("noise", ["normal", "standard_cauchy"])
def test_skipping_blocks_loses_no_stump(noise):
    random = np.random.default_rng(0)
    X = np.column_stack([random.random((1003, 9)), random.integers(0, 9, 1003)])
    search = StumpSearch(X, np.full(len(X), 1 / len(X)))
    below = np.vstack([column <= column[:, None] for column in X.T]).astype(np.float32)
    sizes = below.sum(axis=1, dtype=float) / len(X)
    for cost in np.geomspace(1, 1000, 40):
        pull = np.rint(4 * getattr(random, noise)(size=len(X)))
        sums = (below @ pull.astype(np.float32)).astype(float)
        scores = cost * sizes - abs(sums), cost * (1 - sizes) - abs(pull.sum() - sums)
        _, labels = search.best(pull, cost)
        assert cost * labels.mean() - abs(pull @ labels) == pytest.approx(np.min(scores))


@pytest.mark.parametrize(
    ("X", "y", "fan_in"),
    [
        ([[1], [2]], [1, 0], 1),
        ([[1], [2]], [0, 1], 1),
        ([[1.0], [np.nextafter(1, 2)]], [0, -1], 1),
        ([[1.6e308], [1.7e308]], [0, 1], 1),
        ([[0, 0], [1, np.nextafter(1, 2)], [2, 2]], [0, 1, 0], 2),
        ([[3, 3], [3, 3]], [1, 1], 2),
    ],
)
def test_construct_fits_what_one_unit_can(X, y, fan_in):
    assert L.construct(X, y, 5, fan_in=fan_in)(X) == pytest.approx(y)


@pytest.mark.parametrize("K", [0.5, 2])
def test_sublearn_comes_near_the_best_network(K):
    random, units = np.random.default_rng(0), L.monomials(2)
    y = random.uniform(-1, 1, len(CUBE))
    draw = L.sampler(CUBE, y, rng=random)
    network = L.sublearn(draw, L.finite_learner(units), 0.1 * K**2, 1e-6, weight_bound=K)
    best = least_error(signed(np.array([unit(CUBE) for unit in units]), K), y)
    assert np.mean((network(CUBE) - y) ** 2) <= best + 0.002
    assert np.abs(network(CUBE)).max() <= 1


def test_sublearn_takes_any_learner_and_fresh_points():
    random = np.random.default_rng(0)

    def draw(size):
        X = random.uniform(-1, 1, (min(size, 200), 1))
        return X, X[:, 0] / 2

    def slope(draw, accuracy, delta, bound):
        X, y, _ = draw(200)
        assert np.abs(y).max() <= bound
        fitted = np.clip(X[:, 0] @ y / (X[:, 0] @ X[:, 0]), -1, 1)
        return lambda X: fitted * X[:, 0]

    assert L.sublearn(draw, slope, 0.5, 0.1)([[0.8]]) == pytest.approx([0.4])


def test_a_pac_learner_fits_real_targets_from_boolean_labels():
    y, units = np.random.default_rng(0).uniform(-1, 1, len(CUBE)), L.monomials(3)
    learner = L.finite_learner(units)

    def boolean_only(draw, *demands):
        assert set(draw(10).y) <= {0, 1}
        return learner(draw, *demands)

    network = L.learn_from_pac(CUBE, y, boolean_only, 100, 1e-6, rng=0)
    best = least_error(signed(np.array([unit(CUBE) for unit in units])), y)
    assert np.mean((network(CUBE) - y) ** 2) == pytest.approx(best, abs=0.002)


@pytest.mark.parametrize("y", [CUBE[:, 0], CUBE.prod(axis=1), 1 - CUBE.prod(axis=1)])
def test_the_weak_learner_beats_a_coin(y):
    found = L.weak_dnf(L.sampler(CUBE, y, rng=0), L.finite_learner(L.monomials(3)), 1, 1e-6)
    assert np.abs(found.probability(CUBE) - y).mean() <= 1 / 8
    assert (found(CUBE, rng=0) == y).sum() >= 7


def test_bit_networks_are_all_searched():
    networks = L.BitNetworks([1, 1], bits=2, step=2, activation=lambda z: z.clip(0, 1))
    assert len({tuple(row) for row in networks.weights(range(len(networks)))}) == 2**8
    X = np.linspace(-1, 1, 2000)[:, None]
    a, b, c, d = networks.weights(231)
    y = (c * (a * X[:, 0] + b).clip(0, 1) + d).clip(0, 1)
    assert networks.outputs(231, X) == pytest.approx(y)
    targets = networks.outputs([59, 231, 203], X)
    assert networks.outputs(networks.minimise(X, targets), X) == pytest.approx(targets)


LEARNER = L.finite_learner(L.monomials(3))
DRAW = L.sampler(CUBE, 2 * CUBE[:, 0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: L.construct([[1], [2]], [1], 3), "y must have length 2"),
        (lambda: L.construct([[1]], [np.nan], 3), "y contains NaN"),
        (lambda: L.construct([[1]], [1], 0), "rounds"),
        (lambda: L.construct([[1]], [1], 3, weight_bound=-1), "weight_bound"),
        (lambda: L.construct([[1]], [1e200], 3), "overflow"),
        (lambda: L.construct([[1]], [1], 3, weights=[0]), "not all zero"),
        (lambda: L.construct([[1]], [1], 3)([[1, 2]]), "1 columns"),
        (
            lambda: L.construct(
                np.arange(6000).reshape(-1, 3), [0] * 2000, 3, weight_bound=1, fan_in=3
            ),
            "estimated",
        ),
        (lambda: L.sublearn(DRAW, LEARNER, 1, 0.1), "beyond target_bound"),
        (lambda: L.sublearn(lambda size: 3, LEARNER, 1, 0.1), "must return"),
        (lambda: L.weak_dnf(DRAW, LEARNER, 1, 0.1), "0 or 1"),
        (lambda: L.finite_learner([]), "empty"),
        (lambda: L.monomials(30), r"estimated cost is 3\*\*30"),
        (lambda: L.BitNetworks([10, 10], 8), r"estimated cost is 2\*\*968"),
        (lambda: L.BitNetworks([2], 8).minimise(np.ones((999, 2)), [0] * 999), "estimated"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
