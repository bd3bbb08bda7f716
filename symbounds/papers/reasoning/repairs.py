"""Looks for one small change that turns a step which has no proof into one which has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from symbounds.kernel.terms import Term
from symbounds.papers.reading.expressions import Expr, make, minus
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import edits
from symbounds.papers.reasoning.candidates import UNUSABLE, Support
from symbounds.papers.reasoning.problems import Given
from symbounds.papers.reasoning.search import Search
from symbounds.papers.reasoning.selecting import hopeful
from symbounds.papers.reasoning.squares import with_squares_expanded

FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_MOST = 50  # changes of each kind that are looked at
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
        return f"what can be proved is {what}" + f", given {used}" * bool(used)

    @property
    def has_a_reason(self) -> bool:
        """Whether the paper has tied names together in just the way that it needs."""
        stated = (g.relation for g in self.support.givens if g.origin != "suggested")
        return any(all(any(side.quantities()) for side in relation.args) for relation in stated)


def find(goal: Expr, givens: Sequence[Given], search: Search) -> Repair | None:
    if goal.op in FLIPPED:
        reverse = make(FLIPPED[goal.op][0] + "=", *goal.args)
        if (support := search.prove(reverse, givens)) is not None:
            return None if _recalls(reverse, support) else Repair(reverse, support, True)
    with suppress(*UNUSABLE):
        for relation, is_bold in islice(_hopeful(goal, givens, search), _TRIED * (goal.op != "!=")):
            if (support := search.prove(relation, givens)) is not None:
                repair = Repair(relation, support, is_reversal=False)
                if _recalls(relation, support):
                    return None
                if goal.op == "=" or not is_bold or repair.has_a_reason:
                    return repair
    return None


def _recalls(relation: Expr, support: Support) -> bool:
    """Whether a change just leads back to something that the paper has said."""
    op, sides = relation.op, relation.args
    forms = {(op[0], sides), (FLIPPED.get(op, op)[0], sides[::-1])}
    return any((given.relation.op[0], given.relation.args) in forms for given in support.givens)


def _hopeful(goal: Expr, givens: Sequence[Given], search: Search) -> Iterator[tuple[Expr, bool]]:
    """The changes that floating point does not break, and whether each is more than a constant."""
    changed = dict.fromkeys(islice(edits.retyped(goal), _MOST), False)
    if _is_tied_down(goal, givens, search):
        changed |= dict.fromkeys(islice(edits.rescaled(goal), _MOST), False)
        changed |= dict.fromkeys(islice(edits.reshaped(goal), _MOST), True) | changed
    # Squared norms and inner products are compared multiplied out.
    form = with_squares_expanded if _mixes_squares(goal) else lambda relation: relation
    step = search.quantities.lowered(form(goal))[0]
    known = set(search.quantities.exprs)
    groups: dict[frozenset[str], dict[Term, Expr]] = {}
    for relation in changed:
        with suppress(*UNUSABLE):
            term = search.quantities.lowered(form(relation))[0]
            if term.variables <= known and len(set(relation.args)) == 2:
                groups.setdefault(term.variables, {}).setdefault(term, relation)
    for group in groups.values():
        if search.selector.is_late:
            return
        candidates = search.pool(form(next(iter(group.values()))), givens)[2]
        for relation in map(group.__getitem__, hopeful(step, list(group), candidates)):
            if not _only_adds(relation, search):
                yield relation, changed[relation]


def _mixes_squares(goal: Expr) -> bool:
    squares = [part for part in goal.walk() if part.op == "norm"]
    has_inner = any(part.op in ("inner", "transpose") for part in goal.walk())
    return bool(squares) and (has_inner or goal.op == "=" or len(set(squares)) > 2)


def _only_adds(relation: Expr, search: Search) -> bool:
    """Whether the larger side is the smaller and some more terms, which says nothing."""
    gap = search.algebra.normal(minus(*relation.args))
    return relation.op != "=" and len({weight > 0 for weight in gap.values()}) == 1


def _is_tied_down(goal: Expr, givens: Sequence[Given], search: Search) -> bool:
    """Whether each opaque quantity is on both sides, or in a relation with something else."""
    term, _, candidates = search.pool(goal, givens)
    left, right = (side.variables for side in term.args)
    free = (left ^ right).difference(*(c.term.variables for c in candidates if not c.is_bound))
    return not any(map(search.quantities.is_opaque, free))
