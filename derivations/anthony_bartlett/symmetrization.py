"""Lemma 17.2: a deviation from the expectation shows as a difference between two samples."""

from sympy import Rational

from symbounds.calculus import (
    Exists,
    Fact,
    Functions,
    Inference,
    Pr,
    Proof,
    assumption,
    lemma,
    m,
    probability_in,
    relation,
)

from .definitions import Q, epsilon, f, s, sample, samples_differ, strays
from .hoeffding import concentrate


@assumption("second sample")
def second_sample(loss: Functions, second_strays: Fact) -> Inference:
    """Fix a function that strays on the first sample. The second sample is independent, so if any
    fixed function strays on it with probability at most p < 1, this one stays close with
    probability at least 1 - p."""
    (far,), p = probability_in(second_strays).event.relations, second_strays.bound
    both = Exists(loss, *strays(loss).relations, ~far)
    return Inference(
        [Pr(strays(loss)) <= Pr(both) / (1 - p)], [second_strays.relation, relation(p, "<", 1)]
    )


def symmetrize(proof: Proof, loss: Functions) -> Fact:
    """The lemma's argument, for a typical member of any bounded class of losses."""
    tail = concentrate(proof, loss.family, epsilon / 2, z=s)
    tail = proof.have(probability_in(tail) <= Rational(1, 2), by=tail)
    first = proof.assume(second_sample(loss, tail))
    (both,) = first.bound.atoms(Exists)
    differ = Pr(samples_differ(loss))
    triangle = proof.unless(proof.have(relation(differ, "<=", differ))).excludes(both)
    return proof.weaken(first, by=triangle)


@lemma(
    "17.2",
    "Symmetrization",
    given=[epsilon > 0, *sample, m >= 4 / epsilon**2],
    states=Pr(strays(Q(f))) <= 2 * Pr(samples_differ(Q(f))),
    notes=[
        "The slides give no reason for the factor 1/2; here it comes from Hoeffding's inequality.",
        "Their integral over Q is read with f fixed by the first sample, and with >= for its =.",
    ],
)
def symmetrization(proof: Proof) -> None:
    proof.conclude(symmetrize(proof, Q(f)))
