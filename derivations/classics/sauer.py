"""Sauer's lemma: a class of VC dimension d gives polynomially many labellings."""

from sympy import E as e
from sympy import Eq, Expr, Rel, exp, symbols

from symbounds.calculus import (
    Inference,
    Proof,
    Whole,
    assumption,
    index,
    lemma,
    m,
    mean,
    sequence,
)

from .notation import BinomialSum, F, Growth, Indicator, VCDimension, d, sample

PAPERS = "Vapnik and Chervonenkis 1971, Sauer 1972 and Shelah 1972"
x, y = symbols("x y")
A = index("A")  # a random subset of m points, so that a sum over all is 2^m times the mean
size, shattered = sequence("size")(A), sequence("shattered")(F, A)
hypotheses = [F.being("two-valued"), VCDimension(F) <= d, Whole(d), *sample]


@assumption("shattered subsets")
def shattered_subsets() -> Inference:
    """A class gives no more labellings of some points than it shatters subsets of them (Pajor's
    lemma), and it shatters none that is larger than its VC dimension."""
    counted = Growth(m, F) <= 2**m * mean(A, shattered)
    return Inference([counted, shattered <= Indicator(VCDimension(F) - size)], hypotheses[:1])


@assumption("counting subsets")
def small_subsets() -> Rel:
    """Of the subsets of m points, binomial(m, k) have the size k."""
    return Eq(BinomialSum(m, d), 2**m * mean(A, Indicator(d - size)))


@assumption("binomial theorem")
def binomial_theorem(x: Expr) -> Rel:
    """The sum of x^size(A) over the subsets A of m points is (1 + x)^m."""
    return Eq(2**m * mean(A, x**size), (1 + x) ** m)


@lemma(
    "sauer",
    "Sauer's lemma as a sum",
    part="sum",
    cites=PAPERS,
    given=hypotheses,
    states=Growth(m, F) <= BinomialSum(m, d),
)
def sauer_sum(proof: Proof) -> None:
    counted, small = proof.assume_all(shattered_subsets())
    fewer = proof.average(shattered <= Indicator(d - size), A, by=small)
    proof.conclude(proof.have(proof.statement, by=[counted, fewer, proof.assume(small_subsets())]))


@lemma(
    "sauer",
    "Sauer's lemma",
    cites=PAPERS,
    given=[*hypotheses, 1 <= d, d <= m],
    states=Growth(m, F) <= (e * m / d) ** d,
)
def sauer(proof: Proof) -> None:
    ratio = d / m
    weighed = proof.general(
        Indicator(d - y) <= x ** (-d) * x**y, [0 < x, x <= 1], {x: ratio, y: size}
    )
    sums = [proof.assume(small_subsets()), proof.assume(binomial_theorem(ratio))]
    facts = [proof.use(sauer_sum), proof.average(weighed, A), *sums]
    summed = proof.have(Growth(m, F) <= ratio ** (-d) * (1 + ratio) ** m, by=facts)
    power = proof.general((1 + ratio) ** m <= exp(d), [1 <= d, d <= m])
    proof.conclude(proof.weaken(summed, by=power))
