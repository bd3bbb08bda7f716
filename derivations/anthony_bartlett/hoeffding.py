"""Hoeffding's inequality, which the slides apply three times without stating it."""

from typing import Any

from sympy import Expr, exp, symbols

from symbounds.calculus import E, E_hat, Fact, Functions, Pr, Proof, function_class, m, theorem

from .definitions import sample

a, b, t = symbols("a b t")
f = function_class("F", a, b).member("f")

hoeffding = theorem(
    "hoeffding",
    "Hoeffding's inequality",
    cites="Hoeffding 1963",
    given=[a < b, t > 0, *sample],
    states=Pr(abs(E_hat(f) - E(f)) >= t) <= 2 * exp(-2 * m * t**2 / (b - a) ** 2),
    notes=[
        "The slides use this without stating it.",
        "The m terms are independent. If their laws differ, E is the mean of their expectations.",
    ],
)


def concentrate(proof: Proof, functions: Functions, deviation: Expr, **sampling: Any) -> Fact:
    """Hoeffding's inequality for each fixed function of a class, with the class's own range."""
    low, high = functions.range
    return proof.use(hoeffding, F=functions, a=low, b=high, t=deviation, **sampling)
