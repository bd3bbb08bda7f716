"""Gathers the textbook facts about a step, and has those on means, sums and suprema.

Each is a relation between quantities that the step or its hypotheses already mention.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from symbounds.papers.reading.expressions import (
    INFINITY,
    LINEAR,
    ONE,
    Entangled,
    Expr,
    make,
    minus,
    name,
)
from symbounds.papers.reading.wording import domain_text, show
from symbounds.papers.reasoning import chances, norms
from symbounds.papers.reasoning import polynomials as polys
from symbounds.papers.reasoning.algebra import Algebra, is_a_norm
from symbounds.papers.reasoning.binders import of_limits
from symbounds.papers.reasoning.comparing import range_of
from symbounds.papers.reasoning.dependence import is_conditional
from symbounds.papers.reasoning.problems import Fact
from symbounds.papers.reasoning.ranges import still_open
from symbounds.papers.reasoning.rewriting import matches
from symbounds.papers.reasoning.signs import is_nonnegative

_MOST = 8  # quantities of one kind that are compared with each other


def signs(quantity: Expr, every: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    if quantity.op == "size" and quantity.args[0] in every:  # These bars count nothing.
        yield Fact(make("=", quantity, make("abs", quantity.args[0])))
    is_modulus = quantity.op == "norm" and algebra.shape(quantity.args[0]) == "vector"
    if algebra.shape(quantity) == "scalar" and (is_nonnegative(quantity) or is_modulus):
        yield Fact(make(">=", quantity, 0))
    if quantity.op in ("probability", "indicator"):
        yield Fact(make("<=", quantity, 1))
    if quantity.op == "indicator":
        yield Fact(make("integer", quantity))


def about(own: Sequence[Expr], others: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    """Facts about the quantities of a step (`own`) and of its hypotheses."""
    every = list(dict.fromkeys([*own, *others]))
    true_norms = [q for q in every if q.op == "norm" and is_a_norm(q.text)]
    yield from norms.about(true_norms[:_MOST], algebra)
    for extreme in [q for q in every if q.op in ("sup", "inf")][:_MOST]:
        with suppress(Entangled):
            yield from _of_extreme(extreme, own)
    with suppress(Entangled):
        yield from _between_squares([q for q in own if q.op in LINEAR][:_MOST], algebra)
    for quantity in own:
        with suppress(Entangled):
            if quantity.op == "mean":
                yield from _of_mean(quantity, algebra)
                yield from _named_means(quantity, others)
            elif quantity.op == "sum":
                yield from _of_sum(quantity, every, algebra)
                yield from _against_ones(quantity, own, algebra)
                yield from _in_two(quantity, own, algebra)
                yield from _above_a_term(quantity, own)
            yield from chances.about(quantity, own, algebra)
            yield from _against_largest(quantity)
        if quantity.op in LINEAR and quantity.args[1].op == "abs" and quantity.op != "integral":
            inner = replace(quantity, args=(quantity.args[0], quantity.args[1].args[0]))
            yield Fact(make("<=", make("abs", inner), quantity), "the triangle inequality")


def _of_mean(mean: Expr, algebra: Algebra) -> Iterator[Fact]:
    domain, body = mean.args
    if algebra.shape(body) != "scalar":
        return
    title = "Jensen's inequality"
    square = make(
        "mean", domain, make("^", body.args[0], 2) if body.op == "abs" else make("^", body, 2)
    )
    if body.op != "sqrt":
        yield Fact(make("<=", make("^", mean, 2), square), title)
    if body.op in ("sqrt", "log", "exp"):
        outside = make(body.op, make("mean", domain, body.args[0]))
        yield Fact(make(">=" if body.op == "exp" else "<=", mean, outside), title)


def _named_means(mean: Expr, others: Sequence[Expr]) -> Iterator[Fact]:
    """A paper may say what a mean is over in one place, and not in the next."""
    for other in others:
        if other.op == "mean" and other.args[1] == mean.args[1] and other != mean:
            domains = sorted(each.args[0].text for each in (mean, other))
            if not domains[0] and not is_conditional(domains[1]):
                yield Fact(make("=", mean, other), "", f"E is the mean over {domains[1]}")


def _between_squares(totals: list[Expr], algebra: Algebra) -> Iterator[Fact]:
    squares = [
        total
        for total in totals
        if total.args[1].op == "^" and total.args[1].args[1].value == 2 and total.op != "integral"
    ]
    for first, second in combinations(squares, 2):
        alike = (first.op, first.args[0]) == (second.op, second.args[0])
        if alike and algebra.shape(first) == algebra.shape(second) == "scalar":
            if first.bound != second.bound and first.bound in second.letters:
                continue
            a, b = first.args[1].args[0], second.binding(first.bound).args[1].args[0]
            for body in (make("*", a, b), make("*", make("abs", a), make("abs", b))):
                mixed = replace(first, args=(first.args[0], body))
                yield from _cauchy_schwarz(mixed, make("*", first, second))


def _against_ones(total: Expr, own: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    """(Σ a)² <= n Σ a², if the step has both sums."""
    domain, body = total.args
    if domain.op != "range" or domain.args[0] != ONE or INFINITY in domain.walk():
        return
    square = body.args[0] if body.op == "sqrt" else make("^", body, 2)
    square = make("^", body.args[0], 2) if body.op == "abs" else square
    squares = algebra.tidy(replace(total, args=(domain, square)))
    if algebra.shape(total) == "scalar" and squares in own:
        bound = make("*", domain.args[1], squares)
        yield from _cauchy_schwarz(total, bound)


def _cauchy_schwarz(mixed: Expr, bound: Expr) -> Iterator[Fact]:
    yield Fact(make("<=", make("^", mixed, 2), bound), "Cauchy-Schwarz")
    yield Fact(make("<=", make("abs", mixed), make("sqrt", bound)), "Cauchy-Schwarz")


def _against_largest(quantity: Expr) -> Iterator[Fact]:
    """The largest of terms that are not negative is at most their sum, and so in the mean."""
    top = quantity.args[1] if quantity.op == "mean" else quantity
    if top.op == "sup" and top.bound and is_nonnegative(top.args[1]):
        domain, body = top.args
        is_counted = domain.op == "in" or (domain.op != "such" and top.bound in tuple("ijk"))
        if is_counted and (top is quantity or top.bound not in quantity.args[0].letters):
            term = body if top is quantity else replace(quantity, args=(quantity.args[0], body))
            total = replace(top, op="sum", args=(domain, term))
            yield Fact(make("<=", quantity, total), "a maximum is at most the sum")


def _above_a_term(total: Expr, own: Sequence[Expr]) -> Iterator[Fact]:
    """A sum of terms that are not negative is at least each that the step names."""
    if not total.bound or not is_nonnegative(body := total.args[1]):
        return
    indexed = {part.text for part in body.operands() if part.args == (name(total.bound),)}
    named = (part for part in own if part.op == "name" and part.text in indexed)
    for point in list(dict.fromkeys(part.args[0] for part in named))[:3]:
        term = body.substitute({total.bound: point})
        if _may_lie_in(point, total):
            yield Fact(make(">=", total, term), "", in_range(point, total))


def _in_two(total: Expr, own: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    """A sum is that up to some index, and that from the next."""
    domain = total.args[0]
    for first in (q for q in own if q.op == "sum" and q.args[0].op == domain.op == "range"):
        low, middle = first.args[0].args
        if first != total and low == domain.args[0] and INFINITY not in middle.walk():
            head, tail = (
                make("range", low, middle),
                make("range", make("+", middle, 1), domain.args[1]),
            )
            parts = [replace(total, args=(part, total.args[1])) for part in (head, tail)]
            if parts[0] == first and parts[1] in own:
                needs = of_limits(algebra, head, tail)
                yield Fact(make("=", total, make("+", *parts)), "splitting a sum", needs=needs)


def _of_sum(total: Expr, every: list[Expr], algebra: Algebra) -> Iterator[Fact]:
    """A sum is the sum over a range beside its own, but for a few terms."""
    domain, body = total.args
    if domain.op != "range" or not total.bound:
        return
    ranges = {q.args[0]: None for q in every if q.op == "sum" and q.args[0].op == "range"}
    shifted = any(part.op == "+" and total.bound in part.letters for part in _scripts(body))
    for other in list(ranges)[:_MOST]:
        for shift in (0, 1, -1) if shifted else (0,):
            moved = (
                body.substitute({total.bound: make("+", name(total.bound), -shift)})
                if shift
                else body
            )
            low, high = (make("+", end, shift) for end in domain.args)
            gaps = [
                algebra.normal(minus(a, b))
                for a, b in ((other.args[0], low), (high, other.args[1]))
            ]
            if not all(set(gap) <= {polys.UNIT} for gap in gaps) or not (shift or any(gaps)):
                continue
            before, after = (gap.get(polys.UNIT, 0) for gap in gaps)
            if {before, after} <= {-1, 0, 1}:
                ends = [
                    (before, low if before > 0 else other.args[0]),
                    (after, high if after > 0 else other.args[1]),
                ]
                extra = [
                    make("*", int(n), moved.substitute({total.bound: at})) for n, at in ends if n
                ]
                rest = replace(total, args=(other, moved))
                relation = make("=", total, make("+", rest, 0, *extra))
                needs = of_limits(algebra, domain, other)
                yield Fact(relation, "splitting off terms of a sum", needs=needs)


def _scripts(expr: Expr) -> Iterator[Expr]:
    return (arg for part in expr.walk() if part.op in ("name", "call") for arg in part.args)


def _of_extreme(extreme: Expr, own: Sequence[Expr]) -> Iterator[Fact]:
    """A supremum is at least the value at each point that the step names."""
    letter, (domain, body) = extreme.bound, extreme.args
    if not letter:
        return
    points = {
        part: None
        for quantity in own
        for part in quantity.walk()
        if part.op == "name"
        and part.text.split("_")[0] == letter
        and (letter in quantity.letters or not part.is_letter or part.text != letter)
    }
    for pattern in (part for part in body.quantities() if part.op in ("call", "name")):
        for quantity in own if pattern.args and extreme in own else ():
            values: dict[str, Expr] = {}
            if matches(pattern, quantity, frozenset([letter]), values) and values:
                points[values[letter]] = None
    for point in list(points)[:3]:
        value = body.substitute({letter: point}) if point != name(letter) else body
        bound = make(">=" if extreme.op == "sup" else "<=", extreme, value)
        certain = not domain.args and point == name(letter)
        if _may_lie_in(point, extreme):
            yield Fact(bound, "", "" if certain else in_range(point, extreme))


def _may_lie_in(point: Expr, binder: Expr) -> bool:
    try:
        still_open(limit.substitute({binder.bound: point}) for limit in range_of(binder))
    except Entangled:
        return False
    return True


def in_range(point: Expr, binder: Expr) -> str:
    return f"{show(point)} is in the range of {domain_text(binder)}"
