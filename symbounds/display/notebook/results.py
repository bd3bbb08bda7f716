"""Views of sources, editions and results, before and after they are checked."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import sympy

from symbounds.calculus.checks.reports import STATUSES, Report, ResultCheck
from symbounds.calculus.commands import Certified, Evaluation
from symbounds.calculus.declarations import places
from symbounds.calculus.declarations.entries import KINDS, Entry
from symbounds.calculus.declarations.sources import Source
from symbounds.calculus.editions import Edition, Result
from symbounds.calculus.formulas.classes import FunctionClass
from symbounds.calculus.formulas.printing import latex, text
from symbounds.calculus.formulas.statements import rule_in
from symbounds.display.notebook import findings
from symbounds.display.notebook.blocks import (
    FEW,
    Block,
    Code,
    Fields,
    Folded,
    Math,
    Paragraph,
    Rows,
    Strong,
    Text,
    counted,
    decimal,
    joined,
    large,
    section,
    shortened,
    tally,
    typeset,
    verdict,
    view,
)
from symbounds.display.notebook.claims import Item
from symbounds.display.notebook.derivations import derivation
from symbounds.display.results import COMPARISONS
from symbounds.reductions.opaque import Whole


def heading(entry: Entry, *more: Text) -> Paragraph:
    title = "" if entry.title in (entry.name, "") else f": {entry.title}"
    return Paragraph([Strong(entry.name + title), *more])


def checked_heading(checked: ResultCheck) -> Paragraph:
    result = checked.result
    return heading(result.entry, f" ({result.edition.name} edition): ", Strong(checked.status))


def hypotheses(entry: Entry) -> Iterator[Item]:
    classes = sorted(entry.formulas.atoms(FunctionClass), key=text)
    bounded = (c for c in classes if not all(end.is_infinite for end in c.range))
    given: list[Text] = [
        [c, " maps into ", Math(f"[{', '.join(map(latex, c.range))}]")] for c in bounded
    ]
    rules = [g for g in entry.given if rule_in(g)]
    if given := [*given, *_gathered([g for g in entry.given if g not in rules])]:
        yield "given", joined(given, "; ")
    # In a list, an implication would seem to go on into the next hypothesis.
    yield from (("given", rule) for rule in rules)


def _gathered(given: Sequence[sympy.Basic]) -> Iterator[Text]:
    """As a paper has them: the two ends of a range together, and the whole numbers in one list."""
    whole = [g for g in given if isinstance(g, Whole) and g.args[0].is_Symbol]
    rest = [g for g in given if g not in whole]
    while rest:
        low = rest.pop(0)
        is_range = isinstance(low, sympy.Gt | sympy.Ge) and low.lhs.is_Symbol and rest
        if is_range and isinstance(rest[0], sympy.Lt | sympy.Le) and rest[0].lhs == low.lhs:
            sign = "<" if isinstance(low, sympy.Gt) else r"\leq"
            yield Math(f"{latex(low.rhs)} {sign} {latex(rest.pop(0))}")
        else:
            yield low
    if whole:
        yield Math(", ".join(latex(g.args[0]) for g in whole) + r" \in \mathbb{Z}")


def statement(entry: Entry) -> Iterator[Item]:
    given = list(hypotheses(entry))
    yield from given
    yield "then" if given else "states", large(entry.states)
    if entry.guarantees is not None:
        yield "suffices for", large(entry.guarantees)


@view.register
def _entry(entry: Entry) -> Iterator[Block]:
    yield heading(entry, " (as declared)")
    yield Fields([*statement(entry), *(("note", note) for note in entry.notes)])


@view.register
def _result(result: Result) -> Iterator[Block]:
    yield heading(result.entry, f" ({result.edition.name} edition)")
    items = list(statement(result.entry))
    if result.statement != result.declared.states:
        items.append(("printed as", large(result.declared.states)))
    items += [("note", note) for note in result.entry.notes]
    yield Fields([*items, ("source", [Code(result.id), f", {result.citation}"])])


@view.register
def _result_check(checked: ResultCheck) -> Iterator[Block]:
    result = checked.result
    yield checked_heading(checked)
    items: list[Item] = [("own steps", checked.own_status)] * (checked.own_status != checked.status)
    items += [("because", reason) for reason in checked.because()]
    items += statement(result.entry)
    if result.statement != result.declared.states:
        items.append(("printed as", large(result.declared.states)))
    if checked.comparison == "equal" and checked.simplified == result.stated:
        items.append(("derived", "the bound that this edition states"))
    elif checked.comparison and checked.simplified is not None:
        items.append(("derived", large(checked.simplified)))
        items.append(("compared", COMPARISONS[checked.comparison]))
    items += [("from", result.entry.cites)] * bool(result.entry.cites)
    yield Fields([*items, *(("note", note) for note in result.entry.notes)])
    yield from derivation(checked.steps)
    found = [(f.place, f"{f.summary} ({findings.standing(f)})") for f in checked.findings]
    yield from section("Findings", Fields(found))
    used: list[Item] = [(a.result.name, verdict(a.status)) for a in checked.ancestry[:-1]]
    prose = [(a.name + " (a gap)" * a.is_gap, a.text) for a in checked.assumed]
    counts = f"{counted(len(used), 'result')} and {counted(len(prose), 'assumption')}"
    if len(used + prose) > FEW // 2:
        yield Folded(f"Rests on {counts}", [Fields([*used, *prose])])
    else:
        yield from section("Rests on", Fields([*used, *prose]))


@view.register
def _report(report: Report) -> Iterator[Block]:
    sources = ", ".join(dict.fromkeys(c.result.edition.source.id for c in report)) or "Nothing"
    count = counted(len(report.results), "result")
    yield Paragraph(
        [Strong(sources), f" ({report.edition} edition), {count}: ", tally(report.statuses)]
    )
    if len(report.results) == 1:
        yield from view(report.results[0])
        return
    if report.verdicts:
        steps = counted(sum(report.verdicts.values()), "step")
        yield Paragraph([f"{steps}: ", tally(report.verdicts)])
    standing = [f for f in report.findings if not f.mended or f.evidence.problem]
    mended = [f for f in report.findings if f.mended and not f.evidence.problem]
    title = "Findings that this edition leaves, gravest first"
    yield from section(title, *findings.listed(standing, "findings", shown=5))
    worst_first = sorted(report, key=lambda c: min(STATUSES.index(c.own_status), 3))
    rows = [
        [
            c.result.name,
            c.result.title if c.result.title != c.result.name else "",
            verdict(c.status),
            verdict(c.own_status),
            c.comparison or "",
        ]
        for c in worst_first
    ]
    table = Rows(["result", "title", "status", "own steps", "stated against derived"], rows)
    yield from shortened(table, "results", FEW if len(rows) <= FEW else 0)
    yield from findings.listed(mended, "findings that this edition mends", shown=0)


@view.register
def _source(source: Source) -> Iterator[Block]:
    yield Paragraph([Strong(source.id), f": {source.citation}"])
    yield from _contents(source.entries.values(), len(source.errata))


@view.register
def _edition(edition: Edition) -> Iterator[Block]:
    source = edition.source
    yield Paragraph([Strong(source.id), f" ({edition.name} edition): {source.citation}"])
    yield from _contents([result.entry for result in edition.values()], len(source.errata))


def _contents(entries: Iterable[Entry], errata: int) -> Iterator[Block]:
    entries = list(entries)
    nouns = {**KINDS, "table": "table cell"}
    kinds = Counter(nouns[entry.kind].lower() for entry in entries).most_common()
    counts = (counted(n, kind, "corollaries" * (kind == "corollary")) for kind, n in kinds)
    sheet = f"; an errata sheet of {counted(errata, 'entry', 'entries')}" * bool(errata)
    yield Paragraph(f"{counted(len(entries), 'result')}: {', '.join(counts)}{sheet}".rstrip(": "))
    rows = [[Code(entry.key), entry.name, entry.title] for entry in entries]
    table = Rows(["key", "name", "title"], rows)
    yield from shortened(table, "results", FEW if len(rows) <= FEW else 0)


@view.register
def _evaluation(found: Evaluation) -> Iterator[Block]:
    checked, result = found.checked, found.checked.result
    name: Text = typeset(found.solved) if found.solved else "bound"
    by = f", by {result.name} ({result.edition.name} edition): "
    items: list[Item] = [("statement", large(result.statement))]
    if found.sample_size is not None and found.sample_size < 10**30 and not found.solved:
        answer: Text = ["sample size ", Strong(f"{found.sample_size:,}")]
        items.append(("bound", decimal(found.value)))
    else:
        answer = [name, " = ", Strong(found.value)]
    yield Paragraph([answer, by, verdict(checked.status)])
    items += [("at", joined(map(typeset, re.split(r", (?=\w+ = )", found.reading))))] * bool(
        found.reading
    )
    if found.solved:
        rounded = "up" if found.side == "least" else "down"
        items.append(("solution", f"the {found.side} that will do, rounded {rounded}"))
    if found.solved and found.sample_size is not None and found.sample_size < 10**30:
        items.append(("sample size", f"{found.sample_size:,}"))
    if found.met is not None:
        items.append(("", [result.statement.lhs, " is enough" if found.met else " is not enough"]))
    items += [("provided", "; ".join(found.provided))] * bool(found.provided)
    items += [("because", reason) for reason in checked.because()]
    yield Fields([*items, *(("finding", f.summary) for f in checked.findings if not f.mended)])


@view.register
def _certified(certified: Certified) -> Iterator[Block]:
    written = counted(certified.written, "certificate")
    yield Paragraph([Strong(written), f" in {counted(len(certified.files), 'file')}"])
    rows = [[Code(places.shown(str(path))), str(n)] for path, n in certified.files.items()]
    yield from shortened(Rows(["file", "certificates"], rows, "lr"), "files")
    yield Fields([("undecided", Code(claim)) for claim in certified.undecided])
