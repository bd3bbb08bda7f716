"""Sigmoids in place of thresholds: the error that they add, (B.3), and Lemma B.11."""

from sympy import Eq, Expr, cos, exp, log, oo, pi, sin, symbols

from symbounds.calculus import (
    Inference,
    Pr,
    Proof,
    assumption,
    integral,
    lemma,
    relation,
    repair,
    section,
    threshold,
)

from ..definitions import T, delta, epsilon
from .monte_carlo import s, solve_for_units, theta
from .notation import (
    SMOOTH,
    C,
    Gap,
    M,
    P_Ut,
    alpha,
    at_X,
    error,
    f_k_sigma,
    f_r,
    f_sigma,
    k,
    n,
    r,
    smooth,
)
from .perturbation import perturb, residual_of_window
from .thresholds import (
    SHIFT,
    UNITS_ONLY,
    WHOLE_TERMS,
    WIDE,
    Average,
    definition,
    displayed,
    given,
    offset,
    phase,
    reach,
    superposition,
    t,
    tail_of,
    thresholds_needed,
    wide,
    width,
)
from .windowing import F_a, Mass, transform_mass

x = symbols("x")
as_printed = definition(f_k_sigma, WHOLE_TERMS)


def sigma(value: Expr) -> Expr:
    return 1 / (1 + exp(-value))


def mismatch(value: Expr) -> Expr:
    return abs(threshold(value) - sigma(alpha * value))


area = integral(mismatch(x), x, -oo, oo)


@section(
    "B.1.2",
    "The area between a sigmoid and the threshold",
    part="area",
    given=[alpha > 0],
    states=Eq(area, 2 * log(2) / alpha),
)
def sigmoid_area(proof: Proof) -> None:
    left, right = log(1 + exp(alpha * x)) / alpha, -log(1 + exp(-alpha * x)) / alpha
    proof.conclude(proof.integrate(area, left, 0, right, tail=1 / alpha**2))


@assumption("integrating the mismatch")
def integrate_mismatch(argument: Expr) -> Inference:
    """f_r and f_sigma are the same integral over u and t, with a threshold in one and a sigmoid in
    the other. A pointwise bound by a translate of the mismatch integrates over t to at most its
    area, and over u to that times the integral of |F_a|."""
    difference = -sin(theta + t) * (threshold(phase - t) - sigma(argument))
    return Inference(
        [abs(at_X(f_r) - at_X(f_sigma)) <= Mass(F_a) * area],
        [relation(abs(difference), "<=", mismatch(phase - t))],
    )


@section(
    "B.1.2",
    "The distance that sigmoids add",
    part="sigmoids",
    given=[*smooth, r > 0, alpha > 0],
    states=abs(at_X(f_r) - at_X(f_sigma)) <= 2 * (M + C) * log(2) / alpha,
    notes=[SMOOTH],
    patches=[
        repair(
            "In the transcription f_sigma is defined with sigma(2 pi^2 u.x - t). The bound needs "
            "sigma(alpha (2 pi u.x - t)), as in Section 7.2.1; f_k^sigma lacks alpha too.",
            rank="misprint",
            at="the definition of f_sigma",
            argument=alpha * (phase - t),
        )
    ],
)
def sigmoid_distance(proof: Proof, argument: Expr = 2 * pi**2 * s - t) -> None:
    close = proof.weaken(proof.assume(integrate_mismatch(argument)), by=proof.use(sigmoid_area))
    proof.conclude(proof.weaken(close, by=proof.use(transform_mass)))


@section(
    "B.1.2",
    "The error that sigmoids add",
    part="smoothing",
    given=[*smooth, r > 0, alpha > 0],
    states=error(f_sigma) - error(f_r)
    <= (2 * (M + C) * log(2)) ** 2 / alpha**2 + 4 * (T + M + C) * (M + C) * log(2) / alpha,
    notes=[SMOOTH, "This is (B.3), less the Monte Carlo error that stands on both of its sides."],
)
def smoothing_error(proof: Proof) -> None:
    residual, close = residual_of_window(proof), proof.use(sigmoid_distance)
    proof.conclude(perturb(proof, f_r, f_sigma, residual, close))


@lemma(
    "B.11",
    "Approximation by random sigmoids",
    given=[as_printed, *given],
    states=k >= thresholds_needed(epsilon, epsilon**2),
    guarantees=Pr(Gap(f_sigma, f_k_sigma, pi) > epsilon, P_Ut, k) <= delta,
    patches=[
        repair(
            "As with thresholds, the width of their range must not multiply the constant term: "
            "the average is biased, and does not tend to f_sigma.",
            at="the definition of f_k^sigma",
            printed="the factor multiplies the whole bracket",
            derived="a mean that differs from f_sigma",
            fix="Let the factor multiply only the term with the sigmoid." + WIDE,
            given=[definition(f_k_sigma, UNITS_ONLY), *wide],
        ),
        repair(
            "In the transcription f_k^sigma has the factor 4 pi n r, and the proof's class has "
            "2 pi n r both for it and for the range's end. Each lacks a factor pi, or 2 pi.",
            rank="misprint",
            weight=width,
            end=reach,
        ),
        SHIFT,
    ],
)
def sigmoid_approximation(
    proof: Proof,
    weight: Expr = 4 * pi * n * r,
    end: Expr = 2 * pi * n * r,
    shift: bool = False,
) -> None:
    constant = (weight if as_printed in proof.hypotheses else 1) * cos(theta - end)
    units = superposition(lambda value: sigma(alpha * value))
    # The integral has no closed form, so the two sides must agree whatever its value.
    value = symbols("v")
    same = relation(weight / width * value + constant, "=", value + offset)
    unbiased = proof.general(same, [n >= 1, r > 0], at={value: units})
    average = Average("sigma", Gap(f_sigma, f_k_sigma, pi), weight, constant)
    solve_for_units(proof, tail_of(proof, average, unbiased, shift), displayed(k))
