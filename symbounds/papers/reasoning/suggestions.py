"""The conditions that authors leave unsaid: that sizes are positive, and terms are defined."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from symbounds.papers.reading.expressions import Expr, make
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.problems import Given
from symbounds.papers.verdicts import Hypothesis

_COUNTS = ("n", "m", "d", "k", "N", "T", "K")
_SMALL = ("epsilon", "delta")


def suggested(relation: Expr) -> Given:
    return Given(relation, Hypothesis(show(relation), "suggested"))


def usual_ranges(quantities: Iterable[Expr], avoided: frozenset[str]) -> Iterator[Given]:
    for quantity in quantities:
        if quantity.op == "size":
            yield suggested(make(">=", quantity, 1))
        elif quantity.stem not in avoided and quantity.key not in avoided:
            if quantity.is_letter and quantity.text in _COUNTS:
                yield suggested(make(">=", quantity, 1))
            elif quantity.is_letter and quantity.text in _SMALL:
                yield suggested(make("<=", quantity, 1))
            yield suggested(make(">", quantity, 0))


def where_defined(expr: Expr) -> Iterator[Given]:
    """Conditions under which the arithmetic of `expr` has a value."""
    if not expr.is_arithmetic:
        return
    for arg in expr.args:
        yield from where_defined(arg)
    operand = expr.args[-1 if expr.op == "/" else 0] if expr.args else expr
    if not any(operand.quantities()):
        return
    exponent = expr.args[1].value if expr.op == "^" else None
    whole = exponent is not None and exponent.denominator == 1
    if expr.op == "/" or (whole and (exponent or 0) < 0):
        yield suggested(make("!=", operand, 0))
        if operand.op == "call":
            yield suggested(make(">", operand, 0))
    elif expr.op == "sqrt":
        yield suggested(make(">=", operand, 0))
    elif expr.op in ("log", "log2", "log10") or (expr.op == "^" and not whole):
        yield suggested(make(">", operand, 0))
    elif expr.op in ("factorial", "binomial"):
        for part in expr.quantities():
            yield suggested(make("integer", part))
