"""Textbook facts about probabilities, indicators and variances."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbounds.papers.reading.events import COMPLEMENT, JOINS
from symbounds.papers.reading.expressions import INFINITY, Expr, make, minus, name
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.algebra import Algebra
from symbounds.papers.reasoning.norms import EUCLIDEAN
from symbounds.papers.reasoning.problems import Fact
from symbounds.papers.reasoning.signs import is_nonnegative, is_variance

OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_UNION = "the union bound"


def about(quantity: Expr, own: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    """`own` has the other quantities of the step."""
    if quantity.op in ("probability", "indicator"):
        yield from _of_event(quantity)
    if quantity.op == "probability" and not quantity.text:
        if (event := quantity.args[0]).op in (">", ">="):
            yield from _markov(quantity)
            yield from _chernoff(quantity, own, algebra)
        if (indicated := _mean(make("indicator", event))) in own:
            yield Fact(make("=", quantity, indicated))
    if quantity.op == "mean":
        yield from _of_spread(quantity)
    if quantity.op == "call" and quantity.args[0].is_letter:
        operands = quantity.args[1:]
        if all(algebra.shape(operand) == "scalar" for operand in operands):
            if is_variance(quantity):
                yield from _of_variance(quantity, *operands)
            elif quantity.args[0].text in ("Cov", "cov") and len(operands) == 2:
                apart = make("*", *map(_mean, operands))
                mixed = minus(_mean(make("*", *operands)), apart)
                yield Fact(make("=", quantity, mixed), "the covariance")


def _mean(body: Expr) -> Expr:
    return make("mean", Expr("raw"), body)


def _of_variance(variance: Expr, x: Expr) -> Iterator[Fact]:
    square = _mean(make("^", x, 2))
    yield Fact(make("=", variance, minus(square, make("^", _mean(x), 2))), "the variance")
    yield Fact(make("<=", variance, square), "the variance")


def _of_spread(mean: Expr) -> Iterator[Fact]:
    """E ‖g - E g‖² = E ‖g‖² - ‖E g‖²."""
    law, body = mean.args
    norm = body.args[0] if body.op == "^" and body.args[1].value == 2 else body
    if norm is body or norm.op != "norm" or norm.text not in ("", "2", "F"):
        return
    for centre in (q for q in norm.args[0].quantities() if q.op == "mean" and q.args[0] == law):
        g = centre.args[1]
        if norm.args[0] in (minus(g, centre), minus(centre, g)):
            raw, centred = (make("^", replace(norm, args=(part,)), 2) for part in (g, centre))
            spread = minus(replace(mean, args=(law, raw)), centred)
            yield Fact(make("=", mean, spread), "the variance", "" if norm.text else EUCLIDEAN)


def _of_event(measure: Expr) -> Iterator[Fact]:
    """What holds of a probability and of an indicator alike."""
    (event,) = measure.args

    def of(other: Expr) -> Expr:
        return replace(measure, args=(other,))

    if event.op in OPPOSITE or event.text == COMPLEMENT:
        other = replace(event, op=OPPOSITE[event.op]) if event.op in OPPOSITE else event.args[0]
        yield Fact(make("=", make("+", measure, of(other)), 1), "complementary events")
    elif event.op == "opaque":
        parts = list(map(of, event.args))
        if JOINS["cup"] in event.text:
            yield Fact(make("<=", measure, make("+", *parts)), _UNION)
        else:
            yield Fact(make(">=", measure, minus(make("+", *parts), len(parts) - 1)), _UNION)
        sign = ">=" if JOINS["cup"] in event.text else "<="
        yield from (Fact(make(sign, measure, part), "inclusion of events") for part in parts)
    yield from _of_union(measure)
    if event.op in (">", ">=") and (top := event.args[0]).op == "sup" and top.bound:
        domain, body = top.args
        is_finite = domain.op == "range" and INFINITY not in domain.walk()
        is_apart = top.bound not in event.args[1].letters | measure.sealed
        if is_finite and is_apart and top.bound in tuple("ijkt"):
            each = of(replace(event, args=(body, event.args[1])))
            yield Fact(make("<=", measure, replace(top, op="sum", args=(domain, each))), _UNION)


def _of_union(measure: Expr) -> Iterator[Fact]:
    (union,) = measure.args
    if union.op == "union" and union.bound not in measure.sealed:
        total = replace(
            union, op="sum", args=(union.args[0], replace(measure, args=union.args[1:]))
        )
        yield Fact(make("<=", measure, total), _UNION)


def _markov(probability: Expr) -> Iterator[Fact]:
    size, level = probability.args[0].args
    if is_nonnegative(size):
        proviso = f"{show(level)} is not random" if any(level.quantities()) else ""
        square = make("^", size.args[0] if size.op == "abs" else size, 2)
        for weight, body in ((level, size), (make("*", level, make("abs", level)), square)):
            bound = make("<=", make("*", weight, probability), _mean(body))
            yield Fact(bound, "Markov's inequality", proviso)


def _chernoff(probability: Expr, own: Sequence[Expr], algebra: Algebra) -> Iterator[Fact]:
    """Pr[X >= t] <= exp(-λt) E[exp(λX)], if the step has that mean."""
    size, level = probability.args[0].args
    for mean in (q for q in own if q.op == "mean" and q.args[1].op == "exp"):
        for rate in map(name, sorted(mean.args[1].letters - size.letters)):
            is_fixed = not any(map(algebra.dependence.is_random, (rate, level)))
            if is_fixed and mean == algebra.tidy(_mean(make("exp", make("*", rate, size)))):
                decay = make("exp", make("neg", make("*", rate, level)))
                bound = make("<=", probability, make("*", decay, mean))
                proviso = f"{show(make('*', rate, level))} is not random"
                yield Fact(bound, "Markov's inequality", proviso, (make(">=", rate, 0),))
