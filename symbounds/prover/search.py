"""Searches for a certificate, taking turns between refuting and proving."""

from __future__ import annotations

from math import log
from time import monotonic
from typing import Any

from flint import ctx as arb_context

from symbounds.kernel.certificates import certificate
from symbounds.kernel.context import Context
from symbounds.kernel.rules import FALSE
from symbounds.kernel.terms import Claim, Term
from symbounds.prover.engine import Engine
from symbounds.prover.goals import Attempt, Goal
from symbounds.prover.numerics.balls import BITS
from symbounds.prover.numerics.samples import Samples
from symbounds.prover.refuting import Refuter


def warm_up() -> None:
    """Load the libraries that the search otherwise loads when it first needs them."""
    import scipy.optimize  # noqa: F401
    import z3  # noqa: F401


def search(claim: Claim, deadline: float) -> tuple[dict[str, Any] | None, list[str]]:
    """An untrusted certificate, or None and what was tried. `deadline` is on time.monotonic()."""
    with arb_context.workprec(BITS):
        return _search(claim, deadline)


def proof_search(context: Context, claim: Claim, relations: tuple[Term, ...]) -> Engine:
    samples = Samples(context, claim.variables, None)

    def each() -> Attempt:
        proofs = []
        for relation in relations:
            goal = Goal(context, relation, samples)
            goal.written = claim.givens
            proofs.append({"proof": (yield goal)})
        return proofs

    return Engine(each(), Goal(context, FALSE, samples))


def _search(claim: Claim, deadline: float) -> tuple[dict[str, Any] | None, list[str]]:
    context = Context().assume(*claim.givens)
    refuter = Refuter(claim, context)
    proof, contradiction = (
        proof_search(context, claim, claim.relations),
        proof_search(context, claim, (FALSE,)),
    )
    # Turns are counted in work, not seconds, so that the answer does not depend on the load.
    evaluations, steps, turn = 130, 130, 0
    while monotonic() < deadline:
        if not context.contradictory:
            refuter.run(evaluations, deadline)
        fault = refuter.faults.get("refuted") or refuter.faults.get("ill-defined")
        if fault:
            return certificate(claim, fault.verdict, fault.point, []), []
        engine = contradiction if refuter.example is None and turn % 2 == 0 else proof
        engine.run(steps, deadline)
        if contradiction.root.proof:
            return certificate(
                claim, "ill-defined", None, [contradiction.root.proof[0]["proof"]]
            ), []
        if proof.root.proof and refuter.example is not None:
            proofs = [part["proof"] for part in proof.root.proof]
            return certificate(claim, "proved", refuter.example, proofs), []
        if proof.finished and (not claim.variables or refuter.tried > 40_000):
            break
        evaluations, steps, turn = 400, 500, turn + 1
    return None, _notes(refuter, proof)


def _notes(refuter: Refuter, proof: Engine) -> list[str]:
    if not refuter.tried and not proof.nodes:
        return ["The time ran out before the search began."]
    if refuter.example is None:
        found = "The claim follows from the givens, but no" if proof.root.proof else "No"
        return [
            f"{found} exact point was found that meets the givens, nor a contradiction in them."
        ]
    ending = "ran out of ideas" if proof.finished else "ran out of time"
    notes = [
        f"The proof search {ending} after {len(proof.nodes)} subgoals (factoring, linear "
        "combinations, derivatives, bounds on functions, substitutions, intervals, Z3).",
        f"None of {refuter.tried} sampled points was shown to break the claim.",
    ]
    if refuter.closest and refuter.closest[1].coordinates:
        score, point = refuter.closest
        place = ", ".join(
            f"{n} = {point[n].str(6, radius=False)}" for n in sorted(point.coordinates)
        )
        notes.append(
            f"The sides came closest at {place}: a relative gap near 1e{round(score / log(10))}."
        )
    return notes
