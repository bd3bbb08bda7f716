"""Lemma 4.6: a closed set that is not convex has a point with two nearest points."""

from sympy import Eq, Expr, Min, Rel, S, ceiling, sqrt, symbols

from symbounds.calculus import (
    Evidence,
    Inference,
    Proof,
    Whole,
    assumption,
    holds,
    implies,
    index,
    inner,
    lemma,
    mean,
    relation,
    repair,
    sequence,
    vector,
)

from ..definitions import F
from ..hilbert import sq

alpha, t, s, x, n, lamda, small = symbols("alpha t s x n lambda delta")
g, h, f_1 = vector("g"), vector("h"), vector("f_1")
f_c = alpha * g + (1 - alpha) * h
centre = t * f_c + (1 - t) * f_1

not_convex = holds("the closure of {0} is not convex", F)
finite_dimensional = holds("{0} spans a space of finite dimension", F)
touching_ball = holds(
    "some ball has two points of the closure of {0} on its sphere, and none inside", F
)
overtaken = (sq(g - centre) - sq(f_1 - centre), sq(h - centre) - sq(f_1 - centre))


@assumption("the first ball that touches twice", gap=True)
def first_touch(reached: Rel) -> Inference:
    """Take f_c between two points g and h of the closure, but outside it, and its nearest point
    f_1. If the balls through f_1 with centres on the ray through f_c come to hold g or h, then a
    first one among them touches a second point."""
    return Inference([touching_ball], [not_convex, reached])


@assumption("Motzkin's theorem")
def motzkin() -> Inference:
    """In finite dimension a closed set has nearest points, and is convex if they are unique."""
    return Inference([touching_ball], [not_convex, finite_dimensional])


# The counterexample, coordinate by coordinate. A sum is a mean of its terms over their weights.
i = index("i")
a, near, other = (sequence(name)(i) for name in ("a", "x", "y"))
weight, multiplier = sequence("w")(i), sequence("lambda")()
point = (1 - multiplier * a) * near


def summed(term: Expr) -> Expr:
    return mean(i, weight * term)


@assumption("the outside of an ellipsoid")
def ellipsoid() -> Inference:
    """Let F be the closed set of x in l^2 with sum a_i x_i^2 >= 1, where a_i = i/(i + 1). It holds
    2 e_1 and -2 e_1 but not 0. Let x be a nearest point to some c outside F, and y any point of F.
    By Lagrange's conditions for one quadratic constraint, sum a_i x_i^2 = 1, and
    c = (1 - lambda a) x for some lambda >= 0 with lambda a_i <= 1 for all i. A sum is written as a
    weighted mean, with factors w_i > 0 that undo the weights."""
    return Inference(
        [
            not_convex,
            implies([Whole(n), n >= 1], multiplier * n / (n + 1) <= 1, for_all=[n]),
            *(multiplier >= 0, a > 0, a < 1, weight > 0),
            *(Eq(summed(a * near**2), 1), summed(a * other**2) >= 1),
        ]
    )


@assumption("unique nearest points")
def unique() -> Inference:
    """If every other y in F is further from c than x is, by a sum of squares with positive
    coefficients, then no ball outside F touches it twice."""
    margin = 1 - multiplier * a
    further = summed((other - point) ** 2 - (near - point) ** 2)
    premises = [margin > 0, further >= summed(margin * (other - near) ** 2)]
    return Inference([relation(touching_ball.lhs, "<=", 0)], premises)


def in_infinite_dimension(proof: Evidence) -> None:
    nonconvex, bounded, *facts = proof.assume_all(ellipsoid())
    near_zero = proof.suppose(small > 0, small < 1)
    far_out = near_zero.apply(bounded, n=ceiling(1 / small))
    loose = near_zero.general(
        lamda * (1 - small) <= 1,
        [small > 0, lamda >= 0, n >= 1 / small, lamda * n / (n + 1) <= 1],
        {lamda: multiplier, n: ceiling(1 / small)},
        by=[far_out, facts[0]],
    )
    at_most_one = proof.let_vanish(loose, small)
    proof.contradict(by=[nonconvex, proof.assume(unique(), by=[at_most_one, *facts])])


def no_first_touch(proof: Evidence) -> None:
    """Under the parabola y = x^2, with f_1 = 0 and the centres (0, s)."""

    def beyond(at: Expr) -> Expr:
        return at**2 + (at**2 - s) ** 2 - s**2

    early, late = proof.suppose(s <= S.Half, x > 0), proof.suppose(s > S.Half)
    early.have(beyond(x) > 0, action="up to s = 1/2 the circle meets the parabola only at 0")
    late.have(relation(beyond(sqrt(2 * s - 1)), "=", 0), action="beyond, it meets it again")
    late.have(beyond(sqrt(s - S.Half)) < 0, action="but then has points of it inside")


@lemma(
    "4.6",
    "A ball that touches a set twice",
    given=[not_convex],
    states=touching_ball,
    notes=[
        "The set is taken as a subset of the Hilbert space, and the ball has a positive radius."
    ],
    patches=[
        repair(
            "In infinite dimension a closed set that is not convex may give no point two nearest "
            "points. One is the set of x in l^2 with sum i/(i + 1) x_i^2 >= 1.",
            given=[not_convex, finite_dimensional],
            evidence=in_infinite_dimension,
            fix="Add the hypothesis that F spans a space of finite dimension.",
            printed="any subset of a Hilbert space",
            derived="a subset of a space of finite dimension",
        ),
        repair(
            "The proof shows that some t gives a second point on the sphere, but there need be no "
            "smallest one, even in the plane. Under a parabola, with f_1 at its vertex, every ball "
            "with a second point on its sphere has points of the set inside.",
            at="the choice of t",
            rank="proof",
            classical=True,
            evidence=no_first_touch,
            printed="the smallest t > 1 with a second point on the sphere",
            derived="no smallest t",
            fix="Appeal to Motzkin's theorem instead.",
        ),
    ],
)
def two_nearest_points(proof: Proof, classical: bool = False) -> None:
    step = f_1 - f_c
    proof.have(Eq(sq(f_1 - centre), t**2 * sq(step)))
    for end in (g, h):
        proof.chain(
            sq(end - centre),
            ("=", sq(end - f_1) + t**2 * sq(step) + 2 * t * inner(end - f_1, step)),
            ("=", sq(end - f_1) + sq(f_1 - centre) + 2 * t * (inner(end - f_c, step) - sq(step))),
        )
    # The two inner products cancel in the mean, and so one of g and h is overtaken.
    start = [
        alpha > 0,
        alpha < 1,
        2 * t * sq(step) >= alpha * sq(g - f_1) + (1 - alpha) * sq(h - f_1),
    ]
    late = proof.suppose(*start)
    late.have(Eq(alpha * inner(g - f_c, step) + (1 - alpha) * inner(h - f_c, step), 0))
    mixed = late.have(alpha * overtaken[0] + (1 - alpha) * overtaken[1] <= 0)
    either = late.general(
        Min(x, s) <= 0,
        [alpha > 0, alpha < 1, alpha * x + (1 - alpha) * s <= 0],
        dict(zip((x, s), overtaken, strict=True)),
        by=mixed,
    )
    reached = proof.have(implies(start, either.relation, for_all=[t]), by=either)
    proof.conclude(proof.assume(motzkin() if classical else first_touch(reached.relation), reached))
