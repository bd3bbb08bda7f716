"""What `tighten` and `what_if` return, and their JSON."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import sympy

from symbounds.calculus.checks.reports import Report, ResultCheck
from symbounds.calculus.editions import Edition, Result
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.inference.steps import Assumption
from symbounds.displayed import Displayed, Typeset


@dataclass(frozen=True, repr=False)
class Change(Displayed):
    """One change to a proof, and what the optimiser reached with it and those before it."""

    results: tuple[Result, ...]
    summary: str
    values: dict[str, sympy.Rational]  # of its free choices, in the end
    constant: float  # the leading constant, before rounding and unchecked
    ratio: float  # of the whole bound to the stated one, at typical points

    def to_json(self) -> dict[str, Any]:
        return {
            "results": [result.id for result in self.results],
            "summary": self.summary,
            "choices": {name: text(value) for name, value in self.values.items()},
            "constant": float(f"{self.constant:.6g}"),
            "ratio": float(f"{self.ratio:.4g}"),
        }


@dataclass(frozen=True, repr=False)
class Tightening(Typeset):
    """A result before and after. With no `changes` it is as it was, and `note` says why."""

    before: Result
    checked: ResultCheck  # of the result in the tightened edition
    printed: sympy.Expr | None  # the leading constant of the stated bound
    tightened: sympy.Expr | None  # that of the new bound; its largest, if that varies
    changes: tuple[Change, ...] = ()
    changed: tuple[Result, ...] = ()  # those that the tightened edition states otherwise
    no_worse: str = "proved"  # the verdict on "the new bound is at least as good as the stated one"
    scales: tuple[sympy.Rel, ...] = ()  # proved: each new scale against the stated one
    new_assumptions: tuple[Assumption, ...] = ()
    unused: tuple[tuple[Result, str, str], ...] = ()  # where, what and why
    note: str = ""

    @property
    def result(self) -> Result:
        return self.checked.result

    @property
    def edition(self) -> Edition:
        return self.result.edition

    @property
    def statement(self) -> sympy.Rel:
        return self.result.statement

    @property
    def status(self) -> str:
        return self.checked.status

    @property
    def exit_status(self) -> int:
        return Report(self.edition.name, (self.checked,)).exit_status

    def to_json(self) -> dict[str, Any]:
        checked = self.checked.to_json()
        shared = ("id", "edition", "statement", "guarantee", "assumptions", "because", "rests_on")
        return {
            "printed": None if self.printed is None else text(self.printed),
            "tightened": None if self.tightened is None else text(self.tightened),
            "status": self.status,
            **{key: checked[key] for key in shared},
            "before": text(self.before.statement),
            "changes": [change.to_json() for change in self.changes],
            "changed": {result.id: text(result.statement) for result in self.changed},
            "no_worse": self.no_worse,
            "scales": [text(scale) for scale in self.scales],
            "new_assumptions": [assumption.name for assumption in self.new_assumptions],
            "unused": [{"result": r.id, "summary": s, "why": why} for r, s, why in self.unused],
            "note": self.note,
        }

    def __repr__(self) -> str:
        if not self.changes:
            return self.note
        moved = f"{text(self.printed)} becomes {text(self.tightened)}"
        return f"{self.result.name} ({self.status}; {moved}): {text(self.statement)}"


@dataclass(frozen=True, repr=False)
class Consequence(Displayed):
    """What becomes of one result. `problem` says why its derivation no longer goes through."""

    before: Result
    statement: sympy.Rel
    status: str
    problem: str = ""

    @property
    def is_changed(self) -> bool:
        return bool(self.statement != self.before.statement)

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.before.id,
            "before": text(self.before.statement),
            "statement": text(self.statement),
            "changed": self.is_changed,
            "status": self.status,
            "problem": self.problem or None,
        }

    def __repr__(self) -> str:
        return f"{self.before.name} ({self.status}): {text(self.statement)}"


@dataclass(frozen=True, repr=False)
class WhatIf(Displayed):
    """A replaced result, and those that depend on it. A supposed one has the status "supposed"."""

    edition: Edition
    replaced: Consequence
    dependants: tuple[Consequence, ...]

    def __getitem__(self, name: str) -> Consequence:
        for found in (self.replaced, *self.dependants):
            if found.before.entry.key in found.before.edition.source.keys_for(name):
                return found
        raise KeyError(f"{name} is not among the dependants of {self.replaced.before.name}")

    def to_json(self) -> dict[str, Any]:
        return {
            "edition": self.edition.name,
            "replaced": self.replaced.to_json(),
            "dependants": [dependant.to_json() for dependant in self.dependants],
        }

    def __repr__(self) -> str:
        return "\n".join(map(repr, (self.replaced, *self.dependants)))
