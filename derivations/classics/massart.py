"""Massart's lemma on the Rademacher complexity of finitely many vectors, and with Sauer's."""

from sympy import E as e
from sympy import Eq, Expr, Rel, cosh, exp, log, sqrt, symbols

from symbounds.calculus import (
    Fact,
    Inference,
    Proof,
    Size,
    assumption,
    corollary,
    index,
    lemma,
    m,
    mean,
    sequence,
    total,
)

from .exponential_moments import best_rate
from .notation import F, Growth, Rademacher, Radius, d, epsilon, omega, r, s, sample
from .sauer import sauer

PAPER = "Massart 2000"
n, x = symbols("n x")
N, complexity = Growth(m, F), Rademacher(m, F)
# On some m points: a function's value at the i-th; for the signs omega, the sum of its values
# times the signs; and the largest such sum in the class.
i = index("i", size=m)
value, signed, largest = sequence("value")(i), sequence("signed")(omega), sequence("largest")(omega)
hypotheses = [Radius(m, F) <= r, r > 0, *sample]


@assumption("radius")
def within_radius() -> Rel:
    """By definition, the mean square of a function on m points is at most the squared radius."""
    return mean(i, value**2) <= Radius(m, F) ** 2


@assumption("independent signs")
def independent_signs() -> Rel:
    """The mean of exp(s * sum of sign_i value_i) is the product of cosh(s * value_i)."""
    return Eq(mean(omega, exp(s * signed)), exp(total(i, log(cosh(s * value)))))


@assumption("largest term")
def largest_term(each: Fact) -> Inference:
    """The largest of N positive terms is at most their sum, and a class gives at most
    N = growth(m, F) vectors."""
    bounded = mean(omega, exp(s * signed)) <= each.bound
    return Inference([mean(omega, exp(s * largest)) <= N * each.bound], [bounded])


@assumption("any points")
def on_any_points(here: Fact) -> Inference:
    """The m points were arbitrary, so a bound on them bounds the supremum."""
    return Inference([complexity <= here.bound], [mean(omega, largest) / m <= here.bound])


def at_rate(rate: Expr) -> Expr:
    return log(N) / (rate * m) + rate * r**2 / 2


@lemma(
    "massart",
    "Massart's lemma at any rate",
    part="rate",
    cites=PAPER,
    given=[*hypotheses, s > 0],
    states=complexity <= at_rate(s),
)
def massart_at_rate(proof: Proof) -> None:
    gaussian = proof.average(proof.general(log(cosh(x)) <= x**2 / 2, at={x: s * value}), i)
    product, radius = proof.assume(independent_signs()), proof.assume(within_radius())
    small = proof.have(product.bound.exp <= m * s**2 * r**2 / 2, by=[gaussian, radius])
    each = proof.have(product.relation.lhs <= exp(small.bound), by=[product, small])
    every, convex = proof.assume(largest_term(each)), proof.jensen(exp, s * largest, omega)
    here = proof.have(mean(omega, largest) / m <= at_rate(s), by=[every, convex])
    proof.conclude(proof.assume(on_any_points(here)))


@lemma(
    "massart",
    "Massart's lemma",
    cites=PAPER,
    given=hypotheses,
    states=complexity <= r * sqrt(2 * log(N) / m),
    notes=["The vectors have the Euclidean length r*sqrt(m) at most."],
)
def massart(proof: Proof) -> None:
    single = proof.case(N <= 1)
    slow = single.suppose(s > 0)
    small = slow.have(complexity <= s * r**2 / 2, by=slow.use(massart_at_rate))
    single.trivial(by=single.let_vanish(small, s))
    proof.conclude(proof.use(massart_at_rate, s=best_rate(proof.stated(massart_at_rate))))


@assumption("restriction")
def restriction() -> Inference:
    """A finite class gives no more vectors of values than it has functions."""
    return Inference([N <= Size(F)], [F.being("finite")])


@corollary(
    "massart",
    "The sample size for a small Rademacher complexity of a finite class",
    given=[F.being("finite"), *hypotheses, epsilon > 0],
    states=m >= 2 * r**2 * log(Size(F)) / epsilon**2,
    guarantees=complexity <= epsilon,
)
def massart_sample_size(proof: Proof) -> None:
    bound = proof.weaken(proof.use(massart), by=proof.assume(restriction()))
    proof.conclude(proof.solve(bound, m, epsilon))


@corollary(
    "sauer",
    "The Rademacher complexity of a class of VC dimension d",
    given=[*sauer.given, *hypotheses[:2]],
    states=complexity <= r * sqrt(2 * d * log(e * m / d) / m),
)
def vc_complexity(proof: Proof) -> None:
    below = [n >= 1, x > 0, n <= x**d]
    few = proof.general(log(n) <= d * log(x), below, {n: N, x: e * m / d}, by=proof.use(sauer))
    proof.conclude(proof.weaken(proof.use(massart), by=few))


@corollary(
    "sauer",
    "The sample size for a small Rademacher complexity at VC dimension d",
    part="size",
    given=[*vc_complexity.given, 0 < epsilon, epsilon <= r],
    states=m >= 4 * d * r**2 / epsilon**2 * log(4 * r**2 / epsilon**2),
    guarantees=complexity <= epsilon,
)
def vc_sample_size(proof: Proof) -> None:
    # A tangent to the logarithm takes m out of it.
    slope = epsilon**2 / (4 * r**2)
    tangent = proof.general(log(e * x) <= s * x + log(1 / s), [x > 0, s > 0], {x: m / d, s: slope})
    proof.conclude(proof.solve(proof.weaken(proof.use(vc_complexity), by=tangent), m, epsilon))
