"""Removes an atom from the goal by a bound on it: a hypothesis, a tangent, a series."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations

from flint import arb, fmpq

from symbounds.kernel.facts import FACTS
from symbounds.kernel.polynomials import UNIT, ZERO, Atom, Poly
from symbounds.kernel.terms import Term, apply, number, variable
from symbounds.prover.algebra import collect, exponent_of, is_moving, isolate, linear_in
from symbounds.prover.goals import (
    Draft,
    Goal,
    Offers,
    compared,
    split,
    taken_as_defined,
)
from symbounds.prover.numerics.balls import Point, is_ordinary, near
from symbounds.prover.subtracting import Bound, cited, crudest, subtracting

x = variable("x")
_log, _atan = apply("log", x), apply("atan", x)
# Not facts of the kernel: each is proved when it is used. They hold for x >= 1, and x >= 0.
_LOG_BOUNDS = [
    _log - 2 * (x - 1) / (x + 1),
    (x - 1 / x) / 2 - _log,
    _log - 3 * (x**2 - 1) / (x**2 + 4 * x + 1),
    (x - 1) * (x + 5) / (4 * x + 2) - _log,
]
_ATAN_BOUNDS = [x - _atan, _atan - x / (1 + x**2), _atan - x + x**3 / 3]


def _proved(gap: Term, given: Term, value: Term) -> Bound:
    establish = partial(Draft.lemma, claim=gap >= 0, givens=[given], x=value)
    return Bound(gap.substitute({"x": value}), ">=", establish)


def by_hypotheses(goal: Goal) -> Offers:
    samples = goal.samples
    for fact, op in goal.facts:
        if op == "!=" or len(fact.terms) < 2:
            continue
        seen: set[Poly] = set()
        for atom in fact.atoms:
            ours, theirs = linear_in(goal.poly, atom), linear_in(fact, atom)
            if not atom.term.variables or not theirs:
                continue
            if not ours or ours[0] != theirs[0]:
                continue
            side = samples.side(ours[1])
            flip = samples.side(theirs[1]) * side if op == "=" else 1
            if not side and atom.kind != "variable":
                yield 1, split(goal, goal.context.essential(ours[1])[1])
            if not side or not flip or not samples.allow(theirs[1] * side * flip, ">"):
                continue
            weight, scale = ours[1] * side, theirs[1] * side * flip
            if (rest := (goal.poly * scale - fact * weight * flip).primitive[1]) not in seen:
                seen.add(rest)
                bound = Bound((fact * flip).term, op)
                if attempt := subtracting(goal, weight, bound, scale):
                    yield 0.5 if atom.kind == "variable" else 0.2, attempt


def _tightest(goal: Goal) -> Point | None:
    """The sample at which the goal's terms cancel most."""

    def margin(point: Point) -> arb:
        total = sum((abs(point.poly(Poly([item]))) for item in goal.poly.terms.items()), arb(0))
        ratio = point.poly(goal.poly) / total
        return ratio.mid() if ratio.is_finite() else arb(1)

    return min(goal.samples.points[:30], key=margin, default=None)


def _logs(goal: Goal) -> Iterator[tuple[Poly, Poly, float]]:
    """(weight, sum of logs, cost): ways to see a multiple of one log in the goal."""
    weights = {}
    for atom in goal.poly.atoms:
        if atom.kind == "log" and (parts := linear_in(goal.poly, atom)) and parts[0] == 1:
            weights[atom] = parts[1]
    families: dict[Poly, Poly] = {}
    for atom, weight in weights.items():
        content, shape = weight.primitive
        families[shape] = families.get(shape, ZERO) + atom.poly * content
    found = [(shape, logs, 0.0) for shape, logs in families.items()]
    moving = [atom for atom in weights if atom.term.variables]
    found += [(weights[atom], atom.poly, 0.1) for atom in moving]
    for pair in combinations(moving[:5], 2):
        for a, b in (pair, pair[::-1]):
            found += [(weights[a], a.poly + b.poly * s, 0.4) for s in (-1, 1)]
    by_monomial = collect(goal.poly, lambda atom: atom not in weights)
    found += [(key.poly, logs - logs.terms.get(UNIT, 0), 0.3) for key, logs in by_monomial.items()]
    seen = set()
    for weight, logs, cost in found:
        if logs.term.variables and all(mono.poly.as_atom for mono in logs.terms):
            content, logs = logs.primitive
            if max(map(abs, logs.terms.values())) <= 6 and (weight * content, logs) not in seen:
                seen.add((weight * content, logs))
                yield weight * content, logs, cost


def tangents(goal: Goal) -> Offers:
    """A short goal that is a tangent line in disguise deserves a proof of one line."""
    if len(goal.poly.terms) > 5:
        return
    lines = [
        (
            weight * side,
            cited("log-tangent", x=goal.context.normal(apply("exp", (logs * -side).term)).term),
        )
        for weight, logs, cost in _logs(goal)
        if not cost and (side := goal.samples.side(weight))
    ]
    groups = collect(goal.poly, lambda atom: is_moving(atom, "exp"))
    for key, other in permutations(groups, 2) if len(groups) == 2 else []:
        u = exponent_of(key) - exponent_of(other)
        lines.append((groups[key] * other.poly, cited("exp-above-series-1", x=u.term)))
    for weight, line in lines:
        rest = compared(goal.poly.term - weight.term * line.gap, goal.op)
        if goal.context.has(weight, ">=") and Draft(goal).is_evident(rest):
            yield from crudest(goal, weight, [line], 0)


def _balancing_points(goal: Goal, weight: Poly, logs: Poly) -> Iterator[Term]:
    """Where to touch log(v) from above so that the tangent uses up all, or half, of a linear term.

    This is log(v) <= v/c + log(c) - 1, which turns `m >= a log(m)` into a bound on m. The
    points are given for u = 1/v.
    """
    v = taken_as_defined(goal.context, apply("exp", (-logs).term))
    for name in sorted(v.term.variables - weight.term.variables):
        inner, rest = isolate(v, name), isolate(goal.poly - weight * logs, name)
        if inner and rest and inner[1] is rest[1] and goal.samples.allow(inner[0] * rest[0], ">"):
            for share in (2, 1):
                yield rest[0].term / (weight * inner[0] * share).term


def of_logs(goal: Goal) -> Offers:
    tightest = _tightest(goal)
    for weight, logs, cost in _logs(goal):
        side = goal.samples.side(weight)
        if not side:
            if cost < 0.2:
                yield 1.1, split(goal, goal.context.essential(weight)[1])
            continue
        weight, logs = weight * side, logs * side  # now log(u) needs a lower bound
        u = taken_as_defined(goal.context, apply("exp", logs.term)).term
        inverse = taken_as_defined(goal.context, apply("exp", (-logs).term)).term
        ladders = [[cited("log-tangent", x=inverse)]]
        if above := goal.samples.side(logs):
            gaps = _LOG_BOUNDS[::2] if above > 0 else _LOG_BOUNDS[1::2]
            ladders[0] += [_proved(gap, x >= 1, u if above > 0 else inverse) for gap in gaps]
            ladders += [[Bound(logs.term)]] if above > 0 else []
        touching = [apply("e"), 1 / apply("e"), number(2), number(fmpq(1, 2))]
        if tightest and is_ordinary(value := tightest.term(u)) and 1e-9 < value < 1e9:
            touching.append(number(near(value, 0.1)))
        ladders.append([cited("log-tangent", x=point * inverse) for point in touching])
        for point in _balancing_points(goal, weight, logs):
            yield from crudest(goal, weight, [cited("log-tangent", x=point * inverse)], 0.4 + cost)
        for rank, ladder in enumerate(ladders):
            yield from crudest(goal, weight, ladder, 0.45 + cost + 0.15 * rank)


def _series(goal: Goal, function: str, u: Poly, side: int, degrees: range) -> list[Bound]:
    """Taylor bounds from below (side 1) or above whose premises hold on the samples."""
    names = [f"{function}-{'above' if side > 0 else 'below'}-series-{n}" for n in degrees]
    return [
        cited(name, x=u.term)
        for name in names
        if name in FACTS and all(goal.samples.allow(u, given.op) for given in FACTS[name].givens)
    ]


def of_exponentials(goal: Goal) -> Offers:
    groups = collect(goal.poly, lambda atom: is_moving(atom, "exp"))
    degrees = range(1, 14 if len(goal.names) == 1 else 5)
    tightest = _tightest(goal) if len(groups) > 1 else None
    for key, coefficient in list(groups.items())[:4] if len(groups) > 1 else []:
        side = goal.samples.side(coefficient)
        if not side:
            yield 1.1, split(goal, goal.context.essential(coefficient)[1])
            continue
        for other in list(groups)[:4]:
            if other is key:
                continue
            u, weight = exponent_of(key) - exponent_of(other), coefficient * other.poly * side
            ladder = _series(goal, "exp", u, side, degrees)
            if side > 0:
                ladder.insert(0, Bound(apply("exp", u.term), ">"))
            if goal.samples.side(u) == side:
                ladder.insert(side > 0, Bound((apply("exp", u.term) - 1) * side))
            yield from crudest(goal, weight, ladder, 0.5)
            if not goal.samples.side(u):
                yield 1.0, split(goal, goal.context.essential(u)[1])
            if side > 0 and tightest and is_ordinary(at := tightest.poly(u)) and 0.1 < abs(at) < 99:
                touch = near(at, 0.15)
                shifted = _series(goal, "exp", u - touch, 1, range(1, 2))
                scaled = weight * goal.context.normal(apply("exp", touch))
                yield from crudest(goal, scaled, shifted, 1.0)


def of_others(goal: Goal) -> Offers:
    """Bounds on circular functions, and rational bounds on anything."""
    for atom in goal.poly.atoms:
        parts = linear_in(goal.poly, atom)
        if atom.kind == "variable" or not parts:
            continue
        power, weight, _ = parts
        side = goal.samples.side(weight)
        if not side:
            if is_moving(atom, "sin", "cos", "atan"):
                yield 0.8, split(goal, goal.context.essential(weight)[1])
            continue
        if power == 1:
            yield from _of_function(goal, atom, weight * side, side)
        value = Poly.of({atom: power})
        end = goal.context.enclose(value)[side < 0]
        if is_ordinary(end):
            rounded = [near(end - side * abs(end) * slack, slack) for slack in (0.1, 1e-3, 1e-8)]
            rounded = [near(end, 1e-30)] * (near(end, 1e-30).q < 1000) + rounded
            ladder = [Bound(((value - bound) * side).term) for bound in rounded]
            yield from crudest(goal, weight * side, ladder, 0.5 if atom.term.variables else 0.9, 1)


def _of_function(goal: Goal, atom: Atom, weight: Poly, side: int) -> Offers:
    u = atom.args[0] if atom.args else ZERO
    if is_moving(atom, "sin", "cos"):
        degrees = range(1 if atom.kind == "sin" else 2, 20, 2)
        yield from crudest(goal, weight, _series(goal, atom.kind, u, side, degrees), 0.4)
        if not goal.samples.side(u):
            yield 0.7, split(goal, goal.context.essential(u)[1])
    elif is_moving(atom, "atan"):
        ladder = [cited("atan-above" if side > 0 else "atan-below", x=u.term)]
        if direction := goal.samples.side(u):
            gaps = _ATAN_BOUNDS[1:] if side == direction else _ATAN_BOUNDS[:1]
            ladder += [_proved(gap, x >= 0, (u * direction).term) for gap in gaps]
        yield from crudest(goal, weight, ladder, 0.4)
        if (
            direction
            and goal.samples.allow(u, "!=")
            and not goal.context.enclose(u * direction)[1].is_finite()
        ):
            size = (u * direction).term
            gap = (
                (apply("atan", size) + apply("atan", 1 / size) - apply("pi") / 2) * side * direction
            )
            flipped = Bound(gap, ">=", lambda draft: draft.cite("atan-reciprocal", x=size))
            yield from crudest(goal, weight, [flipped], 0.6)
