"""Lemmas 3.8 and 3.9: covering numbers from the pseudo-dimension and from fat-shattering."""

from sympy import E as e
from sympy import Eq, Expr, Pow, Rational, Rel, S, exp, log

from symbounds.calculus import (
    Constructed,
    Evidence,
    FatShattering,
    Functions,
    Inference,
    Proof,
    PseudoDimension,
    Whole,
    assumption,
    function_class,
    lemma,
    m,
    relation,
    repair,
)

from ..appendix_a.mean_packing import MeanPacking, mean_packing
from ..definitions import F, N, T, d, epsilon, sample

scales = [0 < epsilon, epsilon <= 2 * T]

pseudo_dimension_cover = lemma(
    "3.8",
    "Covering numbers from the pseudo-dimension",
    cites="Pollard 1984 and Haussler 1992",
    given=[Eq(d, PseudoDimension(F)), Whole(d), d >= 1, *scales, *sample],
    states=N(epsilon, F, m) < 2 * (4 * e * T / epsilon * log(4 * e * T / epsilon)) ** d,
)


class UnitRange(Constructed):
    """A class, shifted and divided so that its range becomes [0, 1]."""

    text, latex = "unit({0})", r"{0}_{{[0, 1]}}"

    @property
    def range(self) -> tuple[Expr, Expr]:
        return S.Zero, S.One


@assumption("change of range")
def change_of_range(margin: Expr) -> Rel:
    """Shifting a class changes no margin, and dividing it divides every margin."""
    unit = UnitRange(F)
    return Eq(FatShattering(margin, unit), FatShattering(margin * unit.width, F))


@assumption("packings cover")
def packings_cover() -> Rel:
    """A largest separated set is a cover. The l1 distance on a sample is the L1 distance under
    its empirical distribution; shifting a class keeps it, and dividing the class divides it."""
    unit = UnitRange(F)
    return N(epsilon, F, m) <= MeanPacking(epsilon / unit.width, unit)


@assumption("no fat point")
def no_fat_point(scale: Expr, margin: Expr, family: Functions, size: Expr) -> Inference:
    """If a class shatters no point with some margin, then at every point its values lie within
    that margin of one number. Those numbers are a cover at any scale no smaller than the margin."""
    premises = [FatShattering(margin, family) < 1, relation(margin, "<=", scale)]
    return Inference([N(scale, family, size) <= 1], premises)


@assumption("a class of sign patterns")
def sign_patterns(signs: Functions, low: Expr, scale: Expr, n: int, bits: int) -> Inference:
    """Take functions that are T or -T at one point, with both signs, and t or -t at n others.
    If t < T, only the first point is shattered with margin T. By Hoeffding's inequality, at most
    exp(-2n(1/2 - r)^2) of all patterns differ from a given one in a share r < 1/2 of the n signs
    or less. So up to the inverse of that many can be chosen, one by one, with each two more than
    twice the scale apart. A cover then needs an element for each."""
    share = scale * (n + 1) / (low * n)
    size = Eq(N(scale, signs, n + 1), Pow(2, bits, evaluate=False))
    room = relation(bits * log(2), "<=", 2 * n * (S.Half - share) ** 2)
    premises = [relation(low, "<", signs.high), relation(share, "<", S.Half), room]
    return Inference([Eq(FatShattering(signs.high, signs), 1), size], premises)


def small_range(proof: Evidence) -> None:
    high, scale, n = Rational(1, 20), Rational(1, 50), 200_000
    signs = function_class("Signs", -high, high, latex=r"\mathcal{S}")
    facts = proof.assume_all(sign_patterns(signs, high * 15 / 16, scale, n, bits=2900))
    proof.contradict(F=signs, T=high, epsilon=scale, d=1, m=n + 1, by=facts)


def shattering(margin: Expr) -> list[Rel]:
    return [Eq(d, FatShattering(margin, F)), Whole(d), d > 0, *scales, *sample]


def fat_bound(constant: int) -> Rel:
    inside = constant * T**4 * d / (epsilon**4 * log(2))
    return N(epsilon, F, m) < exp(8 * d / log(2) * log(inside) ** 2)


@lemma(
    "3.9",
    "Covering numbers from the fat-shattering function",
    given=shattering(epsilon / (8 * T)),
    states=fat_bound(2048),
    notes=["The thesis also allows an infinite d, for which the bound says nothing."],
    patches=[
        repair(
            "Scaling Lemma A.17 back to [-T, T] gives the margin epsilon/8. The printed "
            "epsilon/(8T) is safe for T >= 1, and for small T it misses what the class shatters.",
            evidence=small_range,
            given=shattering(epsilon / 8),
        ),
        repair(
            "Lemma A.17 at the scale epsilon/(2T) gives 512 (2T)^4 = 8192 T^4 in the logarithm. "
            "The proof does not reach the printed 2048 T^4.",
            states=fat_bound(8192),
        ),
    ],
)
def fat_shattering_cover(proof: Proof) -> None:
    unit = UnitRange(F)
    scale = epsilon / unit.width
    margins = proof.assume(change_of_range(scale / 8))
    packed = proof.use(mean_packing, F=unit, epsilon=scale, by=margins)
    cover = proof.assume(packings_cover())
    proof.conclude(proof.have(N(epsilon, F, m) < packed.bound, by=[cover, packed]))
