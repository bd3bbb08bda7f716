"""What a check found of one step, and of one finding."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import sympy

from symbounds.calculus.declarations.patches import RANKS
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.inference.steps import Assumption, Obligation, Step
from symbounds.displayed import Displayed
from symbounds.notation import to_text
from symbounds.reductions.scalars import Settled

Parts: TypeAlias = tuple[str | sympy.Basic, ...]  # words and formulas, in a row
FAULTS = {"refuted": "does not follow", "ill-defined": "is ill-defined", "unknown": "is undecided"}


@dataclass(frozen=True, repr=False)
class StepCheck(Displayed):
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
        return f"{obligation.purpose} {FAULTS[settled.verdict]}: {goals}"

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


@dataclass(frozen=True, repr=False)
class Grounds(Displayed):
    """The evidence for a finding, as this check recomputed it."""

    verdict: str  # "holds", "fails", "undecided", or "none" where none is called for
    steps: tuple[StepCheck, ...] = ()
    problem: str = ""  # why it does not hold
    uses: tuple[str, ...] = ()  # the names of results, taken as repaired
    is_counterexample: bool = False  # to the statement without the patch

    @property
    def assumed(self) -> list[Assumption]:
        return list(dict.fromkeys(s.step.assumption for s in self.steps if s.step.assumption))

    @property
    def witness(self) -> dict[str, str] | None:
        return next((step.witness for step in self.steps if step.witness is not None), None)

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "problem": self.problem or None,
            "witness": self.witness,
            "steps": [step.to_json() for step in self.steps],
            "uses": list(self.uses),
            "assumed": {assumption.name: assumption.text for assumption in self.assumed},
        }


@dataclass(frozen=True, repr=False)
class Finding(Displayed):
    """A defect of the source. All but its summary is computed, unless its author words it."""

    summary: str
    result: str  # the id
    place: str
    rank: str  # one of RANKS
    evidence: Grounds
    in_errata: bool = False
    page: str = ""
    printed: str = ""
    derived: str = ""
    survives: str = "unknown"  # or "yes", "no", or "restated": neither derived nor refuted
    repair: str = ""
    new_faults: tuple[StepCheck, ...] = ()  # that fail with the patch, and not so without it
    mended: bool = False  # in the edition that was checked
    refutes: bool = False  # the statement in that edition, by its written counterexample
    # `printed`, `derived` and `repair` again, with their formulas kept for typesetting
    parts: Mapping[str, Parts] = field(default_factory=dict, compare=False)

    @property
    def gravity(self) -> int:
        """0 for the gravest rank."""
        return list(RANKS).index(self.rank)

    @property
    def on_record(self) -> bool:
        """False if it only restates a failing step."""
        return self.rank != "unexplained"

    def to_json(self) -> dict[str, Any]:
        faults = [step.to_json() for step in self.new_faults]
        data = {key: value for key, value in vars(self).items() if key != "parts"}
        return {**data, "evidence": self.evidence.to_json(), "new_faults": faults}
