"""Cuts the box of the variables until an enclosure settles each piece."""

from __future__ import annotations

from collections import deque
from typing import Any

from flint import ctx as arb_context
from flint import fmpq

from symbounds.kernel.bisection import Box, halves, settles
from symbounds.kernel.intervals import LINE, Interval
from symbounds.kernel.signs import NIL, PRECISIONS, SIGNS
from symbounds.kernel.terms import Rejected
from symbounds.prover.goals import Attempt, Goal, Offers
from symbounds.prover.numerics.balls import is_ordinary, simplest_between


def _has_slack(goal: Goal) -> bool:
    return 0 < len(goal.names) <= 3 and not goal.samples.signs(goal.poly) & NIL


def _is_compact(goal: Goal) -> bool:
    return all(end.is_finite() for name in goal.names for end in goal.context.box.get(name, LINE))


def coarsely(goal: Goal) -> Offers:
    if _has_slack(goal) and (_is_compact(goal) or len(goal.names) == 1):
        yield 0, _bisect(goal, pieces=70, depth=12)


def finely(goal: Goal) -> Offers:
    if _has_slack(goal) and _is_compact(goal):
        yield 0, _bisect(goal, pieces=2500, depth=36)


def _cut(side: Interval) -> fmpq:
    low, high = side
    if low.is_finite() and high.is_finite():
        a, b = low.fmpq(), high.fmpq()
        if a > 0 and b > 64 * a:
            middle = (low * high).sqrt().mid().fmpq()
            return simplest_between(middle, 2 * middle)
        return simplest_between((3 * a + 2 * b) / 5, (2 * a + 3 * b) / 5)
    if low < 0 < high:
        return fmpq(0)
    return fmpq((2 * low.fmpq() + 1).ceil() if low.is_finite() else (2 * high.fmpq() - 1).floor())


def _bisect(goal: Goal, pieces: int, depth: int) -> Attempt:
    yield from ()
    cuts: list[Any] = []
    pending: deque[tuple[Box, list[Any], int]] = deque([(goal.context.box, cuts, 0)])
    with arb_context.workprec(PRECISIONS[0]):
        while pending:
            box, cut, level = pending.pop()
            pieces -= 1
            if settles(goal.context, goal.poly.term, SIGNS[goal.op], box):
                continue
            name = goal.names[level % len(goal.names)]
            side = box.get(name, LINE)
            if (
                pieces <= 0
                or level >= depth * len(goal.names)
                or any(end.is_finite() and not is_ordinary(end) for end in side)
            ):
                raise Rejected("too many pieces")
            at = _cut(side)
            cut += [name, str(at), [], []]
            pending += (
                (half, cut[2 + i], level + 1) for i, half in enumerate(halves(box, name, at))
            )
    return [{"rule": "intervals", "cuts": cuts}]
