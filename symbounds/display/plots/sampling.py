"""A claim's values around its counterexample. They serve pictures, and never a verdict."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

import mpmath
from flint import arb, ctx

from symbounds.kernel.context import assuming
from symbounds.kernel.signs import NIL, SIGNS
from symbounds.kernel.terms import Claim, Rejected, Term, apply, variable
from symbounds.prover.algebra import solve
from symbounds.prover.numerics.balls import BITS, Point, sign
from symbounds.prover.relevance import distinct_facts

_MOST_BITS = 8192


class State(IntEnum):
    OUTSIDE = 0  # the givens
    HOLDS = 1
    FAILS = 2
    UNDEFINED = 3
    UNCLEAR = 4  # Some value is too large to be computed.


def _is_vague(ball: arb) -> bool:
    return not ball.mid().is_nan() and ball.contains(0) and bool(ball.rad() > 1)


def number_of(ball: arb) -> Any:
    """The middle of a ball as an mpmath number, or None if it says nothing."""
    if not ball.is_finite() or _is_vague(ball):
        return None
    return mpmath.mpf(0 if ball.contains(0) else tuple(map(int, ball.mid().man_exp())))


def value_of(term: Term, point: Mapping[str, Term]) -> Any:
    with ctx.workprec(BITS):
        return number_of(Point(point).term(term))


class Landscape:
    """One relation of a claim, as the variables in `names` move away from the witness.

    A variable that a given equation fixes follows the others. The rest stay at the witness.
    """

    def __init__(self, claim: Claim, relation: Term, witness: Mapping[str, Term]) -> None:
        self.relation, self.witness, self.givens = relation, dict(witness), claim.givens
        self.integers = {g.args[0].name for g in claim.givens if g.op == "integer"}
        self.tied = _tied(claim.givens, witness, self.integers)
        self.names = sorted(relation.substitute(self.tied).variables)
        with ctx.workprec(BITS):
            sizes = [Point({}).term(value) for value in witness.values()]
            exponents = [mpmath.mag(number_of(size) or 1) for size in sizes]
        # Cancellation at a witness of size 2^-k costs a few times k bits.
        self.bits = min(BITS + 4 * max(map(abs, exponents), default=0), _MOST_BITS)

    def centre(self, name: str) -> arb:
        return Point({}).term(self.witness[name])

    def at(self, moved: Mapping[str, arb | Term]) -> Point:
        return Point({**self.witness, **moved, **self.tied})

    def meets(self, point: Point, givens: Sequence[Term]) -> bool:
        return all(_holds(given, point, in_doubt=given.op not in "<>") for given in givens)

    def state(self, point: Point) -> State:
        if not self.meets(point, self.givens):
            return State.OUTSIDE
        sides = [point.term(side) for side in self.relation.args]
        if any(side.mid().is_nan() or _is_vague(side) for side in sides):
            parts = (point.term(part) for side in self.relation.args for part in side.subterms())
            return State.UNCLEAR if any(map(_is_vague, parts)) else State.UNDEFINED
        return State.HOLDS if _holds(self.relation, point, in_doubt=True) else State.FAILS


def _holds(relation: Term, point: Point, in_doubt: bool) -> bool:
    if relation.op == "integer":
        value = point.term(relation.args[0])
        return value.is_finite() and value.contains_integer()
    difference = point.term(relation.args[0]) - point.term(relation.args[1])
    if difference.mid().is_nan():
        return False
    seen = sign(difference)
    if seen in (0, NIL) and not difference.is_zero():
        return in_doubt
    return bool(seen & SIGNS[relation.op])


def _tied(
    givens: Sequence[Term], witness: Mapping[str, Term], integers: set[str]
) -> dict[str, Term]:
    """The variables that given equations fix, in terms of the others."""
    tied: dict[str, Term] = {}
    for given in (given for given in givens if given.op == "="):
        equation = given.substitute(tied)
        names = sorted(equation.variables, reverse=True)
        names.sort(key=lambda n: (variable(n) is not equation.args[0], n in integers))
        try:
            facts = distinct_facts(assuming((equation,)))
        except Rejected:
            continue
        solutions = ((n, solve(fact, n)) for n in names for fact, op in facts if op == "=")
        for name, value in solutions:
            if value is None or name in value.variables:
                continue
            with ctx.workprec(BITS):  # Of two roots, it must be the one at the witness.
                fits = _holds(apply("=", variable(name), value), Point(witness), in_doubt=True)
            if fits:
                tied = {old: term.substitute({name: value}) for old, term in tied.items()}
                tied[name] = value
                break
    return tied
