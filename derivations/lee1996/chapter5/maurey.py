"""Lemma 5.5: a point of a convex hull is near the mean of a few points of the set."""

from collections.abc import Iterable
from typing import Any

from sympy import Rel

from symbounds.calculus import Opaque, Whole, holds, lemma, vector

from ..hilbert import G, b, bounded, c, k, sq

f_bar = vector("f_bar", latex=r"\bar{f}")


class MeanError(Opaque):
    """The infimum of ||f - f_k||^2 over the equally weighted means f_k of k points of G."""

    name, text = "error", "inf ||{0} - mean of {2} points of {1}||^2"
    latex = (
        r"\inf_{{g_i \in {1}}} \left\|{0} - \frac{{1}}{{{2}}} \sum_{{i=1}}^{{{2}}} g_i\right\|^2"
    )

    def facts(self) -> Iterable[Rel]:
        return (self >= 0,)


def in_closed_hull(point: Any, family: Any) -> Rel:
    return holds("{0} is in the closure of the convex hull of {1}", point, family)


maurey = lemma(
    "5.5",
    "Approximation by means of k points",
    cites="Maurey, in Barron 1993",
    given=[in_closed_hull(f_bar, G), bounded(G, b), k >= 1, Whole(k), c > b**2 - sq(f_bar)],
    states=MeanError(f_bar, G, k) <= c / k,
    notes=[
        "The thesis says that some f_k meets the bound. The condition on c is strict, so that is "
        "the same as bounding the infimum."
    ],
)
