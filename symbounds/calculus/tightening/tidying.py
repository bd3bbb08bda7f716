"""Proposes a plainer bound that is a little weaker. The kernel compares it with the derived one."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import sympy

from symbounds.calculus.formulas import proposals
from symbounds.calculus.tightening.sampling import Points
from symbounds.reductions.opaque import Inert, Opaque, applications

_LONG = 1000  # a numerator or denominator above this makes a fraction worth rounding


def tidied(bound: sympy.Expr, stated: sympy.Expr, sample: Points, is_upper: bool) -> sympy.Expr:
    """`bound` with its idle minima resolved and its long fractions rounded to the safe side."""
    if not len(sample):
        return bound
    resolved = _resolved(bound, sample)
    bound = proposals.tidied(resolved)
    if bound.atoms(sympy.log) != resolved.atoms(sympy.log):
        return bound  # An identity of logarithms is far easier to prove with no rounding on top.
    bound = _near_stated_scales(bound, stated, sample)
    for number in sorted(filter(_is_long, bound.atoms(sympy.Rational))):
        old = sample.values(bound)
        for near in _neighbours(number):
            rounded = _rebuilt(bound, {number: near})
            new = sample.values(rounded)
            if not np.any(new < old if is_upper else new > old):
                bound = rounded
                break
    return bound


def collected(bound: sympy.Expr, parameters: set[sympy.Symbol]) -> sympy.Expr:
    """`bound` with the like terms that roots disguise, as in T*sqrt(a/T) + a/sqrt(a/T), as one."""
    if isinstance(bound, Inert) or not any(map(_is_root, bound.atoms(sympy.Pow))):
        return bound
    bound = _joined(bound, [collected(arg, parameters) for arg in bound.args])
    alike: dict[sympy.Expr, sympy.Expr] = defaultdict(int)
    terms = sympy.Add.make_args(bound)
    for term in terms:
        split = sympy.powdenest(sympy.expand_power_base(term, force=True), force=True)
        factor, rest = split.as_independent(*parameters, Inert, as_Add=False)
        alike[rest] += factor
    if len(alike) == len(terms):
        return bound
    return sympy.Add(*(factor * _under_one_root(rest) for rest, factor in alike.items()))


def _is_root(formula: sympy.Expr) -> bool:
    return bool(formula.is_Pow and formula.exp.is_Rational and not formula.exp.is_Integer)


def _under_one_root(product: sympy.Expr) -> sympy.Expr:
    roots, others = sympy.sift(sympy.Mul.make_args(product), _is_root, binary=True)
    degree = math.lcm(*(root.exp.q for root in roots))
    inside = sympy.Mul(*(root**degree for root in roots))
    return sympy.Mul(*others) * inside ** sympy.Rational(1, degree)


def _resolved(formula: sympy.Basic, sample: Points) -> sympy.Basic:
    """A minimum or maximum that one of its arguments attains at every point is that argument."""
    if not formula.has(sympy.Min, sympy.Max) or (
        isinstance(formula, Inert) and not applications(formula)
    ):
        return formula
    args = [_resolved(arg, sample) for arg in formula.args]
    if isinstance(formula, sympy.Min | sympy.Max):
        values = np.array([sample.values(arg) for arg in args])
        extreme = values.min(axis=0) if isinstance(formula, sympy.Min) else values.max(axis=0)
        for arg, own in zip(args, values, strict=True):
            if np.allclose(own, extreme, rtol=1e-12, atol=0, equal_nan=True):
                return arg
    return _joined(formula, args)


def at_stated_scales(bound: sympy.Expr, stated: sympy.Expr) -> sympy.Expr:
    """`bound` with the stated bound's scales, which weakens it if its own are no finer."""
    return _rebuilt(bound, dict(_rescaled(bound, stated)))


def _near_stated_scales(bound: sympy.Expr, stated: sympy.Expr, sample: Points) -> sympy.Expr:
    """A scale that is only a little coarser than the stated one is given as stated."""
    for new, old in _rescaled(bound, stated):
        ratios = [sample.values(new.args[i] / old.args[i]) for i in new.non_increasing_in]
        if np.all(abs(np.array(ratios) - 1.05) < 0.05 + 1e-12):
            bound = _rebuilt(bound, {new: old})
    return bound


def _rescaled(bound: sympy.Expr, stated: sympy.Expr) -> Iterator[tuple[Opaque, Opaque]]:
    """Each quantity of `bound` that is one of `stated`, and only one, at another scale."""

    def unscaled(value: Opaque) -> tuple[object, ...]:
        rest = (arg for i, arg in enumerate(value.args) if i not in value.non_increasing_in)
        return type(value), *rest

    for new in applications(bound):
        alike = [old for old in applications(stated) if unscaled(old) == unscaled(new)]
        if len(alike) == 1 and alike[0] != new:
            yield new, alike[0]


def _rebuilt(formula: sympy.Basic, values: dict[sympy.Basic, sympy.Basic]) -> sympy.Basic:
    if formula in values or not (values and formula.has(*values)):
        return values.get(formula, formula)
    return _joined(formula, [_rebuilt(arg, values) for arg in formula.args])


def _joined(formula: sympy.Basic, args: list[sympy.Basic]) -> sympy.Basic:
    return formula if tuple(args) == formula.args else formula.func(*args)


def _is_long(number: sympy.Rational) -> bool:
    sizes = abs(number.p), number.q
    return bool(min(sizes) > 1 and max(sizes) > _LONG)


def _neighbours(number: sympy.Rational) -> list[sympy.Rational]:
    """The nearest whole numbers, or those of three digits; for a small number, their inverses."""
    size = max(abs(number), 1 / abs(number))
    grid = 10 ** max(0, 2 - int(math.log10(size)))
    around = [sympy.Rational(end(size * grid), grid) for end in (math.floor, math.ceil)]
    return [sympy.sign(number) * (x if abs(number) >= 1 else 1 / x) for x in around]
