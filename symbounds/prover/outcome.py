"""What became of a claim, and the evidence."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from symbounds import workers
from symbounds.displayed import Typeset
from symbounds.kernel.terms import Claim, Term, apply, variable
from symbounds.notation import claim_to_text, to_text

if TYPE_CHECKING:
    from symbounds.prover.givens import Givens


class Decided(Typeset, ABC):
    """What the outcomes of all kinds of question share."""

    verdict: str
    trusts: tuple[str, ...]
    seconds: float
    notes: tuple[str, ...]

    @property
    @abstractmethod
    def reading(self) -> str: ...

    @abstractmethod
    def details(self) -> list[str]: ...

    def _closing_lines(self) -> list[str]:
        trusted = [f"the proof trusts {', '.join(self.trusts)}"] if self.trusts else []
        return [*trusted, *self.notes]

    def _json_with(self, evidence: dict[str, Any]) -> dict[str, Any]:
        data = {
            "verdict": self.verdict,
            **evidence,
            "trusts": list(self.trusts) if self.trusts or self.verdict == "proved" else None,
            "reading": self.reading,
            "notes": list(self.notes) or None,
            "seconds": round(self.seconds, 3),
        }
        return {key: value for key, value in data.items() if value is not None}

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return "\n  ".join([f"{self.verdict}: {self.reading}", *self.details()])


@dataclass(frozen=True, repr=False)
class Outcome(Decided):
    """The verdict on a claim. In an `if` or an `assert`, only a proved claim counts as true."""

    verdict: str  # "proved", "refuted", "ill-defined" or "unknown"
    claim: Claim  # as it was read
    point: Mapping[str, Term] | None = None  # where the claim fails or is undefined
    culprit: Term | None = None  # the relation that fails there, or the term that is undefined
    sides: tuple[str, ...] = ()  # the values of that relation's sides, as decimals
    trusts: tuple[str, ...] = ()  # what a replay needs besides the kernel
    seconds: float = 0.0
    certificate: dict[str, Any] | None = None
    notes: tuple[str, ...] = ()

    @property
    def reading(self) -> str:
        """The claim and its givens as they were read."""
        return claim_to_text(self.claim)

    @property
    def witness(self) -> dict[str, str] | None:
        """The point where the claim fails or is undefined, with exact values in text syntax."""
        if self.point is None:
            return None
        return {name: to_text(value) for name, value in self.point.items()}

    @property
    def undefined(self) -> str | None:
        """The term that has no value at the witness."""
        return to_text(self.culprit) if self.culprit and self.verdict == "ill-defined" else None

    def details(self) -> list[str]:
        """What a reader needs besides the verdict and the claim, one sentence a line."""
        lines = []
        if self.culprit:
            place = f" at {point_to_text(self.point)}" if self.point else ""
            fault = "is undefined" if self.undefined else "fails"
            lines.append(f"{to_text(self.culprit)} {fault}{place}")
        elif self.verdict == "ill-defined":
            lines.append("the givens contradict each other")
        if self.sides:
            lines += [f"left side:  {self.sides[0]}", f"right side: {self.sides[1]}"]
        return [*lines, *self._closing_lines()]

    def explain(self) -> str:
        """The certificate as a proof that a person can read; without one, what is known."""
        from symbounds.prover.explain import explain

        if self.certificate is None or self.culprit:
            return "\n".join(self.details())
        try:  # Wording a proof replays it, so it too is done under limits.
            lines, _ = workers.run(explain, self.claim, self.certificate, timeout=60 + self.seconds)
        except workers.WorkerFailed as failure:
            return f"The proof cannot be shown: wording it {failure}."
        return "\n".join(lines)

    def givens(self, *, timeout: float = 10) -> Givens:
        """Which givens of a proved claim are not needed. It is decided again without each."""
        from symbounds.prover.givens import sort_givens

        return sort_givens(self, timeout)

    def plot(self, *, along: str | Sequence[str] | None = None, ax: Any = None) -> Any:
        """A matplotlib figure of where the claim fails or is undefined; given `ax`, those axes.

        With more than two variables, `along` names one or two. The others stay at the witness.
        """
        return self._plot(along=along, ax=ax)

    def to_json(self) -> dict[str, Any]:
        """What `symbounds prove --json` prints. Keys that do not apply are left out."""
        evidence = {
            "witness": self.witness,
            "fails": to_text(self.culprit) if self.culprit and not self.undefined else None,
            "sides": list(self.sides) or None,
            "undefined": self.undefined,
        }
        return self._json_with(evidence)


def _equations(point: Mapping[str, Term]) -> list[Term]:
    return [apply("=", variable(name), value) for name, value in point.items()]


def point_to_text(point: Mapping[str, Term]) -> str:
    return ", ".join(map(to_text, _equations(point)))
