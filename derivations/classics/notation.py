"""The quantities that the classical results speak of."""

from collections.abc import Iterator

from sympy import Expr, Max, Rel, symbols
from sympy.logic.boolalg import Boolean

from symbounds.calculus import (
    E,
    E_hat,
    Opaque,
    Sealed,
    Whole,
    function_class,
    index,
    m,
    mean,
    relation,
    sequence,
)

a, b, d, r, s, t, v = symbols("a b d r s t v")
epsilon, delta = symbols("epsilon delta")
sample = [m >= 1, Whole(m)]
confidence = [epsilon > 0, 0 < delta, delta < 1, *sample]

# A random variable is a function of a random point, and needs no assumption.
omega = index("omega")
X = sequence("X")(omega)

F = function_class("F")
f = F.member("f")


class Indicator(Opaque):
    """Indicator(x): 1 if x >= 0, and otherwise 0."""

    name, text, latex = "indicator", "1[{0} >= 0]", r"\mathbf{{1}}\left[{0} \ge 0\right]"

    def facts(self) -> Iterator[Boolean]:
        (x,) = self.args
        yield from (self >= 0, self <= 1, Whole(self))
        yield from (relation(x * self, ">=", 0), relation(x * (1 - self), "<", self))


def chance(variable: Expr, level: Expr) -> Expr:
    """The probability that a function of omega is at least a level: the mean of an indicator."""
    return mean(omega, Indicator(variable - level))


def deviates(function: Expr, sign: int, level: Expr) -> Rel:
    """The sample mean is so far above the expectation (1), below it (-1), or either (0)."""
    excess = E_hat(function) - E(function)
    return relation(sign * excess if sign else abs(excess), ">=", level)


class Expectation(Sealed):
    """The expectation, over samples, of a function of the whole sample."""

    name, text, latex = "expectation", "E_z[{0}]", r"\mathbf{{E}}_{{\mathbf{{z}}}}\left[{0}\right]"


class Variance(Opaque):
    """The variance of f at one observation; for a class, the supremum over its members."""

    name, text, latex = "variance", "Var[{0}]", r"\mathrm{{Var}}\left[{0}\right]"

    def facts(self) -> Iterator[Boolean]:
        yield self >= 0

    def facts_with(self, other: Opaque) -> Iterator[Boolean]:
        if isinstance(other, Variance) and other != self and other.args[0].family == self.args[0]:
            yield other <= self


class Cumulant(Opaque):
    """Cumulant(s, f): the logarithm of the expectation of exp(s (f - E[f]))."""

    name, text, latex = "cumulant", "K({0}, {1})", r"K_{{{1}}}\left({0}\right)"


class Growth(Opaque):
    """Growth(m, F): the most vectors of values that a class gives on m points. It is finite."""

    name, text, latex = "growth", "growth({0}, {1})", r"\Pi_{{{1}}}\left({0}\right)"

    def facts(self) -> Iterator[Boolean]:
        yield from (self >= 1, Whole(self))


class BinomialSum(Opaque):
    """BinomialSum(m, d): the sum of binomial(m, k) over k from 0 to d."""

    name, text = "binomials", "sum(binomial({0}, k), k <= {1})"
    latex = r"\sum_{{k \le {1}}} \binom{{{0}}}{{k}}"


class VCDimension(Opaque):
    """The most points on which a class of two-valued functions gives every labelling."""

    name, text, latex = "VCdim", "VCdim({0})", r"\mathrm{{VCdim}}\left({0}\right)"

    def facts(self) -> Iterator[Boolean]:
        yield from (self >= 0, Whole(self))


class Radius(Opaque):
    """Radius(m, F): the supremum of a member's root mean square on m points."""

    name, text, latex = "radius", "radius({0}, {1})", r"r_{{{0}}}\left({1}\right)"

    def facts(self) -> Iterator[Boolean]:
        yield self >= 0
        low, high = self.args[1].range
        if not (low.is_infinite or high.is_infinite):
            yield self <= Max(-low, high)


class Rademacher(Opaque):
    """Rademacher(m, F): the supremum, over m points, of the expectation over random signs of
    sup_f (1/m) sum_i sign_i f(z_i)."""

    name, text, latex = "Rademacher", "Rad({0}, {1})", r"\mathcal{{R}}_{{{0}}}\left({1}\right)"
