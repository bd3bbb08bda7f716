"""The Python function behind `tighten`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import sympy

from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.editions import DEFAULT_EDITION, Result, Revision
from symbounds.calculus.formulas.orders import Order
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.targets import Target, find_result, find_results
from symbounds.calculus.tightening.aims import Aim
from symbounds.calculus.tightening.carrying import Carrier
from symbounds.calculus.tightening.outcomes import Change, Tightening
from symbounds.calculus.tightening.proposing import Proposal, Proposer, Refusals
from symbounds.calculus.tightening.reading import formula_from
from symbounds.calculus.tightening.verifying import NAME, Trial
from symbounds.errors import InputError

_ROUNDS = 5  # of proposing and checking, each without what the one before could not prove


def tighten(
    target: Target, *, finer: Any = 1, fresh: bool = False, timeout: float = 10
) -> Tightening:
    """Find and check the best bound that a result's proof gives, and return a Tightening.

    target: as for `show`, in the repaired edition or in one that `what_if` made.
    finer: how many times as fine a covering scale may become. The new bound may then be the larger.
    fresh, timeout: as for `check`.
    """
    return next(tighten_all([find_result(target)], Checker(fresh=fresh, timeout=timeout), finer))


def tighten_all(
    targets: Sequence[Target], checker: Checker, finer: Any = 1
) -> Iterator[Tightening]:
    """`tighten` for each result of some targets, with the work that they have in common shared."""
    factor = formula_from(finer, ())
    if not (factor.is_Rational and factor >= 1):
        raise InputError(f"`finer` is a number that is at least 1, not {text(factor)}")
    carriers: dict[int, Carrier] = {}
    for result in map(repaired, find_results(targets)):
        carrier = carriers.setdefault(id(result.edition), Carrier(result.edition))
        yield _tightened(result, carrier, checker, factor)


def repaired(target: Target) -> Result:
    result = find_result(target)
    if result.edition.name != DEFAULT_EDITION and not isinstance(result.edition, Revision):
        raise InputError(f"start from the repaired edition, not the {result.edition.name} one")
    return result


def _tightened(result: Result, carrier: Carrier, checker: Checker, finer: sympy.Expr) -> Tightening:
    if not result.has_bound or result.stated.has(Order):
        what = "an order of growth, which no constant changes" if result.has_bound else "no bound"
        checked = checker.check(Revision(result.edition, NAME, {}).result_of(result.declared))
        note = f"{result.name} has nothing to choose: it states {what}."
        return Tightening(result, checked, None, None, note=note)
    aim, refused = Aim(result, carrier, finer), Refusals()
    for _ in range(_ROUNDS):
        proposal = Proposer(aim, carrier, refused).propose()
        trial = Trial(aim, proposal, checker)
        if trial.is_idle():
            break
        if not trial.refuse(refused):
            return _improved(trial, checker, refused)
    trial = Trial(aim, replace(proposal, revised={}), checker)
    unused = tuple(_unused(proposal, refused))
    checked, note = checker.check(trial.result), _why_unchanged(aim, bool(unused))
    return Tightening(result, checked, aim.constant, aim.constant, unused=unused, note=note)


def _improved(trial: Trial, checker: Checker, refused: Refusals) -> Tightening:
    aim, proposal, checked = trial.aim, trial.proposal, checker.check(trial.result)
    steps = (step for run in aim.before.runs.values() for step in run.record.steps)
    assumed = {step.assumption for step in steps}
    return Tightening(
        aim.target,
        checked,
        aim.constant,
        trial.constant(),
        changes=tuple(_changes(proposal)),
        changed=tuple(map(trial.of, proposal.carried.restated(proposal.revised))),
        no_worse=trial.no_worse(),
        scales=tuple(dict.fromkeys(claim for _, claim in trial.scale_claims())),
        new_assumptions=tuple(a for a in checked.assumed if a not in assumed),
        unused=tuple(_unused(proposal, refused)),
    )


def _changes(proposal: Proposal) -> Iterator[Change]:
    for stage in proposal.stages:
        if stage.move is None:
            summary = "Carry the derived bound forward"
            yield Change(stage.results, summary, {}, stage.constant, stage.overall)
        else:
            values = {str(symbol): value for symbol, value in proposal.values[stage.move].items()}
            yield Change(
                stage.results, stage.move[1].summary, values, stage.constant, stage.overall
            )


def _unused(proposal: Proposal, refused: Refusals) -> Iterator[tuple[Result, str, str]]:
    for (result, option), why in (proposal.idle | refused.options).items():
        yield result, option.summary, why
    for result, why in refused.carrying.items():
        yield result, "Carry the derived bound forward", why


def _why_unchanged(aim: Aim, has_tried: bool) -> str:
    name, run = aim.target.name, aim.before.runs[aim.target]
    if aim.target.entry.derivation is None:
        return f"{name} has nothing to choose: it has no derivation here."
    if has_tried:
        return f"{name} stays as it is: nothing that was tried gives a better bound."
    if not len(aim.points):
        return f"{name} stays as it is: no point was found at which to compare bounds for it."
    if any(option.kind == "keep" for option in aim.target.entry.options):
        return f"{name} has nothing to choose: its statement is declared to be kept."
    gives = "no better bound" if run.bound is not None else "the stated bound"
    return f"{name} has nothing to choose: no option applies to it, and its proof gives {gives}."
