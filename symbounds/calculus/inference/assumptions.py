"""Named assumptions that any source may appeal to. Each is prose; its arithmetic is checked."""

from __future__ import annotations

from typing import Any

import sympy

from symbounds.calculus.formulas.classes import Constructed, Functions, Member, Scaled
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.quantities import Cover, E, E_hat, Exists, Mean, Size, opt, opt_hat
from symbounds.calculus.formulas.rewriting import Rewriter
from symbounds.calculus.inference.events import probability_in
from symbounds.calculus.inference.members import free_members
from symbounds.calculus.inference.steps import Fact, Inference, assumption
from symbounds.errors import InputError
from symbounds.reductions.opaque import Opaque, relation


@assumption("union bound")
def union_bound(tail: Fact, f: Functions) -> Inference:
    """If an event has probability at most p for each fixed function of a finite class, then it
    happens for some function with probability at most size * p."""
    chance, bound = probability_in(tail), tail.relation.rhs
    union = chance.of(Exists(_member(f), *chance.event.relations))
    if not chance.has(f.root) and (others := free_members(chance)):
        advice = f"use the result with {min(map(text, others))}={text(f.root)}"
        raise InputError(f"{text(chance)} does not speak of {text(f.root)}; {advice}")
    if f.root in free_members(union, bound):
        raise InputError(f"the union bound needs the same bound for every {text(f.root)}")
    return Inference([union <= Size(f.root.family) * bound], [tail.relation], each=[f])


@assumption("infima")
def infima(f: Functions, distance: Any) -> Inference:
    """If the sample mean and the expectation are within c of each other for every function of a
    class, then so are their infima over the class."""
    close = abs(opt_hat(f.family) - opt(f.family)) <= distance
    if _member(f) in free_members(close):
        raise InputError(f"the infima need the same distance for every {text(f.root)}")
    return Inference([close], [abs(E_hat(f) - E(f)) <= distance], each=[f])


def _member(f: Functions) -> Functions:
    if not isinstance(f.root, Member):
        raise InputError(f"{text(f)} is a class; give one of its members")
    return f.root


@assumption("rescaling")
def rescaling(formula: sympy.Basic) -> Inference:
    """Dividing a class and the observed values by c > 0 divides l1 distances by c, and the means
    of squared losses by c^2."""
    scaled = formula.atoms(Scaled)
    divisors = {part.args[1] for part in scaled}
    if len(divisors) != 1:
        raise InputError(f"{text(formula)} must speak of classes with one common divisor")
    (c,), unscaled = divisors, Rewriter({part: part.args[0] for part in scaled})
    equations, premises = [], [relation(c, ">", 0)]
    for value in sorted(formula.atoms(Opaque), key=text):
        if not (isinstance(value, Cover | Mean) and value.args[1].has(Scaled)):
            continue
        factor, original = c ** _degree(value.args[1]), unscaled(value.args[1])
        if isinstance(value, Cover):
            equal = Cover(value.args[0] * factor, original, value.args[2])
            scale = sympy.Mul(value.args[0], factor, evaluate=False)
            premises.append(relation(scale, "=", equal.args[0]))
        else:
            equal = Mean(value.args[0], original) / factor
        equations.append(relation(value, "=", equal))
    return Inference(equations, premises, each=list(free_members(*equations)))


def _degree(functions: Functions) -> int:
    """The power of c by which the values of these functions were divided."""
    if isinstance(functions, Scaled) and not functions.args[0].has(Constructed):
        return 1
    if isinstance(functions, Constructed) and functions.degree is not None:
        degrees = {_degree(arg) for arg in functions.args if isinstance(arg, Functions)}
        if len(degrees) == 1:
            return functions.degree * degrees.pop()
    raise InputError(f"{text(functions)} does not scale by a known power")
