"""What became of each step of a paper."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from symbounds.displayed import Displayed

# In the order in which they deserve the author's attention.
VERDICTS = ("refuted", "ill-defined", "suspect", "unknown", "holds-if", "proved", "skipped")
NEAR_MISS = "no proof, but a small change has one"
UNSTATED = "it needs a condition that was not found"
HINTS = (NEAR_MISS, UNSTATED)  # A step skipped for such a reason is worth a look, but no warning.


@dataclass(frozen=True)
class Hypothesis(Displayed):
    """Something that a step was checked under."""

    text: str
    origin: str  # "directive", "condition", "definition", "step" or "suggested"
    file: str | None = None  # A suggestion has no place in the paper.
    line: int | None = None

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}


@dataclass(frozen=True, repr=False)
class Step(Displayed):
    """One link of a chain, and its verdict."""

    file: str
    line: int  # of the relation sign
    source: str  # the link's LaTeX, with macros expanded
    verdict: str
    claim: bool = True  # False for a definition, a premise, a range, a goal and the like
    directed: bool = False  # Its display has a directive, so it counts towards the exit status.
    reason: str | None = None  # why it was skipped: one of a few fixed phrases
    reading: str | None = None
    roles: Mapping[str, str] = field(default_factory=dict)  # such as {"f": "function"}
    hypotheses: tuple[Hypothesis, ...] = ()  # those needed; after a failure, those that were tried
    witness: Mapping[str, str] | None = None  # for "holds-if", breaks it without the hypotheses
    notes: tuple[str, ...] = ()  # one sentence each

    def plot(self, *, along: str | Sequence[str] | None = None, ax: Any = None) -> Any:
        """A matplotlib figure of where a refuted or suspect step fails; given `ax`, those axes.

        With more than two variables, `along` names one or two. The others stay at the witness.
        """
        return self._plot(along=along, ax=ax)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "roles": dict(self.roles),
            "hypotheses": [hypothesis.to_json() for hypothesis in self.hypotheses],
            "witness": None if self.witness is None else dict(self.witness),
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        return f"{self.file}:{self.line}: {self.verdict}: {self.reading or self.source}"


@dataclass(frozen=True, repr=False)
class PaperReport(Displayed):
    """Every step of a paper, in reading order."""

    steps: tuple[Step, ...]
    seconds: float = 0.0

    @property
    def claims(self) -> int:
        """How many steps assert something, whether or not they could be read."""
        return sum(step.claim for step in self.steps)

    @property
    def counts(self) -> dict[str, int]:
        """How many claims got each verdict."""
        found = Counter(step.verdict for step in self.steps if step.claim)
        return {verdict: found[verdict] for verdict in VERDICTS if found[verdict]}

    def reasons(self, claims: bool = True) -> dict[str, int]:
        """Why claims were skipped, or else what the other steps are; the commonest first."""
        found = Counter(step.reason for step in self.steps if step.reason and step.claim == claims)
        return dict(found.most_common())

    @property
    def exit_status(self) -> int:
        """That of `prove`, over the steps of displays that have a directive of their own."""
        found = {step.verdict for step in self.steps if step.directed}
        return 1 if found & {"refuted", "ill-defined"} else 3 if "unknown" in found else 0

    def to_json(self) -> dict[str, Any]:
        return {
            "steps": [step.to_json() for step in self.steps],
            "summary": {
                "claims": self.claims,
                "verdicts": self.counts,
                "skipped": self.reasons(),
                "not_claims": self.reasons(claims=False),
            },
            "seconds": round(self.seconds, 3),
        }

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.counts.items())
        return f"<{self.claims} claims in {len(self.steps)} steps: {counts or 'nothing to check'}>"
