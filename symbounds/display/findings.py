"""A finding as labelled rows, for the terminal and for the page of findings."""

import sys
from collections.abc import Iterator

from symbounds.calculus.checks.verdicts import Finding, StepCheck
from symbounds.calculus.declarations import places
from symbounds.calculus.formulas.printing import text

Row = tuple[str, str]
SURVIVAL = {
    "yes": "the statement survives",
    "no": "the statement is false as it stands",
    "restated": "the result is restated; the old form is not shown to be false",
    "unknown": "it is not known whether the statement survives",
}
_SHOWN = 3  # steps of evidence; `--json` has all
_UNDECLARED = (
    "no hypothesis mentions {}, so any value counts. A parameter needs a range in `given` or a "
    'value in `use`; a quantity such as a regret is written sequence("R")(T)'
)
_LONGEST_VALUE = 60


def origin(finding: Finding) -> str:
    return f"errata, page {finding.page}" if finding.in_errata else "not in the errata"


def details(finding: Finding) -> Iterator[Row]:
    """All that is known of a finding besides its place, rank and summary."""
    for label, form in (("printed", finding.printed), ("derived", finding.derived)):
        if form:
            yield label, form
    yield from evidence(finding)
    if finding.repair and finding.repair != f"state {finding.derived}":
        yield "repair", finding.repair
    elif finding.repair:
        yield "repair", "state the derived form"
    if finding.rank not in ("wording", "unexplained"):
        yield "outcome", SURVIVAL[finding.survives]


def evidence(finding: Finding) -> Iterator[Row]:
    grounds = finding.evidence
    if grounds.problem:
        yield "NO EVIDENCE", grounds.problem
        return
    if grounds.verdict == "none":
        return
    checked = [step for step in grounds.steps if step.outcomes or step.failed]
    failed = [step for step in checked if step.failed]
    for step in failed[:1] if len(failed) == len(checked) else checked[-_SHOWN:]:
        if step.failed:
            is_test = step.fault is not None and step.fault[0].purpose == "the claim"
            if is_test and step.step.action != "refute":
                yield "test", step.step.action
            yield from fault(step, known=finding.printed)
        else:
            yield "shown", ": ".join([step.step.action, *map(str, step.step.yields)])
    if grounds.uses:
        yield "uses", ", ".join(grounds.uses)
    yield from (("assumes", f"{a.name}: {a.text}") for a in grounds.assumed)


def fault(step: StepCheck, known: str = "") -> Iterator[Row]:
    """Why a step is not proved. A formula that is `known` to the reader is not repeated."""
    if not (step.failed or step.fault):
        return
    summary = step.summary()
    if known and step.fault and known == ", ".join(map(text, step.fault[0].goals)):
        summary = summary.partition(": ")[0]
    yield "fails" if step.failed else "unknown", summary
    if (place := step.step.place) and not _is_shipped(place):
        yield "line", places.shown(place)
        if step.failed and (loose := _undeclared(step)):
            yield "note", _UNDECLARED.format(", ".join(loose))
    if step.witness:
        yield "at", "; ".join(f"{name} = {_short(value)}" for name, value in step.witness.items())
    if step.fault:
        settled = step.fault[1]
        if settled.sides:
            yield "sides", " against ".join(settled.sides)
        yield from (("note", note) for note in settled.notes)


def _undeclared(step: StepCheck) -> list[str]:
    """The symbols of a failing claim of which its hypotheses say nothing."""
    if not step.fault:
        return []
    goals, givens = step.fault[0].goals, step.fault[0].givens
    known = {symbol for given in givens for symbol in given.free_symbols}
    return sorted({text(x) for goal in goals for x in goal.free_symbols - known})


def _is_shipped(place: str) -> bool:
    """Only the author of a file has a use for its line numbers."""
    ours = (module for name, module in list(sys.modules.items()) if name.startswith("symbounds."))
    return any(getattr(module, "__file__", None) == place.rpartition(":")[0] for module in ours)


def _short(value: str) -> str:
    if len(value) <= _LONGEST_VALUE:
        return value
    return f"{value[:12]}... ({len(value)} characters)"
