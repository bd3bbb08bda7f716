"""Rounds constants and thresholds up to ones that a person can read. Untrusted."""

from __future__ import annotations

from contextlib import suppress

from flint import fmpq

from symbounds.kernel.context import Context
from symbounds.kernel.polynomials import ONE, ZERO, Poly
from symbounds.kernel.terms import Rejected, Term, apply, number
from symbounds.orders import lemmas
from symbounds.orders.facts import Fact, Facts, context_of

_LARGEST = 10**12  # beyond it, exp(1000) reads better than its digits
_MOST_TERMS = 12


def _ceiling(context: Context, constant: Poly) -> Poly:
    """A whole number or a short decimal that is no less, where there is a handy one."""
    low, high = context.enclose(constant)
    if not (low > -_LARGEST and high < _LARGEST):
        return constant
    top = high.fmpq() if constant.constant is None else constant.constant
    return ONE * fmpq(top.ceil())


def _rounded(context: Context, poly: Poly) -> Poly:
    groups: dict[Poly, Poly] = {}
    for mono, weight in poly.ordered:
        named = Poly.of({a: k for a, k in mono.powers.items() if a.term.variables})
        rest = Poly.of({a: k for a, k in mono.powers.items() if not a.term.variables}, weight)
        groups[named] = groups.get(named, ZERO) + rest
    total = ZERO
    for named, factor in groups.items():
        total += named * (_ceiling(context, factor) if context.has(named, ">=") else factor)
    return total


def _simplified(context: Context, term: Term) -> Term:
    """The same value, without factors of 1, and with each part in its shorter form."""
    if not term.args:
        return term
    args = [_simplified(context, arg) for arg in term.args]
    if term.op == "*":
        args = [arg for arg in args if arg is not number(1)] or [number(1)]
    term = args[0] if term.op == "*" and len(args) == 1 else apply(term.op, *args)
    poly = context.normal(term)
    return poly.term if len(poly.term.code) <= len(term.code) else term


def round_up(facts: Facts, term: Term) -> Fact:
    """The fact `term <= nicer`, for a positive term in the fixed names. `nicer > 0` is learnt."""
    positive, near = facts.need(term > 0), facts.around(term)
    bound = facts.step(term <= term, positive, hide=[term])
    with suppress(Rejected):
        context = context_of(tuple(fact.relation for fact in near))
        poly, plain = context.normal(term), _simplified(context, term)
        options = [plain]
        if len(poly.terms) <= _MOST_TERMS or not term.variables:
            rounded = _rounded(context, poly).term
            options.insert(int(len(rounded.code) > len(plain.code) + 8), rounded)
        for nicer in options:
            if nicer is term:
                break
            if context.shows(term <= nicer):
                bound = facts.step(term <= nicer, *near)
                facts.learn(facts.use(lemmas.ABOVE_POSITIVE, bound, positive))
                break
    return bound


def largest(facts: Facts, terms: list[Term]) -> Term:
    """The maximum of terms in the fixed names, without those that are evidently not needed."""
    kept: list[Term] = []
    for term in dict.fromkeys(terms):
        if not any(facts.ask(term <= other, seconds=0) for other in kept):
            kept = [other for other in kept if not facts.ask(other <= term, seconds=0)] + [term]
    return apply("max", *kept) if len(kept) > 1 else kept[0]
