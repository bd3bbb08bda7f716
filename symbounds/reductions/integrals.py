"""Definite integrals, and derivatives as the kernel computes them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import sympy

from symbounds.errors import InputError
from symbounds.kernel.facts import derivative
from symbounds.kernel.terms import Rejected, Term
from symbounds.notation.names import variable_name
from symbounds.notation.symbolic import from_sympy, to_sympy
from symbounds.reductions.opaque import Binder, Sealed, applications, is_free, masked


class Integral(Binder, Sealed):
    """Integral(integrand, variable, low, high): an unknown number until a step evaluates it."""

    name, text = "integral", "integral({0}, {1} = {2}..{3})"
    latex = r"\int_{{{2}}}^{{{3}}} {0} \, d{1}"

    @property
    def bound(self) -> tuple[sympy.Basic, ...]:
        return (self.args[1],)


def integral(integrand: Any, variable: sympy.Symbol, low: Any, high: Any) -> Integral:
    """A definite integral. An end may be -oo or oo."""
    if not isinstance(variable, sympy.Symbol) or sympy.Tuple(low, high).has(variable):
        raise InputError(f"{variable} must be a symbol that the ends of the range do not hold")
    return Integral(integrand, variable, low, high)


def threshold(x: Any) -> sympy.Expr:
    """1 if x >= 0, and otherwise 0."""
    return sympy.Max(0, sympy.Min(1, sympy.floor(x) + 1, evaluate=False), evaluate=False)


def slope(function: sympy.Expr, variable: sympy.Symbol) -> sympy.Expr:
    """The derivative. Wherever it and the function are defined, the function is differentiable."""
    constants = applications(function)
    if any(is_free(variable, constant) for constant in constants):
        raise InputError(f"{function} holds an opaque function of {variable}")
    masks = {constant: sympy.Symbol(f"opaque_{i}_") for i, constant in enumerate(constants)}
    meanings = {variable_name(s.name): s for s in function.free_symbols}
    meanings |= {variable_name(mask.name): constant for constant, mask in masks.items()}
    try:
        term = derivative(from_sympy(masked(function, masks)), variable_name(variable.name))
    except Rejected:
        raise InputError(f"the kernel cannot differentiate {function} in {variable}") from None
    return _unevaluated(term, meanings)


def _unevaluated(term: Term, meanings: Mapping[str, sympy.Expr]) -> sympy.Expr:
    if not term.args:
        return to_sympy(term, meanings)
    args = [_unevaluated(arg, meanings) for arg in term.args]
    if term.op == "/":
        return sympy.Mul(args[0], sympy.Pow(args[1], -1, evaluate=False), evaluate=False)
    names = {"+": "Add", "*": "Mul", "^": "Pow", "abs": "Abs", "ceil": "ceiling"}
    names |= {"min": "Min", "max": "Max"}
    return getattr(sympy, names.get(term.op, term.op))(*args, evaluate=False)
