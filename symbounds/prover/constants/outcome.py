"""What became of the search for a sharp constant."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from symbounds.displayed import Displayed, Typeset
from symbounds.kernel.terms import Claim, Term
from symbounds.notation import claim_to_text, to_text
from symbounds.prover.numerics.balls import approximate
from symbounds.prover.outcome import Outcome, point_to_text


@dataclass(frozen=True)
class Position:
    """Where one variable is, or what it approaches, when the claim is tight."""

    text: str
    is_limit: bool
    term: Term | None = None  # if it is exact and finite; it may hold other variables


@dataclass(frozen=True, repr=False)
class Trial(Displayed):
    """The kernel's verdict on the claim at one value of the constant."""

    value: Term
    outcome: Outcome

    @property
    def fails(self) -> bool:
        return self.outcome.culprit is not None


@dataclass(frozen=True, repr=False)
class BestOutcome(Typeset):
    """A bracket on the sharp value. In an `if` or an `assert`, only one that was found is true."""

    verdict: str  # "found", "unknown", "not-monotone", "always" or "never"
    claim: Claim  # as it was read
    name: str
    message: str
    extreme: str | None = None  # "least" or "greatest"
    holds: Trial | None = None
    fails: Trial | None = None
    exact: bool = False  # whether it is proved that the sharp value is an end of the bracket
    place: Mapping[str, Position] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    seconds: float = 0.0

    @property
    def reading(self) -> str:
        """The claim and its givens as they were read."""
        return claim_to_text(self.claim)

    @property
    def holds_at(self) -> str | None:
        """An exact value, in text syntax, at which the claim is proved."""
        return _exact(self.holds.value) if self.holds else None

    @property
    def fails_at(self) -> str | None:
        """An exact value, in text syntax, at which the claim has a counterexample."""
        return _exact(self.fails.value) if self.fails else None

    @property
    def witness(self) -> dict[str, str] | None:
        """The counterexample at `fails_at`."""
        return self.fails.outcome.witness if self.fails else None

    @property
    def tight(self) -> dict[str, str]:
        """Where the numeric search saw the claim to be tight."""
        return {name: at.text for name, at in self.place.items()}

    @property
    def limits(self) -> list[str]:
        """The variables that only approach their value in `tight`."""
        return [name for name, at in self.place.items() if at.is_limit]

    def details(self) -> list[str]:
        """What a reader needs besides the verdict and the message, one line each."""
        lines = [f"claim:    {self.reading}"]
        if self.holds:
            trusts = "".join(f", trusting {name}" for name in self.holds.outcome.trusts)
            lines.append(f"proved:   {self._at(self.holds)}{trusts}")
        if self.fails:
            outcome = self.fails.outcome
            place = f", at {point_to_text(outcome.point)}" if outcome.point else ""
            fault = f", where {outcome.undefined} is undefined" if outcome.undefined else ""
            lines.append(f"fails:    {self._at(self.fails)}{place}{fault}")
        if self.tight:
            lines.append(f"tight:    {place_to_text(self.place)} (seen numerically)")
        return [*lines, *self.notes]

    def _at(self, trial: Trial) -> str:
        return f"{self.name} = {with_decimal(trial.value)}"

    def to_json(self) -> dict[str, Any]:
        """What `symbounds best --json` prints."""
        return {
            "verdict": self.verdict,
            "holds_at": self.holds_at,
            "fails_at": self.fails_at,
            "extreme": self.extreme,
            "exact": self.exact,
            "witness": self.witness,
            "tight": self.tight,
            "limits": self.limits,
            "trusts": list(self.holds.outcome.trusts) if self.holds else None,
            "message": self.message,
            "notes": list(self.notes),
            "reading": self.reading,
            "seconds": round(self.seconds, 3),
        }

    def __bool__(self) -> bool:
        return self.verdict == "found"

    def __repr__(self) -> str:
        return "\n  ".join([f"{self.verdict}: {self.message}", *self.details()])


def place_to_text(place: Mapping[str, Position]) -> str:
    fixed = ", ".join(f"{name} = {at.text}" for name, at in place.items() if not at.is_limit)
    moving = ", ".join(f"{name} -> {at.text}" for name, at in place.items() if at.is_limit)
    return ", ".join(filter(None, [fixed and f"at {fixed}", moving and f"in the limit {moving}"]))


def _exact(value: Term) -> str:
    """A rational is written out as p/q, which any program reads."""
    return value.code if value.op == "number" else to_text(value)


def with_decimal(value: Term) -> str:
    """An exact value, and beside it its decimal where that is easier to read."""
    exact = _exact(value)
    is_plain = value.op == "number" and ("/" not in exact or len(exact) < 6)
    return exact if is_plain else f"{exact} ({approximate(value, 10)})"
