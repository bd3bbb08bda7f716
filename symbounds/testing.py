"""Assertions that make a claim, a paper or its derivations a test. They need no test framework."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from symbounds.errors import InputError
from symbounds.prover import Outcome, prove

if TYPE_CHECKING:
    from symbounds.calculus.checks.reports import Report, ResultCheck
    from symbounds.calculus.targets import Target
    from symbounds.papers.commands import CheckedPapers

_TIMEOUT = 60  # so long that a busy test machine does not fail a true claim


def assert_proved(
    claim: Any, given: Any = (), *, integers: Any = (), timeout: float = _TIMEOUT, **options: Any
) -> Outcome:
    """Fail, with the counterexample or with what was tried, unless `prove` proves the claim.

    The arguments are those of `prove`. Returns the Outcome.
    """
    __tracebackhide__ = True
    outcome = prove(claim, given, integers=integers, timeout=timeout, **options)
    if not outcome:
        raise AssertionError(repr(outcome))
    return outcome


def assert_checked(
    target: Target,
    *more: Target,
    edition: str | None = None,
    at_least: str = "conditional",
    timeout: float = _TIMEOUT,
) -> Report | CheckedPapers:
    """Fail, naming each faulty step and its line, unless `check` passes on the targets.

    Each result must also have the status `at_least` or a better one: open, conditional or proved.
    """
    __tracebackhide__ = True
    from symbounds.papers.commands import CheckedPapers, check

    if at_least not in ("open", "conditional", "proved"):
        raise InputError(f"at_least is open, conditional or proved, not {at_least!r}")
    report = check(target, *more, edition=edition, timeout=timeout)
    if isinstance(report, CheckedPapers):
        lines = [*_paper_failures(report), *_result_failures(report.others, at_least)]
    else:
        lines = list(_result_failures(report, at_least))
    if lines:
        raise AssertionError("\n".join(lines))
    return report


def _paper_failures(papers: CheckedPapers) -> Iterator[str]:
    yield from map(str, papers.problems)
    for step in papers.steps:
        if step.directed and step.verdict in ("refuted", "ill-defined", "unknown"):
            yield repr(step)
            yield from _point(step.witness)


def _result_failures(report: Report | None, at_least: str) -> Iterator[str]:
    if report is None:
        return
    from symbounds.calculus.checks.reports import STATUSES

    lacking = [c for c in report if STATUSES.index(c.status) < STATUSES.index(at_least)]
    if report.exit_status or lacking:
        yield f"the check of the {report.edition} edition fails"
        for checked in dict.fromkeys(used for each in report for used in each.ancestry):
            if checked in lacking or any(_faults(checked)):
                yield from _described(checked)


def _described(checked: ResultCheck) -> Iterator[str]:
    yield f"{checked.result.id} ({checked.result.name}) is {checked.status}"
    reasons = [*_faults(checked), *checked.because()]
    assumed = [f"it assumes {assumption.name!r}" for assumption in checked.assumed]
    cited = [f"{a.result.id} is only cited" for a in checked.ancestry if a.own_status == "cited"]
    yield from (f"  {reason}" for reason in reasons or assumed + cited)


def _faults(checked: ResultCheck) -> Iterator[str]:
    from symbounds.calculus.declarations.places import shown

    for step in checked.steps:
        if step.failed or step.verdict == "unknown":
            yield f"{shown(step.step.place or checked.result.entry.place)}: {step.summary()}"
        yield from _point(step.witness)
    for finding in checked.findings:
        if finding.evidence.problem:
            yield f"the evidence that {finding.summary!r}: {finding.evidence.problem}"


def _point(witness: Mapping[str, str] | None) -> Iterator[str]:
    if witness:
        yield "  at " + ", ".join(f"{name} = {value}" for name, value in witness.items())
