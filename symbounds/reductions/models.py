"""Small real instances of vectors and means, in which counterexamples are sought.

Values for Gram entries and moments may belong to no vectors and no distribution. Coordinates do:
their Gram matrix is positive semidefinite, and their moments are those of a finite sample.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.reductions.expansion import is_even_power_of_norm, linear_terms, plus, power, times
from symbounds.reductions.linear import (
    Abbreviation,
    Average,
    Index,
    Inner,
    Name,
    Norm,
    Total,
    Value,
    Vector,
    free_indices,
)
from symbounds.reductions.opaque import Sealed, Structure, Whole, relation, verbatim

Points = Mapping[sympy.Basic, Name]


@dataclass(frozen=True)
class Model:
    """Vectors have `size` coordinates, and each index has `size` equally likely points."""

    size: int

    def __call__(self, formula: Boolean) -> list[Boolean]:
        """The relation at each choice of points for its free indices."""
        free = free_indices(formula)
        choices = product(*map(self._points, free))
        return [self._number(formula, dict(zip(free, at, strict=True))) for at in choices]

    def conditions(self, formula: sympy.Basic) -> list[Boolean]:
        """A sample has these points only if each can be repeated equally often."""
        sizes = sorted({i.size for i in formula.atoms(Index)} - {None}, key=str)
        return [c for n in sizes for c in (Whole(n / self.size), relation(n, ">=", self.size))]

    def _points(self, over: Index) -> list[Name]:
        return [Name(f"{over.name}={n + 1}") for n in range(self.size)]

    def _number(self, formula: sympy.Basic, at: Points, axis: int | None = None) -> sympy.Basic:
        """A number's value, or a vector's coordinate on an axis."""
        if is_even_power_of_norm(formula):
            return power(self._number(Inner(*formula.base.args * 2), at), formula.exp / 2)
        if isinstance(formula, Norm):
            return power(self._number(Inner(*formula.args * 2), at), sympy.S.Half)
        if isinstance(formula, Inner):
            for side in formula.args:
                linear_terms(side)
            axes = range(self.size)
            return plus([times([self._number(v, at, n) for v in formula.args]) for n in axes])
        if isinstance(formula, Average):
            summand, over = formula.args
            terms = [self._number(summand, {**at, over: p}, axis) for p in self._points(over)]
            size = [over.size] if isinstance(formula, Total) else []
            return times([*size, sympy.Rational(1, self.size), plus(terms)])
        if isinstance(formula, Abbreviation) and axis is not None:
            return self._number(formula.args[1], at, axis)
        if isinstance(formula, Vector) and axis is not None:
            name, *indices = (self._number(arg, at) for arg in formula.args)
            shown = f"{{{name.args[1]}}}[{axis + 1}]"
            return Value(Name(f"{name.name}[{axis + 1}]", shown), *indices)
        if isinstance(formula, Structure | Sealed):
            return formula.xreplace(at)
        return verbatim(formula, [self._number(arg, at, axis) for arg in formula.args])
