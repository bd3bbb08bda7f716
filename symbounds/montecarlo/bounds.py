"""The numbers that a result's statement gives, in the edition that is being tested."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import mpmath
import sympy
from scipy.optimize import brentq

from symbounds.calculus.declarations.entries import Entry
from symbounds.calculus.formulas.orders import Order
from symbounds.calculus.formulas.printing import text
from symbounds.calculus.formulas.quantities import Probability, m
from symbounds.calculus.formulas.statements import statement_in
from symbounds.calculus.values.evaluation import (
    Bound,
    OutsideAssumptions,
    parameters_of,
    read_value,
)
from symbounds.errors import InputError
from symbounds.reductions.opaque import Opaque, Whole

_LOGS = (-600, -64, -16, -8, -4, -2, -1, -0.7, 0, 1, 4, 16, 600)  # where a solution is bracketed


@dataclass(frozen=True)
class Statement:
    id: str
    declared: Entry  # as printed
    entry: Entry  # in the edition

    @property
    def order(self) -> Order | None:
        bound = self.entry.states.rhs
        return bound if isinstance(bound, Order) else None

    @property
    def is_upper(self) -> bool:
        """Whether the left side is to be small."""
        if statement_in(self.entry.states) is not None or self.entry.states.rel_op == "==":
            raise InputError(f"{self.entry.name} states no bound; take one from another with of=")
        return bool(self.entry.states.rel_op[0] == "<")

    @property
    def is_whole(self) -> bool:
        """Whether the left side is a count that is to be large."""
        return not self.is_upper and Whole(self.entry.states.lhs) in self._explicit.given

    @cached_property
    def _explicit(self) -> Entry:
        """The entry, with a whole sample size, and with the constant of an order taken as 1."""
        states, given = self.entry.states, self.entry.given
        if states.lhs == m and Whole(m) not in given:
            given = [*given, Whole(m)]
        if self.order is not None:
            states = states.func(states.lhs, self.order.rate, evaluate=False)
        return replace(self.entry, states=states, given=given)

    @cached_property
    def parameters(self) -> dict[str, sympy.Expr]:
        return parameters_of(self._explicit)

    @cached_property
    def names(self) -> set[str]:
        """What may be given a value. Another edition's parameters are among them."""
        opaque = {q.name for q in self.parameters.values() if isinstance(q, Opaque)}
        return {*self.parameters, *parameters_of(self.declared), *opaque}

    def is_chance(self, name: str) -> bool:
        return isinstance(self.parameters.get(name), Probability)

    def value(self, values: Mapping[str, Any]) -> float:
        return float(self._bound(values).value())

    def least_whole(self, values: Mapping[str, Any]) -> int | None:
        return self._bound(values).least_whole()

    def risk(self, values: Mapping[str, Any]) -> float:
        """The chance of failure that the guarantee allows."""
        assert self.entry.guarantees is not None
        bound = self._bound(values)
        bound.require(term := bound.as_term(self.entry.guarantees.rhs))
        return float(bound.value(term=term))

    def solved(self, name: str, target: float, values: Mapping[str, Any]) -> float:
        """The least value of a parameter at which the bound has fallen to `target`."""
        bound = self._bound(values, name)

        def excess(log: float) -> float:
            bound.point[name] = read_value(name, math.exp(log))
            try:
                return float(mpmath.asinh(bound.value() / target - 1))
            except InputError:  # Past the end of a logarithm's domain.
                return -1.0

        # The first crossing, since a formula may rise again beyond its assumptions.
        place = next((i for i, log in enumerate(_LOGS) if excess(log) <= 0), None)
        if place is None:
            raise OutsideAssumptions(f"no {name} makes the bound of {self.entry.name} {target:g}")
        root = math.exp(brentq(excess, _LOGS[place - 1], _LOGS[place]) if place else _LOGS[0])
        self._bound({**values, name: root})
        return root

    def _bound(self, values: Mapping[str, Any], unknown: str | None = None) -> Bound:
        return Bound(self._explicit, self._point(values), unknown)

    def _point(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """A value for each parameter. `N` serves N_1 and N_2, and may depend on the scale."""
        point = {}
        for name, meaning in self.parameters.items():
            family = meaning.name if isinstance(meaning, Opaque) else name
            if (value := values.get(name, values.get(family))) is None:
                continue
            is_function = callable(value) and not isinstance(value, sympy.Basic)
            point[name] = plain(value(self._scale(meaning, values))) if is_function else value
        return point

    def _scale(self, quantity: sympy.Expr, values: Mapping[str, Any]) -> float:
        if not (isinstance(quantity, Opaque) and 0 in quantity.non_increasing_in):
            raise InputError(f"{text(quantity)} has no scale, so give it a number")
        symbols = {n: s for n, s in self.parameters.items() if quantity.args[0].has(s)}
        if missing := sorted(symbols.keys() - values.keys()):
            raise InputError(f"{self.entry.name} needs a value for {', '.join(missing)}")
        exact = {s: sympy.Rational(str(float(values[name]))) for name, s in symbols.items()}
        return float(quantity.args[0].subs(exact))


def plain(value: Any) -> Any:
    """A NumPy number as Python's; anything else as it is."""
    return value.item() if hasattr(value, "dtype") and value.ndim == 0 else value
