"""Works out a finding from its patch: the evidence, the two forms, the repair and the rank."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import sympy

from symbounds.calculus.checks.verdicts import Finding, Grounds, Parts, StepCheck
from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.declarations.patches import EDITIONS, Patch
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.inference.evidence import gather
from symbounds.errors import InputError

if TYPE_CHECKING:
    from symbounds.calculus.editions import Result
    from symbounds.calculus.inference.steps import Step

THE_STATEMENT = "test the statement itself"


class Examiner:
    """`own_steps` checks the steps of a result, and `one_step` any step on a result's behalf."""

    def __init__(
        self,
        own_steps: Callable[[Result], Sequence[StepCheck]],
        one_step: Callable[[Result, Step], StepCheck],
    ) -> None:
        self._own_steps, self._one_step = own_steps, one_step
        self._known: dict[tuple[Entry, Patch], tuple[Finding, Result]] = {}

    def finding(self, result: Result, patch: Patch) -> Finding:
        """The finding in the result's edition. Only `mended` and `refutes` depend on that."""
        if (result.declared, patch) not in self._known:
            self._known[result.declared, patch] = self._examine(result, patch)
        found, before = self._known[result.declared, patch]
        mended, refutes = patch.applies_to(result.edition.name), False
        if found.rank == "false" and patch.evidence:
            refutes = result.entry.formulas == before.entry.formulas
            if not (refutes or mended):  # This edition states it otherwise, so try it anew.
                with suppress(InputError):
                    refutes = self._written(result, patch.evidence).is_counterexample
        return replace(found, mended=mended, refutes=refutes)

    def _examine(self, result: Result, patch: Patch) -> tuple[Finding, Result]:
        before, after = _sides(result, patch)
        if patch.evidence:
            grounds = self._written(before, patch.evidence)
        elif patch.edition == "repaired" or patch.changes.keys() - {"title"}:
            grounds = self._failing(before, after)
        else:
            grounds = Grounds("none")
        printed, derived = _forms(before, after, grounds)
        parts = {
            "printed": _parts(patch.printed) or printed,
            "derived": _parts(patch.derived) or derived,
            "repair": _parts(patch.fix) or _fix(patch, before.entry),
        }
        found = Finding(
            summary=patch.summary,
            result=result.id,
            place=", ".join(filter(None, [result.name, patch.at])),
            rank=_rank(patch, before.entry, after.entry, grounds),
            evidence=grounds,
            in_errata=patch.edition == "errata",
            page=patch.page,
            printed=_worded(parts["printed"]),
            derived=_worded(parts["derived"]),
            survives=self._survival(patch, before, grounds),
            repair=_worded(parts["repair"]),
            parts=parts,
        )
        if found.in_errata and patch.changes and not grounds.problem:
            found = replace(found, new_faults=self._only_failing(after, before))
        return found, before

    def _only_failing(self, result: Result, other: Result) -> tuple[StepCheck, ...]:
        """The steps that fail in one version of a result, and not in the same way in the other."""
        shared = {step.summary() for step in self._own_steps(other) if step.failed}
        return tuple(s for s in self._own_steps(result) if s.failed and s.summary() not in shared)

    def _failing(self, before: Result, after: Result) -> Grounds:
        try:
            failing = self._only_failing(before, after)
        except InputError as error:
            return Grounds("fails", problem=f"without this patch alone: {error}")
        if failing:
            is_false = any(step.step.action == THE_STATEMENT for step in failing)
            return Grounds("holds", failing, is_counterexample=is_false)
        if undecided := tuple(s for s in self._own_steps(before) if s.verdict == "unknown"):
            return Grounds("undecided", undecided, problem=undecided[0].summary())
        return Grounds("fails", problem="no step fails for want of it, and it has no `evidence`")

    def _written(self, result: Result, evidence: Callable[..., None]) -> Grounds:
        latest = result.edition.named(EDITIONS[-1])
        record, to_refute, contradicts = gather(
            evidence, result.entry, lambda entry: latest.result_of(entry).entry
        )
        steps = tuple(self._one_step(result, step) for step in record.steps)
        grounds = Grounds("holds", steps, uses=tuple(entry.name for entry in record.uses))
        for step in sorted(steps, key=lambda step: step.verdict == "unknown"):
            if step.verdict == "unknown":
                return replace(grounds, verdict="undecided", problem=step.summary())
            if not any(step.step is wanted for wanted in to_refute):
                if step.failed or step.verdict == "gap":
                    problem = step.summary() if step.failed else "it rests on a gap"
                    return replace(grounds, verdict="fails", problem=problem)
            elif step.witness is None:
                goals = [text(goal) for o in step.step.obligations for goal in o.goals]
                problem = f"{' and '.join(goals) or 'the claim'} has no counterexample"
                return replace(grounds, verdict="fails", problem=problem)
        if not any(step.outcomes for step in steps):
            return replace(grounds, verdict="fails", problem="it has no step that is checked")
        return replace(grounds, is_counterexample=contradicts)

    def _survival(self, patch: Patch, before: Result, grounds: Grounds) -> str:
        if grounds.is_counterexample:
            return "no"
        latest = before.edition.named(EDITIONS[-1])[before.entry.key]
        if patch.edition is None:
            return "unknown"
        choices = {k: v for k, v in patch.changes.items() if k in latest.entry.choices}
        if patch.rank == "proof" and choices and choices != patch.changes:
            # It restates the result for its users' sake, so try the new proof on the old statement.
            others = [p for p in latest.declared.patches_in(EDITIONS[-1]) if p is not patch]
            latest = latest.patched([*others, replace(patch, changes=choices)])
        if latest.entry.formulas != before.entry.formulas or latest.entry.kind == "fig":
            return "restated"
        flawed = latest.entry.pending or any(p.rank == "gap" for p in latest.entry.patches)
        sound = all(step.verdict in ("proved", "assumed") for step in self._own_steps(latest))
        return "yes" if sound and not flawed else "unknown"


def _sides(result: Result, patch: Patch) -> tuple[Result, Result]:
    """A result without a patch and with it, in the patch's edition."""
    key, name = result.entry.key, patch.edition or EDITIONS[0]
    after = result.edition.named(name)[key]
    if patch.edition is None:
        return after, after
    if not patch.changes:
        return result.edition.named(EDITIONS[EDITIONS.index(name) - 1])[key], after
    applied = result.declared.patches_in(name)
    later = applied[applied.index(patch) + 1 :]
    # A later patch to the same part would hide this one.
    kept = [p for p in applied if not (p in later and p.changes.keys() & patch.changes.keys())]
    before = after.patched([other for other in kept if other is not patch])
    return before, after if kept == applied else after.patched(kept)


def _rank(patch: Patch, before: Entry, after: Entry, grounds: Grounds) -> str:
    if before.kind == "fig" and patch.edition and not patch.rank and grounds.verdict != "none":
        return "algorithm"
    if grounds.is_counterexample:
        return "false"
    if patch.rank:
        return patch.rank
    if before.formulas != after.formulas:
        return "statement"
    return "wording" if grounds.verdict == "none" else "proof"


def _forms(before: Result, after: Result, grounds: Grounds) -> tuple[Parts, Parts]:
    """What the source prints, and what the derivation gives in its place."""
    old, new = before.entry, after.entry
    faults = [step for step in grounds.steps if step.failed]
    for compared in (step.step.comparison for step in faults if step.step.comparison):
        if before.has_bound and old.formulas == new.formulas:
            return (compared.stated,), (compared.derived,)
    for was, now in ((old.states, new.states), (old.guarantees, new.guarantees)):
        if was != now:
            return _parts(was), _parts(now)
    if list(old.given) != list(new.given):
        dropped, added = _only_in(old.given, new.given), _only_in(new.given, old.given)
        printed = ("given ", *dropped) if dropped else ("no such hypothesis",)
        return printed, added and ("given ", *added)
    if not faults or not faults[0].fault:
        return (), ()
    step, obligation = faults[0].step, faults[0].fault[0]
    # The step that takes its place, if the patch leaves the order of the steps alone.
    twins = (b for a, b in zip(before.steps, after.steps, strict=False) if a is step)
    twin = next(twins, None) if len(before.steps) == len(after.steps) else None
    goals = [o.goals for o in (twin.obligations if twin else ()) if o.purpose == obligation.purpose]
    changed = goals[0] if len(goals) == 1 and goals[0] != obligation.goals else None
    return _parts(obligation.goals), _parts(changed)


def _fix(patch: Patch, before: Entry) -> Parts:
    if patch.edition == "repaired" and not patch.changes and not patch.evidence:
        return ("the repair of a result that it uses",)
    return _joined("; ", _changes(patch, before))


def _changes(patch: Patch, before: Entry) -> Iterator[Parts]:
    for name, value in patch.changes.items():
        if name == "given":
            added, dropped = _only_in(value, before.given), _only_in(before.given, value)
            if added:
                yield ("assume ", *added, *(dropped and (" in place of ", *dropped)))
            elif dropped:
                yield ("do not assume ", *dropped)
        elif name in ("states", "guarantees"):
            if value != getattr(before, name):
                yield (f"{name[:-1]} ", *_parts(value))
        elif isinstance(value, bool):
            yield (("" if value else "not: ") + name.replace("_", " "),)
        else:
            yield (f"{name.replace('_', ' ')}: ", *_parts(value))


def _only_in(these: Sequence[Any], those: Sequence[Any]) -> Parts:
    return _parts([formula for formula in these if formula not in those])


def _parts(value: Any) -> Parts:
    if value is None or isinstance(value, str):
        return (value,) if value else ()
    if isinstance(value, list | tuple):
        return _joined(", ", map(_parts, value))
    if isinstance(value, Entry):
        return (value.name,)
    if isinstance(value, sympy.Basic):
        return (value,)
    if callable(value):
        return (str(getattr(value, "__name__", "changed")).strip("<>").replace("_", " "),)
    return (text(value),)


def _joined(separator: str, items: Iterable[Parts]) -> Parts:
    return tuple(part for item in items for part in (separator, *item))[1:]


def _worded(parts: Parts) -> str:
    return "".join(part if isinstance(part, str) else text(part) for part in parts)
