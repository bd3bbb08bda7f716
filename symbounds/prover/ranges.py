"""The bounds that a goal's hypotheses put on one variable."""

from __future__ import annotations

from contextlib import suppress

from symbounds.kernel.terms import Rejected, Term, apply, variable
from symbounds.prover.algebra import isolate, solve
from symbounds.prover.goals import Goal


def bounds(goal: Goal, name: str) -> list[Term]:
    """Relations `name op bound`, from hypotheses linear in it, without the evidently weaker."""
    context, x, found = goal.context, variable(name), []
    for fact, op in goal.facts:
        parts = isolate(fact, name)
        if op not in (">", ">=") or not parts or parts[1].poly.term is not x:
            continue
        edge = solve(fact, name)
        for side, direction in ((1, op), (-1, op.replace(">", "<"))):
            if edge is not None and goal.samples.allow(parts[0] * side, ">"):
                with suppress(Rejected):
                    edge = context.normal(edge).term
                found.append(apply(direction, x, edge))
                break
    return [
        b for b in found if not any(b is not other and _implies(goal, other, b) for other in found)
    ]


def _implies(goal: Goal, stronger: Term, weaker: Term) -> bool:
    if stronger.op[0] != weaker.op[0]:
        return False
    try:
        return goal.context.shows(apply(weaker.op[0], stronger.args[1], weaker.args[1]))
    except Rejected:
        return False
