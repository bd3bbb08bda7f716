"""Drops the variables and hypotheses that the goal does not need."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product

from symbounds.kernel.polynomials import Poly
from symbounds.kernel.terms import Term, apply, variable
from symbounds.prover.algebra import isolate
from symbounds.prover.goals import Attempt, Draft, Goal, Offers, compared
from symbounds.prover.relevance import Fact
from symbounds.prover.tactics import combining, polynomial


def _coefficient(goal: Goal, fact: Fact, name: str) -> Poly | None:
    """That of a variable in which an inequality is linear, if its sign is evident."""
    parts = isolate(fact[0], name)
    if parts and fact[1] in (">", ">=") and parts[1].poly.term is variable(name):
        signed = goal.context.has(parts[0], ">") or goal.context.has(parts[0], "<")
        return parts[0] if signed else None
    return None


def _projected(goal: Goal) -> tuple[list[Fact], dict[Fact, Term], set[str]]:
    """Fourier and Motzkin's elimination of the variables that the goal lacks.

    Returns the facts that remain, the sum that shows each new one, and the variables dropped.
    """
    facts, sums, dropped = list(goal.facts), {}, set()
    spare = {name for fact, _ in facts for name in fact.term.variables} - set(goal.names)
    for name in sorted(spare) if goal.names else []:
        involved = [fact for fact in facts if name in fact[0].term.variables]
        weights = {fact: w for fact in involved if (w := _coefficient(goal, fact, name))}
        lower = [fact for fact, weight in weights.items() if goal.context.has(weight, ">")]
        upper = [fact for fact in weights if fact not in lower]
        if len(weights) < len(involved) or len(lower) * len(upper) > 6:
            continue
        dropped.add(name)
        facts = [fact for fact in facts if fact not in involved]
        for low, high in product(lower, upper):
            a, b = -weights[high], weights[low]
            fact = low[0] * a + high[0] * b, ">" if ">" in (low[1], high[1]) else ">="
            if fact[0].constant is None:
                facts.append(fact)
                sums[fact] = a.term * low[0].term + b.term * high[0].term
    return facts, sums, dropped


def exactly(goal: Goal) -> Offers:
    """Nothing is lost by dropping a real variable in which the hypotheses are linear."""
    facts, sums, dropped = _projected(goal)
    if dropped and not any(poly.term.variables & dropped for poly in goal.context.integers):
        yield from combining.linear(goal)
        yield 0.01, from_facts(goal, facts, sums)
        yield 1.5, polynomial.by_z3(goal)


def loosely(goal: Goal) -> Offers:
    facts, sums, dropped = _projected(goal)
    if dropped:
        yield 0, from_facts(goal, facts, sums)
    own = [fact for fact in facts if fact[0].term.variables <= set(goal.names)]
    if len(own) < len(facts):
        yield 0.4, from_facts(goal, own, sums)


def from_facts(goal: Goal, facts: list[Fact], sums: Mapping[Fact, Term]) -> Attempt:
    """Prove the goal from these facts alone."""
    draft, givens = Draft(goal), [compared(*fact) for fact in facts]
    for fact, total in sums.items():
        relation = compared(*fact)
        if not draft.is_evident(relation):
            proof = Draft(draft.subgoal(relation)).conclude(total)
            draft.add({"rule": "have", "claim": relation.code, "proof": proof}, relation)
    names = set(goal.names).union(*(given.variables for given in givens))
    integers = [
        apply("integer", p.term) for p in goal.context.integers if p.term.variables <= names
    ]
    yield from draft.lemma(compared(goal.poly, goal.op), givens + integers)
    return draft.close()
