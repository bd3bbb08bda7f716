"""Views of a derivation: its checked steps as an aligned chain, and each step alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import sympy

from symbounds.calculus.checks.verdicts import FAULTS, StepCheck
from symbounds.calculus.formulas.wording import parts_of
from symbounds.calculus.inference.steps import Assumption, Fact, Step
from symbounds.display import findings
from symbounds.display.chains import Line, chain
from symbounds.display.notebook.blocks import (
    Block,
    Fields,
    Folded,
    Math,
    Paragraph,
    Rows,
    Strong,
    Text,
    counted,
    decimal,
    equals,
    joined,
    large,
    tally,
    verdict,
    view,
)
from symbounds.display.notebook.claims import Item, equation
from symbounds.display.notebook.formulas import width

_HEADER, _ALIGN = ("", "", "", "reason", "verdict"), "rrlll"
_LONG = 40  # lines, beyond which only those that are not proved are in sight
_WIDEST_LEFT, _WIDEST_LINE, _WIDEST_VALUE = 16, 48, 30  # characters


def derivation(steps: Sequence[StepCheck], title: str = "Derivation") -> Iterator[Block]:
    if not steps:
        return
    counts = dict(Counter(step.verdict for step in steps).most_common())
    cases = chain(steps)
    lines = [line for case in cases for line in case.lines]
    size = counted(len(steps), "step") + f" on {len(lines)} lines" * (len(lines) != len(steps))
    yield Paragraph([Strong(title), f" in {size}: ", tally(counts)])
    rows: list[Sequence[Text]] = []
    for case in cases:
        rows += (
            [["", "", [Strong("Case:"), " ", parts_of(case.title)], "", ""]] if case.title else []
        )
        for line, following in zip_longest(case.lines, case.lines[1:]):
            rows += _rows(line, following)
    table = Rows(_HEADER, rows, _ALIGN)
    yield table if len(lines) <= _LONG else Folded(f"All {len(lines)} lines", [table])
    for line in (line for line in lines if line.is_last):
        if line.verdict not in ("proved", "assumed"):
            yield Paragraph([f"Line ({line.number}): ", verdict(line.verdict)])
            yield Fields(list(fault(line.check)))


def _rows(line: Line, following: Line | None) -> Iterator[Sequence[Text]]:
    """A wide left side would push all the others aside, so it goes in the column of the right."""
    left, right = line.left, f"{line.sign} {line.right}"
    if width(left) > _WIDEST_LEFT:
        starts_chain = following is not None and following.sign and not following.left
        if starts_chain or width(left + right) > _WIDEST_LINE:
            yield ["", "", Math(left, is_large=True), "", ""]
        else:
            right = f"{left} {right}"
        left = ""
    sides = (Math(side, is_large=True) for side in (left, right))
    yield [f"({line.number})", *sides, _brief(line.reason), verdict(line.verdict)]


def _brief(reason: str) -> Text:
    """Without the wide values of a substitution, which are in the line's formula anyway."""
    shown: list[Text] = []
    for part in parts_of(reason):
        is_wide = not isinstance(part, str) and width(large(part).latex) > _WIDEST_VALUE
        match shown[-2:]:
            case [sympy.Symbol() as name, " = "]:
                value = Math(r"\ldots") if is_wide else part
                shown[-2:] = [equals(name, value)]
            case _:
                shown.append("..." if is_wide else part)
    return shown


def fault(check: StepCheck) -> Iterator[Item]:
    """Why a step is not proved."""
    if check.step.assumption:
        yield check.step.assumption.name, check.step.assumption.text
    if not (check.fault or check.failed):
        return
    if check.fault is None:
        yield "the hypotheses do not give", joined(check.step.unmet, " and ")
    else:
        obligation, settled = check.fault
        goals = joined(map(large, obligation.goals), " and ")
        yield f"{obligation.purpose} {FAULTS[settled.verdict]}", goals
        if settled.witness:
            values = sorted(settled.witness.items(), key=lambda item: not item[0].is_Symbol)
            yield "at", joined(equation(name, value) for name, value in values)
    for label, said in findings.fault(check):
        if label == "sides":
            yield label, joined(map(decimal, said.split(" against ")), " against ")
        elif label in ("line", "note"):
            yield label, said


@view.register
def _step_check(check: StepCheck) -> Iterator[Block]:
    yield Paragraph([Strong(check.verdict), ": ", parts_of(check.step.action)])
    yield Fields([*_yields(check.step), *fault(check)])


@view.register
def _step(step: Step) -> Iterator[Block]:
    yield Paragraph([Strong("unchecked"), ": ", parts_of(step.action)])
    owed = [(f"needs {o.purpose}", joined(o.goals, " and ")) for o in step.obligations]
    yield Fields([*_yields(step), *owed])


def _yields(step: Step) -> Iterator[Item]:
    if step.case:
        yield "case", parts_of(step.case)
    yield from (("gives", _stated(fact)) for fact in step.yields)


def _stated(fact: Fact) -> Text:
    return [fact.relation, [] if fact.condition is None else [", if ", fact.condition]]


@view.register
def _fact(fact: Fact) -> Iterator[Block]:
    yield Paragraph(_stated(fact))


@view.register
def _assumption(assumption: Assumption) -> Iterator[Block]:
    kind = "gap" if assumption.is_gap else "assumed"
    yield Paragraph([Strong(assumption.name), f" ({kind}): {assumption.text}"])
