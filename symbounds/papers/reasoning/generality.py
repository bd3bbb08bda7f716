"""Whether a step on vectors or finite sums is meant for all of them, so that any may be tried."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import permutations

from symbounds.papers.reading.expressions import BINDERS, INFINITY, Expr, make, name
from symbounds.papers.reasoning import prose
from symbounds.papers.reasoning.problems import Given, Problem
from symbounds.papers.reasoning.quantities import Quantities
from symbounds.papers.reasoning.warning import self_contained, sets_a_limit, stems

_CONCRETE = ("name", "norm", "inner", "transpose", "trace", "range", "size")


def is_algebra(
    goal: Expr, givens: Sequence[Given], problem: Problem, quantities: Quantities
) -> bool:
    """Whether a step on norms, inner products or finite sums can only be meant for all of them."""
    parts = list(goal.operands())
    if not any(part.op in (*_CONCRETE, *BINDERS) and part.op != "name" for part in parts):
        return goal != problem.goal and self_contained(goal, givens, quantities) == goal
    by_stem = goal.op == "=" and any(part.op == "sum" for part in parts)  # It may telescope.
    left, right = (_members(side, by_stem) for side in goal.args)
    fixed = {end for part in parts if part.op == "range" for end in _members(part, False)}
    if (left | right) - fixed and prose.explains(problem) and has_free_arrays(goal, (), quantities):
        return False
    summed = frozenset(part.bound for part in parts if part.bound)
    limits = [_members(given.relation, False, summed) for given in givens if sets_a_limit(given)]
    limited = set[Expr]().union(*(names for names in limits if names <= left | right))
    return left ^ right <= fixed | (limited if goal.op != "=" else set())


def is_fully_stated(goal: Expr, givens: Sequence[Given], quantities: Quantities) -> bool:
    """Whether each name of a directed step is on both sides or in a given, and none is unknown."""
    left, right = (_members(side, by_stem=True) for side in goal.args)
    ranges = (part for part in goal.walk() if part.op == "range")
    stated = (_members(e, by_stem=True) for e in (*ranges, *(given.relation for given in givens)))
    tied = [goal, *(given.relation for given in givens if stems(given.relation) & stems(goal))]
    if any(is_unknown(part) for relation in tied for part in relation.operands()):
        return False
    hidden = has_hidden_ties(make("tuple", *tied), quantities)
    return not hidden and left ^ right <= set[Expr]().union(*stated)


def has_hidden_ties(goal: Expr, quantities: Quantities) -> bool:
    """Whether x_i may be an entry of x, or x̄ the mean of a sequence that the step sums."""
    names = {part.stem: part for part in goal.operands() if part.op == "name"}
    bound = {part.bound for part in goal.walk()}
    for first, second in permutations(names.values(), 2):
        if first.args and _letter(first) == _letter(second):
            unlike = quantities.algebra.shape(first) != quantities.algebra.shape(second)
            summed = first.letters & bound and not second.args and "star" not in second.text
            if unlike or summed:
                return True
    return False


def is_unknown(part: Expr) -> bool:
    """Whether no concrete vectors and sequences would give it a value."""
    if part.op in BINDERS:
        domain = part.args[0]
        counted = domain == Expr("raw") or (domain.op == "range" and INFINITY not in domain.walk())
        return not (counted and part.bound and part.op in ("sum", "prod", "sup", "inf"))
    return not (part.is_arithmetic or part.op in _CONCRETE or part == Expr("raw"))


def _letter(named: Expr) -> str:
    return re.split("[_^]", named.text)[0]


def has_free_arrays(goal: Expr, givens: Sequence[Given], quantities: Quantities) -> bool:
    """Whether it has a vector or a sequence that no condition bounds by its other names."""
    limits = (stems(given.relation) for given in givens if sets_a_limit(given))
    bounded = set[str]().union(*(own for own in limits if own <= stems(goal)))
    names = (part for part in goal.operands() if part.op == "name" and part.stem not in bounded)
    return any(part.args or quantities.algebra.shape(part) != "scalar" for part in names)


def _members(expr: Expr, by_stem: bool, bound: frozenset[str] = frozenset()) -> set[Expr]:
    """The names and unknowns in an expression. A sequence under a sum counts as one."""
    if expr.op == "name":
        whole = expr.args and (by_stem or expr.letters & bound)
        return {Expr("raw", expr.stem) if whole else expr} - {name(letter) for letter in bound}
    if is_unknown(expr):
        return {expr}
    inside = bound | {expr.bound} if expr.bound else bound
    return set[Expr]().union(*(_members(arg, by_stem, inside) for arg in expr.args))
