"""`tighten` on derivations that are no part of a shipped source."""

import pytest
from sympy import Rational, S, exp, log, sqrt, symbols

import symbounds
from symbounds import InputError
from symbounds.calculus import (
    Cover,
    E,
    Exists,
    Pr,
    Source,
    Whole,
    assumption,
    choice,
    corollary,
    function_class,
    keep,
    lemma,
    m,
    sequence,
    sharper,
    theorem,
)
from symbounds.calculus.tightening.measures import coefficient, leading_term

x, s, n, a, b, epsilon, delta = symbols("x s n a b epsilon delta")
F = function_class("F", 0, 1)
strays = Exists(F.member("f"), E(F.member("f")) > epsilon)
QUARTER = Rational(1, 4)


def tighten(*entries, **options):
    return symbounds.tighten(
        symbounds.load(Source("paper", "A paper", entries))[entries[-1].key], **options
    )


def loose(*options):
    @lemma("1", "Loose", given=[x > 0], states=log(1 + x) <= 4 * x, options=options)
    def logarithm(proof, slope=2):
        proof.conclude(proof.have(log(1 + x) <= slope * x))

    return logarithm


def user_of(used, expects=None):
    @theorem("2", "Its user", given=[x > 0], states=log(1 + 3 * x) <= 12 * x)
    def user(proof):
        fact = proof.use(used, x=3 * x)
        if expects is not None:
            proof.have(fact.bound >= expects * x)
        proof.conclude(fact)

    return user


def test_a_derived_bound_is_carried_forward_and_a_sharper_form_is_taken():
    first = loose(sharper("The tangent", slope=1))
    found = tighten(first, user_of(first))
    assert (found.printed, found.tightened, found.status) == (12, 3, "proved")
    assert [(c.summary, c.constant) for c in found.changes] == [
        ("Carry the derived bound forward", pytest.approx(6)),
        ("The tangent", pytest.approx(3)),
    ]
    assert [result.stated for result in found.changed] == [x, 3 * x]
    assert (found.edition.name, found.before.stated) == ("tightened", 12 * x)


def test_a_sharper_form_that_is_false_is_set_aside_with_its_counterexample():
    first = loose(sharper("Too steep", slope=S.Half))
    found = tighten(first, user_of(first))
    assert (found.tightened, found.status) == (6, "proved")
    ((result, summary, why),) = found.unused
    assert (result.name, summary) == ("Lemma 1", "Too steep")
    assert "does not follow" in why
    assert "(at x = " in why


def test_a_lemma_stays_as_stated_if_its_user_needs_that_or_it_is_kept():
    first = loose()
    found = tighten(first, user_of(first, expects=12))
    assert (found.tightened, found.changes, found.status) == (12, (), "proved")
    assert "stays as it is" in found.note
    first = loose(keep("On purpose"))
    assert "nothing to choose" in tighten(first, user_of(first)).note


def young(*ranges, **changes):
    options = [choice("The weight", list(ranges), **changes)]

    @lemma("1", "Young", given=[x > 0], states=x <= 5 * x, options=options)
    def weighted(proof, s=S.One):
        proof.conclude(proof.have(x <= (s + 9 / (4 * s)) * x))

    return weighted


@pytest.mark.parametrize(
    ("option", "best", "constant"),
    [
        (young(s > 0), {"s": Rational(3, 2)}, 3),
        (young(s > 0, s <= Rational(5, 4)), {"s": Rational(5, 4)}, Rational(61, 20)),
        (young(n >= 1, Whole(n), s=n), {"n": 2}, Rational(25, 8)),
    ],
)
def test_a_choice_is_optimised_within_its_range_and_rounded(option, best, constant):
    found = tighten(option)
    assert (found.changes[-1].values, found.tightened) == (best, constant)


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: tighten(young(s > 0, s < x)), "x is a parameter of Lemma 1"),
        (lambda: tighten(young(n > 0)), "n is in no change"),
        (lambda: tighten(young(n > 0, t=n)), "no 't' to change"),
        (lambda: tighten(young(s > 1, s < 0)), "no numbers were found in the ranges"),
        (lambda: young(s > 0.5), "no range of a choice"),
        (lambda: young(), "takes words and ranges"),
        (lambda: sharper("Nothing"), "takes words and changes"),
        (lambda: lemma("1", "", states=x <= 1, options=[s > 0]), "is a list of"),
        (lambda: tighten(young(s > 0), finer="1/2"), "at least 1"),
    ],
)
def test_a_bad_declaration_is_named(declare, message):
    with pytest.raises(InputError, match=message):
        declare()


def test_a_bad_option_is_reported_with_its_file_and_line():
    with pytest.raises(InputError, match=r"test_tighten\.py:\d+: the choice n"):
        tighten(young(n > 0))


covered = theorem(
    "1",
    "A scale and a rate share the accuracy",
    cites="someone",
    given=[a > 0, b > 0, a + b <= epsilon, m >= 1],
    states=Pr(strays) <= Cover(a, F, m) * exp(-b * m),
)


@corollary(
    "2",
    "A sample size",
    given=[epsilon > 0, 0 < delta, delta < 1, m >= 1],
    states=m >= 4 / epsilon * (log(Cover(epsilon / 4, F, m)) + log(1 / delta)),
    guarantees=Pr(strays) <= delta,
    options=[choice("The split", [0 < s, s < 1], scale=s, rate=1 - s)],
)
def sample_size(proof, scale=QUARTER, rate=QUARTER):
    proof.conclude(proof.solve(proof.use(covered, a=scale * epsilon, b=rate * epsilon), m, delta))


def test_the_scale_is_no_finer_unless_that_is_allowed_and_then_the_cost_is_shown():
    found = tighten(covered, sample_size)
    assert (found.tightened, found.no_worse) == (Rational(4, 3), "proved")
    assert found.statement.has(Cover(epsilon / 4, F, m))
    found = tighten(covered, sample_size, finer=2)
    assert (found.tightened, found.no_worse) == (Rational(8, 7), "refuted")
    assert found.statement.has(Cover(epsilon / 8, F, m))


def test_a_constant_is_not_bought_with_a_larger_term_elsewhere():
    options = [sharper("Trade", bound=x / 2 + S.One)]

    @lemma("1", "A trade", given=[x > 0], states=log(1 + x) <= x, options=options)
    def traded(proof, bound=x):
        proof.conclude(proof.have(log(1 + x) <= bound))

    found = tighten(traded)
    assert (found.statement, found.changes) == (traded.states, ())


def test_the_kernel_refuses_a_cost_that_no_sampled_point_shows():
    dent = 3 * (1 - 100 * abs(x - 7) + abs(1 - 100 * abs(x - 7)))  # positive only near 7

    @lemma(
        "1", "A dent", given=[x > 0], states=x <= 3 * x / 2, options=[sharper("", bound=x + dent)]
    )
    def dented(proof, bound=3 * x / 2):
        proof.conclude(proof.have(x <= bound))

    found = tighten(dented)
    assert found.statement == dented.states
    assert "no worse is refuted" in found.unused[0][2]


@pytest.mark.parametrize(
    ("bound", "constant"),
    [
        (7 / epsilon * (3 / epsilon * log(Cover(epsilon / 5, F, m)) + log(6 / delta)), 21),
        (6 * Cover(epsilon / 5, F, m) * exp(-m * epsilon**2 / 32), 32),
        (2 * exp(-m * epsilon / 8) + exp(-m * epsilon / 9), 9),
    ],
)
def test_the_leading_constant(bound, constant):
    assert coefficient(leading_term(bound, x <= bound)) == constant


@pytest.mark.parametrize(
    ("new", "constant"), [(x * log(x**10) / 10, 1), (x * log(x) / 3 + x * log(2 * x) / 3, S(2) / 3)]
)
def test_a_constant_cannot_hide_in_a_power_or_a_second_term(new, constant):
    assert leading_term(new, a <= x * log(3 * x)) == constant * x


def test_a_step_size_balances_both_terms_of_a_regret():
    regret, given, rate = sequence("R")(x), [n >= 2, x >= 1], sqrt(log(n) / x)
    hedge = lemma(
        "1", "", cites="A", given=[s > 0, *given], states=regret <= log(n) / s + s * x / 8
    )
    options = [choice("A number", [s > 0]), choice("A factor", [a > 0], s=a * rate)]

    @theorem("2", "", given=given, states=regret <= 2 * sqrt(x * log(n)), options=options)
    def tuned(proof, s=rate):
        proof.conclude(proof.use(hedge, s=s))

    found = tighten(hedge, tuned)
    assert 1 / sqrt(2) <= found.tightened < 0.708
    assert found.result.stated == found.tightened * sqrt(x * log(n))
    assert "choose a factor" in found.unused[0][2]


def test_a_confidence_is_measured_by_its_tail_and_no_gap_buys_a_constant():
    def likely(c):
        return Pr(E(F.member("f")) <= epsilon) >= 1 - 2 * exp(-m / c)

    known = lemma("1", "", cites="A", given=[m >= 1], states=likely(4))
    hope = assumption("hope", gap=True)(lambda: likely(1))

    @theorem("2", "", given=[m >= 1], states=likely(8), options=[sharper("Hope", hoping=True)])
    def user(proof, hoping=False):
        proof.conclude(proof.assume(hope()) if hoping else proof.use(known))

    found = tighten(known, user)
    assert (found.printed, found.tightened, found.status) == (8, 4, "conditional")
    assert found.unused[0][2] == "it rests on the gap 'hope'"
