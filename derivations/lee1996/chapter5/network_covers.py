"""Lemmas 5.6 and 5.7: covering numbers of networks, from that of their units."""

from sympy import Eq, Expr, Rel

from symbounds.calculus import (
    Evidence,
    Fact,
    Functions,
    Inference,
    Proof,
    Whole,
    assumption,
    index,
    lemma,
    m,
    mean,
    relation,
    repair,
    sequence,
)

from ..definitions import N, epsilon, sample
from .networks import Averages, G, K, SignedUnits, b, k

signed = SignedUnits(G, K)
scales = [b > 0, K > 0, epsilon > 0, *sample]
terms = [k >= 1, Whole(k)]
FOR_EVERY_SAMPLE = "The lemma holds on each sample, and is stated here for the largest covers."
point = index("j", size=m)
f, u = sequence("f"), sequence("u")


@assumption("signed cover")
def signed_cover(scale: Expr, radius: Expr) -> Inference:
    """Multiply a smallest cover of the units by K and by -K, and add the two constants. That
    covers the signed units, within any radius that bounds the distance of Kf from Kv."""
    size = 2 * N(scale, G, m) + 2
    return Inference([N(epsilon, signed, m) <= size], premises=[relation(radius, "<=", epsilon)])


@lemma(
    "5.6",
    "Covering numbers of signed units",
    given=scales,
    states=N(epsilon, signed, m) <= 2 * (N(epsilon / K, G, m) + 1),
    notes=[FOR_EVERY_SAMPLE],
)
def signed_unit_cover(proof: Proof) -> None:
    scale, apart = epsilon / K, abs(f(point) - u(point))
    scaled = abs(K * f(point) - K * u(point))
    near = proof.suppose(mean(point, apart) <= scale)
    distance = near.chain(
        mean(point, scaled),
        ("=", K * mean(point, apart), near.average(Eq(scaled, K * apart), point)),
        ("<=", K * scale),
    )
    proof.conclude(proof.assume(signed_cover(scale, distance.bound)))


@assumption("cover of weighted sums")
def weighted_cover(sums: Functions, radius: Expr) -> Inference:
    """With the weights fixed, the sums of k elements of a cover U number at most |U|^k. They
    cover the sums of k functions, within any radius that bounds the distance of a sum from the
    sum of the elements nearest to its terms."""
    bound = N(epsilon, sums, m) <= N(epsilon, signed, m) ** k
    return Inference([bound], premises=[relation(radius, "<=", epsilon)])


def cover_term_by_term(proof: Proof, sums: Functions, term: Expr) -> Fact:
    """The argument for any fixed weights, which the index `term` carries."""
    error = f(term, point) - u(term, point)
    each = mean(point, abs(error))
    near = proof.suppose(each <= epsilon)
    whole = abs(mean(term, f(term, point)) - mean(term, u(term, point)))
    linear = near.average(Eq(whole, abs(mean(term, error))), point)
    triangle = near.average(near.jensen(abs, error, term), point)
    distance = near.chain(
        mean(point, whole),
        ("=", mean(point, abs(mean(term, error))), linear),
        ("<=", mean(point, mean(term, abs(error))), triangle),
        ("=", mean(term, each)),
        ("<=", epsilon, near.average(each <= epsilon, term)),
    )
    first = proof.assume(weighted_cover(sums, distance.bound))
    return proof.weaken(first, by=signed_unit_cover)


def cover_bound(sums: Functions) -> Rel:
    return N(epsilon, sums, m) <= 2**k * (N(epsilon / K, G, m) + 1) ** k


def strict_signs(proof: Evidence) -> None:
    size = N(epsilon, signed, m)
    proof.refute(size < size**k, given=[*scales, *terms], action="count the means when k = 1")
    distance = abs(f(1) - u(1))
    proof.refute(distance < epsilon, given=[epsilon > 0, distance <= epsilon], action="use a cover")


BOTH_INEQUALITIES = "The middle term, N(epsilon, G^1_K)^k, is a step of the derivation."


@lemma(
    "5.7",
    "Covering numbers of means of k units",
    given=[*scales, *terms],
    states=cover_bound(Averages(G, K, k)),
    notes=[FOR_EVERY_SAMPLE, BOTH_INEQUALITIES],
    patches=[
        repair(
            "In the transcription the proof has strict signs that do not hold: a cover gives "
            "distances of at most epsilon, and for k = 1 there are exactly |U|^k means.",
            rank="misprint",
            evidence=strict_signs,
            printed="distance < epsilon, and fewer than |U|^k means",
            derived="distance <= epsilon, and at most |U|^k means",
            fix="Write <= in both places; the lemma needs no more.",
        )
    ],
)
def average_cover(proof: Proof) -> None:
    proof.conclude(cover_term_by_term(proof, Averages(G, K, k), index("i", size=k)))
