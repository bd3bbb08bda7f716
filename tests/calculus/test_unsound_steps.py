"""Derivations of false statements, each of which must be refused or fail."""

import pytest
import sympy
from sympy import Rational

from symbounds import InputError
from symbounds.calculus import (
    E,
    E_hat,
    Exists,
    Opaque,
    Pr,
    Size,
    assumption,
    function_class,
    implies,
    index,
    infima,
    integral,
    lemma,
    m,
    mean,
    opt,
    opt_hat,
    relation,
    sequence,
    union_bound,
)

c, t, x, y = sympy.symbols("c t x y")
F, half = function_class("F", 0, 1), Rational(1, 2)
f, s = F.member("f"), sequence("s")
strays = E_hat(f) > half
one_function = lemma("1", "One function", cites="A", states=Pr(strays) <= half)


def test_a_tail_for_one_function_says_nothing_of_all(checked):
    @lemma("2", "No union bound", states=Pr(Exists(f, strays)) <= half)
    def entry(proof):
        proof.conclude(proof.unless(proof.use(one_function)).excludes(Exists(f, strays)))

    with pytest.raises(InputError, match="already in use"):
        checked(one_function, entry)


@assumption("the learner's choice")
def well_chosen(conclusion):
    """The learner chooses f so that this holds."""
    return conclusion


@lemma("3", "The learner", states=Pr(strays) <= half)
def learner(proof):
    proof.conclude(proof.assume(well_chosen(proof.statement)))


@lemma("4", "The learner again", states=Pr(strays) <= half)
def learner_again(proof):
    proof.conclude(proof.use(learner))


@lemma("5", "Any function", states=Pr(strays) <= half)
def any_function(proof):
    proof.conclude(proof.use(one_function))


own_size = lemma("6", "Own size", cites="A", states=m >= E(f), guarantees=Pr(strays) <= half)
small_mean = lemma("7", "Small", cites="A", given=[E(f) <= 0], states=Pr(strays) <= half)
tails = one_function, learner, learner_again, any_function, own_size, small_mean


def union_of(tail, given=()):
    @lemma("9", "A union", given=given, states=Pr(Exists(f, strays)) <= Size(F) / 2)
    def entry(proof):
        proof.conclude(proof.assume(union_bound(tail(proof), f)))

    return entry


@pytest.mark.parametrize(
    ("tail", "given", "reason"),
    [
        (lambda p: p.use(own_size), [], r"m >= E\[f\] is supposed"),
        (lambda p: p.use(small_mean), [E(f) <= 0], r"E\[f\] <= 0 is supposed"),
        (lambda p: p.assume(well_chosen(Pr(strays) <= half)), [], "is assumed of it"),
        (lambda p: p.use(learner_again), [], "in Lemma 4, in Lemma 3, .* is assumed of it"),
    ],
)
def test_a_union_bound_needs_a_tail_for_every_function(checked, tail, given, reason):
    with pytest.raises(InputError, match=reason):
        checked(*tails, union_of(tail, given))


def test_a_union_bound_takes_a_tail_that_is_derived_for_any_function(checked):
    assert checked(*tails, union_of(lambda p: p.use(any_function))).status == "conditional"


apart = abs(E_hat(f) - E(f)) > t
near = abs(E_hat(f) - E(f)) <= t


@pytest.mark.parametrize(
    "attempt",
    [
        lambda p: p.suppose(near).assume(infima(f, t)),
        lambda p: p.assume(infima(f, t), by=p.assume(well_chosen(near))),
        lambda p: p.unless(p.have(Pr(apart) <= 1)).assume(infima(f, t)),
    ],
)
def test_one_close_function_does_not_bring_the_infima_close(checked, attempt):
    entry = lemma("1", "Infima", states=abs(opt_hat(F) - opt(F)) <= t)(attempt)
    with pytest.raises(InputError, match="arbitrary member of F, and f is not one"):
        checked(entry)


def test_a_reason_for_a_solution_cannot_suppose_more_than_the_solution(checked):
    decays = lemma("1", "Decay", cites="A", given=[m > 0], states=Pr(strays) <= 1 / m)

    @lemma("2", "Size", given=[m > 0], states=m >= 2, guarantees=Pr(strays) <= half)
    def entry(proof):
        reason = proof.suppose(m >= 3).have(1 / m < half)
        proof.conclude(proof.solve(proof.use(decays), m, half, by=reason))

    assert checked(decays, entry).own_status == "unsupported"


def test_a_class_is_not_one_of_its_members():
    with pytest.raises(InputError, match="F is a class"):
        infima(F, t)


def test_a_parameter_of_an_event_cannot_depend_on_the_sample(checked):
    no_atom = lemma("1", "No atom", cites="A", states=Pr(relation(E_hat(f), "=", x)) <= 0)

    @lemma("2", "A sure event", states=Pr(relation(E_hat(f), "=", E_hat(f))) <= 0)
    def entry(proof):
        proof.conclude(proof.use(no_atom, x=E_hat(f)))

    with pytest.raises(InputError, match="may depend on the sample"):
        checked(no_atom, entry)


def test_one_sample_does_not_meet_a_hypothesis_on_all(checked):
    @lemma("2", "Never", given=[E_hat(f) <= half], states=Pr(strays) <= 0)
    def never(proof):
        proof.conclude(proof.never(strays))

    @lemma("3", "A sure event", states=Pr(Pr(strays) > 0) <= half)
    def entry(proof):
        good = proof.unless(proof.use(one_function))
        proof.conclude(good.excludes(Pr(strays) > 0, by=good.use(never)))

    with pytest.raises(InputError, match="every sample"):
        checked(one_function, never, entry)


def test_an_inequation_cannot_be_weakened(checked):
    @lemma("1", "Apart", given=[relation(x, "!=", s(1)), s(1) >= y], states=abs(x - y) > 0)
    def entry(proof):
        apart = proof.weaken(proof.have(relation(x, "!=", s(1))), proof.have(s(1) >= y))
        proof.conclude(proof.have(abs(x - y) > 0, by=apart))

    with pytest.raises(InputError, match="states no bound"):
        checked(entry)


def test_only_a_symbol_can_vanish(checked):
    small = s(1) + half

    @lemma("1", "A limit", states=s(1) <= 0)
    def entry(proof):
        near = proof.suppose(relation(small, ">", 0)).have(relation(s(1), "<=", small))
        proof.conclude(proof.let_vanish(near, small))

    with pytest.raises(InputError, match="only a symbol"):
        checked(entry)


def test_a_condition_cannot_hold_the_variable_of_integration(checked):
    large = lemma("1", "Large", cites="A", states=t >= 1, guarantees=t >= 1)
    area = integral(abs(t), t, -1, 2)

    @lemma("2", "Too little area", states=t >= 1, guarantees=area <= 2)
    def entry(proof):
        proof.conclude(proof.integrate(area, t**2 / 2, by=proof.use(large)))

    with pytest.raises(InputError, match="already in use"):
        checked(large, entry)


def test_a_premise_at_one_point_is_no_premise_at_every_point(checked):
    i = index("i")
    a, rule = s(i), implies(x > 0, y > 0)
    tollens = lemma("1", "Modus tollens", cites="A", given=[rule, y <= 0], states=x <= 0)

    @lemma("2", "A mean bounds each term", given=[mean(i, a) <= 0], states=a <= 0)
    def entry(proof):
        positive = proof.suppose(a > 0).average(a > 0, i)
        shown = proof.have(implies(a > 0, mean(i, a) > 0), by=positive)
        proof.conclude(proof.use(tollens, x=a, y=mean(i, a), by=shown))

    with pytest.raises(InputError, match="premise"):
        checked(tollens, entry)


class Share(Opaque):
    name, text, latex = "share", "share({0})", "share({0})"

    def domain(self):
        return [self.args[0] > 0]

    def facts(self):
        return [self > 0, self <= self.args[0]]


@pytest.mark.parametrize("value", [Share(c), E(f / c)])
def test_the_facts_on_a_value_do_not_show_that_it_exists(checked, value):
    def verdicts(*given):
        @lemma("1", "A sign", given=given, states=relation(value + c, ">", value))
        def entry(proof):
            proof.conclude(proof.have(proof.statement))

        return {step.verdict for step in checked(entry).steps}

    assert "refuted" in verdicts()
    assert verdicts(c > 1) == {"proved"}


minimises, level = relation(E_hat(f), "=", opt_hat(F)), Pr(E_hat(f) > t) <= half
any_level = lemma("10", "Any level", cites="A", states=level)


@pytest.mark.parametrize(
    ("given", "assumed"),
    [
        ([minimises], []),
        ([E_hat(f) <= 0], []),
        ([sympy.Eq(t, opt_hat(F))], []),
        ([sympy.Eq(2 * t, opt_hat(F))], []),
        ([sympy.Eq(t, 2 * x), sympy.Eq(x, y / 2), sympy.Eq(y, opt_hat(F))], []),
        ([sympy.Eq(t, E(F.member("g"))), E_hat(F.member("g")) <= 0], []),
        ([], [minimises]),
    ],
)
def test_a_tail_for_what_is_fixed_does_not_serve_what_the_sample_chooses(checked, given, assumed):
    @lemma("2", "Chosen", given=given, states=level)
    def entry(proof):
        tail = proof.use(any_level)
        proof.conclude(tail, by=[proof.assume(well_chosen(fact)) for fact in assumed])

    with pytest.raises(InputError, match=r"Lemma 10 needs [ft] fixed before the sample"):
        checked(any_level, entry)


chosen = F.member("chosen")
uniform = lemma("11", "Uniform", cites="A", states=Pr(Exists(f, strays)) <= half / 2)


@pytest.mark.parametrize(
    ("tail", "states", "follows"),
    [
        (one_function, Pr(2 * E_hat(f) > 1) <= half, True),
        (one_function, Pr(E_hat(f) >= half) <= half, False),
        (one_function, Pr(E_hat(chosen) > half) <= half, False),
        (one_function, Pr(Exists(f, strays)) <= half, False),
        (one_function, Pr(E_hat(f) <= half) >= half, True),
        (one_function, Pr(E_hat(f) < half) >= half, False),
        (one_function, Pr(E_hat(f) <= half) > half, False),
        (one_function, Pr(1 / E_hat(f) >= 2) >= half, False),
        (uniform, Pr(Exists(chosen, E_hat(chosen) >= 1)) <= half / 2, True),
        (uniform, Pr(E_hat(chosen) <= half) >= 3 * half / 2, True),
        (uniform, Pr(E_hat(chosen) <= half) >= Rational(4, 5), False),
    ],
)
def test_a_conclusion_may_state_another_event_only_if_it_follows(checked, tail, states, follows):
    entry = lemma("2", "Restated", states=states)(lambda proof: proof.conclude(proof.use(tail)))
    assert checked(tail, entry).status == ("conditional" if follows else "unsupported")
