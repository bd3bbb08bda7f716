"""Lemmas A.16 and A.17: packing numbers under a distribution, from those on a random sample."""

from collections.abc import Iterable

from sympy import Eq, Expr, Max, Rational, Rel, S, ceiling, exp, log, sqrt, symbols

from symbounds.calculus import (
    Constructed,
    E,
    E_hat,
    Event,
    Evidence,
    Fact,
    FatShattering,
    Functions,
    Inference,
    Opaque,
    Pr,
    Proof,
    Whole,
    assumption,
    function_class,
    index,
    lemma,
    m,
    relation,
    repair,
    sequence,
    theorem,
)

from ..definitions import d, epsilon, sample
from .sup_norm_packing import F, Packing, SupPacking, log2, sample_packing

D, W, a, b, s, t, u = symbols("D W a b s t u")


class MeanPacking(Packing):
    """The packing number in L1(P), for any one distribution P."""

    text, latex = "M_1({0}, {1})", r"M\left({0}, {1}, L_1(P)\right)"


class ExpectedPacking(Opaque):
    """The expectation of the packing number on m points drawn from P, in the supremum norm."""

    name = "EM"
    text = "E[M_inf({0}, {1}, {2})]"
    latex = r"\mathbf{{E}}\, M\left({0}, {1}, {2}, l_\infty\right)"


class Chance(Opaque):
    """Chance(scale, F, m): the largest probability, over two functions of a largest set that is
    2*scale-separated in L1(P), that they are within the scale on all of m random points."""

    name, text, latex = "p", "p_close({0}, {1}, {2})", r"p\left({0}, {1}, {2}\right)"

    def facts(self) -> Iterable[Rel]:
        return self >= 0, self <= 1


class Distance(Constructed):
    """|f - g|, for another function g of the same class."""

    text, latex = "|{0} - g|", r"\left|{0} - g\right|"

    @property
    def range(self) -> tuple[Expr, Expr]:
        return S.Zero, self.width


bounded = function_class("F", a, b).member("f")
lower_tail = theorem(
    "lower-tail",
    "Hoeffding's inequality for the lower tail",
    cites="Hoeffding 1963",
    given=[a < b, t > 0, *sample],
    states=Pr(E(bounded) - E_hat(bounded) > t) <= exp(-2 * m * t**2 / (b - a) ** 2),
    notes=["The proof of Lemma A.16 uses this without stating it."],
)

M = MeanPacking(epsilon, F)
expected, chance = ExpectedPacking(epsilon / 2, F, m), Chance(epsilon / 2, F, m)


@assumption("isolated functions")
def isolated_functions() -> Rel:
    """Take a largest separated set. Those of its functions that the sample keeps apart from all
    the others are separated on the sample. Expectation is linear, and by the union bound each
    function fails to be kept apart with probability at most the set's size times p_close."""
    return expected >= M * (1 - M * chance)


@assumption("separated pair")
def separated_pair(gap: Functions, close: Expr, tail: Fact) -> Inference:
    """Two functions of the separated set are more than epsilon apart in L1(P). So p_close is at
    most any bound on the probability that such a pair has a mean distance on the sample as small
    as it must be when they are within epsilon/2 at every point."""
    unlikely = Pr(Event(E(gap) > epsilon, E_hat(gap) <= close))
    return Inference([chance <= tail.bound], premises=[unlikely <= tail.bound])


@lemma(
    "A.16",
    "A random sample keeps a separated set apart",
    given=[0 < epsilon, epsilon <= 1, *sample],
    states=expected >= M * (1 - M * exp(-(epsilon**2) * m / 2)),
    notes=["The packing number in L1(P) is taken to be finite."],
)
def expected_packing(proof: Proof) -> None:
    count = proof.assume(isolated_functions())
    point, gap = index("i", size=m), Distance(F.member("f"))
    near = abs(sequence("f")(point) - sequence("g")(point)) <= epsilon / 2
    close = proof.suppose(near).average(near, point).bound
    low, high = gap.range
    tail = proof.use(lower_tail, F=gap.family, a=low, b=high, t=epsilon - close)
    tail = proof.unless(tail).excludes(Event(E(gap) > epsilon, E_hat(gap) <= close))
    rare = proof.assume(separated_pair(gap, close, tail))
    proof.conclude(proof.have(expected >= M * (1 - M * rare.bound), by=[count, rare]))


@assumption("mean below maximum")
def mean_below_maximum(size: Expr) -> Rel:
    """The expected packing number on a random sample is at most the largest on any sample."""
    return ExpectedPacking(epsilon / 2, F, size) <= SupPacking(epsilon / 2, F, size)


def misplaced_bracket(proof: Evidence) -> None:
    decay = exp(-(epsilon**2) * m / 2)
    proof.refute(
        Eq(u * (1 - u) * decay, u * (1 - u * decay)),
        given=[u >= 2, Whole(u), 0 < epsilon, epsilon <= 1, *sample],
        action="compare the display with the bound of Lemma A.16, for a packing number u",
    )


def trial_bound(proof: Proof, size: Expr) -> tuple[Expr, Expr]:
    """The factor and the logarithm of a bound on ln M, to try in ln M <= a ln^2(c ln 2M) + ln 2.

    It is 4a ln^2(2ac): twice the logarithm leaves room for the one that ln M adds to it.
    """
    exponent = proof.stated(sample_packing).xreplace({epsilon: epsilon / 2, m: size}).args[0]
    front, square = exponent.as_independent(M)
    return 4 * front, log(2 * front * square.base.args[0] / log(2 * M))


@lemma(
    "A.17",
    "Packing numbers from the fat-shattering function",
    given=[Eq(d, FatShattering(epsilon / 8, F)), Whole(d), d > 0, 0 < epsilon, epsilon <= 1],
    states=M < exp(8 * d / log(2) * log(512 * d / (epsilon**4 * log(2))) ** 2),
    notes=[
        "The proof does not say how it found its bound. From ln M <= a ln^2(c ln 2M) + ln 2, it is "
        "computed here as 4a ln^2(2ac), with a and c from Corollary A.15, and then checked.",
        "The packing number in L1(P) is taken to be finite; any finite separated set will do.",
    ],
    patches=[
        repair(
            "The proof takes a sample of exactly 2 ln(2M)/epsilon^2 points, which need not be a "
            "whole number.",
            printed="m = 2 ln(2M)/epsilon^2, and 128 in the last two displays",
            derived="m <= 3 ln(2M)/epsilon^2, and 192",
            fix="Round m up. The last step has room for it.",
            round_up=True,
        ),
        repair(
            "In the transcription, the first display closes its bracket before the exponential.",
            at="the first display",
            rank="misprint",
            evidence=misplaced_bracket,
            printed="M (1 - M) exp(-epsilon^2 m/2)",
            derived="M (1 - M exp(-epsilon^2 m/2))",
            fix="Move the bracket, as the rest of the proof does.",
        ),
    ],
)
def mean_packing(proof: Proof, round_up: bool = False) -> None:
    least = 2 * log(2 * M) / epsilon**2
    factor, width = trial_bound(proof, least)
    target, in_u = factor * width**2, width.xreplace({d: u, epsilon: S.One})
    wide = proof.general(in_u >= Rational(13, 2), given=[u >= 1], at={u: d / epsilon**4})
    needed = 4 * d * log2(16 * d / epsilon)

    small = proof.case(least < needed)
    below = small.have(log(16 * d / epsilon) <= width)
    shown = small.chain(
        log(M),
        ("<", epsilon**2 * needed / 2),
        ("<=", needed / 2),
        ("<=", 2 * d / log(2) * width, below),
        ("<", target, wide),
    )
    small.trivial(by=shown)

    size, most = (ceiling(least), 3 * least / 2) if round_up else (least, least)
    sized = [proof.have(size >= 1), proof.have(relation(size, "<=", most))]
    lower = proof.use(expected_packing, m=size, by=sized)
    upper = proof.use(sample_packing, epsilon=epsilon / 2, m=size, by=sized)
    half = proof.general(
        1 - u * exp(-(epsilon**2) * t / 2) >= S.Half,
        given=[u >= 1, epsilon > 0, t >= 2 * log(2 * u) / epsilon**2],
        at={u: M, t: size},
    )
    reached = proof.chain(
        M / 2,
        ("<=", lower.bound, half),
        ("<=", upper.bound, [lower, upper, proof.assume(mean_below_maximum(size))]),
    )
    exponent = upper.bound.args[0]
    front, square = exponent.as_independent(M)
    inside = square.base.args[0]
    spread = inside.xreplace({size: most})
    grown = proof.general(
        D * log(s) ** 2 <= D * log(t) ** 2,
        given=[D > 0, s >= 1, s <= t],
        at={D: front, s: inside, t: spread},
        by=sized,
    )
    implicit = proof.general(
        log(u) <= s + log(2),
        given=[u > 0, u / 2 <= exp(t), t <= s],
        at={u: M, t: exponent, s: grown.bound},
        by=[reached, grown],
    )
    explicit = outgrow(proof, implicit, front, spread, wide, factor)
    proof.conclude(proof.have(M < exp(explicit.bound), by=explicit))


def outgrow(
    proof: Proof, implicit: Fact, front: Expr, spread: Expr, wide: Fact, factor: Expr
) -> Fact:
    """The last step: from ln M <= front ln^2(spread) + ln 2 to ln M < factor * width^2."""
    width, unit = wide.relation.lhs, d / log(2)
    target = factor * width**2
    # With ln M = factor * root^2, the claim is that the root is below the width.
    root = sqrt(log(M) / factor)
    squared = proof.have(Eq(log(M), factor * root**2, evaluate=False))
    rest = spread / width.args[0]
    rate = rest * unit / log(2 * M)
    largest = rate * (factor / unit * s**2 + 1)
    split = proof.have(Eq(log(spread), width + log(rest)))
    slow = proof.general(
        log(u) <= 4 * Max(s, W) / 5,
        given=[s >= 0, W >= wide.bound, u > 0, u <= largest],
        at={u: rest, s: root, W: width},
        by=[wide, squared],
    )
    below = proof.general(
        s < W,
        given=[
            *(D >= 1, s >= 0, W >= wide.bound, t >= 0, t <= W + 4 * Max(s, W) / 5),
            factor / unit * D * s**2 <= front / unit * D * t**2 + log(2),
        ],
        at={D: unit, s: root, W: width, t: log(spread)},
        by=[wide, split, slow, squared, implicit],
    )
    return proof.have(log(M) < target, by=[below, squared])
