"""Theorem 7.3: the order of a fixed set of sinusoids that approximates a whole class."""

from collections.abc import Sequence

from sympy import E as e
from sympy import Eq, Expr, Rel, S, cos, log, pi, sin, symbols
from sympy.logic.boolalg import Boolean

from symbounds.calculus import (
    BigO,
    Evidence,
    Fact,
    Inference,
    Proof,
    Scope,
    Whole,
    assumption,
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
from .series_covers import count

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
def good_frequencies(size: Expr) -> Inference:
    """If k random frequencies fail with probability less than 1, some k of them serve every
    truncated series. Each gives two sinusoids, and the two errors add."""
    return Inference([size <= 2 * k], [Truncation(r) <= epsilon / 2, misses < 1])


@assumption("rounding up")
def rounding_up(bound: Fact, choices: Sequence[Boolean]) -> Inference:
    """There is a whole number in (x, x + 1] for every x. So r, k' and k can be chosen in turn, and
    a bound that holds for every such choice, and names none of them, holds."""
    return Inference([bound.relation], [bound.relation], for_all=choices)


def in_letters(formula: Expr, parts: Sequence[Expr], letter: str) -> tuple[Expr, dict[Expr, Expr]]:
    letters = dict(zip(symbols(f"{letter}_:{len(parts)}"), parts, strict=True))
    return formula.xreplace({part: name for name, part in letters.items()}), letters


def raised(scope: Scope, formula: Expr, facts: Sequence[Fact], signs: Sequence[Fact] = ()) -> Fact:
    """Put upper bounds for some non-negative parts of a formula that grows with them."""
    low, lows = in_letters(formula, [fact.relation.lhs for fact in facts], "x")
    high, highs = in_letters(formula, [fact.relation.lhs for fact in facts], "y")
    order = [link for a, b in zip(lows, highs, strict=True) for link in (a >= 0, a <= b)]
    values = lows | {name: fact.bound for name, fact in zip(highs, facts, strict=True)}
    return scope.general(low <= high, [*ranges, *order], at=values, by=[*facts, *signs])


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
    notes=["An order speaks of small epsilon and large C and M, so epsilon <= 1 <= C, M."],
    patches=[
        repair(
            "The harmonics exp(2 pi i u.x) are not orthogonal on [-pi, pi]^n, so a function of the "
            "class need not be the sum of its series. They are on [-1/2, 1/2]^n.",
            at="the definition of the class",
            fix="Define the class and its coefficients on [-1/2, 1/2]^n.",
            states=size_on(S.Half),
        ),
        repair(
            "The proof draws more frequencies than the window holds, so it selects no subset. The "
            "order hides a factor of at least 3^n, and does not show that the basis grows only "
            "polynomially with n when q grows linearly.",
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

    stated = proof.given(basis_size)
    (inner,), (outer,) = ([g for g in stated if g.args[0] == v and g.has(r)] for v in (k_1, k))
    whole_r = [Whole(r), r > radius, r <= radius + 1]
    whole_k = [*(g for g in stated if g == Whole(k_1)), inner, k_1 <= inner.rhs + 1]
    whole_k += [Whole(k), outer, k <= outer.rhs + 1]

    # The window is at most a multiple of y, and one logarithm bounds all the others.
    window, y = proof.suppose(*whole_r), (2 * C / epsilon) ** (1 / q)
    least, most = window.have(r >= 1), window.have(r <= 2 * y)
    powers = [
        window.general(
            (2 * r + 1) ** p <= (3 * z) ** p, [r >= 1, r <= z, n >= 1], {z: 2 * y}, [least, most]
        )
        for p in (n, 2 * n)
    ]
    largest = 8192 * pi**2 * e * n * r * count * M / epsilon
    ceiling = raised(window, largest, [most, powers[0]], [least])
    logs, signs = [], []
    for term in logarithms(inner.rhs + outer.rhs):
        argument = next((part.args[0] for part in term.args[0].atoms(log)), term.args[0])
        facts = [
            window.have(argument >= e, by=least),
            window.have(argument <= largest, by=least),
            ceiling,
        ]
        shape, values = term.xreplace({argument: x}), {x: argument, z: ceiling.bound}
        logs.append(window.general(shape <= 2 * log(z), [x >= e, x <= z], values, facts))
        signs.append(window.general(shape >= 1, [x >= e], {x: argument}, facts[0]))

    def bound_on(formula: Expr, scope: Scope, *more: Fact) -> Fact:
        facts = [fact for fact in (*logs, powers[1]) if formula.has(fact.relation.lhs)]
        return raised(scope, formula, [*facts, *more], [*signs, least])

    chosen = window.suppose(*whole_k)
    inner_bound = bound_on(inner.rhs + 1, window)
    rounded = chosen.have(k_1 <= inner_bound.bound, by=inner_bound)
    outer_bound = bound_on(2 * (outer.rhs + 1), chosen, rounded)
    errors = [chosen.use(truncation, by=series), chosen.use(basis_size, by=[least, *signs])]
    enough = chosen.assume(good_frequencies(size), by=errors)
    explicit = chosen.have(size <= outer_bound.bound, by=[enough, outer_bound])
    proof.conclude(proof.assume(rounding_up(explicit, [*whole_r, *whole_k])))
