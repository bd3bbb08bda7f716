import pytest
import sympy
from sympy import Rational, Symbol

from symbounds import InputError
from symbounds.notation import claim_to_text, from_sympy, parse_term, read_claim, to_sympy

x, y = sympy.symbols("x y")


@pytest.mark.parametrize(
    "expression",
    [
        sympy.log(1 + x) - sympy.sqrt(y) / 3,
        sympy.Max(x, y, 1) * sympy.ceiling(x) ** -2 + sympy.E * sympy.pi,
        sympy.binomial(x, y) <= sympy.factorial(x) * sympy.exp(-sympy.Abs(y)),
        sympy.Ne(sympy.tanh(x), sympy.atan(y)),
    ],
)
def test_sympy_round_trips(expression):
    assert to_sympy(from_sympy(expression)) == expression


def test_names_that_sympy_captures_stay_variables():
    expression = to_sympy(parse_term("E*I - log2(gamma)/2"), {"E": x})
    assert expression.free_symbols == {x, Symbol("I"), Symbol("gamma")}


@pytest.mark.parametrize(
    ("assumptions", "givens"),
    [
        ({"real": True}, ""),
        ({"positive": True}, " for n > 0"),
        ({"nonzero": True}, " for n != 0"),
        ({"nonpositive": True, "integer": True}, " for n <= 0, integer(n)"),
        ({"even": True}, " for integer(n), integer(n/2)"),
    ],
)
def test_assumptions_become_givens(assumptions, givens):
    assert claim_to_text(read_claim(Symbol("n", **assumptions) <= x)) == f"n <= x{givens}"


def test_a_given_that_restates_an_assumption_is_accepted():
    p = Symbol("p", positive=True)
    claim = read_claim(p <= x, [p > 0, (x > 1) & (x < 2), "x != 3/2"], [x])
    assert len(claim.givens) == 5


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("e", "e_"),
        ("pi", "pi_"),
        ("log", "log_"),
        (r"\nu_{c}", "nu_c"),
        ("x'", "x_prime"),
        ("2", "x_2"),
    ],
)
def test_a_symbol_gets_a_name_that_text_reads_as_a_variable(label, name):
    assert from_sympy(Symbol(label)) is parse_term(name)
    assert parse_term(name).op == "variable"


@pytest.mark.parametrize(
    ("claim", "given", "advice"),
    [
        (x == y, [], "use Eq"),
        (Symbol("p", positive=True) > 0, [], "evaluated to True"),
        (x > 0, [x != 0], "in a given: .* Ne"),
        (x > 0, [sympy.false], "evaluated to False"),
        (x > 0.1, [], r"Rational\('0.1'\)"),
        (x < sympy.oo, [], "not a real number"),
        (sympy.Eq(x, sympy.I), [], "not a real number"),
        (sympy.Function("f")(x) > 0, [], "f is not supported"),
        (x + 1, [], "not a relation"),
        (None, [], "not NoneType"),
        (x > Rational(10) ** 5000, [], "too long"),
        (Symbol("n", prime=True) > x, [], "prime=True"),
        (x > 0, [Symbol("x", integer=True) > 1], "two different symbols"),
        (Symbol("e") > Symbol("e_"), [], "two different symbols"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_faithfully_is_refused(claim, given, advice):
    with pytest.raises(InputError, match=advice):
        read_claim(claim, given)


def test_text_and_symbols_that_may_mean_different_things_are_refused():
    positive = sympy.Symbol("x", positive=True)
    with pytest.raises(InputError, match="bare True"):
        read_claim("log(x) <= x - 1", [positive > 0])
    with pytest.raises(InputError, match="confused"):
        read_claim(sympy.Symbol("x^*") > 0, ["x > 0"])


def test_a_latex_label_has_the_name_that_text_gives_it():
    estimate, accuracy = sympy.Symbol(r"\hat p"), sympy.Symbol(r"\varepsilon")
    assert read_claim(estimate > accuracy, "p_hat > ε").variables == ["epsilon", "p_hat"]
