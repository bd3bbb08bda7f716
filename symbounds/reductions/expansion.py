"""Expands inner products by bilinearity and means by linearity, with no other rewriting.

What is left are Gram entries, norms, and means of products. Each is then an opaque number.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from symbounds.errors import InputError
from symbounds.reductions.linear import (
    Abbreviation,
    Average,
    Index,
    Inner,
    Norm,
    Total,
    Value,
    Vector,
    is_vector,
)
from symbounds.reductions.opaque import (
    Opaque,
    Sealed,
    Structure,
    Whole,
    is_free,
    relation,
    verbatim,
)

Factors = tuple[sympy.Expr, ...]
Terms = list[tuple[Factors, Factors]]  # a sum of (constant factors, moving factors)
MAX_TERMS = 2000
_ALWAYS_DEFINED = (sympy.Add, sympy.Mul, sympy.Abs, sympy.Min, sympy.Max, sympy.exp, Value)
_LINEAR = (Inner, Norm, Average, Vector, Abbreviation)


def times(factors: Sequence[sympy.Expr]) -> sympy.Expr:
    return sympy.Mul(*factors, evaluate=False)


def plus(terms: Sequence[sympy.Expr]) -> sympy.Expr:
    return sympy.Add(*terms, evaluate=False)


def is_even_power_of_norm(formula: sympy.Basic) -> bool:
    exponent = formula.exp if formula.is_Pow and isinstance(formula.base, Norm) else None
    return bool(exponent is not None and exponent.is_Integer and exponent.is_even)


def power(base: sympy.Expr, exponent: sympy.Expr) -> sympy.Expr:
    return base if exponent == 1 else sympy.Pow(base, exponent, evaluate=False)


@lru_cache(maxsize=8192)
def expanded(formula: sympy.Basic) -> sympy.Basic:
    """A number or a relation, with its inner products and means expanded."""
    if is_even_power_of_norm(formula):
        return power(expanded(Inner(*formula.base.args * 2)), formula.exp / 2)
    if isinstance(formula, Norm) and not linear_terms(formula.args[0]):
        return sympy.S.Zero
    if isinstance(formula, Inner):
        pairs = product(*map(combination, formula.args))
        return _collected([((*a, *b), _gram(u, v)) for (a, u), (b, v) in pairs])
    if isinstance(formula, Average):
        if is_vector(formula):
            raise InputError(f"the vector {formula} is used as a number")
        result = expanded(formula.args[0])
        for over in formula.bound:
            terms = _terms(result, lambda part, over=over: is_free(over, part))  # type: ignore[misc]
            result = _collected([(fixed, _moment(moving, over)) for fixed, moving in terms])
        return times([formula.args[1].size, result]) if isinstance(formula, Total) else result
    if isinstance(formula, Structure | Sealed):
        return formula
    return verbatim(formula, [expanded(arg) for arg in formula.args])


@lru_cache(maxsize=8192)
def unsquared(formula: sympy.Basic) -> sympy.Basic:
    """The formula with <v, v> for each ||v||^2, and nothing expanded."""
    if is_even_power_of_norm(formula):
        return power(Inner(*formula.base.args * 2), formula.exp / 2)
    if isinstance(formula, Structure | Sealed):
        return formula
    return verbatim(formula, [unsquared(arg) for arg in formula.args])


def combination(formula: sympy.Expr) -> list[tuple[Factors, sympy.Expr]]:
    """A vector as a sum of (coefficient's factors, a named vector or a mean that is a vector)."""
    found = []
    for fixed, (atom,) in linear_terms(formula):
        factors = tuple(map(expanded, fixed))
        if isinstance(atom, Vector):
            found.append((factors, atom))
            continue
        summand, over = atom.args
        factors += (over.size,) if isinstance(atom, Total) else ()
        for inside, part in combination(summand):
            for constant, moving in _terms(times(inside), lambda x, i=over: is_free(i, x)):  # type: ignore[misc]
                stays = not moving and not is_free(over, part)
                averaged = part if stays else Average(_monomial((*moving, part)), over)
                found.append(((*factors, *constant), averaged))
    return found


def linear_terms(formula: sympy.Expr) -> Terms:
    terms = [term for term in _terms(formula, is_vector) if term[1] or not _is_zero(times(term[0]))]
    if any(len(moving) != 1 or not isinstance(moving[0], Vector | Average) for _, moving in terms):
        raise InputError(f"{formula} is no linear combination of vectors")
    return terms


def _is_zero(formula: sympy.Expr) -> bool:
    return bool(formula == 0 or (formula.is_Mul and any(map(_is_zero, formula.args))))


def _terms(formula: sympy.Expr, moves: Callable[[sympy.Expr], bool]) -> Terms:
    """Multiplies out the parts that move, and leaves the others as they are."""
    if not moves(formula):
        return [((formula,), ())]
    if isinstance(formula, Abbreviation):
        return _terms(formula.args[1], moves)
    if formula.is_Add:
        return [term for arg in formula.args for term in _terms(arg, moves)]
    if formula.is_Mul:
        factors = formula.args
    elif formula.is_Pow and formula.exp.is_Integer and 0 < formula.exp <= MAX_TERMS:
        factors = (formula.base,) * int(formula.exp)
    else:
        return [((), (formula,))]
    terms: Terms = [((), ())]
    for factor in factors:
        terms = [((*a, *b), (*u, *v)) for (a, u), (b, v) in product(terms, _terms(factor, moves))]
        if len(terms) > MAX_TERMS:
            raise InputError(f"{formula} expands to more than {MAX_TERMS} terms")
    return terms


def _collected(terms: Sequence[tuple[Factors, sympy.Expr]]) -> sympy.Expr:
    groups: dict[sympy.Expr, list[sympy.Expr]] = {}
    for factors, atom in terms:
        groups.setdefault(atom, []).append(_folded(sympy.Mul, factors))
    scales = ((_folded(sympy.Add, parts), atom) for atom, parts in groups.items())
    return plus([_folded(sympy.Mul, pair) for pair in scales if pair[0] != 0])


def _folded(operation: Any, parts: Sequence[sympy.Expr]) -> sympy.Expr:
    """A sum or a product in which the rational numbers, and nothing else, are combined."""
    number = operation(*(part for part in parts if part.is_Rational))
    front = [] if number == operation.identity else [number]
    return operation(*front, *(part for part in parts if not part.is_Rational), evaluate=False)


def _gram(*vectors: sympy.Expr) -> Inner:
    return Inner(*sorted(vectors, key=sympy.srepr))


def _monomial(factors: Factors) -> sympy.Expr:
    distinct = sorted(set(factors), key=sympy.srepr)
    return times([power(factor, sympy.Integer(factors.count(factor))) for factor in distinct])


def _moment(factors: Factors, over: Index) -> sympy.Expr:
    if not factors:
        return sympy.S.One
    only = _monomial(factors)
    if isinstance(only, Average):  # Means over independent indices commute.
        return Average(only.args[0], *sorted((*only.bound, over), key=sympy.srepr))
    grams = [factor for factor in factors if isinstance(factor, Inner)]
    if len(grams) == 1:
        rest = tuple(factor for factor in factors if factor != grams[0])
        for moving, fixed in (grams[0].args, grams[0].args[::-1]):
            if is_free(over, moving) and not is_free(over, fixed):
                return _gram(Average(_monomial((*rest, moving)), over), fixed)
    return Average(only, over)


@lru_cache(maxsize=32768)
def written(formula: sympy.Basic) -> tuple[Sealed, ...]:
    """The outermost inner products, norms and means of a formula."""
    if isinstance(formula, Inner | Norm | Average):
        return (formula,)
    inside = () if isinstance(formula, Structure | Sealed) else formula.args
    return tuple(part for arg in inside for part in written(arg))


def existence(formula: sympy.Basic) -> Iterator[Boolean]:
    """What it takes for an inner product, a norm or a mean to be defined."""
    if isinstance(formula, Total):
        yield from (Whole(formula.args[1].size), relation(formula.args[1].size, ">=", 1))
    natural_power = formula.is_Pow and formula.exp.is_Integer and formula.exp > 0
    if natural_power or isinstance(formula, (*_ALWAYS_DEFINED, *_LINEAR)):
        for arg in formula.args:
            yield from existence(arg)
    elif isinstance(formula, Opaque) or (formula.args and not isinstance(formula, Structure)):
        yield relation(formula, "=", formula)
