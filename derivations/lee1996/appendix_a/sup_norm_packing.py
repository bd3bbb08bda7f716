"""Theorem A.14 and Corollary A.15: packing numbers on m points, in the supremum norm."""

from collections.abc import Iterable
from typing import Any

from sympy import Eq, Expr, Max, Rel, binomial, ceiling, exp, log, symbols

from symbounds.calculus import (
    Evidence,
    FatShattering,
    Inference,
    Opaque,
    Proof,
    Whole,
    assumption,
    corollary,
    function_class,
    m,
    relation,
    repair,
    theorem,
)

from ..definitions import d, epsilon, sample

F = function_class("F", 0, 1)
i, u, v, w, y = symbols("i u v w y")


class Packing(Opaque):
    """M(scale, F, ...): the size of the largest subset of a class whose points are further apart
    than the scale."""

    name = "M"
    non_increasing_in = (0,)

    def domain(self) -> Iterable[Rel]:
        return [relation(self.args[0], ">", 0)]

    def facts(self) -> Iterable[Any]:
        return self >= 1, Whole(self)


class SupPacking(Packing):
    """The largest packing number on m points, in the supremum norm."""

    text, latex = "M_inf({0}, {1}, {2})", r"M\left({0}, {1}, {2}, l_\infty\right)"


class Patterns(Opaque):
    """Patterns(d, m, b): the sum of binomial(m, i) b^i over i = 1, ..., d."""

    name = "y"
    text = "sum(binomial({1}, i)*({2})**i, i = 1..{0})"
    latex = r"\sum_{{i=1}}^{{{0}}} \binom{{{1}}}{{i}} \left({2}\right)^i"


def log2(x: Expr) -> Expr:
    return log(x) / log(2)


positions = [i >= 1, i <= d, Whole(i)]
levels = ceiling(2 / epsilon) + 1
dimension = [Eq(d, FatShattering(epsilon / 4, F)), Whole(d)]
packing, patterns = SupPacking(epsilon, F, m), Patterns(d, m, levels)

sauer_for_margins = theorem(
    "A.14",
    "Sauer's lemma for the fat-shattering function",
    cites="Alon, Ben-David, Cesa-Bianchi and Haussler 1993",
    given=[*dimension, 0 < epsilon, epsilon < 1, *sample, m >= log2(patterns) + 1],
    states=packing <= 2 * (m * levels**2) ** log2(patterns),
    notes=["The logarithm of y is to base 2, as the theorem says."],
)


@assumption("terms of a sum")
def terms_of_sum(high: Expr, largest: Expr) -> Inference:
    """A sum of d >= 1 terms, none negative, is at least its first term and at most d times a
    bound on them all. The sum of binomial(m, i) b^i grows strictly with b > 0."""
    larger = Patterns(d, m, high)
    return Inference(
        [patterns >= m * levels, patterns < larger, larger <= d * largest],
        premises=[d >= 1, levels < high, binomial(m, i) * high**i <= largest],
        for_all=positions,
    )


@assumption("no shattered point")
def no_shattered_point() -> Inference:
    """Two functions that are more than epsilon apart at a point shatter it with margin epsilon/4.
    So if no point is shattered, a separated set has one element."""
    return Inference([packing <= 1], premises=[FatShattering(epsilon / 4, F) < 1])


@assumption("narrow range")
def narrow_range() -> Inference:
    """No two functions are further apart than the width of their range."""
    return Inference([packing <= 1], premises=[epsilon >= F.high - F.range[0]])


def one_term(proof: Evidence) -> None:
    proof.refute(
        relation(binomial(m, 1, evaluate=False) * (4 / epsilon), "<", 4 * m / epsilon),
        given=[*sample, 0 < epsilon, epsilon < 1],
        action="compare the sum with its bound at d = 1",
    )


@corollary(
    "A.15",
    "Packing numbers on a sample",
    given=[
        *dimension,
        *(d >= 0, 0 < epsilon, epsilon <= 1, *sample),
        m >= 4 * d * log2(8 * Max(d, 1) / epsilon),
    ],
    states=packing <= exp(2 / log(2) * d * log(16 * m / epsilon**2) ** 2),
    notes=[
        "log is to base 2 throughout Section A.2.",
        "The proof allows d = 0, where d log(8d/epsilon) is read as 0.",
    ],
    patches=[
        repair(
            "The corollary allows epsilon = 1, and Theorem A.14 does not.",
            fix="Treat epsilon = 1 apart: no two functions into [0, 1] are further apart than 1.",
            largest_scale_apart=True,
        ),
        repair(
            "For d = 1 the sum equals d (4m/epsilon)^d, so the second link of the first chain is "
            "not strict.",
            at="the first chain",
            rank="misprint",
            evidence=one_term,
            printed="<",
            derived="<=",
            fix="Write <=; the link before it is strict.",
            sign="<=",
        ),
    ],
)
def sample_packing(proof: Proof, largest_scale_apart: bool = False, sign: str = "<") -> None:
    flat = proof.case(d < 1)
    flat.trivial(by=flat.assume(no_shattered_point()))
    if largest_scale_apart:
        widest = proof.case(epsilon >= 1)
        widest.trivial(by=widest.assume(narrow_range()))

    top = 4 / epsilon
    ratio, wide = m * top, m * top**2
    units = {u: m / d, v: d / epsilon}
    coarse = proof.have(levels < top)
    term = proof.suppose(*positions)
    within = term.have(i <= m, by=proof.general(u >= 1, [v >= 1, u >= 4 * log2(8 * v)], units))
    choices = term.general(binomial(m, i) <= m**i, [Whole(m), Whole(i), i >= 1, i <= m], by=within)
    largest = term.chain(binomial(m, i) * top**i, ("<=", m**i * top**i, choices), ("<=", ratio**d))
    first, *sums = proof.assume_all(terms_of_sum(top, largest.bound), by=[coarse, largest])
    many = proof.have(patterns >= 1, by=first)
    loose = d * log2(ratio) + log2(d)
    count = proof.chain(
        log2(patterns) + 1,
        ("<", log2(Patterns(d, m, top)) + 1, [many, sums[0]]),
        (sign, log2(d * ratio**d) + 1, [many, *sums]),
        ("=", loose + 1),
    )
    doubled = proof.have(loose + 1 <= 2 * d * log2(ratio))
    # In units of d: beyond u = 4 log(8v), u outgrows 2 log(4uv).
    outgrows = proof.general(
        2 * log2(4 * u * v) <= u,
        given=[v >= 1, u >= 4 * log2(8 * v)],
        at=units,
    )
    enough = proof.chain(
        log2(patterns) + 1,
        ("<", 2 * d * log2(ratio), [count, doubled]),
        ("<=", m, outgrows),
    )

    bound = proof.use(sauer_for_margins, by=enough)
    logged = proof.general(
        log(u) <= log(2) + y * log(w),
        given=[u >= 1, v >= 1, v <= w, y >= 0, u <= 2 * v**y],
        at={u: packing, v: m * levels**2, w: wide, y: log2(patterns)},
        by=[bound, coarse, many],
    )
    large = proof.have(log(wide) >= 1)
    total = proof.chain(
        log(packing),
        ("<=", log(2) + log2(patterns) * log(wide), logged),
        ("<", log(2) + loose * log(wide), [count, large]),
        ("<", 2 * d / log(2) * log(ratio) * log(wide), [doubled, large]),
        ("<", 2 * d / log(2) * log(wide) ** 2),
    )
    proof.conclude(proof.have(packing <= exp(total.bound), by=total))
