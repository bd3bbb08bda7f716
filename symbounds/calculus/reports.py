"""What a check found: verdicts on steps, the statuses that follow from them, and their JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import sympy

from symbounds.calculus.printing import latex, text
from symbounds.calculus.steps import Assumption, Obligation, Step
from symbounds.notation import to_text
from symbounds.reductions.scalars import Settled

if TYPE_CHECKING:
    from symbounds.calculus.editions import Result

STATUSES = ("false", "unsupported", "open", "conditional", "cited", "proved")  # worst first
_COMPARISONS = ("stronger", "undefined", "undecided", "looser", "implied", "equal")
_INHERITED = {"false": "unsupported", "cited": "conditional"}
_FAULTS = {"refuted": "does not follow", "ill-defined": "is ill-defined", "unknown": "is undecided"}


@dataclass(frozen=True)
class Finding:
    summary: str
    in_errata: bool
    mended: bool  # in the edition that was checked
    page: str = ""
    on_record: bool = True  # False if it only restates a failing step


@dataclass(frozen=True)
class StepCheck:
    step: Step
    verdict: str  # the prover's, or "unmet", "assumed" or "gap"
    outcomes: tuple[tuple[Obligation, Settled], ...] = ()
    comparison: str | None = None  # how the stated bound compares with the derived one

    @property
    def failed(self) -> bool:
        return self.verdict in ("refuted", "ill-defined", "unmet")

    @property
    def fault(self) -> tuple[Obligation, Settled] | None:
        """The obligation that keeps the step from being proved."""
        faults = (pair for pair in self.outcomes if pair[1].verdict == self.verdict != "proved")
        return next(faults, None)

    @property
    def witness(self) -> dict[str, str] | None:
        """Exact values of the symbols and opaque quantities at which the step fails."""
        if not self.fault or self.fault[1].witness is None:
            return None
        values = sorted(self.fault[1].witness.items(), key=lambda item: not item[0].is_Symbol)
        return {text(quantity): to_text(value) for quantity, value in values}

    @property
    def trusts(self) -> list[str]:
        """What replaying the step's certificates needs besides the kernel."""
        return sorted({name for _, found in self.outcomes for name in found.trusts})

    def summary(self) -> str:
        """Why the step is not proved, in a sentence."""
        if not self.fault:
            return f"the hypotheses do not give that {' and '.join(map(text, self.step.unmet))}"
        obligation, settled = self.fault
        goals = " and ".join(map(text, obligation.goals))
        return f"{obligation.purpose} {_FAULTS[settled.verdict]}: {goals}"

    def to_json(self) -> dict[str, Any]:
        step = self.step
        data = {
            "verdict": self.verdict,
            "action": step.action,
            "case": step.case,
            "yields": [str(fact) for fact in step.yields],
            "assumption": step.assumption and step.assumption.name,
            "comparison": self.comparison,
            "problem": self.summary() if self.fault or self.failed else None,
            "witness": self.witness,
            "trusts": self.trusts,
        }
        return {key: value for key, value in data.items() if value}


@dataclass(frozen=True, repr=False, eq=False)
class ResultCheck:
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
        if any(step.failed for step in self.steps):
            return "unsupported"
        if entry.pending or verdicts & {"unknown", "gap"}:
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
        return min(found, key=_COMPARISONS.index, default=None)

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
            "printed": text(result.printed),
            "stated": text(result.stated),
            "derived": None if self.simplified is None else text(self.simplified),
            "comparison": self.comparison,
            "uses": [used.result.id for used in self.uses],
            "rests_on": {"cited": cited, "assumed": {a.name: a.text for a in self.assumed}},
            "steps": [step.to_json() for step in self.steps],
            "findings": [asdict(finding) for finding in self.findings],
            "notes": list(result.entry.notes),
        }

    def __repr__(self) -> str:
        compared = f", stated against derived: {self.comparison}" if self.comparison else ""
        return f"{self.result.name} ({self.result.edition.name} edition): {self.status}{compared}"

    def _repr_latex_(self) -> str:
        rows = [rf"\text{{stated}} & \displaystyle {latex(self.result.stated)}"]
        if self.simplified is not None:
            rows.append(rf"\text{{derived}} & \displaystyle {latex(self.simplified)}")
        table = r"\begin{array}{ll}" + r" \\ ".join(rows) + r"\end{array}"
        return rf"$\begin{{array}}{{l}} \text{{{self!r}}} \\ {table} \end{{array}}$"


@dataclass(frozen=True, repr=False)
class Report:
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
    def exit_status(self) -> int:
        """1 if a result is unsupported or false, 3 if one rests on an undecided step, else 0."""
        if self.statuses.keys() & {"false", "unsupported"}:
            return 1
        steps = (step for checked in self for a in checked.ancestry for step in a.steps)
        return 3 if any(step.verdict == "unknown" for step in steps) else 0

    def to_json(self) -> dict[str, Any]:
        return {
            "edition": self.edition,
            "results": [checked.to_json() for checked in self],
            "counts": {"results": self.statuses, "steps": self.verdicts},
        }

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))
