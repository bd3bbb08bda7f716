"""Views of a checked paper and of its steps. The paper's prose is shown as text."""

from collections.abc import Iterator, Mapping, Sequence

from symbounds.calculus.declarations import places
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
    shortened,
    tally,
    typeset,
    verdict,
    view,
)
from symbounds.display.notebook.claims import Item, equation
from symbounds.display.notebook.excerpts import excerpt
from symbounds.errors import InputError
from symbounds.notation import parse_term
from symbounds.papers.commands import CheckedPapers
from symbounds.papers.tex.document import Problem
from symbounds.papers.verdicts import NEAR_MISS, UNSTATED, VERDICTS, Hypothesis, PaperReport, Step

_WARNINGS = VERDICTS[: VERDICTS.index("holds-if")]
_IN_FULL = 5  # warnings
_LONGEST = 160  # characters of a step that was not read


@view.register
def _paper(report: PaperReport) -> Iterator[Block]:
    whole = report if isinstance(report, CheckedPapers) else CheckedPapers(report.steps)
    name = ", ".join(map(places.shown, whole.files)) or "The paper"
    counts = tally(report.counts) or "nothing to check"
    yield Paragraph([Strong(name), f", {counted(report.claims, 'claim')}: ", counts])
    yield from errors(whole.problems)
    claims = [(index, step) for index, step in enumerate(report.steps) if step.claim]
    warnings = [(index, step) for index, step in claims if step.verdict in _WARNINGS]
    warnings.sort(key=lambda pair: VERDICTS.index(pair[1].verdict))
    warnings += [(index, step) for index, step in claims if step.reason in (NEAR_MISS, UNSTATED)]
    for _, step in warnings[:_IN_FULL]:
        yield from view(step)
    if len(claims) > 2 * FEW:
        claims = warnings + [(i, s) for i, s in claims if s.verdict in ("holds-if", "proved")]
    has_files = len({step.file for step in report.steps}) > 1
    rows = [
        [str(index), _place(step) if has_files else str(step.line), _subject(step), _said(step)]
        for index, step in claims
    ]
    table = Rows([Code("steps[i]"), "line", "claim", "verdict"], rows, "rrll")
    yield from shortened(
        table,
        "claims that were checked or are worth a look",
        2 * FEW if len(rows) <= 2 * FEW else 0,
    )
    if any(h.origin == "step" for _, step in claims for h in step.hypotheses):
        yield Paragraph("An earlier step that a claim needs may itself be unchecked.")
    reasons = [[str(count), reason] for reason, count in report.reasons().items()]
    if reasons and report.claims > 2 * FEW:
        yield Folded("Why claims were skipped", [Rows(["claims", "reason"], reasons, "rl")])
    if whole.others:
        yield from view(whole.others)


def _place(step: Step) -> str:
    return f"{places.shown(step.file)}:{step.line}"


def _subject(step: Step) -> Text:
    """As it was read, if that can be typeset; or else as it was written."""
    written = step.reading or step.source
    for shown in (typeset(step.reading or ""), excerpt(step.source)):
        if isinstance(shown, Math):
            return shown
    return Code(written[:_LONGEST] + " ..." * (len(written) > _LONGEST))


def _said(step: Step) -> Text:
    if step.verdict == "holds-if":
        return ["holds-if ", joined(map(_needed, step.hypotheses))]
    return [verdict(step.verdict), f": {step.reason}" if step.reason else ""]


def _needed(hypothesis: Hypothesis) -> Text:
    """Marked, if the paper does not grant it: it may be false."""
    marks = {"step": f" (the step on line {hypothesis.line})", "suggested": " (suggested)"}
    return [typeset(hypothesis.text), marks.get(hypothesis.origin, "")]


@view.register
def _step(step: Step) -> Iterator[Block]:
    yield Paragraph([f"{_place(step)}: ", Strong(step.verdict), ": ", _subject(step)])
    items: list[Item] = [("why", step.reason)] if step.reason else []
    if step.witness:
        labels = {"holds-if": "otherwise it can fail, as at", "ill-defined": "at"}
        items.append((labels.get(step.verdict, "fails at"), _point(step.witness)))
    origins: dict[str, list[Text]] = {}
    for hypothesis in step.hypotheses:
        origins.setdefault(_origin(hypothesis, step.file), []).append(typeset(hypothesis.text))
    word = "if" if step.verdict == "holds-if" else "given"
    items += [(word, [joined(texts), f" ({origin})"]) for origin, texts in origins.items()]
    items += map(_note, step.notes)
    if step.reading and isinstance(typeset(step.reading), Code):
        items.append(("read as", Code(step.reading)))
    yield Fields([*items, ("in LaTeX", Code(step.source))])


def _note(note: str) -> Item:
    label, _, value = note.partition(": ")
    return (label, decimal(value.strip())) if label in ("left side", "right side") else ("", note)


def _point(witness: Mapping[str, str]) -> Text:
    return joined(_valued(name, value) for name, value in witness.items())


def _valued(name: str, value: str) -> Text:
    try:
        return equation(parse_term(name), parse_term(value))
    except InputError:  # The name may be a mean, a norm or the like.
        return Code(f"{name} = {value}")


def _origin(hypothesis: Hypothesis, file: str | None) -> str:
    if hypothesis.line is None:
        return hypothesis.origin
    where = "" if hypothesis.file in (file, None) else f" of {places.shown(str(hypothesis.file))}"
    return f"{hypothesis.origin}, line {hypothesis.line}{where}"


@view.register
def _hypothesis(hypothesis: Hypothesis) -> Iterator[Block]:
    yield Paragraph([typeset(hypothesis.text), f" ({_origin(hypothesis, None)})"])


@view.register
def _problem(problem: Problem) -> Iterator[Block]:
    yield Paragraph(
        [f"{places.shown(str(problem.place))}: ", Strong("error"), f": {problem.message}"]
    )


def errors(problems: Sequence[Problem]) -> list[Block]:
    rows = [[places.shown(str(problem.place)), problem.message] for problem in problems]
    return shortened(Rows(["where", Strong("error in reading")], rows), "errors")
