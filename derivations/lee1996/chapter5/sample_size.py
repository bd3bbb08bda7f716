"""Theorem 5.2: the sample size for learning networks, from the covering number of their units."""

from sympy import Expr, Rational, Rel, S, ceiling

from symbounds.calculus import (
    E_hat,
    Evidence,
    Fact,
    Functions,
    Inference,
    Proof,
    assumption,
    erratum,
    inner,
    relation,
    repair,
    sharper,
    theorem,
)

from ..chapter3.fast_rates import Shares
from ..chapter6.greedy_covers import greedy_cover
from ..chapter6.iterative_approximation import iterative_approximation
from ..definitions import delta
from ..hilbert import bounded, sq, target
from .learning import (
    CORRECTED_UNITS,
    PRINTED_UNITS,
    QUARTERS,
    ROOMY,
    ROUNDING,
    best,
    dismiss_large_epsilon,
    excess,
    fit,
    generalise,
    greedy_fit,
    measure_from_means,
    no_better_on_sample,
    room,
    sample_size,
    signed,
    units_needed,
    within_room,
)
from .maurey import f_bar, in_closed_hull, maurey
from .network_covers import average_cover
from .networks import (
    CONSTANTS,
    SAMPLE_COMPLEXITY,
    Averages,
    C,
    G,
    GreedySums,
    K,
    fails,
    learns,
    printed_C,
    problem,
    repaired_C,
)
from .sampling import sampled_sample_size


@assumption("projection on the hull")
def projection() -> Inference:
    """The norm of a signed unit is at most the top of its range. The closure of their convex hull
    has a point nearest to f', at which f' and any other point make no acute angle."""
    obtuse = inner(target - f_bar, fit - f_bar) <= 0
    facts = [in_closed_hull(f_bar, signed), bounded(signed, C), obtuse]
    return Inference(facts, premises=[relation(signed.high, "<=", C)])


@assumption("Maurey's mean")
def maureys_mean(error: Fact) -> Rel:
    """The learner fits the mean of k signed units that Lemma 5.5 provides."""
    return sq(fit - f_bar) <= error.bound


def maurey_fit(proof: Proof, sums: Functions, c: Expr, size: Expr) -> Fact:
    """The printed bound on the empirical excess loss. f_bar minimises the empirical loss."""
    hull, least = proof.assume_all(projection()), sq(target - f_bar)
    error = proof.use(maurey, G=signed, b=C, c=c, k=size, by=hull)
    return proof.chain(
        E_hat(excess(sums)),
        ("=", sq(target - fit) - sq(target - best), measure_from_means(proof, sums, fit)),
        ("<=", sq(target - fit) - least, proof.assume(no_better_on_sample(least))),
        ("=", sq(fit - f_bar), hull[-1]),
        ("<=", error.bound, proof.assume(maureys_mean(error))),
    )


def false_equality(proof: Evidence) -> None:
    proof.refute(
        relation(sq(target - fit) - sq(target - f_bar), "=", sq(fit - f_bar)),
        given=[inner(target - f_bar, fit - f_bar) <= 0],
        action="test the last equality, with f_bar the nearest point of the hull to f",
    )


@theorem(
    "5.2",
    "Sample size for learning networks",
    given=[*problem, *printed_C],
    states=sample_size(PRINTED_UNITS),
    guarantees=learns,
    notes=[
        SAMPLE_COMPLEXITY,
        "The printed proof also takes c = 1 in Lemma 5.5, whose condition on c is strict. The "
        "erratum removes that step.",
        "The erratum's factor 4 is not needed: see Section 5.2's sample size by sampling.",
    ],
    patches=[
        erratum(
            "The excess empirical loss is not the squared distance from the empirical minimiser, "
            "which may lie on the hull's boundary. Theorem 6.1 takes the place of Lemma 5.5, and "
            "4C^2/epsilon becomes 16C^2/epsilon.",
            page="41",
            evidence=false_equality,
            fix="Fit the sample by Theorem 6.1, with four times as many units.",
            states=sample_size(CORRECTED_UNITS),
            greedy=True,
        ),
        repair(CONSTANTS, given=[*problem, *repaired_C]),
        repair(
            "The erratum keeps the cover of Lemma 5.7, which is for equal weights. Theorem 6.1 "
            "gives the last of k units the weight 2/(k + 1).",
            printed="Lemma 5.7",
            derived="Lemma 6.4",
            fix="Cover the greedy networks by Lemma 6.4, which has the same bound.",
            equal_weights=False,
        ),
        repair(
            "The number of units is set to a multiple of C^2/epsilon, which need not be a whole "
            "number, and the printed choices leave no room to round it either way.",
            printed="k = 16C^2/epsilon",
            derived="k = ceil(12C^2/epsilon)",
            fix=ROUNDING,
            round_up=True,
            **ROOMY,
        ),
        repair(
            "The erratum's 16 takes c = b^2 in Theorem 6.1. Every round must then attain its "
            "infimum, which an admissible class need not do.",
            printed="c = 1 after scaling",
            derived="c = 9/8",
            fix="Take c = 9/8, for which the choice alpha = 1/4 has room.",
            c=Rational(9, 8),
        ),
    ],
    options=[sharper("Draw the units at random, as Section 5.2 does, not greedily", sampled=True)],
)
def network_sample_size(
    proof: Proof,
    alpha: Expr = S.Half,
    shares: Shares = QUARTERS,
    c: Expr = S.One,
    units: Expr | None = None,
    greedy: bool = False,
    equal_weights: bool = True,
    round_up: bool = False,
    sampled: bool = False,
) -> None:
    """`c` is in units of C^2. By default, `units` is the least number that fits the sample."""
    if sampled:
        proof.conclude(proof.use(sampled_sample_size))
        return
    dismiss_large_epsilon(proof)
    approximation = iterative_approximation if greedy else maurey
    size = units or units_needed(proof, approximation, c * C**2, room(alpha, shares))
    size = ceiling(size) if round_up else size
    sums = (Averages if equal_weights else GreedySums)(G, K, size)
    if greedy and equal_weights:
        proof.have(relation(2 / (size + 1), "=", 1 / size), action="compare the last weights")
    error = (greedy_fit if greedy else maurey_fit)(proof, sums, c * C**2, size)
    small = within_room(proof, error, size, room(alpha, shares))
    cover = average_cover if equal_weights else greedy_cover
    proof.conclude(generalise(proof, sums, cover, alpha, shares, fails, delta, by=[small]))
