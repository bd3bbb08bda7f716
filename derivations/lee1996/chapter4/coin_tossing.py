"""Lemma 4.5: how many tosses tell two nearly fair coins apart."""

from collections.abc import Iterable

from sympy import Eq, Expr, Min, Rational, Rel, S, binomial, exp, log, pi, sqrt, symbols

from symbounds.calculus import (
    BigOmega,
    Evidence,
    Fact,
    Inference,
    Opaque,
    Proof,
    Whole,
    assumption,
    erratum,
    index,
    lemma,
    m,
    mean,
    relation,
    repair,
    sequence,
)

from ..definitions import delta, epsilon

u, v, k_1 = symbols("u v k_1")


class CoinSamples(Opaque):
    """(epsilon, delta): the fewest tosses that tell the biases 1/2 + epsilon/2 and
    1/2 - epsilon/2 apart with probability at least 1 - delta."""

    name, text, latex = "m_coin", "m_coin({0}, {1})", r"m_{{\mathrm{{coin}}}}\left({0}, {1}\right)"

    def facts(self) -> Iterable[Rel]:
        return self >= 0, Whole(self)


tosses = CoinSamples(epsilon, delta)
outcome = index("s")  # a sequence of tosses of a fair coin
first, second = sequence("L_1")(outcome), sequence("L_2")(outcome)
error = mean(outcome, Min(first, second)) / 2
half = sequence("half")()


@assumption("best rule for two coins")
def best_rule() -> Rel:
    """The rule that errs least picks the coin under which the tosses s are likelier (Fukunaga
    1972). Let L_1 and L_2 be their probabilities under the two coins, relative to a fair one. The
    rule errs with probability mean[min(L_1, L_2)]/2, which is the printed pair of sums."""
    return error <= delta


@assumption("likelihoods of two coins")
def likelihoods() -> Inference:
    """A likelihood ratio is not negative, and has mean 1. Each toss multiplies one of L_1 and L_2
    by 1 + epsilon, and the other by 1 - epsilon."""
    ratios = (first, second)
    return Inference(
        [
            *(ratio >= 0 for ratio in ratios),
            *(Eq(mean(outcome, ratio), 1) for ratio in ratios),
            Eq(first * second, (1 - epsilon**2) ** tosses),
        ]
    )


def middle_term(heads: Expr) -> Expr:
    return binomial(2 * heads, heads) * (Rational(1, 4) - epsilon**2 / 4) ** heads / 2


@assumption("an even number of tosses")
def ties() -> Inference:
    """The printed proof takes the number of tosses to be even and positive, which costs at most two
    more and so changes no order. The rule then errs whenever the second coin shows as many heads
    as tails."""
    return Inference([Eq(tosses, 2 * half), Whole(half), half >= 1, error >= middle_term(half)])


def by_one_term(proof: Proof) -> Fact:
    even = proof.assume_all(ties())
    rate = proof.have(log(middle_term(half)) > 2 * half * log(1 - epsilon**2), by=even[1:3])
    return proof.have(log(error) >= tosses * log(1 - epsilon**2), by=[*even, rate])


def by_whole_tail(proof: Proof) -> Fact:
    *signs, first_mean, second_mean, product = proof.assume_all(likelihoods())
    power, share = product.bound, 1 - (first + second) / 4
    least = Min(u, v) >= u * v * (1 - (u + v) / 4)
    pointwise = proof.general(least, [u >= 0, v >= 0], {u: first, v: second}, signs)
    averaged = proof.average(Min(first, second) >= power * share, outcome, [pointwise, product])
    tail = proof.have(error >= power / 4, by=[averaged, first_mean, second_mean])
    return proof.have(log(error) >= tosses * log(1 - epsilon**2) - log(4), by=tail)


def stirling(size: Expr) -> Expr:
    return 2 ** (size + 1) / sqrt(size)


def no_constant_serves(proof: Evidence) -> None:
    """At m = 1/epsilon^2, even the printed approximation of the term is too small for any k_1."""
    term = (1 - epsilon**2) ** (m / 2) / sqrt(m)
    approximate = stirling(m) * (Rational(1, 4) - epsilon**2 / 4) ** (m / 2) / 2
    proof.suppose(0 < epsilon, epsilon < 1, m >= 1).have(Eq(approximate, term))
    scope = proof.suppose(k_1 > 0, 0 < epsilon, epsilon <= S.Half, log(epsilon) <= -2 * k_1)
    rate = log(1 - epsilon**2) / epsilon**2
    bounded = [scope.have(rate >= -2), scope.have(rate <= 0)]
    scope.have(rate / 2 + log(epsilon) <= k_1 * rate, by=bounded)


def stirling_is_off(proof: Evidence) -> None:
    ratio = stirling(S(400)) / binomial(400, 200)
    proof.have(relation(ratio, ">", sqrt(2 * pi)), action="printed over true, at m = 400")
    proof.have(relation(ratio, "<", sqrt(2 * pi) * exp(Rational(1, 1000))))


@lemma(
    "4.5",
    "Telling two coins apart",
    given=[0 < epsilon, epsilon < 1, 0 < delta, delta < 1],
    states=tosses >= BigOmega(log(1 / delta) / epsilon**2, small=[epsilon, delta]),
    notes=[
        "m_coin is the least sample size that decides correctly with probability 1 - delta.",
        "By Section 2.3 an order speaks only of small epsilon and delta, so both are below 1.",
        "The proof names no constants. Here k_1 = 1, and k_2 = 1/(1 - epsilon^2), which is "
        "bounded for small epsilon.",
    ],
    patches=[
        erratum(
            "The order that the proof sets out to show has ln(1/delta), not ln(delta).",
            page="32",
            at="line -10",
            announced=1 / delta,
            printed="Omega(ln(delta)/epsilon^2)",
            derived="Omega(ln(1/delta)/epsilon^2)",
            fix="Write 1/delta for delta.",
        ),
        erratum(
            "The constant k_2 belongs in the denominator of the last sample size.",
            page="32",
            at="line -1",
            exponent=-1,
            printed="m < k_2 ln(1/delta)/epsilon^2",
            derived="m < ln(1/delta)/(k_2 epsilon^2)",
            fix="Divide by k_2.",
        ),
        repair(
            "One term of the sum carries a factor 1/sqrt(m), so no k_1 bounds its logarithm by "
            "k_1 m ln(1 - epsilon^2) once epsilon is small beside delta.",
            at="the last display",
            evidence=no_constant_serves,
            whole_tail=True,
            printed="ln(one term) > k_1 m ln(1 - epsilon^2)",
            derived="error >= (1 - epsilon^2)^m/4",
            fix="Bound the whole of both sums, by min(u, v) >= uv(1 - (u + v)/4).",
        ),
        repair(
            "In the transcription, Stirling's approximation of the middle binomial coefficient is "
            "too large by a factor sqrt(2 pi).",
            at="Stirling's approximation",
            rank="misprint",
            evidence=stirling_is_off,
            printed="2^(m + 1)/sqrt(m)",
            derived="2^(m + 1)/sqrt(2 pi m)",
            fix="Divide by sqrt(2 pi). The repaired proof does without it.",
        ),
    ],
)
def coin_lower_bound(
    proof: Proof, announced: Expr = delta, exponent: int = 1, whole_tail: bool = False
) -> None:
    proof.have(log(announced) / epsilon**2 > 0, action="the sample size to be shown is positive")
    reliable = proof.assume(best_rule())
    errs = by_whole_tail(proof) if whole_tail else by_one_term(proof)
    lost, k_2 = tosses * log(1 - epsilon**2) - errs.bound, 1 / (1 - epsilon**2)
    slope = proof.have(log(1 - epsilon**2) > -k_2 * epsilon**2)
    linear = proof.have(log(delta) >= -k_2 * tosses * epsilon**2 - lost, by=[reliable, errs, slope])
    proof.conclude(
        proof.have(tosses >= k_2**exponent * (log(1 / delta) - lost) / epsilon**2, by=linear)
    )
