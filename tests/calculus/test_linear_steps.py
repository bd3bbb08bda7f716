"""Steps on vectors, means, integrals and statements: each says yes, and each says no."""

import pytest
import sympy
from sympy import Eq, cos, exp, log, oo, sin, sqrt

from symbounds import InputError
from symbounds.calculus import (
    Whole,
    all_of,
    assumption,
    holds,
    implies,
    index,
    inner,
    integral,
    lemma,
    m,
    mean,
    named,
    norm,
    quadrature,
    relation,
    sequence,
    threshold,
    total,
    vector,
)
from symbounds.calculus.formulas.printing import latex, text

a, b, c, k, n, t, x = sympy.symbols("a b c k n t x")
i, j = index("i", size=m), index("j")
f, g, s = sequence("f")(i), sequence("g")(i), sequence("s")
u, v, w = vector("u"), vector("v"), vector("w", j)
SAMPLE = [m >= 1, Whole(m)]


@pytest.fixture
def verdict(checked):
    """The worst verdict on the steps that a function takes."""

    def run(steps, *given, using=()):
        @lemma("1", "A lemma", given=given, states=holds("it is so"))
        def entry(proof):
            steps(proof)
            proof.conclude(proof.assume(assumption("so")(lambda: holds("it is so"))()))

        verdicts = {step.verdict for step in checked(*using, entry).steps}
        return next(v for v in ("ill-defined", "refuted", "unknown", "proved") if v in verdicts)

    return run


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        (Eq(norm(u + v) ** 2 + norm(u - v) ** 2, 2 * norm(u) ** 2 + 2 * norm(v) ** 2), "proved"),
        (Eq(inner(a * u + v, v), a * inner(v, u) + norm(v) ** 2), "proved"),
        (Eq(norm(u - v), norm(v - u)), "proved"),
        (Eq(inner(named("d", u - v) + v, v), inner(u, v)), "proved"),
        (Eq(inner(named("d", u - v), v), inner(named("d", u + v), v)), "refuted"),
        (norm(named("d", u / a)) >= 0, "ill-defined"),
        (Eq(mean(j, inner(a * w - u, v)), inner(a * mean(j, w) - u, v)), "proved"),
        (
            Eq(mean(j, norm(w - mean(j, w)) ** 2), mean(j, norm(w) ** 2) - norm(mean(j, w)) ** 2),
            "proved",
        ),
        (Eq(mean(i, (f - a) ** 2), mean(i, f**2) - 2 * a * mean(i, f) + a**2), "proved"),
        (Eq(total(i, f + 1), total(i, f) + m), "proved"),
        (Eq(mean(i, mean(j, s(i, j))), mean(j, mean(i, s(i, j)))), "proved"),
        (Eq(norm(u + v) ** 2, norm(u) ** 2 + norm(v) ** 2), "refuted"),
        (Eq(inner(u, v) ** 2, norm(u) ** 2 * norm(v) ** 2), "refuted"),  # true on a line
        (Eq(mean(i, f * g), mean(i, f) * mean(i, g)), "refuted"),  # true on one point
        (Eq(mean(j, norm(w) ** 2), norm(mean(j, w)) ** 2), "refuted"),
        (Eq(total(i, f), mean(i, f)), "refuted"),
        (f <= mean(i, f), "refuted"),
        # True, but only a Gram matrix that is not positive semidefinite breaks their expansions.
        (2 * inner(u, v) <= norm(u) ** 2 + norm(v) ** 2, "unknown"),
        (mean(i, f) ** 2 <= mean(i, f**2), "unknown"),
        (norm(u / a) >= 0, "ill-defined"),
        (Eq(mean(i, log(f) + 1), mean(i, log(f)) + 1), "ill-defined"),
        (Eq(integral(x, x, 0, 1), sympy.S.Half), "unknown"),
    ],
    ids=lambda value: text(value),
)
def test_linearity(verdict, goal, expected):
    assert verdict(lambda proof: proof.have(goal), *SAMPLE) == expected


@pytest.mark.parametrize("goal", [norm(u * v) >= 0, norm(u + 1) >= 0, u >= 0, mean(j, w) >= 0])
def test_vectors_are_no_numbers(verdict, goal):
    with pytest.raises(InputError):
        verdict(lambda proof: proof.have(goal))


@pytest.mark.parametrize(("factor", "expected"), [(2, "proved"), (1, "refuted")])
def test_inequalities_on_request(verdict, factor, expected):
    given = [norm(u) <= 1, norm(v) <= 1]
    assert expected == verdict(
        lambda p: p.have(2 * inner(u, v) <= factor, by=p.cauchy_schwarz(u, v)), *given
    )
    assert expected == verdict(lambda p: p.have(norm(u - v) <= factor, p.triangle(u, -v)), *given)
    assert expected == verdict(
        lambda p: p.have(2 * mean(i, f * g) <= factor, by=p.cauchy_schwarz(f, g, over=i)),
        mean(i, f**2) <= 1,
        mean(i, g**2) <= 1,
    )
    assert expected == verdict(
        lambda p: p.average(abs(f**2 - g**2) <= factor * abs(f - g), i), abs(f) <= 1, abs(g) <= 1
    )


def test_jensen(verdict):
    assert verdict(lambda p: p.jensen(abs, f, i)) == "proved"
    assert verdict(lambda p: p.jensen(lambda y: y**2, f - g, i)) == "proved"
    assert verdict(lambda p: p.jensen(exp, f, i)) == "proved"
    assert verdict(lambda p: p.jensen(lambda y: y**2, f, i, concave=True)) == "refuted"


def test_a_point_is_not_split_into_cases(verdict):
    with pytest.raises(InputError, match="every i"):
        verdict(lambda proof: proof.case(f >= 0))


def test_a_constant_is_not_replaced_by_a_term(verdict):
    pulled = lemma("2", "Constants", cites="anyone", states=Eq(mean(i, a * f), a * mean(i, f)))
    assert verdict(lambda p: p.use(pulled, f=g**2 + 1, a=2), using=[pulled]) == "proved"
    assert verdict(lambda p: p.use(pulled, a=1 / b), using=[pulled]) == "ill-defined"
    with pytest.raises(InputError, match="does not depend on i"):
        verdict(lambda p: p.use(pulled, a=g), using=[pulled])


@pytest.mark.parametrize(
    ("first", "bound", "expected"),
    [(1, 1 / n, "proved"), (2, 1 / n, "refuted"), (1, 1 / n**2, "refuted")],
)
def test_induction(verdict, first, bound, expected):
    shrinks = implies([n >= 2], s(n) <= s(n - 1) * (n - 1) / n, for_all=[n])

    def steps(proof):
        step = proof.induction(s(n) <= bound, n)
        every = step.conclude(step=step.apply(shrinks))
        proof.apply(every, n=k)

    assert verdict(steps, s(1) <= first, shrinks, Whole(k), k >= 1) == expected


def test_what_is_supposed_stays_supposed(verdict):
    with pytest.raises(InputError, match="already in use"):
        verdict(lambda p: p.induction(s(n) <= 1, n), n <= 1)
    with pytest.raises(InputError, match="already in use"):
        verdict(lambda p: p.have(implies([], x > 0, for_all=[x])), x > 0)
    with pytest.raises(InputError, match="may fail"):
        verdict(lambda p: p.have(s(n - 1) <= 1, by=p.induction(s(n) <= 1, n).previous))
    with pytest.raises(InputError, match="not an implication that is known"):
        verdict(lambda p: p.apply(all_of(x > 0)))


def test_implications(verdict):
    first, second = holds("{0} is small", a), holds("{0} is tiny", a)
    step = assumption("step")(lambda: implies(first, second))

    def steps(goal):
        def take(proof):
            inside = proof.suppose(first)
            proof.have(goal, by=inside.apply(inside.assume(step())))

        return take

    assert verdict(steps(implies(first, second))) == "proved"
    assert verdict(steps(all_of(second))) == "refuted"
    assert verdict(lambda p: p.apply(p.assume(step()))) == "refuted"
    assert verdict(lambda p: p.have(implies(x > 1, [x > 0, x**2 > x], for_all=[x]))) == "proved"
    assert verdict(lambda p: p.have(implies(x > 0, [x > 0, x**2 > x], for_all=[x]))) == "refuted"
    with pytest.raises(InputError, match="prove it"):
        verdict(lambda p: p.assume(assumption("no")(lambda: implies(first, x > 0))()))


def test_a_bound_name_is_not_captured(verdict):
    above = implies([], implies(x > a, s(x) > 0, for_all=[x]), for_all=[a])
    with pytest.raises(InputError, match="is bound"):
        verdict(lambda p: p.apply(above, a=x - 1), above)


def test_a_general_relation(verdict):
    def steps(given, value):
        return lambda p: p.general(log(x) > 0, given, at={x: value})

    assert verdict(steps([x > 1], 1 + a), a > 0) == "proved"
    assert verdict(steps([x > 1], a), a > 0) == "refuted"
    assert verdict(steps([x > 0], 2), x > 1) == "refuted"


def test_limits(verdict):
    def steps(side, goal):
        def take(proof):
            near = proof.suppose(x > 0).apply(implies(x > 0, a < side, for_all=[x]))
            proof.have(goal, by=proof.let_vanish(near, x))

        return take, implies(x > 0, a < side, for_all=[x])

    assert verdict(*steps(b * x, a <= 0)) == "proved"
    assert verdict(*steps(b * x, a < 0)) == "refuted"
    for side in (sympy.ceiling(x), s(x)):
        with pytest.raises(InputError, match="polynomial"):
            verdict(*steps(side, a <= 0))


SIGMOID = integral(abs(threshold(t) - 1 / (1 + exp(-a * t))), t, -oo, oo)


def test_the_sigmoid_integral(verdict):
    def steps(proof):
        left, right = log(1 + exp(a * t)) / a, -log(1 + exp(-a * t)) / a
        value = proof.integrate(SIGMOID, left, 0, right, tail=1 / a**2)
        proof.have(Eq(SIGMOID, 2 * log(2) / a), by=value)

    assert verdict(steps, a > 0) == "proved"


@pytest.mark.parametrize(
    ("area", "pieces", "tail", "expected"),
    [
        (integral(-sin(b + t) * threshold(x - t), t, -1, 1), (cos(b + t), x, 0), None, "proved"),
        (integral(sin(t), t, 0, 1), (cos(t),), None, "refuted"),
        (integral(1 / t**2, t, -1, 1), (-1 / t,), None, "ill-defined"),
        (integral(1 / t**2, t, -1, 1), (-1 / t, 0, -1 / t), None, "ill-defined"),
        (integral(t, t, 0, 1), (t**2 / 2, 2, t**2 / 2), None, "refuted"),
        (integral(1 / t**2, t, 1, oo), (-1 / t,), 1, "proved"),
        (integral(1 / t**2, t, 1, oo), (1 - 1 / t,), 1, "refuted"),
        (integral(1 / t, t, 1, oo), (log(t),), 100, "refuted"),
    ],
)
def test_antiderivatives(verdict, area, pieces, tail, expected):
    assert verdict(lambda p: p.integrate(area, *pieces, tail=tail), abs(x) <= 1) == expected


def test_what_cannot_be_integrated(verdict):
    area = integral(0, t, 0, 2)
    for function, message in ((sympy.floor(t), "cannot differentiate"), (s(t), "opaque")):
        with pytest.raises(InputError, match=message):
            verdict(lambda p, function=function: p.integrate(area, function))
    with pytest.raises(InputError, match="already in use"):
        verdict(lambda p: p.integrate(area, 0), t > 5)
    with pytest.raises(InputError, match="needs `tail`"):
        verdict(lambda p: p.integrate(integral(0, t, 0, oo), 0))


@pytest.mark.parametrize(
    ("integrand", "low", "expected"),
    [(sin(t) * exp(-t), 0, "proved"), (2 * exp(-t), 0, "refuted"), (exp(-t), -1, "refuted")],
)
def test_comparing_integrals(verdict, integrand, low, expected):
    small, large = integral(integrand, t, low, 3), integral(exp(-t), t, 0, oo)
    assert verdict(lambda p: p.compare_integrals(small, large)) == expected


def test_quadrature_is_shown_and_can_object():
    bell = integral(exp(-a * t**2), t, -oo, oo)
    assert "1.25331413731550" in quadrature(bell, sqrt(sympy.pi / a), a=2).assumption.text
    with pytest.raises(InputError, match="quadrature gives"):
        quadrature(bell, sqrt(sympy.pi) / a, a=2)
    with pytest.raises(InputError, match="needs a number"):
        quadrature(bell, 1)


def test_printing():
    rule = implies(holds("{0} is 5% off", a), relation(norm(u - v), "<=", mean(i, f)), for_all=[a])
    assert text(rule) == "for all a: if a is 5% off then ||u - v|| <= mean_i[f(i)]"
    assert r"\text{ is 5\% off}" in latex(rule)
    assert r"\mathbf{E}_{i}\left[{f}_{i}\right]" in latex(rule)


@pytest.mark.parametrize(("least", "expected"), [(4, "proved"), (3, "refuted")])
def test_meeting_a_condition(verdict, least, expected):
    enough = lemma("2", "Enough", cites="anyone", states=m >= 4, guarantees=s(m) <= 1)
    assert verdict(lambda p: p.meet(p.use(enough)), m >= least, using=[enough]) == expected


@pytest.mark.parametrize(("value", "expected"), [(1, "proved"), (3, "refuted"), (-1, "refuted")])
def test_denying_an_implication(verdict, value, expected):
    denial = relation(implies(a > 0, a > 2).lhs, "<", 1)
    assert verdict(lambda p: p.have(denial), Eq(a, value)) == expected


def test_a_witness_is_made_of_coordinates(checked):
    @lemma("1", "Too strong", given=[norm(u) <= 1, norm(v) <= 1], states=norm(u + v) ** 2 <= 2)
    def entry(proof):
        proof.conclude(proof.have(proof.statement))

    ((_, settled),) = checked(entry).steps[0].outcomes
    assert {text(name) for name in settled.witness} == {"u[1]", "v[1]"}
