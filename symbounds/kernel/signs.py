"""What is *evident* about signs from a set of known facts, with no proof to show for it.

A set of possible signs is a bit mask. Five cheap tests each rule signs out: a known fact, the
signs of the terms, a known fact plus terms of one sign, an enclosure, the signs of the factors.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, reduce

from flint import ctx as arb_context
from flint import fmpq

from symbounds.kernel import intervals
from symbounds.kernel.intervals import INFINITY, LINE, Enclosures, Interval
from symbounds.kernel.polynomials import ONE, Exponent, Monomial, Poly, factor

NEGATIVE, NIL, POSITIVE, ANY = 1, 2, 4, 7
SIGNS = {"<": 1, "=": 2, "<=": 3, ">": 4, "!=": 5, ">=": 6}
RELATION = {signs: op for op, signs in SIGNS.items()}
PRECISIONS = (128, 1024, 8192, 65536)  # all but the first are for constants only
_VALUE = {NEGATIVE: -1, NIL: 0, POSITIVE: 1}


def sign_of(value: Exponent) -> int:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else NIL


def _combined(left: int, right: int, results: Callable[[int, int], int]) -> int:
    pairs = [(_VALUE[a], _VALUE[b]) for a in _VALUE if a & left for b in _VALUE if b & right]
    return reduce(int.__or__, (results(a, b) for a, b in pairs), 0)


@cache
def times(left: int, right: int) -> int:
    return _combined(left, right, lambda a, b: sign_of(a * b))


@cache
def plus(left: int, right: int) -> int:
    return _combined(left, right, lambda a, b: ANY if a * b < 0 else sign_of(a + b))


def raised(signs: int, exponent: Exponent) -> int:
    """The signs of a power that is defined."""
    if isinstance(exponent, fmpq) or exponent % 2 == 0:
        signs = signs & NIL | (POSITIVE if signs & ~NIL else 0)
    return signs & ~NIL if exponent < 0 else signs


def within(interval: Interval) -> int:
    low, high = interval
    return NEGATIVE * (low < 0) | NIL * (low <= 0 <= high) | POSITIVE * (high > 0)


@lru_cache(maxsize=1 << 16)
def _oriented(poly: Poly) -> tuple[int, Poly]:
    """The sign of a number and a primitive polynomial, whose product `poly` is."""
    content, primitive = poly.primitive if poly.terms else (0, ONE)
    return sign_of(content), primitive


@lru_cache(maxsize=1 << 16)
def _coefficient_signs(poly: Poly) -> list[tuple[Monomial, int]]:
    return [(mono, sign_of(value)) for mono, value in poly.terms.items()]


@lru_cache(maxsize=1 << 16)
def _remainders(poly: Poly, fact: Poly) -> list[tuple[int, Poly]]:
    """For each multiple of a fact that cancels a term: the multiple's sign, and what is left."""
    shared = fact.terms.keys() & poly.terms.keys() if set(fact.atoms) <= set(poly.atoms) else ()
    weights = [poly.terms[mono] / fact.terms[mono] for mono in shared]
    return [(sign_of(weight), poly - fact * weight) for weight in weights]


@lru_cache(maxsize=1 << 14)
def _isolated(poly: Poly) -> list[tuple[Poly, int, Poly]]:
    """(x, the sign of c, b) for each way to write the polynomial as c * (x - b)."""
    terms = [(mono.poly, weight) for mono, weight in poly.ordered]
    variables = [(x, weight) for x, weight in terms if x.term.op == "variable"]
    return [(x, sign_of(weight), x - poly * (1 / weight)) for x, weight in variables]


class Knowledge:
    """Known signs of polynomials. Only ask about ones that are defined wherever these hold."""

    def __init__(self, parent: Knowledge | None = None) -> None:
        self.known: dict[Poly, int] = dict(parent.known) if parent else {}  # keys are primitive
        self._enclosures: Enclosures = parent._enclosures if parent else Enclosures({})
        self.touched: set[str] = set()  # variables of which more is known than in the parent
        self._decided: dict[Poly, int] = {}  # signs that no further fact can narrow
        self._forget()

    @property
    def box(self) -> Mapping[str, Interval]:
        return self._enclosures.box

    def _forget(self) -> None:
        self._signs: dict[Poly, int] = {}
        self._monomial_signs: dict[Monomial, int] = {}

    def sign(self, poly: Poly) -> int:
        unit, poly = _oriented(poly)
        if poly is ONE:
            return unit
        signs = self._decided.get(poly) or self._signs.get(poly)
        if signs is None:
            signs = self.known.get(poly, ANY)
            by_form = self._by_function if poly.as_atom else self._by_terms
            for test in (by_form, self._by_enclosure, self._by_fact, self._by_factors):
                if signs.bit_count() > 1:
                    signs &= test(poly)
            (self._decided if signs.bit_count() == 1 else self._signs)[poly] = signs
        return times(signs, unit)

    def has(self, poly: Poly, op: str) -> bool:
        """Whether `poly op 0` is evident."""
        return not self.sign(poly) & ~SIGNS[op]

    def enclose(self, poly: Poly, settled: Callable[[Interval], bool] = bool) -> Interval:
        """An enclosure; that of a constant is narrowed until it is `settled`."""
        found = self._enclosures.found.get(poly.term)
        for bits in PRECISIONS[found is not None :]:
            if found is not None and (poly.term.variables or settled(found)):
                break
            with arb_context.workprec(bits):
                found = (self._enclosures if bits == PRECISIONS[0] else Enclosures({}))(poly.term)
        assert found is not None
        return found

    def _by_terms(self, poly: Poly) -> int:
        total = NIL
        for mono, weight in _coefficient_signs(poly):
            if mono not in self._monomial_signs:
                powers = mono.powers.items()
                parts = (raised(self.sign(a.poly), exponent) for a, exponent in powers)
                self._monomial_signs[mono] = reduce(times, parts, POSITIVE)
            total = plus(total, times(self._monomial_signs[mono], weight))
            if total == ANY:
                break
        return total

    def _by_function(self, poly: Poly) -> int:
        atom = poly.atoms[0]
        if atom.kind in ("log", "atan"):
            return self.sign(atom.args[0] - int(atom.kind == "log"))
        if atom.kind == "abs" or (atom.kind == "^" and self.has(atom.args[0], ">=")):
            return raised(self.sign(atom.args[0]), 2) | POSITIVE
        return {"exp": POSITIVE, "binomial": NIL | POSITIVE}.get(atom.kind, ANY)

    def _by_enclosure(self, poly: Poly) -> int:
        signs = within(self.enclose(poly))
        if signs.bit_count() == 1 or poly.term.variables:
            return signs
        if not factor(poly)[0]:
            return NIL
        return within(self.enclose(poly, lambda found: within(found).bit_count() == 1))

    def _by_fact(self, poly: Poly) -> int:
        signs = ANY
        if len(poly.terms) > 1:
            for fact, fact_signs in self.known.items():
                if len(fact.terms) > 1 and not fact.terms.keys().isdisjoint(poly.terms):
                    for weight, rest in _remainders(poly, fact):
                        signs &= plus(times(fact_signs, weight), self._by_terms(rest))
        return signs

    def _by_factors(self, poly: Poly) -> int:
        value, factors = factor(poly)
        if poly in factors or -poly in factors:
            return ANY
        parts = (raised(self.sign(part), exponent) for part, exponent in factors.items())
        unit, rest = self.essential(poly)
        side, rest = _oriented(rest)
        recorded = times(times(unit, side), self.known.get(rest, ANY))
        return reduce(times, parts, sign_of(value)) & recorded

    def essential(self, poly: Poly) -> tuple[int, Poly]:
        """A sign and a polynomial whose product has the sign of `poly`: the undecided factors."""
        value, factors = factor(poly)
        unit, rest = sign_of(value), ONE
        for part, exponent in factors.items():
            signs = raised(self.sign(part), exponent)
            if signs in (POSITIVE, NEGATIVE):
                unit = times(unit, signs)
            else:
                rest *= part if isinstance(exponent, fmpq) or exponent % 2 else part * part
        return unit, rest

    def record(self, poly: Poly, signs: int) -> None:
        """Learn that `poly` has one of these signs. The caller vouches for it."""
        unit, rest = self.essential(poly)
        self._store(poly, signs)
        if unit != NIL:
            self._store(rest, times(signs, unit))

    def _store(self, poly: Poly, signs: int) -> None:
        unit, poly = _oriented(poly) if poly.terms else (POSITIVE, poly)
        before = self.known.get(poly, ANY if poly.constant is None else self.sign(poly))
        after = before & times(signs, unit)
        if after != before:
            self.known[poly] = after
            self.touched |= poly.term.variables
            self._forget()

    def propagate(self, poly: Poly, signs: int) -> None:
        """Learn what a known fact says about each variable that is one of its terms."""
        for alone, weight, bound in _isolated(poly):
            name, side = alone.term.name, times(signs, weight)  # the signs of `alone - bound`
            if (bound_signs := self._by_terms(bound)) != ANY:
                self._store(alone, plus(side, bound_signs))
            low, high = self.enclose(bound)
            allowed = (-INFINITY if side & NEGATIVE else low, INFINITY if side & POSITIVE else high)
            before = self.box.get(name, LINE)
            if allowed[0] > before[0] or allowed[1] < before[1]:
                self._enclosures = Enclosures({**self.box, name: intervals.meet(before, allowed)})
                self.touched.add(name)
                self._forget()
