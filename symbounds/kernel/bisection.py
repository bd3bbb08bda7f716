"""Checks a goal by enclosures on the pieces of a box."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from flint import arb, fmpq
from flint import ctx as arb_context

from symbounds.kernel.context import Context, difference
from symbounds.kernel.facts import derivative
from symbounds.kernel.intervals import (
    INFINITY,
    LINE,
    Enclosures,
    Interval,
    add,
    hull,
    meet,
    multiply,
)
from symbounds.kernel.signs import PRECISIONS, SIGNS, within
from symbounds.kernel.terms import Rejected, Term

Box = Mapping[str, Interval]


def settles(context: Context, term: Term, signs: int, box: Box) -> bool:
    """Whether, all over the box, the term has these signs or some hypothesis fails."""
    enclose = Enclosures(box)
    if not within(enclose(term)) & ~signs:
        return True
    if any(not within(enclose(fact.term)) & known for fact, known in context.known.items()):
        return True
    sides = {name: box.get(name, LINE) for name in sorted(term.variables)}
    if not all(end.is_finite() for side in sides.values() for end in side):
        return False
    if not enclose.is_smooth(term):
        return False
    # The mean value theorem, about the centre.
    centre = {name: ((low + high) / 2).mid() for name, (low, high) in sides.items()}
    if not all(low <= centre[name] <= high for name, (low, high) in sides.items()):
        return False
    total = Enclosures({name: (point, point) for name, point in centre.items()})(term)
    for name, side in sides.items():
        offset = add(side, hull(-centre[name]))
        total = add(total, multiply(enclose(derivative(term, name)), offset))
    return not within(total) & ~signs


def halves(box: Box, name: str, at: fmpq) -> tuple[Box, Box]:
    (low, high), side = hull(arb(at)), box.get(name, LINE)
    return {**box, name: meet(side, (-INFINITY, high))}, {**box, name: meet(side, (low, INFINITY))}


def check(context: Context, goal: Term, cuts: Any) -> None:
    """`cuts` is [] for a piece, or [variable, value, cuts below it, cuts above it]."""
    term = context.normal(difference(goal)).term
    pending: list[tuple[Box, Any]] = [(context.box, cuts)]
    with arb_context.workprec(PRECISIONS[0]):
        while pending:
            box, cut = pending.pop()
            if cut:
                name, at, below, above = cut
                pending += zip(halves(box, name, fmpq(at)), (below, above), strict=True)
            elif not settles(context, term, SIGNS[goal.op], box):
                raise Rejected(f"an enclosure does not show {goal}")
