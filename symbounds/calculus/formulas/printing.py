"""Formulas as text and LaTeX, laid out as papers do: the leading factor comes first."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from symbounds.calculus.formulas.statements import statement_in
from symbounds.reductions.opaque import Opaque

_SETTINGS = {"ln_notation": True}


def _split(product: sympy.Mul) -> tuple[sympy.Expr, list[sympy.Expr]]:
    """The monomial in front of a product, and the larger factors that follow it."""
    if any(arg.is_Mul or arg.is_Number for arg in product.args[1:]):
        return product, []  # built verbatim, so regrouping would rewrite it
    large = [
        factor
        for factor in product.args
        if isinstance(factor, sympy.Add | sympy.log | sympy.exp | Opaque)
        or (factor.is_Pow and factor.base.is_Mul and factor.exp.is_Symbol)
    ]
    front = sympy.Mul(*(factor for factor in product.args if factor not in large))
    only_opaque = all(isinstance(factor, Opaque) for factor in large)
    if sympy.denom(front).is_Add or (only_opaque and sympy.denom(front) != 1):
        return product, []
    return front, sorted(large, key=lambda factor: not isinstance(factor, Opaque))


def _under_one_root(product: sympy.Mul) -> sympy.Expr | None:
    """The radicand 2x of sqrt(2)*sqrt(x), which SymPy makes of sqrt(2x)."""
    roots = all(factor.is_Pow and factor.exp == sympy.S.Half for factor in product.args)
    if roots and len(product.args) == 2 and product.args[0].base.is_Rational:
        return sympy.Mul(*(factor.base for factor in product.args))
    return None


def _addends(total: sympy.Add) -> list[sympy.Expr]:
    """What is added comes before what is subtracted, and large terms before small ones."""

    def place(term: sympy.Expr) -> tuple[bool, int]:
        return term.could_extract_minus_sign(), -sum(1 for _ in sympy.preorder_traversal(term))

    return sorted(total.args, key=place)


def _is_huge_power_of_two(number: sympy.Integer) -> bool:
    """SymPy multiplies out a printed 1024^4, and nobody knows such a number by its digits."""
    return bool(number.p > 10**9 and number.p.bit_count() == 1)


def _is_short_sum(factor: sympy.Expr) -> bool:
    return bool(factor.is_Add and len(factor.args) == 2 and not factor.has(sympy.Function, Opaque))


class _Text(StrPrinter):
    def _as_ordered_terms(self, expr: sympy.Add, order: Any = None) -> list[sympy.Expr]:
        return _addends(expr)

    def _print_Mul(self, expr: sympy.Mul) -> str:
        if (radicand := _under_one_root(expr)) is not None:
            return f"sqrt({self._print(radicand)})"
        front, large = _split(expr)
        if not large or (front in (1, -1) and len(large) == 1):
            return str(super()._print_Mul(expr))
        parts = [f"({self._print(f)})" if f.is_Add else self._print(f) for f in large]
        if front in (1, -1):
            return "-" * (front == -1) + "*".join(parts)
        return (" * " if sympy.denom(front) != 1 else "*").join([self._print(front), *parts])

    def _print_Integer(self, expr: sympy.Integer) -> str:
        return f"(2**{expr.p.bit_length() - 1})" if _is_huge_power_of_two(expr) else str(expr.p)

    def _print_Exp1(self, expr: sympy.Expr) -> str:
        return "e"

    def _print_log(self, expr: sympy.log) -> str:
        return f"ln({self._print(expr.args[0])})"

    def _print_Abs(self, expr: sympy.Abs) -> str:
        return f"abs({self._print(expr.args[0])})"

    def _print_LatticeOp(self, expr: sympy.Expr) -> str:
        return f"{type(expr).__name__.lower()}({self.stringify(expr.args[::-1], ', ')})"

    def _print_Relational(self, expr: sympy.Rel) -> str:
        if (statement := statement_in(expr)) is not None:
            return str(self._print(statement))
        op = "=" if expr.rel_op == "==" else expr.rel_op
        return f"{self._print(expr.lhs)} {op} {self._print(expr.rhs)}"


class _Latex(LatexPrinter):
    def _print(self, expr: Any, **options: Any) -> str:
        if isinstance(expr, sympy.Add | sympy.Mul | sympy.Rel | Opaque) and not options:
            return _remembered(expr)
        return str(super()._print(expr, **options))

    def _print_exp(self, expr: sympy.exp, exp: str | None = None) -> str:
        """A fraction is too small to read as an exponent."""
        if r"\frac" not in (exponent := self._print(expr.args[0])):
            return str(self._print_ExpBase(expr, exp))
        return str(self._do_exponent(rf"\exp{{\left({exponent} \right)}}", exp))

    def _print_Relational(self, expr: sympy.Rel) -> str:
        statement = statement_in(expr)
        return str(super()._print_Relational(expr) if statement is None else self._print(statement))

    def _as_ordered_terms(self, expr: sympy.Add, order: Any = None) -> list[sympy.Expr]:
        return _addends(expr)

    def _print_Mul(self, expr: sympy.Mul) -> str:
        if (radicand := _under_one_root(expr)) is not None:
            return rf"\sqrt{{{self._print(radicand)}}}"
        front, large = _split(expr)
        is_quotient = sympy.numer(front) in (1, -1) and sympy.denom(front).is_Symbol
        if not large or front == -1 or (is_quotient and all(map(_is_short_sum, large))):
            return str(super()._print_Mul(expr))
        parts = [rf"\left({self._print(f)}\right)" if f.is_Add else self._print(f) for f in large]
        return r" \, ".join(parts if front == 1 else [self._print(front), *parts])

    def _print_Integer(self, expr: sympy.Integer) -> str:
        if _is_huge_power_of_two(expr):
            return rf"\left(2^{{{expr.p.bit_length() - 1}}}\right)"
        return str(super()._print_Rational(expr))

    def _print_log(self, expr: sympy.log, exp: str | None = None) -> str:
        """The power goes on the name, since after the bracket it seems to be the argument's."""
        written = str(super()._print_log(expr))
        return written if exp is None else written.replace(r"\ln", rf"\ln^{{{exp}}}", 1)


@lru_cache(maxsize=8192)
def _remembered(part: sympy.Basic) -> str:
    """The steps of a derivation share most of their parts, and SymPy is slow to order them."""
    return str(LatexPrinter._print(_Latex(_SETTINGS), part))


def text(formula: Any) -> str:
    return str(_Text().doprint(formula)).replace("**", "^")


def latex(formula: Any) -> str:
    return str(_Latex(_SETTINGS).doprint(formula))
