"""What it takes for a definition to be used within the range that it was stated for."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from symbounds.papers.reading.expressions import INFINITY, Entangled, Expr, minus
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.algebra import Proviso
from symbounds.papers.reasoning.problems import Given

_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TESTS |= {"=": operator.eq, "!=": operator.ne}
_RING = ("+", "neg", "*")


class OutOfRange(Entangled):
    """A definition would be used outside its range, or where that cannot be told."""


@dataclass(frozen=True)
class Within(Proviso):
    """A definition's range, at one use of the definition."""

    @staticmethod
    def all_of(conditions: Iterable[Expr]) -> tuple[Proviso, ...]:
        return tuple(Within(show(condition), condition) for condition in conditions)


def still_open(conditions: Iterable[Expr]) -> list[Expr]:
    """Those that do not evidently hold. Raises OutOfRange if one evidently fails."""
    truths = {condition: _truth(condition) for condition in conditions}
    if False in truths.values():
        raise OutOfRange
    return [condition for condition, truth in truths.items() if truth is None]


def throughout(conditions: Iterable[Expr], binder: Expr) -> list[Expr]:
    """What makes them hold at every point of a binder's domain. Raises OutOfRange."""
    domain, found = binder.args[0], []
    running = {binder.bound} if binder.bound else domain.sealed
    for condition in conditions:
        if binder.op == "mean" or condition.letters.isdisjoint(running):
            found.append(condition)
        elif domain.op == "range" and binder.op != "integral" and condition.op == "integer":
            continue
        elif domain.op == "range":
            found.append(_at_the_worse_end(condition, binder))
        elif not (condition in domain.args or (binder.op == "sum" and _is_bare(condition, domain))):
            raise OutOfRange
    return still_open(found)


def beyond(provisos: Iterable[Proviso], binder: Expr) -> tuple[Proviso, ...]:
    """The provisos of a proof under a binder, as they read outside it. Raises OutOfRange."""
    found: list[Proviso] = []
    for proviso in provisos:
        if isinstance(proviso, Within) and proviso.relation:
            found += Within.all_of(throughout([proviso.relation], binder))
        else:
            found.append(proviso)
    return tuple(found)


def of_its_index(given: Given) -> list[Expr]:
    """The range of `a_i <= 1 for i <= n`, which goes without saying where that is used at i."""
    bare = {part.text for part in given.relation.operands() if part.is_letter}
    indices = frozenset() if given.is_definition else given.relation.letters - bare
    return [limit for limit in given.within if limit.letters & indices and limit.op != "="]


def _is_bare(condition: Expr, domain: Expr) -> bool:
    """A sum that names no limits runs over the range of its terms."""
    return not (domain.sealed or domain.args) and not any(a.op == "+" for a in condition.args)


def _at_the_worse_end(condition: Expr, binder: Expr) -> Expr:
    if condition.op not in ("<", "<=", ">", ">="):
        raise OutOfRange
    left, right = (_slope(side, binder.bound) for side in condition.args)
    end = binder.args[0].args[(left > right) == (condition.op[0] == "<")]
    if INFINITY in end.walk():
        raise OutOfRange
    return condition.substitute({binder.bound: end})


def _slope(expr: Expr, letter: str) -> Fraction:
    if letter not in expr.letters or expr.is_letter:
        return Fraction(letter in expr.letters)
    if expr.op in ("+", "neg"):
        total = sum((_slope(arg, letter) for arg in expr.args), Fraction())
        return total if expr.op == "+" else -total
    if expr.op == "*" and len(expr.args) == 2 and (factor := expr.args[0].value) is not None:
        return factor * _slope(expr.args[1], letter)
    raise OutOfRange


def _truth(condition: Expr) -> bool | None:
    values = [evident_value(arg) for arg in condition.args]
    if condition.op == "integer":
        if values[0] is not None:
            return values[0].denominator == 1
        parts = condition.args[0].walk()  # Letters in such a place are taken to be whole too.
        return all(p.op in (*_RING, "name") or p.text.isdigit() for p in parts) or None
    left, right = condition.args
    gap = evident_value(minus(left, right))
    return None if gap is None else bool(_TESTS[condition.op](gap, 0))


def evident_value(expr: Expr) -> Fraction | None:
    """That of a sum in which all but numbers cancel."""
    weights: dict[Expr | None, Fraction] = {None: Fraction()}
    waiting = [(expr, 1)]
    for part, sign in waiting:
        if part.op in ("+", "neg"):
            waiting += [(arg, sign if part.op == "+" else -sign) for arg in part.args]
        elif part.value is not None:
            weights[None] += sign * part.value
        else:
            weights[part] = weights.get(part, Fraction()) + sign
    total = weights.pop(None)
    return None if any(weights.values()) else total
