"""The kernel's verdicts on a claim at values of its constant. Each is asked for once."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from symbounds import workers
from symbounds.kernel.context import Context
from symbounds.kernel.terms import Claim, Rejected, Term, apply, variable
from symbounds.prover.constants.outcome import BestOutcome, Trial
from symbounds.prover.constants.surveying import Exact
from symbounds.prover.constants.witnesses import refutation
from symbounds.prover.deciding import decide
from symbounds.prover.outcome import Outcome

_SURPRISES = 3


class Surprise(Exception):
    """The kernel has a counterexample where the survey saw none, so another survey is due."""


class Trials:
    def __init__(self, claim: Claim, name: str, timeout: float) -> None:
        self.claim, self.name, self.timeout = claim, name, timeout
        self.is_whole = apply("integer", variable(name)) in claim.givens
        self.done: dict[Term, Trial] = {}
        self.surprises: list[Exact] = []

    def at(self, value: Term, starts: Sequence[Exact] = (), patience: float = 1.0) -> Trial:
        """Decide the claim at a value. `starts` may hold a counterexample, or lie near one."""
        if value not in self.done:
            values = {self.name: value}
            claim = Claim(
                tuple(relation.substitute(values) for relation in self.claim.relations),
                tuple(g.substitute(values) for g in self.claim.givens if not self._is_range(g)),
            )
            if not self._allows(value):
                return Trial(value, Outcome("unknown", claim))
            offer = self.refutation(claim, starts, 0) if starts else None
            self.done[value] = Trial(value, decide(claim, self.timeout * patience, offer))
        return self.done[value]

    def refutation(self, claim: Claim, starts: Sequence[Exact], effort: int) -> Any:
        with suppress(workers.WorkerFailed):
            return workers.run(refutation, claim, list(starts), effort, timeout=self.timeout)[0]
        return None

    def surprised(self, outcome: Outcome, value: Term | None = None) -> None:
        """Start again with this counterexample, unless that was done often enough."""
        point = {**(outcome.point or {}), **({} if value is None else {self.name: value})}
        if len(self.surprises) < _SURPRISES and point not in self.surprises:
            self.surprises.append(point)
            raise Surprise

    def ending(self, verdict: str, message: str, *notes: str) -> BestOutcome:
        return BestOutcome(verdict, self.claim, self.name, message, notes=notes)

    def _is_range(self, given: Term) -> bool:
        return given.variables == {self.name}

    def _allows(self, value: Term) -> bool:
        ranges = filter(self._is_range, self.claim.givens)
        with suppress(Rejected):
            return all(Context().shows(given.substitute({self.name: value})) for given in ranges)
        return False
