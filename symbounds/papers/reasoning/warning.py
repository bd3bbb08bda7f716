"""Decides whether a counterexample says something about the step, or only about what we missed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations

import numpy as np

from symbounds.kernel.terms import Term
from symbounds.papers.reading.expressions import BINDERS, INFINITY, Expr, make, minus, name
from symbounds.papers.reasoning import polynomials as polys
from symbounds.papers.reasoning.candidates import UNUSABLE
from symbounds.papers.reasoning.facts import with_squares_expanded
from symbounds.papers.reasoning.problems import Given, Problem
from symbounds.papers.reasoning.quantities import Quantities
from symbounds.papers.reasoning.repairs import FLIPPED, Repair
from symbounds.papers.reasoning.rewriting import is_rule, rewritten
from symbounds.papers.reasoning.screening import evaluate

_CONCRETE = ("name", "norm", "inner", "transpose", "trace", "range", "size")
_STRUCTURE = re.compile(  # Words that give vectors or sequences a property, or cite a reason.
    r"orthog|orthon|perp|pythag|project|\bunit|normali[sz]|idempot|eigen|simplex|sphere|\bball"
    r"|monoton|creasing|sorted|ordered|distribution|probabilit|weight|\bmean|averag|cent(?:er|r)"
    r"|rademacher|\bsigns?\b|binary|boolean|indicator|spars|support|disjoint|minimi|maximi|optimal"
    r"|\\ref|citation|lemma|theorem|assum|hypothes|by (?:the )?(?:construction|definition|choice)",
    re.IGNORECASE,
)
_TIE = re.compile(
    r"\bequality|unique|converse|other direction|reverse|tight|only if", re.IGNORECASE
)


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


def is_concrete_algebra(
    goal: Expr, givens: Sequence[Given], problem: Problem, quantities: Quantities
) -> bool:
    """Whether a step on norms, inner products or finite sums can only be meant for all of them."""
    parts = list(goal.operands())
    if not any(part.op in (*_CONCRETE, *BINDERS) and part.op != "name" for part in parts):
        return goal != problem.goal and self_contained(goal, givens, quantities) == goal
    by_stem = goal.op == "=" and any(part.op == "sum" for part in parts)  # It may telescope.
    left, right = (_members(side, by_stem) for side in goal.args)
    fixed = {end for part in parts if part.op == "range" for end in _members(part, False)}
    if (left | right) - fixed and is_explained(problem) and _has_free_arrays(goal, quantities):
        return False
    summed = frozenset(part.bound for part in parts if part.bound)
    limits = [_members(given.relation, False, summed) for given in givens if _sets_a_limit(given)]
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


def is_explained(problem: Problem) -> bool:
    """Whether the prose may give the step a reason that no formula shows."""
    unread = not problem.restricted.isdisjoint(problem.goal.letters)
    return unread or bool(_STRUCTURE.search(problem.words))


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


def is_near_miss(problem: Problem, repair: Repair) -> bool:
    """Not if the change only leads back to something that the paper has said."""
    op, sides = repair.relation.op, repair.relation.args
    forms = {(op[0], sides), (FLIPPED.get(op, op)[0], sides[::-1])}
    said = (given.relation for given in repair.support.givens)
    return not any((relation.op[0], relation.args) in forms for relation in said)


def is_convincing(problem: Problem, repair: Repair) -> bool:
    """Whether a slip is the likeliest reason why the repair is proved and the step is not."""
    origins = {given.origin for given in repair.support.givens}
    if not all(any(side.quantities()) for side in problem.goal.args) and (
        "suggested" in origins or not origins
    ):
        return False  # As in "so ‖x‖ <= 0", or where a sign that we suggest is the wrong one.
    if repair.is_reversal:
        return not _TIE.search(problem.words)
    return problem.goal.op == "=" or (problem.may_warn and not is_explained(problem))


def is_unknown(part: Expr) -> bool:
    """Whether no concrete vectors and sequences would give it a value."""
    if part.op in BINDERS:
        domain = part.args[0]
        counted = domain == Expr("raw") or (domain.op == "range" and INFINITY not in domain.walk())
        return not (counted and part.bound and part.op in ("sum", "prod", "sup", "inf"))
    return not (part.is_arithmetic or part.op in _CONCRETE or part == Expr("raw"))


def stems(expr: Expr) -> set[str]:
    return {part.stem for part in expr.operands() if part.op in ("name", "call", "raw")} - {""}


def _letter(named: Expr) -> str:
    return re.split("[_^]", named.text)[0]


def _has_free_arrays(goal: Expr, quantities: Quantities) -> bool:
    names = (part for part in goal.operands() if part.op == "name")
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


def _sets_a_limit(given: Given) -> bool:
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
    limits = [set(given.relation.quantities()) for given in givens if _sets_a_limit(given)]
    limited = set[Expr]().union(*(names for names in limits if names <= left | right))
    return left ^ right <= limited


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
