"""A sinusoid as an integral of thresholds, and Lemma B.9: approximating by k random thresholds."""

from collections.abc import Callable
from dataclasses import dataclass

from sympy import E as e
from sympy import Eq, Expr, S, Symbol, cos, exp, latex, pi, sin, symbols

from symbounds.calculus import (
    Evidence,
    Fact,
    Functions,
    Inference,
    Label,
    Pr,
    Proof,
    PseudoDimension,
    assumption,
    holds,
    integral,
    lemma,
    m,
    relation,
    repair,
    section,
    threshold,
)

from ..chapter3.covering_numbers import pseudo_dimension_cover
from ..definitions import N, delta, epsilon, x_log_x
from .monte_carlo import (
    deviation,
    dismiss_large_epsilon,
    in_domain,
    modulus,
    monte_carlo,
    s,
    scale_in,
    solve_for_units,
    theta,
    units_needed,
)
from .notation import (
    Gap,
    M,
    P_Ut,
    dimension,
    f_h,
    f_r,
    k,
    n,
    particular,
    r,
    sampling,
    window,
)
from .sinusoids import amplitude

t, unit = symbols("t unit")
phase, reach = 2 * pi * s, 2 * pi**2 * n * r  # 2 pi u.x, and the end of the thresholds' range
width = reach + reach
offset = cos(theta - reach)


def superposition(activation: Callable[[Expr], Expr], of: Expr = phase) -> Expr:
    return integral(-sin(theta + t) * activation(of - t), t, -reach, reach)


@section(
    "B.1.2",
    "A sinusoid as an integral of thresholds",
    part="thresholds",
    given=[*dimension, r > 0, in_domain],
    states=Eq(superposition(threshold), cos(phase + theta) - offset),
    notes=["s is u.x. Integrating this identity against |F_a(u)| gives the form of f_r."],
)
def threshold_representation(proof: Proof) -> None:
    parts, facts = [], []
    for wave, slope in ((cos, -sin(t)), (sin, cos(t))):
        upto = integral(slope, t, -reach, phase)
        whole = integral(slope * threshold(phase - t), t, -reach, reach)
        values = [proof.integrate(upto, wave(t)), proof.integrate(whole, wave(t), phase, 0)]
        start = wave(-reach)
        facts.append(
            proof.chain(wave(phase), ("=", upto + start, values[0]), ("=", whole + start, values))
        )
        parts.append(whole + start)
    value = proof.integrate(superposition(threshold), cos(theta + t), phase, 0)
    together = cos(theta) * parts[0] - sin(theta) * parts[1]
    proof.have(Eq(together, superposition(threshold) + offset), by=[*facts, value])
    proof.conclude(value)


@assumption("pseudo-dimension of the units")
def unit_dimension(family: Functions) -> Inference:
    """The integrands are a monotone function of 2 pi u.x - t, times one fixed function, plus
    another. They have the pseudo-dimension n of the linear maps."""
    return Inference([Eq(PseudoDimension(family), n)])


@assumption("shifted class")
def shifted(cover: Expr, rest: Functions, unit_term: Expr) -> Inference:
    """The constant term does not depend on x, and subtracting one function from a whole class
    keeps its covering numbers."""
    scale, _, points = cover.args
    return Inference(
        [cover <= N(scale, rest, points)], [abs(unit_term) <= rest.high], for_all=draws
    )


draws = [0 <= modulus, modulus <= M, 0 <= unit, unit <= 1]


def argument(accuracy: Expr) -> Expr:
    return 512 * e * (2 * r) ** n * pi**2 * n * r * M / accuracy


factor = 16384 * (2 * r) ** (2 * n) * pi**4 * (n * r * M) ** 2


def thresholds_needed(accuracy: Expr, square: Expr) -> Expr:
    """The printed number of units for an accuracy, whose square is given as it is printed."""
    return units_needed(factor / square, argument(accuracy))


@dataclass(frozen=True)
class Average:
    """An average of (2r)^n |F_a(u)| (-weight sin(theta + t) unit + constant), and its target."""

    name: str
    gap: Gap
    weight: Expr
    constant: Expr

    @property
    def chance(self) -> Expr:
        return Pr(self.gap > epsilon, P_Ut, k)


size = width * amplitude  # of the unit's term, and no less than that of the constant


def integrands_of(name: str) -> Functions:
    return particular(f"G^{name}", rf"\mathcal{{G}}^{{{latex(Symbol(name))}}}", size + size)


def tail_of(proof: Proof, average: Average, unbiased: Fact, shift: bool) -> Fact:
    """Corollary B.5 and Lemma 3.8 for the integrands of an average of units."""
    G = integrands_of(average.name)
    varying = -((2 * r) ** n) * modulus * average.weight * sin(theta + t) * unit
    fixed, point = (2 * r) ** n * modulus * average.constant, proof.suppose(*draws)
    sizes = [point.have(abs(term) <= size) for term in (varying, fixed)]
    point.have(abs(varying + fixed) <= G.high, by=sizes, action="bound the integrands")
    dismiss_large_epsilon(proof, average.chance, G, argument(epsilon))
    tail = deviation(proof, G, P_Ut)
    if shift:
        (cover,), G = tail.bound.atoms(N), particular(G.name + "_0", f"{G.args[1]}_0", size)
        tail = proof.weaken(tail, by=proof.assume(shifted(cover, G, varying)))
    values = {"F": G, "T": G.high, "d": n, "epsilon": scale_in(tail), "m": 2 * k}
    cover = proof.use(pseudo_dimension_cover, **values, by=proof.assume(unit_dimension(G)))
    tail = proof.weaken(tail, by=cover)
    return proof.assume(monte_carlo(tail, average.gap, unbiased.relation), by=unbiased)


def displayed(draws: Expr) -> Expr:
    return 16 * x_log_x(argument(epsilon)) ** n * exp(-(epsilon**2) * draws / factor)


SHIFT = repair(
    "Lemma 3.8 for the class of integrands, whose range gives the 16384, has 1024 in place of 512. "
    "Subtracting the constant term first halves the range and keeps the covering number.",
    printed="Lemma 3.8 applied to the integrands",
    derived="1024 in place of 512",
    fix="Apply Lemma 3.8 to the integrands less their constant term.",
    shift=True,
)
given, wide = ([M >= 1, *dimension, on_r, *sampling] for on_r in (r > 0, window))
WIDE = (
    " The constant term then stays within the range that the proof gives it only if the window is "
    "not tiny, so assume r >= 1/(2 pi), as Corollary B.3 does."
)


def definition(average: Label, weighted: str) -> Expr:
    return holds(f"the width of the thresholds' range multiplies {weighted} of {{0}}", average)


WHOLE_TERMS, UNITS_ONLY = "all of each term", "only the units"
as_printed, as_repaired = definition(f_h, WHOLE_TERMS), definition(f_h, UNITS_ONLY)


@assumption("Gaussian")
def gaussian(means: list[Expr]) -> Inference:
    """exp(-pi x^2) is its own transform, with theta = 0 and L1 norm 1. With r = 1, f_r(0) is its
    integral over [-1, 1], at least exp(-pi/4), and the mean of f_k^h(0) is a multiple of that. If
    the bias is at least 2, Chebyshev's inequality bounds the chance of an error of at most 1."""
    chance, largest = Pr(Gap(f_r, f_h, pi) > 1, P_Ut, DRAWS), (size + size).subs(INSTANCE)
    biased = [relation(abs(multiple - 1) * exp(-pi / 4), ">=", 2) for multiple in means]
    return Inference([as_printed, chance >= 1 - largest**2 / DRAWS], biased)


DRAWS, INSTANCE = 10**9, {n: 1, r: 1, M: 1, theta: 0, s: 0}


def average_is_biased(proof: Evidence) -> None:
    """With the factor as the definition prints it, and as the proof does."""
    units = proof.stated(threshold_representation)
    means = [(w / width * units + w * offset).subs(INSTANCE) for w in (4 * pi * n * r, width)]
    facts = proof.assume_all(gaussian(means))
    proof.contradict(n=1, r=1, M=1, epsilon=1, delta=S.Half, k=DRAWS, by=facts)


@lemma(
    "B.9",
    "Approximation by random thresholds",
    given=[as_printed, *given],
    states=k >= thresholds_needed(epsilon, epsilon**2),
    guarantees=Pr(Gap(f_r, f_h, pi) > epsilon, P_Ut, k) <= delta,
    patches=[
        repair(
            "The width of the thresholds' range multiplies the constant term of f_k^h, which is "
            "not integrated over the thresholds. The average is biased, and does not tend to f_r.",
            at="the definition of f_k^h",
            evidence=average_is_biased,
            fix="Let the factor 4 pi^2 n r multiply only the term with the threshold." + WIDE,
            given=[as_repaired, *wide],
        ),
        repair(
            "In the transcription f_k^h has the factor 4 pi n r. The thresholds' range has width "
            "4 pi^2 n r, as in the proof's class.",
            rank="misprint",
            at="the definition of f_k^h",
            weight=width,
        ),
        SHIFT,
        repair("The exponent of the tail bound has m for k.", rank="misprint", count=k),
    ],
)
def threshold_approximation(
    proof: Proof,
    weight: Expr = 4 * pi * n * r,
    shift: bool = False,
    count: Expr = m,
) -> None:
    constant = (weight if as_printed in proof.hypotheses else 1) * offset
    over_t = weight / width * superposition(threshold) + constant
    point = proof.suppose(in_domain)
    unbiased = point.have(Eq(over_t, cos(phase + theta)), by=point.use(threshold_representation))
    average = Average("h", Gap(f_r, f_h, pi), weight, constant)
    solve_for_units(proof, tail_of(proof, average, unbiased, shift), displayed(count))
