import pytest
import sympy

from symbounds import InputError, SoundnessError, prove, prove_batch
from symbounds.kernel.certificates import Replayed, certificate
from symbounds.notation import parse_term, read_claim
from symbounds.prover import decide, decide_all, search, settling

LONG = 120
SQUARE, FALSE = read_claim("x**2 >= 0"), read_claim("x**2 >= 1")


def evident(claim, x="1"):
    return certificate(claim, "proved", {"x": parse_term(x)}, [[{"rule": "evident"}]])


def test_a_proof_from_text_or_sympy():
    x = sympy.Symbol("x", positive=True)
    for outcome in (
        prove("log(1 + x) <= x", given=["x > 0"], timeout=LONG),
        prove(sympy.log(1 + x) <= x, timeout=LONG),
    ):
        assert outcome
        assert repr(outcome).startswith("proved: log(1 + x) <= x for x > 0")
        assert outcome.witness is None
        assert "trusts" in outcome.to_json()
        assert r"\log" in outcome._repr_latex_()


def test_a_counterexample_is_exact_and_shows_both_sides():
    outcome = prove("x**2 >= x", ["2*x = 1"], timeout=LONG)
    assert not outcome
    assert (outcome.verdict, outcome.witness) == ("refuted", {"x": "1/2"})
    assert tuple(map(float, outcome.sides)) == (0.25, 0.5)
    assert "{x = 1/2}" in outcome._repr_latex_()


def test_close_sides_get_more_digits_and_a_tie_is_named():
    left, right = prove("exp(1e-20) <= 1", timeout=LONG).sides
    assert left != right
    assert "exactly equal" in repr(prove("sqrt(4) < 2", timeout=LONG))
    assert "left minus right" in repr(prove("exp(1e-150) <= 1", timeout=LONG))


def test_an_undefined_term_is_named():
    outcome = prove("x/x >= 1", ["0 <= x <= 1"], timeout=LONG)
    assert (outcome.verdict, outcome.undefined, outcome.witness) == (
        "ill-defined",
        "x/x",
        {"x": "0"},
    )


def test_a_factorial_of_a_fraction_advises_integers():
    assert "--integer n" in repr(prove("factorial(n) >= 1", ["n >= 1"], timeout=LONG))


def test_contradictory_givens_prove_nothing():
    outcome = prove("x >= 42", ["x > 1", "x < 0"], timeout=LONG)
    assert (outcome.verdict, outcome.witness) == ("ill-defined", None)
    assert "contradict" in repr(outcome)


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf"), "5", None])
def test_a_bad_timeout_is_refused(timeout):
    with pytest.raises(InputError, match="timeout"):
        prove("x <= x", timeout=timeout)


def test_a_valid_certificate_is_replayed_instead_of_a_search():
    offered = evident(SQUARE, x="12345")
    assert decide(SQUARE, LONG, offered).certificate == offered


@pytest.mark.parametrize("offered", [evident(SQUARE), evident(FALSE), {"format": 3}])
def test_any_other_certificate_is_ignored(offered):
    assert decide(FALSE, LONG, offered).verdict == "refuted"


@pytest.mark.parametrize("found", [evident(SQUARE), evident(FALSE)])
def test_the_search_is_not_trusted(monkeypatch, found):
    monkeypatch.setattr(search, "search", lambda claim, deadline: (found, []))
    outcome = settling.settle(FALSE, None, LONG)
    assert outcome.verdict == "unknown"
    assert "kernel rejected" in outcome.explain()


def test_a_faulty_kernel_is_a_loud_error(monkeypatch):
    wrong = Replayed(FALSE, "proved", {"x": parse_term("0")})
    monkeypatch.setattr(settling, "replay", lambda certificate: wrong)
    with pytest.raises(SoundnessError, match="false at x = 0"):
        settling.settle(FALSE, {}, LONG)


def test_many_claims_keep_their_indices():
    outcomes = decide_all([FALSE, SQUARE], LONG, [None, evident(SQUARE)])
    assert {index: outcome.verdict for index, outcome in outcomes} == {0: "refuted", 1: "proved"}


def test_a_batch_of_dictionaries():
    entries = [{"id": "a", "claim": "n**2 >= n", "integers": ["n"], "given": "n > 0"}, {"id": "b"}]
    answers = prove_batch(entries, timeout=LONG)
    assert {answer.id: answer.verdict for answer in answers} == {"a": "proved", "b": "error"}
