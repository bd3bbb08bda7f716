"""Shows the steps of a paper as `file:line: verdict`, warnings first, and then a summary."""

import re
from collections.abc import Iterable, Iterator, Mapping

from rich.text import Text

from symbounds.display.console import console, plain
from symbounds.display.outcomes import VERDICT_STYLES
from symbounds.papers.commands import CheckedPapers
from symbounds.papers.tex.document import Problem
from symbounds.papers.verdicts import HINTS, VERDICTS, Hypothesis, Step

_STYLES = VERDICT_STYLES | {"suspect": "bold yellow", "holds-if": "green", "skipped": "dim"}
_WARNINGS = ("refuted", "ill-defined", "suspect", "unknown")
_OPAQUE = re.compile(r"[\[‖⟨ᵀ]|\w\(")
_FEW = 40  # A paper with no more claims than this has them all listed.
_LONGEST = 160  # characters of a skipped step


def show_problems(problems: Iterable[Problem], word: str = "error") -> None:
    style = _STYLES["error" if word == "error" else "suspect"]
    for problem in problems:
        line = Text.assemble(
            plain(f"{problem.place}: "), (word, style), plain(f": {problem.message}")
        )
        console(stderr=True).print(line, soft_wrap=True)


def show_papers(report: CheckedPapers, full: bool = False) -> None:
    warnings = [step for step in report.steps if step.verdict in _WARNINGS]
    warnings.sort(key=lambda step: VERDICTS.index(step.verdict))
    hints = [step for step in report.steps if step.reason in HINTS]
    others = [
        step
        for step in report.steps
        if step.verdict not in _WARNINGS
        and step.reason not in HINTS
        and (full or step.directed or (step.claim and report.claims <= _FEW))
    ]
    lines = [line for step in warnings for line in (*_step(step, True), Text())]
    for steps in filter(None, (hints, others)):
        lines += [*(line for step in steps for line in _step(step, full)), Text()]
    lines += map(plain, _summary(report))
    if unlisted := len(report.steps) - len(warnings) - len(hints) - len(others):
        lines.append(Text(f"--full also lists the other {_counted(unlisted, 'step')}.", "dim"))
    console().print(Text("\n").join(lines), soft_wrap=True)  # An editor needs whole lines.


def _step(step: Step, full: bool) -> Iterator[Text]:
    subject = step.reading or step.source
    if step.verdict == "skipped":
        subject = subject if len(subject) <= _LONGEST else subject[:_LONGEST] + " ..."
        subject = ": ".join(filter(None, (step.reason, subject)))
    if step.witness and step.verdict in ("refuted", "suspect"):
        subject += f" fails at {_point(step.witness)}"
    verdict = (step.verdict, _STYLES[step.verdict])
    yield Text.assemble(plain(f"{step.file}:{step.line}: "), verdict, plain(f": {subject}"))
    for detail in _details(step, full):
        yield plain("    " + detail.replace("\n", "\n    "))


def _details(step: Step, full: bool) -> Iterator[str]:
    if full and step.reading and step.claim:
        yield f"written as {step.source}"
        if step.roles:
            roles = _grouped((role, name) for name, role in step.roles.items())
            yield "read with " + "; ".join(f"{names} as {role}" for role, names in roles)
    if full or step.verdict == "holds-if":
        word = "if" if step.verdict == "holds-if" else "given"
        ours_last = sorted(step.hypotheses, key=lambda h: h.origin == "suggested")
        origins = _grouped((_origin(h, step), h.text) for h in ours_last)
        yield from (f"{word} {texts} ({origin})" for origin, texts in origins)
    if step.witness and step.verdict == "holds-if":
        # No vectors or laws need give opaque terms the values that the point gives them.
        is_opaque = any(map(_OPAQUE.search, step.witness))
        words = "nothing here rules out" if is_opaque else "it can fail, as at"
        yield f"otherwise {words} {_point(step.witness)}"
    elif step.witness and step.verdict not in ("refuted", "suspect"):
        yield f"at {_point(step.witness)}"
    if full or step.directed or step.verdict in ("holds-if", "skipped"):
        yield from step.notes


def _grouped(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    groups: dict[str, list[str]] = {}
    for key, text in pairs:
        groups.setdefault(key, []).append(text)
    return [(key, ", ".join(texts)) for key, texts in groups.items()]


def _origin(hypothesis: Hypothesis, step: Step) -> str:
    if hypothesis.line is None:
        return hypothesis.origin
    where = "" if hypothesis.file == step.file else f" of {hypothesis.file}"
    return f"{hypothesis.origin}, line {hypothesis.line}{where}"


def _point(witness: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in witness.items())


def _summary(report: CheckedPapers) -> Iterator[str]:
    formulas = (
        f"{_counted(report.displays, 'display')} and {_counted(report.inline, 'inline formula')}"
    )
    yield f"{', '.join(report.files)}: {formulas}, with {_counted(report.claims, 'claim')}"
    if report.claims:
        checked = report.claims - report.counts.get("skipped", 0)
        verdicts = [
            f"{n} {verdict}" for verdict, n in report.counts.items() if verdict != "skipped"
        ]
        share = f"{checked} checked ({checked / report.claims:.0%})"
        yield f"  {share}: {', '.join(verdicts)}" if verdicts else f"  {share}"
    for title, reasons in (
        ("skipped", report.reasons()),
        ("besides, not claims", report.reasons(False)),
    ):
        if reasons:
            yield f"  {sum(reasons.values())} {title}:"
            yield from (f"  {count:6}  {reason}" for reason, count in reasons.items())
    if report.problems:
        yield f"  {_counted(len(report.problems), 'error')} in reading, first {report.problems[0]}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
