"""Sends the obligations of derivations to the prover, and works out each result's status."""

from __future__ import annotations

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.calculus.checks.certificates import Store
from symbounds.calculus.checks.findings import THE_STATEMENT, Examiner
from symbounds.calculus.checks.order_claims import OrderClaim, OrderReduction, answer
from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.checks.verdicts import Finding, Grounds, StepCheck
from symbounds.calculus.declarations.places import Mistake, located
from symbounds.calculus.declarations.sources import Source
from symbounds.calculus.formulas import proposals
from symbounds.calculus.formulas.orders import Order, order_claim
from symbounds.calculus.formulas.rewriting import lower_bounds
from symbounds.calculus.inference.steps import Obligation, Step
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim
from symbounds.prover import Outcome, decide, settling
from symbounds.prover.deciding import check_limits, check_progress, in_worker
from symbounds.reductions.opaque import Inert, relation
from symbounds.reductions.scalars import Reduction, Settled, settle
from symbounds.workers import cores, in_parallel

if TYPE_CHECKING:
    from symbounds.calculus.editions import Result

Formulas = tuple[Boolean, ...]
Own = tuple[tuple[StepCheck, ...], tuple[Finding, ...], sympy.Expr | None]
Progress = Callable[[int, int], None]  # called with the results just done, and how many there are
_WORST_FIRST = ("refuted", "ill-defined", "unmet", "unknown", "proved")
_COMPARISONS = {"refuted": "stronger", "ill-defined": "undefined", "unknown": "undecided"}
_THREADS_PER_CORE = 6
_REPLAY_SECONDS = 600  # so long that no load on the machine changes a replayed verdict


class Checker:
    """Checks results, deciding each claim once.

    `claims` holds those that each module of each source raised, `wanted` those among them whose
    being undecided left a step so, and `searched` those for which nothing stored would do.
    """

    def __init__(self, *, fresh: bool = False, timeout: float = 10) -> None:
        check_limits(timeout, None)
        self._fresh, self._timeout = fresh, timeout
        self.outcomes: dict[Claim, Outcome] = {}
        self.claims: dict[tuple[Source, str], set[Claim]] = defaultdict(set)
        self.wanted: set[Claim] = set()
        self.searched: set[Claim] = set()
        self._stores: dict[tuple[Path, ...], Store] = {}
        self._settled: dict[tuple[Formulas, Formulas, bool], tuple[Settled, set[Claim]]] = {}
        self._owns: dict[Result, Own] = {}
        self._checked: dict[Result, ResultCheck] = {}
        self._examiner = Examiner(self._own_steps, self._check_step)
        # SymPy is not safe in threads, so a thread gives up its turn only to wait for a worker.
        self._turn = threading.Lock()
        self._free_cores = threading.Semaphore(cores())
        self._deciding: dict[Claim, threading.Lock] = defaultdict(threading.Lock)

    def check_all(
        self, results: Sequence[Result], progress: Progress | None = None
    ) -> tuple[ResultCheck, ...]:
        """Check some results and all that they use, on all cores."""
        wave = list(results)
        while wave:
            self.check_alone(wave, progress)
            wave = [used for result in wave for used in result.uses if used not in self._owns]
        return tuple(map(self._with_uses, results))

    def check_alone(self, results: Sequence[Result], progress: Progress | None = None) -> None:
        """Decide the steps and the evidence of some results, and not of what they use."""
        check_progress(progress)
        waiting = [result for result in dict.fromkeys(results) if result not in self._owns]
        total = len(self._owns) + len(waiting)
        # Replays are short, so a queue of them keeps the workers busy while this process derives.
        for _ in in_parallel(self._own, waiting, _THREADS_PER_CORE * cores()):
            if progress:
                progress(1, total)

    def check(self, result: Result) -> ResultCheck:
        return self.check_all([result])[0]

    def steps(self, result: Result) -> tuple[StepCheck, ...]:
        """The verdicts on a result's own steps, with nothing else checked."""
        with self._turn:
            return self._own_steps(result)

    def settle(self, result: Result, goals: Formulas, givens: Formulas) -> Settled:
        """A claim that goes with a result and is none of its steps."""
        with self._turn:
            return self._settle(result, goals, givens)

    def simplified(self, result: Result) -> sympy.Expr:
        """The derived bound, tidied if the tidier form is proved equal to it in every case."""
        with self._turn:
            return self._simplified(result)

    def _with_uses(self, result: Result, users: tuple[Result, ...] = ()) -> ResultCheck:
        if result in users:
            circle = " uses ".join(r.name for r in (*users[users.index(result) :], result))
            raise Mistake(users[-1].place_of_use(result), f"the derivations are circular: {circle}")
        if result not in self._checked:
            uses = tuple(self._with_uses(used, (*users, result)) for used in result.uses)
            steps, findings, shown = self._own(result)
            is_false = any(step.step.action == THE_STATEMENT for step in steps)
            is_false |= any(finding.refutes for finding in findings)
            self._checked[result] = ResultCheck(result, steps, uses, findings, shown, is_false)
        return self._checked[result]

    def _own(self, result: Result) -> Own:
        with self._turn, located(result.entry.place):
            if result not in self._owns:
                steps = self._own_steps(result)
                findings = [self._examiner.finding(result, p) for p in result.entry.patches]
                # With every finding mended, nothing on record explains a failing step.
                if all(f.mended or f.rank in ("gap", "doubt") for f in findings):
                    findings += [_unexplained(result, step) for step in steps if step.failed]
                shown = None if result.derived is None else self._simplified(result)
                self._owns[result] = steps, tuple(findings), shown
            return self._owns[result]

    def _own_steps(self, result: Result) -> tuple[StepCheck, ...]:
        steps = tuple(self._check_step(result, step) for step in result.steps)
        entry = result.entry
        # A table of opaque values would be no counterexample to the statement itself.
        if entry.guarantees is not None or entry.formulas.has(Inert):
            return steps
        direct = Obligation("the statement", (entry.states,), tuple(entry.given))
        found = self._settle(result, direct.goals, direct.givens, optional=True)
        if found.verdict != "refuted":
            return steps
        return (
            *steps,
            StepCheck(
                Step(THE_STATEMENT, (), (direct,), place=entry.place), "refuted", ((direct, found),)
            ),
        )

    def _check_step(self, result: Result, step: Step) -> StepCheck:
        if step.assumption:
            return StepCheck(step, "gap" if step.assumption.is_gap else "assumed")
        with located(step.place or result.entry.place):
            outcomes = tuple((o, self._settle(result, o.goals, o.givens)) for o in step.obligations)
        verdicts = {"unmet" if step.unmet else "proved", *(found.verdict for _, found in outcomes)}
        verdict = min(verdicts, key=_WORST_FIRST.index)
        if step.comparison is None:
            return StepCheck(step, verdict, outcomes)
        derived, stated = step.comparison.derived, step.comparison.stated
        if verdict != "proved" or derived == stated:
            return StepCheck(step, verdict, outcomes, _COMPARISONS.get(verdict, "equal"))
        if isinstance(stated, Order):
            return StepCheck(step, verdict, outcomes, "implied")
        same = (relation(stated, "=", derived),)
        found = self._settle(result, same, step.comparison.givens, optional=True)
        comparison = {"proved": "equal", "refuted": "looser"}.get(found.verdict, "implied")
        return StepCheck(step, verdict, outcomes, comparison)

    def _simplified(self, result: Result) -> sympy.Expr:
        if isinstance(result.stated, Order):
            return result.derived
        tidy = proposals.tidied(result.derived)
        if tidy == result.derived:
            return tidy
        same = (relation(result.derived, "=", tidy),)
        cases = (step.comparison.givens for step in result.steps if step.comparison)
        verdicts = (self._settle(result, same, givens, optional=True).verdict for givens in cases)
        return tidy if all(verdict == "proved" for verdict in verdicts) else result.derived

    def _settle(
        self, result: Result, goals: Formulas, givens: Formulas, optional: bool = False
    ) -> Settled:
        """An optional claim may stay undecided without leaving a step so."""
        # Most steps need only that a maximum is at least its terms, which takes no case split.
        if (weaker := _at_least(givens)) != givens:
            found = self._settle(result, goals, weaker, optional=True)
            if found.verdict == "proved":
                return found
        source, asked = result.edition.source, (goals, givens, optional)
        if asked not in self._settled:
            folders = () if self._fresh else result.edition.certificates
            store = self._stores.setdefault(folders, Store(*folders))
            if len(goals) == 1 and order_claim(goals[0]):
                settle_by = OrderReduction(goals[0], givens).settle
            else:
                settle_by = partial(settle, Reduction(goals, givens))
            claims: set[Claim] = set()

            def decide_once(claim: Claim, insist: bool = False) -> Outcome:
                claims.add(claim)
                if claim not in self.outcomes:
                    if store.gave_up(claim) and not insist:
                        return Outcome("unknown", claim)
                    self._decide_off_turn(claim, store.offer(claim))
                return self.outcomes[claim]

            found = settle_by(decide_once)
            if found.verdict == "unknown" and not optional:
                found = settle_by(lambda claim: decide_once(claim, insist=True))
                self.wanted |= claims if found.verdict == "unknown" else set()
            self._settled[asked] = found, claims
        self.claims[source, result.entry.module] |= self._settled[asked][1]
        return self._settled[asked][0]

    def _decide_off_turn(self, claim: Claim, offer: dict[str, Any] | None) -> None:
        """Add a claim's outcome, or wait for the thread that is already at it."""
        only_once = self._deciding[claim]
        self._turn.release()
        try:
            with only_once:
                if claim not in self.outcomes:
                    with self._free_cores:
                        self.outcomes[claim] = self._decide(claim, offer)
        finally:
            self._turn.acquire()

    def _decide(self, claim: Claim, offer: dict[str, Any] | None) -> Outcome:
        if isinstance(claim, OrderClaim):
            outcome: Outcome = answer(claim, self._timeout, offer, _REPLAY_SECONDS)
        else:
            outcome = self._replay_or_search(claim, offer)
        if offer is None or outcome.certificate != offer:
            self.searched.add(claim)
        return outcome

    def _replay_or_search(self, claim: Claim, offer: dict[str, Any] | None) -> Outcome:
        if offer is not None:
            with suppress(InputError):
                return _replayed(claim, json.dumps(offer))
        return decide(claim, self._timeout, None, warm=True)


@lru_cache(maxsize=16384)
def _replayed(claim: Claim, certificate: str) -> Outcome:
    """Kept for the process, since a notebook checks the same lemmas cell after cell."""
    outcome = in_worker(settling.replay_stored, claim, json.loads(certificate), _REPLAY_SECONDS)
    if outcome.verdict == "unknown":
        raise InputError("the certificate could not be replayed")
    return outcome


def _at_least(givens: Formulas) -> Formulas:
    """The givens, with x >= a and x >= b in the place of each x = max(a, b)."""
    return tuple(weaker for given in givens for weaker in lower_bounds(given) or [given])


def _unexplained(result: Result, step: StepCheck) -> Finding:
    return Finding(step.summary(), result.id, result.name, "unexplained", Grounds("holds", (step,)))
