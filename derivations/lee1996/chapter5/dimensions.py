"""Corollaries 5.3 and 5.4: Theorem 5.2, made explicit by the dimensions of the units."""

from collections.abc import Callable
from typing import Any

from sympy import E as e
from sympy import Eq, Expr, Rel, exp, log, symbols

from symbounds.calculus import (
    Cover,
    Fact,
    FatShattering,
    Inference,
    Proof,
    PseudoDimension,
    Whole,
    assumption,
    corollary,
    erratum,
    m,
    repair,
)

from ..chapter3.covering_numbers import fat_shattering_cover, no_fat_point, pseudo_dimension_cover
from ..definitions import T, d, delta, epsilon
from .learning import CORRECTED_UNITS, PRINTED_UNITS, dismiss_large_epsilon, unit_cover
from .networks import (
    CONSTANTS,
    SAMPLE_COMPLEXITY,
    C,
    G,
    K,
    learns,
    printed_C,
    problem,
    repaired_C,
)
from .sample_size import network_sample_size

u, v, w = symbols("u v w")
scale, points = unit_cover.args[0], unit_cover.args[2]
# The units lie in [-C/K, C/K]. Unlike b, that bound keeps the scale within the lemmas' range.
UNITS = {"F": G, "T": C / K, "epsilon": scale, "m": points}


def accordingly(bound: Callable[[Expr], Rel]) -> Any:
    """The sheet gives no formula, so the number of units is taken from Theorem 5.2's erratum."""
    return erratum(
        "The bound changes with that of Theorem 5.2: four times as many units.",
        page="41",
        states=bound(CORRECTED_UNITS),
    )


def lemma_bound(proof: Proof, lemma: Any) -> Expr:
    return proof.stated(lemma).xreplace({T: UNITS["T"], epsilon: scale})


def theorem_5_2(proof: Proof) -> Fact:
    """Theorem 5.2 at its printed scale, which the corollaries are worked out for."""
    enough = proof.use(network_sample_size)
    for cover in enough.bound.atoms(Cover) - {unit_cover}:
        enough = proof.weaken(enough, by=proof.have(cover <= unit_cover))
    return enough


def at_least_one(proof: Proof, base: Expr) -> Fact:
    """The base x ln x in the bound of Lemma 3.8 is at least 1."""
    (logarithm,) = base.atoms(log)
    return proof.general(u * log(u) >= 1, [u >= 2], {u: logarithm.args[0]})


@assumption("one unit")
def one_unit() -> Inference:
    """Two different functions pseudo-shatter a point, so a class of pseudo-dimension 0 has only
    one, which covers it."""
    return Inference([unit_cover <= 1], premises=[PseudoDimension(G) < 1])


def pseudo_dimension_bound(units: Expr, inner_factor: Expr = 1) -> Rel:
    ratio = 4096 * C**2 / epsilon
    covers = units * d * log(e * ratio * log(inner_factor * ratio) + 1) + 2 * units * log(2)
    return m >= 14000 * C**2 / epsilon * (covers + log(6 / delta))


finite_pseudo_dimension = [*problem, Eq(d, PseudoDimension(G)), Whole(d), d >= 0]


@corollary(
    "5.3",
    "Learning networks, by the pseudo-dimension of the units",
    given=[*finite_pseudo_dimension, *printed_C],
    states=pseudo_dimension_bound(PRINTED_UNITS),
    guarantees=learns,
    notes=[SAMPLE_COMPLEXITY],
    patches=[
        accordingly(pseudo_dimension_bound),
        repair(
            "In the transcription, the inner logarithm lacks the factor e that Lemma 3.8 gives it.",
            states=pseudo_dimension_bound(CORRECTED_UNITS, e),
        ),
        repair(CONSTANTS, given=[*finite_pseudo_dimension, *repaired_C]),
    ],
)
def by_pseudo_dimension(proof: Proof) -> None:
    dismiss_large_epsilon(proof)
    factor, power = lemma_bound(proof, pseudo_dimension_cover).as_coeff_Mul()
    large = at_least_one(proof, power.base)
    logged = log(u + 1) <= log(factor) + d * log(v + 1)
    values, ranges = {u: unit_cover, v: power.base}, [u >= 1, v >= 1, d >= 0]
    alone = proof.case(d < 1)
    few = alone.general(logged, [*ranges, u <= 1], values, by=[large, alone.assume(one_unit())])
    cover = proof.use(pseudo_dimension_cover, by=large, **UNITS)
    many = proof.general(logged, [*ranges, d >= 1, u < factor * v**d], values, by=[large, cover])
    for case, bound in ((alone, few), (proof, many)):
        case.conclude(case.weaken(theorem_5_2(case), by=bound), by=large)


def fat_shattering_bound(units: Expr, front: Expr = 2048 * (1024 * C) ** 4) -> Rel:
    cover = 8 * d / log(2) * log(front * d / (epsilon**4 * log(2))) ** 2
    return m >= 14000 * C**2 / epsilon * (units * (cover + 1) + units * log(2) + log(6 / delta))


finite_fat = [*problem, Eq(d, FatShattering(epsilon / (8192 * C**4), G)), Whole(d), d >= 0]


@corollary(
    "5.4",
    "Learning networks, by the fat-shattering function of the units",
    given=[*finite_fat, *printed_C],
    states=fat_shattering_bound(PRINTED_UNITS),
    guarantees=learns,
    notes=[
        SAMPLE_COMPLEXITY,
        "With Lemma 3.9 repaired, the margin that is needed is epsilon/(8192CK). The printed one "
        "is no larger once C >= K.",
    ],
    patches=[
        accordingly(fat_shattering_bound),
        repair(
            "Lemma 3.9 at the scale epsilon/(1024CK) gives (1024C^2)^4 in the logarithm, where the "
            "transcription has (1024C)^4. The lemma's own repair turns 2048 into 8192.",
            states=fat_shattering_bound(CORRECTED_UNITS, 8192 * (1024 * C**2) ** 4),
        ),
        repair(
            "Lemma 3.9 needs d > 0, which the corollary does not assume. Units that shatter no "
            "point with this margin have d = 0, where the bound takes the logarithm of 0.",
            rank="misprint",
            given=[*finite_fat, d >= 1, *printed_C],
        ),
        repair(CONSTANTS, given=[*finite_fat, d >= 1, *repaired_C]),
    ],
)
def by_fat_shattering(proof: Proof) -> None:
    dismiss_large_epsilon(proof)
    (needed,) = (h.rhs for h in proof.given(fat_shattering_cover) if h.has(FatShattering))
    margin = needed.args[0].xreplace({T: UNITS["T"], epsilon: scale})
    finer = proof.have(margin >= epsilon / (8192 * C**4), action="compare the margins")
    fat = FatShattering(margin, G)
    exponent = lemma_bound(proof, fat_shattering_cover).args[0]
    (inside,) = (part.args[0] / d for part in exponent.atoms(log) if part.has(d))
    front = exponent / (d * log(inside * d) ** 2)
    flat = proof.case(fat < 1)
    few = flat.general(
        log(u + 1) <= front * d * log(w * d) ** 2 + 1,
        given=[u >= 1, u <= 1, d >= 1, w > 0],
        at={u: unit_cover, w: inside},
        by=flat.assume(no_fat_point(scale, margin, G, points)),
    )

    cover = proof.use(fat_shattering_cover, d=fat, **UNITS)
    grown = proof.general(
        front * u * log(w * u) ** 2 <= front * d * log(w * d) ** 2,
        given=[u >= 1, u <= d, w >= 1],
        at={u: fat, w: inside},
        by=finer,
    )
    many = proof.general(
        log(u + 1) <= w + 1,
        given=[u >= 1, u < exp(v), v <= w],
        at={u: unit_cover, v: cover.bound.args[0], w: exponent},
        by=[cover, grown],
    )
    for case, bound in ((flat, few), (proof, many)):
        case.conclude(case.weaken(theorem_5_2(case), by=bound))
