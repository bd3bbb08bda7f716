"""Corollary 3.11: the chapter's sample sizes, as orders in the fat-shattering function."""

from typing import Any

from sympy import Expr, log

from symbounds.calculus import (
    BigO,
    Cover,
    Fact,
    FatShattering,
    Proof,
    corollary,
    m,
    repair,
)

from ..definitions import REALIZABLE, F, T, delta, epsilon, learning, learns, permissible
from .agnostic_learning import agnostic_sample_size, dismiss_large_epsilon
from .covering_numbers import fat_shattering_cover
from .fast_rates import convex_sample_size, noisy_sample_size
from .function_learning import function_sample_size
from .pseudo_dimension import noisy_or_convex

FAT_IS_LARGE = (
    "The fat-shattering function is a variable of the order, so Section 2.3 lets it be large. Only "
    "fat >= 1 is used; at 0 the formula has no value."
)
NOTES = [
    "The constant of the order depends on neither T nor the class.",
    FAT_IS_LARGE,
]


def make_explicit(proof: Proof, implicit: Fact) -> Fact:
    """Bound the covering number by Lemma 3.9, at the margin that the edition states for it."""
    (cover,) = implicit.bound.atoms(Cover)
    for part in implicit.bound.atoms(log):
        if part.args[0].is_Add:  # Before the errata, ln(6/delta) is inside the logarithm.
            apart = proof.have(part <= log(cover) + part.args[0] - cover)
            implicit = proof.weaken(implicit, by=apart)
    (fat,) = (x for h in proof.given(fat_shattering_cover) for x in h.atoms(FatShattering))
    margin = fat.args[0].xreplace({epsilon: cover.args[0]})
    (stated,) = (x.args[0] for x in proof.statement.rhs.atoms(FatShattering))
    if (ratio := stated / margin).is_number and ratio < 1:  # The cover is coarser than it need be.
        finer, margin = Cover(ratio * cover.args[0], *cover.args[1:]), stated
        implicit = proof.weaken(implicit, by=proof.have(cover <= finer))
    return proof.weaken(implicit, by=fat_shattering_cover, d=FatShattering(margin, F))


def statement(front: Expr, margin: Expr, *problem: Any) -> dict[str, Any]:
    fat = FatShattering(margin, F)
    rate = front * (fat * log(T * fat / epsilon) ** 2 + log(1 / delta))
    return {
        "given": [*problem, permissible, T >= 1, *learning, fat >= 1],
        "states": m >= BigO(rate, small=[epsilon, delta]),
    }


def item(part: int, title: str, front: Expr, divisor: int, *problem: Any, note: str = "") -> Any:
    """The three items differ in their leading factor, and in the margin that they should have."""
    margin = epsilon / (divisor * T)
    return corollary(
        "3.11",
        f"{title}, by fat-shattering",
        part=part,
        **statement(front, epsilon / (8 * T), *problem),
        guarantees=learns,
        notes=[*NOTES, *filter(None, [note])],
        patches=[
            repair(
                "Lemma 3.9 is applied to a cover at a fraction of epsilon/T, so its margin is a "
                "fraction of the printed one. No constant makes up for that in every class.",
                printed=FatShattering(epsilon / (8 * T), F),
                derived=FatShattering(margin, F),
                fix=f"Take the fat-shattering function at epsilon/({divisor}T).",
                **statement(front, margin, *problem),
            )
        ],
    )


@item(1, "Agnostic learning", T**4 / epsilon**2, 2304)
def agnostic_learning(proof: Proof) -> None:
    dismiss_large_epsilon(proof)
    proof.conclude(make_explicit(proof, proof.use(agnostic_sample_size)))


@item(2, "Function learning", T**2 / epsilon, 768, F.being(REALIZABLE))
def function_learning(proof: Proof) -> None:
    dismiss_large_epsilon(proof)
    proof.conclude(make_explicit(proof, proof.use(function_sample_size)))


@item(
    3,
    "Learning with noise or a closure-convex class",
    T**2 / epsilon,
    4096,
    noisy_or_convex,
    note="The transcription has a stray (F) after the fat-shattering function in the logarithm.",
)
def noisy_or_convex_learning(proof: Proof) -> None:
    dismiss_large_epsilon(proof)
    noisy, convex = proof.cases(noisy_or_convex)
    noisy.conclude(make_explicit(noisy, noisy.use(noisy_sample_size)))
    convex.conclude(make_explicit(convex, convex.use(convex_sample_size)))
