"""The classical inequalities: their values, exact cases that they must cover, and citing them."""

from math import comb, e, log, sqrt

import pytest
from symbounds.derivations.classics import Expectation, Rademacher, Variance, bounded_differences
from sympy import symbols

import symbounds
from symbounds import InputError
from symbounds.calculus import (
    E,
    E_hat,
    Exists,
    Pr,
    Source,
    Whole,
    cite,
    function_class,
    lemma,
    m,
    union_bound,
)
from symbounds.calculus.checks.checking import Checker

CLASSICS = symbounds.load("classics")
LEVEL = {"epsilon": 0.1, "delta": 0.05}
t, v = symbols("t v")
H = function_class("H", -1, 2)
f = H.member("f")
sample = [t > 0, m >= 1, Whole(m)]


def value(key, **values):
    return float(CLASSICS[key].evaluate(**values))


def test_every_result_is_derived_and_the_lemmas_on_random_variables_assume_nothing():
    assert all(result.entry.derivation for result in CLASSICS.values())
    names = ["markov", "chebyshev", "chernoff", "hoeffding", "bernstein"]
    symbounds.assert_checked(*(f"classics:lem-{name}" for name in names), at_least="proved")


@pytest.mark.parametrize(
    ("key", "values", "expected"),
    [
        ("cor-chebyshev", {"v": 0.25, **LEVEL}, 500),
        ("cor-hoeffding", {"a": 0, "b": 1, **LEVEL}, 50 * log(40)),
        ("cor-hoeffding.finite", {"a": 0, "b": 1, "size": 10, **LEVEL}, 50 * log(400)),
        ("cor-bernstein", {"v": 0.01, "b": 1, **LEVEL}, (2 + 20 / 3) * log(40)),
        ("cor-chernoff", {"p": 0.5, **LEVEL}, 600 * log(40)),
        ("cor-mcdiarmid", {"B": 2, **LEVEL}, 200 * log(40)),
        ("cor-massart", {"r": 1, "size": 8, "epsilon": 0.1}, 200 * log(8)),
        ("cor-sauer", {"r": 1, "d": 2, "m": 100}, sqrt(4 * log(50 * e) / 100)),
    ],
)
def test_the_corollaries_have_their_usual_values(key, values, expected):
    assert value(key, **values) == pytest.approx(expected)


def test_the_tails_cover_a_coin_and_sauer_the_binomial_sum():
    def above(heads):
        return sum(comb(100, k) * 0.2**k * 0.8 ** (100 - k) for k in range(heads, 101))

    assert above(30) <= value("thm-hoeffding.upper", a=0, b=1, t=0.1, m=100) < 1
    assert above(30) <= value("thm-bernstein.upper", v=0.16, b=0.8, t=0.1, m=100) < 1
    assert above(30) <= value("thm-chernoff.upper", p=0.2, t=0.5, m=100) < 1
    assert 1 - above(11) <= value("thm-chernoff.lower", p=0.2, t=0.5, m=100) < 1
    assert sum(comb(20, k) for k in range(4)) <= value("lem-sauer", m=20, d=3)


def own_status(given, left, derive):
    """Of a user's lemma that bounds `left` by whatever it derives."""

    def paper(bound):
        entry = lemma("1", "", given=given, states=left <= bound)
        derived = entry(lambda proof: proof.conclude(derive(proof)))
        return symbounds.load(Source("paper", "", [derived]))["lem-1"]

    result = paper(paper(1).derived)
    verdicts = {step.verdict for step in Checker(timeout=60).steps(result)}
    return verdicts - {"assumed"}


def test_bernstein_can_be_cited_for_a_whole_class():
    def derive(proof):
        return proof.assume(union_bound(proof.use(cite("classics:thm-bernstein"), b=3), f))

    strays = Pr(Exists(f, abs(E_hat(f) - E(f)) >= t))
    given = [H.being("finite"), v > 0, *sample]
    assert own_status([*given, Variance(H) <= v], strays, derive) == {"proved"}
    assert "refuted" in own_status(given, strays, derive)


def test_the_function_of_a_union_may_have_any_name_but_a_chosen_one_is_refused():
    def derive(**names):
        return lambda p: p.assume(union_bound(p.use(cite("classics:thm-hoeffding"), **names), h))

    h = H.member("h")
    strays, given = abs(E_hat(h) - E(h)) >= t, [H.being("finite"), *sample]
    assert own_status(given, Pr(Exists(h, strays)), derive(f=h)) == {"proved"}
    with pytest.raises(InputError, match="use the result with f=h"):
        own_status(given, Pr(Exists(h, strays)), derive())
    with pytest.raises(InputError, match="f is part of an event"):
        own_status(given, Pr(strays), derive(f=h))


def test_mcdiarmid_can_be_cited_for_any_statistic():
    def derive(proof):
        return proof.use(cite("classics:thm-mcdiarmid.upper"), Z=Z, c=3 / m, v=9 / m)

    Z = E_hat(f) ** 2
    given = [bounded_differences(Z, 3 / m), *sample]
    assert own_status(given, Pr(Z - Expectation(Z) >= t), derive) == {"proved"}


def test_massart_takes_its_radius_from_the_range():
    def derive(r):
        return lambda proof: proof.use(cite("classics:lem-massart"), r=r)

    assert own_status(sample, Rademacher(m, H), derive(2)) == {"proved"}
    assert "refuted" in own_status(sample, Rademacher(m, H), derive(1))


def test_a_name_with_several_results_cannot_be_cited():
    with pytest.raises(InputError, match="several results"):
        cite("classics")
