"""The sizes of powers and exponentials. Untrusted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from symbounds.kernel.terms import Term, fold, number
from symbounds.notation import to_text
from symbounds.orders import lemmas
from symbounds.orders.facts import Stuck
from symbounds.orders.lemmas import equal, exp, log
from symbounds.orders.scales import UNIT
from symbounds.orders.sums import Size, Split

if TYPE_CHECKING:
    from symbounds.orders.sizes import Sizes

_MOST_FACTORS = 12


def size_of_power(sizes: Sizes, term: Term) -> Size:
    base, exponent = term.args
    natural = exponent.op == "number" and exponent.value.q == 1 and exponent.value >= 0
    found = sizes.size(base) if natural else sizes.signed_size(base)
    if found.sign == ">":
        if sizes.is_fixed(exponent):
            return sizes.power(found, exponent)
        return sizes.same_as(term, exp(exponent * log(base)))
    power = sizes.exponents.normal(exponent).constant if sizes.is_fixed(exponent) else None
    if power is not None and power.q == 1:
        other = None
        if found.sign == "<":
            other = (-1 if power.p % 2 else 1) * (-base) ** power
        elif 0 <= power <= _MOST_FACTORS:
            other = fold("*", [base] * int(power))
        if other is not None:
            same = sizes.step(equal(term, other), sizes.sign(found), hide=[base])
            return sizes.equal_to(same, sizes.size(other))
    if found.sign == "=" and sizes.size(exponent).sign == ">":
        return sizes.same_as(term, number(0))
    if found.sign == "?" and sizes.is_fixed(exponent) and (sign := sizes.ask(base >= 0)):
        upper = sizes.use(lemmas.ROOT, found.upper, sign, sizes.need(exponent > 0))
        return Size(term, "?", sizes.raised(found.product, exponent), upper)
    raise Stuck(f"the base of {to_text(term)} was not shown to be positive")


def _bounded_exp(sizes: Sizes, term: Term) -> Size | None:
    found = sizes.size(term.args[0])
    if between := sizes.at_most(found.product, UNIT):
        bound = sizes.chain(sizes.absolute(found).upper, between)
        upper, lower = (sizes.use(lemma, bound) for lemma in lemmas.EXP_BOUNDED)
        sign = sizes.step(term > 0, sizes.sign(found), hide=term.args)
        return sizes.signed(sign, UNIT, upper, lower)
    return None


def size_of_exp(sizes: Sizes, term: Term) -> Size:
    with suppress(Split):
        if bounded := _bounded_exp(sizes, term):
            return bounded
    facts, context = sizes.domain(term)
    groups = sizes.finely_grouped(context, term.args[0]).items()
    other = fold("*", [f for u, k in groups for f in _exp_factors(sizes, u, k.term)])
    return sizes.equal_to(sizes.step(equal(term, other), *facts), sizes.size(other))


def _exp_factors(sizes: Sizes, moving: Term, weight: Term) -> Iterator[Term]:
    """Terms whose product is exp(weight*moving)."""
    if sizes.is_fixed(moving):
        yield exp(weight)
    elif moving.op == "log":
        yield moving.args[0] ** weight
    elif moving.op in ("floor", "ceil"):
        yield from (exp(weight * moving.args[0]), exp(weight * sizes.rounding(moving)))
    elif bounded := _bounded_exp(sizes, exp(moving)):
        sizes.sizes[bounded.term] = bounded
        yield bounded.term**weight
    else:
        if sizes.size(moving).sign == "<":
            moving, weight = -moving, -weight
        sizes.add_floored(exp(moving), sizes.use(lemmas.EXP_FLOOR, sizes.eventually(moving >= 0)))
        sizes.sizes[exp(moving)] = sizes.work_out(exp(moving))
        yield exp(moving) ** weight
