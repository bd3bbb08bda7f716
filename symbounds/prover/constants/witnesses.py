"""Turns the search's counterexamples into ones that the kernel accepts. It runs in a worker."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from time import monotonic
from typing import Any

from flint import arb
from flint import ctx as arb_context

from symbounds.kernel.certificates import Replayed, at_point, certificate
from symbounds.kernel.context import Context
from symbounds.kernel.terms import Claim, Rejected, Term, apply
from symbounds.prover.numerics.balls import BITS, Coordinate, Point
from symbounds.prover.refuting import Refuter


def refutation(claim: Claim, starts: list[dict[str, Term]], effort: int) -> dict[str, Any] | None:
    """A certificate against the claim, from one of these points or else `effort` sampled ones."""
    context = Context().assume(*claim.givens)
    if context.contradictory:
        return None
    with arb_context.workprec(BITS):
        refuter = Refuter(claim, context)
        for start in starts:
            for wishes in _moderated({n: at for n, at in start.items() if n in claim.variables}):
                if not refuter.faults and (point := refuter.sampler.place(wishes)):
                    refuter.consider(point)
        refuter.run(effort, monotonic() + 5)
        fault = refuter.faults.get("refuted") or refuter.faults.get("ill-defined")
        fault = fault or (_further_out(claim, starts[-1]) if starts else None)
    return certificate(claim, fault.verdict, fault.point, []) if fault else None


def _further_out(claim: Claim, start: dict[str, Term]) -> Replayed | None:
    """Follow a slow limit, such as that of 1/log(x), beyond what a fraction can hold."""
    near, point = {name: start[name] for name in claim.variables}, Point(start)
    logs = {name: abs(point[name]).log() for name in near}
    far = [name for name in near if abs(logs[name]) > 2000]
    for digits in range(4, 13) if far else ():
        for name in far:
            size = apply("exp", 10**digits * (1 if logs[name] > 0 else -1))
            near[name] = size if point[name] > 0 else -size
        with suppress(Rejected):
            if fault := at_point(claim, near):
                return fault
    return None


def _moderated(start: dict[str, Term]) -> Iterator[dict[str, Coordinate]]:
    """The point with its coordinates kept within ever more decades of 1, and last as it is."""
    point = Point(start)
    sizes = {name: abs(point[name]) for name in start if not point[name].is_zero()}
    for decades in (1, 2, 3, 4, 5, 6, 9, 12, 30, 100):
        high = arb(10) ** decades
        far = [name for name, size in sizes.items() if size > high or size * high < 1]
        if far:
            bounds = {name: high if sizes[name] > 1 else 1 / high for name in far}
            yield start | {name: (bounds[name] * point[name].sgn()).mid() for name in far}
    yield dict(start)
