from symbounds import prove
from symbounds.kernel.certificates import certificate, replay
from symbounds.kernel.rules import Checker
from symbounds.notation import parse_relations, parse_term, read_claim
from symbounds.prover.explain import _Writer, explain

EVIDENT = {"rule": "evident"}


def code(text):
    return parse_term(text).code


def relation(text):
    return parse_relations(text)[0].code


def worded(claim, *proof, at="1"):
    point = dict.fromkeys(claim.variables, parse_term(at))
    data = certificate(claim, "proved", point, [list(proof)])
    assert replay(data).verdict == "proved"
    return explain(claim, data)


def test_every_rule_of_the_kernel_has_a_wording():
    wordings = {name.removeprefix("by_") for name in vars(_Writer) if name.startswith("by_")}
    assert wordings == {name for name in vars(Checker) if name[0] != "_"} - {"check"}


def test_a_derivative_is_shown_simplified():
    step = {"rule": "increasing", "function": code("x - log(1 + x)"), "variable": "x"}
    step |= {"from": "0", "to": "x", "range": [relation("x >= 0")], "strictly": False}
    step |= {"setup": [], "proof": [EVIDENT]}
    assert worded(read_claim("log(1 + x) <= x", "x >= 0"), step, EVIDENT) == [
        "Suppose x >= 0. (This holds at x = 1.)",
        "f1(x) = x - log(1 + x) does not decrease for x > 0, by its derivative:",
        "  x/(x + 1) >= 0  [by simplifying, and the signs known]",
        "f1(0) <= f1(x)  [as 0 <= x]",
        "log(1 + x) <= x  [by simplifying, and the signs known]",
    ]


def test_concavity_names_both_ends():
    step = {"rule": "concave", "variable": "x", "from": "0", "to": "1", "setup": []}
    step |= {"range": [relation("x >= 0"), relation("x <= 1")], "proof": [EVIDENT]}
    assert worded(read_claim("x >= x**2", "0 <= x <= 1"), step)[1:] == [
        "f1(x) = x - x**2 is concave for x > 0 and x < 1, by its second derivative:",
        "  -2 <= 0  [by simplifying, and the signs known]",
        "x >= x**2  [as f1(0) >= 0 and f1(1) >= 0]",
    ]


def test_a_lemma_is_stated_proved_and_used():
    fact = {"rule": "fact", "name": "log-tangent", "with": {"x": "u"}}
    lemma = {"rule": "lemma", "claim": relation("log(u) <= u - 1"), "given": [relation("u > 0")]}
    lemma |= {"proof": [fact, EVIDENT], "with": {"u": code("2*x")}}
    assert worded(read_claim("log(2*x) + 1 <= 2*x", "x > 0"), lemma, EVIDENT)[1:5] == [
        "Lemma: log(u) <= u - 1 for u > 0.",
        "  log(u) <= u - 1  [standard fact: log-tangent]",
        "  log(u) <= u - 1  [by simplifying, and the signs known]",
        "log(2*x) <= 2*x - 1  [by the lemma]",
    ]


def test_a_substitution_changes_the_goal_of_the_cases():
    rename = {"rule": "substitute", "variable": "x", "by": code("t + 1"), "knowing": []}
    rename["where"] = {"t": code("x - 1")}
    square = {"rule": "identity", "times": "1", "equals": code("t**2")}
    cases = {
        "rule": "cases",
        "on": code("-3 + t"),
        "cases": {"<": [square], ">=": [{"rule": "z3"}]},
    }
    assert worded(read_claim("x**2 >= 2*x - 1"), rename, cases) == [
        "Write x as t + 1, where t = x - 1.",
        "(t + 1)**2 >= 2*(t + 1) - 1, by cases:",
        "  If t < 3:",
        "    (t + 1)**2 >= 2*(t + 1) - 1  [left minus right is t**2]",
        "  If t >= 3:",
        "    (t + 1)**2 >= 2*(t + 1) - 1  [by Z3, from the polynomial hypotheses]",
    ]


def test_induction_shows_the_base_and_the_step():
    step = {"rule": "induction", "variable": "n", "from": "1", "to": [], "base": [EVIDENT]}
    step["step"] = [{"rule": "intervals", "cuts": ["n", "2", [], []]}]
    assert worded(read_claim("n > 0", "n >= 1", "n"), step)[1:] == [
        "n > 0, by induction on n:",
        "  At n = 1:",
        "    1 > 0  [by simplifying, and the signs known]",
        "  From n to n + 1:",
        "    n + 1 > 0  [by interval arithmetic on 2 pieces]",
    ]


def test_what_the_kernel_never_read_is_not_shown():
    claim = read_claim("x > 42", ["x > 1", "x < 0"])
    data = certificate(claim, "ill-defined", None, [[{"rule": "nonsense"}, EVIDENT]])
    assert replay(data).verdict == "ill-defined"
    assert explain(claim, data)[1:] == ["The hypotheses contradict each other."]


def test_a_proof_that_the_search_found_is_worded():
    first, *steps = prove("x >= log(1 + x)", "x > -1", timeout=120).explain().splitlines()
    assert first.startswith("Suppose x > -1.")
    assert steps[-1].endswith("]")
