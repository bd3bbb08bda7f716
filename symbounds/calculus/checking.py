"""Sends the obligations of derivations to the prover, and works out each result's status."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus import proposals
from symbounds.calculus.certificates import Store
from symbounds.calculus.reports import Finding, ResultCheck, StepCheck
from symbounds.calculus.sources import Source
from symbounds.calculus.steps import Obligation, Step
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim
from symbounds.prover import Outcome, decide
from symbounds.prover.deciding import check_limits
from symbounds.reductions.opaque import Inert, relation
from symbounds.reductions.scalars import Reduction, Settled, settle
from symbounds.workers import in_parallel

if TYPE_CHECKING:
    from symbounds.calculus.editions import Result

Formulas = tuple[Boolean, ...]
Progress = Callable[[int, int], None]  # called with the claims just decided, and how many there are
_WORST_FIRST = ("refuted", "ill-defined", "unmet", "unknown", "proved")
_COMPARISONS = {"refuted": "stronger", "ill-defined": "undefined", "unknown": "undecided"}


class Checker:
    """Checks results, deciding each claim once."""

    def __init__(self, *, fresh: bool = False, timeout: float = 10) -> None:
        check_limits(timeout, None)
        self._fresh, self._timeout = fresh, timeout
        self.outcomes: dict[Claim, Outcome] = {}
        self._stores: dict[Source, Store] = {}
        self._reductions: dict[tuple[Formulas, Formulas], Reduction] = {}
        self._checked: dict[Result, ResultCheck] = {}

    def check_all(
        self, results: Sequence[Result], progress: Progress | None = None
    ) -> tuple[ResultCheck, ...]:
        """Like `check`, but first decides on all cores the claims that wait for no other."""
        needed = list(results)
        for result in needed:
            needed += [used for used in result.uses if used not in needed]
        offers: dict[Claim, dict[str, Any] | None] = {}
        for result in needed:
            for obligation in (o for step in result.steps for o in step.obligations):
                reduction = self._reduction(obligation.goals, obligation.givens)
                if not any(reduction.links()) and not offers.get(reduction.claim):
                    offers[reduction.claim] = self._store(result).offer(reduction.claim)
        claims = [claim for claim in offers if claim not in self.outcomes]
        for _ in in_parallel(lambda claim: self._decide(claim, offers[claim]), claims):
            if progress:
                progress(1, len(claims))
        return tuple(map(self.check, results))

    def check(self, result: Result, users: tuple[Result, ...] = ()) -> ResultCheck:
        if result in users:
            circle = " uses ".join(r.name for r in (*users[users.index(result) :], result))
            raise InputError(f"the derivations are circular: {circle}")
        if result not in self._checked:
            uses = tuple(self.check(used, (*users, result)) for used in result.uses)
            self._checked[result] = self._check_own(result, uses)
        return self._checked[result]

    def simplified(self, result: Result) -> sympy.Expr:
        """The derived bound, tidied if the tidier form is proved equal to it in every case."""
        tidy = proposals.tidied(result.derived)
        if tidy == result.derived:
            return tidy
        same = (relation(result.derived, "=", tidy),)
        cases = (step.comparison.givens for step in result.steps if step.comparison)
        proved = all(self._settle(result, same, givens).verdict == "proved" for givens in cases)
        return tidy if proved else result.derived

    def _store(self, result: Result) -> Store:
        source = result.edition.source
        if source not in self._stores:
            self._stores[source] = Store(None if self._fresh else source.certificates)
        return self._stores[source]

    def _reduction(self, goals: Formulas, givens: Formulas) -> Reduction:
        if (goals, givens) not in self._reductions:
            self._reductions[goals, givens] = Reduction(goals, givens)
        return self._reductions[goals, givens]

    def _decide(self, claim: Claim, offer: dict[str, Any] | None) -> Outcome:
        if claim not in self.outcomes:
            self.outcomes[claim] = decide(claim, self._timeout, offer, warm=offer is None)
        return self.outcomes[claim]

    def _settle(self, result: Result, goals: Formulas, givens: Formulas) -> Settled:
        store = self._store(result)
        return settle(self._reduction(goals, givens), lambda c: self._decide(c, store.offer(c)))

    def _check_own(self, result: Result, uses: tuple[ResultCheck, ...]) -> ResultCheck:
        steps = [self._check_step(result, step) for step in result.steps]
        refutation = self._refutation(result)
        steps += [refutation] if refutation else []
        edition = result.edition.name
        findings = [
            Finding(patch.summary, patch.edition == "errata", patch.applies_to(edition), patch.page)
            for patch in result.entry.patches
        ]
        if all(finding.mended for finding in findings):  # Then nothing on record explains these.
            findings += [
                Finding(step.summary(), False, False, on_record=False)
                for step in steps
                if step.failed
            ]
        shown = None if result.derived is None else self.simplified(result)
        return ResultCheck(result, tuple(steps), uses, tuple(findings), shown, bool(refutation))

    def _refutation(self, result: Result) -> StepCheck | None:
        """A counterexample to the statement itself. A table of opaque values would be none."""
        entry = result.entry
        if entry.guarantees is not None or entry.formulas.has(Inert):
            return None
        direct = Obligation("the statement", (entry.states,), tuple(entry.given))
        checked = self._check_step(result, Step("test the statement itself", (), (direct,)))
        return checked if checked.verdict == "refuted" else None

    def _check_step(self, result: Result, step: Step) -> StepCheck:
        if step.assumption:
            return StepCheck(step, "gap" if step.assumption.is_gap else "assumed")
        outcomes = tuple((o, self._settle(result, o.goals, o.givens)) for o in step.obligations)
        verdicts = {"unmet" if step.unmet else "proved", *(found.verdict for _, found in outcomes)}
        verdict = min(verdicts, key=_WORST_FIRST.index)
        if step.comparison is None:
            return StepCheck(step, verdict, outcomes)
        derived, stated = step.comparison.derived, step.comparison.stated
        if verdict != "proved" or derived == stated:
            return StepCheck(step, verdict, outcomes, _COMPARISONS.get(verdict, "equal"))
        same = self._settle(result, (relation(stated, "=", derived),), step.comparison.givens)
        comparison = {"proved": "equal", "refuted": "looser"}.get(same.verdict, "implied")
        return StepCheck(step, verdict, outcomes, comparison)
