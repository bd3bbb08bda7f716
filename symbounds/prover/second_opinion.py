"""Tests the kernel's verdicts with mpmath, through none of the kernel's arithmetic.

A value is an exact fraction, or a pair of floats with the true value between them. mpmath objects
only where that settles the matter, so ties and cancellation raise no false alarm.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from typing import Any

from mpmath import MPContext

from symbounds.kernel.certificates import Replayed
from symbounds.kernel.terms import Claim, Term
from symbounds.notation import to_text
from symbounds.prover.numerics.sampling import exact_points
from symbounds.prover.outcome import point_to_text

Point = Mapping[str, Term]
Value = Fraction | tuple[Any, Any]

_DIGITS, _POINTS = 50, 12
_EXACT_BITS = 20_000  # A longer fraction gives way to floats.
_EXACT_FACTORIAL = 1_000
_LARGEST_ARGUMENT = 2**100  # of exp, sin and their kin; beyond it mpmath may never return
_SIGNS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}
_RATIONAL: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
}


def second_opinion(claim: Claim, digits: int = _DIGITS) -> str | None:
    """How the claim fails at one of some sampled points, or None if mpmath sees no failure."""
    return _failure(claim, _points(claim.givens, tuple(claim.variables)), digits)


@lru_cache(maxsize=256)  # The steps of a derivation share their givens.
def _points(givens: tuple[Term, ...], names: tuple[str, ...]) -> list[dict[str, Term]]:
    return exact_points(givens, names, _POINTS)


def objection(found: Replayed) -> str | None:
    """How mpmath contradicts a verdict of the kernel, or None if it does not."""
    claim, culprit = found.claim, found.culprit
    if found.verdict == "ill-defined" and culprit is None:
        for point in _points(claim.givens, tuple(claim.variables)):
            if _Evaluator(point).meets(claim.givens):
                return f"the givens hold{_at(point)}"
        return None
    at = _Evaluator(found.point)
    for given in claim.givens:
        if at.judge(given) in ("false", "undefined"):
            return f"the given {to_text(given)} is not met{_at(found.point)}"
    if culprit is None:
        return _failure(claim, [found.point], _DIGITS) or second_opinion(claim)
    seen = at.judge(culprit)
    if seen not in ("unclear", "false" if found.verdict == "refuted" else "undefined"):
        return f"{to_text(culprit)} is {seen}{_at(found.point)}"
    return None


def _failure(claim: Claim, points: Iterable[Point], digits: int) -> str | None:
    for point in points:
        at = _Evaluator(point, digits)
        for relation in claim.relations:
            if (seen := at.judge(relation)) in ("false", "undefined") and at.meets(claim.givens):
                return f"{to_text(relation)} is {seen}{_at(point)}"
    return None


def _at(point: Point) -> str:
    return f" at {point_to_text(point)}" if point else ""


class _Unclear(Exception):
    """The precision does not settle a sign, or a value is too large to compute."""


class _Undefined(Exception):
    """A term certainly has no value."""


@lru_cache(maxsize=8)
def _context(digits: int) -> Any:
    context = MPContext()  # Our own, so that a user's mpmath keeps its precision.
    context.dps = digits + 10
    return context


class _Evaluator:
    """Evaluates terms at one point."""

    def __init__(self, point: Point, digits: int = _DIGITS) -> None:
        self.point, self.mp = point, _context(digits)
        self.slack = self.mp.mpf(10) ** -digits  # Far more than any one rounding loses.
        self.values: dict[Term, Value] = {}

    def meets(self, givens: Iterable[Term]) -> bool:
        return all(self.judge(given) == "true" for given in givens)

    def judge(self, term: Term) -> str:
        """One of true or false (of a relation), defined (of a term), undefined and unclear."""
        try:
            if not term.is_relation:
                self.value(term)
                return "defined"
            if term.op == "integer":
                holds = self._is_whole(self.value(term.args[0]))
            else:
                holds = self._has(self.value(term.args[0] - term.args[1]), term.op)
        except _Undefined:
            return "undefined"
        except _Unclear:
            return "unclear"
        return "true" if holds else "false"

    def value(self, term: Term) -> Value:
        if term not in self.values:
            if term.op == "number":
                found: Value = Fraction(int(term.value.p), int(term.value.q))
            elif term.op == "variable":
                found = self.value(self.point[term.name])
            else:
                found = self._apply(term.op, *map(self.value, term.args))
            self.values[term] = found
        return self.values[term]

    def _apply(self, op: str, *args: Value) -> Value:
        if len(args) > 2:
            return reduce(lambda x, y: self._apply(op, x, y), args)
        if op == "/":
            _require(self._has(args[1], "!="))
        if op in _RATIONAL:
            if all(isinstance(x, Fraction) and _bits(x) < _EXACT_BITS for x in args):
                return _RATIONAL[op](*args)
            return self._image(_RATIONAL[op], *args)
        match op:
            case "e" | "pi":
                return self._image(lambda: +getattr(self.mp, op))
            case "^":
                return self._power(*args)
            case "sqrt":
                return self._power(args[0], Fraction(1, 2))
            case "floor" | "ceil":
                return self._rounded(op, *args)
            case "factorial":
                return self._factorial(self._integer(args[0]))
            case "binomial":
                return self._binomial(*map(self._integer, args))
            case "log" | "log2" | "log10":
                _require(self._has(args[0], ">"))
                base = {"log": None, "log2": 2, "log10": 10}[op]
                return self._image(lambda x: self.mp.log(x, base), *args)
        low, high = self._ends(args[0])
        if max(-low, high) > _LARGEST_ARGUMENT:
            raise _Unclear
        function = getattr(self.mp, op)
        if op in ("sin", "cos"):  # Their slope is at most 1.
            error = high - low + self.slack
            return function(low) - error, function(low) + error
        return self._image(function, *args)

    def _ends(self, x: Value) -> tuple[Any, Any]:
        if isinstance(x, Fraction):
            return self._image(lambda: self.mp.mpf(x.numerator) / x.denominator)
        return x

    def _image(self, function: Callable[..., Any], *args: Value) -> tuple[Any, Any]:
        """The range of a function that is monotone in each argument on either side of 0."""
        corners = [
            (low, self.mp.zero, high) if low < 0 < high else (low, high)
            for low, high in map(self._ends, args)
        ]
        values = [function(*corner) for corner in product(*corners)]
        low, high = min(values), max(values)
        return low - abs(low) * self.slack, high + abs(high) * self.slack

    def _has(self, x: Value, op: str) -> bool:
        """Whether `x op 0`."""
        low, high = (x, x) if isinstance(x, Fraction) else x
        signs = {s for s, seen in ((-1, low < 0), (0, low <= 0 <= high), (1, high > 0)) if seen}
        if signs - _SIGNS[op] and signs & _SIGNS[op]:
            raise _Unclear
        return signs <= _SIGNS[op]

    def _is_whole(self, x: Value) -> bool:
        if isinstance(x, Fraction):
            return x.denominator == 1
        if self.mp.ceil(x[0]) <= x[1]:
            raise _Unclear
        return False

    def _integer(self, x: Value) -> int:
        _require(self._is_whole(x))
        assert isinstance(x, Fraction)
        return x.numerator

    def _rounded(self, op: str, x: Value) -> Value:
        if isinstance(x, Fraction):
            return Fraction(getattr(math, op)(x))
        low, high = map(getattr(self.mp, op), x)
        return Fraction(int(low)) if low == high else (low, high)

    def _power(self, base: Value, exponent: Value) -> Value:
        if isinstance(exponent, Fraction) and exponent.denominator == 1:
            n = exponent.numerator
            _require(n >= 0 or self._has(base, "!="))
            if isinstance(base, Fraction) and _bits(base) * abs(n) < _EXACT_BITS:
                return base**n
            if abs(n) < _LARGEST_ARGUMENT:
                return self._image(lambda x: x**n, base)
        if self._has(base, "="):
            _require(self._has(exponent, ">="))
            return Fraction(self._has(exponent, "="))
        odd = self._has(base, "<") and self._integer(exponent) % 2
        logarithm = self._apply("log", self._apply("abs", base))
        size = self._apply("exp", self._apply("*", exponent, logarithm))
        return self._apply("neg", size) if odd else size

    def _factorial(self, n: int) -> Value:
        _require(n >= 0)
        if n <= _EXACT_FACTORIAL:
            return Fraction(math.factorial(n))
        return self._apply("exp", self._image(self.mp.loggamma, Fraction(n + 1)))

    def _binomial(self, n: int, k: int) -> Value:
        _require(n >= 0)
        if not 0 <= k <= n:
            return Fraction(0)
        if min(k, n - k) * n.bit_length() < _EXACT_BITS:
            return Fraction(math.comb(n, k))
        below = self._apply("*", self._factorial(k), self._factorial(n - k))
        return self._apply("/", self._factorial(n), below)


def _require(in_domain: bool) -> None:
    if not in_domain:
        raise _Undefined


def _bits(x: Fraction) -> int:
    return max(abs(x.numerator), x.denominator).bit_length()
