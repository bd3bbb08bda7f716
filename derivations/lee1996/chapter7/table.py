"""Table 7.1: the number of units, as an order in the accuracy and the confidence alone."""

from sympy import Expr, log

from symbounds.calculus import BigO, Entry, Proof, cell

from ..appendix_b import choices
from ..appendix_b.choices import CHOSEN, SMALL, Case, units_needed
from ..appendix_b.notation import SMOOTH, C, M, k, n, q
from ..definitions import T, delta, epsilon

CAPTION = "Number of basis functions that learn a function with a bounded q-th Fourier moment"
ROWS = {"sinusoid": "Sinusoidal", "threshold": "Linear threshold", "sigmoid": "Sigmoid"}


def rate(exponent: Expr, weight: Expr = 1) -> Expr:
    return epsilon**-exponent * (weight * log(1 / epsilon) + log(1 / delta))


def units(case: Case, printed: Expr) -> Entry:
    @cell(
        "7.1",
        CAPTION,
        part=case.part,
        row=ROWS[case.name],
        column="Learning with noise" if case.is_noisy else "Agnostic learning",
        given=case.given,
        states=k >= BigO(printed, small=[epsilon, delta], fixed=[n, q, T, C, M]),
        guarantees=case.guarantee,
        notes=[SMOOTH, "T, C and M are fixed, like n and q.", SMALL, CHOSEN],
    )
    def derivation(proof: Proof) -> None:
        proof.conclude(units_needed(proof, case))

    return derivation


sinusoid = units(choices.SINUSOID, rate(2 + 2 * n / q))
noisy_sinusoid = units(choices.NOISY_SINUSOID, rate(1 + n / q))
threshold = units(choices.THRESHOLD, rate(2 + (2 * n + 2) / q, 1 / q))
noisy_threshold = units(choices.NOISY_THRESHOLD, rate(1 + (n + 1) / q, 1 / q))
sigmoid = units(choices.SIGMOID, rate(2 + (2 * n + 2) / q, 1 / q))
noisy_sigmoid = units(choices.NOISY_SIGMOID, rate(1 + (n + 1) / q, 1 / q))
