"""Tables 3.1 and 3.2: the orders of the chapter's sample sizes."""

from dataclasses import dataclass
from typing import Any

from sympy import Expr, Rel, exp, log

from symbounds.calculus import (
    BigO,
    Cover,
    Entry,
    Evidence,
    FatShattering,
    Proof,
    PseudoDimension,
    cell,
    erratum,
    holds,
    m,
    of_order,
    repair,
)

from ..definitions import (
    CLOSURE_CONVEX,
    REALIZABLE,
    WELL_SPECIFIED,
    F,
    T,
    delta,
    epsilon,
    fails,
    learning,
    learns,
    permissible,
)
from . import pseudo_dimension
from .agnostic_learning import agnostic_sample_size, dismiss_large_epsilon
from .fast_rates import convex_sample_size, noisy_sample_size
from .fat_shattering import FAT_IS_LARGE, make_explicit
from .function_learning import function_sample_size
from .growth import (
    Degree,
    Doubling,
    cover,
    doubling,
    fat,
    polynomial_cover,
    polynomial_fat,
    polynomial_growth,
    staircase,
    t,
)

BY_COVERS = "Sample complexity of learning with squared loss, by the covering number"
BY_DIMENSIONS = "Sample complexity of learning with squared loss, by the dimensions of the class"
FIXED = "T is fixed: the caption makes the sample size a function of epsilon and delta alone."
RANGE = "The table sums up Corollaries 3.10 and 3.11, which state T >= 1."
Pdim = PseudoDimension(F)


@dataclass(frozen=True)
class Row:
    part: str
    name: str
    front: Expr  # the printed leading factor
    sample_size: Entry
    by_pseudo_dimension: Entry
    problem: tuple[Any, ...] = ()

    def given(self, on_T: Rel, *more: Rel) -> list[Any]:
        return [permissible, *self.problem, on_T, *learning, *more]

    def cell(self, number: str, column: str, suffix: str, *given: Rel, **parts: Any) -> Entry:
        return cell(
            number,
            BY_COVERS if number == "3.1" else BY_DIMENSIONS,
            part=self.part + suffix,
            row=self.name,
            column=column,
            given=self.given(*given),
            guarantees=learns,
            **parts,
        )

    def order(self, complexity: Expr, *constants: Expr) -> Any:
        rate = self.front * (complexity + log(1 / delta))
        return BigO(rate, small=[epsilon, delta], fixed=[T, *constants])


function = Row(
    "function",
    "Function learning",
    1 / epsilon,
    function_sample_size,
    pseudo_dimension.function_learning,
    (F.being(REALIZABLE),),
)
noise = Row(
    "noise",
    "Learning with noise",
    1 / epsilon,
    noisy_sample_size,
    pseudo_dimension.noisy_or_convex_learning,
    (F.being(WELL_SPECIFIED),),
)
agnostic = Row(
    "agnostic",
    "Agnostic learning",
    1 / epsilon**2,
    agnostic_sample_size,
    pseudo_dimension.agnostic_learning,
)
convex = Row(
    "convex",
    "Agnostic learning (F closure-convex)",
    1 / epsilon,
    convex_sample_size,
    pseudo_dimension.noisy_or_convex_learning,
    (F.being(CLOSURE_CONVEX),),
)


def needs_doubling(quantity: Any, following: Expr, name: str, *given: Rel) -> Any:
    return repair(
        f"The table drops the constant in the scale of {name}, in this row and the others. The "
        "caption's polynomial growth does not allow that: it admits a staircase with ever higher "
        "steps.",
        at="the caption",
        rank="statement",
        evidence=staircase(quantity, following),
        printed="grows polynomially with 1/epsilon",
        derived="grows by at most a constant factor when the scale is halved",
        fix="Assume doubling in the caption. Every row and edition has it as a named assumption.",
        given=function.given(*given, holds("{0} has the doubling property", F)),
    )


def by_cover(row: Row, *patches: Any) -> Entry:
    states = m >= row.order(log(cover), Doubling(F))

    @row.cell(
        "3.1",
        "Sample complexity",
        "",
        T > 0,
        polynomial_cover,
        states=states,
        notes=[FIXED],
        patches=patches,
    )
    def derivation(proof: Proof) -> None:
        enough = proof.use(row.sample_size)
        (finer,) = enough.bound.atoms(Cover)
        proof.conclude(enough, by=proof.assume(doubling(finer)))

    return derivation


def by_pseudo_dimension(row: Row) -> Entry:
    states = m >= row.order(Pdim * log(1 / epsilon))

    @row.cell("3.2", "Pseudo-dimension", "-pdim", T >= 1, states=states, notes=[FIXED, RANGE])
    def derivation(proof: Proof) -> None:
        alone = proof.case(Pdim < 1)
        alone.trivial(by=alone.never(fails, by=alone.assume(pseudo_dimension.one_function())))
        proof.conclude(proof.use(row.by_pseudo_dimension, d=Pdim))

    return derivation


def by_fat_shattering(row: Row, *patches: Any) -> Entry:
    printed = row.order(fat * log(fat / epsilon) ** 2, Doubling(F))
    corrected = row.order(fat * log(1 / epsilon) ** 2, Doubling(F), Degree(F))

    def growth_removes_it(proof: Evidence) -> None:
        claim = of_order(log(fat / epsilon), corrected.at(log(1 / epsilon)))
        ranges = [epsilon > 0, fat >= 1]
        tame = proof.suppose(polynomial_fat, *ranges)
        tame.have(claim, by=tame.assume(polynomial_growth()), action="bound the printed logarithm")
        proof.refute(claim, given=ranges, action="do so without polynomial growth")

    shorter = erratum(
        "With polynomial growth, the fat-shattering function can be left out of the logarithm.",
        page="21",
        evidence=growth_removes_it,
        states=m >= corrected,
    )

    @row.cell(
        "3.2",
        "Fat-shattering function",
        "-fat",
        T >= 1,
        polynomial_fat,
        fat >= 1,
        states=m >= printed,
        notes=[FIXED, RANGE, FAT_IS_LARGE],
        patches=[shorter, *patches],
    )
    def derivation(proof: Proof) -> None:
        dismiss_large_epsilon(proof)
        enough = make_explicit(proof, proof.use(row.sample_size))
        (finer,) = enough.bound.atoms(FatShattering)
        growth = [proof.assume(polynomial_growth())] if proof.statement.has(Degree) else []
        proof.conclude(enough, by=[proof.assume(doubling(finer)), *growth])

    return derivation


function_cover = by_cover(
    function, needs_doubling(cover, exp(t), "the covering number", T > 0, polynomial_cover)
)
noise_cover, agnostic_cover, convex_cover = map(by_cover, (noise, agnostic, convex))

function_pdim = by_pseudo_dimension(function)
function_fat = by_fat_shattering(
    function,
    needs_doubling(fat, t**2, "the fat-shattering function", T >= 1, polynomial_fat, fat >= 1),
)
noise_pdim, noise_fat = by_pseudo_dimension(noise), by_fat_shattering(noise)
agnostic_pdim, agnostic_fat = by_pseudo_dimension(agnostic), by_fat_shattering(agnostic)
convex_pdim, convex_fat = by_pseudo_dimension(convex), by_fat_shattering(convex)
