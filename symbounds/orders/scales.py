"""Compares products of powers of *scales*: positive terms such as n, log(n) and exp(n*m).

One product is at most a constant times another if their ratio is a product of powers of ratios
that are known to be bounded. Untrusted.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce

from flint import fmpq

from symbounds.kernel.polynomials import ONE, ZERO, Poly
from symbounds.kernel.terms import Claim, Term, number, variable
from symbounds.orders import lemmas
from symbounds.orders.constants import round_up
from symbounds.orders.facts import Fact, Facts, Oracle, Stuck, context_of
from symbounds.orders.lemmas import a, equal, exp, log
from symbounds.reductions.orders import Question

Powers = Mapping[Term, Poly]  # each scale's exponent, in the fixed names
Plan = list[tuple[Fact, Poly]]  # bounded ratios, and the power to which each is raised
HALF = fmpq(1, 2)
_MOST_NESTING = 4


@dataclass(frozen=True, eq=False)
class Product:
    term: Term
    powers: Powers


@dataclass(frozen=True, eq=False)
class Ratio:
    """The fact `low <= K*high`."""

    fact: Fact
    low: Product
    high: Product


UNIT = Product(number(1), {})


def alone(scale: Term) -> Product:
    return Product(scale, {scale: ONE})


class Scales(Facts):
    def __init__(self, question: Question, oracle: Oracle) -> None:
        super().__init__(question, oracle)
        self.exponents = context_of(tuple(fact.relation for fact in self._basis))
        self.scales: dict[Term, Fact | None] = {}  # with `1 <= 1*scale`, where that is known
        self.ratios: list[Ratio] = []  # from the givens and the case
        self._compared: dict[tuple[Term, Term], Fact | None] = {}
        self._nesting = 0

    # Products.

    def combined(self, left: Powers, right: Powers, weight: Poly = ONE) -> Powers:
        total = dict(left)
        for scale, power in right.items():
            total[scale] = self.exponents.cancelled(total.get(scale, ZERO) + power * weight)
        return {s: power for s, power in total.items() if not self.exponents.has(power, "=")}

    def times(self, left: Product, right: Product) -> Product:
        return Product(left.term * right.term, self.combined(left.powers, right.powers))

    def raised(self, base: Product, exponent: Term) -> Product:
        weight = self.exponents.normal(exponent)
        return Product(base.term**exponent, self.combined({}, base.powers, weight))

    def quotient(self, top: Product, bottom: Product) -> Powers:
        return self.combined(top.powers, bottom.powers, -ONE)

    def is_(self, exponent: Poly, op: str) -> bool:
        """Whether `exponent op 0`, for all values of the fixed names."""
        if self.exponents.has(exponent, op):
            return True
        if self.exponents.has(exponent, {">": "<=", "<": ">=", "<=": ">"}[op]):
            return False
        return self.ask(lemmas.apply(op, exponent.term, 0)) is not None

    def chain(self, *facts: Fact) -> Fact:
        return reduce(lambda first, second: self.use(lemmas.CHAIN, first, second), facts)

    # Scales.

    def add_scale(self, positive: Fact) -> None:
        self.scales.setdefault(self.learn(positive).relation.args[0], None)

    def add_floored(self, scale: Term, at_least_one: Fact) -> None:
        self.learn(self.use(Claim((a > 0,), (a >= 1,)), at_least_one))
        self.scales[scale] = self.use(lemmas.FLOOR, at_least_one)

    def add_ratio(self, ratio: Ratio) -> None:
        if not self.at_most(ratio.low, ratio.high):
            self.ratios.append(ratio)
            self.forget_failures()

    def forget_failures(self) -> None:
        self._compared = {key: fact for key, fact in self._compared.items() if fact}

    def is_tower(self, term: Term) -> bool:
        """Whether it is a large name under any number of logs."""
        return self.is_tower(term.args[0]) if term.op == "log" else term.name in self.question.large

    def exceed(self, tower: Term, level: Term) -> Fact:
        """`tower >= level`, beyond a threshold."""
        if tower.op == "log":
            return self.use(lemmas.LOG_BEYOND, self.exceed(tower.args[0], exp(level)))
        rounded = round_up(self, level)
        far = self.beyond(tower.name, rounded.relation.args[1])
        return self.use(lemmas.TRANSITIVE, far, rounded)

    def add_tower(self, tower: Term) -> None:
        if tower not in self.scales:
            if tower.op == "log":
                self.add_tower(tower.args[0])
            self.add_floored(tower, self.exceed(tower, number(1)))

    # Comparisons.

    def at_most(self, low: Product, high: Product) -> Fact | None:
        """`low <= K*high`, for some K."""
        if low.term is high.term:
            return self.use(lemmas.SAME, self.need(low.term > 0))
        key = (low.term, high.term)
        if key not in self._compared:
            if self._nesting >= _MOST_NESTING:
                return None
            self._nesting += 1
            try:
                plan = self._plan(self.quotient(low, high), frozenset(), set())
            finally:
                self._nesting -= 1
            self._compared[key] = None if plan is None else self._carry_out(plan, low, high)
        return self._compared[key]

    def far_below(self, low: Product, high: Product, share: Term) -> Fact | None:
        """`low <= share*high`, if low/high tends to 0."""
        powers = self.quotient(low, high)
        if not powers or not self.at_most(low, high):
            return None
        for tower, power in self._margins(powers):
            margin = self.raised(alone(tower), power.term)
            if spare := self.at_most(self.times(low, margin), high):
                level = spare.constant / share
                far = self.exceed(tower, level ** (1 / power.term))
                far = self.use(lemmas.ROOT_BEYOND, far)
                return self.use(lemmas.OUTGROW, self.use(lemmas.SMALLER_FACTOR, spare, far))
        return None

    def _margins(self, powers: Powers) -> Iterator[tuple[Term, Poly]]:
        """Growing factors by which a ratio might stay bounded, the fastest first."""
        for scale, power in sorted(powers.items(), key=lambda item: len(item[0].code)):
            if self.is_tower(scale) and self.is_(power, "<"):
                yield from ((scale, -power), (scale, -power * HALF))
        if self.ratios or not all(map(self.is_tower, powers)):
            towers = [variable(name) for name in self.question.large]
            for _ in range(3):
                for tower in towers:
                    self.add_tower(tower)
                    yield tower, ONE
                towers = [log(tower) for tower in towers]

    def _plan(
        self, powers: Powers, used: frozenset[object], seen: set[frozenset[tuple[Term, Poly]]]
    ) -> Plan | None:
        """Cancel the scales that could make a product large, the slowest first."""
        self.oracle.tick()
        if (state := frozenset(powers.items())) in seen or len(seen) > 200:
            return None
        seen.add(state)
        floors = {
            s: floor for s in powers if (floor := self.scales[s]) and self.is_(powers[s], "<=")
        }
        harmful = [scale for scale in powers if scale not in floors]
        if not harmful:
            return [(floors[scale], -power) for scale, power in powers.items()]
        scale = max(harmful, key=lambda s: (s.op == "log", len(s.code), s.code))
        power = powers[scale]
        if not (self.is_(power, ">") or self.is_(power, "<")):
            if not self.scales[scale]:
                return None
            if not self.exponents.has(power, ">="):
                power = self.exponents.normal(lemmas.size(power.term))
            power += 1
        for name, ratio in self._ratios_for(scale, power, powers, used):
            own = self.quotient(ratio.low, ratio.high)
            weight = self.exponents.normal(power.term / own[scale].term)
            if self.is_(weight, ">"):
                rest = self._plan(self.combined(powers, own, -weight), used | {name}, seen)
                if rest is not None:
                    return [(ratio.fact, weight), *rest]
        return None

    def _ratios_for(
        self, scale: Term, power: Poly, powers: Powers, used: frozenset[object]
    ) -> Iterator[tuple[object, Ratio]]:
        """Bounded ratios in which the scale appears, each with a name, so that it is used once."""
        if self.is_(power, ">"):
            if scale.op == "log" and scale not in used and (inner := scale.args[0]) in self.scales:
                spare = -powers.get(inner, ZERO)
                share = spare.term / power.term if self.is_(spare, ">") else number(1)
                for p in (share, share / 8) if self.ratios else (share,):
                    p = self.exponents.normal(p).term
                    fact = self.use(lemmas.LOG_BELOW_POWER, self.need(inner > 0), self.need(p > 0))
                    yield scale, Ratio(fact, alone(scale), self.raised(alone(inner), p))
            for other, spare in powers.items():
                exponential = "exp" in (scale.op, other.op) and (scale, other) not in used
                if exponential and self.scales[other] and self.is_(spare, "<"):
                    share = self.exponents.normal(-spare.term / (2 * power.term)).term
                    if fact_of_logs := self.compare_logs(scale, other, share):
                        floor = self.scales[other]
                        assert floor
                        fact = self.use(lemmas.EXP_BOTH, fact_of_logs, floor)
                        high = self.raised(alone(other), fact_of_logs.constant)
                        yield (scale, other), Ratio(fact, alone(scale), high)
        for ratio in self.ratios:
            own = self.quotient(ratio.low, ratio.high).get(scale)
            if own and ratio not in used and (self.is_(own, ">") or self.is_(own, "<")):
                yield ratio, ratio

    def compare_logs(self, low: Term, high: Term, share: Term) -> Fact | None:
        """`|log(low)| <= K*|log(high)|` for two scales, with K = `share` if that can be had."""
        raise NotImplementedError

    def _carry_out(self, plan: Plan, low: Product, high: Product) -> Fact:
        parts = [
            fact
            if weight == ONE
            else self.use(lemmas.POWER, fact, self.need(weight.term > 0))
            if self.is_(weight, ">")
            else self._perhaps_zero_power(fact, weight.term)
            for fact, weight in plan
        ] or [self.use(lemmas.SAME, self.need(UNIT.term > 0))]
        total = reduce(lambda first, second: self.use(lemmas.TIMES, first, second), parts)
        top, bottom = total.relation.args[0], total.relation.args[1].args[1]
        same = equal(log(low.term * bottom), log(high.term * top))
        scales, exponents = self._pieces(same)
        signs = [self.need(scale > 0) for scale in scales]
        identity = self.step(same, *signs, *self.around(*exponents), hide=scales)
        identity = self.use(lemmas.EXP_OF_LOG, self.use(lemmas.SAME_EXP, identity))
        return self.use(lemmas.CANCEL, self.use(lemmas.LARGER_FACTOR, total, identity))

    def _perhaps_zero_power(self, floor: Fact, power: Term) -> Fact:
        return self.use(lemmas.FLOOR_POWER, floor, self.need(power >= 0))

    def _pieces(self, term: Term) -> tuple[list[Term], list[Term]]:
        """The scales and the exponents in an equation between logs of products."""
        scales: dict[Term, None] = {}
        exponents = []
        waiting = [side.args[0] for side in term.args]
        while waiting:
            part = waiting.pop()
            if part in self.scales:
                scales[part] = None
            elif part.op == "^":
                waiting.append(part.args[0])
                exponents.append(part.args[1])
            elif part.op == "*":
                waiting += part.args
            elif part.variables:
                raise Stuck(f"{part} is no scale")
        return list(scales), exponents
