"""SymPy's guesses at solutions and tidier forms. Nothing here is trusted: callers prove them."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import sympy

from symbounds.calculus.formulas.classes import FunctionClass
from symbounds.calculus.formulas.printing import text
from symbounds.errors import InputError
from symbounds.reductions.opaque import Inert, Opaque, applications


@lru_cache(maxsize=256, typed=True)
def solution(left: Any, right: Any, unknown: sympy.Symbol) -> sympy.Expr:
    """The positive value of `unknown` at which two expressions are equal."""
    difference = sympy.sympify(left - right, strict=True)
    # Each of these stands for a positive number, and keeps the form that it was written in.
    logs = (part for part in difference.atoms(sympy.log) if not part.has(unknown))
    parts = {unknown, *logs, *applications(difference), *difference.free_symbols}
    masks = {part: sympy.Dummy(positive=True) for part in sorted(parts, key=str)}
    try:
        roots = sympy.solve(difference.xreplace(masks), masks[unknown], check=False)
    except NotImplementedError:
        roots = []
    found = [root.xreplace({mask: part for part, mask in masks.items()}) for root in roots]
    positive = [root for root in found if not root.could_extract_minus_sign()] or found
    if len(positive) != 1:
        raise InputError(f"cannot solve {text(left)} = {text(right)} for {unknown}")
    return positive[0]


def threshold(tail: sympy.Expr, level: sympy.Expr, unknown: sympy.Symbol) -> sympy.Expr:
    """The value of `unknown` beyond which a falling tail bound is below `level`.

    Where the unknown also sits in an opaque application, it stays there: the answer is implicit.
    """
    decays = [f for f in sympy.Mul.make_args(tail) if isinstance(f, sympy.exp) and f.has(unknown)]
    front = tail / sympy.Mul(*decays)
    rate, power = sympy.Add(*(-f.args[0] for f in decays)).as_coeff_exponent(unknown)
    outside = sympy.Tuple(front, rate).replace(
        lambda x: isinstance(x, Inert), lambda x: sympy.S.One
    )
    if not decays or power == 0 or outside.has(unknown):
        return solution(tail, level, unknown)
    counts = [factor for factor in sympy.Mul.make_args(front) if factor.has(Opaque)]
    logs = sympy.Add(*map(sympy.log, counts), sympy.log(front / sympy.Mul(*counts) / level))
    # One product, so that SymPy does not multiply the constant into the bracket.
    return sympy.Mul(*sympy.Mul.make_args(1 / rate), logs) ** (1 / power)


def tidied(formula: sympy.Expr) -> sympy.Expr:
    """Take symbolic powers out of logarithms, and collect the constants that they leave behind."""
    if isinstance(formula, Inert) or not formula.args:
        return formula
    if not isinstance(formula, sympy.Add | sympy.log):
        return formula.func(*map(tidied, formula.args))
    terms, plain = [], []
    for term in sympy.Add.make_args(formula):
        if not isinstance(term, sympy.log):
            terms.append(tidied(term))
            continue
        for factor in sympy.Mul.make_args(term.args[0]):
            if factor.is_Pow and not factor.exp.is_number:
                terms.append(factor.exp * sympy.log(factor.base))
            elif factor.has(Opaque) or factor.is_Add:
                terms.append(sympy.log(factor))
            else:
                plain.append(factor)
    return sympy.Add(*terms, sympy.log(sympy.Mul(*plain)))


def match(pattern: sympy.Basic, formula: sympy.Basic) -> dict[sympy.Basic, sympy.Basic] | None:
    """Values for the symbols and classes of `pattern` that turn it into `formula`."""
    if isinstance(pattern, sympy.Symbol | FunctionClass):
        return {pattern: formula}
    if pattern.func is not formula.func or len(pattern.args) != len(formula.args):
        return None
    values: dict[sympy.Basic, sympy.Basic] = {}
    for part in map(match, pattern.args, formula.args):
        if part is None or any(values.setdefault(key, new) != new for key, new in part.items()):
            return None
    return values if pattern.args or pattern == formula else None
