"""Gathers what might help to prove one relation, as relations between real variables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache

from symbounds.kernel.terms import Term
from symbounds.papers.reading.expressions import LINEAR, Entangled, Expr, make
from symbounds.papers.reasoning import facts
from symbounds.papers.reasoning.algebra import Proviso
from symbounds.papers.reasoning.polynomials import TooLarge
from symbounds.papers.reasoning.problems import Fact, Given
from symbounds.papers.reasoning.quantities import Quantities
from symbounds.papers.reasoning.ranges import Within
from symbounds.papers.reasoning.rewriting import is_idle, is_recurrence, is_rule, rewritten_if

_MOST, _UNFOLDINGS, _LONGEST = 22, 16, 600  # candidates; quantities; characters of a term's code
UNUSABLE = (TooLarge, Entangled, ZeroDivisionError)


class Rank(IntEnum):
    """Of two candidates that would each do, the lower is kept."""

    DIRECTIVE = 0
    FACT = 1
    CONDITION = 2
    SUGGESTION = 3
    DEFINITION = 4
    STEP = 5


_RANKS = {"directive": Rank.DIRECTIVE, "condition": Rank.CONDITION, "step": Rank.STEP}
_RANKS |= {"definition": Rank.DEFINITION, "suggested": Rank.SUGGESTION}


@dataclass(frozen=True)
class Support:
    """What a relation rests on."""

    givens: tuple[Given, ...] = ()
    provisos: tuple[Proviso, ...] = ()
    titles: tuple[str, ...] = ()  # of textbook facts

    def __add__(self, other: Support) -> Support:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Support(*(tuple(dict.fromkeys(a + b)) for a, b in pairs))

    @property
    def notes(self) -> tuple[str, ...]:
        return (f"by {', '.join(self.titles)}",) if self.titles else ()

    @property
    def is_free(self) -> bool:
        return not self.provisos and all(given.origin == "directive" for given in self.givens)


@dataclass(frozen=True)
class Candidate:
    term: Term
    rank: Rank
    support: Support = Support()

    @property
    def is_bound(self) -> bool:
        """Whether it only limits the range of one variable."""
        return len(self.term.variables) == 1 and self.term.op != "="


class Gatherer:
    def __init__(self, quantities: Quantities) -> None:
        self.quantities, self.algebra = quantities, quantities.algebra
        self._rewritten = cache(rewritten_if)
        self._rule = cache(self._as_rule)

    def candidates(
        self, goal: Expr, term: Term, givens: Sequence[Given], more: Iterable[Candidate] = ()
    ) -> list[Candidate]:
        """Those that bear on `goal`, whose term is `term`; the nearest to it first."""
        stated = [*more, *(found for given in givens for found in self.given(given))]
        unfolded = self.unfoldings(goal, term, givens)
        own = self.quantities.of(term, *(candidate.term for candidate in unfolded))
        near = [c.term for c in stated if self._is_close(c.term, own)]
        others = self.quantities.of(*near[:10])
        known = [c for fact in self._facts(own, others) for c in self.fact(fact)]
        # A sum of squares keeps its sign when it is multiplied out.
        written = (q for q in goal.quantities() if q.op in LINEAR and q not in own)
        known += [
            c for q in written for f in facts.signs(q, (), self.algebra) for c in self.fact(f)
        ]
        pool = list({c.term: c for c in reversed([*stated, *unfolded, *known])}.values())[::-1]
        signs = self.signs(term, *(candidate.term for candidate in pool))
        return _bearing_on(term, signs + pool)

    def given(self, given: Given) -> Iterator[Candidate]:
        rank = Rank.DIRECTIVE if given.required else _RANKS[given.origin]
        return self._candidate(given.relation, rank, Support((given,), Within.all_of(given.within)))

    def fact(self, fact: Fact) -> Iterator[Candidate]:
        provisos = (Proviso(fact.proviso),) * bool(fact.proviso)
        provisos += tuple(map(Proviso.of, fact.needs))
        support = Support((), provisos, (fact.title,) if fact.title else ())
        return self._candidate(fact.relation, Rank.FACT, support)

    def signs(self, *terms: Term) -> list[Candidate]:
        every = self.quantities.of(*terms)
        found = (fact for quantity in every for fact in facts.signs(quantity, every, self.algebra))
        return [candidate for fact in found for candidate in self.fact(fact)]

    def _facts(self, own: list[Expr], others: list[Expr]) -> list[Fact]:
        found: list[Fact] = []
        with suppress(*UNUSABLE):
            for fact in facts.about(own, others, self.algebra):
                found.append(fact)
        return found

    def _candidate(self, relation: Expr, rank: Rank, support: Support) -> Iterator[Candidate]:
        try:
            term, provisos = self.quantities.lowered(relation)
        except UNUSABLE:
            return
        is_empty = len(set(term.args)) < len(term.args) or not term.variables
        if rank == Rank.DIRECTIVE or not (is_empty or len(term.code) > _LONGEST):
            support += Support(provisos=provisos)
            free = rank > Rank.FACT or support.is_free
            yield Candidate(term, rank if free else Rank.SUGGESTION, support)

    def _is_close(self, term: Term, own: list[Expr]) -> bool:
        return any(q in own and q.op != "name" for q in self.quantities.of(term)) or (
            len(term.variables) <= 2
        )

    def _as_rule(self, given: Given) -> Given | None:
        """An equation with its left side in normal form, if it can rewrite."""
        with suppress(*UNUSABLE):
            if is_rule(given):
                left, right = given.relation.args
                tidy = left if left.is_arithmetic else self.algebra.tidy(left)
                rule = replace(given, relation=make("=", tidy, right))
                return rule if tidy.op == left.op else given
        return None

    def unfoldings(self, goal: Expr, term: Term, givens: Sequence[Given]) -> list[Candidate]:
        """Equations between a quantity and what it becomes by a definition or an earlier step."""
        usable = (given for given in givens if given.relation.op == "=")
        rules = [(g, rule) for g in usable if (rule := self._rule(g)) and not is_idle(g, goal)]
        found: list[Candidate] = []
        waiting = [*self.quantities.of(term), *(s for s in goal.args if s.op != "number")]
        previous = next((given.relation for given in givens if given.origin == "step"), None)
        if previous and len(previous.letters & goal.letters) > 1:  # The step may rewrite it.
            with suppress(*UNUSABLE):
                waiting += self.quantities.of(self.quantities.lowered(previous)[0])
        waiting = list(dict.fromkeys(waiting))
        first = len(waiting)
        for index, expr in enumerate(waiting):
            if index == _UNFOLDINGS:
                break
            for given, rule in rules:
                if index >= first and is_recurrence(given):
                    continue
                if (
                    expr in goal.args
                    and expr.is_arithmetic
                    and not rule.relation.args[0].is_arithmetic
                ):
                    continue
                new, needs = self._rewritten(expr, rule)
                if new != expr and len(new.key) < 4 * _LONGEST:
                    rank = Rank.DIRECTIVE if given.origin == "directive" else _RANKS[given.origin]
                    support = Support((given,), Within.all_of(needs))
                    for need in needs:
                        found += self._candidate(need, rank, support)
                    for candidate in self._candidate(make("=", expr, new), rank, support):
                        found.append(candidate)
                        waiting += [
                            q for q in self.quantities.of(candidate.term) if q not in waiting
                        ]
        return found


def _bearing_on(goal: Term, pool: list[Candidate]) -> list[Candidate]:
    """Without those that share nothing with the goal, or that have a variable to themselves."""
    while True:
        counts = Counter(name for candidate in pool for name in candidate.term.variables)
        counts.update(goal.variables)
        kept = [
            candidate
            for candidate in pool
            if candidate.rank == Rank.DIRECTIVE
            or all(counts[name] > 1 for name in candidate.term.variables)
        ]
        if len(kept) == len(pool):
            break
        pool = kept
    reached, chosen = set(goal.variables), list[Candidate]()
    waiting = [candidate for candidate in pool if not candidate.is_bound]
    while waiting and len(chosen) < _MOST:
        linked = [c for c in waiting if c.term.variables & reached]
        if not linked:
            break
        nearest = min(linked, key=lambda c: len(c.term.variables - reached))
        waiting.remove(nearest)
        chosen.append(nearest)
        reached |= nearest.term.variables
    return [c for c in pool if c.is_bound and c.term.variables <= reached] + chosen
