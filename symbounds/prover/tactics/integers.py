"""Induction, and taking the first value of an integer apart from the rest."""

from __future__ import annotations

from symbounds.kernel.context import difference
from symbounds.kernel.rules import induction_contexts
from symbounds.kernel.terms import Term, apply, variable
from symbounds.prover.algebra import transcendentals
from symbounds.prover.goals import Attempt, Draft, Goal, Offers, compared, split
from symbounds.prover.numerics.balls import is_ordinary
from symbounds.prover.ranges import bounds


def _integers(goal: Goal) -> list[str]:
    names = {name for fact, _ in goal.facts for name in fact.term.variables}.union(goal.names)
    return sorted(p.term.name for p in goal.context.integers if p.term.name in names and p.as_atom)


def _whole_bounds(goal: Goal, name: str) -> list[Term]:
    draft = Draft(goal)
    closed = [bound for bound in bounds(goal, name) if bound.op in (">=", "<=")]
    return [bound for bound in closed if draft.is_evident(apply("integer", bound.args[1]))]


def first_values(goal: Goal) -> Offers:
    context = goal.context
    for name in _integers(goal):
        n = context.normal(variable(name))
        low, high = context.enclose(n)
        for bound in _whole_bounds(goal, name):
            if (
                high - low <= 60
                and is_ordinary(low + high)
                and bound.op == ">="
                and not bound.args[1].variables
            ):
                middle = (low + (high - low) / 2).mid().fmpq().floor()
                cost = 0.15 if high - low <= 8 else 0.5
                yield (
                    cost,
                    split(goal, n - int(middle), "<=", ">") if high > low else split(goal, n),
                )
            else:
                cost = 0.8 if bound.op == ">=" and not bound.args[1].variables else 1.1
                yield cost, split(goal, difference(bound), "=", bound.op[0])
        if not (low >= 0 or high <= 0) and name in goal.names:
            yield 0.9, split(goal, n, "<=", ">")
    for fact, op in goal.facts:
        narrow = op == ">=" and len(fact.term.variables) > 1 and context.is_integer(fact)
        if narrow and goal.samples.allow(fact - 2, "<="):
            yield 0.2, split(goal, fact, "=", ">")  # such as the remainder that a floor leaves
            break
    # Integers that are close together are equal.
    names = [context.normal(variable(name)) for name in _integers(goal)]
    for index, a in enumerate(names):
        for b in names[:index]:
            if context.sign(a - b).bit_count() > 1:
                yield 1.4, split(goal, a - b, "<", "=", ">")
    whole = goal.poly * (1 / abs(goal.poly.primitive[0]))
    if names and not goal.strict and context.is_integer(whole):
        yield 0.3, _above_minus_one(goal, (whole + 1).term)


def _above_minus_one(goal: Goal, successor: Term) -> Attempt:
    draft = Draft(goal)
    yield from draft.have(compared(successor, ">"))
    yield from draft.cite("integer-gap", x=successor)
    return draft.close()


def induction(goal: Goal) -> Offers:
    atoms = transcendentals(goal.poly)
    for name in _integers(goal):
        kinds = {atom.kind for atom in atoms if name in atom.term.variables}
        if kinds & {"factorial", "exp", "^", "binomial"}:
            limits = [bound.args[1] for bound in bounds(goal, name) if bound.op == "<="]
            for bound in _whole_bounds(goal, name):
                if bound.op == ">=":
                    cost = 0.4 if "factorial" in kinds else 1.3
                    yield cost, _by_induction(goal, variable(name), bound.args[1], limits)


def _by_induction(goal: Goal, n: Term, first: Term, limits: list[Term]) -> Attempt:
    draft = Draft(goal)
    yield from draft.have(n >= first, *(n <= limit for limit in limits))
    base, successor = induction_contexts(draft.context, goal.relation, n, first, limits)
    step = {"rule": "induction", "variable": n.name, "from": first.code}
    proofs = {
        "base": (yield Goal(base, goal.relation.substitute({n.name: first}))),
        "step": (yield Goal(successor, goal.relation.substitute({n.name: n + 1}))),
    }
    return [*draft.steps, {**step, "to": [limit.code for limit in limits], **proofs}]
