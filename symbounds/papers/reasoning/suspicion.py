"""What to say of a step that has no proof: a warning, a near miss, or nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symbounds.kernel.context import Context
from symbounds.kernel.terms import Rejected
from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import concrete, repairs, screening, suggestions, warning
from symbounds.papers.reasoning.candidates import UNUSABLE, Rank
from symbounds.papers.reasoning.problems import Answer, Given, Problem
from symbounds.papers.reasoning.repairs import Repair
from symbounds.papers.reasoning.search import Search
from symbounds.papers.verdicts import NEAR_MISS, Hypothesis

_SECONDS_TO_REFUTE = 0.5


def suspicion(problem: Problem, givens: list[Given], search: Search) -> Answer | None:
    if not problem.asserted or problem.doubt:
        return None
    meant = [*givens, *problem.meant]
    if problem.goal.op != "=":
        meant += suggestions.customary(problem)
    found = _on_its_own(problem, meant, search) if problem.may_warn else None
    if found and problem.goal.op != "=":
        return found  # Many changes would loosen it enough, so none is worth naming.
    repair = repairs.find(problem.goal, givens, search)
    if repair is None or not warning.is_near_miss(problem, repair):
        return found
    if found is None and warning.is_convincing(problem, repair):
        found = _beside_repair(problem, repair, meant, search)
    found = found or Answer("skipped", reason=NEAR_MISS)
    return replace(found, notes=(*found.notes, repair.note))


def _on_its_own(problem: Problem, givens: list[Given], search: Search) -> Answer | None:
    """A warning on a step that can only be meant as algebra on what it shows."""
    goal, quantities = problem.goal, search.quantities
    version = warning.self_contained(goal, givens, quantities)
    if version and (found := _refutation(version, goal, givens, search)):
        return found
    if not version and (link := warning.between_bounds(problem)):
        others = [given for given in givens if given.relation not in problem.follows]
        others += suggestions.for_step(replace(problem, goal=link), quantities)
        if found := _as_algebra(link, others, problem, search):
            note = f"to follow from the step before, it needs {show(link)}"
            return replace(found, notes=(note, *found.notes))
    if not version and warning.is_rearrangement(problem, quantities):
        return _refutation(goal, goal, givens, search, needs_steps=True)
    return _with_vectors_and_sums(goal, givens, problem, search)


def _as_algebra(goal: Expr, givens: list[Given], problem: Problem, search: Search) -> Answer | None:
    if version := warning.self_contained(goal, givens, search.quantities):
        return _refutation(version, goal, givens, search)
    return _with_vectors_and_sums(goal, givens, problem, search)


def _with_vectors_and_sums(
    goal: Expr, givens: list[Given], problem: Problem, search: Search
) -> Answer | None:
    goal = search.with_series_summed(goal, givens)
    for version in warning.unfolded(goal, givens):
        if warning.is_concrete_algebra(version, givens, problem, search.quantities):
            return _at_a_point(version, givens, problem, search)
    return None


def _beside_repair(
    problem: Problem, repair: Repair, givens: list[Given], search: Search
) -> Answer | None:
    """A warning on a step that is one slip away from a proved one, whatever names it has."""
    goal, needed = problem.goal, repair.support.givens
    # The step fails wherever the repair holds strictly, so other steps need not be met as well.
    givens = [*needed, *(g for g in givens if g not in needed and g.origin != "step")]
    relations = [goal]
    if goal.op == "=":  # Both equations hold only if the side that was changed stays the same.
        pairs = zip(goal.args, repair.relation.args, strict=True)
        relations += [make("=", old, new) for old, new in pairs if old != new]
    for relation in relations:
        found = _at_a_point(relation, givens, problem, search)
        telling = warning.needs_no_opaque_values(relation, search.quantities) or (
            relation != goal and warning.differs_by_a_factor(relation, search.quantities)
        )
        if not found and telling:
            found = _refutation(relation, relation, givens, search)
        if found:
            note = [f"so it needs {show(relation)}"] * (relation != goal)
            return replace(found, notes=(*note, *found.notes))
    return None


def _at_a_point(goal: Expr, givens: list[Given], problem: Problem, search: Search) -> Answer | None:
    if warning.has_hidden_ties(goal, search.quantities):
        return None
    point = concrete.counterexample(goal, givens, problem, search, by_custom=True)
    if point is None:
        return None
    hypotheses = _bearing(point.givens, goal, search)
    return Answer("suspect", hypotheses, point.witness, notes=point.notes)


def _refutation(
    version: Expr, goal: Expr, givens: list[Given], search: Search, needs_steps: bool = False
) -> Answer | None:
    """A warning, if both `goal` and its `version` with definitions put in are refuted."""
    for relation in dict.fromkeys([version, goal]):
        term, _, candidates = search.pool(relation, givens)
        terms = [candidate.term for candidate in candidates]
        if screening.verdict(term, terms) == "plausible":
            return None
        outcome = search.selector.decide(term, terms, _SECONDS_TO_REFUTE)
        if not (outcome or outcome.point or needs_steps):  # Earlier steps can be hard to meet.
            candidates = [candidate for candidate in candidates if candidate.rank < Rank.STEP]
            outcome = search.selector.decide(term, [candidate.term for candidate in candidates])
        if outcome.verdict != "refuted":
            return None
    tried = [given for candidate in candidates for given in candidate.support.givens]
    point = {name: value for name, value in (outcome.point or {}).items() if name in term.variables}
    witness, sides = search.quantities.described(point), tuple(outcome.details()[1:])
    return Answer("suspect", _bearing(tried, goal, search, needs_steps), witness, notes=sides)


def _bearing(
    met: Sequence[Given], goal: Expr, search: Search, every_step: bool = False
) -> tuple[Hypothesis, ...]:
    """Of the givens that a counterexample meets, those that the author would look for."""
    names = warning.stems(goal)
    listed = []
    for given in [given for given in met if given.relation.op == "="] * 2:
        left, right = map(warning.stems, given.relation.args)
        if left and left <= names and (given.origin != "step" or not given.relation.args[0].args):
            names |= right
    for given in dict.fromkeys(met):
        own = warning.stems(given.relation)
        bounds = any(not side.is_arithmetic for side in given.relation.args)
        if given.origin == "step" and not every_step:
            listed += [given] * (bounds and own <= names)
        else:
            listed += [given] * bool(own & names)
    return tuple(dict.fromkeys(given.hypothesis for given in _not_implied(listed, search)))


def _not_implied(givens: list[Given], search: Search) -> Iterator[Given]:
    """Without a suggestion that says less than a given before it."""
    context = Context()
    for given in sorted(givens, key=lambda given: given.origin == "suggested"):
        with suppress(Rejected, *UNUSABLE):
            term = search.quantities.lowered(given.relation)[0]
            if len(term.variables) == 1:
                if given.origin == "suggested" and context.shows(term):
                    continue
                context = context.assume(term)
        yield given
