"""Shows an errata sheet with its verdicts and consequences."""

from collections.abc import Iterator

from symbounds.calculus.checks.errata import VERDICTS, Errata, Judged
from symbounds.calculus.formulas.printing import text
from symbounds.display import findings
from symbounds.display.console import console, plain
from symbounds.display.rows import Row, heading, row, rows, tally


def show_errata(sheet: Errata) -> None:
    if not sheet.entries:
        console().print(plain(repr(sheet)))
        return
    heading(f"{sheet.source}: the errata sheet, from the printed to the errata edition", first=True)
    for entry in sheet:
        correction = entry.correction
        place = f"Page{'s' * (len(correction.pages) > 1)} {correction.page}"
        place = ", ".join(filter(None, [place, correction.at]))
        row(entry.verdict, f"{place} ({correction.kind})", indent=0, style="bold")
        rows(_entry(entry))
        console().print()
    rows([("entries", f"{len(sheet.entries)}: {tally(sheet.kinds)}")])
    rows((verdict, f"{count}: {VERDICTS[verdict]}") for verdict, count in sheet.verdicts.items())


def _entry(entry: Judged) -> Iterator[Row]:
    yield "", entry.summary
    if entry.results:
        yield "results", ", ".join(id.partition(":")[2] for id in entry.results)
    last: list[Row] = []  # One correction of several results often has the same evidence for each.
    following = {consequence.checked.result.id for consequence in entry.consequences}
    for before, after in zip(entry.before, entry.after, strict=True):
        own = [f for f in entry.findings if f.result == after.result.id]
        if after.result.id in following or all(f.evidence.verdict == "none" for f in own):
            continue
        statuses = f"{before.own_status} as printed, {after.own_status} as corrected"
        yield "own steps", f"{after.result.name}: {statuses}"
        for finding in own:
            forms = (("printed", finding.printed), ("corrected", finding.derived or finding.repair))
            yield from ((label, form) for label, form in forms if form)
            if (evidence := list(findings.evidence(finding))) != last:
                yield from (last := evidence)
            for step in finding.new_faults[:1]:
                yield "corrected", "it still fails:"
                yield from findings.fault(step)
    for consequence in entry.consequences:
        checked = consequence.checked
        result = checked.result
        if result.stated == result.printed and checked.comparison in ("equal", "implied"):
            yield "consequence", f"{result.name}: the printed bound follows from the corrected one"
            continue
        yield "consequence", f"{result.name}, whose own steps are then {checked.own_status}"
        yield "printed", text(result.printed)
        yield "becomes", text(checked.simplified)
    yield from (("remains", f"{f.place}: {f.summary}") for f in entry.remaining)
