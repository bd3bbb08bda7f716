"""Gives a name to a subterm that the claim repeats, before normal forms spread it out."""

from __future__ import annotations

from collections import Counter

from symbounds.kernel.terms import Term
from symbounds.prover.algebra import replace
from symbounds.prover.goals import Attempt, Draft, Goal, Offers


def repeated_subterms(goal: Goal) -> Offers:
    if goal.written is None:
        return
    relations = [goal.relation, *goal.written]
    counts = Counter(term for relation in relations for term in relation.subterms())
    in_goal = set(goal.relation.subterms())
    repeated = [t for t, n in counts.items() if n > 1 and t in in_goal and _is_worth_naming(t)]
    name = next(goal.fresh())
    for term in sorted(repeated, key=lambda term: -len(term.code))[:3]:
        claim = replace(goal.relation, {term: name})
        freed = term.variables - claim.variables
        if not freed:
            continue
        givens = [replace(given, {term: name}) for given in goal.written]
        givens = [given for given in givens if not given.variables & freed]
        seen = [
            relation
            for relation in (name > 0, name >= 0, name >= 1, name <= 1)
            if goal.samples.allow(term - relation.args[1], relation.op)
        ]
        yield 0.1, _naming(goal, claim, givens + seen[:1], name, term)
        if len(seen) > 1 and seen[-1].args[1].code == "1":
            yield 0.4, _naming(goal, claim, [*givens, seen[0], seen[-1]], name, term)


def _is_worth_naming(term: Term) -> bool:
    parts = list(term.subterms())
    return not term.is_relation and (len(term.variables) > 1 or any(t.op == "log" for t in parts))


def _naming(goal: Goal, claim: Term, givens: list[Term], name: Term, term: Term) -> Attempt:
    draft = Draft(goal)
    yield from draft.lemma(claim, givens, **{name.name: term})
    return (yield from draft.rest())
