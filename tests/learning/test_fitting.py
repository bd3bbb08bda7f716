import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import nnls

from symbounds import InputError
from symbounds import learning as L


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_counts_stand_for_repeated_observations(random):
    F, y, counts = random.random((5, 4)), random.random(4), random.integers(1, 9, (20, 4))
    repeated = [((F - y).repeat(row, axis=1) ** 2).mean(axis=1) for row in counts]
    assert L.sample_errors(F, y, weights=counts) == pytest.approx(np.array(repeated))
    assert L.sample_errors(F, np.tile(y, (20, 1)), weights=counts) == pytest.approx(
        np.array(repeated)
    )
    assert (L.minimise_finite(F, y, weights=counts) == np.argmin(repeated, axis=1)).all()


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_no_atom_improves_on_the_hull_minimiser(random, scale):
    F, y = scale * random.integers(0, 3, (12, 4)), scale * random.uniform(0, 2, (50, 4))
    coefficients = L.minimise_hull(F, y)
    assert (coefficients >= 0).all()
    assert coefficients.sum(axis=1) == pytest.approx(1)
    fits = coefficients @ F
    assert (np.einsum("tp,tfp->tf", y - fits, F - fits[:, None]) <= 1e-12 * scale**2).all()


def test_a_cover_loses_less_than_the_slack(random):
    F, y = np.linspace(0, 1, 500)[:, None], random.random((200, 1))
    errors, chosen = L.sample_errors(F, y), L.minimise_over_cover(F, y, 0.1)
    assert (errors[np.arange(200), chosen] < errors.min(axis=1) + 0.1).all()
    assert len(set(chosen)) <= 21


def test_maurey_sampling_has_the_variance_of_the_lemma():
    drawn = L.maurey_sample(np.ones(20), 5, trials=4000, rng=0)
    assert ((drawn - 1 / 20) ** 2).sum(axis=1).mean() == pytest.approx(0.95 / 5, rel=0.03)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
def test_the_greedy_iterations_have_their_fixed_weights(form):
    G, target = form(np.eye(50)), np.full(50, 1 / 50)
    near, along = L.greedy_distance(G, target, 3), L.greedy_inner_product(G, target, 3)
    assert near.coefficients[near.chosen] == pytest.approx([1 / 6, 1 / 3, 1 / 2])
    assert near.errors[-1] == pytest.approx(14 / 36 - 1 / 50)
    assert along.errors == pytest.approx(1 / np.arange(1, 4) - 1 / 50)


def test_an_oracle_sees_the_distances_and_decides():
    seen = []
    run = L.greedy_distance([[0], [3]], [1], 1, choose=lambda k, scores: seen.extend(scores) or 1)
    assert (seen, run.values) == ([1, 4], [3])


def test_the_bernoulli_test_breaks_ties_upwards():
    assert L.bernoulli_test([1, 2, 3], 4).tolist() == [False, True, True]


def test_a_proper_learner_tells_the_coins_apart(random):
    F, centre = np.array([[1.0, 0], [0, 1]]), np.zeros(2)
    reduction = L.CoinReduction(*F, centre, p=0.1)
    bias = 1 / 2 + reduction.gamma / 2
    target = [bias, 1 - bias] @ reduction.labels
    assert target == pytest.approx(0.1 * F[0])
    middle = np.full(2, 0.5**0.5)
    assert reduction.epsilon == pytest.approx(
        np.mean((middle - target) ** 2 - (F[0] - target) ** 2)
    )

    def learner(points, y, counts):
        return F[L.minimise_finite(F[:, points], y, weights=counts)]

    ones = random.binomial(10**6, [bias, 1 - bias])
    assert reduction.decide(learner, ones, 10**6, rng=random).tolist() == [True, False]


def test_bounded_least_squares_meets_the_optimality_conditions(random):
    A, y, C = random.normal(size=(30, 6)), 9 * random.normal(size=30), random.normal(size=(90, 6))
    w = L.bounded_least_squares(A, y, C, 0.5)
    assert np.abs(C @ w).max() <= 0.5 + 1e-12
    normals = (C * np.sign(C @ w)[:, None])[np.abs(C @ w) > 0.5 - 1e-6]
    assert nnls(normals.T, A.T @ (y - A @ w))[1] < 1e-6


@pytest.mark.parametrize("basis", ["sinusoid", "threshold", "sigmoid"])
def test_smoothlearn_is_bounded_far_from_its_data_before_any_clipping(basis):
    units, X = L.random_units(basis, 1, 30, 0.3, rng=0), np.linspace(-0.3, 0.3, 8)[:, None]
    y, domain = np.sign(np.sin(9 * X[:, 0])), np.linspace(-np.pi, np.pi, 5001)[:, None]
    network = L.smoothlearn(X, y, units, 1.5)
    assert np.abs(units(domain) @ network.weights).max() <= 1.5 * 1.001
    assert np.mean((network(X) - y) ** 2) < 1
    if basis != "threshold":
        printed = L.bounded_least_squares(units(X), y, units(X), 1.5)
        assert np.abs(units(domain) @ printed).max() > 100


def test_the_solver_ends_when_rounding_breaks_the_constraints_that_it_imposed():
    random = np.random.default_rng(1)
    X = 3 * random.uniform(-1, 1, (30, 1)) ** 3
    y = np.sign(random.normal(size=30) + X[:, 0])
    network = L.smoothlearn(X, y, L.random_units("sinusoid", 1, 100, 2, rng=0), 1)
    assert np.mean((network(X) - y) ** 2) == pytest.approx(0.313, abs=0.002)


def test_one_fixed_basis_serves_several_functions():
    basis, x = L.fixed_basis(1, 10**5, 3, rng=0), np.linspace(-0.5, 0.5, 9)
    cosine = basis.approximate(lambda u: (abs(u[:, 0]) == 1) / 2)
    sine = basis.approximate(lambda u: (abs(u[:, 0]) == 2) * u[:, 0] / 4j)
    assert cosine(x[:, None]) == pytest.approx(np.cos(2 * np.pi * x), abs=0.03)
    assert sine(x[:, None]) == pytest.approx(np.sin(4 * np.pi * x), abs=0.03)


UNITS = L.random_units("sigmoid", 1, 3, 1.0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: L.minimise_finite([[1, 2]], [1]), "y must have length 2"),
        (
            lambda: L.minimise_hull([[1]], np.ones((2, 1)), weights=np.ones((3, 1))),
            "numbers of trials",
        ),
        (lambda: L.maurey_sample([1, -1], 3), "non-negative"),
        (lambda: L.maurey_sample([1], 3, rng="a"), "rng"),
        (lambda: L.greedy_distance(sparse.eye(2) * np.nan, [1, 1], 3), "G contains NaN"),
        (lambda: L.bernoulli_test(5, 4), "between 0 and tosses"),
        (lambda: L.CoinReduction([1], [2], [0], 0.5), "equally far"),
        (lambda: L.random_units("relu", 1, 1, 1), "basis must be one of"),
        (lambda: L.smoothlearn([[9]], [1], UNITS, 1), r"must lie in \[-pi, pi\]"),
        (lambda: L.fixed_basis(1, 5, 1).approximate(lambda u: 1), "one finite number for each"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
