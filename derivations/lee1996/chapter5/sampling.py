"""Theorem 5.2 with its printed constant: sampling the units serves for any target."""

from sympy import Eq, Expr, S, ceiling, symbols

from symbounds.calculus import (
    E_hat,
    Inference,
    Proof,
    assumption,
    choice,
    index,
    inner,
    mean,
    relation,
    section,
    solution,
    vector,
)

from ..chapter3.fast_rates import Shares, left_over, levels, nu_c_share, nu_share
from ..definitions import delta, epsilon
from ..hilbert import HullDistance, sq, target
from .learning import (
    PRINTED_UNITS,
    best,
    dismiss_large_epsilon,
    excess,
    fit,
    generalise,
    measure_from_means,
    no_better_on_sample,
    room,
    sample_size,
    signed,
)
from .network_covers import average_cover
from .networks import (
    SAMPLE_COMPLEXITY,
    Averages,
    C,
    G,
    K,
    fails,
    k,
    learns,
    problem,
    repaired_C,
)

u, v, w, units = symbols("u v w units")
i, draw = index("i"), index("s")
unit, drawn = vector("g", i), vector("h", draw)
mixture, least = mean(i, unit), HullDistance(target, signed) ** 2


@assumption("nearly nearest mixture")
def nearly_nearest_mixture(slack: Expr) -> Inference:
    """Some convex combination of signed units is within any slack > 0 of the least squared
    distance from f'. The norm of a signed unit is at most the top of its range."""
    facts = [sq(target - mixture) <= least + slack, sq(unit) <= C**2]
    return Inference(facts, premises=[slack > 0, relation(signed.high, "<=", C)])


@assumption("independent draws")
def independent_draws(size: Expr) -> Inference:
    """Draw k units independently, with the weights of the combination. Their mean has the
    combination as its expectation, and 1/k of the variance of one draw. Some outcome is no
    further from f' than the average, and the learner fits that one."""
    return Inference(
        [
            Eq(mean(draw, inner(target - mixture, drawn - mixture)), 0),
            Eq(mean(draw, sq(drawn - mixture)), mean(i, sq(unit - mixture)) / size),
            sq(target - fit) <= mean(draw, sq(target - drawn)),
        ],
        premises=[size >= 1],
    )


@section(
    "5.2",
    "Sample size for learning networks, by sampling",
    given=[*problem, *repaired_C],
    states=sample_size(PRINTED_UNITS),
    guarantees=learns,
    notes=[
        "This is not in the thesis. It derives the bound that Theorem 5.2 had before its erratum, "
        "with C repaired, so the erratum's factor 4 is not needed.",
        SAMPLE_COMPLEXITY,
    ],
    options=[
        choice(
            "The level alpha, the shares nu and nu_c, and the number of units over C^2/epsilon",
            [*levels, units > 1, left_over * (units - 1) > 1],
            shares=(nu_share, nu_c_share),
            sampling_share=1 / (left_over * (units - 1)),
        )
    ],
)
def sampled_sample_size(
    proof: Proof,
    alpha: Expr = S.One / 4,
    shares: Shares = (S.One, S.Half),
    sampling_share: Expr = S.One * 8 / 9,
    units: Expr | None = None,
) -> None:
    """`sampling_share` of the room for the fit goes to sampling, and the rest to the mixture.

    With `units`, the whole number of units is bounded by that multiple of C^2/epsilon.
    """
    dismiss_large_epsilon(proof)
    allowed = room(alpha, shares)
    slack = (1 - sampling_share) * allowed
    near, short = proof.assume_all(nearly_nearest_mixture(slack))
    variance = proof.chain(
        mean(i, sq(unit - mixture)),
        ("=", mean(i, sq(unit)) - sq(mixture)),
        ("<=", C**2, proof.average(short, i)),
    )
    size = ceiling(solution(variance.bound / k, allowed - slack, k))
    unbiased, spread, outcome = proof.assume_all(independent_draws(size))
    scatter = proof.general(
        u <= w,
        given=[Eq(u, v / k), v <= variance.bound, k >= variance.bound / w, w > 0, C > 0],
        at={u: spread.relation.lhs, v: variance.relation.lhs, w: allowed - slack, k: size},
        by=[spread, variance],
    )
    error = proof.chain(
        sq(target - fit),
        ("<=", mean(draw, sq(target - drawn)), outcome),
        ("=", sq(target - mixture) + mean(draw, sq(drawn - mixture)), unbiased),
        ("<=", least + allowed, [near, scatter]),
    )
    sums = Averages(G, K, size)
    small = proof.chain(
        E_hat(excess(sums)),
        ("=", sq(target - fit) - sq(target - best), measure_from_means(proof, sums, fit)),
        ("<=", allowed, [error, proof.assume(no_better_on_sample(least))]),
    )
    enough = generalise(proof, sums, average_cover, alpha, shares, fails, delta, by=[small])
    if units is not None:
        enough = proof.weaken(enough, by=proof.have(size <= units * C**2 / epsilon))
    proof.conclude(enough)
