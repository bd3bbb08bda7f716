"""Restates hypotheses so that they bound variables and logs directly."""

from __future__ import annotations

from flint import fmpq

from symbounds.kernel.polynomials import UNIT, ZERO, Poly
from symbounds.kernel.terms import Term, apply, number
from symbounds.prover.algebra import by_growth, collect, is_moving, isolate
from symbounds.prover.goals import Attempt, Draft, Goal, Offers, compared

Citation = tuple[str, dict[str, Term]]


def _restating(goal: Goal, citations: list[Citation]) -> Attempt:
    draft = Draft(goal)
    for name, values in citations:
        if name.startswith("log"):
            yield from draft.have(compared(values["y"], ">"))
        yield from draft.cite(name, **values)
    return (yield from draft.rest())


def _citation(family: str, op: str, **values: Term) -> Citation:
    return f"{family}-{'increasing' if op == '>' else 'monotone'}", values


def _inequalities(goal: Goal) -> list[tuple[Poly, str]]:
    halves = [(fact * side, ">=") for fact, op in goal.facts if op == "=" for side in (1, -1)]
    return [(fact, op) for fact, op in goal.facts if op in (">", ">=")] + halves


def _exponentiated(goal: Goal, plain: bool) -> list[Citation]:
    """For hypotheses on a sum of logs; plain ones compare it with a constant."""
    found = []
    for fact, op in _inequalities(goal):
        groups = collect(fact, lambda atom: is_moving(atom, "log"))
        rest, logs = groups.pop(UNIT, ZERO), list(groups.values())
        if (
            not logs
            or bool(rest.term.variables) == plain
            or not all(key.poly.as_atom for key in groups)
        ):
            continue
        if any(weight.primitive[1] != logs[0].primitive[1] for weight in logs):
            continue
        unit = logs[0] * goal.samples.side(logs[0])
        if not goal.context.has(unit, ">") or (plain and unit.term.variables):
            continue
        if len(logs) > 1 and unit.constant is not None:
            unit = unit.primitive[1] * abs((fact - rest).primitive[0])
        scaled = goal.context.cancelled(fact * goal.context.power(unit, -1))
        left = Poly(item for item in scaled.terms.items() if item[1] > 0)
        x, y = (left - scaled).term, left.term
        if not Draft(goal).is_evident(apply(op, apply("exp", y), apply("exp", x))):
            found.append(_citation("exp", op, x=x, y=y))
    return found


def _logged(goal: Goal, plain: bool) -> list[Citation]:
    """For hypotheses that compare two products; plain ones have a single variable."""
    wanted = {a.args[0] for a in goal.poly.nested_atoms if a.kind == "log"}
    found = []
    for fact, op in _inequalities(goal):
        parts, single = by_growth(fact), len(fact.term.variables) == 1
        if len(parts) == 1 and not single and any(a.poly in wanted for a in fact.atoms):
            parts = [Poly([item]) for item in fact.ordered]
        if len(parts) != 2 or plain != (
            single
            and all(len(p.terms) == 1 or not p.term.variables for p in parts)
            and not all(p.term.variables for p in parts)
        ):
            continue
        left, right = sorted(parts, key=goal.samples.side, reverse=True)
        if plain and not (goal.context.has(left, ">") and goal.context.has(right, "<")):
            continue
        if goal.samples.allow(left, ">") and goal.samples.allow(right, "<"):
            x, y = (-right).term, left.term
            if not Draft(goal).is_evident(apply(op, apply("log", y), apply("log", x))):
                found.append(_citation("log", op, x=x, y=y))
    return found


def _rooted(goal: Goal) -> list[Citation]:
    """For hypotheses on a power of a variable of the goal, or on a root."""
    found, context = [], goal.context
    for fact, op in _inequalities(goal):
        for name in sorted(fact.term.variables.intersection(goal.names)):
            parts = isolate(fact, name)
            if not parts or len(parts[1].powers) != 1:
                continue
            ((atom, power),), side = parts[1].powers.items(), goal.samples.side(parts[0])
            if atom.kind not in ("variable", "base") or power == 1 or power < 0:
                continue
            if context.has(atom.poly, ">=") and context.has(parts[0] * side, ">"):
                limit = -parts[2] * context.power(parts[0], -1)
                if parts[2].terms and context.has(limit, ">="):
                    x, y = (context.power(limit, 1 / fmpq(power)).term, atom.poly.term)[::side]
                    if not Draft(goal).is_evident(apply(op, y, x)):
                        found.append(_citation("root", op, x=x, y=y, z=number(power)))
                        break
    return found


def plain_forms(goal: Goal) -> Offers:
    """Restatements that can only help, such as x >= 1 for log(x) >= 0."""
    if citations := _exponentiated(goal, plain=True) + _logged(goal, plain=True):
        yield 0, _restating(goal, citations)


def other_forms(goal: Goal) -> Offers:
    if citations := _rooted(goal):
        yield 0.15, _restating(goal, citations)
    if citations := _logged(goal, plain=False):
        yield 0.25, _restating(goal, citations)
    if citations := _exponentiated(goal, plain=False):
        yield 0.9, _restating(goal, citations)
