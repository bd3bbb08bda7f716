"""Theorem 7.3: the order of a fixed set of sinusoids that approximates a whole class."""

from collections.abc import Sequence

from sympy import E as e
from sympy import Eq, Expr, Rel, S, ceiling, cos, log, pi, sin, symbols

from symbounds.calculus import (
    BigO,
    Evidence,
    Fact,
    Inference,
    Proof,
    Scope,
    Whole,
    assumption,
    implies,
    integral,
    of_order,
    relation,
    repair,
    theorem,
)

from ..definitions import epsilon
from .fixed_basis import (
    Truncation,
    basis_size,
    frequencies_needed,
    has_series,
    k_1,
    misses,
    radius,
    truncation,
)
from .notation import C, M, Magnitude, dimension, k, n, q, r
from .series_covers import count, terms_needed

x, z = symbols("x z")
ranges = [M >= 1, *dimension, epsilon > 0, epsilon <= 1]
limits = {"small": [epsilon], "large": [C, M], "fixed": [n, q]}


class BasisSize(Magnitude):
    """BasisSize(accuracy, a): the fewest sinusoids that serve the whole class on [-a, a]^n."""

    name, text = "basis", "basis_size({0}, |x_i| <= {1})"
    latex = r"\mathrm{{size}}\left({0}, |x_i| \le {1}\right)"


def first_harmonic(half_side: Expr) -> Expr:
    return integral(cos(2 * pi * x), x, -half_side, half_side)


@assumption("Fourier series")
def fourier_series(half_side: Expr) -> Inference:
    """On a cube whose side is one period the harmonics are an orthonormal basis, and a continuous
    function with summable coefficients is the sum of its series."""
    period = relation(2 * half_side, "=", 1)
    return Inference([has_series], [Eq(first_harmonic(half_side), 0), period])


@assumption("a good set of frequencies")
def good_frequencies(size: Expr, inner: Rel, outer: Rel) -> Inference:
    """If k random frequencies fail with probability less than 1, some k of them serve every
    truncated series. Each gives two sinusoids, and the two errors add. Take the least whole k'
    that is allowed, and then the least whole k."""
    least = outer.rhs.xreplace({k_1: ceiling(inner.rhs)}) + 1
    return Inference(
        [size <= 2 * least],
        [Truncation(r) <= epsilon / 2, misses < 1],
        for_all=[Whole(k_1), inner, Whole(k), outer],
    )


def in_letters(formula: Expr, parts: Sequence[Expr], letter: str) -> tuple[Expr, dict[Expr, Expr]]:
    letters = dict(zip(symbols(f"{letter}_:{len(parts)}"), parts, strict=True))
    return formula.xreplace({part: name for name, part in letters.items()}), letters


def raised(scope: Scope, formula: Expr, facts: Sequence[Fact], signs: Sequence[Fact] = ()) -> Fact:
    """Put upper bounds for some non-negative parts of a formula that grows with them."""
    low, lows = in_letters(formula, [fact.relation.lhs for fact in facts], "x")
    high, highs = in_letters(formula, [fact.relation.lhs for fact in facts], "y")
    order = [link for a, b in zip(lows, highs, strict=True) for link in (a >= 0, a <= b)]
    values = lows | {name: fact.bound for name, fact in zip(highs, facts, strict=True)}
    return scope.general(low <= high, [*ranges, r >= 1, *order], at=values, by=[*facts, *signs])


def at_least(scope: Scope, formula: Expr, least: Expr, parts: Sequence[Expr]) -> Fact:
    """A lower bound on a formula, from no more than that some parts of it are at least 1."""
    claim, letters = in_letters(relation(formula, ">=", least), parts, "x")
    return scope.general(claim, [*ranges, *(name >= 1 for name in letters)], at=letters)


def logarithms(formula: Expr) -> list[Expr]:
    """The outermost logarithms that depend on the window."""
    logs = [part for part in formula.atoms(log) if part.has(r)]
    return sorted((a for a in logs if not any(b.args[0].has(a) for b in logs)), key=str)


def size_on(half_side: Expr) -> Rel:
    rate = n**3 * M**4 * C ** (4 * n / q) / (q**2 * epsilon ** (4 + 4 * n / q))
    return BasisSize(epsilon, half_side) <= BigO(rate * log(C * M / epsilon) ** 2, **limits)


def window_is_smaller(proof: Evidence) -> None:
    needed, scope = frequencies_needed(512), proof.suppose(*ranges, r >= 1, k_1 >= 1)
    square = (2 * r + 1) ** (2 * n)
    large = at_least(scope, needed, 1024 * square, [square, k_1, *logarithms(needed)])
    scope.have(needed > count, by=large, action="compare k with the size of the window")
    whole = 2 * (2 * (radius + 1) + 1) ** n
    order = of_order(whole, BigO((C / epsilon) ** (n / q), **limits))
    proof.suppose(*ranges, C >= 1, q >= 1).have(order, action="count the window's sinusoids")


@theorem(
    "7.3",
    "A fixed set of basis functions",
    given=[*ranges, C >= 1, q >= 1],
    states=size_on(pi),
    notes=["By Section 2.3 an order has epsilon small and C and M large, so epsilon <= 1 <= C, M."],
    patches=[
        repair(
            "The harmonics exp(2 pi i u.x) are not orthogonal on [-pi, pi]^n, so a function of the "
            "class need not be the sum of its series. They are on [-1/2, 1/2]^n.",
            at="the definition of the class",
            fix="Define the class and its coefficients on [-1/2, 1/2]^n.",
            states=size_on(S.Half),
        ),
        repair(
            "The proof draws more frequencies than the window holds, so it selects no subset. "
            "The statement survives, with a smaller set.",
            at="the remark before the theorem",
            rank="proof",
            evidence=window_is_smaller,
            fix="Take the whole window: O((C/epsilon)^(n/q)) sinusoids, for fixed n and q.",
        ),
    ],
)
def fixed_basis_size(proof: Proof) -> None:
    size = proof.statement.lhs
    half_side = size.args[1]
    orthogonal = proof.integrate(first_harmonic(half_side), sin(2 * pi * x) / (2 * pi))
    series = proof.assume(fourier_series(half_side), by=orthogonal)

    (outer,) = (given for given in proof.given(basis_size) if given.args[0] == k and given.has(r))
    inner, whole = k_1 >= terms_needed(67108864), [r >= 1, Whole(r), r >= radius]
    light, window = proof.suppose(r >= 1), proof.suppose(*whole)

    # One logarithm bounds all the others.
    largest, logs, signs = 8192 * pi**2 * e * n * r * count * M / epsilon, [], []
    for term in logarithms(inner.rhs + outer.rhs):
        argument = next((part.args[0] for part in term.args[0].atoms(log)), term.args[0])
        shape, between = log(x * log(x) if term.args[0].has(log) else x), [x >= e, x <= z]
        logs.append(light.general(shape <= 2 * log(z), between, {x: argument, z: largest}))
        signs.append(light.general(shape >= 1, [x >= e], {x: argument}))
    (of_inner,) = (fact for fact in logs if inner.has(fact.relation.lhs))
    terms = raised(light, inner.rhs, [of_inner], signs)
    values = {x: inner.rhs, z: terms.bound}
    rounded = light.general(ceiling(x) <= z + 1, [x <= z], values, terms)

    chosen = window.suppose(Whole(k_1), inner, Whole(k), outer)
    errors = [window.use(truncation, by=series), chosen.use(basis_size, by=signs)]
    enough = window.assume(good_frequencies(size, inner, outer), by=errors)
    others = [fact for fact in logs if fact is not of_inner]
    larger = raised(light, enough.bound, [rounded, *others], signs)
    enough = window.have(size <= larger.bound, by=[enough, larger])
    every = proof.have(implies(whole, enough.relation, for_all=[r]), by=enough)
    proof.conclude(proof.apply(every, r=ceiling(radius)))
