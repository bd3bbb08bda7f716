"""Section 7.3: the sample size that efficient learning costs."""

from sympy import log, symbols

from symbounds.calculus import BigO, Evidence, Proof, m, of_order, repair, section

from ..appendix_b import combining
from ..appendix_b.notation import C, M, k, n, q
from ..chapter5 import rates
from ..definitions import T, delta, epsilon
from .table import sinusoid

c = symbols("c")
printed_rate = (log(1 / epsilon) + log(1 / delta)) / epsilon


def below_the_lower_bound(proof: Evidence) -> None:
    least = proof.stated(rates.lower_bound).rate
    claim = of_order(least, BigO(printed_rate, small=[epsilon, delta], fixed=[n]))
    ranges = [n >= 1, epsilon > 0, delta > 0]
    proof.refute(claim, given=ranges, action="compare with Barron's lower bound")


@section(
    "7.3",
    "The sample size of Chapter 5, restated",
    part="first-moment",
    given=rates.threshold_units,
    states=m >= rates.in_accuracy(printed_rate, n),
    guarantees=rates.learns,
    patches=[
        repair(
            "In the transcription, ln(1/epsilon) lacks the factor 1/epsilon that Chapter 5 gives "
            "it. Without it the order is below the lower bound that Section 5.3 cites.",
            evidence=below_the_lower_bound,
            states=m >= rates.in_accuracy(rates.barron_rate, n),
        )
    ],
)
def first_moment(proof: Proof) -> None:
    proof.conclude(proof.use(rates.thresholds))


logs = log(1 / epsilon) * (log(1 / epsilon) + log(1 / delta))
as_in_the_table = k <= c * sinusoid.states.rhs.rate


@section(
    "7.3",
    "The sample size of the agnostic algorithm",
    part="algorithm",
    given=[*combining.estimating, c > 0, as_in_the_table],
    states=m
    >= BigO(logs / epsilon ** (3 + 2 * n / q), small=[epsilon, delta], fixed=[c, n, q, T, C, M]),
    guarantees=combining.estimates,
    notes=[
        "The text ignores the logarithms, which are written out here.",
        "k is that of sinusoids in Table 7.1, with a constant c. Other units add 2/q to the power.",
    ],
)
def algorithm(proof: Proof) -> None:
    enough = combining.observations_needed(proof)
    proof.conclude(proof.weaken(enough, by=proof.have(as_in_the_table)))
