"""Vectors, inner products and means, as they are written. `expansion` says what they mean.

An index is a point drawn from a probability space, independently of other indices. A relation in
which an index is free holds at every point. Every mean is taken to exist.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import sympy
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean

from symbounds.errors import InputError
from symbounds.reductions.opaque import (
    Binder,
    Inert,
    Named,
    Opaque,
    Sealed,
    Structure,
    is_free,
    relation,
)


class Name(Named):
    """Name(text, latex)."""

    def __new__(cls, name: str | Str, latex: str | Str | None = None, *more: Any) -> Any:
        shown = latex or sympy.latex(sympy.Symbol(str(name)))
        return super().__new__(cls, Str(str(name)), Str(str(shown)), *more)


class Index(Name):
    """A random point, or a position in a sum whose weights are non-negative and add up to 1."""

    @property
    def size(self) -> sympy.Expr | None:
        return self.args[2] if len(self.args) > 2 else None


class Indexed(Inert):
    """A name, followed by the indices and numbers that the thing depends on."""

    def layout(self) -> tuple[str, str]:
        slots = ", ".join(f"{{{i}}}" for i in range(1, len(self.args)))
        return (f"{{0}}({slots})", f"{{{{{{0}}}}}}_{{{{{slots}}}}}") if slots else ("{0}", "{0}")


class Value(Indexed, Opaque):
    """A term of a sequence, or a random variable at a point. Nothing is known of it."""

    name = "value"


class Vector(Indexed, Structure):
    """An element of a real inner-product space."""


class Abbreviation(Structure):
    """Abbreviation(name, vector): a linear combination that is shown by its name."""

    text, latex = "{0}", "{0}"


class Inner(Sealed):
    name, text, latex = "inner", "<{0}, {1}>", r"\left\langle {0}, {1} \right\rangle"

    def facts(self) -> Iterable[Boolean]:
        return [self >= 0] if self.args[0] == self.args[1] else []


class Norm(Sealed):
    name, text, latex = "norm", "||{0}||", r"\left\|{0}\right\|"

    def facts(self) -> Iterable[Boolean]:
        return (self >= 0,)

    def definition(self) -> Boolean:
        square = sympy.Mul(self, self, evaluate=False)  # a power would itself be expanded
        return relation(square, "=", Inner(self.args[0], self.args[0]))


class Average(Binder, Sealed):
    """Average(summand, *indices): a number or a vector, as the summand is."""

    name = "mean"

    @property
    def bound(self) -> tuple[sympy.Basic, ...]:
        return tuple(self.args[1:])

    def layout(self) -> tuple[str, str]:
        over = ",".join(f"{{{i}}}" for i in range(1, len(self.args)))
        return f"mean_{over}[{{0}}]", rf"\mathbf{{{{E}}}}_{{{{{over}}}}}\left[{{0}}\right]"

    def facts(self) -> Iterable[Boolean]:
        powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(self.args[0]))
        signless = all(e.is_even or isinstance(b, sympy.Abs | Norm) for b, e in powers)
        return [self >= 0] if signless else []


class Total(Average):
    """Total(summand, index): the index's size times the mean."""

    def layout(self) -> tuple[str, str]:
        return "sum_{1}[{0}]", r"\sum_{{{1}}}\left[{0}\right]"


def index(name: str, size: Any = None, latex: str | None = None) -> Index:
    """An index. With a `size` it runs over that many points of equal weight."""
    made = Index(name, latex, *([] if size is None else [size]))
    if made.size is not None and made.size.has(Index):
        raise InputError(f"the size of {name} cannot depend on another index")
    return made


def sequence(name: str, latex: str | None = None) -> Callable[..., Value]:
    """An unknown real function of indices and numbers: a(i), a(i, j), a(k - 1)."""
    return partial(Value, Name(name, latex))


def vector(name: str, *indices: Any, latex: str | None = None) -> Vector:
    """A vector, which may depend on indices and numbers. Combine vectors with + - * /."""
    return Vector(Name(name, latex), *indices)


def named(name: str, combination: Any, latex: str | None = None) -> Abbreviation:
    """A combination of vectors that is printed as `name`."""
    if not (isinstance(combination, sympy.Expr) and is_vector(combination)):
        raise InputError(f"{name} must stand for a vector, which {combination} is not")
    return Abbreviation(Name(name, latex), combination)


def inner(left: Any, right: Any) -> Inner:
    """The inner product of two vectors."""
    return Inner(left, right)


def norm(of: Any) -> Norm:
    """The norm of a vector."""
    return Norm(of)


def mean(over: Index, summand: Any) -> Average:
    """The expectation, sample mean or weighted mean of a number or a vector."""
    if not isinstance(over, Index):
        raise InputError(f"a mean is taken over an index, which {over} is not")
    return Average(summand, over)


def total(over: Index, summand: Any) -> Total:
    """The sum over an index that has a size."""
    if not isinstance(over, Index) or over.size is None:
        raise InputError(f"a sum is taken over an index with a size, which {over} is not")
    return Total(summand, over)


def free_indices(formula: sympy.Basic) -> list[Index]:
    return sorted((i for i in formula.atoms(Index) if is_free(i, formula)), key=sympy.srepr)


def is_vector(formula: sympy.Basic) -> bool:
    if isinstance(formula, Average):
        return is_vector(formula.args[0])
    if isinstance(formula, Inert):
        return isinstance(formula, Vector | Abbreviation)
    return any(map(is_vector, formula.args))
