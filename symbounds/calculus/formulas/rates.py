"""Guesses the plainest rate of an explicit bound. Nothing here is trusted: callers prove it."""

from __future__ import annotations

import sympy

from symbounds.calculus.formulas.orders import Order
from symbounds.reductions.opaque import Inert

Powers = dict[sympy.Expr, sympy.Expr]


def rate_of(bound: sympy.Expr, order: Order) -> sympy.Expr:
    """The bound without its constants and lesser terms, for the roles that `order` gives."""
    return _Guess(order).rate(bound)


class _Guess:
    def __init__(self, order: Order) -> None:
        self._fixed, self._small = order.roles["fixed"], order.roles["small"]

    def rate(self, bound: sympy.Expr) -> sympy.Expr:
        return _product(self._powers(bound))

    def _is_fixed(self, part: sympy.Basic) -> bool:
        if isinstance(part, sympy.Symbol | Inert):
            return part in self._fixed
        return all(map(self._is_fixed, part.args))

    def _powers(self, part: sympy.Expr) -> Powers:
        if self._is_fixed(part):
            return {}
        if isinstance(part, Order):
            return self._powers(part.rate)
        if part.is_Mul:
            powers: Powers = {}
            for base, power in (item for arg in part.args for item in self._powers(arg).items()):
                powers[base] = powers.get(base, 0) + power
            return powers
        if part.is_Pow and self._is_fixed(part.exp):
            return {base: power * part.exp for base, power in self._powers(part.base).items()}
        if part.is_Add or isinstance(part, sympy.Max):
            return self._sum([self._powers(term) for term in part.args])
        if isinstance(part, sympy.log):
            return self._log(part.args[0])
        return {part: sympy.S.One}

    def _sum(self, terms: list[Powers]) -> Powers:
        """A sum inside a sum is opened, and a term that another outgrows is dropped."""
        flat: list[Powers] = []
        for term in terms:
            whole = _product(term)
            flat += map(self._powers, whole.args) if whole.is_Add else [term]
        distinct = list({_product(term): term for term in flat}.values())
        kept = [t for t in distinct if not any(self._outgrows(other, t) for other in distinct)]
        return kept[0] if len(kept) == 1 else {sympy.Add(*map(_product, kept)): sympy.S.One}

    def _outgrows(self, term: Powers, other: Powers) -> bool:
        gaps = {
            x: sympy.S(term.get(x, 0) - other.get(x, 0)) * (-1 if x in self._small else 1)
            for x in {*term, *other}
        }
        ahead = {x for x, gap in gaps.items() if gap.is_positive}
        return term != other and all(
            gap.is_nonnegative or (isinstance(x, sympy.log) and x.free_symbols <= ahead)
            for x, gap in gaps.items()
        )

    def _log(self, argument: sympy.Expr) -> Powers:
        """Fixed powers leave a logarithm as factors, and a logarithm inside it is a lesser term."""
        terms, inside = [], []
        for base in self._powers(argument):
            if isinstance(base, sympy.exp):
                terms.append(self._powers(base.exp))
            elif base.is_Pow:
                terms.append(self._powers(base.exp * sympy.log(base.base)))
            else:
                inside.append(base**-1 if base in self._small else base)
        inside = [base for base in inside if not isinstance(base, sympy.log)] or inside
        terms += [{sympy.log(sympy.Mul(*inside)): sympy.S.One}] if inside else []
        return self._sum(terms) if terms else {}


def _product(powers: Powers) -> sympy.Expr:
    return sympy.Mul(*(base ** sympy.expand(power) for base, power in powers.items()))
