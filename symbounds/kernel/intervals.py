"""Enclosures of terms, as pairs of exact end points that may be infinite.

Arb is only ever called at an end point, because one wide ball makes log or 1/x undefined. An
enclosure holds the term's values *where the term is defined*; it says nothing on definedness.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce

from flint import arb, fmpq

from symbounds.kernel.terms import Term

Interval = tuple[arb, arb]
INFINITY = arb.pos_inf()
LINE: Interval = (-INFINITY, INFINITY)
_ZERO, _ONE, _HUGE = arb(0), arb(1), arb(2**60)


def _low(ball: arb) -> arb:
    return ball.lower() if ball.is_finite() else -INFINITY


def _high(ball: arb) -> arb:
    return ball.upper() if ball.is_finite() else INFINITY


def hull(ball: arb) -> Interval:
    return _low(ball), _high(ball)


def meet(x: Interval, y: Interval) -> Interval:
    return max(x[0], y[0]), min(x[1], y[1])


def add(x: Interval, y: Interval) -> Interval:
    return _low(x[0] + y[0]), _high(x[1] + y[1])


def _corner(a: arb, b: arb) -> Interval:
    if a.is_zero() or b.is_zero():
        return _ZERO, _ZERO
    if a.is_finite() and b.is_finite():
        return hull(a * b)
    end = INFINITY if (a > 0) == (b > 0) else -INFINITY
    return end, end


def multiply(x: Interval, y: Interval) -> Interval:
    if x[0] >= 0 and y[0] >= 0:
        return _corner(x[0], y[0])[0], _corner(x[1], y[1])[1]
    corners = [_corner(a, b) for a in x for b in y]
    return min(low for low, _ in corners), max(high for _, high in corners)


def _rising(function: Callable[[arb], arb], x: Interval, values: Interval = LINE) -> Interval:
    """The image under a non-decreasing function that keeps within `values`."""
    low = _low(function(x[0])) if x[0].is_finite() else -INFINITY
    return meet((low, _high(function(x[1])) if x[1].is_finite() else INFINITY), values)


def _magnitude(x: Interval) -> Interval:
    return max(_ZERO, x[0], _low(-x[1])), max(_high(-x[0]), x[1])


def _exp(x: Interval) -> Interval:
    # Arb gives up on enormous arguments, and the value at a nearer one is still a bound.
    low, high = _rising(arb.exp, x, (_ZERO, INFINITY))
    return (
        max(low, _low(_HUGE.exp())) if x[0] > _HUGE else low,
        min(high, _high((-_HUGE).exp())) if x[1] < -_HUGE else high,
    )


def _power(x: Interval, exponent: fmpq) -> Interval:
    if exponent < 0:
        low, high = _power(x, -exponent)
        if low < 0 < high:
            return LINE
        return (
            _low(1 / high) if high.is_finite() else _ZERO,
            _high(1 / low) if low.is_finite() else _ZERO,
        )
    if exponent.q == 1 and exponent.p % 2:
        return _rising(lambda end: end**exponent.p, x)
    x = _magnitude(x) if exponent.q == 1 else (max(x[0], _ZERO), x[1])
    return _rising(lambda end: end**exponent, x, (_ZERO, INFINITY))


def _wave(function: Callable[[arb], arb], crest: fmpq, x: Interval) -> Interval:
    """The image under sin or cos, which is 1 at `crest` whole turns."""
    if not (x[0].is_finite() and x[1].is_finite()):
        return -_ONE, _ONE
    turns = x[0].union(x[1]) / (2 * arb.pi()) - crest
    low, high = hull(function(x[0]).union(function(x[1])))
    return (
        -_ONE if (turns - fmpq(1, 2)).contains_integer() else max(low, -_ONE),
        _ONE if turns.contains_integer() else min(high, _ONE),
    )


_FUNCTIONS: dict[str, Callable[[Interval], Interval]] = {
    "exp": _exp,
    "log": lambda x: _rising(arb.log, x),
    "abs": _magnitude,
    "floor": lambda x: _rising(arb.floor, x),
    "ceil": lambda x: _rising(arb.ceil, x),
    "sin": lambda x: _wave(arb.sin, fmpq(1, 4), x),
    "cos": lambda x: _wave(arb.cos, fmpq(0), x),
    "atan": lambda x: _rising(arb.atan, x, (_low(-arb.pi() / 2), _high(arb.pi() / 2))),
    "factorial": lambda x: _rising(lambda n: (max(n, _ONE) + 1).gamma(), x, (_ONE, INFINITY)),
}


class Enclosures:
    """Encloses the terms of normal forms over one box, at Arb's current precision."""

    def __init__(self, box: Mapping[str, Interval]) -> None:
        self.box = box
        self.found: dict[Term, Interval] = {}

    def __call__(self, term: Term) -> Interval:
        if term not in self.found:
            self.found[term] = self._enclose(term)
        return self.found[term]

    def _enclose(self, term: Term) -> Interval:
        if term.op == "variable":
            return self.box.get(term.name, LINE)
        if term.op in ("number", "pi"):
            return hull(arb.pi() if term.op == "pi" else arb(term.value))
        if term.op in ("+", "*"):
            return reduce(add if term.op == "+" else multiply, map(self, term.args))
        if term.op == "^" and term.args[1].op == "number":
            return _power(self(term.args[0]), term.args[1].value)
        return _FUNCTIONS[term.op](self(term.args[0])) if term.op in _FUNCTIONS else LINE

    def is_smooth(self, term: Term) -> bool:
        """Whether the term is certainly defined and differentiable all over the box."""
        if term.op == "^" and term.args[1].op == "number":
            (low, high), exponent = self(term.args[0]), term.args[1].value
            inside = low > 0 or (exponent.q == 1 and (exponent > 0 or high < 0))
        elif term.op == "log":
            inside = self(term.args[0])[0] > 0
        else:
            inside = not term.args or term.op in ("+", "*", "exp", "sin", "cos", "atan")
        return inside and all(map(self.is_smooth, term.args))
