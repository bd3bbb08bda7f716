"""Lemma 6.4: covering numbers of the networks that Theorem 6.1 builds."""

from symbounds.calculus import Proof, index, lemma

from ..chapter5.network_covers import (
    BOTH_INEQUALITIES,
    FOR_EVERY_SAMPLE,
    cover_bound,
    cover_term_by_term,
    scales,
    terms,
)
from ..chapter5.networks import G, GreedySums, K, k

STRAY_SUPERSCRIPT = (
    "In the transcription the last covering number is of G^1, the name of the signed units in the "
    "proof of Theorem 6.3. That would scale the units by K twice, so it is read as G, as in Lemma "
    "5.7 and at the end of the proof of Theorem 6.5."
)


@lemma(
    "6.4",
    "Covering numbers of greedy networks",
    given=[*scales, *terms],
    states=cover_bound(GreedySums(G, K, k)),
    notes=[FOR_EVERY_SAMPLE, BOTH_INEQUALITIES, STRAY_SUPERSCRIPT],
)
def greedy_cover(proof: Proof) -> None:
    proof.conclude(cover_term_by_term(proof, GreedySums(G, K, k), index("i")))
