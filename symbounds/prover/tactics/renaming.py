"""Changes variables, and drops those that the goal does not need."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations, product
from math import lcm

from flint import fmpq

from symbounds.kernel.polynomials import ONE, Poly, factor
from symbounds.kernel.signs import RELATION
from symbounds.kernel.terms import Rejected, Term, apply, variable
from symbounds.prover.algebra import (
    collect,
    exponent_of,
    is_moving,
    isolate,
    single,
    size,
    solve,
    transcendentals,
)
from symbounds.prover.goals import Attempt, Draft, Goal, Offers, compared, taken_as_defined


def projection(goal: Goal) -> Offers:
    """Eliminate the variables that only the hypotheses mention, where those are linear in them."""
    facts, dropped = list(goal.facts), []
    spare = {name for fact, _ in facts for name in fact.term.variables} - set(goal.names)
    for name in sorted(spare) if goal.names else []:
        involved = [(fact, op) for fact, op in facts if name in fact.term.variables]
        sides: dict[int, list[tuple[Poly, Poly, str]]] = {1: [], -1: [], 0: []}
        for fact, op in involved:
            parts = isolate(fact, name)
            linear = parts and op in (">", ">=") and single(parts[1]).term is variable(name)
            side = goal.samples.side(parts[0]) if parts and linear else 0
            if parts and side and goal.context.has(parts[0] * side, ">"):
                sides[side].append((parts[0] * side, parts[2], op))
            else:
                sides[0].append((fact, fact, op))
        if not sides[0] and len(sides[1]) * len(sides[-1]) <= 6:
            dropped.append(name)
            facts = [fact for fact in facts if fact not in involved]
            for (a, b, op), (c, d, other) in product(sides[1], sides[-1]):
                if (combined := b * c + d * a).constant is None:
                    facts.append((combined, ">" if ">" in (op, other) else ">="))
    if dropped:
        yield 0, _from(goal, facts)
    own = [fact for fact in facts if fact[0].term.variables <= set(goal.names)]
    if len(own) < len(facts):
        yield 0.6, _from(goal, own)


def _from(goal: Goal, facts: list[tuple[Poly, str]]) -> Attempt:
    draft, givens = Draft(goal), [compared(*fact) for fact in facts]
    names = set(goal.names).union(*(given.variables for given in givens))
    integers = [
        apply("integer", p.term) for p in goal.context.integers if p.term.variables <= names
    ]
    yield from draft.lemma(compared(goal.poly, goal.op), givens + integers)
    return draft.close()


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
            yield atom.term, 2.2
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


def substitutions(goal: Goal) -> Offers:
    t, seen = next(goal.fresh()), set()
    stuck = [a for a in goal.poly.nested_atoms if a.kind in ("factorial", "binomial", "^")]
    for u, reshaping in _candidates(goal):
        try:
            value = goal.context.normal(u)
        except Rejected:
            continue
        if value in seen or value.as_atom and value.as_atom.kind == "variable":
            continue
        seen.add(value)
        signs = goal.context.sign(value)
        knowing = [compared(t, RELATION[signs])] if signs in RELATION else []
        for name in sorted(value.term.variables):
            by = _inverse(goal, value, name, t)
            if by is None or any(name in a.term.variables for a in stuck):
                continue
            try:
                context = goal.context.substituted({name: by}, knowing)
                changed = _core(taken_as_defined(context, goal.poly.term.substitute({name: by})))
            except Rejected:
                continue
            fewer = len(changed.term.variables) < len(goal.names)
            algebraic = transcendentals(goal.poly) and not transcendentals(changed)
            cost = 0.1 if fewer else 0.3 if algebraic else reshaping
            if cost < 9:
                yield cost, Draft(goal).substitute(name, by, {t.name: value.term}, knowing)
            if fewer or algebraic:
                break


def _inverse(goal: Goal, value: Poly, name: str, t: Term) -> Term | None:
    """The variable in terms of t = value."""
    if (direct := solve(value, name, t)) is not None:
        return direct
    gap = value - goal.context.normal(t)
    return next((solve(p, name) for p in factor(gap)[1] if t.name in p.term.variables), None)
