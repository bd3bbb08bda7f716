"""Looks for a constant K with f <= K*g far out, case by case. Untrusted."""

from __future__ import annotations

from contextlib import suppress
from itertools import permutations

from symbounds.kernel.rules import FALSE
from symbounds.kernel.terms import Rejected, Term, number
from symbounds.notation import to_text
from symbounds.orders import lemmas
from symbounds.orders.constants import largest, round_up
from symbounds.orders.facts import Fact, Stuck
from symbounds.orders.lemmas import equal
from symbounds.orders.scales import UNIT, Ratio, alone
from symbounds.orders.sizes import Sizes
from symbounds.orders.sums import Size, Split

_MOST_SPLITS = 14
# The constants and thresholds that are put to the prover when sizes do not settle a question.
GUESSES = ((1, 1), (10, 10), (1000, 1000))
_ORDERS = (">", ">=", "<", "<=", "=")


def bound(sizes: Sizes) -> Fact:
    """The fact `f <= K*g`, with K > 0 learnt; or FALSE, if the givens cannot be met far out."""
    moving = [
        given
        for given in sizes.givens
        if given.relation.op in _ORDERS and not sizes.is_fixed(given.relation)
    ]
    found, _ = _in_case(sizes, moving, 0)
    if found.relation is not FALSE:
        sizes.need(found.constant > 0)
    return found


def contradiction(sizes: Sizes, hypotheses: list[Fact]) -> Fact | None:
    """FALSE, if a hypothesis fails far out or the hypotheses cannot hold together."""
    for hypothesis in hypotheses:
        with suppress(Stuck, Split):
            if hypothesis.relation.op != "integer":
                left, right = hypothesis.relation.args
                gap = sizes.size(left - right)
                if gap.sign != "?" and gap.sign not in hypothesis.relation.op.replace("!=", "<>"):
                    return sizes.step(FALSE, hypothesis, sizes.sign(gap), hide=[left, right])
    for ratio in sizes.ratios:
        if reverse := sizes.far_below(ratio.high, ratio.low, 1 / (2 * ratio.fact.constant)):
            return sizes.use(lemmas.ABSURD, ratio.fact, reverse)
    return None


def _in_case(sizes: Sizes, hypotheses: list[Fact], depth: int) -> tuple[Fact, Fact | None]:
    """The bound under some hypotheses, and `g >= 0` if that is known."""
    try:
        for hypothesis in hypotheses:
            _read(sizes, hypothesis)
        try:
            return _settle(sizes)
        except Stuck:
            if absurd := contradiction(sizes, hypotheses):
                return absurd, None
            if not _take_logs(sizes):
                raise
        sizes = sizes.fork()
        return _settle(sizes)
    except Split as split:
        if depth >= _MOST_SPLITS:
            raise Stuck("there are too many cases") from None
        return _both_cases(sizes, hypotheses, depth, split)


def _both_cases(
    sizes: Sizes, hypotheses: list[Fact], depth: int, split: Split
) -> tuple[Fact, Fact | None]:
    left, right = sides = split.left, split.right
    defined = [sizes.need(equal(side, side)) for side in sides]
    gap = sizes.step(equal(left - right, left - right), *defined, hide=sides)
    results = []
    for op, relation in ((">", left > right), ("<=", left <= right)):
        case = sizes.fork()
        supposed = Fact(lemmas.apply(op, left - right, 0), "suppose", op, (gap,))
        fact = case.learn(case.step(relation, supposed, hide=sides))
        more = [fact]
        if split.products:
            low, high = split.products[:: 1 if op == "<=" else -1]
            scaled = case.step(low.term <= 1 * high.term, fact, hide=sides)
            case.add_ratio(Ratio(scaled, low, high))
            more = []
        results.append(_in_case(case, hypotheses + more, depth + 1))
    return _merged(sizes, gap, results)


def _merged(
    sizes: Sizes, gap: Fact, results: list[tuple[Fact, Fact | None]]
) -> tuple[Fact, Fact | None]:
    def either(relation: Term, facts: list[Fact]) -> Fact:
        facts = [f if f.relation is relation else sizes.step(relation, f) for f in facts]
        return Fact(relation, "cases", None, (gap, *facts))

    constants = [found.constant for found, _ in results if found.relation is not FALSE]
    if not constants:
        return either(FALSE, [found for found, _ in results]), None
    most = largest(sizes, constants)
    bounds, signs = [], []
    for found, sign in results:
        if found.relation is not FALSE and found.constant is not most:
            if sign is None:
                raise Stuck(f"{to_text(sizes.question.g)} may be negative")
            found = sizes.use(lemmas.WEAKEN, found, _no_more(sizes, found.constant, most), sign)
        bounds.append(found)
        signs.append(found if found.relation is FALSE else sign)
    f, g = sizes.question.f, sizes.question.g
    known = [sign for sign in signs if sign]
    return either(f <= most * g, bounds), either(g >= 0, known) if len(known) == 2 else None


def _no_more(sizes: Sizes, constant: Term, most: Term) -> Fact:
    if most.op == "max" and constant in most.args:
        signs = [sizes.need(part > 0) for part in most.args]
        return sizes.step(constant <= most, *signs, hide=most.args)
    return sizes.need(constant <= most)


def _read(sizes: Sizes, hypothesis: Fact) -> None:
    """Learn what an inequality says about the sizes of its sides."""
    relation = hypothesis.relation
    pairs = [relation.args[:: 1 if "<" in relation.op else -1]]
    for low, high in pairs + [relation.args] * (relation.op == "="):
        with suppress(Stuck):
            if low is number(0) or high is number(0):
                continue
            small, large = sizes.size(low), sizes.size(high)
            if small.sign == ">":
                fact = sizes.step(low <= 1 * high, hypothesis, hide=[low, high])
                if large.sign != ">":
                    fact = sizes.use(lemmas.BELOW_SIZE, fact)
                chained = sizes.chain(small.below, fact, large.upper)
                sizes.add_ratio(Ratio(chained, small.product, large.product))


def _take_logs(sizes: Sizes) -> bool:
    """From each `low <= K*high`, learn about log(low) and log(high). Whether that added any."""
    before = len(sizes.ratios)
    floors = {s.args[0]: floor for s, floor in sizes.scales.items() if s.op == "log" and floor}
    for low, high in permutations([s for s in floors if not sizes.is_tower(s)], 2):
        if between := sizes.at_most(alone(low), alone(high)):
            _read(sizes, sizes.use(lemmas.LOG_BOTH_FLOORED, between, floors[high]))
    for ratio in sizes.ratios:  # It grows, so logs of logs are reached too.
        if len(sizes.ratios) > 3 * before + 2:
            break
        with suppress(Stuck, Split):
            if far := sizes.far_below(UNIT, ratio.high, 1 / ratio.fact.constant):
                _read(sizes, sizes.use(lemmas.LOG_BOTH, ratio.fact, sizes.use(lemmas.PAST, far)))
    return len(sizes.ratios) > before


def _settle(sizes: Sizes) -> tuple[Fact, Fact | None]:
    f, g = sizes.question.f, sizes.question.g
    top, bottom = sizes.size(f), sizes.size(g)
    if f is g:
        return sizes.step(f <= 1 * g, sizes.sign(top), hide=[f]), None
    if bottom.sign == "<" and top.sign == "<" and (reverse := sizes.multiple_of(bottom, top)):
        return sizes.use(lemmas.NEGATIVE, reverse), None
    if bottom.sign in ">=" and (found := _below(sizes, top, bottom) or _by_parts(sizes, bottom)):
        sign = sizes.need(g >= 0)
        return sizes.use(lemmas.WEAKEN, found, round_up(sizes, found.constant), sign), sign
    if top.sign in "<=" and bottom.sign == "?":
        raise Stuck(f"the sign of {to_text(g)} was not found")
    raise Stuck(f"the sizes of {to_text(f)} and {to_text(g)} gave no bound")


def _below(sizes: Sizes, top: Size, bottom: Size) -> Fact | None:
    if top.sign in "<=":
        signs = sizes.sign(top), sizes.sign(bottom)
        return sizes.step(top.term <= 1 * bottom.term, *signs, hide=[top.term, bottom.term])
    found = sizes.multiple_of(top, bottom)
    return found and sizes.use(lemmas.SIGNED, found)


def _by_parts(sizes: Sizes, bottom: Size) -> Fact | None:
    """Bound each part of f once it is multiplied out: a negative part may be of any size."""
    try:
        same = sizes.normalised(sizes.question.f)
    except Rejected:
        return None
    whole = same.relation.args[1]
    total = None
    for part in whole.args if whole.op == "+" else ():
        if (found := _below(sizes, sizes.size(part), bottom)) is None:
            return None
        total = sizes.use(lemmas.ADD, total, found) if total else found
    if total is None:
        return None
    nested = sizes.step(equal(sizes.question.f, total.relation.args[0]), *same.premises)
    return sizes.use(lemmas.LEFT, nested, total)


def guessed(sizes: Sizes, constant: int, threshold: int, seconds: float) -> Fact | None:
    """The bound with a given constant and threshold, straight from the prover."""
    question = sizes.question
    far = [sizes.beyond(name, number(threshold)) for name in question.large]
    found = sizes.step(question.f <= constant * question.g, *sizes.givens, *far)
    return found if sizes.oracle.proof(found.what, seconds) else None
