"""The slides' notation: functions and labels lie in [0, 1], and the loss is squared."""

from sympy import Expr, symbols

from symbounds.calculus import (
    E,
    E_hat,
    Exists,
    Functions,
    Label,
    Mean,
    Pr,
    SquaredLoss,
    Whole,
    function_class,
    m,
    opt,
    z,
)

epsilon, delta = symbols("epsilon delta")
u, v, y = symbols("u v y")  # two functions' values at one point, and its label
Q = SquaredLoss

F = function_class("F", 0, 1)
f = F.member("f")
f_z = F.member("f_z")  # L(z), the learner's hypothesis
f_star = F.member("f_star", "f^*")
s = Label("s")  # a second sample of size m

sample = [m >= 1, Whole(m)]
confidence = [0 < delta, delta < 1]
unit_values = [0 <= u, u <= 1, 0 <= v, v <= 1]
unit_label = [0 <= y, y <= 1]


def er(function: Functions) -> Expr:
    return E(Q(function))


def er_hat(function: Functions) -> Expr:
    return E_hat(Q(function))


def squared_error(value: Expr) -> Expr:
    return (value - y) ** 2


def strays(loss: Functions) -> Exists:
    """The event Q of Lemma 17.2."""
    return Exists(loss, abs(E(loss) - E_hat(loss)) >= epsilon)


def samples_differ(loss: Functions) -> Exists:
    """The event R of Lemma 17.2, whose first sample r is z here."""
    return Exists(loss, abs(Mean(z, loss) - Mean(s, loss)) >= epsilon / 2)


fails = er(f_z) >= opt(Q(F)) + epsilon
learns = Pr(fails) <= delta
