import pytest

from symbounds.kernel.certificates import Replayed
from symbounds.notation import parse_term, read_claim
from symbounds.prover.second_opinion import objection, second_opinion


@pytest.mark.parametrize(
    "text",
    [
        "0.1 + 0.2 = 0.3",
        "log(1 + exp(-500)) > 0",
        "sqrt(2)**2 = 2",
        "sqrt(sqrt(2)**2 - 2) >= 0",
        "1/(exp(1e-200) - 1) > 0",
        "floor(log(8)/log(2)) = 3",
        "ceil(log2(2**31 + 1)) = 32",
        "sin(pi) = 0",
        "sin(10**10**9) <= 1",
        "9**9**9 > 10**100",
        "9**9**9**9**9 > 0",
        "floor(9**9**9) = 9**9**9",
        "(-1)**(10**40 + 1) = -1",
        "0**0 = 1",
        "0**pi = 0",
        "factorial(10**9) > factorial(10**9 - 1)",
        "binomial(10**6, 10**5) > binomial(5, 7)",
        "(1 + 1e-80)**1e80 < e",
        "cosh(x) >= 1 + x**2/2",
        "min(x, 0, 1) <= abs(tanh(x)) < 1",
    ],
)
def test_a_true_claim_raises_no_alarm(text):
    assert second_opinion(read_claim(text)) is None


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("0.1 + 0.2 < 0.3", "false"),
        ("pi > 3.14159265358979323846264338328", "false"),
        ("9**9**9 < 10**100", "false"),
        ("floor(e) = 3", "false"),
        ("integer(sqrt(2))", "false"),
        ("(-2)**3 > atan(-9)", "false"),
        ("exp(x) < 1 + x", "false at x = "),
        ("log(1 - e) < 1", "undefined"),
        ("(-8)**(1/3) < 1", "undefined"),
        ("0**-1 > 0", "undefined"),
        ("factorial(1/2) > 0", "undefined"),
    ],
)
def test_a_false_claim_is_caught(text, seen):
    assert f"is {seen}" in second_opinion(read_claim(text))


def test_more_digits_see_a_smaller_gap():
    claim = read_claim("exp(1e-70) <= 1")
    assert second_opinion(claim) is None
    assert second_opinion(claim, digits=100)


def test_each_kind_of_wrong_verdict_meets_an_objection():
    claim = read_claim("log(x) < 1", "x > 0")
    (relation,) = claim.relations

    def at(x, verdict, culprit=None):
        return objection(Replayed(claim, verdict, {"x": parse_term(x)}, culprit))

    assert at("3", "refuted", relation) is None
    assert "is true" in at("2", "refuted", relation)
    assert "not met" in at("-1", "ill-defined", relation.args[0])
    assert "is defined" in at("1", "ill-defined", relation.args[0])
    assert "is false" in at("3", "proved")
    assert "givens hold" in objection(Replayed(claim, "ill-defined", {}))
