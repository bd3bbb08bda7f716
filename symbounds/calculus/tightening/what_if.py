"""The Python function behind `what-if`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import sympy

from symbounds.calculus.checks.checking import Checker, Progress
from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.editions import Edition, Result, Revision
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.targets import Target, find_results
from symbounds.calculus.tightening.carrying import Carried, Carrier, Run
from symbounds.calculus.tightening.outcomes import Consequence, WhatIf
from symbounds.calculus.tightening.replacements import changes_to
from symbounds.calculus.tightening.tighten import repaired
from symbounds.errors import InputError

NAME = "what-if"


def what_if(
    target: Target,
    values: Mapping[Any, Any] | None = None,
    /,
    *,
    states: Any = None,
    only: Sequence[Target] | Target = (),
    fresh: bool = False,
    timeout: float = 10,
    progress: Progress | None = None,
) -> WhatIf:
    """Check the bounds that would follow from another version of a result, and return a WhatIf.

    target: as for `tighten`.
    values: maps constants of the bound, such as 6, or parameters of the derivation, to new values.
    states: a statement or a bound to suppose.
    only: the dependants to show; by default all.
    fresh, timeout, progress: as for `check`.
    """
    result, checker = repaired(target), Checker(fresh=fresh, timeout=timeout)
    changes, carrier = changes_to(result.entry, values or {}, states), Carrier(result.edition)
    only = [only] if isinstance(only, Target) or not isinstance(only, Iterable) else only
    named = list(_named(result.edition, only))
    wanted = list(dict.fromkeys(named or result.edition.values()))
    before = carrier.as_stated([result, *wanted])
    affected = _dependants(result, before)
    if named and not affected.keys() & wanted:
        raise InputError(f"nothing that is named depends on {result.name}")
    is_supposed = "states" in changes

    def restate(other: Result, run: Run) -> sympy.Expr | None:
        moves = other in affected or (other is result and not is_supposed)
        return run.bound if moves and run.bound != before.runs[other].bound else None

    carried = carrier.carry([result, *affected], {result: changes}, restate)
    if carried.runs[result].error and not is_supposed:
        raise InputError(carried.runs[result].error)
    revised = {r.declared: carried.entries[r] for r in (result, *affected)}
    revised |= {r.declared: _stopped(r.entry) for r in affected if carried.runs[r].error}
    revised |= {result.declared: _supposed(revised[result.declared])} if is_supposed else {}
    edition = Revision(result.edition, NAME, revised)
    shown = [result, *(other for other in wanted if other in affected)]
    checks = checker.check_all([edition.result_of(r.declared) for r in shown], progress)
    own, *others = (_consequence(r, c, carried) for r, c in zip(shown, checks, strict=True))
    if is_supposed:
        problem = _problem(checks[0])
        own = Consequence(result, own.statement, own.status if problem else "supposed", problem)
    return WhatIf(edition, own, tuple(others))


def _named(edition: Edition, targets: Sequence[Target]) -> Iterator[Result]:
    """A bare name is looked for in the edition's own source first."""
    for target in targets:
        if isinstance(target, str) and (keys := edition.source.keys_for(target)):
            yield from (edition[key] for key in keys)
        else:
            yield from (edition.result_of(found.declared) for found in find_results([target]))


def _dependants(result: Result, carried: Carried) -> dict[Result, None]:
    found: dict[Result, None] = {}
    for other, run in carried.runs.items():
        if other is not result and (result in run.read or run.read.keys() & found.keys()):
            found[other] = None
    return found


def _supposed(entry: Entry) -> Entry:
    note = f"Supposed, not derived: {text(entry.states)}."
    entry = replace(entry, derivation=None, choices={}, patches=(), options=(), pending="")
    return replace(entry, title=f"{entry.title} (supposed)", cites="a supposition", notes=[note])


def _stopped(entry: Entry) -> Entry:
    why = "its derivation does not run with the changed statements"
    return replace(entry, derivation=None, choices={}, pending=why)


def _consequence(before: Result, checked: ResultCheck, carried: Carried) -> Consequence:
    statement = checked.result.statement
    if statement != before.statement and checked.result.derived == statement.rhs:
        statement = statement.func(statement.lhs, checked.simplified, evaluate=False)
    problem = carried.runs[before].error or _problem(checked)
    return Consequence(before, statement, checked.status, problem)


def _problem(checked: ResultCheck) -> str:
    faults = (step for step in checked.steps if step.failed or step.verdict == "unknown")
    return next((step.summary() for step in faults), "")
