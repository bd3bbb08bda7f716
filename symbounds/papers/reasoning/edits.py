"""The relations that a step may have been meant as, had there been one slip in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from symbounds.papers.reading.expressions import BINDERS, ONE, Expr, make, number


def retyped(goal: Expr) -> Iterator[Expr]:
    """With another constant, sign, exponent or last index, at any depth."""
    return _on_one_side(goal, _retyped)


def rescaled(goal: Expr) -> Iterator[Expr]:
    """With a factor of 2 or 4 put back, outside opaque terms."""
    return _on_one_side(goal, partial(_terms_scaled, factors=[number(2), number(4)]), outside=True)


def reshaped(goal: Expr) -> Iterator[Expr]:
    """With a square, a root or a letter of the other side put back."""
    left, right = ({part for part in side.operands() if part.is_letter} for side in goal.args)
    letters = sorted((q for q in left ^ right if q.text in goal.letters), key=lambda q: q.key)
    yield from _on_one_side(goal, _powered, outside=True)
    yield from _on_one_side(goal, partial(_terms_scaled, factors=letters[:3]), outside=True)


def _on_one_side(
    goal: Expr, edit: Callable[[Expr], Iterator[Expr]], outside: bool = False
) -> Iterator[Expr]:
    """The right side first. A left side that is one quantity is what the step is about."""
    for index in (1,) if outside and not goal.args[0].is_arithmetic else (1, 0):
        yield from (_with(goal, index, new) for new in edit(goal.args[index]))


def _retyped(expr: Expr) -> Iterator[Expr]:
    if expr.op == "number" and (value := expr.value):
        values = dict.fromkeys([value - 1, value + 1, value * 2, value / 2, value * 4, value / 4])
        is_whole = value.denominator == 1
        yield from (
            number(new) for new in values if new > 0 and (new.denominator == 1 or not is_whole)
        )
    elif expr.op == "neg":
        yield expr.args[0]
    elif expr.op == "name":
        for script in expr.args if len(expr.args) == 1 else ():
            if script.is_letter and script.text in "nNTK":
                yield replace(expr, args=(make("+", script, ONE),))
            elif script.op == "+" and script.args[1:] == (ONE,):
                yield replace(expr, args=script.args[:1])
        return
    for index, arg in enumerate(expr.args):
        if index == 0 and expr.op in (*BINDERS, "call"):
            continue
        others = list(_retyped(arg))
        if arg.op != "neg" and ((expr.op == "+" and index) or expr.op == "exp"):
            others.append(make("neg", arg))
        if arg.op == "norm" and expr.op != "^":
            others.append(make("^", arg, 2))
        is_base = expr.op == "^" and index == 0
        yield from (_with(expr, index, new) for new in others if not (is_base and new == ONE))


def _terms_scaled(expr: Expr, factors: list[Expr], is_term: bool = True) -> Iterator[Expr]:
    """A term is a side, a summand, or what a root, an exponential or a logarithm is taken of."""
    if is_term and expr.op != "neg" and any(expr.quantities()):
        for factor in factors:
            yield from (_times(factor, expr), _over(expr, factor))
    has_terms = expr.op in ("+", "sqrt", "exp", "log") or (expr.op == "neg" and is_term)
    for index, arg in enumerate(expr.args if expr.is_arithmetic else ()):
        yield from (_with(expr, index, new) for new in _terms_scaled(arg, factors, has_terms))


def _powered(expr: Expr) -> Iterator[Expr]:
    if expr.op == "name":
        yield from (make("^", expr, 2), make("sqrt", expr))
    elif expr.op == "sqrt":
        yield expr.args[0]
    elif expr.is_arithmetic and expr.op != "^":
        for index, arg in enumerate(expr.args):
            yield from (_with(expr, index, new) for new in _powered(arg))


def _times(factor: Expr, expr: Expr) -> Expr:
    if expr.op == "/":
        return make("/", _times(factor, expr.args[0]), expr.args[1])
    if expr.op in ("*", "times"):
        return replace(expr, args=(factor, *expr.args))
    return factor if expr == ONE else make("*", factor, expr)


def _over(expr: Expr, factor: Expr) -> Expr:
    if expr.op == "/":
        return make("/", expr.args[0], _times(factor, expr.args[1]))
    return make("/", expr, factor)


def _with(expr: Expr, index: int, new: Expr) -> Expr:
    """With another operand, and without a 1 that does nothing."""
    args = (*expr.args[:index], new, *expr.args[index + 1 :])
    if new == ONE and (expr.op in ("*", "times") or (expr.op in ("/", "^") and index)):
        args = args[:index] + args[index + 1 :]
        return args[0] if len(args) == 1 else replace(expr, args=args)
    return replace(expr, args=args)
