"""Shows the report of `check`, in brief or in full, and that of `findings`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from symbounds.calculus.checks.reports import STATUSES, Report, ResultCheck
from symbounds.calculus.checks.survey import Survey
from symbounds.calculus.checks.verdicts import Finding
from symbounds.calculus.declarations.patches import RANKS
from symbounds.display import findings
from symbounds.display.console import console
from symbounds.display.results import bounds, title
from symbounds.display.rows import Row, heading, row, rows, tally

_FEW = 12  # A report on no more results than this shows them in full.
_NAMED = 6  # A brief report names the results of a rank if there are no more than this.
_SPELLED_OUT = ("false", "gap")
_COMPARED = {
    "equal": "equal to the derived one",
    "looser": "looser",
    "implied": "implied by it",
    "stronger": "stronger than it",
    "undefined": "undefined somewhere",
    "undecided": "undecided",
}
_MORE = [
    ("one result", "symbounds show ID, by its id or by a name above"),
    ("evidence", "symbounds findings"),
    ("everything", "symbounds check --full"),
]


def show_report(report: Report, full: bool = False) -> None:
    sources = list(dict.fromkeys(checked.result.edition.source.id for checked in report))
    if full or len(report.results) <= _FEW:
        _in_full(report, sources)
        heading("In all")
        rows([("edition", report.edition), *_counts(report), *_reasons(report)])
        return
    for position, name in enumerate(sources):
        own = tuple(c for c in report if c.result.edition.source.id == name)
        heading("\n" * bool(position) + f"{name}, {report.edition} edition", first=True)
        _in_brief(Report(report.edition, own))
    heading("In all")
    rows([*_counts(report), *_reasons(report, brief=True), *_MORE])


def _in_full(report: Report, sources: list[str]) -> None:
    heading(f"{', '.join(sources)}, {report.edition} edition", first=True)
    standing, mended = _split(report)
    if standing:
        heading("Findings that this edition leaves, gravest first")
        _findings(standing, several_sources=len(sources) > 1)
    if mended:
        heading("Findings that this edition mends, gravest first")
        for finding in mended:
            row(finding.rank, f"{_place(finding, len(sources) > 1)}: {finding.summary}", indent=0)
    for source, checks in groupby(report, lambda checked: checked.result.edition.source.id):
        heading(f"Results of {source}")
        _results(sorted(checks, key=_gravity))


def _in_brief(report: Report) -> None:
    """Counts, the gravest findings, and the places of the others. Surprises are shown in full."""
    compared = Counter(c.comparison for c in report if c.comparison)
    rows([("results", f"{len(report.results)}: {tally(report.statuses)}")])
    if compared:
        rows([("bounds", tally({_COMPARED[name]: n for name, n in compared.most_common()}))])
    if unsettled := [c.result for c in report if c.status == "open"]:
        rows([("open", ", ".join(result.name for result in unsettled))])
    for checked in report:
        for step in (step for step in checked.steps if step.verdict == "unknown"):
            rows([("undecided in", checked.result.name), *findings.fault(step)])
    for verb, listed in zip(("leaves", "mends"), _split(report), strict=True):
        if listed:
            heading(f"Findings that this edition {verb}, gravest first")
        surprises = [f for f in listed if f.evidence.problem or not f.on_record]
        _findings(surprises, several_sources=False)
        for rank, group in groupby((f for f in listed if f not in surprises), lambda f: f.rank):
            rows(_of_one_rank(report, rank, list(group)))


def _of_one_rank(report: Report, rank: str, listed: list[Finding]) -> list[Row]:
    if rank in _SPELLED_OUT and len(listed) <= _FEW:
        return [(rank, f"{_name(report, f)}: {_first_sentence(f.summary)}") for f in listed]
    names = dict.fromkeys(_name(report, finding) for finding in listed)
    where = f" ({', '.join(names)})" * (len(names) <= _NAMED)
    return [(rank, f"{len(listed)}: {RANKS[rank]}{where}")]


def _name(report: Report, finding: Finding) -> str:
    """The finding's result, without its item or part."""
    (result,) = (checked.result for checked in report if checked.result.id == finding.result)
    return result.name.partition("(")[0]


def _split(report: Report) -> tuple[list[Finding], list[Finding]]:
    """The findings that stand in the report's edition, and those that it mends."""
    standing = [f for f in report.findings if not f.mended or f.evidence.problem]
    return standing, [finding for finding in report.findings if finding not in standing]


def show_survey(found: Survey) -> None:
    heading("Findings, gravest first", first=True)
    _findings(found.findings, several_sources=len(found.reports) > 1)
    for source, editions in found.reports.items():
        for name, report in editions.items():
            heading(f"{source.id}, {name} edition")
            rows(_counts(report))


def _findings(listed: list[Finding], several_sources: bool) -> None:
    for finding in sorted(listed, key=lambda finding: not finding.evidence.problem):
        origin = f" ({findings.origin(finding)})" * finding.on_record
        place = _place(finding, several_sources) + origin
        row(finding.rank, place, indent=0, style="bold")
        if finding.on_record:
            row("", finding.summary)
        rows(findings.details(finding))
        console().print()


def _place(finding: Finding, with_source: bool) -> str:
    return f"{finding.result.partition(':')[0]} " * with_source + finding.place


def _gravity(checked: ResultCheck) -> tuple[int, int]:
    """Results with a failing step come first, and those that inherit a failure next."""
    own, inherited = (STATUSES.index(s) for s in (checked.own_status, checked.status))
    return min(own, 2), min(inherited, 2)


def _results(checks: Iterable[ResultCheck]) -> None:
    for checked in checks:
        row(checked.status, title(checked), indent=0, style="bold")
        rows(bounds(checked))
        if checked.own_status == "cited":
            rows([("from", checked.result.entry.cites)])
        explained = [s.step for f in checked.findings if not f.mended for s in f.evidence.steps]
        others = [s for s in checked.steps if s.failed and s.step not in explained]
        undecided = [step for step in checked.steps if step.verdict == "unknown"]
        rows(line for step in (*others, *undecided) for line in findings.fault(step))
        rows(("because", reason) for reason in checked.because())
        console().print()


def _first_sentence(summary: str) -> str:
    return re.split(r"(?<=\.) (?=[A-Z])", summary)[0]


def _counts(report: Report) -> Iterator[Row]:
    yield "results", f"{len(report.results)}: {tally(report.statuses)}"
    yield "steps", f"{sum(report.verdicts.values())}: {tally(report.verdicts)}"
    trusted = Counter(name for checked in report for s in checked.steps for name in s.trusts)
    for name, count in trusted.items():
        yield "trusts", f"{name}, in {count} of the proved steps"
    if found := report.findings:
        ranks = tally({rank: sum(f.rank == rank for f in found) for rank in RANKS})
        yield "findings", f"{len(found)}: {ranks}; {sum(f.mended for f in found)} mended"


def _reasons(report: Report, brief: bool = False) -> Iterator[Row]:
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
    for cause, listed in causes.items():
        names = list(dict.fromkeys(listed))
        if brief and len(names) > _FEW:
            names[_FEW - 1 :] = [f"and {len(names) - _FEW + 1} more"]
        if names:
            yield label, f"{cause}: {', '.join(names)}"
