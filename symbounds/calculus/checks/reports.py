"""What a check found: verdicts on steps, the statuses that follow from them, and their JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import sympy

from symbounds.calculus.checks.verdicts import Finding, StepCheck
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.inference.steps import Assumption
from symbounds.displayed import Displayed, Typeset

if TYPE_CHECKING:
    from symbounds.calculus.editions import Result

STATUSES = ("false", "unsupported", "open", "conditional", "cited", "proved")  # worst first
_COMPARISONS = ("stronger", "undefined", "undecided", "looser", "implied", "equal")
_INHERITED = {"false": "unsupported", "cited": "conditional"}


@dataclass(frozen=True, repr=False, eq=False)
class ResultCheck(Typeset):
    result: Result
    steps: tuple[StepCheck, ...]
    uses: tuple[ResultCheck, ...]
    findings: tuple[Finding, ...]
    simplified: sympy.Expr | None  # the derived bound, in the tidiest form proved equal to it
    is_false: bool

    @cached_property
    def own_status(self) -> str:
        """The status of the result's own steps, taking what it uses as stated."""
        verdicts, entry = {step.verdict for step in self.steps}, self.result.entry
        if self.is_false:
            return "false"
        standing = {f.rank for f in self.findings if not f.mended and f.evidence.verdict != "fails"}
        if any(step.failed for step in self.steps) or "algorithm" in standing:
            return "unsupported"
        if entry.pending or verdicts & {"unknown", "gap"} or "gap" in standing:
            return "open"
        if entry.derivation is None:
            return "cited"
        return "conditional" if "assumed" in verdicts else "proved"

    @cached_property
    def status(self) -> str:
        inherited = (_INHERITED.get(used.status, used.status) for used in self.uses)
        return min((self.own_status, *inherited), key=STATUSES.index)

    @property
    def comparison(self) -> str | None:
        """How the stated bound compares with the derived one, in the worst of the cases."""
        found = [step.comparison for step in self.steps if step.comparison]
        return min(found, key=_COMPARISONS.index, default=None) if self.result.has_bound else None

    @cached_property
    def ancestry(self) -> tuple[ResultCheck, ...]:
        """All that the result uses, directly or not, and last the result itself."""
        return tuple(dict.fromkeys([*(a for used in self.uses for a in used.ancestry), self]))

    @property
    def assumed(self) -> list[Assumption]:
        """The named assumptions that the result rests on, its own and those it inherits."""
        steps = (step.step for checked in self.ancestry for step in checked.steps)
        return list(dict.fromkeys(step.assumption for step in steps if step.assumption))

    def because(self) -> list[str]:
        """Why the status is open or worse, where no failing step of its own shows it."""
        reasons = [self.result.entry.pending] if self.result.entry.pending else []
        for grounds in (finding.evidence for finding in self.findings if finding.refutes):
            names = ", ".join(repr(assumption.name) for assumption in grounds.assumed)
            reasons.append("it has a counterexample" + f", which assumes {names}" * bool(names))
        return reasons + [
            f"it rests on {checked.result.name}, which is {checked.own_status}"
            for checked in self.ancestry[:-1]
            if checked.own_status in STATUSES[:3]
        ]

    def to_json(self) -> dict[str, Any]:
        result = self.result
        cited = [a.result.id for a in self.ancestry[:-1] if a.own_status == "cited"]
        return {
            "id": result.id,
            "name": result.name,
            "title": result.title,
            "edition": result.edition.name,
            "citation": result.citation,
            "kind": result.kind,
            "status": self.status,
            "own_status": self.own_status,
            "because": self.because(),
            "statement": text(result.statement),
            "guarantee": None if result.guarantee is None else text(result.guarantee),
            "assumptions": [text(given) for given in result.entry.given],
            "printed": text(result.printed) if result.has_bound else None,
            "stated": text(result.stated) if result.has_bound else None,
            "derived": None if self.simplified is None else text(self.simplified),
            "comparison": self.comparison,
            "uses": [used.result.id for used in self.uses],
            "rests_on": {"cited": cited, "assumed": {a.name: a.text for a in self.assumed}},
            "steps": [step.to_json() for step in self.steps],
            "findings": [finding.to_json() for finding in self.findings],
            "notes": list(result.entry.notes),
        }

    def __repr__(self) -> str:
        compared = f", stated against derived: {self.comparison}" if self.comparison else ""
        return f"{self.result.name} ({self.result.edition.name} edition): {self.status}{compared}"


@dataclass(frozen=True, repr=False)
class Report(Displayed):
    """The checks of the results that were asked for, in one edition."""

    edition: str
    results: tuple[ResultCheck, ...]

    def __iter__(self) -> Iterator[ResultCheck]:
        return iter(self.results)

    @property
    def statuses(self) -> dict[str, int]:
        counts = Counter(checked.status for checked in self)
        return {status: counts[status] for status in STATUSES if counts[status]}

    @property
    def verdicts(self) -> dict[str, int]:
        return dict(Counter(s.verdict for checked in self for s in checked.steps).most_common())

    @property
    def counts(self) -> dict[str, dict[str, int]]:
        return {"results": self.statuses, "steps": self.verdicts}

    @property
    def findings(self) -> list[Finding]:
        """Gravest first, and within a rank those that the errata miss."""
        found = (finding for checked in self for finding in checked.findings)
        return sorted(found, key=lambda finding: (finding.gravity, finding.in_errata))

    @property
    def exit_status(self) -> int:
        """1 if a result is unsupported or false or evidence fails, 3 if a step is undecided."""
        evidence = {finding.evidence.verdict for finding in self.findings}
        if self.statuses.keys() & {"false", "unsupported"} or "fails" in evidence:
            return 1
        steps = (step for checked in self for a in checked.ancestry for step in a.steps)
        return 3 if "undecided" in evidence or any(s.verdict == "unknown" for s in steps) else 0

    def to_json(self) -> dict[str, Any]:
        return {
            "edition": self.edition,
            "results": [checked.to_json() for checked in self],
            "counts": self.counts,
        }

    def __repr__(self) -> str:
        return "\n".join(map(repr, self)) if 0 < len(self.results) <= 12 else super().__repr__()
