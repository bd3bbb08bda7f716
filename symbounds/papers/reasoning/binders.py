"""The normal form of sums, means, integrals and suprema: what does not vary moves outside."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from symbounds.papers.reading.expressions import INFINITY, ONE, Entangled, Expr, make, minus, number
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning import polynomials as polys
from symbounds.papers.reasoning.dependence import is_given_the_past
from symbounds.papers.reasoning.polynomials import Monomial, Poly
from symbounds.papers.reasoning.signs import is_nonnegative

if TYPE_CHECKING:
    from symbounds.papers.reasoning.algebra import Algebra

_FEW = 12


def linear(algebra: Algebra, binder: Expr, body: Poly) -> Poly:
    if (terms_written := _written_out(binder, polys.to_expr(body))) is not None:
        return algebra.normal(terms_written)
    binder = replace(binder, args=(algebra.tidy_part(binder.args[0]), polys.to_expr(body)))
    terms = []
    for monomial, weight in body.items():
        steady = {p for p in monomial.powers if algebra.dependence.is_steady(p[0], binder)}
        _take_as_steady(algebra, (base for base, _ in steady), binder)
        rest = Monomial(monomial.powers - steady, monomial.word)
        terms.append(
            algebra.times({Monomial(frozenset(steady)): weight}, _over(algebra, binder, rest))
        )
    return polys.added(terms)


def _written_out(binder: Expr, body: Expr) -> Expr | None:
    """A sum of a few terms, as that many terms."""
    domain = binder.args[0]
    if (
        binder.op != "sum"
        or domain.op != "range"
        or not all(end.text.isdigit() for end in domain.args)
    ):
        return None
    low, high = (int(end.text) for end in domain.args)
    if not 0 <= high - low < _FEW:
        return None
    try:
        return make(
            "+", 0, *(body.substitute({binder.bound: number(i)}) for i in range(low, high + 1))
        )
    except Entangled:
        return None


def _over(algebra: Algebra, binder: Expr, body: Monomial) -> Poly:
    steady = not body.powers and all(algebra.dependence.is_steady(w, binder) for w in body.word)
    if steady and (size := measure(algebra, binder)) is not None:
        _take_as_steady(algebra, body.word, binder)
        return algebra.times(algebra.normal(size), polys.tensor(*body.word))
    of_mean = binder.op == body.expr.op == "mean" and not binder.args[0].text
    if of_mean and is_given_the_past(body.expr.args[0].text):
        return algebra.normal(replace(binder, args=(binder.args[0], body.expr.args[1])))
    sums = [base for base, n in body.powers if base.op == "sum" and n == 1]
    sums += [letter for letter in body.word if letter.op == "sum" and len(body.word) == 1]
    if len(sums) == 1 and (swapped := _swapped(algebra, binder, sums[0], body)) is not None:
        return algebra.normal(swapped)
    return algebra._atom(replace(binder, args=(binder.args[0], body.expr)))


def _swapped(algebra: Algebra, outer: Expr, inner: Expr, body: Monomial) -> Expr | None:
    """Sums go outside means and integrals, and two sums in the order of their ranges."""
    domain = inner.args[0]
    rest = Monomial(body.powers - {(inner, 1)}, tuple(w for w in body.word if w != inner)).expr
    if not inner.bound or domain.op == "such" or not algebra.dependence.is_apart(domain, outer):
        return None
    if outer.op == "sum" and outer.args[0].key <= domain.key:
        return None
    try:
        inner = inner.avoiding(rest.letters | outer.args[0].letters | {outer.bound})
    except Entangled:
        return None
    ends = [part for end in domain.args for part in end.quantities() if part != INFINITY]
    for end in ends if outer.op == "mean" else ():
        if algebra.dependence.is_random(end):
            return None
        # A set of mistakes, a count of pulls or a stopping time is.
        if domain.op == "in" or not end.is_letter or end.text == "tau":
            algebra.grant(f"{show(end)} is not random")
    if INFINITY in domain.args:
        algebra.grant("the series converges absolutely")
    moved = replace(outer, args=(outer.args[0], make("*", inner.args[1], rest)))
    return replace(inner, args=(domain, moved))


def measure(algebra: Algebra, binder: Expr) -> Expr | None:
    """What a sum, mean or integral of 1 comes to, if that is known."""
    domain = binder.args[0]
    if binder.op == "mean":
        return ONE
    if binder.op == "sum" and domain.op == "in":
        return make("size", domain.args[0])
    if domain.op != "range" or any(INFINITY in end.walk() for end in domain.args):
        return None
    low, high = domain.args
    needs = of_limits(algebra, domain) if binder.op == "sum" else [make(">=", high, low)]
    for need in needs:
        algebra.require(need.op, *need.args)
    return algebra.tidy(make("+", minus(high, low), int(binder.op == "sum")))


def of_limits(algebra: Algebra, *domains: Expr) -> tuple[Expr, ...]:
    """What counting the terms of sums needs: whole limits, and a number of terms not below 0.

    Only a name is presumed to be a count, so 1..n needs nothing, unlike 3..n and 1..n/2.
    """
    needs = []
    for domain in domains:
        ends = [end for end in domain.args if INFINITY not in end.walk()]
        needs += [make("integer", end) for end in ends if not _is_whole(end)]
        if len(ends) == 2:
            before = algebra.tidy(minus(ends[0], 1))
            if any(weight < 0 for weight in algebra.normal(minus(ends[1], before)).values()):
                needs.append(make(">=", ends[1], before))
    return tuple(dict.fromkeys(needs))


def _is_whole(limit: Expr) -> bool:
    if limit.value is not None:
        return limit.value.denominator == 1
    if limit.op in ("+", "neg", "*", "times", "min", "max") or (
        limit.op == "^" and all(part.op != "neg" for part in limit.args[1].operands())
    ):
        return all(map(_is_whole, limit.args))
    return limit.op in ("floor", "ceil") or not limit.is_arithmetic


def equal_factors(algebra: Algebra, product: Expr) -> Expr | None:
    """How many there are, if the index occurs in none."""
    dependence = algebra.dependence  # A power is defined for fewer bases than the product is.
    if dependence.assuming and product.bound and dependence.is_apart(product.args[1], product):
        return measure(algebra, replace(product, op="sum"))
    return None


def extreme(algebra: Algebra, binder: Expr) -> Poly:
    body = algebra.normal(binder.args[1])
    binder = replace(binder, args=(algebra.tidy_part(binder.args[0]), polys.to_expr(body)))
    fixed = {m: w for m, w in body.items() if algebra.dependence.is_steady(m.expr, binder)}
    body = {monomial: weight for monomial, weight in body.items() if monomial not in fixed}
    _take_as_steady(algebra, (monomial.expr for monomial in fixed), binder)
    if not body:
        return fixed
    common = [p for p in polys.common_powers(body) if algebra.dependence.is_steady(p[0], binder)]
    _take_as_steady(algebra, (base for base, _ in common), binder)
    for base, exponent in common:
        if exponent % 2 and not is_nonnegative(base):
            algebra.require(">", base, 0)
    weight = max(map(abs, body.values()))
    if all(own < 0 for own in body.values()):
        weight, binder = -weight, replace(binder, op={"sup": "inf", "inf": "sup"}[binder.op])
    rest = polys.scaled(body, 1 / weight, [(base, -exponent) for base, exponent in common])
    atom = polys.scalar(replace(binder, args=(binder.args[0], polys.to_expr(rest))))
    return polys.added([fixed, polys.scaled(atom, weight, common)])


def moved_inside(
    algebra: Algebra, before: tuple[Expr, ...], binder: Expr, after: tuple[Expr, ...]
) -> Expr | None:
    others = before + after
    try:
        binder = binder.avoiding(frozenset().union(*(other.letters for other in others)))
    except Entangled:
        return None
    if not all(algebra.dependence.is_steady(other, binder) for other in others):
        return None
    _take_as_steady(algebra, others, binder)
    return replace(binder, args=(binder.args[0], make("*", *before, binder.args[1], *after)))


def _take_as_steady(algebra: Algebra, exprs: Iterable[Expr], binder: Expr) -> None:
    for expr in exprs:
        for text in algebra.dependence.provisos(expr, binder):
            algebra.grant(text)
