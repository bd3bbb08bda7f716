"""Shows checked results: the report of `check`, one result in full, and an evaluation."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate

from rich.text import Text

from symbounds.calculus.classes import FunctionClass
from symbounds.calculus.commands import Evaluation
from symbounds.calculus.printing import text
from symbounds.calculus.reports import STATUSES, Finding, Report, ResultCheck, StepCheck
from symbounds.display.console import console, plain
from symbounds.display.outcomes import VERDICT_STYLES

Row = tuple[str, str]
_STYLES = {
    **VERDICT_STYLES,
    **dict.fromkeys(("false", "unsupported", "unmet", "fails"), "bold red"),
    **dict.fromkeys(("open", "gap", "finding"), "bold yellow"),
    **dict.fromkeys(("cited", "assumed"), "cyan"),
    "conditional": "green",
}
_COMPARISONS = {
    "equal": "equal",
    "looser": "the stated bound is looser, which is safe",
    "implied": "the stated bound follows",
    "stronger": "the stated bound is stronger than the derivation gives",
    "undefined": "a bound is undefined at a point that meets the hypotheses",
    "undecided": "undecided",
}
_LABELS = 13  # columns
_FORMULAS = {"printed", "corrected", "derived", "given", "then", "suffices for", "fails", "at"}
_FORMULAS |= {"statement", "bound", "provided"}
_BINDING = {**dict.fromkeys(";,:", 0), **dict.fromkeys("<=>", 1)}  # by the sign before a space


def show_report(report: Report) -> None:
    """Results with a failing step come first, and those that inherit a failure next."""

    def gravity(checked: ResultCheck) -> tuple[int, int]:
        own, inherited = (STATUSES.index(s) for s in (checked.own_status, checked.status))
        return min(own, 2), min(inherited, 2)

    source = None
    for checked in sorted(report, key=gravity):
        if checked.result.edition.source is not source:
            source = checked.result.edition.source
            console().print(plain(f"{source.id}, {report.edition} edition\n", "bold underline"))
        _heading(checked)
        _rows(_bounds(checked))
        if checked.own_status == "cited":
            _rows([("from", checked.result.entry.cites)])
        for step in checked.steps:
            _rows(_fault(step))
        _rows(("because", reason) for reason in checked.because())
        _rows(_finding(f) for f in checked.findings if not f.mended and f.on_record)
        console().print()
    findings = [finding for checked in report for finding in checked.findings]
    mended = sum(finding.mended for finding in findings)
    _rows([("edition", report.edition)])
    _rows([("results", _tally(report.statuses)), ("steps", _tally(report.verdicts))])
    trusted = Counter(name for checked in report for s in checked.steps for name in s.trusts)
    _rows(("trusts", f"{name}, in {count} of the proved steps") for name, count in trusted.items())
    if findings:
        advice = "; `symbounds show ID` has them" * bool(mended)
        _rows([("findings", f"{len(findings)}, of which this edition mends {mended}{advice}")])


def show_result(checked: ResultCheck) -> None:
    result = checked.result
    _heading(checked)
    _rows([("id", result.id), ("source", result.citation), ("edition", result.edition.name)])
    if checked.own_status != checked.status:
        _rows([("own steps", checked.own_status)])
    _rows(("because", reason) for reason in checked.because())
    _section("Statement", _statement(checked))
    _section("Derivation", _derivation(checked))
    _section("Bounds", _bounds(checked) if checked.comparison else [])
    used = [(a.own_status, _title(a)) for a in checked.ancestry[:-1]]
    prose = [("gap" if a.is_gap else "assumed", f"{a.name}: {a.text}") for a in checked.assumed]
    _section("Rests on", used + prose)
    _section("Findings", map(_finding, checked.findings))


def show_evaluation(found: Evaluation) -> None:
    checked, result = found.checked, found.checked.result
    _heading(checked)
    rows = [("edition", result.edition.name), *(("because", why) for why in checked.because())]
    rows += [_finding(finding) for finding in checked.findings if not finding.mended]
    rows += [("statement" if result.statement.lhs.is_Symbol else "bound", _bound(checked))]
    if found.solved:
        rounded = "up" if found.side == "least" else "down"
        rows += [
            (found.solved, f"{found.value} (the {found.side} that will do, rounded {rounded})")
        ]
    else:
        rows += [("value", found.value)]
    if found.sample_size is not None and found.sample_size < 10**30:
        rows += [("sample size", f"{found.sample_size:,}")]
    if found.met is not None:
        rows += [(text(result.statement.lhs), "is enough" if found.met else "is not enough")]
    _rows([*rows, *([("provided", "; ".join(found.provided))] if found.provided else [])])


def _bound(checked: ResultCheck) -> str:
    result = checked.result
    return text(result.statement if result.statement.lhs.is_Symbol else result.stated)


def _bounds(checked: ResultCheck) -> Iterator[Row]:
    result = checked.result
    yield "printed", text(result.printed)
    if result.stated != result.printed:
        yield "corrected", text(result.stated)
    if checked.comparison:
        yield "derived", text(checked.simplified)
        yield "compared", _COMPARISONS[checked.comparison]


def _statement(checked: ResultCheck) -> Iterator[Row]:
    result = checked.result
    classes = sorted(result.entry.formulas.atoms(FunctionClass), key=text)
    bounded = (c for c in classes if not all(end.is_infinite for end in c.range))
    given = [f"{c.name} maps into [{', '.join(map(text, c.range))}]" for c in bounded]
    if given := given + [text(hypothesis) for hypothesis in result.entry.given]:
        yield "given", "; ".join(given)
    yield "then", text(result.statement)
    if result.guarantee is not None:
        yield "suffices for", text(result.guarantee)
    yield from (("note", note) for note in result.entry.notes)


def _derivation(checked: ResultCheck) -> Iterator[Row]:
    case, condition = "", None
    for line in checked.steps:
        step = line.step
        if step.case != case:
            case = step.case
            yield "case", case or "all that remains"
        action = step.action + "".join(f" (trusts {name})" for name in line.trusts)
        facts = []
        for fact in step.yields:
            if fact.condition is not None and fact.condition == condition:
                facts.append(f"{text(fact.relation)}, for such {fact.condition.lhs}")
            else:
                facts.append(str(fact))
                condition = condition if fact.condition is None else fact.condition
        yield line.verdict, "\n".join([action + ":" * bool(facts), *(f"  {f}" for f in facts)])
        yield from _fault(line)


def _fault(step: StepCheck) -> Iterator[Row]:
    if not (step.failed or step.fault):
        return
    yield "fails" if step.failed else "unknown", step.summary()
    if step.witness:
        yield "at", "; ".join(f"{name} = {value}" for name, value in step.witness.items())
    if step.fault:
        settled = step.fault[1]
        if settled.sides:
            yield "sides", " against ".join(settled.sides)
        yield from (("note", note) for note in settled.notes)


def _finding(finding: Finding) -> Row:
    origin = f"errata, page {finding.page}" if finding.in_errata else "not in the errata"
    return "mended" if finding.mended else "finding", f"{finding.summary} ({origin})"


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items()) or "none"


def _heading(checked: ResultCheck) -> None:
    _row(checked.status, _title(checked), indent=0, style="bold")


def _title(checked: ResultCheck) -> str:
    name, title = checked.result.name, checked.result.title
    return name if title in (name, "") else f"{name}: {title}"


def _section(title: str, rows: Iterable[Row]) -> None:
    if listed := list(rows):
        console().print(Text(f"\n{title}", "bold"))
        _rows(listed)


def _rows(rows: Iterable[Row]) -> None:
    for label, body in rows:
        _row(label, body)


def _row(label: str, body: str, indent: int = 2, style: str = "") -> None:
    out, margin = console(), _LABELS + 2
    width = max(out.width - margin, 30)
    parts = [(part, label in _FORMULAS or part.startswith(" ")) for part in body.split("\n")]
    lines = [line for part, is_formula in parts for line in _wrapped(part, width, is_formula)]
    head = plain(f"{' ' * indent}{label} ".ljust(margin), _STYLES.get(label, "dim"))
    out.print(Text.assemble(head, plain(("\n" + " " * margin).join(lines), style)), soft_wrap=True)


def _wrapped(line: str, width: int, is_formula: bool) -> list[str]:
    """Break at spaces, so that no number or name is cut; in a formula, where it binds least."""
    lines, indent = [], "    " * line.startswith(" ")
    depth = 0  # of the brackets that earlier lines left open
    while len(line) > width:
        depths = list(accumulate(((c in "([{") - (c in ")]}") for c in line), initial=depth))
        spaces = [i for i, char in enumerate(line) if char == " " and line[:i].strip()]
        if not spaces:
            break
        fitting = [i for i in spaces if i <= width] or spaces[:1]
        late = [i for i in fitting if i > width // 4] or fitting
        costs = {i: (depths[i], _BINDING.get(line[i - 1], 2), -i) for i in late}
        at = min(late, key=costs.__getitem__) if is_formula else late[-1]
        lines.append(line[:at])
        line, depth = indent + line[at + 1 :], depths[at]
    return [*lines, line]
