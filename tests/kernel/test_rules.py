"""Each rule, on a claim that it proves and on a false one that it must refuse."""

import pytest

from symbounds.kernel.certificates import certificate, replay
from symbounds.kernel.context import Context
from symbounds.kernel.rules import Checker
from symbounds.kernel.terms import Rejected
from symbounds.notation import parse_relations, parse_term, read_claim

EVIDENT = {"rule": "evident"}


def code(text):
    return (parse_relations(text)[0] if set(text) & set("<=>") else parse_term(text)).code


def accepts(claim, given, *proof, integers=()):
    claim = read_claim(claim, given, integers)
    try:
        Checker().check(Context().assume(*claim.givens), claim.relations[0], list(proof))
    except Rejected:
        return False
    return True


def have(claim, *proof, **more):
    return {"rule": "have", "claim": code(claim), "proof": list(proof), **more}


def rising(function, start, end, *range_, strictly=False):
    step = {"rule": "increasing", "variable": "x", "function": code(function), "setup": []}
    step |= {"from": code(start), "to": code(end), "range": [code(bound) for bound in range_]}
    return step | {"strictly": strictly, "proof": [EVIDENT]}


def substitution(name, by, **where):
    step = {"rule": "substitute", "variable": name, "by": code(by), "knowing": []}
    return step | {"where": {new: code(value) for new, value in where.items()}}


def test_have():
    assert accepts("x > 0", "x > 1", have("x > 1/2", EVIDENT), EVIDENT)
    assert not accepts("x > 2", "x > 1", have("x > 2", EVIDENT), EVIDENT)
    assert not accepts("x > 2", "x > 1", have("x > 2", EVIDENT))


def test_a_fact_held_for_last_does_not_survive_a_substitution():
    held = have("x > 0", EVIDENT, for_last=True)
    assert not accepts("x <= 0", "x > 0", held, substitution("x", "-t", t="-x"), EVIDENT)


def test_a_fact_needs_its_premises():
    cite = {"rule": "fact", "name": "exp-above-series-2", "with": {"x": "y"}}
    assert accepts("exp(y) >= 1 + y + y**2/2", "y >= 0", cite, EVIDENT)
    assert not accepts("exp(y) >= 1 + y + y**2/2", "y >= -1", cite, EVIDENT)


def test_a_lemma_sees_only_its_own_givens():
    lemma = {"rule": "lemma", "claim": code("x > 0"), "with": {"x": "y"}, "proof": [EVIDENT]}
    assert accepts("y > 0", "y > 1", lemma | {"given": [code("x > 1")]}, EVIDENT)
    assert not accepts("y > 0", ["x > 1", "y < 9"], lemma | {"given": []}, EVIDENT)
    assert not accepts("y > 0", ["x > 1", "y < 9"], lemma | {"given": [code("x > 1")]}, EVIDENT)


def test_substitution_needs_an_equal_term_and_new_names():
    assert accepts("x**2 = 4", "x = 2", substitution("x", "2"), EVIDENT)
    assert not accepts("x**2 = 4", "x >= 2", substitution("x", "2"), EVIDENT)
    assert not accepts("x = y", [], substitution("x", "y", y="x"), EVIDENT)


def test_identity():
    def square(times, equals):
        return {"rule": "identity", "times": code(times), "equals": code(equals)}

    assert accepts("x**2 + 2 > 2*x", [], square("1", "(x - 1)**2 + 1"))
    assert not accepts("x**2 + 1 > 2*x", [], square("1", "(x - 1)**2"))
    assert not accepts("x**2 >= 2*x", [], square("1", "(x - 1)**2"))
    assert not accepts("x >= 0", [], square("x", "x**2"))
    assert not accepts("x >= 0", [], square("0", "0"))


def test_cases_must_cover_every_sign():
    def cases(*ops):
        return {"rule": "cases", "on": "x", "cases": {op: [EVIDENT] for op in ops}}

    assert accepts("abs(x) >= x", [], cases(">=", "<"))
    assert not accepts("abs(x) > 0", [], cases(">", "<"))


def test_absurd():
    absurd = {"rule": "absurd", "proof": [EVIDENT]}
    assert accepts("x > 9", ["x > 1", "x < 0"], absurd)
    assert not accepts("x > 9", ["x >= 0", "x <= 0"], absurd)


def test_increasing():
    assert accepts("exp(x) >= 1", "x >= 0", rising("exp(x)", "0", "x", "x >= 0"), EVIDENT)
    assert not accepts("exp(x) >= 1", "x >= -1", rising("exp(x)", "0", "x"), EVIDENT)
    strictly = rising("exp(x)", "0", "x", strictly=True)
    assert not accepts("exp(x) > 1", "x >= 0", strictly, EVIDENT)


def test_increasing_does_not_cross_a_pole_or_a_jump():
    assert not accepts("-1/x >= 1", "x >= 1", rising("-1/x", "-1", "x"), EVIDENT)
    assert not accepts("-floor(x) >= 0", "x >= 0", rising("-floor(x)", "0", "x"), EVIDENT)


def test_increasing_drops_hypotheses_that_fail_on_the_way():
    step = rising("(x - 2)**2", "0", "x", "x >= 0")
    assert not accepts("(x - 2)**2 >= 4", "x >= 2", step, EVIDENT)
    moving = rising("(x - 2)**2", "0", "x", "x >= 2*x - 9")
    assert not accepts("(x - 2)**2 >= 4", "2 <= x <= 3", moving, EVIDENT)


def test_concave():
    step = {"rule": "concave", "variable": "x", "from": "0", "to": "1", "setup": []}
    step |= {"range": [code("x >= 0"), code("x <= 1")], "proof": [EVIDENT]}
    assert accepts("1 + (e - 1)*x >= exp(x)", "0 <= x <= 1", step)
    assert not accepts("exp(x) >= 1 + (e - 1)*x", "0 <= x <= 1", step)
    assert not accepts("1 + (e - 1)*x >= exp(x)", "0 <= x <= 2", step)
    assert not accepts("1 + (e - 1)*x <= exp(x)", "0 <= x <= 1", step)


def test_induction():
    step = {"rule": "induction", "variable": "n", "from": "1", "to": []}
    step |= {"base": [EVIDENT], "step": [EVIDENT]}
    assert accepts("n**2 >= n", "n >= 1", step, integers="n")
    assert not accepts("n**2 >= n", "n >= 1/2", step)
    assert not accepts("n >= 1", "n >= 0", step, integers="n")
    assert not accepts("n >= 2", "n >= 1", step, integers="n")
    assert not accepts("n <= 1", "n >= 1", step, integers="n")


def test_intervals():
    cut = {"rule": "intervals", "cuts": ["x", "1/2", [], []]}
    assert accepts(
        "exp(x) > 2*x", "0 <= x <= 1", cut | {"cuts": ["x", "1/2", [], ["x", "3/4", [], []]]}
    )
    assert not accepts("exp(x) > 3*x", "0 <= x <= 1", cut)
    assert not accepts("1/(x - 1/4)**2 <= 99", ["0 <= x <= 1", "x != 1/4"], cut)


def test_z3_sees_polynomials_only():
    z3 = {"rule": "z3"}
    assert accepts("x**4 + 1 > x", [], z3)
    assert not accepts("x**4 + 1/4 > x", [], z3)
    assert not accepts("x**2 >= x", [], z3)
    assert accepts("x**2 + (-1)*x >= 0", [], z3, integers="x")
    assert not accepts("x**-2 >= 0", [], z3)


def certified(claim, given, verdict, at):
    point = None if at is None else {"x": parse_term(at)}
    return certificate(read_claim(claim, given), verdict, point, [[EVIDENT]])


@pytest.mark.parametrize(
    ("claim", "given", "verdict", "good", "bad"),
    [
        ("x > 0", "x > 1", "proved", "2", "1"),
        ("x**2 > 2", "x > 0", "refuted", "sqrt(2)", "sqrt(2) + 1e-60"),
        ("x > 0", "1/x < 5", "refuted", "-1", "0"),
        ("log(x) < 9", "x < 2", "ill-defined", "0", "1e-60"),
        ("(-1)**x < 9", [], "ill-defined", "1/2", "log(8)/log(2)"),
    ],
)
def test_a_point_must_bear_out_the_verdict(claim, given, verdict, good, bad):
    assert replay(certified(claim, given, verdict, good)).verdict == verdict
    with pytest.raises(Rejected):
        replay(certified(claim, given, verdict, bad))


def test_a_proof_needs_a_point_that_meets_the_givens():
    clash = ["x > 1", "x < 0"]
    assert replay(certified("x > 42", clash, "ill-defined", None)).verdict == "ill-defined"
    for at in (None, "2"):
        with pytest.raises(Rejected):
            replay(certified("x > 42", clash, "proved", at))
