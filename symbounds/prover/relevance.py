"""The hypotheses of a context that are worth looking at: the kernel keeps many that repeat."""

from __future__ import annotations

from functools import lru_cache

from symbounds.kernel.context import Context
from symbounds.kernel.polynomials import Poly, factor
from symbounds.kernel.signs import NEGATIVE, POSITIVE, RELATION, times
from symbounds.kernel.terms import Rejected, Term, apply
from symbounds.prover.algebra import linear_in, replace

Fact = tuple[Poly, str]  # `poly op 0`, where op is neither < nor <=


@lru_cache(maxsize=256)
def distinct_facts(context: Context) -> list[Fact]:
    facts = []
    for poly, signs in context.known.items():
        if signs and poly.constant is None and not _follows_from_factors(context, poly):
            flip = signs & NEGATIVE and not signs & POSITIVE
            facts.append(
                (-poly, RELATION[times(signs, NEGATIVE)]) if flip else (poly, RELATION[signs])
            )
    ranges = [fact for fact in facts if fact[1][0] == ">" and len(fact[0].atoms) == 1]
    return [
        fact
        for fact in facts
        if not any(_is_weaker(fact, other) for other in ranges) and not _is_unfolded(context, fact)
    ]


def _follows_from_factors(context: Context, poly: Poly) -> bool:
    if poly.as_atom and poly.as_atom.kind == "exp":
        return True
    if list(factor(poly)[1].values()) == [1]:
        return False
    rest = context.essential(poly)[1].primitive[1]
    return rest != poly and (rest in context.known or rest.constant is not None)


def _is_weaker(fact: Fact, other: Fact) -> bool:
    """Such as x > 0 beside x - 1 >= 0."""
    ours, theirs = fact[0], other[0]
    if fact is other or fact[1] == "=" or ours.atoms != theirs.atoms:
        return False
    mono, weight = ours.ordered[0]
    if mono not in theirs.terms or weight * theirs.terms[mono] < 0:
        return False
    excess = (ours - theirs * (weight / theirs.terms[mono])).constant
    return excess is not None and excess > 0


def unfolded(context: Context, poly: Poly, op: str) -> tuple[Term, list[Term]] | None:
    """For a bound on some |u|: u, and the bounds on u and on -u that together say the same."""
    for atom in reversed(poly.atoms) if op[0] == ">" else []:
        parts = linear_in(poly, atom) if atom.kind == "abs" else None
        nested = any(atom in arg.nested_atoms for other in poly.atoms for arg in other.args)
        if parts and parts[0] == 1 and not nested and context.has(parts[1], "<="):
            inner = atom.args[0]
            sides = [replace(poly.term, {atom.term: u.term}) for u in (inner, -inner)]
            return inner.term, [apply(op, side, 0) for side in sides]
    return None


def _is_unfolded(context: Context, fact: Fact) -> bool:
    both = unfolded(context, *fact)
    try:
        return both is not None and all(map(context.shows, both[1]))
    except Rejected:
        return False
