"""Evaluating and inverting bounds, against formulas typed here for mpmath."""

from fractions import Fraction

import mpmath
import pytest
import sympy
from mpmath import e, log, mpf

import symbounds
from symbounds import InputError
from symbounds.calculus.values.evaluation import Bound
from symbounds.calculus.values.inversion import Solution, invert

LEE, SLIDES = symbounds.load("lee1996"), symbounds.load("anthony-bartlett")
NOISY = LEE["cor-3.10.3"]
VALUES = {"T": "1", "d": "10", "epsilon": "0.1", "delta": "0.05"}


@pytest.fixture(autouse=True)
def precise():
    with mpmath.workdps(80):
        yield


def noisy_bound(values):
    T, d, epsilon, delta = (mpf(values[name]) for name in VALUES)
    x = 2048 * e * T**2 / epsilon
    return 7000 * T**2 / epsilon * (d * log(x * log(x)) + log(12 / delta))


@pytest.mark.parametrize("more", [{}, {"epsilon": "1e-300", "d": "1e9", "delta": "1e-2000"}])
def test_every_digit_is_right(more):
    values = VALUES | more
    assert abs(NOISY.evaluate(digits=50, **values) / noisy_bound(values) - 1) < 1e-50


def test_a_value_beyond_any_float():
    found = LEE["lem-3.8"].evaluate(T=1, d=10**9, epsilon="1e-300", digits=30)
    x = 4 * e * mpf(10) ** 300
    assert abs(found / (2 * (x * log(x)) ** 10**9) - 1) < 1e-30


@pytest.mark.parametrize("tenth", [0.1, Fraction(1, 10), sympy.Rational(1, 10), "1/10", "10^-1"])
def test_values_are_read_exactly(tenth):
    same = NOISY.evaluate(T=1, d=10, eps=tenth, delta="0.05", digits=40)
    assert same == NOISY.evaluate(digits=40, **VALUES)


def test_a_value_on_the_edge_of_its_range_is_accepted():
    assert LEE["lem-3.8"].evaluate(T="0.1", d=1, epsilon="0.2") > 18
    with pytest.raises(InputError, match=r"epsilon <= 2\*T"):
        LEE["lem-3.8"].evaluate(T="0.1", d=1, epsilon="0.2 + 1e-100")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"delta": None}, r"needs a value for delta \(delta > 0, delta <= 1\)"),
        ({"T": "0.5"}, "T = 1/2 breaks the assumption .* T >= 1"),
        ({"d": "2.5"}, "d is an integer"),
        ({"epsilon": "1e6"}, "undefined"),
        ({"epsilon": "1/0"}, "no real number"),
        ({"epsilon": "x"}, "no real number"),
        ({"epsilon": "9**9**9**9"}, "too large"),
        ({"epsilon": "__import__('os')"}, "cannot be read"),
        ({"eps": "0.1"}, "given twice"),
        ({"q": "1"}, "no parameter q"),
        ({"digits": 0}, "digits must be"),
    ],
    ids=str,
)
def test_bad_values_are_named(change, message):
    values = {name: value for name, value in (VALUES | change).items() if value is not None}
    with pytest.raises(InputError, match=message):
        NOISY.evaluate(**values)


def test_an_opaque_quantity_is_a_parameter():
    values = {"T": 1, "epsilon": "0.1", "delta": "0.05"}
    bound = Bound(LEE["cor-3.5"].entry, values | {"N": 1000})
    assert abs(bound.value() / (921600 * log(80000)) - 1) < 1e-15
    assert "N(0.000347222, F, 2*m) = 1000 at the m that is taken" in bound.provisos()
    with pytest.raises(InputError, match=r"N, which stands for N\(epsilon/\(288\*T\)"):
        LEE["cor-3.5"].evaluate(**values)
    with pytest.raises(InputError, match="N = 0 breaks"):
        LEE["cor-3.5"].evaluate(N=0, **values)


def test_the_whole_sample_size_is_rounded_up():
    assert Bound(NOISY.entry, VALUES).least_whole() == 9706567
    assert Bound(LEE["lem-3.8"].entry, {"T": 1, "d": 1, "epsilon": 1}).least_whole() is None


@pytest.mark.parametrize(
    ("name", "size", "is_least"),
    [
        ("epsilon", "1e9", True),
        ("epsilon", "1e600", True),
        ("epsilon", "1", True),
        ("delta", "1e9", True),
        ("T", "1e9", False),
        ("d", "1e9", False),
    ],
)
def test_a_solution_is_safe_and_its_neighbour_is_not(name, size, is_least):
    others = {key: value for key, value in VALUES.items() if key != name}
    found = invert(Bound(NOISY.entry, others | {"m": size}, name), 15)
    beyond = Solution(found.digits + (-1 if is_least else 1), found.exponent, is_least)
    safe, unsafe = (noisy_bound(others | {name: str(x)}) for x in (found, beyond))
    assert found.is_least == is_least
    assert safe <= mpf(size) < unsafe


def test_a_tail_bound_and_an_accuracy_can_be_solved_for_the_sample_size():
    tail = Bound(LEE["cor-3.3"].entry, {"M": 1, "epsilon": 0.1, "N": 1000, "bound": 0.05}, "m")
    assert int(str(invert(tail, 15))) == mpmath.ceil(6400 * log(80000))
    accuracy = Bound(SLIDES["thm-16.2"].entry, {"size": 100, "epsilon": 0.1, "delta": 0.05}, "m")
    assert int(str(invert(accuracy, 15))) == mpmath.ceil(200 * log(4000))


@pytest.mark.parametrize(
    ("key", "values", "name", "message"),
    [
        ("cor-3.10.3", {"d": 1, "epsilon": 1, "delta": 1, "m": 10}, "T", "no positive T"),
        ("cor-3.10.3", {"d": 1, "T": 1, "delta": 1}, "epsilon", "needs a value for m"),
        ("cor-3.10.3", VALUES, "epsilon", "both given and solved for"),
        ("cor-3.3", {"M": 1, "epsilon": 0.1, "N": 9}, "m", "bound=0.05"),
        ("cor-3.3", {"M": 1, "epsilon": 0.1, "N": 9, "bound": 99}, "m", "every m"),
    ],
)
def test_no_solution_is_made_up(key, values, name, message):
    with pytest.raises(InputError, match=message):
        invert(Bound(LEE[key].entry, values, name), 15)
