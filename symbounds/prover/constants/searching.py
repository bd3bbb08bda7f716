"""`best`: surveys the values of a constant numerically, and has the kernel confirm what it sees."""

from __future__ import annotations

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from numbers import Real
from typing import Any

from symbounds import workers
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim
from symbounds.notation import Syntax, read_claim, to_text
from symbounds.notation.names import variable_name
from symbounds.notation.reading import read_name
from symbounds.prover.constants import endings
from symbounds.prover.constants.bracketing import Bracket
from symbounds.prover.constants.outcome import BestOutcome
from symbounds.prover.constants.surveying import Survey, survey
from symbounds.prover.constants.trials import Surprise, Trials
from symbounds.prover.deciding import DEFAULT_TIMEOUT, check_limits

DEFAULT_WIDTH = 1e-4


def best(
    claim: Any,
    name: Any,
    given: Any = (),
    *,
    integers: Any = (),
    timeout: float = DEFAULT_TIMEOUT,
    width: float = DEFAULT_WIDTH,
    latex: bool = False,
    habits: str | Iterable[str] = (),
) -> BestOutcome:
    """Bracket the extreme value of a constant for which `claim` holds, and return a BestOutcome.

    name: the constant, as a name or a symbol.
    width: the relative width of the bracket.
    given, integers, timeout, latex, habits: as for `prove`, for each value that is tried.

    >>> best("log(x) <= c*x", "c", given="x > 0").holds_at
    '1/e'
    """
    check_limits(timeout)
    if not (isinstance(width, Real) and 1e-9 <= float(width) <= 0.5):
        raise InputError(f"the width must be from 1e-9 to 0.5, not {width!r}")
    read, start = read_claim(claim, given, integers, Syntax(latex, habits)), time.monotonic()
    found = _search(Trials(read, _constant_of(read, name), float(timeout)), float(width))
    return replace(found, seconds=time.monotonic() - start)


def _constant_of(claim: Claim, name: Any) -> str:
    if not (isinstance(name, str) or getattr(name, "is_Symbol", False)):
        raise InputError(f"the constant is a name or a symbol, not {type(name).__name__}")
    spelt = read_name(name) if isinstance(name, str) else variable_name(name.name)
    if spelt not in claim.variables:
        known = ", ".join(claim.variables) or "none"
        raise InputError(f"{spelt!r} is no variable of the claim (its variables: {known})")
    return spelt


def _search(trials: Trials, width: float) -> BestOutcome:
    while True:
        try:
            arguments = trials.claim, trials.name, trials.surprises
            seen, _ = workers.run(survey, *arguments, timeout=3 * trials.timeout + 30)
        except workers.WorkerFailed as failure:
            return trials.ending("unknown", f"the numeric search {failure}")
        with suppress(Surprise):
            found = _confirmed(trials, seen, width)
            if seen.range:
                confined = " and ".join(map(to_text, seen.range))
                note = f"This is for {confined} only: the claim is undefined where that ends."
                return replace(found, notes=(*found.notes, note))
            return found


def _confirmed(trials: Trials, seen: Survey, width: float) -> BestOutcome:
    if not seen.failing:
        return endings.always(trials, seen)
    if not seen.edges:
        return endings.never(trials, seen)
    if len(seen.edges) == 1:
        bracket = Bracket(trials, seen.edges[0], width)
        found = bracket.close()
        if found.fails and (failure := bracket.failure_beyond(seen.range)):
            message = f"the claim is not monotone in {trials.name}: it holds at {found.holds_at}"
            return trials.ending("not-monotone", f"{message}, and fails on both sides", failure)
        return found
    # Where it holds from 0 to some value, that value is the one that is meant.
    others = [edge for edge in seen.edges if edge.value != 0]
    if [edge.side for edge in seen.edges] == [1, -1] and len(others) == 1:
        sign = "negative" if others[0].value > 0 else "positive"
        note = (
            f"The claim is not monotone across 0: numerically, it fails for {sign} {trials.name}."
        )
        return replace(Bracket(trials, others[0], width).close(), notes=(note,))
    return endings.not_monotone(trials, seen)
