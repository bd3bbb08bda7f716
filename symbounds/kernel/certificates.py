"""Certificates: plain JSON data from which `replay` alone reaches a verdict."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from symbounds.kernel.context import Context, assuming
from symbounds.kernel.normal_form import Undefined
from symbounds.kernel.rules import FALSE, Checker, Proof
from symbounds.kernel.terms import Claim, Rejected, Term, decode

FORMAT, VERSION = "symbounds-certificate", 1


@dataclass(frozen=True)
class Replayed:
    claim: Claim
    verdict: str  # "proved", "refuted" or "ill-defined"
    point: dict[str, Term]  # meets the givens; empty if they contradict each other
    culprit: Term | None = None  # the relation that fails there, or the term that is undefined
    trusts: tuple[str, ...] = ()


def certificate(
    claim: Claim, verdict: str, point: Mapping[str, Term] | None, proofs: list[Proof]
) -> dict[str, Any]:
    """With no point, `proofs` holds one proof, that the givens contradict each other."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "claim": [relation.code for relation in claim.relations],
        "given": [relation.code for relation in claim.givens],
        "verdict": verdict,
        "point": None if point is None else {name: point[name].code for name in sorted(point)},
        "proofs": proofs,
    }


def at_point(claim: Claim, point: dict[str, Term]) -> Replayed | None:
    """What is certainly wrong with a claim at a point, if anything. It must meet the givens."""
    if sorted(point) != claim.variables or any(value.variables for value in point.values()):
        raise Rejected("the point must give each variable a constant value")
    for given in (*(value <= value for value in point.values()), *claim.givens):
        if not _holds(given.substitute(point)):
            raise Rejected(f"the point does not meet {given}")
    context = Context()
    try:
        for relation in claim.relations:
            for side in relation.args:
                context.normal(side.substitute(point))
    except Undefined as undefined:
        terms = (term for relation in claim.relations for term in relation.subterms())
        culprit = next(term for term in terms if term.substitute(point) is undefined.term)
        return Replayed(claim, "ill-defined", point, culprit) if undefined.certain else None
    broken = (r for r in claim.relations if context.denies(r.substitute(point)))
    return next((Replayed(claim, "refuted", point, relation) for relation in broken), None)


@lru_cache(maxsize=4096)
def _holds(constant_relation: Term) -> bool:
    return Context().shows(constant_relation)


def replay(data: Any) -> Replayed:
    """The verdict that a certificate establishes. Raises Rejected if it does not."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Rejected("this is not a symbounds certificate")
    if data.get("version") != VERSION:
        raise Rejected(f"this release reads version {VERSION}, not {data.get('version')!r}")
    try:
        return _replay(data)
    except RecursionError:
        raise Rejected("the certificate is nested too deeply") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise Rejected(f"the certificate is malformed ({error!r})") from error


def _replay(data: dict[str, Any]) -> Replayed:
    claim = Claim(tuple(map(decode, data["claim"])), tuple(map(decode, data["given"])))
    if not claim.relations or not all(t.is_relation for t in claim.relations + claim.givens):
        raise Rejected("the claim and the givens must be relations")
    checker = Checker()
    if data["point"] is None and data["verdict"] == "ill-defined":
        checker.check(assuming(claim.givens), FALSE, data["proofs"][0])
        return Replayed(claim, "ill-defined", {}, None, tuple(checker.trusts))
    point = {name: decode(code) for name, code in data["point"].items()}
    fault = at_point(claim, point)
    if fault and fault.verdict == data["verdict"]:
        return fault
    if fault or data["verdict"] != "proved":
        raise Rejected(f"the point does not bear out the verdict {data['verdict']!r}")
    context = assuming(claim.givens)
    for relation, proof in zip(claim.relations, data["proofs"], strict=True):
        checker.check(context, relation, proof)
    return Replayed(claim, "proved", point, None, tuple(checker.trusts))
