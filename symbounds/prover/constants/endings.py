"""Claims with no sharp constant: they hold for all values, for none, or on and off."""

from __future__ import annotations

from math import inf

from symbounds.kernel.terms import Claim, Term, number
from symbounds.notation import to_text
from symbounds.prover.constants.closed_forms import decimal_between, value_of
from symbounds.prover.constants.outcome import BestOutcome, Trial, place_to_text
from symbounds.prover.constants.surveying import Edge, Survey
from symbounds.prover.constants.trials import Trials
from symbounds.prover.deciding import decide


def always(trials: Trials, seen: Survey) -> BestOutcome:
    claim, name = trials.claim, trials.name
    outcome = decide(Claim(claim.relations, claim.givens + seen.range), trials.timeout)
    if outcome:
        which = " and ".join(map(to_text, seen.range)) or name
        message = f"the claim holds for all values of {which} that the givens allow"
        return trials.ending("always", f"{message}, so none is sharp")
    if outcome.verdict == "ill-defined" and outcome.point is None:
        return trials.ending("never", f"the givens contradict each other, whatever {name} is")
    if outcome.undefined and not seen.passing:
        message = f"the claim is undefined at every value of {name} that was tried"
        return trials.ending("never", message, *outcome.details())
    if outcome.point is not None:
        trials.surprised(outcome)
        message = f"the claim fails for some {name}, but no sharp value was found"
    else:
        message = f"the claim may hold for all values of {name}, but that is undecided"
    return trials.ending("unknown", message, *outcome.details())


def never(trials: Trials, seen: Survey) -> BestOutcome:
    name = trials.name
    points = [at for at in seen.failing if abs(value_of(at[name])) <= 1e6] or seen.failing
    picked = (points[0], points[len(points) // 2], points[-1])
    tried = [trials.at(at[name], [at], patience=0.2) for at in picked]
    tried += [trials.at(value, patience=0.2) for value in seen.passing[-1:] if not seen.escape]
    refuted = {to_text(trial.value): trial.outcome for trial in tried if trial.fails}
    if not refuted or any(trial.outcome for trial in tried):
        message = f"the numeric search found no sharp value of {name}"
        return trials.ending("unknown", f"{message}: the claim {_listed(name, tried)}")
    notes = [
        f"It is shown to fail at {name} = {', '.join(refuted)}; the rest is numerical.",
        list(refuted.values())[-1].details()[0],
    ]
    if seen.escape:
        notes.append(f"The value that it needs grows without bound {place_to_text(seen.escape)}.")
    return trials.ending("never", f"the claim holds for no value of {name} that was tried", *notes)


def not_monotone(trials: Trials, seen: Survey) -> BestOutcome:
    """Has the kernel decide one value before, one between and one after the first two edges."""
    name, (first, second) = trials.name, seen.edges[:2]
    ends = [-inf, *(edge.value for edge in seen.edges), inf]
    tried = []
    for i, (edge, side) in enumerate(((first, -1), (first, 1), (second, 1))):
        holds = edge.side == side
        values = seen.passing if holds else [at[name] for at in seen.failing]
        inside = [value for value in values if ends[i] < value_of(value) < ends[i + 1]]
        value = min(inside, key=_length) if inside else _beside(edge, side, ends[i + (side > 0)])
        tried.append(trials.at(value, [] if holds else [*seen.failing, *edge.trail]))
        if holds and tried[-1].fails:
            trials.surprised(tried[-1].outcome, value)
    turns = dict.fromkeys(
        to_text(edge.guesses[0]) if edge.guesses else f"{edge.value:.6g}" for edge in seen.edges
    )
    notes = [f"Numerically, it changes at {name} = {' and '.join(turns)}."]
    if len(turns) > 1:
        notes.append(f"For one of these, add a given such as {name} >= {to_text(tried[1].value)}.")
    words = [_word(trial) for trial in tried]
    is_shown = words in (["holds", "fails", "holds"], ["fails", "holds", "fails"])
    message = f"the claim {'is' if is_shown else 'seems'} not monotone in {name}"
    verdict = "not-monotone" if is_shown else "unknown"
    return trials.ending(verdict, f"{message}: it {_listed(name, tried)}", *notes)


def _beside(edge: Edge, side: int, next_end: float) -> Term:
    """A value on one side of an edge, and short of the next."""
    gap = min(abs(next_end - edge.value), 1.0)
    if edge.side == side and edge.guesses:
        return edge.guesses[0]
    near, far = (edge.value + side * gap * share for share in (0.25, 0.75))
    return decimal_between(near, far) if gap else number(round(near))


def _length(value: Term) -> tuple[int, float]:
    return len(value.code), abs(value_of(value))


def _word(trial: Trial) -> str:
    return "holds" if trial.outcome else "fails" if trial.fails else "is undecided"


def _listed(name: str, tried: list[Trial]) -> str:
    return ", ".join(f"{_word(trial)} at {name} = {to_text(trial.value)}" for trial in tried)
