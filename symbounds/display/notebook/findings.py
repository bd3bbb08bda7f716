"""Views of findings: one with its evidence, or many in a table."""

from collections.abc import Iterator, Sequence

from symbounds.calculus.checks.survey import Survey
from symbounds.calculus.checks.verdicts import Finding, Grounds
from symbounds.calculus.declarations.patches import RANKS
from symbounds.calculus.formulas.wording import parts_of
from symbounds.display.findings import SURVIVAL, origin
from symbounds.display.notebook.blocks import (
    Block,
    Fields,
    Paragraph,
    Rows,
    Strong,
    Text,
    counted,
    joined,
    large,
    shortened,
    tally,
    view,
)
from symbounds.display.notebook.claims import Item
from symbounds.display.notebook.derivations import derivation, fault


@view.register
def _finding(finding: Finding) -> Iterator[Block]:
    yield Paragraph([Strong(finding.place), f" ({standing(finding)}): {finding.summary}"])
    items: list[Item] = [(name, form(finding, name)) for name in ("printed", "derived")]
    items += evidence(finding.evidence)
    repair, restated = form(finding, "repair"), ["state ", *form(finding, "derived")]
    if len(restated) > 1 and repair[: len(restated)] == restated:
        repair = ["state the derived form", *repair[len(restated) :]]
    items.append(("repair", repair))
    if finding.rank not in ("wording", "unexplained"):
        items.append(("outcome", SURVIVAL[finding.survives]))
    yield Fields([item for item in items if item[1]])


def standing(finding: Finding) -> str:
    return "; ".join([finding.rank, origin(finding), *["mended in this edition"] * finding.mended])


def form(finding: Finding, name: str) -> list[Text]:
    parts = finding.parts.get(name, ())
    return [part if isinstance(part, str) else large(part) for part in parts]


def evidence(grounds: Grounds) -> Iterator[Item]:
    """The first step that fails, or else the last thing that was shown."""
    if grounds.problem:
        yield "NO EVIDENCE", grounds.problem
        return
    checked = [step for step in grounds.steps if step.outcomes or step.failed]
    for step in checked[:1] if all(step.failed for step in checked) else checked[-1:]:
        shown = joined(fact.relation for fact in step.step.yields)
        yield from fault(step) if step.failed else [("shown", shown or parts_of(step.step.action))]
    if grounds.uses:
        yield "uses", ", ".join(grounds.uses)
    if grounds.assumed:
        yield "assumes", "; ".join(assumption.name for assumption in grounds.assumed)


@view.register
def _grounds(grounds: Grounds) -> Iterator[Block]:
    said = "none is called for" if grounds.verdict == "none" else grounds.verdict
    yield Paragraph(
        [Strong("Evidence"), f": {said}", f" ({grounds.problem})" * bool(grounds.problem)]
    )
    yield from derivation(grounds.steps, "Shown")
    yield Fields([(assumption.name, assumption.text) for assumption in grounds.assumed])


def listed(findings: Sequence[Finding], noun: str, shown: int) -> list[Block]:
    has_sources = len({finding.result.partition(":")[0] for finding in findings}) > 1
    rows = [
        [
            finding.rank,
            f"{finding.result.partition(':')[0]}, " * has_sources + finding.place,
            [finding.summary, _lack(finding)],
            f"page {finding.page}" if finding.in_errata else "no",
        ]
        for finding in findings
    ]
    return shortened(Rows(["rank", "where", "finding", "in the errata"], rows), noun, shown)


def _lack(finding: Finding) -> Text:
    problem = finding.evidence.problem
    return [" ", Strong("No evidence"), f": {problem}"] if problem else []


@view.register
def _survey(survey: Survey) -> Iterator[Block]:
    found = survey.findings
    ranks = ", ".join(f"{n} {r}" for r in RANKS if (n := sum(f.rank == r for f in found)))
    missed = f"; {sum(not finding.in_errata for finding in found)} not in the errata"
    yield Paragraph([Strong(counted(len(found), "finding")), f": {ranks}{missed}" * bool(found)])
    rows = [
        [source.id, name, tally(report.statuses)]
        for source, editions in survey.reports.items()
        for name, report in editions.items()
    ]
    yield Rows(["source", "edition", "results"], rows)
    yield from listed(found, "findings", shown=8)
