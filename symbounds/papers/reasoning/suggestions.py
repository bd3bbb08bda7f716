"""The conditions that authors leave unsaid: that sizes are positive, and terms are defined."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from symbounds.papers.reading.expressions import ONE, ZERO, Expr, make
from symbounds.papers.reading.wording import show
from symbounds.papers.reasoning.problems import Given, Problem
from symbounds.papers.reasoning.quantities import Quantities
from symbounds.papers.reasoning.series import Series
from symbounds.papers.verdicts import Hypothesis

COUNTS = ("n", "m", "d", "k", "N", "T", "K")
SMALL = ("epsilon", "delta", "eta")
RATES = ("gamma", "p", "q", "alpha", "beta", "rho")
LARGE = ("t", "S", "A", "H", "kappa")


def suggested(relation: Expr) -> Given:
    return Given(relation, Hypothesis(show(relation), "suggested"))


def for_step(problem: Problem, quantities: Quantities) -> Iterator[Given]:
    """Signs for plain names outside operators, and for a quantity that both sides have."""
    goal, algebra = problem.goal, quantities.algebra
    left, right = (set(quantities.of(quantities.lowered(side)[0])) for side in goal.args)
    alone = not (left and right) and len(left | right) == 1 and (left | right) & set(goal.args)
    if alone or all(side.op == "name" for side in goal.args):
        return  # A suggestion would only repeat the step.
    others = {quantity for given in problem.givens for quantity in given.relation.quantities()}
    names = {q for q in left | right if q.op in ("name", "size")} | (left & right)
    names |= {quantity for quantity in others if quantity.op == "name"} | algebra.dependence.counts
    scalars = [q for q in sorted(names, key=lambda q: q.key) if algebra.shape(q) == "scalar"]
    signed = {q.key for part in goal.walk() if part.op == "abs" for q in part.quantities()}
    usual = _usual_ranges(scalars, problem.any_sign | problem.random | signed)
    yield from (given for given in usual if not _narrows(given.relation, problem.givens))
    limited = {side for given in problem.givens for side in given.relation.args}
    for total in sorted(left | right, key=lambda q: q.key):
        ratio = (series := Series.of(total, algebra)) and series.ratio
        if ratio and ratio.op == "name" and ratio not in limited:
            yield from (suggested(make(">", ratio, 0)), suggested(make("<", ratio, 1)))


def _narrows(suggestion: Expr, givens: Iterable[Given]) -> bool:
    """Whether it rules out values that the paper expressly allows, and so could hide a slip."""
    name, is_cap = suggestion.args[0], suggestion.op == "<="
    for given in (g for g in givens if g.origin in ("condition", "directive")):
        op, sides = given.relation.op, given.relation.args
        if (
            op == "="
            and not is_cap
            and sides in ((make("^", name, 2), ONE), (make("abs", name), ONE))
        ):
            return True
        if op[0] not in "<>":
            continue
        low, high = sides if op[0] == "<" else sides[::-1]
        if is_cap and low == name and (high.value or 0) > 1:
            return True
        if is_cap and (low, high) == (ZERO, name) and name.text in given.general:
            return True  # "For all η > 0"
        if not is_cap and high == name and _is_negative(low):
            return True
    return False


def _is_negative(expr: Expr) -> bool:
    return expr.op == "neg" or (expr.op in ("/", "*", "times") and _is_negative(expr.args[0]))


def customary(problem: Problem) -> Iterator[Given]:
    """What a letter means by custom, if the paper sets it no limit. A warning must allow for it."""
    stated = (given.relation for given in problem.givens if given.origin != "step")
    limits = (r for r in stated if r.op not in ("=", "integer") and ZERO not in r.args)
    limited = {side for relation in limits for side in relation.args}
    for name in sorted(set(problem.goal.quantities()) - limited, key=lambda q: q.key):
        if not name.is_letter or name.text in problem.any_sign:
            continue
        if name.text in RATES:
            yield suggested(make("<=", name, 1))
        elif name.text in COUNTS + LARGE:
            yield suggested(make(">=", name, 3 if name.text in COUNTS else 1))


def _usual_ranges(quantities: Iterable[Expr], avoided: frozenset[str]) -> Iterator[Given]:
    for quantity in quantities:
        if quantity.op == "size":
            yield suggested(make(">=", quantity, 1))
        elif quantity.stem not in avoided and quantity.key not in avoided:
            if quantity.is_letter and quantity.text in (*COUNTS, "kappa"):
                yield suggested(make(">=", quantity, 1))
            elif quantity.is_letter and quantity.text in SMALL:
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
        if operand.op == "call" or _is_complement(operand):
            yield suggested(make(">", operand, 0))
    elif expr.op == "sqrt":
        yield suggested(make(">=", operand, 0))
    elif expr.op in ("log", "log2", "log10") or (expr.op == "^" and not whole):
        yield suggested(make(">", operand, 0))
    elif expr.op in ("factorial", "binomial"):
        for part in expr.quantities():
            yield suggested(make("integer", part))


def _is_complement(expr: Expr) -> bool:
    """As 1 - γ is."""
    if expr.op != "+" or len(expr.args) != 2 or expr.args[0] != ONE or expr.args[1].op != "neg":
        return False
    return expr.args[1].args[0].text in RATES + SMALL
