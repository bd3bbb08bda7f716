"""Hoeffding's lemma and inequality, with the sample sizes for one function and a finite class."""

from sympy import Eq, Expr, exp, log, symbols

from symbounds.calculus import (
    E,
    Entry,
    Exists,
    Pr,
    Proof,
    Size,
    corollary,
    function_class,
    lemma,
    m,
    mean,
    theorem,
    union_bound,
)

from .exponential_moments import SIDES, best_rate, tail_of
from .notation import Cumulant, X, a, b, confidence, delta, deviates, epsilon, omega, s, sample, t
from .sampling import both_tails, centred, cumulant, one_observation

PAPER = "Hoeffding 1963"
p, u, x = symbols("p u x")
F = function_class("F", a, b)
f = F.member("f")
decay = exp(-2 * m * t**2 / (b - a) ** 2)


@lemma(
    "hoeffding",
    "Hoeffding's lemma",
    cites=PAPER,
    given=[a < b, a <= X, X <= b, Eq(mean(omega, X), 0)],
    states=mean(omega, exp(s * X)) <= exp(s**2 * (b - a) ** 2 / 8),
)
def hoeffding_lemma(proof: Proof) -> None:
    def chord(weight: Expr) -> Expr:
        return exp(x) * (1 - weight + weight * exp(u))

    unit, ends = [0 <= p, p <= 1], {x: s * a, u: s * (b - a)}
    convex = proof.general(exp(x + p * u) <= chord(p), unit, ends | {p: (X - a) / (b - a)})
    below = proof.have(exp(s * X) <= convex.bound, by=convex)
    inside = [proof.average(end, omega) for end in (a <= X, X <= b)]
    at_mean, in_logs = ends | {p: -a / (b - a)}, log(1 - p + p * exp(u)) <= p * u + u**2 / 8
    core = proof.general(in_logs, unit, at_mean, by=inside)
    raised = chord(p) <= exp(x + p * u + u**2 / 8)
    small = proof.general(raised, [in_logs], at_mean, by=core)
    averaged = proof.have(
        mean(omega, exp(s * X)) <= small.relation.lhs, proof.average(below, omega)
    )
    proof.conclude(proof.have(averaged.relation.lhs <= small.bound, by=[averaged, small]))


@lemma(
    "hoeffding",
    "Hoeffding's lemma for a bounded function",
    part="cumulant",
    cites=PAPER,
    given=[a < b],
    states=Cumulant(s, f) <= s**2 * (b - a) ** 2 / 8,
)
def hoeffding_cumulant(proof: Proof) -> None:
    observed = proof.assume_all(one_observation(f))
    moment = proof.use(hoeffding_lemma, X=centred(f), a=a - E(f), b=b - E(f), by=observed)
    defined = proof.assume(cumulant(f, s))
    proof.conclude(proof.have(Cumulant(s, f) <= moment.bound.exp, by=[moment, defined]))


def one_tail(sign: int) -> Entry:
    @theorem(
        "hoeffding",
        f"Hoeffding's inequality for the {SIDES[sign]} tail",
        part=SIDES[sign],
        cites=PAPER,
        given=[a < b, t > 0, *sample],
        states=Pr(deviates(f, sign, t)) <= decay,
    )
    def derivation(proof: Proof) -> None:
        rate = best_rate(proof.stated(hoeffding_cumulant) - s * t).factor()
        proof.conclude(tail_of(proof, f, sign, t, proof.use(hoeffding_cumulant, s=sign * rate)))

    return derivation


hoeffding_upper, hoeffding_lower = one_tail(1), one_tail(-1)


@theorem(
    "hoeffding",
    "Hoeffding's inequality for both tails",
    cites=PAPER,
    given=[a < b, t > 0, *sample],
    states=Pr(deviates(f, 0, t)) <= 2 * decay,
)
def hoeffding(proof: Proof) -> None:
    proof.conclude(both_tails(proof, proof.use(hoeffding_upper), proof.use(hoeffding_lower), f))


@corollary(
    "hoeffding",
    "The sample size from Hoeffding's inequality",
    given=[a < b, *confidence],
    states=m >= (b - a) ** 2 / (2 * epsilon**2) * log(2 / delta),
    guarantees=Pr(deviates(f, 0, epsilon)) <= delta,
)
def hoeffding_sample_size(proof: Proof) -> None:
    proof.conclude(proof.solve(proof.use(hoeffding, t=epsilon), m, delta))


@corollary(
    "hoeffding",
    "The sample size for uniform convergence on a finite class",
    part="finite",
    given=[F.being("finite"), a < b, *confidence],
    states=m >= (b - a) ** 2 / (2 * epsilon**2) * log(2 * Size(F) / delta),
    guarantees=Pr(Exists(f, deviates(f, 0, epsilon))) <= delta,
)
def finite_class_sample_size(proof: Proof) -> None:
    tail = proof.assume(union_bound(proof.use(hoeffding, t=epsilon), f))
    proof.conclude(proof.solve(tail, m, delta))
