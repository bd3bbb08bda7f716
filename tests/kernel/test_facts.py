from itertools import product

import mpmath
import pytest
import sympy

from symbounds.kernel.context import Context
from symbounds.kernel.facts import FACTS, derivative
from symbounds.kernel.terms import Claim, Rejected
from symbounds.notation import parse_term, read_claim, to_sympy
from symbounds.prover.second_opinion import _Evaluator

SIZES = ["1e-6", "1/3", "1/2", "1", "3/2", "2", "3", "3.14", "3.15", "7", "40"]
VALUES = [parse_term(text) for text in ["0", *SIZES, *(f"-{size}" for size in SIZES)]]


def judgements(fact):
    grid = VALUES if len(fact.variables) < 3 else VALUES[::2]
    for values in product(grid, repeat=len(fact.variables)):
        at = _Evaluator(dict(zip(fact.variables, values, strict=True)), 250)
        if at.meets(fact.givens):
            relation = fact.relations[0]
            seen = at.judge(relation)
            if seen == "unclear":  # a tie, which only a strict relation minds
                seen = "false" if relation.op in ("<", ">") else "true"
            yield seen


@pytest.mark.parametrize("name", FACTS)
def test_each_listed_fact_holds_on_a_grid(name):
    assert set(judgements(FACTS[name])) == {"true"}


@pytest.mark.parametrize("name", ["exp-above-series-2", "sin-below-series-1", "integer-gap"])
def test_the_grid_would_catch_a_missing_premise(name):
    fact = FACTS[name]
    assert "false" in judgements(Claim(fact.relations, fact.givens[1:]))


@pytest.mark.parametrize(
    "text",
    ["x**3*log(1 + x)", "x**x", "sqrt(1 + x**2)/x", "sin(x)*cos(2*x)", "atan(1/x)", "abs(x - 5)"],
)
def test_derivatives_match_mpmath(text):
    context = Context().assume(*read_claim("x > 0").relations)
    term, x = context.normal(parse_term(text)).term, sympy.Symbol("x")
    function, slope = (
        sympy.lambdify(x, to_sympy(each, {"x": x}), "mpmath")
        for each in (term, derivative(term, "x"))
    )
    for at in map(mpmath.mpf, (0.3, 1, 2.5)):
        assert mpmath.almosteq(mpmath.diff(function, at), slope(at), 1e-9)


@pytest.mark.parametrize("text", ["floor(x)", "ceil(x)", "factorial(x)", "0**x"])
def test_what_may_jump_has_no_derivative(text):
    with pytest.raises(Rejected):
        derivative(parse_term(text), "x")
