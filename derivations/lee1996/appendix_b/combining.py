"""Section B.1.4: the orders of the number of units, and of the sample size."""

from typing import Any

from sympy import Expr, Rel, log, sqrt

from symbounds.calculus import (
    BigO,
    Entry,
    Fact,
    Inference,
    Pr,
    Proof,
    PseudoDimension,
    assumption,
    m,
    of_order,
    repair,
    section,
)

from ..definitions import T, delta, epsilon, learning, x_log_x
from . import choices, estimation
from .choices import (
    CHOSEN,
    SMALL,
    Case,
    inner_logarithm,
    uniform_accuracy,
    units_needed,
    unnested,
    x,
)
from .notation import SMOOTH, B, C, M, k, n, q, smooth

ROLES = "As Section 2.3 defines an order, T, C and M are large in it. n and q are fixed."
SQUARED = (
    "The Monte Carlo accuracy must be of order epsilon/(T + M + C), and k grows with its inverse "
    "square. So the factor T + M + C is squared."
)


def order(rate: Expr, *large: Expr) -> Any:
    return BigO(rate, large=[T, C, M, *large], small=[epsilon, delta], fixed=[n, q])


def agnostic_units(
    power: Expr, front: Expr, height: Expr = T, inside: Expr = T * C * M / epsilon
) -> Rel:
    """The form of the printed orders for agnostic learning."""
    logs = n**2 / q * log(inside) + log(1 / delta)
    return k >= order((height * C**2) ** power * front * M**2 / epsilon ** (2 + power) * logs)


def noisy_units(power: Expr, front: Expr) -> Rel:
    """The form of the printed orders for learning with noise."""
    logs = n**2 / q * log(C * M / epsilon) + log(1 / delta)
    return k >= order(C ** (2 * power) * front * M**2 / epsilon ** (1 + power) * logs)


def combine(case: Case, states: Rel, *patches: Any, note: str = "") -> Entry:
    @section(
        "B.1.4",
        f"The number of {case.name} units" + ", with noise" * case.is_noisy,
        part=case.part,
        given=case.given,
        states=states,
        guarantees=case.guarantee,
        notes=[SMOOTH, ROLES, SMALL, CHOSEN, *filter(None, [note])],
        patches=patches,
    )
    def derivation(proof: Proof) -> None:
        enough = units_needed(proof, case)
        window = C ** (1 / q) / epsilon ** (1 / (2 * q))
        window = window if case.is_noisy else (T * C**2) ** (1 / q) / epsilon ** (1 / q)
        if case.name == "sinusoid":  # The other units have the same window, but for its constant.
            claim = of_order(case.radius(proof), order(window))
            proof.have(claim, action="compare the window with Section 7.2.1")
        if case.smoothed:
            printed = 4 * B * (M + C) * log(2) / case.share
            proof.chain(case.slope(proof), ("=", printed), (">=", printed * sqrt(case.share) / B))
        proof.have(uniform_accuracy(proof, case) <= T, action="keep f_k within T of f_r")
        proof.conclude(enough)

    return derivation


def squared(states: Rel, more: str = "") -> Any:
    return repair(
        SQUARED + more,
        printed="T + M + C",
        derived="(T + M + C)^2",
        states=states,
    )


SINES, STEPS = 2 * n / q, (2 * n + 2) / q

sinusoid = combine(choices.SINUSOID, agnostic_units(SINES, B), squared(agnostic_units(SINES, B**2)))
noisy_sinusoid = combine(choices.NOISY_SINUSOID, noisy_units(n / q, 1))
threshold = combine(
    choices.THRESHOLD, agnostic_units(STEPS, n**2 * B), squared(agnostic_units(STEPS, n**2 * B**2))
)
noisy_threshold = combine(
    choices.NOISY_THRESHOLD,
    noisy_units((n + 1) / q, n**2),
    note="The text writes f_k^s for f_k^h in this case.",
)
sigmoid = combine(
    choices.SIGMOID,
    agnostic_units(STEPS, n**2 * B, T + B, B * (T + B) * C * M / epsilon),
    squared(
        agnostic_units(STEPS, n**2 * B**2),
        " The window is that of the other units, so T + B can be T, as Theorem 7.1 needs.",
    ),
)
noisy_sigmoid = combine(choices.NOISY_SIGMOID, noisy_units((n + 1) / q, n**2))

weights = PseudoDimension(estimation.networks)
estimating = [*smooth, *learning, epsilon <= T, k >= 1]
estimates = Pr(estimation.fails.xreplace({epsilon: epsilon / 3})) <= delta


@assumption("output weights")
def output_weights() -> Inference:
    """The class lies in a vector space of dimension 2k, or k + 1, and has more than one function.
    That dimension bounds its pseudo-dimension."""
    return Inference([weights >= 1, weights <= 2 * k], [k >= 1])


def observations_needed(proof: Proof) -> Fact:
    some, few = proof.assume_all(output_weights())
    inner = inner_logarithm(proof.stated(estimation.estimation_error))
    at = {x: B, epsilon: epsilon / 3}
    large = proof.general(
        inner.xreplace({B: x}) >= 1, given=[x >= 1, 0 < epsilon, epsilon <= x], at=at
    )
    enough = proof.use(
        estimation.estimation_error, epsilon=epsilon / 3, d=weights, by=[some, large]
    )
    return proof.weaken(proof.weaken(enough, by=unnested(proof, large)), by=few)


@section(
    "B.1.4",
    "The sample size",
    part="samples",
    given=estimating,
    states=m >= order(B**2 / epsilon * (k * log(x_log_x(B**2 / epsilon)) + log(1 / delta)), k),
    guarantees=estimates,
    notes=[SMOOTH, ROLES, "The text gives this order three times, once for each kind of unit."],
)
def sample_size(proof: Proof) -> None:
    proof.conclude(observations_needed(proof))
