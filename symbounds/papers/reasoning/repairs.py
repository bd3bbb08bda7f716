"""Looks for one small change that turns a step which has no proof into one which has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from symbounds.kernel.terms import Term
from symbounds.papers.reading.expressions import BINDERS, ONE, Expr, make, number
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.candidates import UNUSABLE, Support
from symbounds.papers.reasoning.problems import Given
from symbounds.papers.reasoning.search import Search
from symbounds.papers.reasoning.selecting import hopeful

FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_MOST = 60  # changes that are looked at
_TRIED = 3  # of them, those that go to the prover


@dataclass(frozen=True)
class Repair:
    relation: Expr
    support: Support
    is_reversal: bool

    @property
    def note(self) -> str:
        used = ", ".join(
            [*(g.hypothesis.text for g in self.support.givens)]
            + [proviso.text for proviso in self.support.provisos]
        )
        what = "the reverse inequality" if self.is_reversal else show(self.relation)
        return f"{what} is proved" + f", given {used}" * bool(used)


def find(goal: Expr, givens: Sequence[Given], search: Search) -> Repair | None:
    if goal.op in FLIPPED:
        reverse = make(FLIPPED[goal.op][0] + "=", *goal.args)
        if (support := search.prove(reverse, givens)) is not None:
            return Repair(reverse, support, is_reversal=True)
    if goal.op == "!=":
        return None
    for relation in islice(_hopeful(goal, givens, search), _TRIED):
        if (support := search.prove(relation, givens)) is not None:
            return Repair(relation, support, is_reversal=False)
    return None


def _hopeful(goal: Expr, givens: Sequence[Given], search: Search) -> Iterator[Expr]:
    """The changes that bring in no new quantity, and that floating point does not break."""
    known = set(search.quantities.exprs)
    groups: dict[frozenset[str], dict[Term, Expr]] = {}
    for relation in islice(_changed(goal), _MOST):
        with suppress(*UNUSABLE):
            term = search.quantities.lowered(relation)[0]
            if term.variables <= known:
                groups.setdefault(term.variables, {}).setdefault(term, relation)
    for group in groups.values():
        if not search.selector.is_late:
            with suppress(*UNUSABLE):
                candidates = search.pool(next(iter(group.values())), givens)[2]
                yield from (group[term] for term in hopeful(list(group), candidates))


def _changed(goal: Expr) -> Iterator[Expr]:
    left, right = goal.args
    for sides in dict.fromkeys(
        [*((left, new) for new in _edits(right)), *((new, right) for new in _edits(left))]
        + [(left, make(op, right, 2)) for op in "*/" if any(right.quantities())]
    ):
        if sides[0] != sides[1]:
            yield make(goal.op, *sides)


def _edits(expr: Expr) -> Iterator[Expr]:
    """With another constant, sign, exponent or last index."""
    if expr.op == "number" and (value := expr.value) and value.denominator == 1:
        values = dict.fromkeys([value - 1, value + 1, value * 2, value / 2])
        yield from (number(new) for new in values if new and new.denominator == 1)
    elif expr.op == "neg":
        yield expr.args[0]
    elif expr.op == "name":
        for script in expr.args if len(expr.args) == 1 else ():
            if script.is_letter and script.text in "nNTK":
                yield replace(expr, args=(make("+", script, ONE),))
            elif script.op == "+" and script.args[1:] == (ONE,):
                yield replace(expr, args=script.args[:1])
        return
    for index, arg in enumerate(expr.args):
        if index == 0 and expr.op in (*BINDERS, "call"):
            continue
        others = list(_edits(arg))
        if (expr.op == "+" and index and arg.op != "neg") or (expr.op == "exp" and arg.op != "neg"):
            others.append(make("neg", arg))
        if arg.op == "norm" and expr.op != "^":
            others.append(make("^", arg, 2))
        for new in others:
            yield replace(expr, args=(*expr.args[:index], new, *expr.args[index + 1 :]))
