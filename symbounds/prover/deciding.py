"""Decides claims within a time limit, by handing them to workers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from numbers import Real
from typing import Any

from symbounds import workers
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim
from symbounds.notation import Syntax, read_claim
from symbounds.prover import settling
from symbounds.prover.outcome import Outcome

DEFAULT_TIMEOUT = 10.0
MAX_TIMEOUT = 1_000_000
_GRACE = 0.6  # seconds in which a search may stop by itself, and its certificate be replayed


def prove(
    claim: Any,
    given: Any = (),
    *,
    integers: Any = (),
    timeout: float = DEFAULT_TIMEOUT,
    latex: bool = False,
    habits: str | Iterable[str] = (),
) -> Outcome:
    """Prove or refute `claim` for all real values that meet `given`, and return an Outcome.

    claim: text, LaTeX or a SymPy relation. A symbol's own assumptions count as givens.
    given: one hypothesis in any of those forms, or several.
    integers: the variables that are whole, as names or symbols.
    timeout: the seconds after which the verdict is "unknown".
    latex, habits: as for `read`.

    >>> prove("log(1 + x) <= x", given=["x > -1"]).verdict
    'proved'
    """
    return decide(read_claim(claim, given, integers, Syntax(latex, habits)), timeout)


def decide(
    claim: Claim,
    timeout: float = DEFAULT_TIMEOUT,
    certificate: dict[str, Any] | None = None,
    *,
    warm: bool = False,
) -> Outcome:
    """Replay `certificate` if it is valid and is for exactly this claim; otherwise search.

    With `warm`, the worker loads the search's libraries before the clock starts.
    """
    prepare = settling.warm_up if warm else None
    return in_worker(settling.settle, claim, certificate, timeout, prepare)


def decide_all(
    claims: Iterable[Claim],
    timeout: float = DEFAULT_TIMEOUT,
    certificates: Iterable[dict[str, Any] | None] | None = None,
    jobs: int | None = None,
) -> Iterator[tuple[int, Outcome]]:
    """Each claim's index and outcome, as soon as known. `certificates` pairs with `claims`."""
    check_limits(timeout, jobs)
    claims = list(claims)
    offers = zip(claims, certificates or [None] * len(claims), strict=True)
    return workers.in_parallel(
        lambda offer: decide(offer[0], timeout, offer[1], warm=offer[1] is None), offers, jobs
    )


def in_worker(
    job: Callable[..., Outcome],
    claim: Claim,
    certificate: dict[str, Any] | None,
    timeout: float,
    prepare: Callable[[], None] | None = None,
) -> Outcome:
    """Run a job of `settling`. If the worker fails, for whatever reason, the verdict is unknown."""
    check_limits(timeout)
    timeout = float(timeout)
    try:
        outcome, seconds = workers.run(
            job, claim, certificate, timeout, timeout=timeout + _GRACE, prepare=prepare
        )
    except workers.WorkerFailed as failure:
        return Outcome("unknown", claim, seconds=failure.seconds, notes=(f"the prover {failure}",))
    return replace(outcome, seconds=seconds)


def check_progress(progress: object) -> None:
    if progress and not callable(progress):
        raise InputError(
            f"progress is a function, called with the steps just done and their total, "
            f"not {progress!r}"
        )


def check_limits(timeout: object, jobs: object = None) -> None:
    if not (isinstance(timeout, Real) and 0 < float(timeout) <= MAX_TIMEOUT):
        raise InputError(
            f"the timeout must be above 0 and at most {MAX_TIMEOUT:,} seconds, not {timeout!r}"
        )
    if jobs is not None and not (isinstance(jobs, int) and jobs >= 1):
        raise InputError(f"the number of jobs must be a whole number from 1 up, not {jobs!r}")
