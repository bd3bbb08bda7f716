from fractions import Fraction

import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from symbounds import InputError
from symbounds.kernel.terms import apply, decode, number, variable
from symbounds.notation import (
    claim_to_latex,
    claim_to_text,
    parse_relations,
    parse_term,
    read_claim,
    to_latex,
    to_text,
)

NUMBERS = [*map(fmpq, (-2, -1, 0, 1, 3, 10**9)), fmpq(-1, 2), fmpq(2, 3), fmpq(15, 10**9)]
terms = st.recursive(
    st.sampled_from([variable("x"), variable("y"), *map(number, NUMBERS)]),
    lambda inner: st.one_of(
        st.builds(apply, st.sampled_from(["neg", "abs"]), inner),
        st.builds(apply, st.sampled_from(["+", "*", "/", "max"]), inner, inner),
        st.builds(apply, st.sampled_from("+*"), inner, inner, inner),
        st.builds(apply, st.just("^"), inner, st.integers(-2, 2)),
    ),
    max_leaves=10,
)


def value(term, point):
    """The exact value of a rational term, or None where it is undefined."""
    args = [value(arg, point) for arg in term.args]
    if not args:
        return point[term.name] if term.op == "variable" else Fraction(term.name)
    if None in args:
        return None
    python = {"neg": "-{}", "abs": "abs({})", "max": "max({}, {})", "^": "{} ** {}"}
    template = python.get(term.op, term.op.join(["{}"] * len(args)))
    try:
        return eval(template.format(*map(repr, args)))
    except ZeroDivisionError:
        return None


@settings(max_examples=300)
@given(terms)
def test_printed_text_reads_back_with_the_same_value_and_domain(term):
    again = parse_term(to_text(term))
    for x, y in [(0, 1), (-3, 0), (Fraction(5, 7), -11)]:
        point = {"x": Fraction(x), "y": Fraction(y)}
        assert value(again, point) == value(term, point)


@given(st.text("xe1.+-*/^()<=, ²ε₁_", max_size=12))
def test_any_text_is_read_or_refused_and_what_is_read_can_be_printed(text):
    try:
        relations = parse_relations(text)
    except InputError as error:
        assert str(error)
    else:
        assert all(parse_relations(to_text(relation)) for relation in relations)


@pytest.mark.parametrize(
    "text",
    [
        "a - (b - c)",
        "a/(b*c)/d",
        "-(a + b)*c",
        "(-2)**x**y",
        "(x**y)**(1/3)",
        "x**(-y)",
        "1152*T**2/epsilon*(log(4/delta) + 1)",
        "min(1e-300, 2.5e12, 1/1000) + floor(pi*e)",
    ],
)
def test_ordinary_text_prints_as_it_was_typed(text):
    assert to_text(parse_term(text)) == text


@pytest.mark.parametrize(
    ("code", "text", "latex"),
    [
        ("(+ x (* -2 y))", "x - 2*y", "x - 2 y"),
        ("(* a (^ b -1))", "a/b", r"\frac{a}{b}"),
        ("(* -1/2 (^ x -1/2))", "-1/(2*sqrt(x))", r"- \frac{1}{2 \sqrt{x}}"),
        ("(* 2 (^ 3 nu_c))", "2*3**nu_c", r"2 \cdot 3^{\nu_{c}}"),
        ("(* lamda p_hat size)", "lamda*p_hat*size", r"\lambda \hat{p} \mathit{size}"),
        ("(factorial (+ n 1))", "factorial(n + 1)", r"\left(n + 1\right)!"),
        ("(^ 1/1000000 x)", "1e-6**x", r"\left(10^{-6}\right)^{x}"),
        ("(log2 (abs x))", "log2(abs(x))", r"\log_2\left(\left|x\right|\right)"),
    ],
)
def test_machine_made_terms_print_as_a_person_would_write_them(code, text, latex):
    assert (to_text(decode(code)), to_latex(decode(code))) == (text, latex)


def test_a_claim_prints_its_chains_and_givens():
    claim = read_claim("0 < n <= n^2", ["n > 0", "0 < c"], ["n"])
    assert claim_to_text(claim) == "0 < n <= n**2 for n > 0, 0 < c, integer(n)"
    assert claim_to_latex(claim).endswith(r"\text{for } n > 0,\; 0 < c,\; n \in \mathbb{Z}")
