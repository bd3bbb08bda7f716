"""Shows the report of `check`: ranked findings, then the results, then the counts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import shorten

from symbounds.calculus.checks.reports import STATUSES, Report, ResultCheck
from symbounds.calculus.checks.survey import Survey
from symbounds.calculus.checks.verdicts import Finding
from symbounds.calculus.declarations.patches import RANKS
from symbounds.calculus.formulas.orders import Order
from symbounds.display import findings
from symbounds.display.console import console
from symbounds.display.results import bounds, title
from symbounds.display.rows import MARGIN, Row, heading, row, rows, tally

_FEW = 12  # A report on no more results than this shows them in full.


def show_report(report: Report, full: bool = False) -> None:
    full = full or len(report.results) <= _FEW
    names = dict.fromkeys(checked.result.edition.source.id for checked in report)
    heading(f"{', '.join(names)}, {report.edition} edition", first=True)
    standing = [f for f in report.findings if not f.mended or f.evidence.problem]
    if standing:
        heading("Findings that this edition leaves, gravest first")
        _findings(standing, several_sources=len(names) > 1, full=full)
    if mended := [finding for finding in report.findings if finding not in standing]:
        heading("Findings that this edition mends, gravest first")
        for finding in mended:
            line = f"{_place(finding, len(names) > 1)}: {finding.summary}"
            row(finding.rank, line if full else _one_line(line), indent=0)
    for source, checks in groupby(report, lambda checked: checked.result.edition.source.id):
        heading(f"Results of {source}")
        _results(sorted(checks, key=lambda c: _gravity(c) if full else ()), full)
    heading("In all")
    rows([("edition", report.edition), *_counts(report), *_reasons(report)])
    if not full:
        rows([("more", "`symbounds show ID`, `symbounds findings`, or --full")])


def show_survey(found: Survey) -> None:
    heading("Findings, gravest first", first=True)
    _findings(found.findings, several_sources=len(found.reports) > 1, full=True)
    for source, editions in found.reports.items():
        for name, report in editions.items():
            heading(f"{source.id}, {name} edition")
            rows(_counts(report))


def _findings(listed: list[Finding], several_sources: bool, full: bool) -> None:
    for finding in sorted(listed, key=lambda finding: not finding.evidence.problem):
        place = f"{_place(finding, several_sources)} ({findings.origin(finding)})"
        row(finding.rank, place, indent=0, style="bold")
        if finding.on_record:
            row("", finding.summary)
        if full or finding.evidence.problem or not finding.on_record:
            rows(findings.details(finding))
            console().print()


def _place(finding: Finding, with_source: bool) -> str:
    return f"{finding.result.partition(':')[0]} " * with_source + finding.place


def _gravity(checked: ResultCheck) -> tuple[int, int]:
    """Results with a failing step come first, and those that inherit a failure next."""
    own, inherited = (STATUSES.index(s) for s in (checked.own_status, checked.status))
    return min(own, 2), min(inherited, 2)


def _results(checks: Iterable[ResultCheck], full: bool) -> None:
    for checked in checks:
        undecided = (step for step in checked.steps if step.verdict == "unknown")
        if full:
            row(checked.status, title(checked), indent=0, style="bold")
            rows(bounds(checked))
            if checked.own_status == "cited":
                rows([("from", checked.result.entry.cites)])
            explained = [s.step for f in checked.findings if not f.mended for s in f.evidence.steps]
            others = (s for s in checked.steps if s.failed and s.step not in explained)
            rows(line for step in (*others, *undecided) for line in findings.fault(step))
            rows(("because", reason) for reason in checked.because())
            console().print()
            continue
        inherited = checked.status != checked.own_status and checked.status in STATUSES[:3]
        remark = " (inherited)" if inherited else " (looser)" * (checked.comparison == "looser")
        row(checked.status, _one_line(title(checked), len(remark)) + remark, indent=0)
        if checked.comparison and checked.result.has_bound and not checked.result.stated.has(Order):
            rows(line for line in bounds(checked) if line[0] != "compared")
        rows(line for step in undecided for line in findings.fault(step))


def _one_line(line: str, reserved: int = 0) -> str:
    return shorten(line, max(console().width - MARGIN - reserved, 30), placeholder=" ...")


def _counts(report: Report) -> Iterator[Row]:
    yield "results", f"{len(report.results)}: {tally(report.statuses)}"
    yield "steps", f"{sum(report.verdicts.values())}: {tally(report.verdicts)}"
    trusted = Counter(name for checked in report for s in checked.steps for name in s.trusts)
    for name, count in trusted.items():
        yield "trusts", f"{name}, in {count} of the proved steps"
    if found := report.findings:
        ranks = tally({rank: sum(f.rank == rank for f in found) for rank in RANKS})
        yield "findings", f"{len(found)}: {ranks}; {sum(f.mended for f in found)} mended"


def _reasons(report: Report) -> Iterator[Row]:
    """Why the exit status is not 0."""
    label = f"exit {report.exit_status}"
    ancestry = dict.fromkeys(a for checked in report for a in checked.ancestry)
    causes = {
        "false": [a.result.name for a in ancestry if a.own_status == "false"],
        "a step fails in": [a.result.name for a in ancestry if a.own_status == "unsupported"],
        "a step is undecided in": [
            a.result.name for a in ancestry if any(s.verdict == "unknown" for s in a.steps)
        ],
        "the evidence does not hold for": [f.place for f in report.findings if f.evidence.problem],
    }
    for cause, names in causes.items():
        if names:
            yield label, f"{cause}: {', '.join(dict.fromkeys(names))}"
