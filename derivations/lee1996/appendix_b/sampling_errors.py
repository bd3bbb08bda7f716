"""Corollaries B.8, B.10 and B.12: the squared error that the Monte Carlo averages add."""

from sympy import Expr, Rel, log, pi, sqrt, symbols

from symbounds.calculus import (
    Entry,
    Fact,
    Inference,
    Label,
    Pr,
    Proof,
    assumption,
    corollary,
    repair,
)

from ..definitions import T, delta, epsilon
from .notation import (
    P_U,
    SMOOTH,
    WINDOW,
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
from .perturbation import perturb, residual_of_window
from .sigmoids import sigmoid_approximation, sigmoid_distance
from .sinusoids import sinusoid_approximation, sinusoids_needed
from .thresholds import threshold_approximation, thresholds_needed
from .windowing import by_cauchy_schwarz, expand, noisy_windowing_error

K = symbols("K")
given, notes = [*smooth, window, *sampling], [SMOOTH, WINDOW]
root = sqrt(epsilon)
with_noise_bound = epsilon + 2 * C * root / (2 * pi * r) ** q


def adds_at_most(bound: Expr, old: Label, new: Label, law: Label) -> Rel:
    return Pr(error(new) - error(old) > bound, law, k) <= delta


@assumption("inputs in the domain")
def in_the_domain(old: Label, new: Label) -> Inference:
    """The input lies in [-pi, pi]^n, so a supremum over that cube bounds the value there."""
    return Inference([abs(at_X(old) - at_X(new)) <= Gap(old, new, pi)])


def good_sample(
    proof: Proof, lemma: Entry, old: Label, new: Label, accuracy: Expr
) -> tuple[Proof, Fact]:
    """A sample on which the lemma's approximation succeeds, and its accuracy at the input."""
    good = proof.unless(proof.use(lemma, epsilon=accuracy))
    inside = good.assume(in_the_domain(old, new))
    return good, good.have(inside.relation.lhs <= accuracy, by=inside)


def agnostic(proof: Proof, lemma: Entry, old: Label, new: Label, residual: Fact) -> None:
    good, close = good_sample(proof, lemma, old, new, epsilon)
    total = perturb(good, old, new, residual, close)
    proof.conclude(good.excludes(proof.guarantee.lhs.event, only_by=total))


def noisy(
    proof: Proof, lemma: Entry, old: Label, new: Label, smoothing: Fact | None = None
) -> None:
    """The second parts. With sigmoids, `smoothing` bounds the distance from f_r to `old`."""
    windowing = proof.use(noisy_windowing_error)
    good, close = good_sample(proof, lemma, old, new, root)
    move, expanded = at_X(old) - at_X(new), expand(good, old, new)
    square = good.average(move**2 <= close.bound**2, X, by=close)
    crosses = [by_cauchy_schwarz(good, at_X(f_star) - at_X(f_r), move, [windowing, square])]
    if smoothing is not None:
        product = (at_X(f_r) - at_X(old)) * move
        crosses += [good.average(product <= smoothing.bound * root, X, by=[smoothing, close])]
    bound = square.bound + 2 * sum(cross.bound for cross in crosses)
    total = good.have(error(new) - error(old) <= bound, by=[expanded, square, *crosses])
    proof.conclude(good.excludes(proof.guarantee.lhs.event, only_by=total))


@corollary(
    "B.8",
    "The Monte Carlo error of sinusoids",
    part=1,
    given=given,
    states=k >= sinusoids_needed(epsilon, epsilon**2),
    guarantees=adds_at_most(epsilon**2 + 2 * (T + M + C) * epsilon, f_r, f_s, P_U),
    notes=notes,
)
def sinusoid_error(proof: Proof) -> None:
    agnostic(proof, sinusoid_approximation, f_r, f_s, residual_of_window(proof))


@corollary(
    "B.8",
    "The Monte Carlo error of sinusoids, with noise",
    part=2,
    given=[with_noise, *given],
    states=k >= sinusoids_needed(root, epsilon),
    guarantees=adds_at_most(with_noise_bound, f_r, f_s, P_U),
    notes=notes,
)
def noisy_sinusoid_error(proof: Proof) -> None:
    noisy(proof, sinusoid_approximation, f_r, f_s)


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
        )
    ],
)
def threshold_error(proof: Proof) -> None:
    agnostic(proof, threshold_approximation, f_r, f_h, residual_of_window(proof))


@corollary(
    "B.10",
    "The Monte Carlo error of thresholds, with noise",
    part=2,
    given=[with_noise, *given],
    states=k >= thresholds_needed(root, epsilon),
    guarantees=adds_at_most(with_noise_bound, f_r, f_h, P_Ut),
    notes=notes,
)
def noisy_threshold_error(proof: Proof) -> None:
    noisy(proof, threshold_approximation, f_r, f_h)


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
)
def sigmoid_error(proof: Proof) -> None:
    parts = [residual_of_window(proof), proof.use(sigmoid_distance)]
    residual = abs(at_X(f_star) - at_X(f_sigma)) <= sum(part.bound for part in parts)
    agnostic(proof, sigmoid_approximation, f_sigma, f_k_sigma, proof.have(residual, by=parts))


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
)
def noisy_sigmoid_error(proof: Proof) -> None:
    noisy(proof, sigmoid_approximation, f_sigma, f_k_sigma, proof.use(sigmoid_distance))
