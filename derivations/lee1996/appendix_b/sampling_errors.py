"""Corollaries B.8, B.10 and B.12: the squared error that the Monte Carlo averages add."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sympy import E as e
from sympy import Expr, Rel, log, pi, sqrt, symbols

from symbounds.calculus import (
    Entry,
    Fact,
    Functions,
    Inference,
    Label,
    Pr,
    Proof,
    Scope,
    assumption,
    corollary,
    implies,
    repair,
)

from ..definitions import T, delta, epsilon
from . import sinusoids
from .monte_carlo import bounded_integrands
from .notation import (
    P_U,
    SMOOTH,
    C,
    Gap,
    M,
    P_Ut,
    X,
    alpha,
    at_X,
    error,
    f_h,
    f_k_sigma,
    f_r,
    f_s,
    f_sigma,
    f_star,
    k,
    q,
    r,
    sampling,
    smooth,
    window,
    with_noise,
)
from .perturbation import perturb, product, residual_of_window
from .sigmoids import sigmoid_approximation, sigmoid_distance
from .sinusoids import sinusoid_approximation, sinusoids_needed
from .thresholds import argument, integrands_of, threshold_approximation, thresholds_needed
from .windowing import by_cauchy_schwarz, expand, noisy_windowing_error

K = symbols("K")
given, notes = [*smooth, r > 0, *sampling], [SMOOTH]
SMALL_CUBE = repair(
    "The inputs range over [-pi, pi]^n, and Lemma B.7 speaks only of [-1, 1]^n. The repair of "
    "that lemma mends it.",
    rank="proof",
    printed="Lemma B.7 on [-1, 1]^n",
    derived="Lemma B.7 on [-pi, pi]^n",
)
root = sqrt(epsilon)
with_noise_bound = epsilon + 2 * C * root / (2 * pi * r) ** q


def wide_window(lemma: str, hypotheses: list[Rel]) -> Any:
    return repair(
        f"The repaired Lemma {lemma} needs a window that is not tiny. Corollary B.3 "
        "assumes one already, so nothing later changes.",
        rank="misprint",
        printed="any window",
        derived="r >= 1/(2 pi)",
        fix="Assume r >= 1/(2 pi).",
        given=[window if given == (r > 0) else given for given in hypotheses],
    )


def adds_at_most(bound: Expr, old: Label, new: Label, law: Label) -> Rel:
    return Pr(error(new) - error(old) > bound, law, k) <= delta


@assumption("inputs in the domain")
def in_the_domain(old: Label, new: Label) -> Inference:
    """The input lies in [-pi, pi]^n, so a supremum over that cube bounds the value there."""
    return Inference([abs(at_X(old) - at_X(new)) <= Gap(old, new, pi)])


@assumption("the lemma's average")
def same_average(definition: Rel) -> Rel:
    """The average of units is the one that its lemma defines in the edition at hand."""
    return definition


@dataclass(frozen=True)
class Units:
    """One kind of unit: the lemma by which `new` approximates `old`, and its proof's class."""

    lemma: Entry
    old: Label
    new: Label
    law: Label
    integrands: Functions
    argument: Callable[[Expr], Expr]

    def within(self, proof: Proof, accuracy: Expr) -> tuple[Scope, Fact]:
        """The scope of a successful approximation, and its accuracy at the input."""
        near = proof.suppose(Gap(self.old, self.new, pi) <= accuracy)
        inside = near.assume(in_the_domain(self.old, self.new))
        return near, near.have(inside.relation.lhs <= accuracy, by=inside)

    def conclude(self, proof: Proof, accuracy: Expr, total: Fact) -> None:
        """End the proof, given the error `total` that a successful approximation leaves."""
        gap = Gap(self.old, self.new, pi)
        rule = proof.have(implies([gap <= accuracy], total.relation), by=total)

        def carry_over(case: Proof, tail: Fact) -> Fact:
            good = case.unless(tail)
            return good.excludes(proof.guarantee.lhs.event, only_by=good.apply(rule))

        # The printed k has no value for a large accuracy, which every sample reaches.
        if (self.argument(accuracy) > 1) not in proof.hypotheses:
            easy = proof.case(self.argument(accuracy) < 2 * e)
            sure = bounded_integrands(Pr(gap > accuracy, self.law, k), self.integrands)
            easy.trivial(by=carry_over(easy, easy.assume(sure)))
        defined = (
            [proof.assume(same_average(proof.given(self.lemma)[0]))] if self.law == P_Ut else []
        )
        proof.conclude(carry_over(proof, proof.use(self.lemma, epsilon=accuracy, by=defined)))


SINUSOIDS = Units(sinusoid_approximation, f_r, f_s, P_U, sinusoids.G, sinusoids.argument)
THRESHOLDS = Units(threshold_approximation, f_r, f_h, P_Ut, integrands_of("h"), argument)
SIGMOIDS = Units(sigmoid_approximation, f_sigma, f_k_sigma, P_Ut, integrands_of("sigma"), argument)


def agnostic(proof: Proof, units: Units, residual: Fact) -> None:
    near, close = units.within(proof, epsilon)
    units.conclude(proof, epsilon, perturb(near, units.old, units.new, residual, close))


def noisy(proof: Proof, units: Units, smoothing: Fact | None = None) -> None:
    """The second parts. With sigmoids, `smoothing` bounds the distance from f_r to f_sigma."""
    windowing, old, new = proof.use(noisy_windowing_error), units.old, units.new
    near, close = units.within(proof, root)
    move, expanded = at_X(old) - at_X(new), expand(near, old, new)
    square = near.average(move**2 <= close.bound**2, X, by=close)
    crosses = [by_cauchy_schwarz(near, at_X(f_star) - at_X(f_r), move, [windowing, square])]
    if smoothing is not None:
        crosses += [near.average(product(near, smoothing, close, at_X(f_r) - at_X(old), move), X)]
    bound = square.bound + 2 * sum(cross.bound for cross in crosses)
    total = near.have(error(new) - error(old) <= bound, by=[expanded, square, *crosses])
    units.conclude(proof, root, total)


@corollary(
    "B.8",
    "The Monte Carlo error of sinusoids",
    part=1,
    given=[*given, sinusoids.argument(epsilon) > 1],
    states=k >= sinusoids_needed(epsilon, epsilon**2),
    guarantees=adds_at_most(epsilon**2 + 2 * (T + M + C) * epsilon, f_r, f_s, P_U),
    notes=[*notes, sinusoids.HAS_VALUE],
    patches=[SMALL_CUBE, wide_window("B.7", given)],
)
def sinusoid_error(proof: Proof) -> None:
    agnostic(proof, SINUSOIDS, residual_of_window(proof))


@corollary(
    "B.8",
    "The Monte Carlo error of sinusoids, with noise",
    part=2,
    given=[with_noise, *given, sinusoids.argument(root) > 1],
    states=k >= sinusoids_needed(root, epsilon),
    guarantees=adds_at_most(with_noise_bound, f_r, f_s, P_U),
    notes=[*notes, sinusoids.HAS_VALUE],
    patches=[SMALL_CUBE, wide_window("B.7", [with_noise, *given])],
)
def noisy_sinusoid_error(proof: Proof) -> None:
    noisy(proof, SINUSOIDS)


@corollary(
    "B.10",
    "The Monte Carlo error of thresholds",
    part=1,
    given=given,
    states=k >= thresholds_needed(epsilon, epsilon**2),
    guarantees=adds_at_most(epsilon**2 + 2 * (T + K + C) * epsilon, f_r, f_h, P_Ut),
    notes=notes,
    patches=[
        repair(
            "The bound has K, which the appendix does not define, for M.",
            rank="misprint",
            guarantees=adds_at_most(epsilon**2 + 2 * (T + M + C) * epsilon, f_r, f_h, P_Ut),
        ),
        wide_window("B.9", given),
    ],
)
def threshold_error(proof: Proof) -> None:
    agnostic(proof, THRESHOLDS, residual_of_window(proof))


@corollary(
    "B.10",
    "The Monte Carlo error of thresholds, with noise",
    part=2,
    given=[with_noise, *given],
    states=k >= thresholds_needed(root, epsilon),
    guarantees=adds_at_most(with_noise_bound, f_r, f_h, P_Ut),
    notes=notes,
    patches=[wide_window("B.9", [with_noise, *given])],
)
def noisy_threshold_error(proof: Proof) -> None:
    noisy(proof, THRESHOLDS)


@corollary(
    "B.12",
    "The Monte Carlo error of sigmoids",
    part=1,
    given=[*given, alpha > 0],
    states=k >= thresholds_needed(epsilon, epsilon**2),
    guarantees=adds_at_most(
        epsilon**2 + 2 * (T + M + C + 2 * (M + C) * log(2) / alpha) * epsilon,
        f_sigma,
        f_k_sigma,
        P_Ut,
    ),
    notes=notes,
    patches=[wide_window("B.11", [*given, alpha > 0])],
)
def sigmoid_error(proof: Proof) -> None:
    parts = [residual_of_window(proof), proof.use(sigmoid_distance)]
    residual = abs(at_X(f_star) - at_X(f_sigma)) <= sum(part.bound for part in parts)
    agnostic(proof, SIGMOIDS, proof.have(residual, by=parts))


@corollary(
    "B.12",
    "The Monte Carlo error of sigmoids, with noise",
    part=2,
    given=[with_noise, *given, alpha > 0],
    states=k >= thresholds_needed(root, epsilon),
    guarantees=adds_at_most(
        with_noise_bound + 4 * root * (M + C) * log(2) / alpha, f_sigma, f_k_sigma, P_Ut
    ),
    notes=notes,
    patches=[wide_window("B.11", [with_noise, *given, alpha > 0])],
)
def noisy_sigmoid_error(proof: Proof) -> None:
    noisy(proof, SIGMOIDS, proof.use(sigmoid_distance))
