"""Exact polynomials in atoms, with rational exponents.

An atom is a variable, a function application, or a *base*: a polynomial or a prime that stands
under a root or in a denominator. Whoever builds a polynomial guarantees that an atom with a
fractional exponent is not negative and that one with a negative exponent is not zero. The laws
of exponents used here hold under exactly that guarantee.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache, reduce
from math import comb, lcm
from weakref import WeakValueDictionary

from flint import fmpq, fmpq_mpoly_ctx

from symbounds.kernel.terms import Rejected, Term, apply, fold, number

Exponent = int | fmpq  # an int whenever it is whole
MAX_EXPANDED_POWER, MAX_EXPANDED_TERMS, MAX_FACTORED_DEGREE = 40, 3000, 120
MAX_NUMBER_BITS = MAX_PRODUCT_TERMS = 100_000


class Atom:
    kind: str  # "variable", "pi", "base" or a function's name
    args: tuple[Poly, ...]
    term: Term

    @cached_property
    def poly(self) -> Poly:
        return Poly.of({self: 1})


class Monomial:
    """A product of powers of atoms. Equal monomials are one object."""

    powers: dict[Atom, Exponent]
    key: str

    @cached_property
    def expansion(self) -> Poly | None:
        """The polynomial that this is once whole powers of bases are multiplied out, if any."""
        for atom, exponent in self.powers.items():
            whole = int(fmpq(exponent).floor())
            if atom.kind == "base" and whole and atom.args[0].can_expand(whole):
                rest = Poly.of({**self.powers, atom: exponent - whole})
                return rest * atom.args[0] ** whole
        return None

    @cached_property
    def poly(self) -> Poly:
        return Poly([(self, fmpq(1))])

    @cached_property
    def factors(self) -> list[Term]:
        factors, exponent = [], ZERO
        for atom, power in self.powers.items():
            if atom.kind == "exp":
                exponent += atom.args[0] * power
            else:
                factors.append(atom.term if power == 1 else atom.term**power)
        return factors + ([apply("exp", exponent.term)] if exponent.terms else [])


_atoms: WeakValueDictionary[Term, Atom] = WeakValueDictionary()
_monomials: WeakValueDictionary[str, Monomial] = WeakValueDictionary()
_polys: WeakValueDictionary[frozenset[tuple[Monomial, int, int]], Poly] = WeakValueDictionary()


def atom(kind: str, *args: Poly, term: Term | None = None) -> Atom:
    term = term or (args[0].term if kind == "base" else apply(kind, *(arg.term for arg in args)))
    made = Atom()
    made.kind, made.args, made.term = kind, args, term
    return _atoms.setdefault(term, made)


def monomial(powers: Mapping[Atom, Exponent]) -> Monomial:
    made = Monomial()
    ordered = sorted(powers.items(), key=lambda item: item[0].term.code)
    made.powers = {a: tidy(exponent) for a, exponent in ordered if exponent}
    made.key = " ".join([f"{a.term.code}^{_digits(k)}" for a, k in made.powers.items()])
    return _monomials.setdefault(made.key, made)


def _digits(exponent: Exponent) -> str:
    """Python refuses to print a very long int, and FLINT does not."""
    return str(exponent if -100 < exponent < 100 else fmpq(exponent))


def tidy(exponent: Exponent) -> Exponent:
    return int(exponent.p) if isinstance(exponent, fmpq) and exponent.q == 1 else exponent


@lru_cache(maxsize=1 << 17)
def _product(left: Monomial, right: Monomial) -> Monomial:
    return monomial(left.powers | {a: e + left.powers.get(a, 0) for a, e in right.powers.items()})


class Poly:
    """An immutable sum of monomials with rational coefficients. Equal sums are one object."""

    ordered: list[tuple[Monomial, fmpq]]  # the same in every process, with the constant last
    terms: dict[Monomial, fmpq]

    def __new__(cls, terms: Iterable[tuple[Monomial, fmpq]] = ()) -> Poly:
        total: dict[Monomial, fmpq] = {}
        for mono, value in terms:
            if mono.expansion is None:
                total[mono] = total[mono] + value if mono in total else value
            else:
                for part, weight in mono.expansion.terms.items():
                    total[part] = total.get(part, 0) + weight * value
        # An fmpq is ten times as slow to hash as its two integers.
        key = frozenset([(mono, int(v.p), int(v.q)) for mono, v in total.items() if v])
        found = _polys.get(key)
        if found is None:
            found = super().__new__(cls)
            nonzero = [item for item in total.items() if item[1]]
            found.ordered = sorted(nonzero, key=lambda item: item[0].key or "~")
            found.terms = dict(found.ordered)
            found = _polys.setdefault(key, found)
        return found

    @staticmethod
    def of(powers: Mapping[Atom, Exponent], coefficient: Exponent = 1) -> Poly:
        return Poly([(monomial(powers), fmpq(coefficient))])

    def __add__(self, other: Poly | Exponent) -> Poly:
        return _added(self, other if isinstance(other, Poly) else ONE * other)

    def __mul__(self, other: Poly | Exponent) -> Poly:
        if isinstance(other, fmpq):
            return Poly([(mono, value * other) for mono, value in self.terms.items()])
        return _multiplied(self, other if isinstance(other, Poly) else _whole(other))

    def __neg__(self) -> Poly:
        return self * -1

    def __sub__(self, other: Poly | Exponent) -> Poly:
        return self + -other

    def __pow__(self, exponent: int) -> Poly:
        """A natural power, or any whole power of a number."""
        if self.constant is not None:
            return ONE * self.constant**exponent
        return reduce(Poly.__mul__, [self] * exponent) if exponent else ONE

    def __repr__(self) -> str:
        return self.term.code

    def can_expand(self, exponent: int) -> bool:
        bits = max((value.height_bits() for value in self.terms.values()), default=1)
        if abs(exponent) > 1 and (bits - 1) * abs(exponent) > MAX_NUMBER_BITS:
            return False
        if self.constant is not None:
            return True
        most = MAX_EXPANDED_TERMS // (1 if self.term.variables else 20)
        small = 0 <= exponent <= MAX_EXPANDED_POWER
        return small and (exponent < 2 or comb(len(self.terms) + exponent - 1, exponent) <= most)

    @cached_property
    def constant(self) -> fmpq | None:
        return self.terms.get(UNIT, fmpq(0)) if self.terms.keys() <= {UNIT} else None

    @cached_property
    def atoms(self) -> tuple[Atom, ...]:
        return tuple(dict.fromkeys(a for mono, _ in self.ordered for a in mono.powers))

    @cached_property
    def nested_atoms(self) -> tuple[Atom, ...]:
        """Atoms at any depth, innermost first."""
        inner = [b for a in self.atoms for arg in a.args for b in arg.nested_atoms]
        return tuple(dict.fromkeys([*inner, *self.atoms]))

    @cached_property
    def as_atom(self) -> Atom | None:
        lone = len(self.terms) == len(self.atoms) == 1 and self == self.atoms[0].poly
        return self.atoms[0] if lone else None

    @cached_property
    def term(self) -> Term:
        parts = [([] if value == 1 else [number(value)]) + m.factors for m, value in self.ordered]
        return fold("+", [fold("*", factors) for factors in parts])

    @cached_property
    def primitive(self) -> tuple[fmpq, Poly]:
        """This as a number times a polynomial that all of its multiples share."""
        if not self.terms:
            return fmpq(1), self
        content = abs(reduce(fmpq.gcd, self.terms.values()))
        content *= 1 if self.ordered[0][1] > 0 else -1
        return content, (self if content == 1 else self * (1 / content))


@lru_cache(maxsize=256)
def _whole(value: int) -> Poly:
    return Poly([(UNIT, fmpq(value))])


@lru_cache(maxsize=1 << 14)
def _added(left: Poly, right: Poly) -> Poly:
    return Poly([*left.terms.items(), *right.terms.items()])


@lru_cache(maxsize=1 << 14)
def _multiplied(left: Poly, right: Poly) -> Poly:
    pairs = right.terms.items()
    if len(pairs) * len(left.terms) > MAX_PRODUCT_TERMS:
        raise Rejected("a product is too large to multiply out")
    return Poly([(_product(m, n), a * b) for m, a in left.terms.items() for n, b in pairs])


UNIT = monomial({})
ZERO, ONE = Poly(), Poly.of({})


@lru_cache(maxsize=1 << 14)
def factor(poly: Poly) -> tuple[fmpq, dict[Poly, Exponent]]:
    """A number and powers of factors whose product is `poly`; denominators are factors too."""
    common: dict[Atom, Exponent] = {}
    for _ in range(8):  # clearing a denominator can uncover another
        least = {a: min(mono.powers.get(a, 0) for mono in poly.terms) for a in poly.atoms}
        if not any(least.values()):
            break
        inverse = monomial({a: -exponent for a, exponent in least.items()})
        poly = Poly((_product(mono, inverse), value) for mono, value in poly.terms.items())
        common |= {a: common.get(a, 0) + exponent for a, exponent in least.items()}
    if not poly.terms:
        return fmpq(0), {}
    factors: dict[Poly, Exponent] = {}
    for a, exponent in common.items():
        base = a.args[0] if a.kind == "base" else a.poly
        factors[base] = factors.get(base, 0) + exponent
    value, irreducibles = _irreducibles(poly)
    for part, multiplicity in irreducibles:
        content, part = part.primitive
        if -part in factors:
            content, part = -content, -part
        value *= content**multiplicity
        factors[part] = factors.get(part, 0) + multiplicity
    return value, {part: tidy(exponent) for part, exponent in factors.items() if exponent}


def _irreducibles(poly: Poly) -> tuple[fmpq, list[tuple[Poly, int]]]:
    if poly.constant is not None:
        return poly.constant, []
    units = {a: lcm(*(int(fmpq(m.powers.get(a, 0)).q) for m in poly.terms)) for a in poly.atoms}
    table = {
        tuple(int(mono.powers.get(a, 0) * unit) for a, unit in units.items()): value
        for mono, value in poly.terms.items()
    }
    if not all(0 <= degree <= MAX_FACTORED_DEGREE for degrees in table for degree in degrees):
        return fmpq(1), [(poly, 1)]
    value, parts = fmpq_mpoly_ctx.get(("x", len(units)), "lex").from_dict(table).factor()
    if len(parts) == 1 and parts[0][1] == 1:
        return fmpq(1), [(poly, 1)]

    def restore(degrees: Iterable[int]) -> Monomial:
        return monomial({a: fmpq(d, units[a]) for a, d in zip(units, degrees, strict=True)})

    return value, [(Poly((restore(d), c) for d, c in p.terms()), int(n)) for p, n in parts]
