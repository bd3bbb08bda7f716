"""Lemmas A.12 and A.13: the second moments and the covering numbers of excess losses."""

from sympy import Eq, Expr, Rel, Symbol

from symbounds.calculus import (
    E,
    Evidence,
    Fact,
    Inference,
    Proof,
    assumption,
    erratum,
    function_class,
    index,
    lemma,
    m,
    mean,
    repair,
    sequence,
)

from ..definitions import CLOSURE_CONVEX, WELL_SPECIFIED, F, N, T, epsilon, g, sample
from .notation import F_k, Square, alpha
from .samples import f_i, g_i, i, image_of_cover, in_range

w = index("z")  # an observation (x, y), drawn from P
y, f, f_a, f_star = (sequence(*name)(w) for name in (("y",), ("f",), ("f_a",), ("f_star", "f^*")))
excess, difference = g(F_k.member("f"), F), (y - f) ** 2 - (y - f_a) ** 2
distance, cross = mean(w, (f - f_a) ** 2), mean(w, (f_star - f_a) * (f_a - f))
either_condition = F.being(CLOSURE_CONVEX, WELL_SPECIFIED)


@assumption("definition of the excess loss")
def excess_written_out() -> Inference:
    """g(f) is (y - f(x))^2 - (y - f_a(x))^2."""
    moments = Eq(E(excess), mean(w, difference)), Eq(E(Square(excess)), mean(w, difference**2))
    return Inference(moments)


@assumption("conditional expectation")
def noise_is_orthogonal() -> Rel:
    """y - E[Y|X = x] is orthogonal to every bounded function of x."""
    return Eq(mean(w, (y - f_star) * (f_a - f)), 0)


@assumption("target in the class")
def target_is_nearest() -> Inference:
    """If E[Y|X] is in the class, then it is its own best approximation."""
    return Inference([Eq(f_star, f_a)], [F.being(WELL_SPECIFIED)])


@assumption("best approximation in a convex set")
def no_better_mixture(share: Expr) -> Inference:
    """A convex closure holds each mixture of f and f_a, and none is nearer to E[Y|X] than f_a."""
    mixture = share * f + (1 - share) * f_a
    nearest = mean(w, (f_star - f_a) ** 2) <= mean(w, (f_star - mixture) ** 2)
    return Inference([nearest], [F.being(CLOSURE_CONVEX), share >= 0, share <= 1])


def angle_by_convexity(proof: Proof) -> Fact:
    mixed = proof.suppose(alpha > 0, alpha <= 1)
    nearest = mixed.assume(no_better_mixture(alpha))
    expanded = nearest.relation.lhs + alpha**2 * distance + 2 * alpha * cross
    longer = mixed.chain(nearest.relation.lhs, ("<=", nearest.bound, nearest), ("=", expanded))
    return proof.let_vanish(mixed.have(cross >= -alpha * distance / 2, by=longer), alpha)


def angle_by_target(proof: Proof) -> Fact:
    same = proof.assume(target_is_nearest())
    return proof.average((f_star - f_a) * (f_a - f) >= 0, w, by=same)


def square_of_mean(proof: Evidence) -> None:
    proof.refute(Eq(mean(w, f_a - f) ** 2, distance))


@lemma(
    "A.12",
    "The second moment of an excess loss",
    given=[either_condition, F_k.within(F), T > 0],
    states=E(Square(excess)) <= 16 * T**2 * E(excess),
    notes=[
        "F_k is any part of F, such as F itself. The middle term of (A.11) is in the derivation.",
        "The indices i in the first line of the proof are read as absent.",
    ],
    patches=[
        erratum(
            "In the last two lines, the square belongs inside the expectation: E[f_a(x) - f(x)]^2 "
            "becomes E[(f_a(x) - f(x))^2]. The derivation reads it so in every edition.",
            page="91",
            rank="misprint",
            evidence=square_of_mean,
        )
    ],
)
def second_moment(proof: Proof) -> None:
    first, second = proof.assume_all(excess_written_out())
    bounded, slope = proof.assume_all(in_range(F, y, f, f_a)), 2 * (F.high - F.range[0])
    factor = 2 * y - f - f_a
    small = proof.have(factor**2 <= slope**2, by=bounded)
    product = factor**2 * (f_a - f) ** 2
    upper = proof.chain(
        E(Square(excess)),
        ("=", mean(w, product), second),
        (
            "<=",
            slope**2 * distance,
            proof.average(product <= slope**2 * (f - f_a) ** 2, w, by=small),
        ),
    )
    split = proof.chain(
        E(excess),
        ("=", mean(w, (f_a - f) ** 2 + 2 * (y - f_a) * (f_a - f)), first),
        ("=", distance + 2 * cross, proof.assume(noise_is_orthogonal())),
    )
    cases = proof.cases(either_condition)
    for case, angle in zip(cases, (angle_by_convexity, angle_by_target), strict=True):
        lower = case.have(distance <= E(excess), by=[split, angle(case)])
        case.conclude(case.have(E(Square(excess)) <= slope**2 * E(excess), by=[upper, lower]))


H = function_class("H")  # only names the function f_a, which is arbitrary here
B = Symbol("B")
y_i, a_i = sequence("y")(i), sequence("f_a")(i)


def excess_at(value: Expr) -> Expr:
    return (y_i - value) ** 2 - (y_i - a_i) ** 2


@lemma(
    "A.13",
    "Covering numbers of excess losses",
    given=[T > 0, epsilon > 0, *sample],
    states=N(epsilon, g(F, H), m) <= N(epsilon / (4 * T), F, m),
    notes=[
        "The lemma holds on each sample, and is stated here for the largest covering numbers.",
        "The printed chain omits the absolute values that an l1 distance has; they are put in.",
    ],
    patches=[
        repair(
            "In the transcription the last line of the proof has the factor 4B, and no B is "
            "defined. The statement survives, with 4T there.",
            at="the last line of the proof",
            rank="misprint",
            slope=2 * (F.high - F.range[0]),
        )
    ],
)
def excess_cover(proof: Proof, slope: Expr = 4 * B) -> None:
    factor, change = 2 * y_i - f_i - g_i, abs(excess_at(f_i) - excess_at(g_i))
    small = proof.have(abs(factor) <= slope, by=proof.assume_all(in_range(F, y_i, f_i, g_i)))
    same = proof.have(Eq(excess_at(f_i) - excess_at(g_i), factor * (g_i - f_i)))
    close = proof.average(change <= slope * abs(f_i - g_i), i, by=[small, same])
    proof.conclude(proof.assume(image_of_cover(g(F, H), excess_at, slope, close)))
