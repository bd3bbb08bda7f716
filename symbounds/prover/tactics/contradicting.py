"""Proofs by contradiction: that no point meets the hypotheses, or none that breaks the goal."""

from __future__ import annotations

from symbounds.kernel.context import Context
from symbounds.kernel.rules import FALSE
from symbounds.kernel.terms import Rejected, apply
from symbounds.prover.algebra import isolate, size, transcendentals
from symbounds.prover.goals import EVIDENT, Attempt, Draft, Goal, Offers, compared
from symbounds.prover.numerics.samples import Samples
from symbounds.prover.relevance import Fact
from symbounds.prover.tactics import combining, polynomial

_OPPOSITE = {">": "<=", ">=": "<", "=": "!=", "!=": "="}


def emptiness(goal: Goal) -> Offers:
    if goal.samples.points:
        return
    yield 0, combining.combination(goal, rich=False)
    yield 0.3, combining.combination(goal, rich=True)
    yield 0.8, polynomial.by_z3(goal)
    everything = Goal(goal.context, FALSE, goal.samples).facts
    for rank, fact in enumerate(sorted(everything, key=lambda fact: -size(fact[0]))[:6]):
        yield 0.4 + 0.2 * rank, _against(goal, fact, [f for f in everything if f is not fact])


def contrapositive(goal: Goal) -> Offers:
    """From an implicit bound such as m <= a log(m) to an explicit one, the way back is easier."""
    own = set(transcendentals(goal.poly))
    for fact in goal.facts:
        names = {
            n for atom in transcendentals(fact[0]) if atom not in own for n in atom.term.variables
        }
        implicit = [n for n in goal.names if n in names and isolate(fact[0], n) is None]
        if fact[1] != "=" and any(isolate(goal.poly, name) for name in implicit):
            yield 0.25, _by_contradiction(goal, fact)


def _by_contradiction(goal: Goal, fact: Fact) -> Attempt:
    opposite = _OPPOSITE[goal.op]
    denied = goal.under(goal.context.assume(compared(goal.poly, opposite)))
    others = [(-goal.poly, opposite.replace("<", ">")), *(f for f in goal.facts if f is not fact)]
    cases = {goal.op: [EVIDENT], opposite: (yield from _against(denied, fact, others))}
    return [{"rule": "cases", "on": goal.poly.term.code, "cases": cases}]


def _against(goal: Goal, fact: Fact, others: list[Fact]) -> Attempt:
    """The other hypotheses give the opposite of one."""
    draft = Draft(goal)
    givens = [compared(*other) for other in others]
    givens += [apply("integer", poly.term) for poly in goal.context.integers]
    if not Samples(Context().assume(*givens), (), None).points:
        raise Rejected("the others clash among themselves")
    yield from draft.lemma(compared(fact[0], _OPPOSITE[fact[1]]), givens)
    return draft.close()
