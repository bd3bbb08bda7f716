"""Section B.2: truncating a Fourier series, and sampling one set of frequencies for all series."""

from sympy import E as e
from sympy import Expr, exp, log, pi, symbols

from symbounds.calculus import (
    Inference,
    Pr,
    Proof,
    Whole,
    assumption,
    holds,
    relation,
    repair,
    section,
)

from ..definitions import epsilon, x_log_x
from .monte_carlo import deviation, scale_in
from .notation import P_U, C, M, Magnitude, k, n, q, r
from .series_covers import (
    AT_LEAST,
    LATTICE,
    G,
    amplitude,
    lattice,
    series_cover,
    terms,
    terms_needed,
)
from .windowing import truncation_factor, u_i

k_1 = symbols("k_1")  # the thesis's k'


class Truncation(Magnitude):
    """The largest distance between a function of the class and its series cut at radius r."""

    name, text, latex = "cut", "sup(|f - f_r|, r = {0})", r"\sup_{{f, x}} |f(x) - f_{{{0}}}(x)|"


class Sampling(Magnitude):
    """The largest distance between a truncated series and the mean of its sampled terms."""

    name, text = "miss", "sup(|f_r - f_k|, r = {0})"
    latex = r"\sup_{{f, x}} |f_{{{0}}}(x) - f_k(x)|"


radius = (2 * C) ** (1 / q) / (2 * pi * epsilon ** (1 / q))
has_series = holds("every function of the class is the sum of its Fourier series")


@assumption("tail of a series")
def series_tail(factor: Expr) -> Inference:
    """Outside the window some coordinate is large. If its weight in the moment, times a factor, is
    at least 1, then the terms there add up to at most the factor times the moment's bound C."""
    return Inference(
        [Truncation(r) <= factor * C],
        [has_series, factor * abs(2 * pi * u_i) ** q >= 1],
        for_all=[abs(u_i) >= r],
    )


@section(
    "B.2",
    "The window for a fixed basis",
    part="truncation",
    given=[has_series, C > 0, q > 0, epsilon > 0, r >= radius],
    states=Truncation(r) <= epsilon / 2,
    notes=[
        "The bound on r is (B.4). The window is defined by u_j <= r, which is read as |u_j| <= r."
    ],
)
def truncation(proof: Proof) -> None:
    proof.conclude(proof.assume(series_tail(truncation_factor())))


misses = Pr(Sampling(r) > epsilon / 2, P_U, k)
linear, sums = (
    x_log_x(constant * pi**2 * e * n * r * amplitude / epsilon) for constant in (2048, 8192)
)
rate = epsilon**2 / (1024 * (2 * r + 1) ** (2 * n) * M**2)
exact = [*lattice, *terms, k_1 >= terms_needed(67108864)]
rounded = [
    *lattice,
    *terms,
    Whole(k_1),
    k_1 >= terms_needed(67108864),
    epsilon <= 2048 * pi * amplitude,
]
ROUNDED = "k_1, the thesis's k', is a whole number in Corollary B.16, which also limits epsilon."


@assumption("sampled series")
def sampled_series(chance: Expr) -> Inference:
    """A truncated series at a point is the expectation of one function of the class of terms, and
    the approximation is its sample mean."""
    return Inference(
        [misses <= chance], [relation(chance.event.relations[0].rhs, "<=", epsilon / 2)]
    )


def tail_bound(constant: int) -> Expr:
    grids = constant**2 * pi**2 * M**2 * (2 * r + 1) ** (2 * n) / epsilon**2
    return 16 * linear**n * grids * 2 ** (4 * k_1) * sums ** (2 * n * k_1) * exp(-rate * k)


@section(
    "B.2",
    "The chance that k frequencies fail for some series",
    part="tail",
    given=exact,
    states=misses <= tail_bound(512),
    notes=[LATTICE, AT_LEAST],
    patches=[
        repair(
            "Corollary B.16 at the scale epsilon/64 has 1024^2 pi^2 as printed, and 2048^2 pi^2 "
            "once it is repaired, where the text has 512^2 pi^2.",
            states=misses <= tail_bound(2048),
        ),
        repair(ROUNDED, rank="misprint", given=rounded),
    ],
)
def failure_chance(proof: Proof) -> None:
    tail = deviation(proof, G, P_U, epsilon / 2)
    cover = proof.use(series_cover, epsilon=scale_in(tail), m=2 * k, k=k_1)
    tail = proof.weaken(tail, by=cover)
    proof.conclude(proof.weaken(proof.assume(sampled_series(tail.relation.lhs)), by=tail))


def frequencies_needed(constant: int) -> Expr:
    grids = 2 * log(constant * pi * amplitude / epsilon)
    return (n * log(linear) + grids + 4 * k_1 * log(2) + 2 * n * k_1 * log(sums) + log(16)) / rate


@section(
    "B.2",
    "A number of frequencies that serves all series",
    part="size",
    given=[*exact, k > frequencies_needed(512)],
    states=misses < 1,
    notes=[LATTICE, AT_LEAST],
    patches=[
        repair(
            "The corrected tail bound asks for 2048 in place of 512 here too, and for a whole k'.",
            given=[*rounded, k > frequencies_needed(2048)],
        )
    ],
)
def basis_size(proof: Proof) -> None:
    tail = proof.use(failure_chance)
    proof.conclude(proof.have(misses < 1, by=[tail, proof.have(tail.bound < 1)]))
