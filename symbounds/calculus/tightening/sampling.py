"""Values of bounds at points that meet their hypotheses. These floats only ever propose."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from operator import itemgetter
from typing import Any, cast

import numpy as np
import sympy
from numpy.typing import NDArray

from symbounds.reductions.opaque import Inert, Opaque, Whole

Floats = NDArray[np.float64]
Columns = dict[sympy.Symbol, Floats]
Evaluator = Callable[[Sequence[Any]], Any]
_DRAWS, _KEPT = 30_000, 400
_USUAL = "0 -1 1/1000 1/100 1/20 1/10 1/4 1/2 9/10 1 2 3 10 100 1000 100000 10000000 1000000000"
# Stands for how rich a class is, in the made-up values of covering numbers and their like.
_RICHNESS = sympy.Dummy("richness")
_OPERATIONS: dict[type, Callable[..., Any]] = {
    sympy.Add: lambda *terms: sum(terms),
    sympy.Mul: lambda *factors: math.prod(factors),
    sympy.Min: lambda *values: reduce(np.minimum, values),
    sympy.Max: lambda *values: reduce(np.maximum, values),
    sympy.Pow: np.power,
    sympy.log: np.log,
    sympy.exp: np.exp,
}


@cache
def _operation(kind: Any, arity: int) -> Callable[..., Any]:
    """One function at a time: `lambdify` is slow on a whole bound, which it rebuilds."""
    if kind in _OPERATIONS:
        return _OPERATIONS[kind]
    arguments = sympy.symbols(f"x:{arity}")
    try:
        function = sympy.lambdify(arguments, kind(*arguments), ["scipy", "numpy"])
        with np.errstate(all="ignore"):
            function(*np.ones((arity, 2)))
    except (ArithmeticError, NameError, NotImplementedError, TypeError, ValueError):
        return lambda *_: np.nan
    return cast(Callable[..., Any], function)


def _evaluator(formula: sympy.Basic, free: Sequence[sympy.Symbol], known: Columns) -> Evaluator:
    """An opaque quantity gets a made-up value, which falls where the quantity does."""
    if formula in free:
        return itemgetter(free.index(formula))
    if formula.is_Atom:
        value = np.float64(formula) if formula.is_comparable else known.get(formula, np.nan)
        return lambda _: value
    if isinstance(formula, sympy.log) and _has_wild_power(formula.args[0]):
        powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(formula.args[0]))
        terms = (
            power * sympy.log(sympy.Abs(x, evaluate=False), evaluate=False) for x, power in powers
        )
        return _evaluator(sympy.Add(*terms), free, known)
    if isinstance(formula, Inert):
        falling = formula.non_increasing_in if isinstance(formula, Opaque) else ()
        args, richness = [formula.args[i] for i in falling], known[_RICHNESS]

        def operation(*scales: Any) -> Any:
            return (math.prod(1 + 1 / scale for scale in scales) if scales else 4) ** richness
    else:
        args, operation = list(formula.args), _operation(formula.func, len(formula.args))
    parts = [_evaluator(arg, free, known) for arg in args]
    if formula.has(*free):
        return lambda chosen: operation(*[part(chosen) for part in parts])
    value = operation(*[part(()) for part in parts])
    return lambda _: value


def _has_wild_power(product: sympy.Expr) -> bool:
    """Whether it may overflow where its logarithm does not."""
    return any(f.is_Pow and not f.exp.is_number for f in sympy.Mul.make_args(product))


@np.errstate(all="ignore")
def compiled(
    formula: sympy.Basic, free: Sequence[sympy.Symbol], known: Columns | None = None
) -> Callable[..., Any]:
    """A function of floats or arrays for the `free` symbols. It is NaN where it has no value."""
    evaluate = _evaluator(formula, free, known or {})
    return np.errstate(all="ignore")(lambda *chosen: evaluate(chosen))


@dataclass(frozen=True, eq=False)
class Points:
    """Some values for each symbol, one a point."""

    columns: Columns

    def __len__(self) -> int:
        return len(self.columns[_RICHNESS])

    def where(self, kept: Any) -> Points:
        return Points({symbol: column[kept] for symbol, column in self.columns.items()})

    def function(
        self, formula: sympy.Basic, free: Sequence[sympy.Symbol] = ()
    ) -> Callable[..., Floats]:
        """Takes values for the `free` symbols, and gives the formula's value at each point."""
        values, zeros = compiled(formula, free, self.columns), np.zeros(len(self))
        return lambda *chosen: values(*chosen) + zeros

    def values(self, formula: sympy.Basic) -> Floats:
        return self.function(formula)()


@lru_cache(maxsize=256)
def points(given: tuple[sympy.Basic, ...], formula: sympy.Basic) -> Points:
    """Points for the symbols of `formula`, at round numbers and at the ends of their ranges."""
    numeric = [g for g in given if isinstance(g, sympy.Rel | Whole) and not g.has(Inert)]
    random = np.random.default_rng(0)
    columns: dict[sympy.Symbol, Floats] = {}
    for symbol in sorted(sympy.Tuple(formula, *numeric).free_symbols, key=str):
        own = [g for g in numeric if g.free_symbols == {symbol}]
        ends = sorted({float(side) for g in own for side in g.args if side.is_number})
        usual = [float(sympy.Rational(number)) for number in _USUAL.split()]
        pool = np.array([*usual, *ends * 2, *([np.mean(ends)] if ends else [])])
        pool = _meeting(Points({symbol: pool, _RICHNESS: pool}), own).columns[symbol]
        columns[symbol] = random.choice(pool if len(pool) else np.array([np.nan]), _DRAWS)
    columns[_RICHNESS] = random.choice(np.array([0.0, 1.0, 5.0]), _DRAWS)
    drawn = Points(columns)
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
