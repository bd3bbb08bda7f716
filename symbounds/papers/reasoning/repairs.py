"""Looks for one small change that turns a step which has no proof into one which has."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from symbounds.kernel.terms import Term
from symbounds.papers.reading.expressions import Expr, make, minus
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import edits, screening
from symbounds.papers.reasoning.candidates import UNUSABLE, Candidate, Support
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
        givens = [
            g for g in self.support.givens if (g.origin, g.relation.op) != ("suggested", "!=")
        ]
        used = [given.hypothesis.text for given in givens] + [p.text for p in self.support.provisos]
        what = "the reverse inequality" if self.is_reversal else show(self.relation)
        return f"proved instead: {what}" + f", given {', '.join(dict.fromkeys(used))}" * bool(used)

    @property
    def has_a_reason(self) -> bool:
        """Whether the paper has tied names together in just the way that it needs."""
        stated = (g.relation for g in self.support.givens if g.origin != "suggested")
        return any(all(any(side.quantities()) for side in relation.args) for relation in stated)


def find(goal: Expr, givens: Sequence[Given], search: Search) -> Repair | None:
    with suppress(*UNUSABLE):
        if goal.op in FLIPPED:
            reverse = make(FLIPPED[goal.op][0] + "=", *goal.args)
            if (support := search.prove(reverse, givens)) is not None:
                repair = Repair(reverse, support, is_reversal=True)
                return None if _is_idle(reverse, support, search) else repair
        for relation, is_bold in islice(_hopeful(goal, givens, search), _TRIED * (goal.op != "!=")):
            if (support := search.prove(relation, givens)) is not None:
                repair = Repair(relation, support, is_reversal=False)
                if _is_idle(relation, support, search):
                    return None
                if goal.op == "=" or not is_bold or repair.has_a_reason:
                    return repair
    return None


def _is_idle(relation: Expr, support: Support, search: Search) -> bool:
    """Whether a change only leads back to what the paper has said, or its hypotheses clash."""
    op, sides = relation.op, relation.args
    forms = {(op[0], sides), (FLIPPED.get(op, op)[0], sides[::-1])}
    used = [given.relation for given in support.givens]
    if any((other.op[0], other.args) in forms for other in used):
        return True
    used += (proviso.relation for proviso in support.provisos if proviso.relation)
    terms = [search.quantities.lowered(other)[0] for other in used]
    return bool(terms) and screening.verdict(terms[0], terms) == "unmet"


def _hopeful(goal: Expr, givens: Sequence[Given], search: Search) -> Iterator[tuple[Expr, bool]]:
    """The changes that floating point does not break, and whether each is more than a constant."""
    # Squared norms and inner products are compared multiplied out.
    form = with_squares_expanded if _mixes_squares(goal) else lambda relation: relation
    step, _, nearby = search.pool(form(goal), givens)
    changed = _changes(goal, _is_tied_down(step, nearby, search))
    known = set(search.quantities.exprs)
    groups: dict[frozenset[str], dict[Term, Expr]] = {}
    for relation in changed:
        with suppress(*UNUSABLE):
            term = search.quantities.lowered(form(relation))[0]
            if term.variables <= known and not _is_a_reordering(relation):
                groups.setdefault(term.variables, {}).setdefault(term, relation)
    for names, group in groups.items():
        if search.selector.is_late:
            return
        first = form(next(iter(group.values())))
        candidates = nearby if names == step.variables else search.pool(first, givens)[2]
        for relation in map(group.__getitem__, hopeful(step, list(group), candidates)):
            if not _only_adds(relation, search):
                yield relation, changed[relation]


def _changes(goal: Expr, is_tied_down: bool) -> dict[Expr, bool]:
    mild = list(islice(edits.retyped(goal), _MOST))
    if not is_tied_down and goal.op == "=":  # The loose term may cancel, or become another.
        return dict.fromkeys(mild, False)
    if not is_tied_down:  # Only a change inside an opaque term can help, by making it another.
        own = set(goal.quantities())
        kinds = [quantity.op for quantity in own if quantity.op != "name"]
        has_twins = len(set(kinds)) < len(kinds)
        return {new: False for new in mild if has_twins and set(new.quantities()) != own}
    changed = dict.fromkeys([*mild, *islice(edits.rescaled(goal), _MOST)], False)
    return changed | {new: new not in changed for new in islice(edits.reshaped(goal), _MOST)}


def _is_tied_down(step: Term, nearby: Sequence[Candidate], search: Search) -> bool:
    """Whether each opaque quantity is on both sides, or in a relation with something else."""
    left, right = (side.variables for side in step.args)
    free = (left ^ right).difference(*(c.term.variables for c in nearby if not c.is_bound))
    return not any(map(search.quantities.is_opaque, free))


def _is_a_reordering(relation: Expr) -> bool:
    left, right = (side.args if side.op in ("*", "times") else [side] for side in relation.args)
    return Counter(left) == Counter(right)


def _mixes_squares(goal: Expr) -> bool:
    squares = [part for part in goal.walk() if part.op == "norm"]
    has_inner = any(part.op in ("inner", "transpose") for part in goal.walk())
    return bool(squares) and (has_inner or goal.op == "=" or len(set(squares)) > 2)


def _only_adds(relation: Expr, search: Search) -> bool:
    """Whether the larger side is the smaller and some more terms, which says nothing."""
    gap = search.algebra.normal(minus(*relation.args))
    return relation.op != "=" and len({weight > 0 for weight in gap.values()}) == 1
