"""Theorem 4.4: a class that is not closure-convex needs a sample of order 1/epsilon^2."""

from collections.abc import Iterable

from sympy import Eq, Expr, Rel, S, log, sqrt

from symbounds.calculus import (
    BigOmega,
    Inference,
    Opaque,
    Proof,
    assumption,
    gap,
    implies,
    inner,
    repair,
    theorem,
)

from ..definitions import F, delta, epsilon
from ..hilbert import sq
from .coin_tossing import CoinSamples, coin_lower_bound
from .fat_shattering import SampleComplexity
from .nearest_points import finite_dimensional, not_convex, touching_ball, two_nearest_points
from .two_targets import bias, f_d, f_hat, f_m, no_tie, outside, radius, right_target


class ProperComplexity(SampleComplexity):
    """The same, for learners whose hypotheses lie in F."""

    name, text = "m_proper", "m_proper({0}, {1}, {2})"
    latex = r"m_{{\mathrm{{proper}}}}\left({0}, {1}, {2}\right)"


class Cosine(Opaque):
    """The cosine of the angle between f_1 and f_m in Figure 4.1."""

    name, text, latex = "cosine", "x({0})", r"x_{{{0}}}"

    def facts(self) -> Iterable[Rel]:
        return self >= 0, self < 1


class Depth(Opaque):
    """(1 - x) ||f_m - c||^2 in Figure 4.1: the construction serves all accuracies below this."""

    name, text, latex = "depth", "epsilon_0({0})", r"\epsilon_{{0,{0}}}"

    def facts(self) -> Iterable[Rel]:
        return (self > 0,)


x, depth = Cosine(F), Depth(F)
SMALL_ENOUGH = (
    "By Section 2.3 an order speaks only of epsilon and delta below some thresholds. The class is "
    "fixed, and epsilon_0 names the threshold that it needs."
)
y = sqrt(1 - x**2)
order = BigOmega(log(1 / delta) / epsilon**2, small=[epsilon, delta], fixed=[x, depth])


@assumption("a touching ball in any dimension", gap=True)
def any_dimension() -> Inference:
    """The ball of Lemma 4.6 exists for every class, not only for one of finite dimension."""
    return Inference([touching_ball], [implies(finite_dimensional, touching_ball)])


@assumption("the plane of Figure 4.1")
def figure() -> Inference:
    """The centre and the two points of contact lie in a plane, which has orthogonal radii f_m and
    f_d1; a space of one dimension is given a second for this. The functions that the construction
    names can be taken to be bounded."""
    frame = [radius > 0, Eq(sq(f_d), radius), Eq(inner(f_m, f_d), 0)]
    return Inference([*frame, Eq(depth, (1 - x) * radius)], [touching_ball])


@assumption("a learner tells two coins apart")
def reduction(gamma: Expr, *premises: Rel) -> Inference:
    """Label random points by f'_1 or f'_2 as a coin falls. If the conditional expectation is then
    f_1* or f_2*, and every good hypothesis outside the ball is nearer to the matching one of f_1
    and f_2, then a learner with hypotheses in F decides the coin with its own confidence."""
    return Inference([ProperComplexity(F, epsilon, delta) >= CoinSamples(gamma, delta)], premises)


@theorem(
    "4.4",
    "Classes that are not closure-convex",
    given=[not_convex, 0 < epsilon, epsilon < depth, 0 < delta, delta < 1],
    states=SampleComplexity(F, epsilon, delta) >= order,
    notes=[
        "The closure is taken under a distribution for which it is not convex.",
        SMALL_ENOUGH,
        "The labels f'_1 and f'_2 are bounded, but may leave the range of the class.",
    ],
    patches=[
        repair(
            "The theorem omits the word proper. Lemma 4.8 needs the hypothesis to lie in F, as "
            "Table 3.1 says, and Chapter 5 does better with hypotheses from the convex hull.",
            states=ProperComplexity(F, epsilon, delta) >= order,
            printed="agnostically learning F",
            derived="properly agnostically learning F",
            fix="Say properly.",
        ),
        gap(
            "The proof needs Lemma 4.6, which fails in infinite dimension. It stands for a class "
            "that spans a space of finite dimension.",
            at="the use of Lemma 4.6",
        ),
    ],
)
def non_convex_lower_bound(proof: Proof) -> None:
    ball = proof.suppose(finite_dimensional).use(two_nearest_points)
    frame = proof.assume_all(figure(), by=proof.assume(any_dimension(), by=ball))
    # The learner's accuracy is half of the epsilon of Claim 4.7.
    p = epsilon / depth
    gamma, place = p * y, {"x": x, "p": p, "epsilon": 2 * epsilon}
    proof.use(bias, gamma=gamma, by=frame, **place)
    middle = p * x * f_m
    targets = [
        proof.have(Eq(sq(heads * (middle + f_d) + (1 - heads) * (middle - f_d) - target), 0))
        for sign in (1, -1)
        for heads, target in [(S.Half + sign * gamma / 2, p * (x * f_m + sign * y * f_d))]
    ]
    in_class = proof.suppose(outside)
    first, _ = in_class.apply_all(in_class.use(right_target, epsilon_1=epsilon, by=frame, **place))
    second = in_class.use(no_tie, epsilon_1=epsilon, by=frame, **place)
    decides = implies(outside, [first.relation, second.relation], for_all=[f_hat])
    premises = [decides, *(target.relation for target in targets)]
    harder = proof.assume(reduction(gamma, *premises), by=[first, second, *targets])
    tosses = proof.use(coin_lower_bound, epsilon=gamma)
    proof.conclude(proof.have(harder.relation.lhs >= tosses.bound, by=[harder, tosses]))
