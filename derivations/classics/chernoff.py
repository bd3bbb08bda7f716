"""Chernoff's bounds on the relative deviation of a function into [0, 1], whose expectation is p."""

from sympy import Eq, Expr, exp, log, symbols

from symbounds.calculus import (
    E,
    Entry,
    Pr,
    Proof,
    corollary,
    function_class,
    lemma,
    m,
    theorem,
)

from .exponential_moments import SIDES, best_rate, tail_of
from .notation import Cumulant, confidence, delta, deviates, epsilon, omega, s, sample, t
from .sampling import both_tails, centred, cumulant, one_observation

PAPER = "Chernoff 1952"
p, x, y = symbols("p x y")
f = function_class("F", 0, 1).member("f")


def exponents(smaller: Expr, larger: Expr) -> dict[Expr, Expr]:
    return {x: smaller.exp, y: larger.exp}


@lemma(
    "chernoff",
    "The cumulant of a function into [0, 1]",
    part="cumulant",
    states=Cumulant(s, f) <= E(f) * (exp(s) - 1 - s),
)
def unit_cumulant(proof: Proof) -> None:
    centre, *inside = proof.assume_all(one_observation(f))
    chord = exp(s * x) <= exp(-s * p) * (1 + (x + p) * (exp(s) - 1))
    convex = proof.general(chord, [0 <= x + p, x + p <= 1], {x: centred(f), p: E(f)}, by=inside)
    larger = proof.general(
        exp(-s * p) * (1 + p * (exp(s) - 1)) <= exp(p * (exp(s) - 1 - s)), at={p: E(f)}
    )
    defined, averaged = proof.assume(cumulant(f, s)), proof.average(convex, omega)
    moment = proof.have(defined.bound <= larger.relation.lhs, by=[averaged, centre])
    bounded = proof.chain(
        defined.relation.lhs, ("<=", moment.bound, [defined, moment]), ("<=", larger.bound, larger)
    )
    proof.conclude(
        proof.general(x <= y, [exp(x) <= exp(y)], exponents(*bounded.relation.args), by=bounded)
    )


def one_tail(sign: int, divisor: Expr, ranges: list[Expr]) -> Entry:
    @theorem(
        "chernoff",
        f"Chernoff's bound for the {SIDES[sign]} tail",
        part=SIDES[sign],
        cites=PAPER,
        given=[Eq(E(f), p), *ranges, *sample],
        states=Pr(deviates(f, sign, t * p)) <= exp(-m * p * t**2 / divisor),
    )
    def derivation(proof: Proof) -> None:
        relative = (proof.stated(unit_cumulant) / E(f)).subs(s, sign * s) - s * t
        rate = best_rate(relative)
        moment = proof.use(unit_cumulant, s=sign * rate)
        least = proof.general(relative.subs(s, rate) <= -(t**2) / divisor, ranges)
        tail = tail_of(proof, f, sign, t * p, moment)
        falls = proof.general(
            exp(x) <= exp(y), [x <= y], at=exponents(tail.bound, proof.statement.rhs), by=least
        )
        proof.conclude(tail, by=falls)

    return derivation


chernoff_upper = one_tail(1, 2 + t, [t > 0])
chernoff_lower = one_tail(-1, 2, [0 < t, t < 1])


@theorem(
    "chernoff",
    "Chernoff's bound",
    cites=PAPER,
    given=[Eq(E(f), p), 0 < t, t < 1, *sample],
    states=Pr(deviates(f, 0, t * p)) <= 2 * exp(-m * p * t**2 / 3),
)
def chernoff(proof: Proof) -> None:
    proof.conclude(both_tails(proof, proof.use(chernoff_upper), proof.use(chernoff_lower), f))


@corollary(
    "chernoff",
    "The sample size for a relative error",
    given=[Eq(E(f), p), p > 0, epsilon < 1, *confidence],
    states=m >= 3 / (p * epsilon**2) * log(2 / delta),
    guarantees=Pr(deviates(f, 0, epsilon * p)) <= delta,
)
def chernoff_sample_size(proof: Proof) -> None:
    proof.conclude(proof.solve(proof.use(chernoff, t=epsilon), m, delta))
