"""Ways of taking a normal form apart."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from flint import fmpq

from symbounds.kernel.polynomials import (
    UNIT,
    ZERO,
    Atom,
    Exponent,
    Monomial,
    Poly,
    factor,
    monomial,
)
from symbounds.kernel.terms import Term, apply, fold

ALGEBRAIC = ("variable", "base")


def collect(poly: Poly, chosen: Callable[[Atom], bool]) -> dict[Monomial, Poly]:
    """The coefficient of each product of chosen atoms."""
    picked = {atom for atom in poly.atoms if chosen(atom)}
    groups: dict[Monomial, list[tuple[Monomial, fmpq]]] = {}
    for mono, value in poly.ordered:
        key, rest = UNIT, mono
        if not picked.isdisjoint(mono.powers):
            key = monomial({a: e for a, e in mono.powers.items() if a in picked})
            rest = monomial({a: e for a, e in mono.powers.items() if a not in picked})
        groups.setdefault(key, []).append((rest, value))
    return {key: Poly(terms) for key, terms in groups.items()}


@lru_cache(maxsize=1 << 13)
def by_powers(poly: Poly, atom: Atom) -> dict[Exponent, Poly]:
    groups = collect(poly, lambda other: other is atom)
    return {key.powers.get(atom, 0): coefficient for key, coefficient in groups.items()}


def linear_in(poly: Poly, atom: Atom) -> tuple[Exponent, Poly, Poly] | None:
    """(k, a, b) if the polynomial is a * atom**k + b."""
    parts = by_powers(poly, atom)
    exponents = [k for k in parts if k]
    return (exponents[0], parts[exponents[0]], parts.get(0, ZERO)) if len(exponents) == 1 else None


def exponent_of(exponential: Monomial) -> Poly:
    """u, for a product of exp atoms that is exp(u)."""
    return sum((atom.args[0] * power for atom, power in exponential.powers.items()), ZERO)


def is_moving(atom: Atom, *kinds: str) -> bool:
    return atom.kind in kinds and bool(atom.term.variables)


def by_growth(poly: Poly) -> list[Poly]:
    """The polynomial in parts, each a coefficient times exponentials and factorials."""
    groups = collect(poly, lambda atom: is_moving(atom, "exp", "factorial"))
    return [key.poly * coefficient for key, coefficient in groups.items()]


def transcendentals(poly: Poly) -> list[Atom]:
    return [a for a in poly.nested_atoms if a.kind not in ALGEBRAIC and a.term.variables]


@lru_cache(maxsize=1 << 12)
def isolate(poly: Poly, name: str) -> tuple[Poly, Monomial, Poly] | None:
    """(a, m, b) if the polynomial is a * m + b and the variable is in the monomial m alone."""
    groups = collect(poly, lambda atom: name in atom.term.variables)
    moving = [key for key in groups if key is not UNIT]
    return (groups[moving[0]], moving[0], groups.get(UNIT, ZERO)) if len(moving) == 1 else None


def solve(poly: Poly, name: str, value: Term | None = None) -> Term | None:
    """A guess at the value of a variable that makes a polynomial equal `value` (or zero)."""
    parts = isolate(poly, name)
    if parts is None:
        return None
    slope, mono, rest = parts
    top = (-rest).term if value is None else value - rest.term if rest.terms else value
    if slope.constant is not None and value is None:
        target = (rest * (-1 / slope.constant)).term
    else:
        target = top if slope.constant == 1 else top / slope.term
    if all(atom.kind == "exp" for atom in mono.powers):
        return solve(exponent_of(mono), name, apply("log", target))
    if len(mono.powers) != 1:
        return None
    ((atom, power),) = mono.powers.items()
    target = target if power == 1 else target ** (1 / fmpq(power))
    if atom.kind == "variable":
        return target
    if atom.kind in ("log", "base", "abs"):
        return solve(atom.args[0], name, apply("exp", target) if atom.kind == "log" else target)
    return None


def roots(poly: Poly, name: str) -> list[Term]:
    """Guesses at where the factors of a polynomial vanish."""
    found = (solve(part, name) for part, exponent in factor(poly)[1].items() if exponent > 0)
    return [root for root in found if root is not None]


def product(parts: dict[Poly, Exponent]) -> Term:
    return fold("*", [p.term if k == 1 else p.term**k for p, k in parts.items()])


def replace(term: Term, values: dict[Term, Term]) -> Term:
    if term in values or not term.args:
        return values.get(term, term)
    return apply(term.op, *(replace(arg, values) for arg in term.args))


def size(poly: Poly) -> int:
    return len(poly.terms) + sum(size(arg) for atom in poly.atoms for arg in atom.args)
