"""What is compared between two bounds: the leading term, and the scales of covering numbers."""

from __future__ import annotations

from collections import defaultdict

import sympy

from symbounds.calculus.formulas.quantities import Probability
from symbounds.reductions.opaque import Inert, applications, relation

_SLOW = (sympy.log, Inert)  # factors that a leading constant is quoted without


def leading_term(bound: sympy.Expr, stated: sympy.Rel) -> sympy.Expr:
    """The algebraic part of a bound's largest term: c/epsilon in c/epsilon * (ln N + ln(1/delta)).

    If the `stated` bound is a tail, then exp(-m/c) has the term c/m, so a smaller one is better.
    """
    if is_confidence(stated):
        return leading_term(1 - bound, relation(stated.lhs, "<=", 1 - stated.rhs))
    exponents = _exponents(bound)
    is_tail = all(exponent.could_extract_minus_sign() for exponent in _exponents(stated.rhs))
    if not (is_tail and all(exponent.free_symbols for exponent in exponents)):
        return _leading(bound, stated)
    return _largest([1 / _leading(-exponent, stated) for exponent in exponents])


def is_confidence(stated: sympy.Rel) -> bool:
    """Whether a probability is said to be at least 1 less a tail. Then the tail is measured."""
    is_lower = isinstance(stated.lhs, Probability) and stated.rel_op[0] == ">"
    return is_lower and stated.rhs.is_Add and stated.rhs.as_coeff_Add()[0] == 1


def _exponents(bound: sympy.Expr) -> list[sympy.Expr]:
    terms = map(sympy.Mul.make_args, sympy.Add.make_args(bound))
    return [sympy.Add(*(f.args[0] for f in term if isinstance(f, sympy.exp))) for term in terms]


def _leading(formula: sympy.Expr, stated: sympy.Rel) -> sympy.Expr:
    parameters = stated.free_symbols
    if isinstance(formula, sympy.ceiling | sympy.floor):
        return _leading(formula.args[0], stated)
    if not formula.has(*_SLOW, sympy.ceiling, sympy.floor):
        return formula
    if formula.is_Pow and formula.exp.is_number:
        return _leading(formula.base, stated) ** formula.exp
    if isinstance(formula, sympy.log):
        # A factor must not escape into a power: ln(T^10)/10 is ln(T).
        usual = [power for x in stated.rhs.atoms(sympy.log) for power in _powers(x, parameters)]
        return sympy.Max(1, *(p / max([1, *usual]) for p in _powers(formula, parameters)))
    if not isinstance(formula, sympy.Add | sympy.Mul | sympy.Max | sympy.Min):
        return sympy.S.One
    parts = [_leading(arg, stated) for arg in formula.args]
    if not formula.is_Add:
        return sympy.Mul(*parts) if formula.is_Mul else formula.func(*parts, evaluate=False)
    shapes = [_shape(part, parameters) for part in parts]
    # Terms that grow alike add up, as ln(N) and ln(2N) do. ln(N) and ln(1/delta) stay apart.
    sums: dict[frozenset[sympy.Basic], sympy.Expr] = defaultdict(int)
    for term, part, shape in zip(formula.args, parts, shapes, strict=True):
        if shape == max(shapes):
            sums[_slow_growth(term, parameters)] += part
    return _largest(list(sums.values()))


def _powers(logarithm: sympy.log, parameters: set[sympy.Symbol]) -> list[sympy.Expr]:
    """The sizes of the fixed powers of the varying factors under a logarithm."""
    factors = (factor.as_base_exp() for factor in sympy.Mul.make_args(logarithm.args[0]))
    varying = (power for base, power in factors if base.has(*parameters, Inert))
    return [abs(power) for power in varying if not power.has(*parameters, Inert)]


def _slow_growth(term: sympy.Expr, parameters: set[sympy.Symbol]) -> frozenset[sympy.Basic]:
    """What the slow factors of a term depend on."""
    inside = (x.free_symbols & parameters for x in term.atoms(sympy.log))
    return frozenset(applications(term)).union(*inside)


def _largest(terms: list[sympy.Expr]) -> sympy.Expr:
    return sympy.Max(*terms, evaluate=all(term.is_number for term in terms))


def _shape(term: sympy.Expr, parameters: set[sympy.Symbol]) -> tuple[float, str]:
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
