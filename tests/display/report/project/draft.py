"""A source with a page of every kind, and with markup wherever it may hold text."""

from sympy import exp, log, symbols

from symbounds.calculus import (
    BigO,
    Correction,
    E,
    E_hat,
    Pr,
    Source,
    cell,
    erratum,
    function_class,
    lemma,
    m,
    theorem,
)
from symbounds.montecarlo import experiment

HTML = """</title></template><img class="injected" src=x onerror="window.injected=1">"""
x, y, n, t = symbols("x y n t")
f = function_class("F", 0, 1).member("f")


@lemma(
    "1",
    f"A square {HTML}",
    given=[x > 0, y <= x**2 + 1 + 2 * x],
    states=y <= x**2 + 1,
    patches=[erratum(f"A factor is lost. {HTML}", page="3", states=y <= 2 * x**2 + 2)],
)
def square(proof):
    proof.conclude(proof.have(y <= x**2 + 1 + 2 * x))


@theorem("2", "Its use", given=[x > 0, y <= x**2 + 1 + 2 * x], states=y <= 3 * x**2 + 3)
def use(proof):
    proof.conclude(proof.use(square))


tail = theorem(
    "3", "A tail", cites=HTML, states=Pr(abs(E_hat(f) - E(f)) >= t) <= 2 * exp(-2 * m * t**2)
)


@cell(
    "1",
    f"Costs {HTML}",
    part="a",
    row=HTML,
    column="Cost",
    given=[n >= 1, x <= 3 * n],
    states=x <= BigO(n * log(n), large=[n]),
)
def cost(proof):
    proof.conclude(proof.have(x <= 3 * n))


def strays(rng, trials, m, t):
    return abs(rng.binomial(m, 0.5, trials) / m - 0.5) >= t


@experiment(tail)
def coin(lab):
    """Heads </p><b class="injected">and tails</b>."""
    lab.chance(strays, trials=500, m=[50, 100], t=0.1)


sheet = [
    Correction("3", HTML, "mathematical", ["lem-1"]),
    Correction("4", "", "editorial", [], HTML),
]
source = Source("draft", f"A draft {HTML}", [square, use, tail, cost], errata=sheet)
