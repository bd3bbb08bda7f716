"""Writes a relation out for short sums and vectors of one or two entries.

A norm, an inner product or a finite sum then has a value that follows from plain numbers, so a
point that breaks the instance is a real one. Means, suprema and unknown functions stay opaque.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from symbounds.kernel import terms
from symbounds.kernel.terms import Term, apply, fold
from symbounds.papers.reading.expressions import Entangled, Expr, number
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.quantities import Quantities

Value = Any  # a Term, or a two-dimensional array of them
_FOLDS = {"sum": "+", "prod": "*", "sup": "max", "inf": "min"}
_LONGEST = 400  # terms of sums, in one relation


class NoInstance(Entangled):
    """Shapes do not fit, or an operation has no one meaning."""


class Instance:
    """Matrices that have a name are diagonal, and so have most properties that prose gives them."""

    def __init__(
        self, quantities: Quantities, sizes: Mapping[str, int], length: int, dimension: int
    ) -> None:
        """`sizes` has the values of limits, and `length` is that of a sum which names none."""
        self.quantities, self.algebra = quantities, quantities.algebra
        self.sizes, self.length, self.dimension = sizes, length, dimension
        self.names: dict[Expr, list[Term]] = {}  # the entries of each name that was met
        self._written = 0

    def relations(self, relation: Expr) -> list[Term]:
        """One for each entry."""
        self._written = 0
        for letter, size in self.sizes.items():
            relation = _put(relation, letter, size)
        sides = [self._value(side) for side in relation.args]
        if all(isinstance(side, Term) for side in sides):
            return [apply(relation.op, *sides)]
        if relation.op not in ("=", "!="):
            raise NoInstance
        left, right = _alike(sides)
        if relation.op == "!=":
            return [apply("!=", left.item(0), right.item(0))]  # One way for them to differ.
        return [apply("=", a, b) for a, b in zip(left.flat, right.flat, strict=True)]

    def described(self, point: Mapping[str, Term]) -> dict[str, str]:
        """The values of a point, with the entries of a vector or a matrix put together."""
        found = self.quantities.described(point)
        for own, entries in self.names.items():
            labels = [self.quantities.label(entry.name) for entry in entries]
            if self.algebra.shape(own) != "scalar" and not found.keys().isdisjoint(labels):
                values = ", ".join(found.pop(label, "any") for label in labels)
                kind = "diag" * (self.algebra.shape(own) == "matrix")
                found[show(own)] = f"{kind}({values})"
        return found

    def _value(self, expr: Expr) -> Value:
        if expr.op == "name":
            return self._named(expr.map(self.algebra.tidy_part))
        if expr.op in _FOLDS and (indices := self._indices(expr)) is not None:
            self._written += len(indices)
            if self._written > _LONGEST:
                raise NoInstance
            bodies = (expr.args[1].substitute({expr.bound: number(i)}) for i in indices)
            return self._applied(_FOLDS[expr.op], list(map(self._value, bodies)))
        if expr.op == "number":
            return self.quantities.lowered(expr)[0]
        if expr.is_arithmetic or expr.op in ("transpose", "inner", "trace"):
            value = self._applied(expr.op, list(map(self._value, expr.args)))
            is_number = np.shape(value) == (1, 1) and self.algebra.shape(expr) == "scalar"
            return value.item() if is_number else value
        if expr.op == "norm":
            return self._norm(expr.text, self._value(expr.args[0]))
        if self.algebra.shape(expr) == "scalar":
            return self.quantities.lowered(expr)[0]
        tidy = self.algebra.tidy(expr)
        if tidy != expr:
            return self._value(tidy)
        return self._entries(Expr("raw", show(expr)), self.algebra.shape(expr))

    def _named(self, name: Expr) -> Value:
        shape = self.algebra.shape(name)
        if shape == "matrix" and name.text in ("I", "I_@", "I_bf"):
            return self._diagonal([terms.number(1)] * self.dimension)
        value = self._entries(name, shape)
        self.names[name] = [value] if shape == "scalar" else [t for t in value.flat if t.variables]
        return value

    def _entries(self, expr: Expr, shape: str) -> Value:
        if shape == "scalar":
            return self.quantities.lowered(expr)[0]
        places = range(1, self.dimension + 1)
        marks = [f"[{i},{i}]" if shape == "matrix" else f"[{i}]" for i in places]
        found = [self.quantities.lowered(replace(expr, text=expr.text + m))[0] for m in marks]
        if shape == "matrix":
            return self._diagonal(found)
        return np.array([found]) if shape == "row" else np.array([found]).T

    def _diagonal(self, entries: list[Term]) -> Value:
        matrix = np.full((self.dimension,) * 2, terms.number(0))
        np.fill_diagonal(matrix, np.array(entries))
        return matrix

    def _indices(self, binder: Expr) -> range | None:
        domain, body = binder.args
        if domain.op == "range":
            low, high = (self.algebra.tidy(end).value for end in domain.args)
            if low is None or high is None:
                return None
            if low.denominator > 1 or high.denominator > 1 or high < low:
                raise NoInstance
            return range(int(low), int(high) + 1)
        bare = any(part.is_letter and part.text == binder.bound for part in body.operands())
        unnamed = binder.bound and domain == Expr("raw") and not bare
        return range(1, self.length + 1) if unnamed else None

    def _applied(self, op: str, values: list[Value]) -> Value:
        if op in _FOLDS.values() and len(values) == 1:
            return values[0]
        if all(isinstance(value, Term) for value in values):
            if op in ("transpose", "inner", "trace"):
                raise NoInstance
            return apply(op.replace("times", "*"), *values)
        first, last = values[0], values[-1]
        match op:
            case "+":
                return sum(_alike(values)[1:], _alike(values)[0])
            case "neg":
                return -first
            case "*" | "times":
                return _product(values)
            case "/" if isinstance(last, Term):
                return first / last
            case "transpose":
                return first.T
            case "inner":
                return fold("+", list(np.multiply(*_alike(values)).flat))
            case "trace" if first.shape[0] == first.shape[1]:
                return fold("+", list(first.diagonal()))
        raise NoInstance

    def _norm(self, kind: str, value: Value) -> Term:
        if kind == "0" and not isinstance(value, Term) and 1 in value.shape:
            return fold("+", [apply("ceil", apply("min", apply("abs", x), 1)) for x in value.flat])
        if isinstance(value, Term) or kind not in ("", "1", "2", "∞", "F", "op", "*", "p", "q"):
            raise NoInstance
        sizes = [apply("abs", entry) for entry in value.flat]
        if len(sizes) == 1:
            return sizes[0]  # Every norm is this.
        euclidean = apply("sqrt", fold("+", [entry**2 for entry in value.flat]))
        if kind == "F" or (1 in value.shape and kind in ("", "2", "*")):
            return euclidean
        if 1 in value.shape and kind in ("1", "∞"):
            return apply("+" if kind == "1" else "max", *sizes)
        if 1 in value.shape or kind not in ("", "2", "op"):
            raise NoInstance
        (a, b), (c, d) = value
        root = partial(apply, "sqrt")
        return (root((a + d) ** 2 + (b - c) ** 2) + root((a - d) ** 2 + (b + c) ** 2)) / 2


def _put(expr: Expr, letter: str, size: int) -> Expr:
    """With a size for a letter, except where the letter is a part of some other spelling."""
    if letter not in expr.letters:
        return expr
    if expr.is_letter:
        return number(size)
    return expr.map(lambda part: _put(part, letter, size))


def _alike(values: list[Value]) -> list[Value]:
    """Arrays of one shape. A 0 stands for any."""
    shapes = {np.shape(value) for value in values if value is not terms.number(0)}
    if len(shapes) != 1 or () in shapes:
        raise NoInstance
    shape = shapes.pop()
    return [np.broadcast_to(np.array(value), shape) for value in values]


def _product(values: list[Value]) -> Value:
    result = values[0]
    for value in values[1:]:
        if 1 in (np.size(result), np.size(value)):
            result = np.multiply(np.array(result), np.array(value))
        elif result.shape[1] == value.shape[0]:
            result = result @ value
        else:
            raise NoInstance
    return result
