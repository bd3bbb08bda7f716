"""A counterexample that the kernel has confirmed, with what an author needs to judge it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from symbounds.kernel.context import Context
from symbounds.kernel.terms import Rejected
from symbounds.papers.reading.expressions import Expr
from symbounds.papers.reasoning import excuses, screening
from symbounds.papers.reasoning.candidates import UNUSABLE, Rank
from symbounds.papers.reasoning.problems import Given, Problem
from symbounds.papers.reasoning.search import Search
from symbounds.papers.reasoning.warning import stems
from symbounds.papers.verdicts import Hypothesis

_SECONDS = 0.7


@dataclass(frozen=True)
class Point:
    values: Mapping[str, str]
    met: tuple[Hypothesis, ...]  # the givens that the author would look for
    notes: tuple[str, ...]
    excuse: str = ""  # a condition that would seem to rule out every such point
    is_plain: bool = True  # It needs no values for vectors or sequences.

    @property
    def where(self) -> str:
        values = ", ".join(f"{name} = {value}" for name, value in self.values.items())
        return values and f" at {values}"

    def after(self, note: str) -> Point:
        return replace(self, notes=(note, *self.notes))


def against(
    versions: list[Expr],
    givens: list[Given],
    problem: Problem,
    search: Search,
    needs_steps: bool = False,
) -> Point | None:
    """A point that breaks the last version of a relation, if all of them are refuted."""
    for relation in dict.fromkeys(versions):
        term, _, candidates = search.pool(relation, givens)
        terms = [candidate.term for candidate in candidates]
        if screening.verdict(term, terms) == "plausible":
            return None
        outcome = search.selector.decide(term, terms, _SECONDS)
        if not (outcome or outcome.point or needs_steps):  # Earlier steps can be hard to meet.
            candidates = [candidate for candidate in candidates if candidate.rank < Rank.STEP]
            terms = [candidate.term for candidate in candidates]
            outcome = search.selector.decide(term, terms)
        if outcome.verdict != "refuted":
            return None
    tried = [given for candidate in candidates for given in candidate.support.givens]
    point = {name: value for name, value in (outcome.point or {}).items() if name in term.variables}
    return Point(
        search.quantities.described(point),
        bearing(tried, relation, search, needs_steps),
        tuple(outcome.details()[1:]),
        excuses.find(term, terms, problem, search.quantities),
    )


def bearing(
    met: Sequence[Given], goal: Expr, search: Search, every_step: bool = False
) -> tuple[Hypothesis, ...]:
    """Of the givens that a counterexample meets, those that the author would look for."""
    names = stems(goal)
    for given in [given for given in met if given.relation.op == "="] * 2:
        left, right = map(stems, given.relation.args)
        if left and left <= names and (given.origin != "step" or not given.relation.args[0].args):
            names |= right
    listed = []
    for given in dict.fromkeys(met):
        own = stems(given.relation)
        if given.origin == "step" and not every_step:
            is_listed = own <= names and any(not side.is_arithmetic for side in given.relation.args)
        else:
            is_listed = bool(own & names)
        listed += [given] * is_listed
    return tuple(dict.fromkeys(given.hypothesis for given in _not_implied(listed, search)))


def _not_implied(givens: list[Given], search: Search) -> Iterator[Given]:
    """Without a suggestion that says less than the other givens."""
    terms = {}
    for given in givens:
        with suppress(*UNUSABLE):
            terms[given] = search.quantities.lowered(given.relation)[0]
    for given in givens:
        if given.origin == "suggested" and given in terms:
            others = (t for g, t in terms.items() if g != given and len(t.variables) == 1)
            with suppress(Rejected):
                if Context().assume(*others).shows(terms[given]):
                    del terms[given]
                    continue
        yield given
