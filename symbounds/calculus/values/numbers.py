"""The value of a term at a point: exact while it is a small rational, and then an Arb ball."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import Any

from flint import arb, ctx, fmpq

from symbounds.kernel.terms import Term

Value = Any  # an fmpq or an arb
PRECISIONS = (128, 1024, 8192, 65536)
_MAX_EXACT_BITS = 50_000
_COMPARISONS = {
    "<": (operator.lt, operator.ge),
    "<=": (operator.le, operator.gt),
    "=": (operator.eq, operator.ne),
    "!=": (operator.ne, operator.eq),
    ">=": (operator.ge, operator.lt),
    ">": (operator.gt, operator.le),
}


def _power(base: Value, exponent: Value) -> Value:
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and exponent.q == 1:
        bits = max(base.p.bit_length(), base.q.bit_length())
        if bits * abs(exponent) <= _MAX_EXACT_BITS:
            return base ** int(exponent.p)
    return arb(base) ** arb(exponent)


def _factorial(n: Value) -> Value:
    return arb(n + 1).gamma() if n >= 0 and arb(n).is_integer() else arb.nan()


def _binomial(n: Value, k: Value) -> Value:
    return _factorial(n) / _factorial(k) / _factorial(n - k)


def _extreme(name: str, exact: Callable[..., Value]) -> Callable[..., Value]:
    def extreme(*values: Value) -> Value:
        if all(isinstance(value, fmpq) for value in values):
            return exact(values)
        return reduce(getattr(arb, name), map(arb, values))

    return extreme


_OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": lambda *values: sum(values),
    "*": lambda *values: math.prod(values),
    "/": operator.truediv,
    "^": _power,
    "neg": operator.neg,
    "abs": abs,
    "min": _extreme("min", min),
    "max": _extreme("max", max),
    "floor": lambda x: fmpq(x.floor()) if isinstance(x, fmpq) else x.floor(),
    "ceil": lambda x: fmpq(x.ceil()) if isinstance(x, fmpq) else x.ceil(),
    "e": arb.const_e,
    "pi": arb.pi,
    "log2": lambda x: arb(x).log_base(2),
    "log10": lambda x: arb(x).log_base(10),
    "factorial": _factorial,
    "binomial": _binomial,
}


def _value(term: Term) -> Value:
    if term.op == "number":
        return term.value
    args = [_value(arg) for arg in term.args]
    found = (
        _OPERATIONS[term.op](*args) if term.op in _OPERATIONS else getattr(arb(*args), term.op)()
    )
    if isinstance(found, arb) and not found.is_finite():  # At once, because nan**0 is 1.
        raise ZeroDivisionError
    return found


def narrowing(
    term: Term, point: Mapping[str, Term], precisions: tuple[int, ...] = PRECISIONS
) -> Iterator[tuple[Value, int]]:
    """Ever narrower enclosures of a term, each with its precision. None if it is undefined."""
    closed = term.substitute(point)
    for bits in precisions:
        try:
            with ctx.workprec(bits):
                found = _value(closed)
        except ZeroDivisionError:
            continue
        yield found, bits


def truth(
    relation: Term, point: Mapping[str, Term], precisions: tuple[int, ...] = PRECISIONS
) -> bool | None:
    """Whether a relation holds; None if it is undefined, or its sides are too close to tell."""
    if relation.op == "integer":
        for value, _ in narrowing(relation.args[0], point, precisions):
            if isinstance(value, fmpq):
                return bool(value.q == 1)
            if value.is_integer() or not value.contains_integer():
                return bool(value.is_integer())
        return None
    holds, fails = _COMPARISONS[relation.op]
    for difference, _ in narrowing(relation.args[0] - relation.args[1], point, precisions):
        # Arb answers False where it cannot tell, so each side is asked on its own.
        if holds(difference, 0) or fails(difference, 0):
            return bool(holds(difference, 0))
    return None


def exactly(point: arb) -> fmpq:
    """A ball of radius 0 as a rational."""
    mantissa, exponent = point.man_exp()
    return fmpq(mantissa) * fmpq(2) ** int(exponent)
