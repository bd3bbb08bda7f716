"""The findings as a Markdown page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from symbounds.calculus.checks.reports import STATUSES, ResultCheck
from symbounds.calculus.checks.survey import Survey, has_constant
from symbounds.calculus.checks.verdicts import Finding
from symbounds.calculus.declarations.patches import RANKS
from symbounds.calculus.formulas.printing import text
from symbounds.display import findings
from symbounds.display.console import printable

_FORMULAS = {"printed", "derived", "at", "fails", "shown", "repair"}
_INTRODUCTION = """\
# Findings

`symbounds findings --markdown` writes this page, and every check recomputes the evidence on it.
A failing step shows that a proof fails, not that its statement does. Only the rank `false` says
that, and such a finding lists the prose steps that its counterexample assumes.
[Checking the shipped results](results.md) explains the editions and the statuses."""


def page(found: Survey) -> str:
    return "\n\n".join(_blocks(found)) + "\n"


def _blocks(found: Survey) -> Iterator[str]:
    yield _INTRODUCTION
    by_rank = {rank: list(same) for rank, same in groupby(found.findings, lambda f: f.rank)}
    yield _table(
        ["Rank", "Means", "Findings", "In the errata"],
        (
            [f"[{rank}](#rank-{rank})", RANKS[rank], len(same), sum(f.in_errata for f in same)]
            for rank, same in by_rank.items()
        ),
    )
    yield from _counts(found)
    for rank, same in by_rank.items():
        yield f"## Rank: {rank}"
        for finding in same:
            yield from _finding(finding)
    latest = found.latest
    yield "## Bounds that are looser than derived"
    yield "These are safe. Both forms are those of the `repaired` edition."
    yield _table(
        ["Result", "Stated", "Derived"],
        (
            [_id(c), _cell(text(c.result.stated)), _cell(text(c.simplified))]
            for c in latest
            if c.comparison == "looser"
        ),
    )
    yield "## Constants that are only cited"
    yield "The source gives no proof of these statements, so no derivation checks their constants."
    yield _table(
        ["Result", "From", "Statement"],
        (
            [_id(c), _words(c.result.entry.cites), _cell(text(c.result.statement))]
            for c in latest
            if c.own_status == "cited" and has_constant(c.result.statement)
        ),
    )


def _counts(found: Survey) -> Iterator[str]:
    reports = [
        (f"`{source.id}`, {name}", report)
        for source, editions in found.reports.items()
        for name, report in editions.items()
    ]
    yield "## Counts"
    yield "Results by status, which includes what they inherit, and in brackets by their own steps:"
    lines = []
    for label, report in reports:
        own = [checked.own_status for checked in report]
        cells = [f"{report.statuses.get(s, 0)} ({own.count(s)})" for s in STATUSES[::-1]]
        lines.append([label, len(own), *cells])
    yield _table(["Edition", "Results", *STATUSES[::-1]], lines)
    yield "Steps by verdict:"
    verdicts = dict.fromkeys(["proved", "assumed", *(v for _, r in reports for v in r.verdicts)])
    yield _table(
        ["Edition", *verdicts],
        ([label, *(report.verdicts.get(v, 0) for v in verdicts)] for label, report in reports),
    )


def _finding(finding: Finding) -> Iterator[str]:
    yield f"### {_words(finding.place)}"
    yield f"{_code(finding.result)}, {_words(findings.origin(finding))}. {_words(finding.summary)}"
    items = [
        f"- {label.capitalize()}: {_code(body) if label in _FORMULAS else _words(body)}"
        for label, body in findings.details(finding)
    ]
    if items:
        yield "\n".join(items)


def _table(header: Sequence[str], lines: Iterable[Sequence[object]]) -> str:
    body = [header, ["---"] * len(header), *lines]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in body) if body[2:] else "None."


def _id(checked: ResultCheck) -> str:
    return _cell(checked.result.id)


def _words(prose: str) -> str:
    """Text that Markdown leaves as it is."""
    return re.sub(r"[\\`*_\[\]<>|&~$#]", r"\\\g<0>", " ".join(printable(prose).split()))


def _code(formula: str) -> str:
    formula = " ".join(printable(formula).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", formula)), default=0))
    return f"{fence}{formula}{fence}" if len(fence) == 1 else f"{fence} {formula} {fence}"


def _cell(formula: str) -> str:
    return _code(formula).replace("|", r"\|")
