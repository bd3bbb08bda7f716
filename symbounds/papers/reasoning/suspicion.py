"""What to say of a step that has no proof: a warning, a hint, or nothing.

A counterexample in plain numbers is a warning if the step is self-contained. One that needs values
for opaque terms is a warning only if a small change to the step is proved.
"""

from __future__ import annotations

from dataclasses import replace

from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import (
    concrete,
    generality,
    points,
    prose,
    repairs,
    suggestions,
    warning,
)
from symbounds.papers.reasoning.points import Point
from symbounds.papers.reasoning.problems import Answer, Given, Problem
from symbounds.papers.reasoning.repairs import Repair
from symbounds.papers.reasoning.search import Search
from symbounds.papers.verdicts import NEAR_MISS, UNSTATED


def suspicion(problem: Problem, givens: list[Given], search: Search) -> Answer | None:
    if not problem.asserted or problem.doubt:
        return None
    if problem.goal.op != "=":
        givens = [*givens, *suggestions.customary(problem)]
    meant = [*givens, *problem.meant]
    is_literal = not prose.bends_the_step(problem)
    point = _on_its_own(problem, meant, search) if problem.may_warn and is_literal else None
    repair = repairs.find(problem.goal, givens, search)
    hint = (repair.note,) if repair else ()
    if point and point.is_plain and not point.excuse:
        return Answer("suspect", point.met, point.values, notes=point.notes + hint)
    if repair and is_literal and _is_convincing(problem, repair):
        beside = _beside_repair(problem, repair, meant, search) or point
        if beside and (not beside.excuse or repair.has_a_reason):
            return Answer("suspect", beside.met, beside.values, notes=beside.notes + hint)
        point = beside or point
    if point and (point.excuse or not repair):
        needs = f"; it seems to need {point.excuse}" * bool(point.excuse)
        return Answer("skipped", reason=UNSTATED, notes=(f"it fails{point.where}{needs}",))
    return Answer("skipped", reason=NEAR_MISS, notes=hint) if repair else None


def _on_its_own(problem: Problem, givens: list[Given], search: Search) -> Point | None:
    """A point that breaks a step which can only be meant as algebra on what it shows."""
    goal, quantities = problem.goal, search.quantities
    if version := warning.self_contained(goal, givens, quantities):
        if point := points.against([version, goal], givens, problem, search):
            return point
    elif link := warning.between_bounds(problem):
        others = [given for given in givens if given.relation not in problem.follows]
        others += suggestions.for_step(replace(problem, goal=link), quantities)
        if point := _as_algebra(link, others, problem, search):
            return point.after(f"to follow from the step before, it needs {show(link)}")
    if not version and warning.is_rearrangement(problem, quantities):
        return points.against([goal], givens, problem, search, needs_steps=True)
    return _written_out(goal, givens, problem, search)


def _as_algebra(goal: Expr, givens: list[Given], problem: Problem, search: Search) -> Point | None:
    if version := warning.self_contained(goal, givens, search.quantities):
        return points.against([version, goal], givens, problem, search)
    return _written_out(goal, givens, problem, search)


def _written_out(goal: Expr, givens: list[Given], problem: Problem, search: Search) -> Point | None:
    goal = search.with_series_summed(goal, givens)
    for version in warning.unfolded(goal, givens):
        if generality.is_algebra(version, givens, problem, search.quantities):
            return concrete.counterexample(version, givens, problem, search, by_custom=True)
    return None


def _is_convincing(problem: Problem, repair: Repair) -> bool:
    """Whether a slip is the likeliest reason why the repair is proved and the step is not."""
    origins = {given.origin for given in repair.support.givens}
    is_one_sided = not all(any(side.quantities()) for side in problem.goal.args)
    if is_one_sided and origins <= {"suggested"}:
        return False  # As in "so ‖x‖ <= 0", or where a sign that we suggest is the wrong one.
    if repair.is_reversal:
        return not prose.may_mean_a_tie(problem) and not (is_one_sided and "suggested" in origins)
    if problem.goal.op == "=":
        return True
    if "step" in origins:  # What the words cite is most likely what the repair has used.
        return not prose.gives_structure(problem)
    return problem.may_warn and not prose.explains(problem)


def _beside_repair(
    problem: Problem, repair: Repair, givens: list[Given], search: Search
) -> Point | None:
    """A point that breaks a step which is one slip away from a proved one."""
    goal, needed, quantities = problem.goal, repair.support.givens, search.quantities
    # The step fails wherever the repair holds strictly, so other steps need not be met as well.
    givens = [*needed, *(g for g in givens if g not in needed and g.origin != "step")]
    if point := concrete.counterexample(goal, givens, problem, search, by_custom=True):
        return point
    point = points.against([goal], givens, problem, search)
    if point is None or warning.needs_no_opaque_values(goal, quantities):
        return point
    if repair.is_reversal:  # Whatever the opaque terms are, it can only hold as an equation.
        guessed = (q for g in needed if g.origin == "suggested" for q in g.relation.quantities())
        return point if all(quantity.op in ("name", "size") for quantity in guessed) else None
    # The side that was changed must be as good as what is proved in its place.
    (old, left), (other, right) = zip(goal.args, repair.relation.args, strict=True)
    sides = (old, left) if old != left else (right, other)
    link = make(goal.op[0] + "=" * (goal.op != "="), *sides)
    point = concrete.counterexample(link, givens, problem, search, by_custom=True)
    if not point and (warning.differs_by_a_factor(link, quantities) or _is_rigid(link, problem)):
        point = points.against([link], givens, problem, search)
    return point and point.after(f"to follow, it needs {show(link)}")


def _is_rigid(link: Expr, problem: Problem) -> bool:
    """Whether nothing could make the sides of an equation alike, as a symmetric law can."""
    is_random = any(part.op in ("mean", "probability") for part in link.walk())
    return link.op == "=" and not is_random and not prose.gives_structure(problem)
