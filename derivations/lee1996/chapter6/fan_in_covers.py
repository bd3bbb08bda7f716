"""Lemma 6.13 and Corollary 6.14: networks of threshold units with bounded fan-in."""

from sympy import E as e
from sympy import Eq, Expr, Max, Rel, S, binomial, log, symbols

from symbounds.calculus import (
    Evidence,
    Functions,
    Inference,
    Pr,
    Proof,
    PseudoDimension,
    Whole,
    assumption,
    corollary,
    lemma,
    m,
    relation,
    repair,
)

from ..chapter3.covering_numbers import pseudo_dimension_cover
from ..chapter5.dimensions import at_least_one
from ..chapter5.learning import dismiss_large_epsilon
from ..chapter5.networks import SAMPLE_COMPLEXITY, C, K, failure
from ..definitions import N, T, d, delta, epsilon, learning, sample
from .efficient_networks import efficient_sample_size, properly_learnable

n, tau, u, v = symbols("n tau u v")


class Thresholds(Functions):
    """Thresholds(tau, n): the threshold units on R^n that depend on at most tau coordinates."""

    text, latex = "G_{0}(R^{1})", r"\mathcal{{G}}_{{{0}}}(\mathbb{{R}}^{{{1}}})"

    @property
    def range(self) -> tuple[Expr, Expr]:
        return S.Zero, S.One


class CentredThresholds(Functions):
    """CentredThresholds(tau): all threshold units on R^tau, less 1/2."""

    text, latex = "L(R^{0}) - 1/2", r"\mathcal{{L}}(\mathbb{{R}}^{{{0}}}) - \frac{{1}}{{2}}"

    @property
    def range(self) -> tuple[Expr, Expr]:
        return -S.Half, S.Half


units, centred = Thresholds(tau, n), CentredThresholds(tau)
fan_in = [Whole(tau), Whole(n), tau >= 1, tau <= n]
FAN_IN = "A fan-in is a whole number from 1 to n, as in Chapter 2."


@assumption("dimension of threshold units")
def threshold_dimension() -> Rel:
    """Linear threshold functions on R^tau have pseudo-dimension tau + 1, shifted or not."""
    return Eq(PseudoDimension(centred), tau + 1)


@assumption("choice of coordinates")
def choice_of_coordinates() -> Rel:
    """Each unit is a threshold function of some tau coordinates, so the covers for all choices of
    them cover the class. A shift keeps a covering number."""
    return N(epsilon, units, m) <= binomial(n, tau) * N(epsilon, centred, m)


def cover_bound(exponent: Expr) -> Rel:
    return N(epsilon, units, m) <= 2 * n**tau * (2 * e / epsilon * log(2 * e / epsilon)) ** exponent


@lemma(
    "6.13",
    "Covering numbers of threshold units with bounded fan-in",
    given=[*fan_in, 0 < epsilon, epsilon <= 1, *sample],
    states=cover_bound(tau),
    notes=[FAN_IN],
    patches=[
        repair(
            "The proof says that the pseudo-dimension is tau + 1, and then puts tau in the "
            "exponent of Lemma 3.8.",
            states=cover_bound(tau + 1),
        )
    ],
)
def fan_in_cover(proof: Proof) -> None:
    dimension = proof.assume(threshold_dimension())
    values = {"F": centred, "T": centred.high, "d": dimension.bound}
    one = proof.use(pseudo_dimension_cover, by=dimension, **values)
    every = proof.weaken(proof.assume(choice_of_coordinates()), by=one)
    proof.conclude(proof.weaken(every, by=proof.have(binomial(n, tau) <= n**tau)))


@assumption("searching the threshold units")
def search_is_efficient() -> Inference:
    """Threshold units are permissible. With the fan-in fixed, their labellings of a sample can be
    listed in polynomial time, which makes a proper efficient agnostic learner."""
    return Inference([units.being("permissible"), properly_learnable(units)])


def sample_size(front: Expr, exponent: Expr) -> Rel:
    ratio = 2048 * e * C**2 / epsilon
    covers = 32 * C**2 * exponent / epsilon * log(ratio * n * log(ratio) + 1)
    return m >= front * (covers + 64 * C**2 / epsilon * log(2) + log(12 / delta))


PRINTED_FRONT, FRONT = 14000 * C**2 / (3 * epsilon), 14000 * C**4 / epsilon


def leading_factor(proof: Evidence) -> None:
    front, _ = proof.stated(efficient_sample_size).as_independent(delta, as_Add=False)
    proof.refute(
        relation(PRINTED_FRONT, ">=", front),
        given=[Eq(C, 1), epsilon > 0],
        action="compare the leading factor with that of Theorem 6.5",
    )


@corollary(
    "6.14",
    "Sample size for networks with bounded fan-in",
    given=[*fan_in, K > 0, T > 0, *learning, Eq(C, Max(K, T, 1))],
    states=sample_size(PRINTED_FRONT, tau),
    guarantees=Pr(failure(units)) <= delta,
    notes=[
        SAMPLE_COMPLEXITY,
        FAN_IN,
        "The repair takes Theorem 6.5 as it is stated. Its proof would allow C^2 for C^4.",
    ],
    patches=[
        repair(
            "The leading factor is 14000C^2/(3 epsilon) in the transcription, and Theorem 6.5 has "
            "14000C^4/epsilon. Nothing in the proof divides by 3.",
            evidence=leading_factor,
            states=sample_size(FRONT, tau),
        ),
        repair(
            "The factor tau is the exponent of Lemma 6.13, which should be tau + 1.",
            states=sample_size(FRONT, tau + 1),
        ),
    ],
)
def fan_in_sample_size(proof: Proof) -> None:
    dismiss_large_epsilon(proof, units)
    efficient = proof.assume_all(search_is_efficient())
    implicit = proof.use(efficient_sample_size, G=units, b=units.high, by=efficient)
    (cover,) = implicit.bound.atoms(N)
    # K <= C, so a cover at the scale with C for K will do.
    fine = proof.use(fan_in_cover, epsilon=cover.args[0].subs(K, C), m=cover.args[2])
    factor, powers = fine.bound.as_coeff_Mul()
    base, exponent = (powers / n**tau).as_base_exp()
    large = at_least_one(proof, base)
    merged = proof.general(
        u <= factor * (n * v) ** exponent,
        given=[v >= 1, n >= 1, tau >= 1, u <= factor * n**tau * v**exponent],
        at={u: cover, v: base},
        by=[large, fine, proof.have(cover <= fine.relation.lhs)],
    )
    logged = proof.general(
        log(u + 1) <= log(factor) + d * log(v + 1),
        given=[u >= 1, v >= 1, d >= 1, u <= factor * v**d],
        at={u: cover, v: n * base, d: exponent},
        by=[large, merged],
    )
    proof.conclude(proof.weaken(implicit, by=logged), by=large)
