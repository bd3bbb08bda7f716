"""A source as the first release let a user write it. Its store was written by that release."""

from sympy import Rational, log, symbols

from symbounds.calculus import (
    BigO,
    Correction,
    E,
    E_hat,
    Pr,
    Source,
    Whole,
    cell,
    choice,
    corollary,
    erratum,
    function_class,
    lemma,
    m,
    theorem,
)
from symbounds.montecarlo import experiment

x, s, t, delta = symbols("x s t delta")
f = function_class("F", 0, 1).member("f")
strays = Pr(abs(E_hat(f) - E(f)) >= t)
setting = [t > 0, m >= 1, Whole(m)]


@lemma(
    "1",
    "A tangent",
    given=[x > 0],
    states=log(x) <= x / 3,
    patches=[erratum("The slope is too small.", page="1", states=log(x) <= x / 2)],
)
def tangent(proof):
    proof.conclude(proof.have(log(x) <= x / 2))


@corollary(
    "2",
    "A square",
    given=[x > 0],
    states=log(x) <= 2 * x**2 + 1,
    options=[choice("The weight of the square", [s >= Rational(1, 2), s <= 2])],
)
def square(proof, s=2):
    proof.conclude(proof.have(log(x) <= s * x**2 + 1, by=proof.use(tangent)))


tail = theorem("3", "A tail", given=setting, states=strays <= 1 / (4 * m * t**2), cites="Chebyshev")


@corollary(
    "4",
    "A sample size",
    given=[*setting, delta > 0, delta < 1],
    states=m >= 1 / (delta * t**2),
    guarantees=strays <= delta,
)
def sample_size(proof):
    proof.conclude(proof.solve(proof.use(tail), m, delta))


@cell(
    "5",
    "Orders",
    part="log",
    row="Logarithm",
    column="Upper bound",
    given=[x > 0],
    states=log(x) <= BigO(x, large=[x]),
)
def growth(proof):
    proof.conclude(proof.use(tangent))


@experiment(tail)
def fair_coin(lab):
    """The share of heads."""

    def trial(rng, trials, m, t):
        return abs(rng.binomial(m, 0.5, trials) / m - 0.5) >= t

    lab.chance(trial, trials=1000, m=100, t=0.1)


source = Source(
    "paper",
    "A paper",
    [tangent, square, tail, sample_size, growth],
    errata=[Correction("1", "Lemma 1", "mathematical", ["lem-1"])],
)
