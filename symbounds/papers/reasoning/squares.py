"""Multiplies out the squares of Euclidean norms, in a step and in its hypotheses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reasoning.algebra import Algebra, Proviso
from symbounds.papers.reasoning.candidates import Support
from symbounds.papers.reasoning.norms import EUCLIDEAN
from symbounds.papers.reasoning.problems import Given
from symbounds.papers.reasoning.ranges import Within
from symbounds.papers.reasoning.rewriting import is_rule, rewritten_if

_SQUARABLE = (("", "vector"), ("2", "vector"), ("F", "matrix"))
_OPENED = ("sum", "mean")


def forms(
    goal: Expr, givens: Sequence[Given], algebra: Algebra
) -> Iterator[tuple[Expr, list[Given], Support]]:
    """Goals and hypotheses that say the same, and what that rests on."""
    if not any(_is_square(part, algebra) for part in goal.operands()):
        return
    every = [goal, *(given.relation for given in givens)]
    is_plain = any(_is_unnamed(part, algebra) for part in goal.operands())
    support = Support(provisos=(Proviso(EUCLIDEAN),) * is_plain)
    new, *relations = (_expanded(relation, algebra, is_plain) for relation in every)
    usable = [replace(g, relation=r) for g, r in zip(givens, relations, strict=True)]
    if new != goal:
        yield new, usable, support
    unfolded = goal
    for given in (given for given in givens if given.origin != "step" and is_rule(given)):
        left = given.relation.args[0]
        if left.op == "name" and algebra.shape(left) != "scalar":
            # Only this member of a sequence: the next would unfold the one before.
            changed, needs = rewritten_if(unfolded, replace(given, parameters=frozenset()))
            if changed != unfolded:
                unfolded = changed
                support += Support((given,), Within.all_of(needs))
    if unfolded != goal:
        yield _expanded(unfolded, algebra, is_plain), usable, support


def with_squares_expanded(expr: Expr) -> Expr:
    """With ⟨u, u⟩ for ‖u‖², which takes a norm without a subscript to be Euclidean."""
    is_square = expr.op == "^" and expr.args[1].value == 2
    if is_square and expr.args[0].op == "norm" and expr.args[0].text in ("", "2", "F"):
        return make("inner", *expr.args[0].args * 2)
    return expr.map(with_squares_expanded) if expr.is_arithmetic else expr


def _is_unnamed(part: Expr, algebra: Algebra) -> bool:
    return part.op == "norm" and not part.text and algebra.shape(part.args[0]) == "vector"


def _is_square(part: Expr, algebra: Algebra) -> bool:
    if part.op != "^" or part.args[1].value != 2 or (norm := part.args[0]).op != "norm":
        return False
    return (norm.text, algebra.shape(norm.args[0])) in _SQUARABLE


def _expanded(expr: Expr, algebra: Algebra, is_plain: bool) -> Expr:
    """With ⟨u, u⟩ for ‖u‖². If `is_plain`, a norm without a subscript is taken for the 2-norm."""
    if _is_square(expr, algebra) and (is_plain or expr.args[0].text):
        return make("inner", *expr.args[0].args * 2)
    if is_plain and _is_unnamed(expr, algebra):
        return replace(expr, text="2")
    if expr.is_arithmetic or expr.op in _OPENED:
        return expr.map(lambda part: _expanded(part, algebra, is_plain))
    return expr
