"""Views of an errata sheet, and of each entry before and after."""

from collections.abc import Iterable, Iterator

from symbounds.calculus.checks.errata import VERDICTS, Consequence, Errata, Judged
from symbounds.calculus.checks.verdicts import Finding
from symbounds.calculus.declarations.sheets import Correction
from symbounds.display.notebook import findings
from symbounds.display.notebook.blocks import (
    Block,
    Fields,
    Folded,
    Paragraph,
    Rows,
    Strong,
    Text,
    counted,
    joined,
    large,
    section,
    shortened,
    tally,
    verdict,
    view,
)
from symbounds.display.notebook.claims import Item
from symbounds.display.notebook.derivations import fault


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
    yield from shortened(table, "entries")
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
    last: list[Item] = []  # One correction of several results often has the same evidence for each.
    for before, after in zip(entry.before, entry.after, strict=True):
        own = [finding for finding in entry.findings if finding.result == after.result.id]
        forms = [(_form(f, "printed"), _form(f, "derived") or _form(f, "repair")) for f in own]
        old, new = before.result.entry, after.result.entry
        forms += [(old.title, new.title)] * (old.title != new.title)
        if not any(was or now for was, now in forms):
            continue
        rows = [
            ["before", _column(was for was, _ in forms), verdict(before.own_status)],
            ["after", _column(now for _, now in forms), verdict(after.own_status)],
        ]
        yield Rows(["", after.result.name, "own steps"], rows)
        shown = [item for finding in own for item in findings.evidence(finding.evidence)]
        if shown != last:
            yield Fields(last := shown)
        for step in [step for finding in own for step in finding.new_faults][:1]:
            yield from section("The corrected form still fails", Fields(list(fault(step))))
    following = [(c.checked.result.name, _becomes(c)) for c in entry.consequences]
    yield from section("Consequences", Fields(following))
    yield from section(
        "Faults that remain", Fields([(f.place, f.summary) for f in entry.remaining])
    )


def _form(finding: Finding, name: str) -> Text:
    parts = finding.parts.get(name, ())
    return [part if isinstance(part, str) else large(part) for part in parts]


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
