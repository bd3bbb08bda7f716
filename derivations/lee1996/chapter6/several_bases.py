"""Section 6.6: networks whose units come from several classes."""

from sympy import Expr, Rel, factorial, log, symbols

from symbounds.calculus import (
    BigOmega,
    Proof,
    Whole,
    assumption,
    function_class,
    m,
    section,
    sequence,
)

from ..definitions import N, epsilon, sample

k, s, t = symbols("k s t")
classes = [Whole(s), s >= 1]


def rising(length: Expr) -> Expr:
    return factorial(length + s - 1) / factorial(s - 1)


@section(
    "6.6",
    "Ways to share k units among s classes",
    given=[*classes, Whole(k), k >= 1],
    states=rising(k) / factorial(k) >= BigOmega(s**k, large=[s], fixed=[k]),
)
def combinations(proof: Proof) -> None:
    every = proof.induction(rising(t) >= s**t, t).conclude(base=[], step=[])
    least = s**k / factorial(k)
    proof.conclude(proof.have(proof.statement.lhs >= least, by=proof.apply(every, t=k)))


union = function_class("U")
largest = sequence("N_max", r"N_{\max}")()


@assumption("cover of a union")
def union_of_covers() -> Rel:
    """Covers of s classes together cover their union. N_max is the size of the largest."""
    return N(epsilon, union, m) <= s * largest


@section(
    "6.6",
    "Covering a union of s classes",
    part="union",
    given=[*classes, epsilon > 0, largest >= 1, *sample],
    states=log(N(epsilon, union, m)) <= log(s) + log(largest),
    notes=[
        "U is the union, and N_max the largest covering number of its classes. The sample sizes of "
        "this chapter depend on the units through this logarithm."
    ],
)
def union_cover(proof: Proof) -> None:
    cover = proof.assume(union_of_covers())
    proof.conclude(proof.have(proof.statement.lhs <= log(cover.bound), by=cover))
