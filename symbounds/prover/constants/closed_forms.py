"""Simple exact numbers near a float. They are guesses, for the kernel to try."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from flint import fmpq

from symbounds.kernel.context import Context
from symbounds.kernel.terms import Term, apply, fold, number
from symbounds.notation import to_text
from symbounds.prover.numerics.balls import Point, simplest_between

_ONE, _E, _PI, _LOG_2 = number(1), apply("e"), apply("pi"), apply("log", 2)
_CONSTANTS = (
    *(_E, _E**2, _E - 1, _PI, _PI**2, _LOG_2, _E * _LOG_2, apply("log", 3), apply("log", 10)),
    *(apply("sqrt", square) for square in (_E, _PI, 2 * _PI)),
)
_FACTORS = (*((k, _ONE) for k in _CONSTANTS), *((_ONE, k) for k in _CONSTANTS), (_E, _E - 1))
_SUMMANDS = (_E, 1 / _E, _LOG_2, apply("sqrt", 2), apply("sqrt", 3), apply("sqrt", 5) / 2)


def value_of(term: Term) -> float:
    return float(Point({}).term(term))


def closed_forms(value: float, accuracy: float = 1e-12) -> list[Term]:
    """Terms near `value`, likeliest first. Merit is the digits that agree less those written."""
    if value < 0:
        return [_tidied(-term) for term in closed_forms(-value, accuracy)]
    merits: dict[Term, float] = {}
    for cost, inner, build in _forms(value) if 0 < value < 1e100 else ():
        for ratio in _ratios(inner) if 1e-30 < abs(inner) < 1e100 else ():
            term = build(ratio)
            error = max(abs(value_of(term) / value - 1), accuracy)
            merits.setdefault(term, -math.log10(error) - _digits(ratio) - cost)
    likely = [term for term in merits if merits[term] >= 3]
    distinct = {f"{value_of(term):.13e}": term for term in sorted(likely, key=merits.__getitem__)}
    return [_tidied(term) for term in sorted(distinct.values(), key=lambda t: -merits[t])[:3]]


def _ratios(value: float) -> list[fmpq]:
    found = set()
    for digits in (2, 3, 4, 6, 8, 10, 11):
        low, high = (value + side * abs(value) * 10.0**-digits for side in (-1, 1))
        found.add(simplest_between(fmpq(*low.as_integer_ratio()), fmpq(*high.as_integer_ratio())))
        found.add(fmpq(*Fraction(f"{value:.{digits - 1}e}").as_integer_ratio()))
    return sorted(found)


def _tidied(term: Term) -> Term:
    return min(Context().normal(term).term, term, key=lambda form: len(to_text(form)))


def _digits(ratio: fmpq) -> float:
    """How much there is to write. The zeros of a decimal count for little."""
    written = [str(abs(part) or 1) for part in (ratio.p, ratio.q)]
    if 10**60 % ratio.q == 0:
        return sum(math.log10(int(d.rstrip("0"))) + 0.2 * d.endswith("0") for d in written)
    return sum(math.log10(int(digits)) for digits in written)


def _forms(x: float) -> Iterator[tuple[float, float, Callable[[fmpq], Term]]]:
    """For each kind of form of x > 0: its cost in digits, the rational in it, and its builder."""
    yield 0, x, number
    yield 1, x * x, partial(apply, "sqrt")
    yield 2, math.log(x), _exp
    yield 3, math.log(x) * math.e, lambda ratio: apply("exp", _scaled(_ONE, _E, ratio))
    for above, below in _FACTORS:
        yield 2, x * value_of(below / above), partial(_scaled, above, below)
    if 1e-2 < x < 20:
        yield 2, math.exp(x), partial(apply, "log")
        for term in _SUMMANDS:
            yield 3, x - value_of(term), partial(_added, term)
            yield 3, x + value_of(term), partial(_less, term)


def _exp(power: fmpq) -> Term:
    return _E if power == 1 else 1 / _E if power == -1 else apply("exp", power)


def _scaled(above: Term, below: Term, ratio: fmpq) -> Term:
    top, bottom = (
        fold("*", [term for term in (number(fmpq(whole)), factor) if term is not _ONE])
        for whole, factor in ((ratio.p, above), (ratio.q, below))
    )
    return top if bottom is _ONE else top / bottom


def _added(term: Term, ratio: fmpq) -> Term:
    return number(ratio) + term if ratio > 0 else term - (-ratio)


def _less(term: Term, ratio: fmpq) -> Term:
    return number(ratio) - term


def decimal_between(first: float, second: float) -> Term:
    """A decimal with the fewest digits between two floats, as near to `first` as that allows."""
    start, end = Fraction(first), Fraction(second)
    unit = Fraction(10) ** math.ceil(math.log10(max(abs(first), abs(second), 1e-300)) + 1)
    while True:
        found = (math.ceil if start < end else math.floor)(start / unit) * unit
        if min(start, end) <= found <= max(start, end):
            return number(fmpq(found.numerator, found.denominator))
        unit /= 10
