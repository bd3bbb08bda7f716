"""Steps on integrals: the fundamental theorem, comparison, and quadrature as a last resort."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import sympy
from sympy import oo

from symbounds.calculus.formulas.printing import text
from symbounds.calculus.inference.steps import Appeal, Assumption, Fact, Inference
from symbounds.errors import InputError
from symbounds.reductions.expansion import existence
from symbounds.reductions.integrals import Integral, slope
from symbounds.reductions.opaque import Inert, is_free, relation

if TYPE_CHECKING:
    from symbounds.calculus.inference.scope import Reasons, Scope, Work

_DIGITS = 20


def integrate(
    scope: Scope, integral: Integral, *pieces: Any, tail: Any = None, by: Reasons = ()
) -> Fact:
    """Evaluate an integral by antiderivatives: `pieces` is F, or F, break, G, break, H, ...

    On a piece with an infinite end, |F| must be at most `tail` over the distance from the other
    end. Facts in `by` may suppose that the variable is in a piece, as `t > low` or `t < high`.
    """
    if not isinstance(integral, Integral) or len(pieces) % 2 == 0:
        raise InputError("give an integral, then antiderivatives with a break between each two")
    integrand, t, low, high = integral.args
    pieces = tuple(sympy.sympify(piece, strict=True) for piece in pieces)
    ends, value = [low, *pieces[1::2], high], sympy.S.Zero
    if tail is not None:
        tail = sympy.sympify(tail, strict=True)
    work = _start(scope, t, by, [*ends, *([] if tail is None else [tail])])
    for function, a, b in zip(pieces[::2], ends[:-1], ends[1:], strict=True):
        if a == oo or b == -oo or (a, b) == (-oo, oo):
            raise InputError(f"the piece from {a} to {b} needs a finite end, and its ends in order")
        derivative = slope(function, t)
        defined = [relation(f, "=", f) for f in (function, derivative)]
        closed = _on(scope, work, by, _between(t, a, b, "="))
        closed.require("the antiderivative's smoothness", *defined)
        inside = _on(scope, work, by, _between(t, a, b, ""), _between(t, a, b, "="))
        inside.require("the antiderivative's slope", relation(derivative, "=", integrand))
        if a == -oo or b == oo:
            if tail is None:
                raise InputError("an infinite end needs `tail`, to show that F tends to 0 there")
            end, distance = (a, t - a) if b == oo else (b, b - t)
            work.require("the end of the range", *existence(end))
            inside.require("the limit", relation(_size(function) * distance, "<=", tail))
        else:
            work.require("the order of the ends", relation(a, "<=", b))
        for end, sign in ((b, 1), (a, -1)):
            value += 0 if end in (oo, -oo) else sign * work.rewrite({t: end}, function)[0]
    return scope._finish("integrate", work, relation(integral, "=", value))


def compare_integrals(scope: Scope, small: Integral, large: Integral, by: Reasons = ()) -> Fact:
    """|small| <= large, if `large` covers its range with an integrand at least as large in size."""
    if not (isinstance(small, Integral) and isinstance(large, Integral)):
        raise InputError("compare two integrals")
    (f, t, a, b), (g, other, c, d) = small.args, large.args
    if t != other:
        raise InputError(f"the integrals are over different variables, {t} and {other}")
    work = _start(scope, t, by, [a, b, c, d])
    for left, right in ((c, a), (a, b), (b, d)):
        if left == -oo or right == oo:
            continue
        if left == oo or right == -oo:
            raise InputError(f"the range of {text(small)} is not within that of {text(large)}")
        work.require("the order of the ends", relation(left, "<=", right))
    for (low, high), goal in (
        ((a, b), relation(_size(f), "<=", g)),
        ((c, d), relation(g, ">=", 0)),
    ):
        inside = _on(scope, work, by, _between(t, low, high, ""), _between(t, low, high, "="))
        inside.require("the integrands", goal)
    bound = relation(_size(small), "<=", large)
    return scope._finish("compare the integrands", work, bound)


def _size(formula: sympy.Expr) -> sympy.Expr:
    return sympy.Abs(formula, evaluate=False)  # SymPy's own would take the symbols to be complex


def _start(scope: Scope, t: sympy.Symbol, by: Reasons, fixed: Sequence[sympy.Expr]) -> Work:
    work = scope._start(scope._usable(by))
    condition = [] if work.condition is None else [work.condition]
    if any(is_free(t, formula) for formula in (*scope.hypotheses, *condition, *fixed)):
        raise InputError(f"{t} is already in use; integrate over another symbol")
    return work


def _between(t: sympy.Symbol, low: Any, high: Any, closed: str) -> list[sympy.Rel]:
    sides = ((">", low, -oo), ("<", high, oo))
    return [relation(t, sign + closed, end) for sign, end, far in sides if end != far]


def _on(
    scope: Scope, work: Work, by: Reasons, where: list[sympy.Rel], so: Sequence[sympy.Rel] = ()
) -> Work:
    """Work under more hypotheses, whose obligations join those of `work`."""
    inner = scope.suppose(*where, *so)
    return work.joined(inner._start(inner._usable(by)))


def quadrature(integral: Integral, value: Any, /, **at: Any) -> Appeal:
    """The assumption that an integral has a value. It quotes mpmath's quadrature at one point."""
    import mpmath

    point = {sympy.Symbol(name): sympy.sympify(v, strict=True) for name, v in at.items()}
    integrand, t, *numbers = (
        sympy.sympify(part, strict=True).xreplace(point) for part in (*integral.args, value)
    )
    unknown = (integrand.free_symbols - {t}) | sympy.Tuple(*numbers).free_symbols
    if unknown or sympy.Tuple(integrand, *numbers).has(Inert):
        raise InputError(f"quadrature of {text(integral)} needs a number for everything but {t}")
    with mpmath.workdps(2 * _DIGITS):
        low, high, claimed = (mpmath.mpf(sympy.lambdify((), x, "mpmath")()) for x in numbers)
        ends = [low, *([0] if low < 0 < high else []), high]
        found = mpmath.quad(sympy.lambdify(t, integrand, "mpmath"), ends)
        shown = [mpmath.nstr(number, _DIGITS) for number in (found, claimed)]
        if not mpmath.almosteq(found, claimed, mpmath.mpf(10) ** -(_DIGITS // 2)):
            raise InputError(f"quadrature gives {shown[0]} for {text(integral)}, not {shown[1]}")
    where = " at " + ", ".join(f"{name} = {v}" for name, v in at.items()) if at else ""
    words = (
        f"{text(integral)} = {text(value)}. Not proved: mpmath's quadrature gives {shown[0]}"
        f"{where}, against {shown[1]}."
    )
    return Appeal(Assumption("quadrature", words), Inference([relation(integral, "=", value)]), ())
