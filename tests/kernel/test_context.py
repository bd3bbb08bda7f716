import pytest
from flint import arb, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from symbounds.kernel.context import Context
from symbounds.kernel.intervals import Enclosures, hull
from symbounds.kernel.normal_form import Undefined
from symbounds.kernel.signs import RELATION
from symbounds.kernel.terms import apply, number, variable
from symbounds.notation import parse_relations, parse_term
from symbounds.prover.second_opinion import _Evaluator


def context(*texts, integers=""):
    whole = [apply("integer", variable(name)) for name in integers]
    return Context().assume(*(r for text in texts for r in parse_relations(text)), *whole)


def shows(claim, *givens, integers=""):
    return context(*givens, integers=integers).shows(parse_relations(claim)[0])


@pytest.mark.parametrize(
    "claim",
    [
        "log(9216*x**2/y) = 10*log(2) + 2*log(3) + 2*log(x) - log(y)",
        "x/(1 + x) + 1/(1 + x) = 1",
        "sqrt(8*x*y)**2 = 8*y*x",
        "(x*y)**z = x**z*y**z",
        "exp(log(x)/2) = sqrt(x)",
        "cosh(z)**2 - sinh(z)**2 = 1",
        "sin(pi/2 - z) = cos(-z)",
        "ceil(log2(2**31 + 1)) = 32",
        "floor(log(8)/log(2)) = 3",
        "factorial(n + 2) = (n + 2)*(n + 1)*factorial(n)",
        "binomial(n, n + 1) = 0",
        "floor(exp(-10**12)) = 0",
        "exp(factorial(2000)) > 1",
        "0**0 = 1",
        "(-2)**3 = -8",
        "9**9**9 > 10**100",
        "log(1 + exp(-5000)) > 0",
    ],
)
def test_evident(claim):
    assert shows(claim, "x > 0", "y > 0", "n >= 0", integers="n")


@pytest.mark.parametrize(
    "claim",
    ["sqrt(z**2) = z", "floor(z) = z", "z**2 > 0", "x >= 1/10**50", "(z**2)**(1/4) >= 1", "x != z"],
)
def test_not_evident(claim):
    assert not shows(claim, "x > 0")


@pytest.mark.parametrize(
    "text",
    ["x/x", "0*log(x)", "exp(log(x))", "x**-2", "sqrt(z)**2", "x**z", "z**x", "factorial(x)"],
)
def test_a_term_that_may_be_undefined_has_no_normal_form(text):
    with pytest.raises(Undefined):
        context("x >= 0").normal(parse_term(text))


def test_a_hypothesis_brings_its_domain_along():
    assert shows("x > 0", "log(x) <= y")
    assert not shows("x > 0", "x**y <= 2")
    assert shows("x**y < 3", "x**y <= 2")
    with pytest.raises(Undefined):
        shows("x**z = x**z", "x**y <= 2")


def test_clashing_hypotheses_are_noticed():
    assert context("x > 1", "x < 1").contradictory
    assert context("log(x) > 0", "x <= 0").contradictory
    assert not context("x >= 1", "x <= 1").contradictory


UNARY = ["neg", "log", "exp", "sqrt", "abs", "floor", "ceil", "tanh", "sin", "cos", "atan"]
fractions = st.builds(fmpq, st.integers(-6, 6), st.integers(1, 4))
terms = st.recursive(
    st.sampled_from([variable("x"), variable("y"), apply("pi")]) | fractions.map(number),
    lambda inner: (
        st.builds(apply, st.sampled_from(UNARY), inner)
        | st.builds(apply, st.sampled_from(["+", "*", "/", "^", "max"]), inner, inner)
    ),
    max_leaves=6,
)


@settings(max_examples=600)
@given(terms, fractions, fractions, st.sampled_from([0, fmpq(1, 3), 2, 100]))
def test_normal_forms_signs_and_enclosures_agree_with_mpmath(term, x, y, width):
    point = {"x": number(x), "y": number(y)}
    around = Context().assume(variable("x") >= x, variable("x") <= x + width, variable("y") <= y)
    try:
        poly = around.normal(term)
    except Undefined as undefined:
        assert not (undefined.certain and _Evaluator(point).judge(term) == "defined")
        return
    claims = [apply("=", term, poly.term)]
    if around.sign(poly) in RELATION:
        claims.append(apply(RELATION[around.sign(poly)], term, 0))
    box = {"x": (hull(arb(x))[0], hull(arb(x + width))[1]), "y": hull(arb(y))}
    for end, op in zip(Enclosures(box)(poly.term), (">=", "<="), strict=True):
        if 1e-99 < abs(end) < 1e99 or end.is_zero():
            claims.append(apply(op, term, end.fmpq()))
    assert {_Evaluator(point).judge(claim) for claim in claims} <= {"true", "unclear"}
