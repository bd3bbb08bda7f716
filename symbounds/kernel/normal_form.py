"""Turns terms into polynomials in atoms, and refuses any term that is not evidently defined.

Every rewrite here is an identity on the whole domain of the term, or under a sign that is
evident. A factor of unknown sign under a log or a root is left inside `abs`.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import reduce
from weakref import WeakKeyDictionary

from flint import fmpq, fmpz

from symbounds.kernel.polynomials import (
    MAX_EXPANDED_POWER,
    ONE,
    UNIT,
    ZERO,
    Exponent,
    Poly,
    atom,
    factor,
    tidy,
)
from symbounds.kernel.signs import SIGNS, Knowledge
from symbounds.kernel.terms import Rejected, Term, apply

MAX_FACTORIAL, MAX_SHIFT, MAX_FLOOR = 5000, 12, fmpz(2) ** 60_000
HALF = fmpq(1, 2)
_SMALL_POWERS = {str(n) for n in range(MAX_EXPANDED_POWER)}
# Polynomials have the same normal form in every context.
_unconditional: WeakKeyDictionary[Term, Poly] = WeakKeyDictionary()

DEFINITIONS: dict[str, Callable[..., Term]] = {
    "e": lambda: apply("exp", 1),
    "sqrt": lambda x: x**HALF,
    "log2": lambda x: apply("log", x) / apply("log", 2),
    "log10": lambda x: apply("log", x) / apply("log", 10),
    "sinh": lambda x: (apply("exp", x) - apply("exp", -x)) / 2,
    "cosh": lambda x: (apply("exp", x) + apply("exp", -x)) / 2,
    "tanh": lambda x: 1 - 2 / (apply("exp", 2 * x) + 1),
    "max": lambda *xs: reduce(lambda x, y: (x + y + apply("abs", x - y)) / 2, xs),
    "min": lambda *xs: reduce(lambda x, y: (x + y - apply("abs", x - y)) / 2, xs),
}


class Undefined(Rejected):
    """`term` needs `condition`, which is not evident; if `certain`, it evidently fails."""

    def __init__(self, condition: Term, certain: bool) -> None:
        super().__init__(f"a term is only defined if {condition}, which is not shown")
        self.condition, self.certain = condition, certain
        self.term: Term | None = None


def _applied(kind: str, *args: Poly) -> Poly:
    return atom(kind, *args).poly


def _primes(value: fmpq) -> list[tuple[Poly, Exponent]]:
    """The magnitude of a number as powers of small primes and of what they leave."""
    parts = [(abs(value.p), 1), (value.q, -1)]
    return [(ONE * fmpq(p), side * int(n)) for z, side in parts for p, n in z.factor_smooth(12)]


class Normaliser(Knowledge):
    def __init__(self, parent: Normaliser | None = None) -> None:
        super().__init__(parent)
        self.integers: list[Poly] = list(parent.integers) if parent else []
        self.trusting = False  # while a hypothesis is read: its terms are defined because it holds

    def _forget(self) -> None:
        super()._forget()
        self._normal: dict[Term, Poly] = {}

    def normal(self, term: Term) -> Poly:
        found = _unconditional.get(term) or self._normal.get(term)
        if found is None:
            args = [self.normal(arg) for arg in term.args]
            try:
                found = self._operation(term, args)
            except Undefined as undefined:
                undefined.term = term
                raise
            small_power = term.op == "^" and term.args[1].code in _SMALL_POWERS
            small_power = small_power and args[0].can_expand(int(term.args[1].code))
            plain = small_power or not term.args or term.op in ("+", "*", "neg")
            plain = plain and all(arg in _unconditional for arg in term.args)
            (_unconditional if plain else self._normal)[term] = found
        return found

    def _operation(self, term: Term, args: list[Poly]) -> Poly:
        if term.op in DEFINITIONS:
            return self.normal(DEFINITIONS[term.op](*term.args))
        match term.op:
            case "number":
                return ONE * term.value
            case "variable" | "pi":
                return atom(term.op, term=term).poly
            case "+":
                return Poly(item for arg in args for item in arg.terms.items())
            case "*":
                return reduce(Poly.__mul__, args)
            case "neg":
                return -args[0]
            case "/":
                return args[0] * self.power(args[1], -1)
            case "^":
                return self._general_power(args[0], self.cancelled(args[1]))
            case "floor" | "ceil":
                return self._rounded(term.op, self.cancelled(args[0]))
            case "sin" | "cos":
                return self._wave(term.op, self.cancelled(args[0]))
            case "log" | "exp" | "abs" | "atan" | "factorial" | "binomial":
                found: Poly = getattr(self, "_" + term.op)(*map(self.cancelled, args))
                return found
        raise Rejected(f"{term} is not a number")

    def is_integer(self, poly: Poly) -> bool:
        whole = ("floor", "ceil", "factorial", "binomial")
        return poly in self.integers or all(
            value.q == 1
            and all(
                isinstance(exponent, int)
                and exponent > 0
                and (a.kind in whole or a.poly in self.integers)
                for a, exponent in mono.powers.items()
            )
            for mono, value in poly.terms.items()
        )

    def _is_fraction(self, poly: Poly) -> bool:
        return self.has(poly - self._rounded("floor", poly), ">")

    def _require(self, poly: Poly, op: str) -> None:
        if self.is_integer(poly) if op == "integer" else self.has(poly, op):
            return
        if op == "integer":
            if not self.trusting:
                raise Undefined(apply(op, poly.term), self._is_fraction(poly))
            self.integers.append(poly)
        elif self.trusting and self.sign(poly) & SIGNS[op]:
            self.record(poly, SIGNS[op])
        else:
            raise Undefined(apply(op, poly.term, 0), not self.sign(poly) & SIGNS[op])

    def cancelled(self, poly: Poly) -> Poly:
        """The same value, without common factors, if that is shorter."""
        if not any(a.kind == "base" for a in poly.atoms):
            return poly
        value, factors = factor(poly)
        shorter = reduce(Poly.__mul__, (self._raise(*item) for item in factors.items()), ONE)
        return shorter * value if len(shorter.terms) < len(poly.terms) else poly

    def _raise(self, part: Poly, exponent: Exponent) -> Poly:
        """A power of one factor, which the caller knows to be defined."""
        exponent = tidy(exponent)
        if part.as_atom:
            return Poly.of({part.as_atom: exponent})
        if isinstance(exponent, int) and part.can_expand(exponent):
            return part**exponent
        if isinstance(exponent, int) and self.has(part, "<=") and not self.has(part, ">="):
            return self._raise(-part, exponent) * (-1 if exponent % 2 else 1)
        return Poly.of({atom("base", part): exponent})

    def _magnitudes(self, poly: Poly) -> list[tuple[Poly, Exponent]]:
        """Powers of non-negative factors whose product is the magnitude of `poly`, if not 0."""
        value, factors = factor(poly)
        return _primes(value) + [(self._size(part, k), k) for part, k in factors.items()]

    def _size(self, part: Poly, exponent: Exponent) -> Poly:
        if isinstance(exponent, fmpq) or self.has(part, ">="):
            return part
        either = part if part.primitive[0] > 0 else -part
        return -part if self.has(part, "<=") else _applied("abs", either)

    def power(self, poly: Poly, exponent: Exponent) -> Poly:
        exponent = tidy(exponent)
        if isinstance(exponent, int) and exponent >= 0 and poly.can_expand(exponent):
            return poly**exponent
        if exponent < 0 or isinstance(exponent, fmpq):
            self._require(
                poly, "!=" if isinstance(exponent, int) else ">" if exponent < 0 else ">="
            )
        value, factors = factor(poly)
        if not value:
            return ZERO
        if isinstance(exponent, int):
            parts = _primes(value) + list(factors.items())
            start = -ONE if value < 0 and exponent % 2 else ONE
        else:
            parts, start = self._magnitudes(poly), ONE
        return reduce(Poly.__mul__, (self._raise(p, k * exponent) for p, k in parts), start)

    def _general_power(self, base: Poly, exponent: Poly) -> Poly:
        if exponent.constant is not None:
            return self.power(base, exponent.constant)
        if self.is_integer(exponent * HALF):
            base = self._abs(base)
        if self.has(base, ">"):
            return self._exp(self.cancelled(exponent * self._log(base)))
        if self.has(exponent, "="):
            return ONE
        if self.has(base, "=") and self.has(exponent, ">"):
            return ZERO
        # A power that stands in a hypothesis is defined, whatever the sign of its base.
        opaque = atom("^", base, exponent)
        if not self.trusting and not any(opaque in fact.nested_atoms for fact in self.known):
            if self.has(base, "<") and not self.is_integer(exponent):
                self._require(exponent, "integer")
            if not self.is_integer(exponent):
                if not self.has(base, ">="):
                    raise Undefined(base.term >= 0, False)
                if not self.has(exponent, ">="):
                    raise Undefined(base.term > 0, self.has(base, "=") and self.has(exponent, "<"))
            elif not self.has(exponent, ">=") and not self.has(base, "!="):
                zero = self.has(base, "=") and self.has(exponent, "<")
                raise Undefined(apply("!=", base.term, 0), zero)
        return opaque.poly

    def _abs(self, poly: Poly) -> Poly:
        if self.has(poly, ">=") or self.has(poly, "<="):
            return poly if self.has(poly, ">=") else -poly
        value, factors = factor(poly)
        parts = [
            self._raise(part if isinstance(k, int) and k % 2 == 0 else self._size(part, k), k)
            for part, k in factors.items()
        ]
        return reduce(Poly.__mul__, parts, ONE * abs(value))

    def _log(self, poly: Poly) -> Poly:
        self._require(poly, ">")
        total = ZERO
        for part, exponent in self._magnitudes(poly):
            if part.as_atom and part.as_atom.kind == "exp":
                total += part.as_atom.args[0] * exponent
            else:
                total += _applied("log", part) * exponent
        return total

    def _exp(self, poly: Poly) -> Poly:
        product = ONE
        for mono, weight in poly.ordered:
            alone = mono.poly
            if alone.as_atom and alone.as_atom.kind == "log":
                product *= self._raise(alone.as_atom.args[0], weight)
            else:
                product *= Poly.of({atom("exp", alone): weight})
        return product

    def _rounded(self, kind: str, poly: Poly) -> Poly:
        if poly.constant is not None:
            return ONE * fmpq(getattr(poly.constant, kind)())
        if self.is_integer(poly):
            return poly
        whole = Poly(item for item in poly.terms.items() if self.is_integer(Poly([item])))
        rest = poly - whole
        if rest.constant is not None:
            return whole + self._rounded(kind, rest)
        low, high = self.enclose(rest, lambda found: bool(found[1] - found[0] < HALF))
        if high - low < 2 and abs(low) < MAX_FLOOR:
            start = (
                fmpz(-1) if abs(low) < 1 else low.fmpq().floor()
            )  # a tiny one is a long fraction
            for candidate in (fmpq(start + step) for step in range(3)):
                excess = rest - candidate if kind == "floor" else -rest + candidate
                if self.has(excess, ">=") and self.has(excess - 1, "<"):
                    return whole + candidate
        return whole + _applied(kind, rest)

    def _factorial(self, poly: Poly) -> Poly:
        self._require(poly, "integer")
        self._require(poly, ">=")
        if poly.constant is not None and poly.constant <= MAX_FACTORIAL:
            return ONE * fmpq(math.factorial(int(poly.constant)))
        shift = poly.terms.get(UNIT, 0)
        if 1 <= shift <= MAX_SHIFT and self.has(poly - 1, ">="):
            return poly * self._factorial(poly - 1)
        if -MAX_SHIFT <= shift <= -1 and self.is_integer(poly + 1):
            return self._factorial(poly + 1) * self.power(poly + 1, -1)
        return _applied("factorial", poly)

    def _binomial(self, n: Poly, k: Poly) -> Poly:
        for poly, op in ((n, "integer"), (k, "integer"), (n, ">=")):
            self._require(poly, op)
        if self.has(k, "<") or self.has(n - k, "<"):
            return ZERO
        for small in (k.constant, (n - k).constant):
            if small is not None and small <= (MAX_SHIFT if n.constant is None else MAX_FACTORIAL):
                falling = ((n - i) * fmpq(1, i + 1) for i in range(int(small)))
                return reduce(Poly.__mul__, falling, ONE)
        if self.has(k, ">=") and self.has(n - k, ">="):
            return self._factorial(n) * self.power(self._factorial(k) * self._factorial(n - k), -1)
        return _applied("binomial", n, k)

    def _wave(self, kind: str, poly: Poly) -> Poly:
        pi = self.normal(apply("pi"))
        quarters = (2 * poly.terms.get(pi.ordered[0][0], fmpq(0)) + HALF).floor()
        poly -= pi * fmpq(quarters, 2)
        phase = int(quarters + (kind == "cos")) % 4  # the value is sin(poly + phase * pi/2)
        side = -1 if poly.primitive[0] < 0 else 1
        kind, poly = "cos" if phase % 2 else "sin", poly * side
        cosine_squared = {ZERO: fmpq(1), pi * fmpq(1, 6): fmpq(3, 4), pi * fmpq(1, 4): HALF}.get(
            poly
        )
        if cosine_squared is None:
            value = _applied(kind, poly)
        else:
            value = self.power(ONE * (cosine_squared if phase % 2 else 1 - cosine_squared), HALF)
        return value * (1 if phase % 2 else side) * (-1 if phase >= 2 else 1)

    def _atan(self, poly: Poly) -> Poly:
        if poly.constant in (-1, 0, 1):
            return self.normal(apply("pi")) * poly * fmpq(1, 4)
        return -_applied("atan", -poly) if poly.primitive[0] < 0 else _applied("atan", poly)
