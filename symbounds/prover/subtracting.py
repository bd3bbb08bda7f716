"""Simplifies a goal by subtracting a multiple of an inequality that is known to hold."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from symbounds.kernel.facts import FACTS
from symbounds.kernel.polynomials import ONE, Poly
from symbounds.kernel.terms import Rejected, Term
from symbounds.prover.goals import (
    Attempt,
    Draft,
    Goal,
    Lines,
    Offers,
    compared,
    taken_as_defined,
)


@dataclass(frozen=True)
class Bound:
    """`gap op 0`, and how to get it into a draft."""

    gap: Term
    op: str = ">="
    establish: Callable[[Draft], Lines] | None = None


def cited(name: str, **values: Term) -> Bound:
    conclusion = FACTS[name].relations[0].substitute(values)
    left, right = conclusion.args if conclusion.op[0] == ">" else conclusion.args[::-1]
    op = conclusion.op.replace("<", ">")
    return Bound(left - right, op, lambda draft: draft.cite(name, **values))


def subtracting(goal: Goal, weight: Poly, bound: Bound, scale: Poly = ONE) -> Attempt | None:
    """Prove `scale * goal - weight * gap`, if the samples allow it."""
    samples = goal.samples
    rest_term = scale.term * goal.poly.term - weight.term * bound.gap
    if not samples.allow(rest_term, ">=") or not samples.allow(bound.gap, ">="):
        return None
    try:
        rest = taken_as_defined(goal.context, rest_term)
    except Rejected:
        return None
    by_gap = goal.strict and samples.allow(bound.gap, ">") and samples.allow(weight, ">")
    by_gap = by_gap and (bound.op == ">" or not samples.allow(rest, ">"))
    if goal.strict and not by_gap and not samples.allow(rest, ">"):
        return None

    def attempt() -> Attempt:
        draft = Draft(goal)
        yield from draft.have(compared(scale, ">"), compared(weight, ">" if by_gap else ">="))
        yield from draft.need(compared(rest, ">=" if by_gap else goal.op))
        if bound.establish:
            yield from bound.establish(draft)
        yield from draft.have(compared(bound.gap, ">" if by_gap else ">="))
        return draft.conclude(rest.term + weight.term * bound.gap, scale.term)

    return attempt()


def crudest(
    goal: Goal, weight: Poly, ladder: list[Bound], cost: float, most: int = 2, patience: float = 0.9
) -> Offers:
    """Offer the crudest bounds that are good enough; each after the first costs `patience` more."""
    offered = 0
    for rung, bound in enumerate(ladder):
        if attempt := subtracting(goal, weight, bound):
            yield cost + min(0.1 * rung, 0.4) + patience * offered, attempt
            offered += 1
            if offered == most:
                return
