"""Decides whether a counterexample says something about the step, or only about what we missed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from symbounds.kernel.terms import Term
from symbounds.papers.reading.expressions import Expr, make, minus
from symbounds.papers.reasoning import polynomials as polys
from symbounds.papers.reasoning.candidates import UNUSABLE
from symbounds.papers.reasoning.problems import Given, Problem
from symbounds.papers.reasoning.quantities import Quantities
from symbounds.papers.reasoning.rewriting import is_rule, rewritten
from symbounds.papers.reasoning.screening import evaluate
from symbounds.papers.reasoning.squares import with_squares_expanded

DUMMIES = frozenset("abuvxyz")  # What is said of one of these is all that is meant.


def needs_no_opaque_values(goal: Expr, quantities: Quantities) -> bool:
    """Whether opaque quantities are at most a common factor, once like terms have cancelled."""
    terms = [quantities.lowered(side)[0] for side in differing(goal, quantities)]
    return is_common_factor(terms, quantities)


def is_common_factor(terms: Sequence[Term], quantities: Quantities) -> bool:
    """Whether the ratio of two sides is free of their opaque quantities."""
    present = quantities.of(*terms)
    opaque = [
        {name for name in t.variables if _is_opaque(name, quantities, present)} for t in terms
    ]
    if opaque[0] != opaque[1] or not opaque[0]:
        return opaque[0] == opaque[1]
    random = np.random.default_rng(0)
    names = sorted(terms[0].variables | terms[1].variables)
    first = {name: np.exp(random.normal(0, 1, 40)) for name in names}
    second = first | {name: np.exp(random.normal(0, 1, 40)) for name in sorted(opaque[0])}
    with np.errstate(all="ignore"):
        a, b = (evaluate(terms[0], at) / evaluate(terms[1], at) for at in (first, second))
    defined = np.isfinite(a) & np.isfinite(b)
    return bool(defined.any() and np.allclose(a[defined], b[defined], rtol=1e-7, atol=0))


def differs_by_a_factor(goal: Expr, quantities: Quantities) -> bool:
    """Whether the difference of the sides is a plain term times one product of opaque ones."""
    gap = quantities.algebra.normal(minus(*goal.args))
    products = {
        (frozenset(p for p in m.powers if any(q.op != "name" for q in p[0].quantities())), m.word)
        for m in gap
    }
    bases = (base for powers, _ in products for base, _ in powers)
    return len(products) == 1 and not any(base.is_arithmetic for base in bases)


def self_contained(goal: Expr, givens: Sequence[Given], quantities: Quantities) -> Expr | None:
    """The step with definitions put in, if it can only be meant as algebra on what it shows.

    A name on one side only is usually tied to the others by something that we did not pick up.
    """
    shapes = {quantities.algebra.shape(side) for side in goal.args if any(side.quantities())}
    if len(shapes) > 1:  # Either the step or our reading of it mixes numbers and vectors.
        return None
    for version in unfolded(goal, givens):
        with suppress(*UNUSABLE):
            plain = needs_no_opaque_values(version, quantities)
            if plain and _is_balanced(version, givens, quantities):
                return version
    return None


def stems(expr: Expr) -> set[str]:
    return {part.stem for part in expr.operands() if part.op in ("name", "call", "raw")} - {""}


def sets_a_limit(given: Given) -> bool:
    """A condition does, and so does a reason such as "since η <= 1/L"."""
    relation = given.relation
    if relation.op == "integer" or any(side.value in (0, 1) for side in relation.args):
        return False
    return given.origin in ("condition", "directive") or given.is_reason


def between_bounds(problem: Problem) -> Expr | None:
    """If the step draws `L <= B` from `L <= A`, the relation `A <= B` that this takes."""
    goal = problem.goal
    for earlier in problem.follows:
        same_way = earlier.op == "=" or earlier.op[0] == goal.op[0]
        if goal.op != "!=" and same_way and earlier.args[0] == goal.args[0]:
            return make(goal.op[0] + "=" * (goal.op != "="), earlier.args[1], goal.args[1])
    return None


def is_rearrangement(problem: Problem, quantities: Quantities) -> bool:
    """Whether the step has the very names of one that it is said to restate, and nothing opaque."""
    own, *earlier = (quantities.lowered(e)[0].variables for e in (problem.goal, *problem.follows))
    plain = not any(map(quantities.is_opaque, own))
    return problem.rearranged and plain and own in earlier


def _is_balanced(goal: Expr, givens: Sequence[Given], quantities: Quantities) -> bool:
    left, right = ({*quantities.of(quantities.lowered(side)[0])} for side in goal.args)
    if goal.op == "=" or left == right:
        return left == right or _has_pair_of_forms(goal, left, right)
    limits = [set(given.relation.quantities()) for given in givens if sets_a_limit(given)]
    limited = set[Expr]().union(*(names for names in limits if names <= left | right))
    return left ^ right <= limited | _ranging(goal, givens)


def _ranging(goal: Expr, givens: Sequence[Given]) -> set[Expr]:
    """The names that the step has twice, and that the paper gives a whole range."""
    stated = [given for given in givens if given.origin in ("condition", "directive")]
    orders = ordered(given.relation for given in stated)
    floored = {high for low, high in orders if not any(low.quantities())}
    capped = {low for low, high in orders if not any(high.quantities())}
    general = DUMMIES.union(*(given.general for given in stated))
    found = (floored & capped) | {name for name in floored | capped if name.text in general}
    return {name for name in found if name.op == "name" and list(goal.quantities()).count(name) > 1}


def ordered(relations: Iterable[Expr]) -> list[tuple[Expr, ...]]:
    """The smaller and the larger side of each inequality."""
    return [r.args if r.op[0] == "<" else r.args[::-1] for r in relations if r.op[0] in "<>"]


def _has_pair_of_forms(goal: Expr, left: set[Expr], right: set[Expr]) -> bool:
    """Whether the names that one side lacks cancel in the other, as n does in (1/n)·n·C."""
    small, large = sorted((left, right), key=len)
    side = goal.args[len(right) > len(left)]
    repeated = [q for q in large - small if list(side.quantities()).count(q) > 1]
    return bool(small) and small < large and len(repeated) == len(large - small)


def _is_opaque(name: str, quantities: Quantities, present: list[Expr]) -> bool:
    """The size of a set is as good as a plain name, and so is x^t where no other x occurs."""
    expr = quantities.exprs[name]
    if expr.op == "name" and quantities.is_opaque(name):
        return any(other != expr and expr.sealed & other.letters for other in present)
    return expr.op != "name" and not (expr.op == "size" and expr.args[0].op == "name")


def differing(goal: Expr, quantities: Quantities) -> list[Expr]:
    left, right = (quantities.algebra.normal(side) for side in goal.args)
    return [
        polys.to_expr({m: w for m, w in side.items() if other.get(m) != w})
        for side, other in ((left, right), (right, left))
    ]


def unfolded(goal: Expr, givens: Sequence[Given]) -> Iterator[Expr]:
    """The step, and what it becomes as names on one side only give way to their definitions."""
    yield goal
    if any(part.op == "inner" or part.op == "transpose" for part in goal.walk()):
        yield (goal := with_squares_expanded(goal))
    rules = [given for given in givens if is_rule(given)]
    for _ in range(4):
        left, right = (set(side.quantities()) for side in goal.args)
        changes = (rule for rule in rules if any(rewritten(q, rule) != q for q in left ^ right))
        if (rule := next(changes, None)) is None:
            return
        rules.remove(rule)
        yield (goal := goal.map(partial(rewritten, rule=rule)))
