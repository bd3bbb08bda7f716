"""Moves a variable to where the goal is worst, by the sign of a derivative."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from flint import arb, fmpq

from symbounds.kernel.context import difference
from symbounds.kernel.facts import derivative
from symbounds.kernel.polynomials import ONE, UNIT, Poly, factor
from symbounds.kernel.rules import Step, interior
from symbounds.kernel.signs import NEGATIVE, NIL, POSITIVE, times
from symbounds.kernel.terms import Rejected, Term, apply, fold, number, variable
from symbounds.prover import algebra
from symbounds.prover.algebra import (
    collect,
    exponent_of,
    is_moving,
    isolate,
    linear_in,
    roots,
    size,
    transcendentals,
)
from symbounds.prover.goals import (
    Attempt,
    Draft,
    Goal,
    Lines,
    Offers,
    compared,
    split,
    taken_as_defined,
)
from symbounds.prover.numerics.balls import is_ordinary, sign, simplest_between
from symbounds.prover.ranges import bounds


@dataclass(frozen=True)
class _View:
    """The goal divided by something positive, as a function of one variable."""

    name: str
    divisor: Term
    function: Term
    slope: Poly
    cost: float


def _divisors(goal: Goal, name: str) -> Iterator[dict[Poly, algebra.Exponent]]:
    """Factors to divide by, so that a function of the variable vanishes from the derivative."""
    groups = collect(goal.poly, lambda a: a.kind != "variable" and name in a.term.variables)
    yield {}
    growing = any(atom.kind in ("exp", "base") for key in groups for atom in key.powers)
    coefficients = []
    for key, coefficient in groups.items():
        factors = {p: k for p, k in factor(coefficient)[1].items() if name in p.term.variables}
        factors = {p: k for p, k in factors.items() if not transcendentals(p)}
        factors = {p * s: k for p, k in factors.items() if (s := goal.samples.side(p))}
        exponential = {a.poly: k for a, k in key.powers.items() if a.kind == "exp"}
        if exponential:
            yield exponential
        if len(groups) > 1 and (key is not UNIT or growing):
            yield factors | exponential
            yield {
                p: k for p, k in factors.items() if goal.samples.allow(p, ">") and len(p.terms) > 1
            }
        if key is not UNIT:
            coefficients.append(factors)
    # Where the variable stands both bare and in exponents, its bare coefficient is a denominator.
    bare = linear_in(goal.poly, goal.context.normal(variable(name)).atoms[0])
    if bare and len(bare[1].terms) > 1 and any(is_moving(a, "exp") for a in bare[1].atoms):
        factors = {p: k for p, k in factor(bare[1])[1].items() if name in p.term.variables}
        yield {p: k for p, k in factors.items() if goal.context.has(p, ">")}
    if len(coefficients) > 1:
        first, *others = coefficients
        yield {
            p: min(c.get(p, 0) for c in coefficients) for p in first if all(p in c for c in others)
        }


def _views(goal: Goal, name: str) -> list[_View]:
    views: list[_View] = []
    seen: set[Term] = set()
    before = [a for a in transcendentals(goal.poly) if name in a.term.variables]
    for parts in _divisors(goal, name):
        divisor = algebra.product(parts)
        if divisor in seen or len(seen) > 6 or not goal.samples.allow(divisor, ">"):
            continue
        seen.add(divisor)
        context = goal.context
        unproved = [compared(p, ">") for p in parts if not context.has(p, ">")]
        function = goal.poly.term / divisor if parts else goal.poly.term
        try:
            context = context.assume(*unproved) if unproved else context
            normal = context.normal(function)
            change = derivative(normal.term, name)
            slope = taken_as_defined(context, change)
        except Rejected:
            continue
        core = max(factor(slope)[1], key=size, default=ONE)
        after = [a for a in transcendentals(core) if name in a.term.variables]
        exps = len(collect(core, lambda a: a.kind == "exp")) - len(
            collect(goal.poly, lambda a: a.kind == "exp")
        )
        progress = len(after) < len(before) or exps < 0 or size(core) < size(goal.poly)
        views.append(_View(name, divisor, function, slope, 0.25 if progress else 0.9))
    return views


def _anchors(goal: Goal, name: str, views: list[_View]) -> list[Term]:
    """Values at which the goal may be tight, the variable's own bounds first."""
    found = [bound.args[1] for bound in bounds(goal, name)]
    for view in views:
        found += roots(view.slope, name)
    poly = goal.poly
    zeros = [
        a.args[0] - int(a.kind == "log")
        for a in poly.nested_atoms
        if a.kind in ("log", "sin", "atan")
    ]
    zeros += [exponent_of(key) for key in collect(poly, lambda a: a.kind == "exp")]
    groups = collect(poly, lambda a: a.kind != "variable" and bool(a.term.variables))
    zeros += [coefficient for coefficient in groups.values() if coefficient != poly]
    pi = goal.context.normal(apply("pi"))
    for wave in (a for a in poly.atoms if a.kind in ("sin", "cos")):
        zeros += [wave.args[0] - pi * fmpq(k, 2) for k in (0, 1, -1, 2)]
    logs = [a.args[0] for a in poly.atoms if a.kind == "log"]
    zeros += [a - b for index, a in enumerate(logs[:5]) for b in logs[:index]]
    for zero in zeros:
        found += roots(zero, name)
    found += [number(0), number(1), *(variable(other) for other in goal.names if other != name)]
    anchors = []
    for term in found:
        try:
            anchors.append(goal.context.normal(term).term)
        except Rejected:
            anchors.append(term)
    return list(dict.fromkeys(anchors))[:12]


def _value_signs(goal: Goal, view: _View, anchor: Term) -> int | None:
    """The signs of the function at an anchor; None if it is ever undefined or negative."""
    value, seen = view.function.substitute({view.name: anchor}), 0
    for point in goal.samples.points if value.variables else goal.samples.points[:1]:
        at = sign(point.term(value))
        if at == NEGATIVE or (not at and sign(point.term(view.function))):
            return None
        seen |= at
    return seen


def _falls_towards(goal: Goal, view: _View, anchor: Term) -> bool:
    if not goal.samples.agree(variable(view.name) - anchor, view.slope):
        return False
    for point in goal.samples.points[-8:]:  # the way there may leave the samples' region
        here, there = point[view.name], point.term(anchor)
        between = point.moved({view.name: (here + 7 * there) / 8})
        if times(sign(here - there), sign(between.poly(view.slope))) == NEGATIVE:
            return False
    return True


def _movable(goal: Goal) -> list[str]:
    stuck = [a for a in goal.poly.nested_atoms if a.kind in ("factorial", "binomial", "^")]
    return [name for name in goal.names if not any(name in a.term.variables for a in stuck)]


def monotone(goal: Goal) -> Offers:
    for name in _movable(goal):
        views, x = _views(goal, name), variable(name)
        limits = bounds(goal, name)
        ends = [bound.args[1] for bound in limits]
        for anchor in _anchors(goal, name, views):
            side, splitting = goal.samples.side(x - anchor), None
            rivals = [end for end in ends if side and not goal.samples.side(end - anchor)]
            for view in views:
                if not _falls_towards(goal, view, anchor):
                    if not side and view is views[0] and _value_signs(goal, view, anchor) == NIL:
                        splitting = 0.7
                    continue
                value = _value_signs(goal, view, anchor)
                if rivals and anchor in ends:
                    yield view.cost + (0.3 if value is None else 1), split(goal, rivals[0] - anchor)
                if value is None:
                    continue
                if side and not (
                    goal.strict and value & NIL and goal.samples.signs(x - anchor) & NIL
                ):
                    if anchor not in ends and value == NIL and isolate(goal.poly, name):
                        continue  # being on that side of the anchor is the goal itself
                    extra = 0 if anchor in ends or value == NIL else 0.4
                    yield view.cost + extra, _slide(goal, view, anchor, side, bool(value & NIL))
                else:
                    splitting = min(splitting or 9, view.cost - 0.1 + 0.2 * (value != NIL))
            if splitting is not None:
                yield splitting, split(goal, x - anchor, *(("<", "=", ">") if goal.strict else ()))
        # Which of a bound and a critical point is the worst place may depend on the others.
        for turn, end in product(
            dict.fromkeys(r for v in views for r in roots(v.slope, name)), ends
        ):
            if not goal.samples.side(end - turn):
                yield 0.6, split(goal, end - turn)
        yield from _concavity(goal, views, limits)
        if len(goal.names) == 1:
            yield from _cuts(goal, views)


def _along(
    draft: Draft, step: Step, function: Term, range_: list[Term], order: int, op: str
) -> Lines:
    """Fill in a step with the proof of a derivative's sign inside a range."""
    name = step["variable"]
    closed = Draft(draft.goal.under(draft.context.without(name, range_), compared(function, ">=")))
    yield from closed.define(function)
    slope = derivative(closed.context.normal(function).term, name)
    inside = closed.context.assume(*interior(range_))
    if order == 2:
        slope = derivative(inside.normal(slope).term, name)
    proof = yield draft.goal.under(inside, compared(slope, op))
    step |= {"range": [bound.code for bound in range_], "setup": closed.steps, "proof": proof}


def _slide(goal: Goal, view: _View, anchor: Term, side: int, tight: bool) -> Attempt:
    """The function rises from the anchor (side 1) or falls towards it (side -1)."""
    draft, x = Draft(goal), variable(view.name)
    strictly = goal.strict and tight
    start, end = (anchor, x) if side > 0 else (x, anchor)
    yield from draft.define(anchor)
    yield from draft.have(apply(">" if strictly else ">=", end, start), compared(view.divisor, ">"))
    range_ = [apply(">=" if side > 0 else "<=", x, anchor)]
    for bound in bounds(goal, view.name):
        at_anchor = bound.substitute({view.name: anchor})
        if bound.args[1] is not anchor and goal.samples.allow(difference(at_anchor), bound.op):
            yield from draft.have(bound, at_anchor)
            range_.append(bound)
    value = view.function.substitute({view.name: anchor})
    yield from draft.need(compared(value, ">" if goal.strict and not tight else ">="))
    function = view.function if side > 0 else -view.function
    step: Step = {"rule": "increasing", "variable": view.name, "function": function.code}
    step |= {"from": start.code, "to": end.code, "strictly": strictly}
    op = ">" if strictly else ">="
    yield from _along(draft, step, function, range_, 1, op)
    ends = [function.substitute({view.name: point}) for point in (end, start)]
    draft.add(step, apply(op, *ends))
    return draft.conclude(fold("*", [view.divisor, (view.function - value) + value]))


def _concavity(goal: Goal, views: list[_View], limits: list[Term]) -> Offers:
    lows = [bound.args[1] for bound in limits if bound.op[0] == ">"]
    highs = [bound.args[1] for bound in limits if bound.op[0] == "<"]
    for view in views if lows and highs else []:
        if goal.samples.side(view.slope):
            continue
        if not goal.samples.allow(derivative(view.slope.term, view.name), "<="):
            continue
        for ends in product(lows, highs):
            values = [_value_signs(goal, view, end) for end in ends]
            if not any(value is None or (goal.strict and value & NIL) for value in values):
                yield 0.3, _by_concavity(goal, view, *ends)


def _by_concavity(goal: Goal, view: _View, low: Term, high: Term) -> Attempt:
    outer, x = Draft(goal), variable(view.name)
    yield from outer.have(compared(view.divisor, ">"))
    relation = compared(view.function, goal.op)
    draft = Draft(outer.subgoal(relation))
    yield from draft.have(x >= low, x <= high)
    yield from draft.need(*(relation.substitute({view.name: end}) for end in (low, high)))
    step: Step = {"rule": "concave", "variable": view.name, "from": low.code, "to": high.code}
    yield from _along(draft, step, view.function, [x >= low, x <= high], 2, "<=")
    outer.add({"rule": "have", "claim": relation.code, "proof": [*draft.steps, step]}, relation)
    return outer.conclude(view.divisor * view.function)


def _cuts(goal: Goal, views: list[_View]) -> Offers:
    """In one variable: cut off an end on which the function is monotone and which is trouble
    for intervals, because the function is tight there or the end is infinitely far."""
    name, offered = views[0].name, set()
    points = sorted(goal.samples.points, key=lambda point: point[name].mid())
    for view, direction in product(views, (1, -1)):
        run = [
            (p[name], s)
            for p in points[::direction]
            if (s := sign(p.poly(view.slope))) in (NEGATIVE, POSITIVE)
        ]
        turn = next((i for i, (a, b) in enumerate(pairwise(run)) if a[1] != b[1]), None)
        if turn is None or not is_ordinary(run[turn][0]):
            continue
        end = goal.context.enclose(goal.context.normal(variable(name)))[direction < 0]
        inner = run[turn][0]
        if end.is_finite():
            tight = not goal.samples.points[0].moved({name: end}).term(view.function) > arb(1e-30)
            far, close = end + (inner - end) * 0.5, end + (inner - end) * 0.95
        else:
            tight = True
            close, far = (
                inner - direction * (abs(inner) + 1) * 0.05,
                inner - direction * (abs(inner) + 1),
            )
        if not (is_ordinary(far) and is_ordinary(close)):
            continue
        cut = simplest_between(*sorted((far.mid().fmpq(), close.mid().fmpq())))
        if str(cut) not in offered:
            offered.add(str(cut))
            yield view.cost + (0.2 if tight else 1.2), split(goal, variable(name) - cut)
