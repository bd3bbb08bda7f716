"""Views of an errata sheet, and of each entry before and after."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from symbounds.calculus.checks.errata import VERDICTS, Consequence, Errata, Judged
from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.declarations.sheets import Correction
from symbounds.display.notebook.blocks import (
    FEW,
    Block,
    Fields,
    Folded,
    Paragraph,
    Rows,
    Strong,
    Text,
    counted,
    folded,
    joined,
    section,
    shortened,
    tally,
    verdict,
    view,
)
from symbounds.display.notebook.claims import Item
from symbounds.display.notebook.derivations import fault
from symbounds.display.notebook.findings import evidence, form


def _place(correction: Correction) -> str:
    pages = f"Page{'s' * (len(correction.pages) > 1)} {correction.page}"
    return ", ".join(filter(None, [pages, correction.at]))


@view.register
def _errata(sheet: Errata) -> Iterator[Block]:
    if not sheet.entries:
        yield Paragraph(repr(sheet))
        return
    count = counted(len(sheet.entries), "entry", "entries")
    yield Paragraph([Strong(f"Errata of {sheet.source}"), f", {count}: ", tally(sheet.verdicts)])
    numbered = sorted(enumerate(sheet), key=lambda pair: pair[1].correction.kind != "mathematical")
    rows = [
        [str(index), _place(e.correction), e.correction.kind, e.summary, verdict(e.verdict)]
        for index, e in numbered
    ]
    table = Rows(["entry", "where", "kind", "correction", "verdict"], rows, "rllll")
    mathematical = sheet.kinds.get("mathematical", 0)
    yield from shortened(table, "entries", mathematical or FEW)
    yield Folded("What the verdicts mean", [Fields([(v, VERDICTS[v]) for v in sheet.verdicts])])


@view.register
def _correction(correction: Correction) -> Iterator[Block]:
    summary = f": {correction.summary}" * bool(correction.summary)
    yield Paragraph([Strong(_place(correction)), f" ({correction.kind}){summary}"])


@view.register
def _judged(entry: Judged) -> Iterator[Block]:
    place, meaning = _place(entry.correction), f" ({VERDICTS[entry.verdict]})"
    yield Paragraph(
        [Strong(place), f" ({entry.correction.kind}): ", Strong(entry.verdict), meaning]
    )
    yield Paragraph(entry.summary)
    changes: list[_Change] = []
    for change in map(partial(_change, entry), entry.before, entry.after):
        # The same slip may be in several results.
        if changes and (changes[-1].rows, changes[-1].faults) == (change.rows, change.faults):
            changes[-1].names.extend(change.names)
        elif change.rows:
            changes.append(change)
    yield from _before_and_after(changes[:1])
    others = sum(len(change.names) for change in changes[1:])
    yield Folded(
        f"Before and after, in {counted(others, 'more result')}", _before_and_after(changes[1:])
    )
    following = [(c.checked.result.name, _becomes(c)) for c in entry.consequences]
    yield from folded("Consequences", following, few=3)
    yield from folded("Faults that remain", [(f.place, f.summary) for f in entry.remaining], few=3)


class _Change(NamedTuple):
    """What an entry does to some results. With no rows, it changes no formula."""

    names: list[str]
    rows: list[list[Text]]
    evidence: list[Item]
    faults: list[Item]  # of the corrected form


def _change(entry: Judged, before: ResultCheck, after: ResultCheck) -> _Change:
    own = [finding for finding in entry.findings if finding.result == after.result.id]
    forms: list[tuple[Text, Text]] = [
        (form(f, "printed"), form(f, "derived") or form(f, "repair")) for f in own
    ]
    old, new = before.result.entry, after.result.entry
    forms += [(old.title, new.title)] * (old.title != new.title)
    rows: list[list[Text]] = [
        ["before", _column(was for was, _ in forms), verdict(before.own_status)],
        ["after", _column(now for _, now in forms), verdict(after.own_status)],
    ]
    failing = [step for finding in own for step in finding.new_faults]
    return _Change(
        [after.result.name],
        rows if any(was or now for was, now in forms) else [],
        [item for finding in own for item in evidence(finding.evidence)],
        list(fault(failing[0])) if failing else [],
    )


def _before_and_after(changes: Iterable[_Change]) -> list[Block]:
    blocks: list[Block] = []
    for change in changes:
        blocks.append(Rows(["", ", ".join(change.names), "own steps"], change.rows))
        blocks += section("Evidence", Fields(change.evidence))
        blocks += section("The corrected form still fails", Fields(change.faults))
    return blocks


def _column(forms: Iterable[Text]) -> Text:
    return joined(filter(None, forms), "; ")


def _becomes(consequence: Consequence) -> Text:
    checked, result = consequence.checked, consequence.checked.result
    if result.stated == result.printed and checked.comparison in ("equal", "implied"):
        return "the printed bound follows from the corrected one"
    steps = [" (own steps: ", verdict(checked.own_status), ")"]
    return [result.printed, " becomes ", checked.simplified, steps]


@view.register
def _consequence(consequence: Consequence) -> Iterator[Block]:
    yield Paragraph([Strong(consequence.checked.result.name), ": ", _becomes(consequence)])
