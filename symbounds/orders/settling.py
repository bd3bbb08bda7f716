"""What a worker does with a question. Every verdict but `unknown` comes from `_replayed`."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from flint import fmpq

from symbounds.errors import SoundnessError
from symbounds.kernel.context import Context
from symbounds.kernel.terms import Rejected, Term, apply, number
from symbounds.orders.outcome import OrderOutcome
from symbounds.reductions.orders import Question, replay


def settle(question: Question, offered: dict[str, Any] | None, timeout: float) -> OrderOutcome:
    """Replay the evidence on offer, or else search for some."""
    deadline = time.monotonic() + timeout
    if offered is not None:
        with suppress(Rejected, RecursionError):
            return _replayed(question, offered)
    from symbounds.orders.search import search

    try:
        found, notes = search(question, deadline)
        if found is not None:
            return _confirmed(_replayed(question, found))
    except Rejected as reason:
        notes = [f"The kernel rejected what the search found: {reason}"]
    except RecursionError:
        notes = ["The terms are nested too deeply."]
    return OrderOutcome("unknown", question, notes=tuple(notes))


def _confirmed(outcome: OrderOutcome) -> OrderOutcome:
    """Have mpmath test what a new verdict says, at sampled points."""
    from symbounds.prover.second_opinion import second_opinion

    if (claim := outcome.claim) and (reason := second_opinion(claim)):
        raise SoundnessError(
            f"the evidence says {outcome.verdict} of {outcome.reading}, but by mpmath {reason}. "
            "This is a bug in symbounds; please report it."
        )
    return outcome


def _replayed(question: Question, evidence: dict[str, Any]) -> OrderOutcome:
    found = replay(question, evidence)
    thresholds = {}
    for name, levels in found.thresholds.items():
        level = _largest(levels)
        if name in question.small:
            level = number(1 / level.value) if level.op == "number" else 1 / level
        if levels or found.verdict == "proved":
            thresholds[name] = level
    along = found.path is not None and found.verdict != "proved"
    return OrderOutcome(
        found.verdict,
        question,
        found.constant,
        thresholds,
        found.path if along else None,
        _largest(found.start) if along else None,
        found.shown,
        found.undefined,
        found.trusts,
        evidence=evidence,
    )


def _largest(levels: Sequence[Term]) -> Term:
    """The maximum of 1 and some thresholds. Of those that are constants, one is enough."""
    best = number(max([fmpq(1), *(level.value for level in levels if level.op == "number")]))
    others = []
    for level in dict.fromkeys(level for level in levels if level.op != "number"):
        if _is_evident(best <= level):
            best = level
        elif not _is_evident(level <= best):
            others.append(level)
    return apply("max", best, *others) if others else best


def _is_evident(relation: Term) -> bool:
    with suppress(Rejected):
        return not relation.variables and Context().shows(relation)
    return False
