"""Shows checked results: one in full, and an evaluation."""

from collections.abc import Iterator

from symbounds.calculus.checks.reports import ResultCheck
from symbounds.calculus.checks.verdicts import Finding
from symbounds.calculus.commands import Evaluation
from symbounds.calculus.formulas.classes import FunctionClass
from symbounds.calculus.formulas.printing import text
from symbounds.display.findings import details, fault, origin
from symbounds.display.rows import Row, row, rows, section

COMPARISONS = {
    "equal": "equal",
    "looser": "the stated bound is looser, which is safe",
    "implied": "the stated bound follows",
    "stronger": "the stated bound is stronger than the derivation gives",
    "undefined": "a bound is undefined at a point that meets the hypotheses",
    "undecided": "undecided",
}


def show_result(checked: ResultCheck) -> None:
    result = checked.result
    _heading(checked)
    rows([("id", result.id), ("source", result.citation), ("edition", result.edition.name)])
    if checked.own_status != checked.status:
        rows([("own steps", checked.own_status)])
    rows(("because", reason) for reason in checked.because())
    section("Statement", _statement(checked))
    section("Derivation", _derivation(checked))
    section("Bounds", bounds(checked) if checked.comparison else [])
    used = [(a.status, title(a)) for a in checked.ancestry[:-1]]
    prose = [("gap" if a.is_gap else "assumed", f"{a.name}: {a.text}") for a in checked.assumed]
    section("Rests on", used + prose)
    section("Findings", (line for f in checked.findings for line in (_finding(f), *details(f))))


def show_evaluation(found: Evaluation) -> None:
    checked, result = found.checked, found.checked.result
    _heading(checked)
    lines = [("edition", result.edition.name), *(("because", why) for why in checked.because())]
    lines += [_finding(finding) for finding in checked.findings if not finding.mended]
    lines += [("statement" if result.statement.lhs.is_Symbol else "bound", _bound(checked))]
    lines += [("at", found.reading)] if found.reading else []
    if found.solved:
        rounded = "up" if found.side == "least" else "down"
        lines += [
            (found.solved, f"{found.value} (the {found.side} that will do, rounded {rounded})")
        ]
    else:
        lines += [("value", found.value)]
    if found.sample_size is not None and found.sample_size < 10**30:
        lines += [("sample size", f"{found.sample_size:,}")]
    if found.met is not None:
        lines += [(text(result.statement.lhs), "is enough" if found.met else "is not enough")]
    rows([*lines, *([("provided", "; ".join(found.provided))] if found.provided else [])])


def _bound(checked: ResultCheck) -> str:
    result = checked.result
    return text(result.statement if result.statement.lhs.is_Symbol else result.stated)


def bounds(checked: ResultCheck) -> Iterator[Row]:
    result = checked.result
    if not result.has_bound:
        yield "statement", text(result.statement)
        return
    yield "printed", text(result.printed)
    if result.stated != result.printed:
        yield "corrected", text(result.stated)
    if checked.comparison:
        yield "derived", text(checked.simplified)
        yield "compared", COMPARISONS[checked.comparison]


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
        yield from fault(line)


def _finding(finding: Finding) -> Row:
    label = "mended" if finding.mended else "finding"
    return label, f"{finding.summary} ({finding.rank}; {origin(finding)})"


def _heading(checked: ResultCheck) -> None:
    row(checked.status, title(checked), indent=0, style="bold")


def title(checked: ResultCheck) -> str:
    name, title = checked.result.name, checked.result.title
    return name if title in (name, "") else f"{name}: {title}"
