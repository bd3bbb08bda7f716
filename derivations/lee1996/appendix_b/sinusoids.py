"""Lemmas B.6 and B.7: approximating the windowed function by k random sinusoids."""

from typing import Any

from sympy import E as e
from sympy import Eq, Expr, S, cos, exp, pi, sin

from symbounds.calculus import Inference, Pr, Proof, assumption, erratum, lemma, m, repair

from ..definitions import N, delta, epsilon, sample, x_log_x
from .monte_carlo import (
    TURN,
    a,
    added,
    b,
    c,
    deviation,
    dismiss_large_epsilon,
    linear_class,
    linear_cover,
    lipschitz,
    modulus,
    monte_carlo,
    s,
    scale_in,
    solve_for_units,
    theta,
    triangle,
    units_needed,
    wave,
)
from .notation import (
    P_U,
    Gap,
    M,
    dimension,
    f_r,
    f_s,
    k,
    n,
    particular,
    r,
    sampling,
    window,
)

amplitude = (2 * r) ** n * M  # bounds a(u) and b(u)
G = particular("G^s", r"\mathcal{G}^s", amplitude + amplitude)
coefficients = [abs(a) <= amplitude, abs(b) <= amplitude]
given = [M >= 1, *dimension, r > 0, epsilon > 0, *sample]


@assumption("Lipschitz image")
def lipschitz_image(constant: Expr) -> Inference:
    """If a function's value at each point is a Lipschitz function of u.x, then a cover of the
    linear maps gives a cover of the class, at the scale times the Lipschitz constant."""
    return Inference(
        [N(epsilon, G, m) <= N(epsilon / constant, linear_class(), m)],
        [abs(wave(a, b, s) - wave(a, b, c)) <= constant * abs(s - c)],
        for_all=coefficients,
    )


@lemma(
    "B.6",
    "Covering numbers of sinusoids",
    given=given,
    states=N(epsilon, G, m)
    <= 2 * x_log_x(16 * pi**2 * e * n * 2**n * r ** (n + 1) * M / epsilon) ** n,
    notes=["G^s holds u -> a(u) cos(2 pi u.x) + b(u) sin(2 pi u.x), for x in [-pi, pi]^n."],
    patches=[
        repair(
            "Lemma 3.8 needs a scale within the range of the linear maps, and the lemma puts no "
            "limit on epsilon. Well beyond that range its bound falls below 1.",
            given=[*given, epsilon <= 8 * pi**2 * n * r * amplitude],
        )
    ],
)
def sinusoid_cover(proof: Proof) -> None:
    cosines, sines = (f(2 * pi * s) - f(2 * pi * c) for f in (cos, sin))
    constant = sum(bound.rhs * TURN for bound in coefficients)
    point = proof.suppose(*coefficients)
    slopes = [lipschitz(point, *pair) for pair in zip((cos, sin), coefficients, strict=True)]
    close = point.chain(
        abs(wave(a, b, s) - wave(a, b, c)),
        ("=", abs(a * cosines + b * sines)),
        (
            "<=",
            abs(a) * abs(cosines) + abs(b) * abs(sines),
            triangle(point, (a, cosines), (b, sines)),
        ),
        ("<=", constant * abs(s - c), added(point, slopes)),
    )
    cover = proof.assume(lipschitz_image(constant), by=close)
    proof.conclude(proof.weaken(cover, by=linear_cover(proof, epsilon / constant)))


def argument(accuracy: Expr) -> Expr:
    return 512 * pi**2 * e * n * 2**n * r ** (n + 1) * M / accuracy


def sinusoids_needed(accuracy: Expr, square: Expr) -> Expr:
    """The printed number of sinusoids for an accuracy, whose square is given as it is printed."""
    return units_needed(1024 * (2 * r) ** (2 * n) * M**2 / square, argument(accuracy))


HAS_VALUE = "The printed k has a term ln(x ln x), so the statement speaks only of x > 1."


def on_cube(radius: Any) -> Expr:
    return Pr(Gap(f_r, f_s, radius) > epsilon, P_U, k) <= delta


@lemma(
    "B.7",
    "Approximation by random sinusoids",
    given=[M >= 1, *dimension, r > 0, *sampling, argument(epsilon) > 1],
    states=k >= sinusoids_needed(epsilon, epsilon**2),
    guarantees=on_cube(1),
    notes=[
        HAS_VALUE,
        "The factor 1024 comes from bounding an integrand by |a(u)| + |b(u)|. It is one sinusoid "
        "of amplitude at most (2r)^n M, which would give 256.",
    ],
    patches=[
        erratum(
            "The exponent of the tail bound lacks its minus sign, so the bound grows with k.",
            page="102",
            printed="exp(epsilon^2 k/(1024 (2r)^(2n) M^2))",
            derived="exp(-epsilon^2 k/(1024 (2r)^(2n) M^2))",
            sign=S.NegativeOne,
        ),
        repair(
            "The lemma speaks of [-1, 1]^n, and Corollary B.8 needs the whole domain "
            "[-pi, pi]^n. Lemma B.6 covers that, so the same proof and the same k serve.",
            rank="misprint",
            evidence=lambda proof: proof.refute(abs(s) <= 1, given=[abs(s) <= pi]),
            guarantees=on_cube(pi),
        ),
        repair(
            "The repaired Lemma B.6 has a limit on epsilon. Beyond it every sample is accurate "
            "enough, unless the window is tiny. Corollary B.3 rules that out already.",
            rank="misprint",
            printed="any window",
            derived="r >= 1/(2 pi)",
            fix="Assume r >= 1/(2 pi).",
            given=[M >= 1, *dimension, window, *sampling],
        ),
    ],
)
def sinusoid_approximation(proof: Proof, sign: Expr = S.One) -> None:
    chance, gap = proof.guarantee.lhs, proof.guarantee.lhs.event.relations[0].lhs
    expanded = wave(modulus * cos(theta), -modulus * sin(theta), s)
    unbiased = proof.have(Eq(modulus * cos(2 * pi * s + theta), expanded))
    proof.suppose(*coefficients).have(abs(wave(a, b, s)) <= G.high, action="bound the integrands")
    if window in proof.hypotheses:
        dismiss_large_epsilon(proof, chance, G, argument(epsilon))
    tail = deviation(proof, G, P_U)
    tail = proof.weaken(tail, by=proof.use(sinusoid_cover, epsilon=scale_in(tail), m=2 * k))
    tail = proof.assume(monte_carlo(tail, gap, unbiased.relation), by=unbiased)
    decay = exp(sign * epsilon**2 * k / (1024 * (2 * r) ** (2 * n) * M**2))
    solve_for_units(proof, tail, 16 * x_log_x(argument(epsilon)) ** n * decay)
