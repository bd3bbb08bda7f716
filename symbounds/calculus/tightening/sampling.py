"""Values of bounds at points that meet their hypotheses. These floats only ever propose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray

from symbounds.reductions.opaque import Inert, Opaque, Whole

Floats = NDArray[np.float64]
_DRAWS, _KEPT = 30_000, 600
_USUAL = "0 -1 1/1000 1/100 1/20 1/10 1/4 1/2 9/10 1 2 3 10 100 1000 100000 10000000 1000000000"
# Stands for how rich a class is, in the made-up values of covering numbers and their like.
_RICHNESS = sympy.Dummy("richness")


def _modelled(formula: sympy.Basic) -> sympy.Basic:
    """`formula` with a made-up value for each opaque quantity, which falls where that does."""
    if isinstance(formula, Opaque) and formula.non_increasing_in:
        scales = (_modelled(formula.args[i]) for i in formula.non_increasing_in)
        return sympy.Mul(*(1 + 1 / scale for scale in scales)) ** _RICHNESS
    if isinstance(formula, Inert):
        return 4**_RICHNESS
    if not formula.has(Inert):
        return formula
    return formula.func(*map(_modelled, formula.args), evaluate=False)


def compiled(formula: sympy.Basic, symbols: Sequence[sympy.Symbol]) -> Callable[..., Floats]:
    """A function of floats or arrays, which is NaN wherever it cannot be computed."""
    try:
        function = sympy.lambdify(symbols, formula, ["scipy", "numpy"], docstring_limit=0)
    except (NotImplementedError, TypeError):
        return lambda *_: np.array(np.nan)

    def values(*arguments: Any) -> Floats:
        with np.errstate(all="ignore"):
            try:
                return np.asarray(function(*arguments), dtype=float)
            except (ArithmeticError, NameError, TypeError):
                return np.array(np.nan)

    return values


@dataclass(frozen=True, eq=False)
class Points:
    """Some values for each symbol, one a point."""

    columns: dict[sympy.Symbol, Floats]

    def __len__(self) -> int:
        return len(self.columns[_RICHNESS])

    def where(self, kept: Any) -> Points:
        return Points({symbol: column[kept] for symbol, column in self.columns.items()})

    def function(
        self, formula: sympy.Basic, free: Sequence[sympy.Symbol] = ()
    ) -> Callable[..., Floats]:
        """Takes values for the `free` symbols, and gives the formula's value at each point."""
        values = compiled(_modelled(formula), [*free, *self.columns])
        return lambda *chosen: values(*chosen, *self.columns.values()) + np.zeros(len(self))

    def values(self, formula: sympy.Basic) -> Floats:
        return self.function(formula)()

    def exactly(self, index: int) -> dict[sympy.Symbol, sympy.Rational]:
        return {
            symbol: sympy.Rational(float(column[index])).limit_denominator(10**6)
            for symbol, column in self.columns.items()
        }


@lru_cache(maxsize=256)
def points(given: tuple[sympy.Basic, ...], formula: sympy.Basic) -> Points:
    """Points for the symbols of `formula`, at round numbers and at the ends of their ranges."""
    numeric = [g for g in given if isinstance(g, sympy.Rel | Whole) and not g.has(Inert)]
    random, columns = np.random.default_rng(0), {}
    for symbol in sorted(sympy.Tuple(formula, *numeric).free_symbols, key=str):
        own = [g for g in numeric if g.free_symbols == {symbol}]
        ends = sorted({float(side) for g in own for side in g.args if side.is_number})
        usual = [float(sympy.Rational(number)) for number in _USUAL.split()]
        pool = np.array([*usual, *ends * 2, *([np.mean(ends)] if ends else [])])
        pool = _meeting(Points({symbol: pool, _RICHNESS: pool}), own).columns[symbol]
        columns[symbol] = random.choice(pool if len(pool) else [np.nan], _DRAWS)
    drawn = Points(columns | {_RICHNESS: random.choice([0.0, 1.0, 5.0], _DRAWS)})
    for definition in (g for g in numeric if isinstance(g, sympy.Eq) and g.lhs.is_Symbol):
        drawn.columns[definition.lhs] = drawn.values(definition.rhs)
    return _meeting(drawn, numeric).where(slice(_KEPT))


def _meeting(drawn: Points, conditions: Sequence[sympy.Basic]) -> Points:
    for condition in conditions:
        if isinstance(condition, Whole):
            drawn = drawn.where(drawn.values(condition.args[0]) % 1 == 0)
        else:
            drawn = drawn.where(drawn.values(condition) == 1)
    return drawn


def agree(first: sympy.Expr, second: sympy.Expr, given: Sequence[sympy.Basic]) -> bool:
    """Whether two bounds seem to be one, written in two ways."""
    if first == second:
        return True
    if first.atoms(Opaque) != second.atoms(Opaque) or first.free_symbols != second.free_symbols:
        return False
    sample = points(tuple(given), sympy.Tuple(*sorted(second.free_symbols, key=str)))
    a, b = sample.values(first), sample.values(second)
    known = np.isfinite(a) & np.isfinite(b)
    return bool(known.any() and np.allclose(a[known], b[known], rtol=1e-9, atol=1e-200))
