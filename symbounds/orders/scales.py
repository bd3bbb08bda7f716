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
from symbounds.orders.linear import combination
from symbounds.reductions.orders import Question

Powers = Mapping[Term, Poly]  # each scale's exponent, in the fixed names
Plan = list[tuple[Fact, Poly]]  # bounded ratios, and the power to which each is raised
HALF = fmpq(1, 2)
_MOST_NESTING, _MOST_STATES = 4, 40
_LOG_POWERS = (fmpq(1), HALF, fmpq(1, 10), fmpq(1, 1000), fmpq(1, 10**6))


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
    powers: Powers  # of low/high


UNIT = Product(number(1), {})


def alone(scale: Term) -> Product:
    return Product(scale, {scale: ONE})


def rational(powers: Powers) -> dict[Term, fmpq] | None:
    """The exponents, if all are numbers."""
    numbers = {scale: k for scale, power in powers.items() if (k := power.constant) is not None}
    return numbers if len(numbers) == len(powers) else None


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

    def ratio(self, fact: Fact, low: Product, high: Product) -> Ratio:
        return Ratio(fact, low, high, self.quotient(low, high))

    def add_ratio(self, fact: Fact, low: Product, high: Product) -> None:
        if not self.at_most(low, high):
            self.ratios.append(self.ratio(fact, low, high))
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
                plan = self._plan(self.quotient(low, high))
            finally:
                self._nesting -= 1
            self._compared[key] = None if plan is None else self._carry_out(plan, low, high)
        return self._compared[key]

    def far_below(self, low: Product, high: Product, share: Term) -> Fact | None:
        """`low <= share*high`, if low/high tends to 0."""
        if not self.quotient(low, high) or not self.at_most(low, high):
            return None
        for tower, power in self._margins(low, high):
            margin = self.raised(alone(tower), power.term)
            if spare := self.at_most(self.times(low, margin), high):
                level = spare.constant / share
                far = self.exceed(tower, level ** (1 / power.term))
                far = self.use(lemmas.ROOT_BEYOND, far)
                return self.use(lemmas.OUTGROW, self.use(lemmas.SMALLER_FACTOR, spare, far))
        return None

    def _margins(self, low: Product, high: Product) -> Iterator[tuple[Term, Poly]]:
        """Growing factors by which a ratio might stay bounded, the fastest first."""
        powers = self.quotient(low, high)
        for scale, power in sorted(powers.items(), key=lambda item: len(item[0].code)):
            if self.is_tower(scale) and self.is_(power, "<"):
                yield from ((scale, -power), (scale, -power * HALF))
        if self.ratios or not all(map(self.is_tower, powers)):
            towers = [variable(name) for name in self.question.large]
            for tower in towers:
                self.add_tower(log(log(tower)))
            for slowest in (log(log(tower)) for tower in towers):
                # If the slowest will not do, nor will the others, whose thresholds are lower.
                if self.at_most(self.times(low, alone(slowest)), high):
                    yield from ((t, ONE) for t in slowest.subterms())

    def _plan(self, powers: Powers) -> Plan | None:
        """Write a product of powers in terms of bounded ratios."""
        if (plan := self._cancel(powers, [], frozenset(), set())) is not None or not self.ratios:
            return plan
        if (plan := self._by_program(powers)) is not None:
            return plan
        exact = [rational(powers), *(rational(ratio.powers) for ratio in self.ratios)]
        if None in exact or any(scale.op == "exp" for scale in powers):
            return self._cancel(powers, self.ratios, frozenset(), set())
        return None

    def _by_program(self, powers: Powers) -> Plan | None:
        """Where the exponents are numbers, a linear program finds the ratios to use."""
        if (target := rational(powers)) is None:
            return None
        known = [(r.fact, own) for r in self.ratios if (own := rational(r.powers)) is not None]
        scales = list(dict.fromkeys([*target, *(scale for _, own in known for scale in own)]))
        logs = []
        for scale in scales:  # It grows, so that logs of logs are followed all the way in.
            if scale.op == "log" and scale.args[0] in self.scales:
                logs.append(scale)
                scales += [scale.args[0]] * (scale.args[0] not in scales)
        known += [(floor, {s: fmpq(-1)}) for s in scales if (floor := self.scales[s])]

        def weights(p: fmpq) -> dict[int, fmpq] | None:
            slow = [{scale: fmpq(1), scale.args[0]: -p} for scale in logs]
            return combination([*(own for _, own in known), *slow], target)

        # The least power of x that bounds log(x) is the likeliest to do, but gives the worst K.
        if weights(_LOG_POWERS[-1]) is None:
            return None
        p, found = next((p, w) for p in _LOG_POWERS if (w := weights(p)) is not None)
        facts = [fact for fact, _ in known] + [self._log_ratio(s, number(p)).fact for s in logs]
        return [(facts[place], ONE * weight) for place, weight in found.items()]

    def _log_ratio(self, scale: Term, p: Term) -> Ratio:
        inner = scale.args[0]
        fact = self.use(lemmas.LOG_BELOW_POWER, self.need(inner > 0), self.need(p > 0))
        return self.ratio(fact, alone(scale), self.raised(alone(inner), p))

    def _cancel(
        self, powers: Powers, ratios: list[Ratio], used: frozenset[object], seen: set[object]
    ) -> Plan | None:
        """Cancel the scales that could make a product large one by one, the slowest first."""
        self.oracle.tick()
        if (state := frozenset(powers.items())) in seen or len(seen) > _MOST_STATES:
            return None
        seen.add(state)
        floors = {
            s: floor for s in powers if (floor := self.scales[s]) and self.is_(powers[s], "<=")
        }
        harmful = [scale for scale in powers if scale not in floors]
        if not harmful:
            return [(floors[scale], -power) for scale, power in powers.items()]
        scale = max(harmful, key=lambda s: (s.op == "log", len(s.code), s.code))
        amounts = [powers[scale]]
        if not (self.is_(amounts[0], ">") or self.is_(amounts[0], "<")) and self.scales[scale]:
            amounts.append(self.exponents.normal(lemmas.size(amounts[0].term)) + 1)
        for amount in amounts:
            for name, ratio in self._ratios_for(scale, amount, powers, ratios, used):
                weight = self.exponents.normal(amount.term / ratio.powers[scale].term)
                if self.is_(-weight, "<="):
                    left = self.combined(powers, ratio.powers, -weight)
                    if (rest := self._cancel(left, ratios, used | {name}, seen)) is not None:
                        return [(ratio.fact, weight), *rest]
        return None

    def _ratios_for(
        self, scale: Term, power: Poly, powers: Powers, ratios: list[Ratio], used: frozenset[object]
    ) -> Iterator[tuple[object, Ratio]]:
        """Bounded ratios in which the scale appears, each with a name, so that it is used once."""
        if self.is_(power, ">"):
            if scale.op == "log" and scale not in used and scale.args[0] in self.scales:
                spare = -powers.get(scale.args[0], ZERO)
                share = spare.term / power.term if self.is_(spare, ">") else number(1)
                yield scale, self._log_ratio(scale, self.exponents.normal(share).term)
            for other, spare in powers.items():
                exponential = "exp" in (scale.op, other.op) and (scale, other) not in used
                if exponential and (floor := self.scales[other]) and self.is_(spare, "<"):
                    share = self.exponents.normal(-spare.term / (2 * power.term)).term
                    if logs := self.compare_logs(scale, other, share):
                        fact = self.use(lemmas.EXP_BOTH, logs, floor)
                        high = self.raised(alone(other), logs.constant)
                        yield (scale, other), self.ratio(fact, alone(scale), high)
        for ratio in ratios:
            own = ratio.powers.get(scale)
            if own and ratio not in used and (self.is_(own, ">") or self.is_(own, "<")):
                yield ratio, ratio

    def compare_logs(self, low: Term, high: Term, share: Term) -> Fact | None:
        """`|log(low)| <= K*|log(high)|` for two scales, with K = `share` if that can be had."""
        raise NotImplementedError

    def _carry_out(self, plan: Plan, low: Product, high: Product) -> Fact:
        parts = [
            fact if weight == ONE else self.use(lemmas.POWER, fact, self.need(weight.term >= 0))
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
