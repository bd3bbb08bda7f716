"""Has the kernel prove a claim on one side of a numeric edge, and refute it on the other."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from symbounds.kernel.terms import Claim, Term, apply, number, variable
from symbounds.notation import to_text
from symbounds.prover.constants.closed_forms import decimal_between, value_of
from symbounds.prover.constants.exactness import closing_claim
from symbounds.prover.constants.outcome import BestOutcome, Trial, with_decimal
from symbounds.prover.constants.surveying import Edge
from symbounds.prover.constants.trials import Trials
from symbounds.prover.deciding import decide

_BISECTIONS = 40
_CLOSING_SHARE = 0.2  # of the time limit, for the proof that a value is exactly the sharp one


class Bracket:
    def __init__(self, trials: Trials, edge: Edge, width: float) -> None:
        self._trials, self._edge, self._side, self._width = trials, edge, edge.side, width
        # A guess lies beyond the edge if it is a slow limit, which the search fell short of.
        self._centre = value_of(edge.guesses[0]) if edge.guesses else edge.value

    def close(self) -> BestOutcome:
        trials, edge = self._trials, self._edge
        for value, patience in self._proposals():
            trial = trials.at(value, edge.trail[-1:], patience)
            if trial.outcome:
                break
            beyond = self._side * (value_of(value) - self._centre)
            if trial.fails and beyond > self._slack(self._centre) / 10:
                trials.surprised(trial.outcome, value)
        for near in self._anchors():
            if not self._is_narrow():
                trials.at(self._short_of(near), edge.trail, 0.3)
        for _ in range(_BISECTIONS):  # This is left to do only if the survey was wrong.
            if (middle := self._middle()) is None:
                break
            trials.at(middle, edge.trail)
        return self._outcome()

    def failure_beyond(self, range_: tuple[Term, ...]) -> str | None:
        """Sample the values past the proved one, for a failure that the survey's grid missed."""
        trials, (holds, _) = self._trials, self._ends()
        if holds is None:
            return None
        beyond = apply(">" if self._side > 0 else "<", variable(trials.name), holds.value)
        claim = Claim(trials.claim.relations, (*trials.claim.givens, *range_, beyond))
        offer = trials.refutation(claim, [], 200)
        if offer and (outcome := decide(claim, trials.timeout, offer)).verdict == "refuted":
            trials.surprised(outcome)
            return outcome.details()[0]
        return None

    def _proposals(self) -> Iterator[tuple[Term, float]]:
        """Values to prove the claim at, best first, each with its share of the time limit."""
        side, centre = self._side, self._centre
        if self._trials.is_whole:
            for step, patience in ((0, 1.0), (1, 1.0), (9, 0.3)):
                yield number(self._next_whole(centre) + side * step), patience
            return
        yield from ((guess, 1.0) for guess in self._edge.guesses)
        least, scale = 0.8 * self._slack(centre) / (1 + self._width), abs(centre) or 1.0
        for reach, patience in ((least, 1.0), (scale / 50, 0.3), (scale, 0.3)):
            if reach >= least:
                yield decimal_between(centre + side * reach / 2, centre + side * reach), patience

    def _anchors(self) -> list[float]:
        """The values just short of which to look for a counterexample, best first."""
        holds, _ = self._ends()
        values = [*([value_of(holds.value)] if holds else []), self._centre]
        near = [v for v in values if abs(v - self._centre) <= self._slack(self._centre)]
        return [*near, self._edge.value]

    def _short_of(self, near: float) -> Term:
        """A value within the width of `near`, and if it can be, on the failing side of the edge."""
        side, edge = self._side, self._edge.value
        if self._trials.is_whole:
            return number(self._next_whole(near) - side)
        far = near - side * 0.99 * self._slack(near) / (1 + self._width)
        limit = edge if side * (edge - far) > 0 else near
        return decimal_between(far + (limit - far) * 0.95, far)

    def _middle(self) -> Term | None:
        """A value that splits a wide bracket with no undecided one in it."""
        holds, fails = self._ends()
        if holds is None or fails is None or self._is_narrow():
            return None
        low, high = sorted(value_of(trial.value) for trial in (holds, fails))
        if any(low < value_of(value) < high for value in self._trials.done):
            return None
        if self._trials.is_whole:
            return number(round((low + high) / 2))
        return decimal_between(low + (high - low) / 3, high - (high - low) / 3)

    def _next_whole(self, value: float) -> int:
        return self._side * math.ceil(self._side * value - min(abs(value) * 1e-9, 0.1))

    def _slack(self, value: float) -> float:
        return self._width * (abs(value) or 1.0)

    def _ends(self) -> tuple[Trial | None, Trial | None]:
        """The proved value nearest to the edge, and the nearest one short of it that fails."""

        def position(trial: Trial) -> float:
            return self._side * value_of(trial.value)

        ordered = sorted(self._trials.done.values(), key=position)
        start = self._side * self._edge.value - self._slack(self._edge.value)
        holds = next((t for t in ordered if t.outcome and position(t) >= start), None)
        short = ordered[: ordered.index(holds)] if holds else ordered
        return holds, next((trial for trial in reversed(short) if trial.fails), None)

    def _is_narrow(self) -> bool:
        holds, fails = self._ends()
        if holds is None or fails is None:
            return False
        a, b = value_of(holds.value), value_of(fails.value)
        return abs(a - b) <= (1 if self._trials.is_whole else self._slack(min(abs(a), abs(b))))

    def _outcome(self) -> BestOutcome:
        trials, edge, (holds, fails) = self._trials, self._edge, self._ends()
        extreme = "least" if self._side > 0 else "greatest"
        subject = f"the {extreme} {trials.name} is"
        found = trials.ending("unknown", "")
        found = replace(found, extreme=extreme, holds=holds, fails=fails, place=edge.tight)
        if holds is None or fails is None or not self._is_narrow():
            guess = with_decimal(edge.guesses[0]) if edge.guesses else f"{edge.value:.8g}"
            undecided = [v for v, t in trials.done.items() if t.outcome.verdict == "unknown"]
            why = (
                f"; the claim is undecided at {trials.name} = {', '.join(map(to_text, undecided))}"
            )
            message = f"{subject} numerically {guess}, but no bracket so narrow is proved"
            return replace(found, message=message + why * bool(undecided))
        exact = trials.is_whole or self._is_exact(holds, fails)
        if not exact:
            gap = abs(value_of(holds.value) - value_of(fails.value))
            message = f"{subject} {with_decimal(holds.value)}, to within {gap:.2g}"
        elif trials.is_whole or holds.value in edge.guesses:
            message = f"{subject} exactly {with_decimal(holds.value)}"
        else:
            where = "above" if self._side > 0 else "below"
            message = f"{trials.name} must be {where} {with_decimal(fails.value)}, which just fails"
        return replace(found, verdict="found", message=message, exact=exact)

    def _is_exact(self, holds: Trial, fails: Trial) -> bool:
        trials = self._trials
        claim = closing_claim(trials.claim, trials.name, self._edge, holds, fails)
        return claim is not None and bool(decide(claim, trials.timeout * _CLOSING_SHARE))
