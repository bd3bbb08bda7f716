"""The notation of Chapter 7 and Appendix B: smooth functions, their windows and approximations."""

from __future__ import annotations

from collections.abc import Iterable

from sympy import Eq, Expr, pi, symbols
from sympy.logic.boolalg import Boolean

from symbounds.calculus import Functions, Label, Opaque, Whole, index, mean, sequence

from ..definitions import T, delta, epsilon

n, q, r, k, M, C, alpha = symbols("n q r k M C alpha")
B = M + C + T

dimension = [n >= 1, Whole(n)]
smooth = [T >= 1, C >= 1, M >= 1, q >= 1, *dimension]
window = r >= 1 / (2 * pi)
sampling = [epsilon > 0, 0 < delta, delta <= 1, k >= 1, Whole(k)]
SMOOTH = "Section B.1 assumes that T, C and M are at least 1. A q-th moment has q >= 1."

P_U = Label("P_U")  # uniform on the window R(r)
P_Ut = Label("P_Ut", r"P_U \times P_\tau")  # and on the thresholds

f_star = Label("f_star", "f^*")  # E[Y|X]
f_a = Label("f_a")  # the nearest function of the class
f_r = Label("f_r")  # its windowed form
f_sigma = Label("f_sigma", r"f^\sigma")  # the same with sigmoids for thresholds
f_s = Label("f_s", "f_k^s")  # the Monte Carlo averages of k sinusoids, thresholds or sigmoids
f_h = Label("f_h", "f_k^h")
f_k_sigma = Label("f_k_sigma", r"f_k^\sigma")


class Particular(Label, Functions):
    """One particular class that the text defines, with bounds on its values."""

    @property
    def range(self) -> tuple[Expr, Expr]:
        return self.args[2], self.args[3]


def particular(name: str, latex: str, size: Expr) -> Particular:
    return Particular(name, latex, -size, size)


class Magnitude(Opaque):
    """A quantity that is never negative."""

    def facts(self) -> Iterable[Boolean]:
        return (self >= 0,)


class Gap(Magnitude):
    """Gap(f, g, a): the supremum of |f(x) - g(x)| over the cube [-a, a]^n."""

    name, text = "gap", "sup(|{0} - {1}|, |x_i| <= {2})"
    latex = r"\sup_{{|x_i| \le {2}}} \left|{0}(x) - {1}(x)\right|"


X = index("X")


def at_X(f: Label) -> Expr:
    """The value of a function at the random input."""
    return sequence(f.name, str(f.args[1]))(X)


def distance(f: Label, g: Label) -> Expr:
    """E(f(X) - g(X))^2."""
    return mean(X, (at_X(f) - at_X(g)) ** 2)


def error(f: Label) -> Expr:
    """E(f*(X) - f(X))^2."""
    return distance(f_star, f)


with_noise = Eq(at_X(f_star), at_X(f_a))
