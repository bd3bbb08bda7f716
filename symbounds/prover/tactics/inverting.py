"""Applies an increasing function to both sides: a log, an exponential or a power."""

from __future__ import annotations

from math import lcm

from flint import fmpq

from symbounds.kernel.polynomials import UNIT, ZERO, Poly
from symbounds.kernel.signs import NIL
from symbounds.kernel.terms import Term, apply, number
from symbounds.prover.algebra import by_growth, by_powers, collect, is_moving
from symbounds.prover.goals import Attempt, Draft, Goal, Offers, compared, split


def _sides(goal: Goal, part: Poly, cost: float, strictly: bool) -> Offers | tuple[Poly, Poly]:
    """The goal as `left >= right`, where one side is `part`; else a split that may lead there."""
    rest, samples = goal.poly - part, goal.samples
    for side in (part, rest):
        if not samples.side(side) or (strictly and samples.signs(side) & NIL):
            on = goal.context.essential(side)[1]
            return iter([(cost + 0.3, split(goal, on, *(("<", "=", ">") if strictly else ())))])
    if samples.side(part) == samples.side(rest):
        return iter([(0.3, _termwise(goal, part, rest))])
    return (part, -rest) if samples.side(part) > 0 else (rest, -part)


def _termwise(goal: Goal, *parts: Poly) -> Attempt:
    draft = Draft(goal)
    strict = [p for p in parts if goal.strict and goal.samples.allow(p, ">")][:1]
    yield from draft.need(*(compared(p, ">" if p in strict else ">=") for p in parts))
    return draft.conclude(apply("+", *(part.term for part in parts)))


def logarithms(goal: Goal) -> Offers:
    parts = by_growth(goal.poly)
    if len(parts) < 2 or len(parts) > 4:
        return
    exponents = [a.args[0] for a in goal.poly.atoms if is_moving(a, "exp")]
    # exp(x) alone is as easy to differentiate as its log is.
    plain = len(exponents) == 1 and bool(exponents[0].as_atom) and len(goal.names) == 1
    cost = 1.2 if len(parts) > 2 else 0.5 if plain else 0.05
    for part in parts[: 1 if len(parts) == 2 else None]:
        sides = _sides(goal, part, cost, strictly=True)
        if isinstance(sides, tuple):
            yield cost, _by_logs(goal, *sides)
        else:
            yield from sides


def _by_logs(goal: Goal, left: Poly, right: Poly) -> Attempt:
    draft = Draft(goal)
    yield from draft.have(compared(left, ">"), compared(right, ">"))
    name = "exp-increasing" if goal.strict else "exp-monotone"
    yield from draft.cite(name, x=apply("log", right.term), y=apply("log", left.term))
    return (yield from draft.rest()) if not draft.is_evident(goal.relation) else draft.close()


def exponentials(goal: Goal) -> Offers:
    """A sum of logs with constant weights is the log of a product."""
    groups = collect(goal.poly, lambda atom: atom.kind == "log")
    rest = groups.pop(UNIT, ZERO)
    weights = [weight.constant for weight in groups.values()]
    if not groups or None in weights or any(not key.poly.as_atom for key in groups):
        return
    if any(is_moving(atom, "log") for atom in goal.poly.atoms):
        scale = 1 / (goal.poly - rest).primitive[0]
        if max(abs(weight * scale) for weight in weights if weight) <= 12:
            yield 0.2 if rest.constant is not None else 2, _by_exponentials(goal, abs(scale))


def _by_exponentials(goal: Goal, scale: fmpq) -> Attempt:
    draft, poly = Draft(goal), goal.poly * scale
    left = Poly(item for item in poly.terms.items() if item[1] > 0)
    x, y = (draft.context.normal(apply("exp", side.term)).term for side in (left - poly, left))
    yield from draft.cite("log-increasing" if goal.strict else "log-monotone", x=x, y=y)
    return draft.close()


def powers(goal: Goal) -> Offers:
    """Isolate a root and raise both sides."""
    for atom in reversed(goal.poly.atoms):
        parts = by_powers(goal.poly, atom)
        rooted = {k: part for k, part in parts.items() if isinstance(k, fmpq)}
        if atom.kind not in ("base", "variable") or not rooted or not atom.term.variables:
            continue
        degree = lcm(*(int(k.q) for k in rooted))
        if degree > 12 or len({str(k - k.floor()) for k in rooted}) > 1:
            continue
        part = sum((Poly.of({atom: k}) * coefficient for k, coefficient in rooted.items()), ZERO)
        cost = 0.15 if atom.kind == "base" else 0.6
        cost += 0.8 * any(
            a.kind not in ("base", "variable") and a.term.variables for a in goal.poly.atoms
        )
        sides = _sides(goal, part, cost, strictly=False)
        if isinstance(sides, tuple):
            yield cost, _by_powers(goal, *sides, number(degree))
        else:
            yield from sides


def _by_powers(goal: Goal, left: Poly, right: Poly, degree: Term) -> Attempt:
    draft = Draft(goal)
    name = "root-increasing" if goal.strict else "root-monotone"
    yield from draft.cite(name, x=right.term, y=left.term, z=degree)
    return draft.close()
