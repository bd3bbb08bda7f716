"""Markov's inequality, and Chebyshev's from it."""

from sympy import Eq, symbols

from symbounds.calculus import (
    E,
    E_hat,
    Pr,
    Proof,
    corollary,
    function_class,
    lemma,
    m,
    mean,
    theorem,
)

from .notation import (
    Indicator,
    Variance,
    X,
    chance,
    confidence,
    delta,
    deviates,
    epsilon,
    f,
    omega,
    sample,
    t,
    v,
)
from .sampling import as_mean, excess, unbiased, variances_add

w, x, y = symbols("w x y")
loss = function_class("F", 0).member("f")


@lemma(
    "markov",
    "Markov's inequality for a random variable",
    given=[X >= 0, t > 0],
    states=chance(X, t) <= mean(omega, X) / t,
)
def markov_variable(proof: Proof) -> None:
    proof.conclude(proof.average(Indicator(X - t) <= X / t, omega))


@theorem(
    "markov",
    "Markov's inequality",
    given=[t > 0, *sample],
    states=Pr(E_hat(loss) >= t) <= E(loss) / t,
    notes=["For a single observation, take m = 1."],
)
def markov(proof: Proof) -> None:
    average = excess(loss) + E(loss)
    centre, positive = proof.assume_all(unbiased(loss))
    tail = proof.use(markov_variable, X=average, by=positive)
    same = proof.assume(as_mean(E_hat(loss) >= t, loss))
    proof.conclude(proof.have(same.relation.lhs <= E(loss) / t, by=[same, tail, centre]))


@corollary(
    "markov",
    "A confidence bound from Markov's inequality",
    given=[t > 0, 0 < delta, delta < 1, *sample],
    states=t >= E(loss) / delta,
    guarantees=Pr(E_hat(loss) >= t) <= delta,
)
def markov_level(proof: Proof) -> None:
    proof.conclude(proof.solve(proof.use(markov), t, delta))


mu = mean(omega, X)


@lemma(
    "chebyshev",
    "Chebyshev's inequality for a random variable",
    cites="Bienaymé 1853 and Chebyshev 1867",
    given=[t > 0],
    states=chance(abs(X - mu), t) <= mean(omega, (X - mu) ** 2) / t**2,
)
def chebyshev_variable(proof: Proof) -> None:
    tail = proof.use(markov_variable, X=(X - mu) ** 2, t=t**2)
    same_sign = [y > 0, Eq(w, x * y)]
    at = {x: abs(X - mu) - t, y: abs(X - mu) + t, w: (X - mu) ** 2 - t**2}
    squared = proof.average(proof.general(Indicator(x) <= Indicator(w), same_sign, at), omega)
    proof.conclude(proof.weaken(squared, by=tail))


@theorem(
    "chebyshev",
    "Chebyshev's inequality",
    cites="Bienaymé 1853 and Chebyshev 1867",
    given=[Variance(f) <= v, t > 0, *sample],
    states=Pr(deviates(f, 0, t)) <= v / (m * t**2),
)
def chebyshev(proof: Proof) -> None:
    moments = proof.assume_all(variances_add(f))
    tail = proof.use(chebyshev_variable, X=excess(f))
    same = proof.assume(as_mean(deviates(f, 0, t), f))
    own, central = abs(excess(f)) - t, abs(excess(f) - mean(omega, excess(f))) - t
    alike = proof.general(Indicator(x) <= Indicator(y), [x <= y], {x: own, y: central}, by=moments)
    facts = [same, proof.average(alike, omega), tail, *moments]
    exact = proof.have(same.relation.lhs <= Variance(f) / (m * t**2), by=facts)
    proof.conclude(proof.weaken(exact, by=proof.have(Variance(f) <= v)))


@corollary(
    "chebyshev",
    "The sample size from Chebyshev's inequality",
    given=[Variance(f) <= v, *confidence],
    states=m >= v / (delta * epsilon**2),
    guarantees=Pr(deviates(f, 0, epsilon)) <= delta,
)
def chebyshev_sample_size(proof: Proof) -> None:
    proof.conclude(proof.solve(proof.use(chebyshev, t=epsilon), m, delta))
