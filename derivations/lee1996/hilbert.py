"""Sets in a Hilbert space and their convex hulls, as Lemma 5.5 and Chapter 6 speak of them."""

from collections.abc import Iterable
from typing import Any

from sympy import Expr, Rel, symbols

from symbounds.calculus import (
    Fact,
    Inference,
    Opaque,
    Scope,
    assumption,
    function_class,
    holds,
    implies,
    index,
    mean,
    named,
    norm,
    vector,
)

b, c, k, slack = symbols("b c k delta")
G = function_class("G")
target, g = vector("f"), vector("g")

# A convex combination that is nearly nearest to the target; i has the weights gamma_i.
i = index("i")
g_i = vector("g", i, slack)
f_star = named("f*", mean(i, g_i), "f^*")


def sq(of: Any) -> Expr:
    return norm(of) ** 2


def member(point: Any, family: Any = G) -> Rel:
    return holds("{0} is in {1}", point, family)


def bounded(family: Any, radius: Any) -> Rel:
    return implies(member(g, family), norm(g) <= radius, for_all=[g])


class HullDistance(Opaque):
    """d(f, G): the infimum of the distances from f to the convex hull of G."""

    name, text, latex = "d", "d({0}, {1})", r"d\left({0}, \mathrm{{co}}({1})\right)"

    def facts(self) -> Iterable[Rel]:
        return (self >= 0,)


d_f = HullDistance(target, G)


@assumption("distance to the hull")
def nearly_nearest() -> Inference:
    """For each delta > 0, some finite convex combination of points of G is within d_f + delta of
    f, since d_f is the infimum of such distances."""
    return Inference([member(g_i), norm(f_star - target) <= d_f + slack], [slack > 0])


def squared(scope: Scope, fact: Fact) -> Fact:
    """Square both sides of a bound on a norm."""
    x, y = symbols("x y")
    sides = dict(zip((x, y), fact.relation.args, strict=True))
    return scope.general(x**2 <= y**2, [x >= 0, x <= y], sides, by=fact)
