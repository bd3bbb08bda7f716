"""The claim that closes a bracket, so that its simple end is exactly the sharp value."""

from __future__ import annotations

from symbounds.kernel.terms import Claim, Term, apply, variable
from symbounds.prover.constants.outcome import Trial
from symbounds.prover.constants.surveying import Edge

_NEGATED = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}


def closing_claim(claim: Claim, name: str, edge: Edge, holds: Trial, fails: Trial) -> Claim | None:
    """That every value inside the bracket fails; or, if the sharp one fails, that each holds."""
    if fails.value in edge.guesses:
        low, high = (fails, holds) if edge.side > 0 else (holds, fails)
        inside = (low.value < variable(name), variable(name) < high.value)
        return Claim(claim.relations, (*claim.givens, *inside))
    witness, culprit = fails.outcome.point or {}, fails.outcome.culprit
    is_broken = fails.outcome.verdict == "refuted" and culprit and culprit.op != "integer"
    if holds.value not in edge.guesses or not is_broken:
        return None
    # A path from the counterexample, at t = 1, to where the claim is tight, at t = 0.
    t = variable(name)
    path: dict[str, Term] = {name: holds.value + (fails.value - holds.value) * t}
    ends = {name: holds.value} | {n: at.term for n, at in edge.tight.items() if at.term is not None}
    is_point = len(ends) > len(edge.tight) and not any(at.is_limit for at in edge.tight.values())
    for other, at in edge.tight.items():
        end = at.term
        if is_point and end is not None:
            path[other] = end
        elif end is not None:
            for _ in ends:
                end = end.substitute(ends)
            path[other] = end + (witness[other] - end) * t
        else:
            path[other] = witness[other] / t if at.is_limit else witness[other]
    if is_point:  # Its coordinates may be in terms of each other, and of the constant.
        places = {other: path[other] for other in edge.tight}
        for _ in edge.tight:
            places = {other: term.substitute(places) for other, term in places.items()}
        path |= {other: term.substitute({name: path[name]}) for other, term in places.items()}
    broken = claim.relations[fails.outcome.claim.relations.index(culprit)]
    shown = (*claim.givens, apply(_NEGATED[broken.op], *broken.args))
    closing = Claim(tuple(relation.substitute(path) for relation in shown), (t > 0, t <= 1))
    return closing if closing.variables == [name] else None
