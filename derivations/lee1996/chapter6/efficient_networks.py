"""Theorem 6.5: networks are properly efficiently learnable if their units are."""

from sympy import Expr, Max, Rel, S, ceiling, log

from symbounds.calculus import (
    E_hat,
    Event,
    Fact,
    Functions,
    Inference,
    Pr,
    Proof,
    assumption,
    holds,
    implies,
    m,
    repair,
    theorem,
)

from ..chapter3.agnostic_learning import agnostic_sample_size
from ..chapter3.fast_rates import Shares
from ..chapter5.learning import (
    QUARTERS,
    ROOMY,
    ROUNDING,
    dismiss_large_epsilon,
    excess,
    generalise,
    greedy_fit,
    room,
    unit_cover,
    units_needed,
    within_room,
)
from ..chapter5.networks import (
    CONSTANTS,
    SAMPLE_COMPLEXITY,
    C,
    G,
    GreedySums,
    K,
    admissible,
    b,
    fails,
    learns,
    networks,
    printed_C,
    problem,
    repaired_C,
)
from ..definitions import T, delta, epsilon
from .greedy_covers import STRAY_SUPERSCRIPT, greedy_cover
from .iterative_approximation import iterative_approximation


def properly_learnable(family: Functions) -> Rel:
    return holds("{0} is properly efficiently agnostically learnable", family)


succeeded = holds("every round meets its tolerance")


@assumption("rounds by a learner")
def rounds_by_learner(rounds: Fact, small: Rel, size: Expr, each: Expr) -> Inference:
    """A proper learner for the units, run on draws from the sample itself, carries out a round of
    Theorem 6.1 except with any probability that is asked for. By the union bound, what holds when
    all k rounds succeed fails with at most k times that probability."""
    return Inference(
        [Pr(small.lhs > small.rhs) <= size * each],
        [properly_learnable(G), each > 0, implies(succeeded, small)],
    )


@assumption("two ways to fail")
def two_ways_to_fail(fit: Rel) -> Rel:
    """An event happens either together with a second one, or while the second one fails."""
    return Pr(fails) <= Pr(Event(fit, fails)) + Pr(fit.lhs > fit.rhs)


given = [*problem, properly_learnable(G)]
units = 32 * C**2 / epsilon


@theorem(
    "6.5",
    "Sample size for learning networks efficiently",
    given=[*given, *printed_C],
    states=m
    >= 14000 * C**4 / epsilon * (units * log(unit_cover + 1) + units * log(2) + log(12 / delta)),
    guarantees=learns,
    notes=[
        SAMPLE_COMPLEXITY,
        STRAY_SUPERSCRIPT,
        "The proof gives C^2 in front, so the printed C^4 is looser than it need be.",
        "Probabilities are over the learner's own random choices as well.",
    ],
    patches=[
        repair(CONSTANTS, given=[*given, *repaired_C]),
        repair(
            "The number of units is set to 32C^2/epsilon, which need not be a whole number.",
            printed="k = 32C^2/epsilon",
            derived="k = ceil(64C^2/(3 epsilon))",
            fix=ROUNDING,
            round_up=True,
            **ROOMY,
        ),
    ],
)
def efficient_sample_size(
    proof: Proof,
    alpha: Expr = S.Half,
    shares: Shares = QUARTERS,
    c: Expr = 2 * S.One,
    units: Expr | None = None,
    sample_share: Expr = S.Half,
    round_up: bool = False,
) -> None:
    """`c` is in units of C^2. The sample gets `sample_share` of delta, and the rounds the rest."""
    dismiss_large_epsilon(proof)
    size = units or units_needed(proof, iterative_approximation, c * C**2, room(alpha, shares))
    size = ceiling(size) if round_up else size
    sums = GreedySums(G, K, size)
    small = E_hat(excess(sums)) <= room(alpha, shares)
    success = proof.suppose(succeeded)
    fit = within_room(success, greedy_fit(success, sums, c * C**2, size), size, small.rhs)
    rounds = proof.have(implies(succeeded, small), by=fit)
    unfit = proof.assume(rounds_by_learner(rounds, small, size, (1 - sample_share) * delta / size))
    event, level = Event(small, fails), sample_share * delta
    tail = generalise(proof, sums, greedy_cover, alpha, shares, event, level, by=[])
    proof.conclude(proof.have(learns, by=[tail, unfit, proof.assume(two_ways_to_fail(small))]))


@assumption("polynomial time")
def polynomial_time() -> Inference:
    """The sample size of Theorem 6.5 and its number of rounds are polynomial, as are the draws
    from the sample that Corollary 3.5 asks for in a round: efficiently learnable units have a
    polynomial fat-shattering function (Theorem 4.3), and so a polynomial logarithm of the covering
    number (Lemma 3.9). Each round calls the units' learner, and the result is a network."""
    return Inference([properly_learnable(networks)], premises=[properly_learnable(G)])


@theorem(
    "6.5",
    "Networks are properly efficiently learnable if their units are",
    part="efficiency",
    given=[*admissible, T > 0, properly_learnable(G)],
    states=properly_learnable(networks),
)
def efficient_networks(proof: Proof) -> None:
    task = proof.suppose(*proof.given(efficient_sample_size))
    task.use(efficient_sample_size)
    task.use(agnostic_sample_size, F=G, T=Max(b, T))
    proof.conclude(proof.assume(polynomial_time()))
