"""Theorem 17.1: uniform convergence of squared losses, from Lemmas 17.2 and 17.5."""

from sympy import Rel, exp

from symbounds.calculus import Cover, Functions, Pr, Proof, assumption, m, theorem

from .definitions import F, Q, epsilon, f, sample, samples_differ, strays
from .swapping import random_swaps, sigma
from .symmetrization import symmetrization


@assumption("permutation")
def permutation(loss: Functions) -> Rel:
    """Swapping points between the samples keeps their distribution, so an event is no likelier
    than it is under random swaps of the worst double sample (Lemma 4.5 of the book)."""
    return Pr(samples_differ(loss)) <= Pr(samples_differ(loss), sigma)


@theorem(
    "17.1",
    "Uniform convergence of squared losses",
    given=[epsilon > 0, *sample],
    states=Pr(strays(Q(f))) <= 4 * Cover(epsilon / 16, F, 2 * m) * exp(-(epsilon**2) * m / 32),
)
def uniform_convergence(proof: Proof) -> None:
    proof.case(m < 4 / epsilon**2).trivial()  # Lemma 17.2 does not apply, but the bound exceeds 1.
    tail = proof.weaken(proof.use(symmetrization), by=proof.assume(permutation(Q(f))))
    proof.conclude(proof.weaken(tail, by=random_swaps))
