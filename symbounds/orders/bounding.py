"""Looks for a constant K with f <= K*g far out, case by case. Untrusted."""

from __future__ import annotations

from contextlib import suppress
from functools import reduce
from itertools import permutations

from symbounds.kernel.rules import FALSE
from symbounds.kernel.terms import Rejected, Term, fold, number, variable
from symbounds.orders import lemmas
from symbounds.orders.constants import largest, round_up
from symbounds.orders.facts import Fact, Stuck
from symbounds.orders.lemmas import equal
from symbounds.orders.linear import direction
from symbounds.orders.scales import UNIT, Powers, Product, alone, rational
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
            if not _look_deeper(sizes, hypotheses):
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
            case.add_ratio(scaled, low, high)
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
                raise Stuck("the bound may be negative")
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
    """Learn what an inequality says about sizes: its positive parts are at most its others."""
    relation = hypothesis.relation
    pairs = [relation.args[:: 1 if "<" in relation.op else -1]]
    for left, right in pairs + [relation.args] * (relation.op == "="):
        if len(relation.variables - sizes.fixed) == 1 and number(0) in relation.args:
            continue  # a mere sign
        with suppress(Stuck):
            pieces = [*sizes.summands(left), *sizes.summands(right, negated=True)]
            sides: tuple[list[Term], list[Term]] = ([], [])
            for part, negated in pieces:
                if sizes.size(-part if negated else part).sign == ">":
                    sides[0].append(-part if negated else part)
                else:
                    sides[1].append(part if negated else -part)
            low, high = (fold("+", side) for side in sides)
            small, large = sizes.size(low), sizes.size(high)
            if small.sign == ">":
                fact = sizes.step(low <= 1 * high, hypothesis, hide=[part for part, _ in pieces])
                if large.sign != ">":
                    fact = sizes.use(lemmas.BELOW_SIZE, fact)
                chained = sizes.chain(small.below, fact, large.upper)
                sizes.add_ratio(chained, small.product, large.product)


def _look_deeper(sizes: Sizes, hypotheses: list[Fact]) -> bool:
    """Take logs of the known ratios, and undo them in the hypotheses. Whether that added any."""
    before = len(sizes.ratios)
    for hypothesis in hypotheses:
        relation = hypothesis.relation
        if "(log " in relation.code:
            low, high = relation.args[:: 1 if "<" in relation.op else -1]
            with suppress(Split):
                ordered = sizes.step(low <= high, hypothesis, hide=[low, high])
                _read(sizes, sizes.use(lemmas.EXP_RISES, ordered))
    floors = {s.args[0]: floor for s, floor in sizes.scales.items() if s.op == "log" and floor}
    for low, high in permutations([s for s in floors if not sizes.is_tower(s)], 2):
        if between := sizes.at_most(alone(low), alone(high)):
            with suppress(Split):
                _read(sizes, sizes.use(lemmas.LOG_BOTH_FLOORED, between, floors[high]))
    deepest = _log_depth(sizes.question.f <= sizes.question.g)
    for ratio in sizes.ratios:  # It grows, so logs of logs are reached too.
        if any(_log_depth(scale) >= deepest for scale in ratio.powers):
            continue
        with suppress(Stuck, Split):
            top, bottom = _fraction(sizes, ratio.powers)
            between = sizes.at_most(top, bottom)
            if between and (far := sizes.far_below(UNIT, bottom, 1 / between.constant)):
                _read(sizes, sizes.use(lemmas.LOG_BOTH, between, sizes.use(lemmas.PAST, far)))
    return len(sizes.ratios) > before


def _log_depth(term: Term) -> int:
    """How many logs it takes to reach the slowest part of a term."""
    moving_power = term.op == "^" and bool(term.args[1].variables)
    own = term.op.startswith("log") or term.op in ("exp", "factorial", "binomial") or moving_power
    return own + max(map(_log_depth, term.args), default=0)


def _fraction(sizes: Sizes, powers: Powers) -> tuple[Product, Product]:
    top: list[Product] = []
    bottom: list[Product] = []
    for scale, power in powers.items():
        side, size = (bottom, -power) if sizes.is_(power, "<") else (top, power)
        side.append(alone(scale) if size.constant == 1 else sizes.raised(alone(scale), size.term))
    return reduce(sizes.times, top or [UNIT]), reduce(sizes.times, bottom or [UNIT])


def _suggest_path(sizes: Sizes, top: Size, bottom: Size) -> None:
    """Note powers of t for the large names, with which f may outgrow g in this case."""
    names = [variable(name) for name in sizes.question.large]
    limits = [own for ratio in sizes.ratios if (own := rational(ratio.powers))]
    target = rational(sizes.quotient(top.product, bottom.product))
    if target and (found := direction(names, limits, target)):
        sizes.oracle.directions.append({name.name: power for name, power in found.items()})


def _settle(sizes: Sizes) -> tuple[Fact, Fact | None]:
    f, g = sizes.question.f, sizes.question.g
    top, bottom = sizes.size(f), sizes.signed_size(g)
    if f is g:
        return sizes.step(f <= 1 * g, sizes.sign(top), hide=[f]), None
    if bottom.sign == "<" and top.sign == "<" and (reverse := sizes.multiple_of(bottom, top)):
        return sizes.use(lemmas.NEGATIVE, reverse), None
    if bottom.sign in ">=" and (found := _below(sizes, top, bottom) or _by_parts(sizes, bottom)):
        sign = sizes.need(g >= 0)
        return sizes.use(lemmas.WEAKEN, found, round_up(sizes, found.constant), sign), sign
    _suggest_path(sizes, top, bottom)
    if bottom.sign == "?":
        raise Stuck("the sign of the bound was not found")
    raise Stuck("comparing the sizes of the two sides gave none")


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
