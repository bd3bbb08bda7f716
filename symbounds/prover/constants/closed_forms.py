"""Simple exact numbers near a float. They are guesses, for the kernel to try."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from fractions import Fraction

from flint import fmpq

from symbounds.kernel.context import Context
from symbounds.kernel.terms import Term, apply, number
from symbounds.notation import to_text
from symbounds.prover.numerics.balls import Point, simplest_between

_E, _PI, _LOG_2 = apply("e"), apply("pi"), apply("log", 2)
_FACTORS = (_E, _LOG_2, _PI, _PI**2, apply("sqrt", _PI), apply("sqrt", 2 * _PI), _E**2)
_FACTORS += (apply("sqrt", _E), apply("log", 3), apply("log", 10), _E - 1, _E * _LOG_2)


def value_of(term: Term) -> float:
    return float(Point({}).term(term))


def exactly(value: float) -> fmpq:
    return fmpq(*value.as_integer_ratio())


def closed_forms(value: float, accuracy: float = 1e-12) -> list[Term]:
    """Terms near `value`, likeliest first. Merit is the digits that agree less those written."""
    merits: dict[Term, float] = {}
    for cost, inner, build in _forms(value):
        for digits in (2, 3, 4, 6, 8, 10, 11) if 1e-30 < abs(inner) < 1e30 else ():
            slack = abs(inner) * 10.0**-digits
            ratio = simplest_between(exactly(inner - slack), exactly(inner + slack))
            term = build(ratio)
            error = max(abs(value_of(term) / value - 1), accuracy)
            merits.setdefault(term, -math.log10(error) - _digits(ratio) - cost)
    likely = [term for term in merits if merits[term] >= 3]
    distinct = {f"{value_of(term):.13e}": term for term in sorted(likely, key=merits.__getitem__)}
    return [_tidied(term) for term in sorted(distinct.values(), key=lambda term: -merits[term])]


def _tidied(term: Term) -> Term:
    return min(Context().normal(term).term, term, key=lambda form: len(to_text(form)))


def _digits(ratio: fmpq) -> float:
    written = (str(abs(part)) for part in (ratio.p, ratio.q))
    return sum(math.log10(int(d.rstrip("0") or 1)) + 0.2 * d.endswith("0") for d in written)


def _forms(x: float) -> Iterator[tuple[float, float, Callable[[fmpq], Term]]]:
    """For each kind of form: its cost in digits, the rational in it, and how to build it."""
    if x == 0:
        return

    def signed(term: Term) -> Term:
        return term if x > 0 else -term

    yield 0, x, number
    yield 1, x * x, lambda r: signed(apply("sqrt", r))
    yield 2, math.log(abs(x)), lambda r: signed(_exp(r))
    if abs(x) < 20:
        yield 2, math.exp(abs(x)), lambda r: signed(apply("log", r))
    for k in _FACTORS:
        size = value_of(k)
        yield 1.9, abs(x) / size, lambda r, k=k: signed(_over(_times(r.p, k), number(r.q)))  # type: ignore[misc]
        yield 1.9, abs(x) * size, lambda r, k=k: signed(_over(number(r.p), _times(r.q, k)))  # type: ignore[misc]
    for k in (_E, 1 / _E, _LOG_2, apply("sqrt", 2), apply("sqrt", 3), apply("sqrt", 5) / 2):
        yield 3, x - value_of(k), lambda r, k=k: k + r if r > 0 else k - (-r)  # type: ignore[misc]
        yield 3, x + value_of(k), lambda r, k=k: number(r) - k  # type: ignore[misc]
    yield 3, x * (1 - 1 / math.e), lambda r: _over(_times(r.p, _E), _times(r.q, _E - 1))


def _exp(power: fmpq) -> Term:
    return _E if power == 1 else 1 / _E if power == -1 else apply("exp", power)


def _times(whole: object, term: Term) -> Term:
    return term if whole == 1 else number(fmpq(str(whole))) * term


def _over(top: Term, bottom: Term) -> Term:
    return top if bottom.code == "1" else top / bottom


def decimal_between(first: float, second: float) -> Term:
    """A decimal with the fewest digits between two floats, as near to `first` as that allows."""
    start, end = Fraction(first), Fraction(second)
    unit = Fraction(10) ** math.ceil(math.log10(max(abs(first), abs(second), 1e-300)) + 1)
    while True:
        found = (math.ceil if start < end else math.floor)(start / unit) * unit
        if min(start, end) <= found <= max(start, end):
            return number(fmpq(found.numerator, found.denominator))
        unit /= 10
