"""Rewrites sines and cosines by the addition formulas and by Pythagoras."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from symbounds.kernel.facts import FACTS
from symbounds.kernel.polynomials import ZERO, Atom, Poly
from symbounds.kernel.terms import Term, apply
from symbounds.prover.algebra import by_powers, is_moving
from symbounds.prover.goals import Attempt, Draft, Goal, Offers, compared


def _summands(u: Poly, angles: list[Poly]) -> Iterator[tuple[Poly, Poly]]:
    """Ways to write an angle as a sum that brings it closer to the others."""
    if len(u.terms) > 1:
        first = Poly([u.ordered[0]])
        yield first, u - first
    for other in angles:
        if other.primitive[1] == u.primitive[1]:
            unit = fmpq.gcd(u.primitive[0], other.primitive[0])
            if 1 < u.primitive[0] / unit <= 8:
                yield u.primitive[1] * unit, u - u.primitive[1] * unit


def identities(goal: Goal) -> Offers:
    waves = [atom for atom in goal.poly.atoms if is_moving(atom, "sin", "cos")]
    angles = [atom.args[0] for atom in waves]
    cost = -0.1 if goal.op == "=" else 0.3
    for atom in waves:
        for x, y in _summands(atom.args[0], angles):
            name, values = f"{atom.kind}-of-sum", {"x": x.term, "y": y.term}
            value = FACTS[name].relations[0].args[1].substitute(values)
            yield cost, _rewriting(goal, atom, 1, value, name, values)
            return
    for atom in waves:
        if atom.kind == "cos" and max(by_powers(goal.poly, atom)) >= 2:
            angle = atom.args[0].term
            yield (
                cost,
                _rewriting(goal, atom, 2, 1 - apply("sin", angle) ** 2, "pythagoras", {"x": angle}),
            )
            break
    circle = FACTS["pythagoras"].relations[0]
    missing = [u.term for u in dict.fromkeys(angles)]
    missing = [u for u in missing if not Draft(goal).is_evident(circle.substitute({"x": u}))]
    if missing and len(waves) > 1:
        yield 0.4, _on_the_circle(goal, missing)


def _on_the_circle(goal: Goal, angles: list[Term]) -> Attempt:
    draft = Draft(goal)
    for angle in angles:
        yield from draft.cite("pythagoras", x=angle)
    return (yield from draft.rest())


def _rewriting(
    goal: Goal, atom: Atom, power: int, value: Term, name: str, values: dict[str, Term]
) -> Attempt:
    """Replace atom**power by an equal value; the difference is a multiple of the cited fact."""
    draft, old, new = Draft(goal), atom.poly**power, goal.context.normal(value)
    multiple = ZERO
    for exponent, coefficient in by_powers(goal.poly, atom).items():
        whole, left = divmod(int(exponent), power) if isinstance(exponent, int) else (0, 0)
        for index in range(whole):
            multiple += coefficient * atom.poly**left * old**index * new ** (whole - 1 - index)
    rewritten = goal.poly - multiple * (old - new)
    yield from draft.need(compared(rewritten, goal.op))
    yield from draft.cite(name, **values)
    return draft.conclude(rewritten.term + multiple.term * (old - new).term)
