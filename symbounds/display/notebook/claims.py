"""Views of what the prover says: of a claim, a sharp constant and an order of growth."""

from collections.abc import Iterator, Mapping

import sympy

from symbounds.display.notebook.blocks import (
    Block,
    Code,
    Fields,
    Math,
    Paragraph,
    Strong,
    Text,
    decimal,
    equals,
    headed,
    joined,
    relations,
    typeset,
    view,
)
from symbounds.kernel.terms import Claim, Term, apply, variable
from symbounds.notation import Reading, claim_to_latex, to_latex, to_text
from symbounds.orders import OrderOutcome
from symbounds.prover.batch import Answer
from symbounds.prover.constants.outcome import BestOutcome, Trial, with_decimal
from symbounds.prover.givens import Givens
from symbounds.prover.numerics.balls import approximate
from symbounds.prover.outcome import Decided, Outcome

Item = tuple[str, Text]
_LONGEST_VALUE = 60


@view.register
def _reading(reading: Reading) -> Iterator[Block]:
    first = reading.terms[0]
    whole = claim_to_latex(Claim(reading.terms)) if first.is_relation else to_latex(first)
    yield Paragraph(Math(whole, is_large=True))


@view.register
def _outcome(outcome: Outcome) -> Iterator[Block]:
    yield Paragraph([Strong(outcome.verdict), ": ", _claim(outcome.claim)])
    items: list[Item] = []
    if outcome.culprit:
        items.append(("", _fault(outcome, is_named=outcome.claim.relations != (outcome.culprit,))))
    elif outcome.verdict == "ill-defined":
        items.append(("", "the givens contradict each other"))
    if outcome.sides:
        left, right = map(decimal, outcome.sides)
        items.append(("", ["left side ", left, ", right side ", right]))
    yield Fields([*items, *_closing(outcome)])


def _claim(claim: Claim) -> Text:
    asserted = Math(claim_to_latex(Claim(claim.relations)), is_large=True)
    return [asserted, " for ", relations(claim.givens)] if claim.givens else asserted


def _fault(outcome: Outcome, is_named: bool = True) -> Text:
    fault = " is undefined" if outcome.undefined else " fails"
    place = [" at ", _point(outcome.point)] if outcome.point else []
    return [(is_named and outcome.culprit) or "it", fault, place]


def _point(point: Mapping[str, Term]) -> Text:
    return joined(equation(variable(name), value) for name, value in point.items())


def equation(name: sympy.Basic | Term, value: Term) -> Text:
    """A witness's value, rounded if it is too long to read. `.witness` has it whole."""
    if not value.variables and len(to_text(value)) > _LONGEST_VALUE:
        return [name, " ", Math(r"\approx"), " ", decimal(approximate(value, 12))]
    return equals(name, value)


def _closing(outcome: Decided) -> list[Item]:
    trusted = [("the proof trusts", ", ".join(outcome.trusts))] * bool(outcome.trusts)
    return [*trusted, *(("", note) for note in outcome.notes)]


@view.register
def _answer(answer: Answer) -> Iterator[Block]:
    label = f"line {answer.line}" if answer.id is None else str(answer.id)
    if answer.outcome is None:
        message, *details = str(answer.error).split("\n")
        yield Paragraph([f"{label}: ", Strong("error"), f": {message}"])
        yield Fields([("", Code(line)) for line in details if line.strip(" ^")])
    else:
        yield from headed(f"{label}: ", view(answer.outcome))


@view.register
def _givens(givens: Givens) -> Iterator[Block]:
    yield Paragraph([Strong("not needed"), ": ", joined(map(typeset, givens.unneeded)) or "none"])
    needed = [("needed", [typeset(g), ", or ", _fault(o)]) for g, o in givens.needed.items()]
    yield Fields([*needed, *(("undecided", typeset(given)) for given in givens.undecided)])


@view.register
def _best(found: BestOutcome) -> Iterator[Block]:
    yield Paragraph([Strong(found.verdict), ": ", _message(found)])
    name = variable(found.name)
    items: list[Item] = [("claim", _claim(found.claim))]
    if found.holds:
        trusts = "".join(f", trusting {solver}" for solver in found.holds.outcome.trusts)
        items.append(("proved", [_at(name, found.holds), trusts]))
    if found.fails:
        outcome = found.fails.outcome
        place = [", at ", _point(outcome.point)] if outcome.point else []
        fault = [", where ", outcome.culprit or "", " is undefined"] if outcome.undefined else []
        items.append(("fails", [_at(name, found.fails), place, fault]))
    if found.place:
        places = (
            [variable(n), " ", Math(r"\to" if at.is_limit else "="), " ", at.term or at.text]
            for n, at in found.place.items()
        )
        items.append(("tight", [joined(places), " (seen numerically)"]))
    yield Fields([*items, *(("", note) for note in found.notes)])


def _message(found: BestOutcome) -> Text:
    """With the value that it names typeset."""
    for trial in filter(None, (found.holds, found.fails) if found else ()):
        before, named, after = found.message.partition(f" {with_decimal(trial.value)}")
        if named and after[:1] in ("", ","):
            return [before, " ", trial.value, _about(trial.value), after]
    return found.message


def _at(name: Term, trial: Trial) -> Text:
    return [equals(name, trial.value), _about(trial.value)]


def _about(value: Term) -> Text:
    is_whole = value.op == "number" and value.value.q == 1
    return "" if is_whole else [" (", decimal(approximate(value, 10)), ")"]


@view.register
def _trial(trial: Trial) -> Iterator[Block]:
    yield from headed(["at ", trial.value, ", "], view(trial.outcome))


@view.register
def _order(outcome: OrderOutcome) -> Iterator[Block]:
    asked = outcome.question
    roles = {"large": asked.large, "small": asked.small, "any": asked.free}
    roles["fixed"] = tuple(sorted(asked.fixed))
    scope: list[Text] = [
        [f"{r} ", joined(map(variable, names))] for r, names in roles.items() if names
    ]
    scope += [["given ", relations(asked.givens)]] if asked.givens else []
    order = Math(rf"{to_latex(asked.f)} = O\left({to_latex(asked.g)}\right)", is_large=True)
    yield Paragraph([Strong(outcome.verdict), ": ", order, " for ", joined(scope, "; ")])
    items: list[Item] = []
    if outcome.constant is not None:
        items.append(("constant", outcome.constant))
    elif outcome.verdict == "ill-defined" and outcome.path is None:
        items.append(("", outcome.details()[0]))
    if outcome.thresholds:
        limits = (
            apply("<=" if name in asked.small else ">=", variable(name), value)
            for name, value in outcome.thresholds.items()
        )
        items.append(("thresholds", joined(limits)))
    if outcome.path is not None and outcome.start is not None:
        whole = asked.parameter >= outcome.start
        items.append(("path", [_point(outcome.path), ", for whole ", whole]))
        if outcome.undefined is not None:
            items.append(("along it", [outcome.undefined, " is undefined"]))
        else:
            items.append(("along it", [joined(outcome.shown, " and "), ", so no constant serves"]))
    yield Fields([*items, *_closing(outcome)])
