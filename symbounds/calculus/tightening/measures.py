"""What is compared between two bounds: the leading term, and the scales of covering numbers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

import sympy

from symbounds.reductions.opaque import Inert, applications

_SLOW = (sympy.log, Inert)  # factors that a leading constant is quoted without


def leading_term(bound: sympy.Expr, stated: sympy.Rel) -> sympy.Expr:
    """The algebraic part of a bound's largest term: c/epsilon in c/epsilon * (ln N + ln(1/delta)).

    If the `stated` bound is a tail, then exp(-m/c) has the term c/m, so a smaller one is better.
    """
    parameters, exponents = stated.free_symbols, _exponents(bound)
    is_tail = all(exponent.could_extract_minus_sign() for exponent in _exponents(stated.rhs))
    if not (is_tail and all(exponent.free_symbols for exponent in exponents)):
        return _leading(bound, parameters)
    return _largest([1 / _leading(-exponent, parameters) for exponent in exponents])


def _exponents(bound: sympy.Expr) -> list[sympy.Expr]:
    terms = map(sympy.Mul.make_args, sympy.Add.make_args(bound))
    return [sympy.Add(*(f.args[0] for f in term if isinstance(f, sympy.exp))) for term in terms]


def _leading(formula: sympy.Expr, parameters: Collection[sympy.Symbol]) -> sympy.Expr:
    if isinstance(formula, sympy.ceiling | sympy.floor):
        return _leading(formula.args[0], parameters)
    if not formula.has(*_SLOW, sympy.ceiling, sympy.floor):
        return formula
    if formula.is_Pow and formula.exp.is_number:
        return _leading(formula.base, parameters) ** formula.exp
    if not isinstance(formula, sympy.Add | sympy.Mul | sympy.Max | sympy.Min):
        return sympy.S.One
    parts = [_leading(arg, parameters) for arg in formula.args]
    if not formula.is_Add:
        return sympy.Mul(*parts) if formula.is_Mul else formula.func(*parts, evaluate=False)
    shapes = [_shape(part, parameters) for part in parts]
    return _largest(
        [part for part, shape in zip(parts, shapes, strict=True) if shape == max(shapes)]
    )


def _largest(terms: list[sympy.Expr]) -> sympy.Expr:
    return sympy.Max(*terms, evaluate=all(term.is_number for term in terms))


def _shape(term: sympy.Expr, parameters: Collection[sympy.Symbol]) -> tuple[float, str]:
    """Orders terms by their degree in the parameters, and then by any fixed rule."""
    powers = sympy.factor_terms(term).as_powers_dict()
    own = {str(x): power for x, power in powers.items() if x in parameters and power.is_number}
    return sum(abs(float(power)) for power in own.values()), str(sorted(own.items()))


def coefficient(term: sympy.Expr) -> sympy.Expr:
    """The number in front of a term; in a sum, the largest."""
    if term.is_number:
        return abs(term)
    if isinstance(term, sympy.Add | sympy.Max | sympy.Min):
        return max(coefficient(part) for part in term.args if not part.is_number)
    if term.is_Pow and term.exp.is_number:
        return coefficient(term.base) ** term.exp
    return sympy.Mul(*map(coefficient, term.args)) if term.is_Mul else sympy.S.One


def finest_scales(bound: sympy.Expr) -> dict[type, sympy.Expr]:
    """The finest scale at which a bound reads each function that falls with its scale."""
    found: dict[type, list[sympy.Expr]] = defaultdict(list)
    for value in applications(bound):
        for position in value.non_increasing_in:
            found[type(value)].append(value.args[position])
    return {kind: sympy.Min(*scales, evaluate=False) for kind, scales in found.items()}
