"""Values of terms at a point, as Arb balls; nan where a term is undefined."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce
from operator import add, mul

from flint import arb, fmpq, fmpz
from flint import ctx as arb_context

from symbounds.kernel.polynomials import Monomial, Poly
from symbounds.kernel.signs import NEGATIVE, NIL, POSITIVE
from symbounds.kernel.terms import Term, number

BITS = 256
NAN, _ZERO, _ONE, _NARROW = arb.nan(), arb(0), arb(1), arb(2) ** -100
Coordinate = arb | Term  # an exact ball, or a term in the coordinates before it


def sign(value: arb) -> int:
    """NIL also stands for a ball too wide to tell, and 0 for an undefined value."""
    if value > 0 or value < 0:
        return POSITIVE if value > 0 else NEGATIVE
    return NIL if value.is_finite() else 0


def _whole(value: arb) -> arb | None:
    """The integer that a narrow ball probably is."""
    nearest = (value.mid() + 0.5).floor()
    return nearest if value.is_finite() and value.rad() < _NARROW and nearest in value else None


def _power(base: arb, exponent: arb) -> arb:
    if base > 0:
        return base**exponent
    if not base.is_finite():
        return NAN
    if (whole := _whole(exponent)) is not None:
        return base**whole
    return base.abs_upper() ** exponent * arb(0, 1) if not base < 0 and exponent > 0 else NAN


def _factorial(n: arb) -> arb:
    whole = _whole(n)
    return (whole + 1).gamma() if whole is not None and whole >= 0 else NAN


def _binomial(n: arb, k: arb) -> arb:
    if _whole(k) is not None and _factorial(n).is_finite() and (k < 0 or k > n):
        return _ZERO
    return _factorial(n) / (_factorial(k) * _factorial(n - k))


def _rounding(direction: Callable[[arb], arb]) -> Callable[[arb], arb]:
    return lambda x: direction(x) if (whole := _whole(x)) is None else whole


_OPERATIONS: dict[str, Callable[..., arb]] = {
    "+": lambda *xs: reduce(add, xs),
    "*": lambda *xs: reduce(mul, xs),
    "/": lambda x, y: x / y,
    "neg": lambda x: -x,
    "^": _power,
    "e": arb.const_e,
    "pi": arb.pi,
    "sqrt": lambda x: x.sqrt() if x > 0 else _power(x, _ONE / 2),
    "log2": lambda x: x.log() / arb(2).log(),
    "log10": lambda x: x.log() / arb(10).log(),
    "abs": abs,
    "min": lambda *xs: reduce(arb.min, xs),
    "max": lambda *xs: reduce(arb.max, xs),
    "floor": _rounding(arb.floor),
    "ceil": _rounding(arb.ceil),
    "factorial": _factorial,
    "binomial": _binomial,
    **{f: getattr(arb, f) for f in ("log", "exp", "sinh", "cosh", "tanh", "sin", "cos", "atan")},
}


class Point:
    """Evaluates at Arb's current precision, and remembers what it has evaluated."""

    def __init__(self, coordinates: Mapping[str, Coordinate]) -> None:
        self.coordinates = dict(coordinates)
        self._values: dict[Term | Monomial, arb] = {}

    def __getitem__(self, name: str) -> arb:
        coordinate = self.coordinates.get(name, NAN)
        return self.term(coordinate) if isinstance(coordinate, Term) else coordinate

    def term(self, term: Term) -> arb:
        value = self._values.get(term)
        if value is None:
            if term.op == "variable":
                value = self[term.name]
            elif term.op == "number":
                value = arb(term.value)
            else:
                value = _OPERATIONS[term.op](*[self.term(arg) for arg in term.args])
            self._values[term] = value
        return value

    def poly(self, poly: Poly) -> arb:
        total = _ZERO
        for mono, coefficient in poly.terms.items():
            value = self._values.get(mono)
            if value is None:
                value = _ONE
                for atom, power in mono.powers.items():
                    base = self.term(atom.term)
                    value *= base**power if isinstance(power, int) else _power(base, arb(power))
                self._values[mono] = value
            total += value * coefficient
        return total

    def moved(self, values: Mapping[str, arb]) -> Point:
        """The point with some coordinates changed and the others where they are."""
        return Point({**{name: self[name] for name in self.coordinates}, **values})

    def exact(self) -> dict[str, Term]:
        values: dict[str, Term] = {}
        for name, at in self.coordinates.items():
            values[name] = at.substitute(values) if isinstance(at, Term) else number(at.fmpq())
        return values


def simplest_between(low: fmpq, high: fmpq) -> fmpq:
    """The fraction in [low, high] with the least denominator."""
    if high < 0:
        return -simplest_between(-high, -low)
    wholes: list[fmpz] = []
    while low.ceil() > high:
        wholes.append(low.floor())
        low, high = 1 / (high - wholes[-1]), 1 / (low - wholes[-1])
    simplest = fmpq(low.ceil()) if low > 0 else fmpq(0)
    return reduce(lambda rest, whole: whole + 1 / rest, wholes[::-1], simplest)


def is_ordinary(value: arb) -> bool:
    """Whether a value is near enough to 1 to be written as a fraction."""
    if not value.is_finite():
        return False
    mantissa, exponent = value.mid().man_exp()
    return abs(mantissa.bit_length() + int(exponent)) < 4000


def near(value: arb, tolerance: float) -> fmpq:
    """A simple fraction within a relative tolerance."""
    centre = value.mid().fmpq()
    slack = abs(centre) * arb(tolerance).fmpq()
    return simplest_between(centre - slack, centre + slack)


def approximate(term: Term, digits: int) -> str:
    """The value of a constant term, to so many significant digits."""
    for bits in (4 * digits + BITS, 4 * digits + 8192):
        with arb_context.workprec(bits):
            value = Point({}).term(term)
        if value.rel_accuracy_bits() > 4 * digits:
            break
    if sign(value) == NIL:
        return "0"
    mantissa, mark, exponent = value.str(digits, radius=False).partition("e")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + mark + exponent
