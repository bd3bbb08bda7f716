"""Statements of order: bounds that are known only up to a constant, and only far out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

import sympy

from symbounds.calculus.formulas.statements import Truth
from symbounds.errors import InputError
from symbounds.reductions.opaque import Opaque, Structure, relation

ROLES = ("large", "small", "fixed")


class Growth(Structure):
    """Growth(g, large, small, fixed). As a structure it is compared as written."""

    def _sympystr(self, printer: Any) -> str:
        return str(printer._print(self.args[0]))

    _latex = _sympystr


class Order(Opaque):
    """Some function that stays within a constant factor of a rate, on one side, far out."""

    name = "order"
    side: ClassVar[str]  # how that function compares with the multiple of the rate

    @property
    def rate(self) -> sympy.Expr:
        return self.args[0].args[0]

    @property
    def roles(self) -> dict[str, tuple[sympy.Expr, ...]]:
        return dict(zip(ROLES, map(tuple, self.args[0].args[1:]), strict=True))

    def at(self, rate: sympy.Expr) -> Order:
        """The order of another rate, with the same roles."""
        return type(self)(Growth(rate, *self.args[0].args[1:]))


class Upper(Order):
    text, latex, side = "O({0})", r"O\left({0}\right)", "<="


class Lower(Order):
    text, latex, side = "Omega({0})", r"\Omega\left({0}\right)", ">="


class OfOrder(Structure):
    """OfOrder(f, order): the claim that f is of that order."""

    text, latex = "{0} = {1}", "{0} = {1}"


def BigO(
    rate: Any, *, large: Sequence[Any] = (), small: Sequence[Any] = (), fixed: Sequence[Any] = ()
) -> Order:
    """At most a constant times `rate`, once the `large` names are large and the `small` near 0+.

    The constant and the thresholds may depend on the `fixed` symbols and opaque values alone.
    """
    return Upper(_growth(rate, large, small, fixed))


def BigOmega(
    rate: Any, *, large: Sequence[Any] = (), small: Sequence[Any] = (), fixed: Sequence[Any] = ()
) -> Order:
    """At least a positive constant times `rate`, in the sense of `BigO`."""
    return Lower(_growth(rate, large, small, fixed))


def _growth(rate: Any, *roles: Sequence[Any]) -> Growth:
    if not all(isinstance(role, list | tuple) for role in roles):
        raise InputError("large, small and fixed are lists")
    if problem := misuse(roles):
        raise InputError(problem)
    if not isinstance(rate, int | sympy.Expr) or sympy.S(rate).has(Order):
        raise InputError(f"a rate is an expression with no order in it, which {rate!r} is not")
    return Growth(rate, *(sympy.Tuple(*sorted(role, key=str)) for role in roles))


def misuse(roles: Sequence[Sequence[Any]]) -> str | None:
    """Why these cannot be the large, small and fixed names of a question."""
    names = [name for role in roles for name in role]
    for name in names:
        if not isinstance(name, sympy.Symbol | Opaque) or isinstance(name, Order):
            return f"only a symbol or an opaque value can be large, small or fixed, not {name!r}"
        if names.count(name) > 1:
            return f"{name} has two roles in an order"
    return None if roles[0] or roles[1] else "an order needs a large or a small name"


def of_order(value: Any, order: Order) -> sympy.Rel:
    """The statement that `value` is of an order, such as of_order(n + 1, BigO(n, large=[n]))."""
    if not isinstance(order, Order):
        raise InputError(f"{order!r} is no order; make one with BigO or BigOmega")
    return relation(Truth(OfOrder(value, order)), ">=", 1)


def order_claim(formula: sympy.Basic) -> tuple[sympy.Expr, Order] | None:
    """The value and the order in a statement that `of_order` made."""
    if isinstance(formula, sympy.Ge) and isinstance(formula.lhs, Truth) and formula.rhs == 1:
        claim = formula.lhs.args[0]
        return (claim.args[0], claim.args[1]) if isinstance(claim, OfOrder) else None
    return None


def require_safe(name: str, states: sympy.Rel, others: sympy.Tuple, is_condition: bool) -> None:
    """An order stands for a function that may be made worse at will, so it must be the bound."""
    if _has_bare_order(states.lhs) or _has_bare_order(others):
        raise InputError(f"{name}: an order can only be the right side of the statement")
    if not isinstance(states.rhs, Order):
        if _has_bare_order(states.rhs):
            raise InputError(f"{name}: an order must be the whole right side of the statement")
        return
    sign = {"<=": ">=", ">=": "<="}[states.rhs.side] if is_condition else states.rhs.side
    if states.rel_op != sign:
        raise InputError(f"{name}: with this order the statement needs {sign}, or it says nothing")


def _has_bare_order(formula: sympy.Basic) -> bool:
    if isinstance(formula, OfOrder):
        return _has_bare_order(formula.args[0])
    return isinstance(formula, Order) or any(map(_has_bare_order, formula.args))
