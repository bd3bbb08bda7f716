"""Shows that no point meets the hypotheses, where the sampler finds none."""

from __future__ import annotations

from symbounds.kernel.polynomials import Poly
from symbounds.kernel.rules import FALSE
from symbounds.kernel.terms import apply
from symbounds.prover.algebra import size
from symbounds.prover.goals import Attempt, Draft, Goal, Offers, compared
from symbounds.prover.tactics import combining, polynomial

_OPPOSITE = {">": "<=", ">=": "<", "=": "!=", "!=": "="}


def emptiness(goal: Goal) -> Offers:
    if goal.samples.points:
        return
    yield 0, combining.combination(goal, rich=False)
    yield 0.3, combining.combination(goal, rich=True)
    yield 0.8, polynomial.by_z3(goal, 300)
    everything = Goal(goal.context, FALSE, goal.samples).facts
    for rank, fact in enumerate(sorted(everything, key=lambda fact: -size(fact[0]))[:6]):
        yield 0.4 + 0.2 * rank, _against(goal, fact, [f for f in everything if f is not fact])


def _against(goal: Goal, fact: tuple[Poly, str], others: list[tuple[Poly, str]]) -> Attempt:
    """The other hypotheses give the opposite of one."""
    draft = Draft(goal)
    givens = [compared(*other) for other in others]
    givens += [apply("integer", poly.term) for poly in goal.context.integers]
    yield from draft.lemma(compared(fact[0], _OPPOSITE[fact[1]]), givens)
    return draft.close()
