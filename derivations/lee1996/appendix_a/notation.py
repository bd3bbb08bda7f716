"""The notation of Section A.1."""

from collections.abc import Iterator

from sympy import Expr, Max, Rel, S, exp, symbols

from symbounds.calculus import (
    Constructed,
    E,
    E_hat,
    Exists,
    Functions,
    Label,
    Mean,
    Opaque,
    Pr,
    function_class,
    m,
    z,
)

from .. import definitions
from ..definitions import N, T, g, sample

nu, nu_c, alpha, K_1, K_2 = symbols("nu nu_c alpha K_1 K_2")
z_prime = Label("z'", r"\mathbf{z}'")  # the second half of a double sample

F = function_class("F", -K_1, K_1)
f = F.member("f")
EVERY_F = "A hypothesis on f is one on every function of F."

C = Max(T, 1)
F_k = function_class("F_k", -T, T, latex=r"\mathcal{F}_k")
tolerances = [nu > 0, nu_c > 0, 0 < alpha, alpha <= S.Half, *sample]
ranges = [T > 0, *tolerances]


class Square(Constructed):
    text, latex, degree = "{0}^2", "{{{0}}}^2", 2

    def layout(self) -> tuple[str, str]:
        nested = isinstance(self.args[0], Constructed)
        return ("({0})^2", r"\left({0}\right)^2") if nested else super().layout()

    @property
    def range(self) -> tuple[Expr, Expr]:
        low, high = self.args[0].range
        return S.Zero, Max(low**2, high**2)

    @property
    def lipschitz(self) -> Expr:
        """A guess at the slope of squaring, on a range that is symmetric about 0."""
        return self.width


class At(Opaque):
    """The value of a function at an arbitrary point."""

    name, text, latex = "value", "{0}(z)", "{0}(z)"

    def facts(self) -> Iterator[Rel]:
        low, high = self.args[0].range
        if not high.is_infinite:
            yield from (self >= low, self <= high)


class MeanVariance(Opaque):
    """MeanVariance(D, f, m): the variance of the mean of f over m draws from D."""

    name, text = "Var", "Var_{0}(mean of {2} values of {1})"
    latex = r"\mathbf{{Var}}_{{{0}}}\left(\frac{{1}}{{{2}}} \sum {1}\right)"

    def facts(self) -> tuple[Rel]:
        return (self >= 0,)


def d(r: Expr, s: Expr, offset: Expr = nu + nu_c) -> Expr:
    return abs(r - s) / (offset + r + s)


def d1(r: Expr, s: Expr, offset: Expr = nu + nu_c) -> Expr:
    return (r - s) / (offset + r)


def square_is_close(f: Functions, half: Label = z, offset: Expr = nu + nu_c) -> Rel:
    return d(Mean(half, Square(f)), E(Square(f)), offset) <= alpha


def halves_differ(f: Functions, offset: Expr = nu + nu_c) -> Expr:
    """The probability that Lemma A.6 leads to and Lemma A.9 bounds."""
    differ = (Mean(z_prime, f) - E_hat(f)) / (offset + E(f)) >= alpha / 2
    close = (square_is_close(f, half, offset) for half in (z, z_prime))
    return Pr(Exists(f, differ, *close), size=2 * m)


def least_sample(K_1: Expr, K_2: Expr) -> Expr:
    scale = alpha**2 * (nu + nu_c)
    return Max(4 * (K_1 + K_2) / scale, K_1**2 / scale)


bernstein_class = [
    F.being("permissible"),
    K_1 > 0,
    K_2 >= 1,
    E(f) >= 0,
    E(Square(f)) <= K_2 * E(f),
    m >= least_sample(K_1, K_2),
]


def excess_loss_converges(part: Functions) -> Rel:
    """Theorem A.1, (3.8) and (3.9), which differ only in the part of F that they are about."""
    excess = g(part.member("f"), definitions.F)
    strays = Exists(excess, d1(E(excess), E_hat(excess)) >= alpha)
    cover = N(alpha * nu_c / (128 * C**3), part, 2 * m)
    return Pr(strays) <= 6 * cover * exp(-(alpha**2) * nu * m / (875 * C**4))
