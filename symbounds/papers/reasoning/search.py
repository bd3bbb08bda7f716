"""Looks for a proof of one relation: as it stands, or term by term."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from symbounds.kernel.context import Context
from symbounds.kernel.terms import Rejected, Term
from symbounds.papers.reading.expressions import INFINITY, Entangled, Expr, make, name
from symbounds.papers.reasoning import comparing, ranges, squares, suggestions
from symbounds.papers.reasoning.algebra import Algebra, Proviso
from symbounds.papers.reasoning.binders import of_limits
from symbounds.papers.reasoning.candidates import UNUSABLE, Candidate, Gatherer, Rank, Support
from symbounds.papers.reasoning.comparing import Opening
from symbounds.papers.reasoning.dependence import Dependence, running_letters
from symbounds.papers.reasoning.facts import in_range
from symbounds.papers.reasoning.norms import EUCLIDEAN
from symbounds.papers.reasoning.problems import Fact, Given, Problem
from symbounds.papers.reasoning.quantities import Quantities
from symbounds.papers.reasoning.rewriting import is_indexed_by
from symbounds.papers.reasoning.selecting import Selector
from symbounds.papers.reasoning.series import Series

_DEPTH = 4


class Search:
    def __init__(
        self, problem: Problem, assuming: bool, quantities: Quantities | None = None
    ) -> None:
        """With `assuming`, terms may be taken to be defined, and quantities not to be random."""
        self.assuming = assuming
        algebra = Algebra(problem.shapes, Dependence.of(problem, assuming))
        self.quantities = quantities or Quantities(algebra)
        self.algebra, self.gatherer = self.quantities.algebra, Gatherer(self.quantities)
        self.selector = Selector(problem.seconds)
        self._opened: list[str] = []  # the operators whose terms are being compared
        self.used: list[list[Term]] = []  # the hypotheses of each claim that the kernel proved

    def shows(self, proviso: Proviso, terms: Sequence[Term]) -> bool:
        """Whether the kernel finds it evident that `terms` imply a proviso."""
        if proviso.relation is None:
            return False
        term = self.quantities.lowered(proviso.relation)[0]
        signs = [candidate.term for candidate in self.gatherer.signs(term)]
        with suppress(Rejected):
            return Context().assume(*terms, *signs).shows(term)
        return False

    def prove(
        self, goal: Expr, givens: Sequence[Given], known: Sequence[Expr] = (), depth: int = 0
    ) -> Support | None:
        """What `goal` rests on, if it can be proved. `known` holds for free."""
        with suppress(*UNUSABLE):
            # Beside an inner product, a square is nearly always meant to be multiplied out.
            has_inner = any(part.op in ("inner", "transpose") for part in goal.operands())
            if has_inner and (support := self._expanded(goal, givens, known)) is not None:
                is_general = Proviso(EUCLIDEAN) not in support.provisos
                return support if is_general else self._directly(goal, givens, known) or support
            if (support := self._directly(goal, givens, known)) is not None:
                return support
            if not has_inner and (support := self._expanded(goal, givens, known)) is not None:
                return support
            if (support := self._by_series(goal, givens, known)) is not None:
                return support
            if depth < _DEPTH:
                return self._by_parts(goal, givens, known, depth + 1)
        return None

    def pool(
        self,
        goal: Expr,
        givens: Sequence[Given],
        known: Iterable[Expr] = (),
        lemmas: Iterable[Candidate] = (),
    ) -> tuple[Term, Support, list[Candidate]]:
        """The term for `goal`, what that already rests on, and the candidates that bear on it."""
        term, provisos = self.quantities.lowered(goal)
        extra = [*lemmas, *(c for relation in known for c in self.gatherer.fact(Fact(relation)))]
        for proviso in provisos:
            if proviso.relation:
                extra += self.gatherer.fact(Fact(proviso.relation))
        candidates = self.gatherer.candidates(goal, term, givens, extra)
        if self.assuming:
            unfolded = [
                g.relation for c in candidates for g in c.support.givens if c.term.op == "="
            ]
            defined = (g for e in [goal, *unfolded[:6]] for g in suggestions.where_defined(e))
            names = term.variables.union(*(candidate.term.variables for candidate in candidates))
            taken = {candidate.term for candidate in candidates}
            found = {c.term: c for given in defined for c in self.gatherer.given(given)}
            new = [c for t, c in found.items() if t.variables <= names and t not in taken]
            # The first is preferred: x > -1 to x > 0, but that to a condition on several names.
            candidates = [c for c in new if c.is_bound] + candidates
            candidates += [c for c in new if not c.is_bound]
        return term, Support(provisos=provisos), candidates

    def _directly(
        self,
        goal: Expr,
        givens: Sequence[Given],
        known: Sequence[Expr],
        lemmas: Iterable[Candidate] = (),
    ) -> Support | None:
        if self.selector.is_late:
            return None
        term, support, candidates = self.pool(goal, givens, known, lemmas)
        needed = self.selector.proof(term, candidates)
        if needed is None:
            return None
        self.used.append([candidate.term for candidate in needed])
        return sum((candidate.support for candidate in needed), support)

    def _expanded(
        self, goal: Expr, givens: Sequence[Given], known: Sequence[Expr]
    ) -> Support | None:
        """With the squares of Euclidean norms multiplied out."""
        for expanded, usable, rests_on in squares.forms(goal, givens, self.algebra):
            if (support := self._directly(expanded, usable, known)) is not None:
                return support + rests_on
        return None

    def _by_series(
        self, goal: Expr, givens: Sequence[Given], known: Sequence[Expr]
    ) -> Support | None:
        """With closed forms and bounds for its sums of plain functions."""
        bodies = (part.args[1] for part in goal.operands() if part.op == "sum")
        if not any(all(q.op in ("name", "norm") for q in body.quantities()) for body in bodies):
            return None
        term = self.quantities.lowered(goal)[0]
        unfolded = [c.term for c in self.gatherer.unfoldings(goal, term, givens)]
        lemmas = []
        for total in self.quantities.of(term, *unfolded):
            for relation, support in self._summed(total, givens, known):
                own, provisos = self.quantities.lowered(relation)
                support += Support(provisos=provisos)
                lemmas.append(Candidate(own, Rank.FACT, support))
                lemmas += (c for given in support.givens for c in self.gatherer.given(given))
                for proviso in support.provisos:
                    if proviso.relation:
                        granted = self.quantities.lowered(proviso.relation)[0]
                        lemmas.append(Candidate(granted, Rank.FACT, Support(provisos=(proviso,))))
        return self._directly(goal, givens, known, lemmas) if lemmas else None

    def with_series_summed(self, goal: Expr, givens: Sequence[Given]) -> Expr:
        """With its value for each infinite series that has a known one."""
        if INFINITY not in goal.walk():
            return goal
        if goal.is_arithmetic or (goal.op == "sum" and self.algebra.tidy(goal) != goal):
            goal = goal if goal.is_arithmetic else self.algebra.tidy(goal)
            return goal.map(lambda part: self.with_series_summed(part, givens))
        values = (found.args[1] for found, _ in self._summed(goal, givens, ()) if found.op == "=")
        return next(values, goal)

    def _summed(
        self, total: Expr, givens: Sequence[Given], known: Sequence[Expr]
    ) -> Iterator[tuple[Expr, Support]]:
        """The relations between a sum and plain terms whose induction the kernel has proved."""
        if (series := Series.of(total, self.algebra)) is None:
            return
        indices = (*comparing.range_of(total), make("integer", series.index))
        in_order = make(">=", series.high, series.low)
        for lemma in series.lemmas():
            gave_up = self.selector.gave_up
            openings = (Opening(need, total, indices, ()) for need in lemma.needs)
            proofs = (self._inside(opening, givens, known, _DEPTH) for opening in openings)
            found = list(takewhile(lambda support: support is not None, proofs))
            self.selector.gave_up = gave_up  # That was no attempt on the step itself.
            if len(found) == len(lemma.needs):
                support = replace(sum(filter(None, found), Support()), titles=(lemma.title,))
                needs = of_limits(self.algebra, total.args[0])
                if lemma.relation.op != "=" and series.high != INFINITY:
                    needs += (in_order,)
                yield lemma.relation, support + Support(provisos=tuple(map(Proviso.of, needs)))

    def _by_parts(
        self, goal: Expr, givens: Sequence[Given], known: Sequence[Expr], depth: int
    ) -> Support | None:
        for opening in list(comparing.openings(goal, self.algebra))[:3]:
            if (support := self._inside(opening, givens, known, depth)) is not None:
                return support
        if (events := comparing.nested_events(goal)) is not None:
            usable = [given for given in givens if given.origin != "step" and not given.by_chance]
            support = self.prove(events[-1], usable, [*known, *events[:-1]], _DEPTH)
            return support and support + Support(titles=("inclusion of events",))
        if goal.op == "=" and any(q.op in ("sup", "inf", "probability") for q in goal.quantities()):
            if (below := self._by_parts(make("<=", *goal.args), givens, known, depth)) is not None:
                above = self._by_parts(make(">=", *goal.args), givens, known, depth)
                return above and below + above
            return None
        lemmas = []
        for relation in list(comparing.counterparts(goal, givens))[:3]:
            if (support := self.prove(relation, givens, known, depth + 1)) is not None:
                term, provisos = self.quantities.lowered(relation)
                lemmas.append(Candidate(term, Rank.FACT, support + Support(provisos=provisos)))
        return self._directly(goal, givens, known, lemmas) if lemmas else None

    def _inside(
        self, opening: Opening, givens: Sequence[Given], known: Sequence[Expr], depth: int
    ) -> Support | None:
        binder = opening.binder
        letters = running_letters(binder)
        usable = [given for given in givens if _holds_throughout(given, binder)]
        known = [relation for relation in known if relation.letters.isdisjoint(letters)]
        fixed = self.algebra.dependence.outside | self.algebra.dependence.counts
        # A name that varies unseen cannot be renamed, so two points of a domain would be confused.
        kind = binder.op.replace("inf", "sup")
        if opening.beside_hidden is not None and kind in self._opened:
            if not opening.beside_hidden <= fixed:
                return None
            known = []
        conditions = [proviso.relation for proviso in opening.provisos if proviso.relation]
        self._opened.append(kind)
        found = self.prove(opening.goal, usable, [*known, *opening.known, *conditions], depth)
        self._opened.pop()
        if found is None:
            return None
        # A point of one range is not known to lie in another.
        inside = Proviso(in_range(name(binder.bound), binder))
        provisos = tuple(proviso for proviso in found.provisos if proviso != inside)
        if any(proviso.text.startswith(f"{binder.bound} is in the range") for proviso in provisos):
            return None

        try:
            provisos = ranges.beyond(provisos, binder)
        except Entangled:
            return None

        def qualified(given: Given) -> Given:
            if opening.beside_hidden is not None:
                varies = not fixed.issuperset(given.relation.quantities())
            else:
                varies = not letters.isdisjoint(given.relation.letters)
            said = " for every " in given.hypothesis.text and binder.op == "mean"
            if said or not varies or given.origin in ("definition", "directive"):
                return given
            text = f"{given.hypothesis.text} {comparing.qualifier(binder)}"
            return replace(given, hypothesis=replace(given.hypothesis, text=text))

        found = replace(found, givens=tuple(map(qualified, found.givens)), provisos=provisos)
        return found + Support((), opening.provisos, ("comparison term by term",))


def _holds_throughout(given: Given, binder: Expr) -> bool:
    """Whether a hypothesis can be taken to hold at every point of a binder's domain."""
    if binder.op == "mean":
        return not given.by_chance
    mentioned = (given.relation.letters - given.parameters) & running_letters(binder)
    counted = (binder.op == "sum" or binder.args[0].op == "range") and not given.of_some
    return all(
        letter in given.general or (counted and is_indexed_by(given.relation, letter))
        for letter in mentioned
    )
