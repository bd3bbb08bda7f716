"""`best`, and the givens that a proof can do without."""

import json
from fractions import Fraction

import pytest
import sympy
from click.testing import CliRunner

import symbounds
from symbounds import InputError
from symbounds.cli import main
from symbounds.notation import to_text
from symbounds.prover.constants.closed_forms import closed_forms, value_of

RATE = "(3*K_2*(1-a^2)*a^2 - 3*a^3*(1-a))/(36*K_2^2*(1+a)^2 + 4*a*(1-a^2)*K_1*K_2)"
LEMMA_A_9 = ["0 < a <= 1/2", "K_1 > 0", "K_2 >= 1", "c > 0"]


def best(claim, given=(), integers=(), **options):
    return symbounds.best(claim, "c", given, integers=integers, timeout=60, **options)


@pytest.mark.parametrize(
    ("claim", "given", "value", "tight", "limits"),
    [
        (f"{RATE} >= 3*a^2/(c*K_2 + 4*K_1)", LEMMA_A_9, "162", "0 1 1/2", ["K_1"]),
        (f"{RATE} >= 3*a^2/(162*K_2 + c*K_1)", LEMMA_A_9, "3", "1 1 1/2", []),
        ("log(x) <= c*x", "x > 0", "1/e", "e", []),
        ("x*log(x) >= c", "x > 0", "-1/e", "1/e", []),
        ("cosh(x) <= exp(x^2/c)", (), "2", "0", ["x"]),
        ("1 - x >= exp(-c*x)", "0 <= x <= 1/2", "2*log(2)", "1/2", []),
        ("sqrt(c)*x >= 2*x", "x >= 0", "4", "1", []),
        ("atan(x) <= c", (), "pi/2", "inf", ["x"]),
        ("x^2 <= x", "0 <= x <= c", "1", "c", []),
        ("x*(2e6 - x) <= c", (), "1000000000000", "1e6", []),
    ],
)
def test_a_simple_sharp_value_is_found_exactly(claim, given, value, tight, limits):
    found = best(claim, given)
    assert (found.verdict, found.holds_at, found.exact) == ("found", value, True)
    assert (list(found.tight.values()), found.limits) == (tight.split(), limits)
    assert (found.holds.outcome.verdict, found.fails.outcome.verdict) == ("proved", "refuted")
    assert 0 < abs(value_of(found.fails.value) / value_of(found.holds.value) - 1) <= 1e-4


@pytest.mark.parametrize("width", [1e-4, 1e-7])
def test_any_other_is_bracketed(width):
    found = best("1 - exp(-2*x) >= x", "0 <= x <= c", width=width)
    low, high = Fraction(found.holds_at), Fraction(found.fails_at)
    assert low < 0.79681213002 < high < low * (1 + width)
    assert (found.extreme, found.exact) == ("greatest", False)


def test_the_sharp_value_may_itself_fail():
    found = best("p*(1 - p) < c")
    assert (found.fails_at, found.witness, found.exact) == ("1/4", {"p": "1/2"}, True)


def test_zero_has_an_absolute_width_even_in_a_slow_limit():
    found = best("c*log(x) <= 1", "x >= 2")
    assert (found.holds_at, found.fails_at) == ("0", "1/100000")


def test_a_whole_constant_has_neighbours_for_its_bracket():
    found = best("2^n >= n^2", "n >= c", ["n", "c"])
    assert (found.holds_at, found.fails_at, found.extreme) == ("4", "3", "least")


@pytest.mark.parametrize(
    ("claim", "given", "verdict", "words"),
    [
        ("x^2 + c*x + 1 >= 0", (), "not-monotone", "fails at c = -3, holds at c = 0, fails"),
        ("exp(x) >= 1 + c*x", (), "not-monotone", "holds at c = 1"),
        ("(c - 53/10)^2*x >= x/100", "x > 0", "not-monotone", "fails at c = 53/10"),
        ("abs(c - 3) <= 1 + x^2", (), "not-monotone", "holds at c = 2"),
        ("x <= c*x", ["x >= 0", "c >= 1"], "always", "all values"),
        ("x <= c", (), "never", "no value"),
        ("log(x) <= c", "x > 0", "never", "no value"),
        ("x <= c", "1 < x < 0", "never", "contradict"),
    ],
)
def test_a_claim_with_no_sharp_value_says_why(claim, given, verdict, words):
    found = best(claim, given)
    assert (found.verdict, found.holds_at, found.fails_at) == (verdict, None, None)
    assert words in found.message and not found


def test_a_value_that_is_not_proved_is_not_given(monkeypatch):
    def undecided(claim, *_):
        return symbounds.Outcome("unknown", claim)

    monkeypatch.setattr("symbounds.prover.constants.trials.decide", undecided)
    found = best("x^2 >= c")
    assert (found.verdict, found.holds_at, found.fails_at) == ("unknown", None, None)


def test_the_command_and_sympy_objects():
    result = CliRunner().invoke(main, ["best", "-x^2 - 2*x <= λ", "--for", "lambda", "--json"])
    assert (result.exit_code, json.loads(result.stdout)["holds_at"]) == (0, "1")
    assert CliRunner().invoke(main, ["best", "x <= c", "--for", "c"]).exit_code == 1
    x, c = sympy.Symbol("x", positive=True), sympy.Symbol("c")
    assert symbounds.best(x + 1 / x >= c, c, timeout=60).holds_at == "2"


def test_bad_input_is_refused():
    with pytest.raises(InputError, match="'c' is no variable"):
        best("x <= k")
    with pytest.raises(InputError, match="width"):
        best("x <= c", width=0)


def test_closed_forms_are_guessed_only_where_the_digits_bear_them_out():
    assert to_text(closed_forms(2.5e-13)[0]) == "2.5e-13"
    assert to_text(closed_forms(2**0.5)[0]) == "sqrt(2)"
    assert closed_forms(0.7968121300200199) == []


def test_the_unneeded_givens_can_go_together():
    givens = symbounds.prove("log(x) <= x", ["x > 0", "x > 1", "y > 0"], timeout=60).givens(
        timeout=60
    )
    assert (givens.unneeded, list(givens.needed)) == (("x > 0", "y > 0"), ["x > 1"])
    assert givens.proof.reading == "log(x) <= x for x > 1"
    assert givens.proof.verdict == "proved"


def test_the_command_sorts_the_givens_only_when_asked():
    args = ["prove", "n^2 >= n", "--given", "n > -5", "--integer", "n", "--json"]
    assert "unneeded" not in json.loads(CliRunner().invoke(main, args).stdout)
    found = json.loads(CliRunner().invoke(main, [*args, "--unneeded"]).stdout)
    assert (found["unneeded"], list(found["needed"])) == (["n > -5"], ["integer(n)"])
    with pytest.raises(InputError, match="only a proved claim"):
        symbounds.prove("x > 0").givens()


def test_a_claim_is_a_test():
    assert symbounds.assert_proved("x^2 >= 0")
    with pytest.raises(AssertionError, match="fails at x = "):
        symbounds.assert_proved("x^2 >= x")
