"""Single hidden layer networks, and the classes that approximate them."""

from sympy import Eq, Expr, Max, Rel, symbols

from symbounds.calculus import E, Functions, Pr, function_class, opt

from ..definitions import Q, T, delta, epsilon, learning

K, C, b, k = symbols("K C b k")
G = function_class("G", -b, b)


class BuiltOnUnits(Functions):
    """A class of weighted sums of the units args[0] and the constant 1. The absolute values of the
    weights add up to at most args[1]."""

    @property
    def range(self) -> tuple[Expr, Expr]:
        high = Max(self.args[1] * self.args[0].high, self.args[1])
        return -high, high


class SignedUnits(BuiltOnUnits):
    """SignedUnits(G, K): the functions Kg, -Kg, K and -K."""

    text, latex = "{0}^1_{1}", r"{0}^1_{{{1}}}"


class Averages(BuiltOnUnits):
    """Averages(G, K, k): the means of k signed units."""

    text, latex = "A({0}, {1}, {2})", r"\mathcal{{A}}^{{{0}}}_{{{1}, {2}}}"


class GreedySums(BuiltOnUnits):
    """GreedySums(G, K, k): k signed units, with the fixed weights that Theorem 6.1 gives them."""

    text, latex = "Greedy({0}, {1}, {2})", r"\mathcal{{C}}^{{{0}}}_{{{1}, {2}}}"


class Networks(BuiltOnUnits):
    """Networks(G, K, T): the convex hull of the signed units, as a class to be learned. Its range
    takes in the observed values, which lie in [-T, T]."""

    text, latex = "Net({0}, {1})", r"\mathcal{{N}}^{{{0}}}_{{{1}}}"

    @property
    def range(self) -> tuple[Expr, Expr]:
        high = Max(super().range[1], self.args[2])
        return -high, high


def hypothesis(units: Functions) -> Functions:
    """The network that the learner returns."""
    return Networks(units, K, T).member("f_hat", r"\hat{f}")


def failure(units: Functions) -> Rel:
    return E(Q(hypothesis(units))) > opt(Q(Networks(units, K, T))) + epsilon


networks, f_hat, fails = Networks(G, K, T), hypothesis(G), failure(G)
learns = Pr(fails) <= delta

admissible = [G.being("permissible"), b > 0, K > 0]
problem = [*admissible, T > 0, *learning]
printed_C = [Eq(C, Max(K * b, T, 1))]
repaired_C = [Eq(C, Max(K * b, K, T, 1))]
CONSTANTS = (
    "The networks include the constants K and -K, which Kb does not bound if b < 1. Dividing by "
    "the printed C then leaves values outside [-1, 1]: C must be max(Kb, K, T, 1)."
)
SAMPLE_COMPLEXITY = (
    "The bound on the sample complexity is read as: every whole m that reaches it suffices."
)
