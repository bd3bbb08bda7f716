"""What a worker does with a claim. Every verdict but `unknown` comes from `_replayed`."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import Any

from symbounds.errors import InputError, SoundnessError
from symbounds.kernel.certificates import Replayed, replay
from symbounds.kernel.context import Context
from symbounds.kernel.terms import Claim, Rejected, Term, apply
from symbounds.notation import claim_to_text
from symbounds.prover.outcome import Outcome

_DIGITS = (6, 12, 24, 48, 96)


def warm_up() -> None:
    import_module("symbounds.prover.second_opinion")
    import_module("symbounds.prover.search").warm_up()


def settle(claim: Claim, offered: dict[str, Any] | None, timeout: float) -> Outcome:
    """Replay the certificate on offer, or else search for one."""
    deadline = time.monotonic() + timeout
    if offered is not None:
        with suppress(Rejected, RecursionError):
            return _replayed(claim, offered)
    from symbounds.prover.search import search

    found, notes = search(claim, deadline)
    if found is not None:
        try:
            return _replayed(claim, found)
        except Rejected as reason:
            notes = [*notes, f"the kernel rejected the certificate that the search found: {reason}"]
    return Outcome("unknown", claim, notes=tuple(notes))


def replay_stored(claim: Claim, certificate: dict[str, Any], timeout: float) -> Outcome:
    """Replay a source's certificate. mpmath gave its second opinion when it was stored."""
    return replay_only(claim, certificate, timeout, second_opinion=False)


def replay_only(
    claim: Claim, certificate: dict[str, Any], timeout: float, second_opinion: bool = True
) -> Outcome:
    try:
        return _replayed(claim, certificate, second_opinion)
    except Rejected as reason:
        raise InputError(f"the certificate is rejected: {reason}") from None


def _replayed(claim: Claim, certificate: dict[str, Any], second_opinion: bool = True) -> Outcome:
    found = replay(certificate)
    if found.claim != claim:
        raise Rejected("it is for another claim")
    if second_opinion:
        _ask_mpmath(found)
    outcome = Outcome(found.verdict, claim, trusts=found.trusts, certificate=certificate)
    if found.culprit is None:
        return outcome
    outcome = replace(outcome, point=found.point, culprit=found.culprit, notes=_advice(found))
    if found.verdict == "refuted" and found.culprit.op != "integer":
        return _with_sides(outcome, *found.culprit.substitute(found.point).args)
    return outcome


def _ask_mpmath(found: Replayed) -> None:
    from symbounds.prover.second_opinion import objection

    if reason := objection(found):
        raise SoundnessError(
            f"the kernel says {found.verdict} of {claim_to_text(found.claim)}, but by mpmath "
            f"{reason}. This is a bug in symbounds; please report it."
        )


def _with_sides(outcome: Outcome, left: Term, right: Term) -> Outcome:
    """Add the values of two sides, with enough digits to tell them apart."""
    from symbounds.prover.numerics.balls import approximate

    brief = approximate(left, _DIGITS[0]), approximate(right, _DIGITS[0])
    if Context().shows(apply("=", left, right)):
        return replace(outcome, sides=brief, notes=("the two sides are exactly equal",))
    for digits in _DIGITS:
        sides = approximate(left, digits), approximate(right, digits)
        if sides[0] != sides[1]:
            return replace(outcome, sides=sides)
    gap = approximate(left - right, _DIGITS[0])
    return replace(outcome, sides=brief, notes=(f"left minus right: {gap}",))


def _advice(found: Replayed) -> tuple[str, ...]:
    """A term that needs whole numbers is most often undefined because nobody said they are."""
    term = found.culprit
    if term is None or term.op not in ("factorial", "binomial"):
        return ()
    names = [
        name
        for name in sorted(term.variables)
        if not Context().shows(apply("integer", found.point[name]))
    ]
    if not names:
        return ()
    options = " ".join(f"--integer {name}" for name in names)
    return (f"{term.op} needs whole numbers; add {options} (in Python, integers={names})",)
