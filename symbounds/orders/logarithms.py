"""The sizes of logarithms. Untrusted."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from symbounds.kernel.terms import Term, number
from symbounds.notation import to_text
from symbounds.orders import lemmas
from symbounds.orders.facts import Fact, Stuck
from symbounds.orders.lemmas import equal, log
from symbounds.orders.scales import UNIT, alone
from symbounds.orders.sums import Size, Split

if TYPE_CHECKING:
    from symbounds.orders.sizes import Sizes


def size_of_log(sizes: Sizes, term: Term) -> Size:
    inner = term.args[0]
    found = sizes.signed_size(inner)
    if found.sign != ">":
        raise Stuck(f"{to_text(term)} was not shown to be defined")
    if inner.op == "exp":
        same = sizes.step(equal(term, inner.args[0]), sizes.sign(found), hide=inner.args)
        return sizes.equal_to(same, sizes.size(inner.args[0]))
    if inner in sizes.scales:
        return _log_of_scale(sizes, term)
    if not found.product.powers:
        return _log_near_one(sizes, term, found)
    expanded = _log_by_parts(sizes, term, found)
    if expanded.sign == "?" and (above := sizes.at_most(UNIT, found.product)):
        return _log_of_quotient(sizes, expanded, found, sizes.chain(above, found.below))
    return expanded


def _log_of_quotient(sizes: Sizes, rough: Size, inner: Size, above: Fact) -> Size:
    """The logs of the factors of x may cancel. As `1 <= K*x`, log(3*K*x) can be a scale."""
    three = sizes.use(lemmas.THREE, above)
    scale, factor = three.relation.args[0], three.relation.args[0].args[0]
    whole = sizes.multiply(sizes.size(factor), inner)
    for term, one in ((scale, lemmas.THREE_FLOOR), (log(scale), lemmas.THREE_LOG)):
        sizes.add_floored(term, sizes.use(one, three))
    sizes.add_ratio(whole.upper, alone(scale), whole.product)
    sizes.add_ratio(whole.below, whole.product, alone(scale))
    with suppress(Split):
        total = sizes.absolute(sizes.add(rough, sizes.size(log(factor))))
        signs = sizes.need(factor > 0), sizes.sign(inner)
        same = sizes.step(equal(log(scale), total.term), *signs, hide=scale.args)
        bound = sizes.use(lemmas.BELOW_SAME_SIZE, same, total.upper)
        sizes.add_ratio(bound, alone(log(scale)), total.product)
    sizes.learn(sizes.use(lemmas.LOG_SLACK, sizes.need(factor > 0)))
    upper = sizes.use(lemmas.LOG_OF_MULTIPLE[0], sizes.use(lemmas.THREE_LOG, three))
    if two := sizes.ask(inner.term >= 2):
        lower = sizes.use(lemmas.LOG_OF_MULTIPLE[1], two, sizes.need(factor > 0))
        return sizes.signed(sizes.use(lemmas.TWO_LOG, two), alone(log(scale)), upper, lower)
    return Size(rough.term, "?", alone(log(scale)), upper)


def _log_by_parts(sizes: Sizes, term: Term, found: Size) -> Size:
    same = sizes.normalised(term)
    if (other := same.relation.args[1]) is not term and other not in sizes.in_progress:
        return sizes.equal_to(same, sizes.size(other))
    leading = log(found.product.term)
    if sizes.size(leading).sign == ">" and (twos := _past_two(sizes, found)):
        for fact in (found.upper, found.below):
            sizes.learn(sizes.use(lemmas.LOG_SLACK, sizes.need(fact.constant > 0)))
        upper = sizes.use(lemmas.LOG_PAST_TWO, found.upper, twos[1])
        lower = sizes.use(lemmas.LOG_PAST_TWO, found.below, twos[0])
        return sizes.between(term, leading, upper, lower)
    gaps = [sizes.use(lemmas.LOG_OF_RATIO, fact) for fact in (found.upper, found.below)]
    error = sizes.use(lemmas.BOTH_WAYS, *gaps)
    sizes.learn(sizes.use(lemmas.BOTH_WAYS_SIGN, *(gap.premises[-1] for gap in gaps)))
    sizes.sizes[term - leading] = Size(term - leading, "?", UNIT, error)
    total = sizes.add(sizes.size(leading), sizes.sizes[term - leading])
    same = sizes.step(equal(term, total.term), sizes.sign(total), hide=[term, leading])
    return sizes.equal_to(same, total)


def _past_two(sizes: Sizes, found: Size) -> tuple[Fact, Fact] | None:
    """That a term and its product of scales are at least 2, if they grow."""
    far = sizes.far_below(UNIT, found.product, 1 / (2 * found.below.constant))
    also = far and sizes.far_below(UNIT, found.product, 1 / number(2))
    if not (far and also):
        return None
    past = sizes.use(lemmas.LARGER_FACTOR, found.below, far)
    return sizes.use(lemmas.TWO, past), sizes.use(lemmas.TWO_ALONE, also)


def _log_of_scale(sizes: Sizes, term: Term) -> Size:
    scale = term.args[0]
    if far := sizes.far_below(UNIT, alone(scale), 1 / number(3)):
        sizes.add_floored(term, sizes.use(lemmas.LOG_FLOOR, far))
        return sizes.work_out(term)
    if floor := sizes.scales[scale]:
        sizes.learn(sizes.use(lemmas.LOG_NONNEGATIVE, floor))
    sizes.learn(sizes.step(equal(term, term), sizes.need(scale > 0), hide=[scale]))
    return sizes.by_cases(term)


def _log_near_one(sizes: Sizes, term: Term, inner: Size) -> Size:
    """Where x is bounded above and away from 0, log(x) has the size of x - 1."""
    gap = sizes.absolute(sizes.size(inner.term - 1))
    there, back = sizes.at_most(inner.product, UNIT), sizes.at_most(UNIT, inner.product)
    assert there and back
    upper = sizes.use(lemmas.LOG_NEAR_ONE[0], sizes.chain(back, inner.below))
    upper = sizes.chain(upper, gap.upper)
    if gap.sign == "?":
        return Size(term, "?", gap.product, upper)
    lower = sizes.use(lemmas.LOG_NEAR_ONE[1], sizes.chain(inner.upper, there))
    sign = sizes.use(lemmas.LOG_SIGN[gap.sign], sizes.sign(gap))
    return sizes.signed(sign, gap.product, upper, gap.lower and sizes.chain(gap.lower, lower))
