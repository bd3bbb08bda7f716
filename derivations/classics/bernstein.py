"""Bernstein's inequality, for a function that is within b of its expectation."""

from sympy import Eq, exp, log, symbols

from symbounds.calculus import (
    E,
    Entry,
    Pr,
    Proof,
    corollary,
    function_class,
    lemma,
    m,
    mean,
    theorem,
)

from .exponential_moments import SIDES, tail_of
from .notation import (
    Cumulant,
    Variance,
    X,
    b,
    confidence,
    delta,
    deviates,
    epsilon,
    omega,
    s,
    sample,
    t,
    v,
)
from .sampling import both_tails, centred, cumulant, one_observation, variance

PAPER = "Bernstein"
low, high, x, y = symbols("low high x y")
f = function_class("F", low, high).member("f")
hypotheses = [high - E(f) <= b, E(f) - low <= b, Variance(f) <= v, b > 0, v > 0]
exponent = v * s**2 / (2 * (1 - b * s / 3))
decay = exp(-m * t**2 / (2 * v + 2 * b * t / 3))


@lemma(
    "bernstein",
    "Bernstein's bound on an exponential moment",
    cites=PAPER,
    given=[X <= b, Eq(mean(omega, X), 0), mean(omega, X**2) <= v, b > 0, s > 0, b * s < 3],
    states=mean(omega, exp(s * X)) <= exp(exponent),
)
def bernstein_lemma(proof: Proof) -> None:
    quadratic = exp(x) <= 1 + x + x**2 / (2 * (1 - y / 3))
    pointwise = proof.general(quadratic, [x <= y, 0 < y, y < 3], {x: s * X, y: s * b})
    linear = proof.have(proof.statement.lhs <= 1 + exponent, by=proof.average(pointwise, omega))
    larger = proof.general(1 + x <= exp(x), at={x: exponent})
    proof.conclude(proof.have(linear.relation.lhs <= larger.bound, by=[linear, larger]))


def one_tail(sign: int) -> Entry:
    @theorem(
        "bernstein",
        f"Bernstein's inequality for the {SIDES[sign]} tail",
        part=SIDES[sign],
        cites=PAPER,
        given=[hypotheses[sign < 0], *hypotheses[2:], t > 0, *sample],
        states=Pr(deviates(f, sign, t)) <= decay,
    )
    def derivation(proof: Proof) -> None:
        # This rate is not quite the best, but it gives the bound its simple form.
        rate = t / (v + b * t / 3)
        observed = [*proof.assume_all(one_observation(f)), proof.assume(variance(f))]
        moment = proof.use(bernstein_lemma, X=sign * centred(f), s=rate, by=observed)
        defined = proof.assume(cumulant(f, sign * rate))
        small = proof.have(Cumulant(sign * rate, f) <= moment.bound.exp, by=[moment, defined])
        proof.conclude(tail_of(proof, f, sign, t, small))

    return derivation


bernstein_upper, bernstein_lower = one_tail(1), one_tail(-1)


@theorem(
    "bernstein",
    "Bernstein's inequality",
    cites=PAPER,
    given=[*hypotheses, t > 0, *sample],
    states=Pr(deviates(f, 0, t)) <= 2 * decay,
    notes=["The width of the range always serves as b."],
)
def bernstein(proof: Proof) -> None:
    proof.conclude(both_tails(proof, proof.use(bernstein_upper), proof.use(bernstein_lower), f))


@corollary(
    "bernstein",
    "The sample size from Bernstein's inequality",
    given=[*hypotheses, *confidence],
    states=m >= (2 * v / epsilon**2 + 2 * b / (3 * epsilon)) * log(2 / delta),
    guarantees=Pr(deviates(f, 0, epsilon)) <= delta,
)
def bernstein_sample_size(proof: Proof) -> None:
    proof.conclude(proof.solve(proof.use(bernstein, t=epsilon), m, delta))
