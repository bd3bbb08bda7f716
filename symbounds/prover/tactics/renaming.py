"""Changes variables."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations
from math import lcm

from flint import fmpq

from symbounds.kernel.context import Context
from symbounds.kernel.polynomials import ONE, Poly, factor
from symbounds.kernel.signs import RELATION
from symbounds.kernel.terms import Rejected, Term, variable
from symbounds.prover.algebra import (
    collect,
    exponent_of,
    is_moving,
    size,
    solve,
    transcendentals,
)
from symbounds.prover.goals import Draft, Goal, Offers, compared, taken_as_defined


def _candidates(goal: Goal) -> Iterator[tuple[Term, float]]:
    """Terms that may deserve a name, each with the cost of a change that only reshapes."""
    poly = goal.poly
    for atom in poly.nested_atoms:
        if not atom.term.variables:
            continue
        exponents = [fmpq(m.powers[atom]) for m in poly.terms if atom in m.powers] or [fmpq(1)]
        unit = fmpq(1, lcm(*(int(k.q) for k in exponents)))
        if atom.kind == "exp":
            yield atom.term**unit, 2.2
            yield atom.term**-unit, 1.8
        elif atom.kind in ("variable", "base") and unit != 1:
            yield atom.term**unit, 0.7
        elif atom.kind == "log":
            nested = any(atom in arg.nested_atoms for other in poly.atoms for arg in other.args)
            yield atom.term, 0.7 if nested or max(exponents) > 1 else 2.2
        if atom.args and not atom.args[0].as_atom:
            yield atom.args[0].term, 9
    for key in collect(poly, lambda atom: is_moving(atom, "exp")):
        if len(exponent_of(key).term.variables) > 1:
            yield exponent_of(key).term, 1.6
    logs = [atom.args[0].term for atom in poly.nested_atoms if is_moving(atom, "log")][:4]
    yield from ((a / b, 1.8) for a, b in permutations(logs, 2))
    for a, b in permutations(map(variable, goal.names[:3]), 2):
        yield a / b, 9
        if a.name < b.name:
            yield from ((a * b, 9), (a - b, 9))
    for name in goal.names:
        low, high = goal.context.enclose(goal.context.normal(variable(name)))
        if low >= 0 and not high.is_finite() and transcendentals(poly):
            yield 1 / variable(name), 1.0 if len(goal.names) == 1 else 1.8


def _core(poly: Poly) -> Poly:
    return max(factor(poly)[1], key=size, default=ONE)


def _changes(goal: Goal) -> Iterator[tuple[str, Term, Poly, list[Term], float]]:
    """(variable, its value in terms of t, what t stands for, the sign of t, cost of reshaping)."""
    t, seen = next(goal.fresh()), set()
    stuck = [a for a in goal.poly.nested_atoms if a.kind in ("factorial", "binomial", "^")]
    for u, reshaping in _candidates(goal):
        try:
            value = goal.context.normal(u)
        except Rejected:
            continue
        if value in seen or (value.as_atom and value.as_atom.kind == "variable"):
            continue
        seen.add(value)
        signs = goal.context.sign(value)
        knowing = [compared(t, RELATION[signs])] if signs in RELATION else []
        free = [
            n for n in sorted(value.term.variables) if not any(n in a.term.variables for a in stuck)
        ]
        inverses = [
            (name, by) for name in free if (by := _inverse(goal, value, name, t)) is not None
        ]
        if inverses:
            # The variable that is simplest to express, and that the fewest hypotheses mention.
            name, by = min(inverses, key=lambda pair: _upheaval(goal, *pair))
            yield name, by, value, knowing, reshaping


def _upheaval(goal: Goal, name: str, by: Term) -> int:
    mentions = sum(len(fact.terms) for fact, _ in goal.facts if name in fact.term.variables)
    whole = any(name in poly.term.variables for poly in goal.context.integers)
    return len(list(by.subterms())) + mentions + 3 * whole


def substitutions(goal: Goal) -> Offers:
    t = next(goal.fresh())
    # Polynomial hypotheses on several variables only get tangled by a change of variable.
    tied = any(len(fact.term.variables) > 1 and len(fact.terms) > 2 for fact, _ in goal.facts)
    contexts: dict[tuple[Term, ...], Context] = {}
    for name, by, value, knowing, cost in _changes(goal):
        others = [a for a in transcendentals(goal.poly) if a.kind != "log" or value != a.poly]
        if len(goal.names) > 1 or all(a.poly in factor(value)[1] for a in others):
            if tuple(knowing) not in contexts:
                contexts[tuple(knowing)] = goal.context.assume(*knowing)
            try:
                term = goal.poly.term.substitute({name: by})
                changed = _core(taken_as_defined(contexts[tuple(knowing)], term))
            except Rejected:
                continue
            tangled = any(
                name in fact.term.variables and len(fact.term.variables) > 1
                for fact, _ in goal.facts
            )
            if len(changed.term.variables) < len(goal.names):
                cost = 0.1 if transcendentals(changed) or not tangled else 0.8 + tied
            elif transcendentals(goal.poly) and not transcendentals(changed):
                cost = 0.3 + 0.5 * tangled
        if cost < 9:
            yield cost, Draft(goal).substitute(name, by, {t.name: value.term}, knowing)


def _inverse(goal: Goal, value: Poly, name: str, t: Term) -> Term | None:
    """The variable in terms of t = value."""
    if (direct := solve(value, name, t)) is not None:
        return direct
    gap = value - goal.context.normal(t)
    return next((solve(p, name) for p in factor(gap)[1] if t.name in p.term.variables), None)
