"""The Chernoff method: Markov's inequality for exp(sX), at the best s."""

from sympy import Eq, Expr, exp, symbols

from symbounds.calculus import (
    Entry,
    Fact,
    Functions,
    Pr,
    Proof,
    lemma,
    m,
    mean,
    solution,
)

from .markov import markov_variable
from .notation import Cumulant, Indicator, X, chance, deviates, f, omega, s, sample, t
from .sampling import as_mean, excess, means_multiply

x = symbols("x")
SIDES = {1: "upper", -1: "lower"}


@lemma(
    "chernoff",
    "The Chernoff method for a random variable",
    cites="Chernoff 1952",
    given=[s > 0],
    states=chance(X, t) <= exp(-s * t) * mean(omega, exp(s * X)),
)
def chernoff_method(proof: Proof) -> None:
    tail = proof.use(markov_variable, X=exp(s * (X - t)), t=1)
    raised = proof.general(Indicator(x) <= Indicator(exp(s * x) - 1), [s > 0], {x: X - t})
    factored = proof.average(Eq(exp(s * (X - t)), exp(-s * t) * exp(s * X)), omega)
    proof.conclude(proof.weaken(proof.average(raised, omega), by=tail), by=factored)


def method_for_means(sign: int) -> Entry:
    @lemma(
        "chernoff",
        f"The Chernoff method for the {SIDES[sign]} tail of a sample mean",
        part=SIDES[sign],
        cites="Chernoff 1952",
        given=[s > 0, *sample],
        states=Pr(deviates(f, sign, t)) <= exp(m * (Cumulant(sign * s, f) - s * t)),
        notes=["The mean that defines K(s, f) is taken to be finite, as it is for a bounded f."],
    )
    def derivation(proof: Proof) -> None:
        tail = proof.use(chernoff_method, X=sign * excess(f), s=s * m)
        same = proof.assume(as_mean(deviates(f, sign, t), f))
        product = proof.assume(means_multiply(f, sign * s))
        bound = exp(-s * m * t) * product.bound
        proof.conclude(proof.have(same.relation.lhs <= bound, by=[same, tail, product]))

    return derivation


upper_method, lower_method = method_for_means(1), method_for_means(-1)


def best_rate(exponent: Expr) -> Expr:
    """The s at which an exponent is least. Any s gives a valid bound."""
    return solution(exponent.diff(s), 0, s)


def tail_of(proof: Proof, f: Functions, sign: int, level: Expr, moment: Fact) -> Fact:
    """A tail of the sample mean, from a bound on the cumulant at one rate."""
    method, rate = upper_method if sign > 0 else lower_method, sign * moment.relation.lhs.args[0]
    return proof.weaken(proof.use(method, F=f.family, s=rate, t=level), by=moment)
