"""Replaces the logs of factorials by Stirling's formula, one after another."""

from __future__ import annotations

from flint import fmpq

from symbounds.kernel.terms import apply, variable
from symbounds.prover.algebra import is_moving, linear_in
from symbounds.prover.goals import Goal, Offers, split
from symbounds.prover.subtracting import Bound, cited, crudest

x = variable("x")
_stirling = (x + fmpq(1, 2)) * apply("log", x) - x
# Rounder than Robbins' bounds, and proved from them when they are used.
_BELOW = [_stirling + fmpq(9, 10), _stirling + apply("log", 2 * apply("pi")) / 2]
_ABOVE = [_stirling + fmpq(101, 100)]


def stirling(goal: Goal) -> Offers:
    logs = {
        atom: inner.args[0]
        for atom in goal.poly.atoms
        if atom.kind == "log" and (inner := atom.args[0].as_atom) and is_moving(inner, "factorial")
    }
    for n in logs.values():
        if not goal.context.has(n, ">"):
            yield 0.05, split(goal, n, "=", ">")
            return
    for atom, n in logs.items():
        parts = linear_in(goal.poly, atom)
        if parts and parts[0] == 1 and (side := goal.samples.side(parts[1])):
            robbins = cited("stirling-below" if side > 0 else "stirling-above", x=n.term)
            rounder = (
                bound.substitute({"x": n.term}) for bound in (_BELOW if side > 0 else _ABOVE)
            )
            ladder = [Bound((atom.term - b) * side, ">=", robbins.establish) for b in rounder]
            yield from crudest(goal, parts[1] * side, [*ladder, robbins], 0.05, patience=0.3)
            return
