"""Looks for a plain condition, such as d < n, that the author may have had in mind.

Such a condition is often said in words, or pages away. It only ever holds a warning back, so
floating point may choose it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from symbounds.kernel.terms import Term, apply, number
from symbounds.papers.reading.expressions import ZERO, Expr, make
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import screening
from symbounds.papers.reasoning.problems import Problem
from symbounds.papers.reasoning.quantities import Quantities
from symbounds.papers.reasoning.suggestions import COUNTS, RATES, SMALL
from symbounds.papers.reasoning.warning import DUMMIES, ordered

_STEP_SIZES = ("eta", "alpha", "gamma", "lamda", "epsilon")
_MOST = 60


def find(goal: Term, met: Sequence[Term], problem: Problem, quantities: Quantities) -> str:
    """The words for a condition under which a relation seems to hold, if there is one."""
    if _holds_in_bits(goal, met):
        return "logarithms to base 2"
    if goal.op in ("=", "!="):
        return ""
    names = [q for q in quantities.of(goal) if q.op in ("name", "size")]
    reverse = apply(">=" if goal.op[0] == "<" else "<=", *goal.args)
    for words, condition in islice(_conditions(names, problem), _MOST):
        terms = [*met, quantities.lowered(condition)[0]]
        # It must hold with room to spare somewhere, and not just because both sides underflow.
        if [screening.verdict(t, terms) for t in (goal, reverse)] == ["plausible", "broken"]:
            return words
    return ""


def _holds_in_bits(goal: Term, met: Sequence[Term]) -> bool:
    def in_bits(term: Term) -> Term:
        op = "log2" if term.op == "log" else term.op
        return apply(op, *map(in_bits, term.args)) if term.args else term

    parts = [part for term in (goal, *met) for part in term.subterms()]
    if not any(part.op == "^" and part.args[0] is number(2) for part in parts):
        return False
    return screening.verdict(in_bits(goal), list(map(in_bits, met))) == "plausible"


def _conditions(names: list[Expr], problem: Problem) -> Iterator[tuple[str, Expr]]:
    """Each is strict, so that it cannot be met just where a stated one ends."""
    stated = [g.relation for g in problem.givens if g.origin in ("condition", "directive")]
    settled = problem.any_sign | (DUMMIES & frozenset().union(*(r.letters for r in stated)))
    settled = settled.union(*(g.general for g in problem.givens if g.origin == "condition"))
    names = [name for name in names if name.text not in settled]
    orders = ordered(stated)
    ties = (pair for pair in orders if all(any(side.quantities()) for side in pair))
    tied = {quantity for pair in ties for side in pair for quantity in side.quantities()}
    free = [name for name in names if name not in tied]
    uncapped = [name for name in free if all(name != low for low, _ in orders)]
    unfloored = [name for name in free if all(name != b or a == ZERO for a, b in orders)]
    simple = [make("<", name, 1) for name in uncapped] + [make(">", name, 1) for name in unfloored]
    simple += (make("<", *pair) for pair in permutations(free, 2))
    rates = [name for name in uncapped if _letter(name) in _STEP_SIZES]
    products = [make("*", rate, name) for rate in rates for name in names if name != rate]
    simple += (make("<", both, 1) for both in products)
    yield from ((show(make(c.op + "=", *c.args)), c) for c in simple)
    small = [name for name in uncapped if _letter(name) in SMALL + RATES]
    large = [name for name in unfloored if _letter(name) in (*COUNTS, "t") or name.op == "size"]
    for part in small + products:
        yield f"a small {show(part)}", make("<", make("*", 10, part), 1)
    for part in large:
        others = make("+", 1, 1, *(make("abs", name) for name in names if name != part))
        for least in (10, 1000, make("^", others, 4)):
            yield f"a large {show(part)}", make(">", part, least)


def _letter(name: Expr) -> str:
    return name.text.split("_")[0]
