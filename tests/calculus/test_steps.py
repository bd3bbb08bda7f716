"""Each kind of step accepts a right use and rejects a wrong one."""

import pytest
from sympy import Rational, exp, log, sqrt, symbols

from symbounds import InputError
from symbounds.calculus import (
    Cover,
    E,
    E_hat,
    Exists,
    Inference,
    Pr,
    SquaredLoss,
    assumption,
    function_class,
    lemma,
    m,
    opt_hat,
    relation,
    union_bound,
)
from symbounds.calculus.formulas import proposals

x, y, t, M, T, delta = symbols("x y t M T delta")
F = function_class("F", -T, T)
H = function_class("H", 0, M)
f, h = F.member("f"), H.member("h")
RANGES = [t > 0, m >= 1, T > 0]


def strays(function, by):
    return Exists(function, abs(E(function) - E_hat(function)) > by)


tail = lemma(
    "1",
    "A tail bound",
    cites="elsewhere",
    given=[H.being("permissible"), t > 0, m >= 1, M > 0],
    states=Pr(strays(h, t)) <= 3 * Cover(t, H, m) * exp(-m * t**2 / M),
)
logarithm = lemma("2", "A logarithm", cites="elsewhere", given=[x > 0], states=log(x) <= x - 1)


def deriving(derivation, states=x <= x + 1, given=(), **more):
    return lemma("9", "Under test", given=given, states=states, **more)(derivation)


def verdicts(check):
    return [step.verdict for step in check.steps]


@pytest.mark.parametrize(("given", "status"), [(y > 0, "conditional"), (y > -1, "unsupported")])
def test_use_raises_side_conditions(checked, given, status):
    def derivation(proof):
        proof.conclude(proof.use(logarithm, x=2 * y))

    assert checked(logarithm, deriving(derivation, log(2 * y) <= 2 * y, [given])).status == status


def test_a_substitution_that_sympy_simplifies_must_be_defined(checked):
    ratio = lemma("3", "A ratio", cites="elsewhere", states=x * y <= x * y + 1)

    def derivation(proof):
        proof.conclude(proof.use(ratio, x=t, y=1 / t))

    check = checked(ratio, deriving(derivation, relation(1, "<=", 2)))
    assert (check.steps[0].verdict, check.steps[0].witness) == ("ill-defined", {"t": "0"})


def test_a_numeric_side_condition_is_left_to_the_kernel(checked):
    def derivation(proof):
        proof.use(logarithm, x=0)
        proof.trivial()

    assert checked(logarithm, deriving(derivation)).steps[0].failed


@pytest.mark.parametrize(
    ("limit", "properties", "verdict"),
    [
        (4 * T**2, ["permissible"], "proved"),
        (T**2, ["permissible"], "refuted"),
        (4 * T**2, ["convex"], "unmet"),
        (4 * T**2, ["permissible", "convex"], "unmet"),
    ],
)
def test_use_checks_the_class(checked, limit, properties, verdict):
    def derivation(proof):
        proof.use(tail, H=SquaredLoss(F), M=limit)
        proof.trivial()

    entry = deriving(derivation, given=[F.being(*properties), *RANGES])
    assert checked(tail, entry).steps[0].verdict == verdict


def test_a_constructor_keeps_only_what_it_declares():
    convex = [F.being("convex")]
    assert (F / T).being("convex").follows_from(convex)
    assert not SquaredLoss(F).being("convex").follows_from(convex)


@pytest.mark.parametrize(("cap", "verdict"), [(1, "proved"), (-1, "refuted")])
def test_weakening_must_go_the_safe_way(checked, cap, verdict):
    def derivation(proof):
        proof.weaken(proof.have(x <= cap * y), by=proof.have(y <= t))
        proof.trivial()

    check = checked(deriving(derivation, given=[x <= cap * y, y <= t]))
    assert check.steps[2].verdict == verdict


TAIL_GIVEN = [*tail.given, delta > 0, delta < 1]


def sample_size(states):
    def derivation(proof):
        proof.conclude(proof.solve(proof.use(tail), m, delta))

    return deriving(derivation, states, TAIL_GIVEN, guarantees=Pr(strays(h, t)) <= delta)


@pytest.mark.parametrize(
    ("constant", "comparison"), [(3, "equal"), (4, "looser"), (Rational(299, 100), "stronger")]
)
def test_a_sample_size_is_solved_for_and_compared(checked, constant, comparison):
    check = checked(tail, sample_size(m >= M / t**2 * log(constant * Cover(t, H, m) / delta)))
    assert check.comparison == comparison
    assert check.result.derived.has(Cover(t, H, m))
    assert (check.steps[-1].witness is not None) == (comparison == "stronger")


def test_a_wrong_proposal_is_caught(checked, monkeypatch):
    honest = proposals.threshold
    monkeypatch.setattr(proposals, "threshold", lambda *args: honest(*args) / 2)
    check = checked(tail, sample_size(m >= M / t**2 * log(3 * Cover(t, H, m) / delta)))
    assert verdicts(check)[:2] == ["proved", "refuted"]


def test_an_accuracy_is_a_root():
    assert proposals.threshold(2 * exp(-m * t**2), delta, t) == sqrt(log(2 / delta) / m)


@pytest.mark.parametrize(("level", "status"), [(2 * t, "conditional"), (t / 2, "unsupported")])
def test_one_event_must_imply_the_other(checked, level, status):
    chosen = H.member("chosen")
    bad = E(chosen) > E_hat(chosen) + level

    def derivation(proof):
        proof.conclude(proof.unless(proof.use(tail), at=[chosen]).excludes(bad))

    assert (
        checked(tail, deriving(derivation, Pr(bad) <= tail.states.rhs, tail.given)).status == status
    )


def test_an_event_that_may_be_undefined_cannot_be_negated(checked):
    bound = Pr(1 / E(h) > 2) <= delta

    def derivation(proof):
        proof.conclude(proof.unless(proof.have(bound)).excludes(E(h) < Rational(1, 2)))

    entry = deriving(derivation, Pr(E(h) < Rational(1, 2)) <= delta, [bound, M > 0])
    assert "ill-defined" in verdicts(checked(entry))


@pytest.mark.parametrize(("limit", "verdict"), [(2 * T, "proved"), (T, "refuted")])
def test_an_impossible_event(checked, limit, verdict):
    def derivation(proof):
        proof.conclude(proof.never(strays(f, limit)))

    entry = deriving(derivation, Pr(strays(f, limit)) <= 0, [T > 0])
    assert checked(entry).steps[0].verdict == verdict


@pytest.mark.parametrize(("given", "status"), [(T > 0, "conditional"), (T < 0, "unsupported")])
def test_rescaling_needs_a_positive_divisor(checked, given, status):
    scaled = Cover(t, F / T, m) <= 5

    def derivation(proof):
        proof.conclude(proof.rescale(proof.have(scaled)))

    assert checked(deriving(derivation, Cover(t * T, F, m) <= 5, [scaled, given])).status == status


@pytest.mark.parametrize(("split", "status"), [(0, "proved"), (1, "unsupported")])
def test_each_case_is_proved(checked, split, status):
    def derivation(proof):
        small = proof.case(x <= split)
        small.conclude(small.have(x <= 0))
        proof.conclude(proof.have(relation(x, "<=", x)))

    assert checked(deriving(derivation, x <= abs(x))).status == status


@pytest.mark.parametrize(("last", "status"), [("<", "proved"), ("<=", "unsupported")])
def test_a_strict_statement_needs_a_strict_link(checked, last, status):
    def derivation(proof):
        proof.conclude(proof.chain(x, ("<=", y), (last, t)))

    assert checked(deriving(derivation, x < t, [x <= y, y < t])).status == status


@pytest.mark.parametrize(("stated", "comparison"), [(-1, "looser"), (1, "stronger")])
def test_a_lower_bound_is_safe_when_smaller(checked, stated, comparison):
    def derivation(proof):
        proof.conclude(proof.have(x**2 >= 0))

    assert checked(deriving(derivation, x**2 >= stated)).comparison == comparison


@assumption("small mean")
def small_mean(limit):
    """The mean is at most any positive limit."""
    return Inference([E(f) <= limit], premises=[limit > 0])


@assumption("wishful")
def wishful():
    return x <= 0


@pytest.mark.parametrize(("given", "status"), [(t > 0, "conditional"), (t > -1, "unsupported")])
def test_an_assumption_has_premises(checked, given, status):
    def derivation(proof):
        proof.conclude(proof.assume(small_mean(t)))

    check = checked(deriving(derivation, E(f) <= t, [given]))
    assert (check.status, [a.name for a in check.assumed]) == (status, ["small mean"])


@pytest.mark.parametrize(
    ("derivation", "message"),
    [
        (lambda p: p.assume(wishful()), "is a formula: prove it"),
        (lambda p: p.conclude(p.suppose(x < 0).have(x <= 0)), "needs x < 0"),
        (lambda p: p.conclude(p.case(x < 0).have(x <= 0)), "needs x < 0"),
        (lambda p: [p.case(x < 0), p.trivial()], "the case x < 0 has no end"),
        (lambda p: None, "it has no end"),
        (lambda p: p.case(E_hat(f) < 0), "between parameters"),
        (lambda p: p.case(opt_hat(F) < 0), "between parameters"),
        (lambda p: p.use(logarithm, z=1), "Lemma 2 has no z"),
        (lambda p: p.use(tail, H=3), "is a class"),
        (lambda p: p.use(tail), "needs a class for H"),
        (lambda p: p.use(tail, h=f), "part of an event"),
        (lambda p: p.have(x - x <= 1), "SymPy turned a relation into True"),
        (lambda p: p.have(x <= 1, by=[x <= 0]), "is not a fact"),
        (lambda p: p.chain(x, ("<", y), (">", t)), "a chain needs"),
        (lambda p: p.conclude(p.have(x >= 0)), "wrong side"),
        (lambda p: p.unless(p.use(tail, H=F), at=[h]), "h is not a member of F"),
        (lambda p: p.conclude(p.solve(p.use(tail, H=F), m, delta)), "states a plain bound"),
        (lambda p: p.trivial(by=p.solve(p.use(tail, H=F), m, delta)), "not trivial"),
        (lambda p: union_bound(p.have(Pr(E_hat(f) > 0) <= E(f)), f), "same bound for every f"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_reported_with_its_place(checked, derivation, message):
    with pytest.raises(InputError, match=rf"test_steps\.py:\d+: .*Lemma 9: .*{message}"):
        checked(tail, logarithm, deriving(derivation))
