"""Works out the size of any term from the sizes of its parts. Untrusted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import reduce

from symbounds.kernel.context import Context
from symbounds.kernel.normal_form import DEFINITIONS
from symbounds.kernel.polynomials import ONE, ZERO, Poly
from symbounds.kernel.terms import Claim, Rejected, Term, apply, fold, number, variable
from symbounds.notation import to_text
from symbounds.orders import lemmas
from symbounds.orders.facts import Fact, Oracle, Stuck, context_of, replaced
from symbounds.orders.lemmas import a, equal, exp, log, size
from symbounds.orders.scales import UNIT, alone
from symbounds.orders.sums import Arithmetic, Size, Split
from symbounds.reductions.orders import Question

_MOST_FACTORS = 12
_ALLOWED = {">": ">", ">=": ">=", "<": "<", "<=": "<=", "=": "=", "!=": "<>"}


class Sizes(Arithmetic):
    def __init__(self, question: Question, oracle: Oracle) -> None:
        super().__init__(question, oracle)
        self.sizes: dict[Term, Size] = {}
        self._open: set[Term] = set()

    def fork(self) -> Sizes:
        """A copy that may learn more. What failed before is tried again."""
        new = copy(self)
        new.known, new.scales, new.ratios = dict(self.known), dict(self.scales), list(self.ratios)
        new.sizes = {term: found for term, found in self.sizes.items() if found.sign != "?"}
        new.forget_failures()
        return new

    def size(self, term: Term) -> Size:
        if term not in self.sizes:
            self.oracle.tick()
            if term in self._open:
                raise Stuck(f"the size of {to_text(term)} was not found")
            self._open.add(term)
            try:
                found = self._size(term)
            except Rejected as reason:
                raise Stuck(f"the size of {to_text(term)} was not found") from reason
            finally:
                self._open.discard(term)
            self.sizes[term] = found
            self.sign(found)
        return self.sizes[term]

    def signed_size(self, term: Term) -> Size:
        """The size of a term whose sign matters. One that only the prover sees to be positive,
        such as n - m + 1 for m <= n, becomes a scale."""
        found = self.size(term)
        if found.sign != "?" or self.is_fixed(term):
            return found
        if not (positive := self.ask(term > 0)):
            return found
        self.add_scale(positive)
        if one := self.ask(term >= 1):
            self.add_floored(term, one)
        self.add_ratio(self.use(lemmas.POSITIVE_BELOW, found.upper), alone(term), found.product)
        del self.sizes[term]
        return self.size(term)

    def eventually(self, relation: Term) -> Fact:
        """A relation that holds far out."""
        if relation in self.known:
            return self.known[relation]
        if relation.op != "integer":
            left, right = relation.args
            if left is right and relation.op in ("<=", "=", ">="):
                return self.step(relation, self.sign(self.size(left)), hide=[left])
            gap = self.size(left if right is number(0) else left - right)
            if gap.sign in _ALLOWED[relation.op]:
                return self.step(relation, self.sign(gap), hide=relation.args)
        if found := self.ask(relation, seconds=0):
            return found
        raise Stuck(f"{to_text(relation)} was not shown to hold far out")

    def compare_logs(self, low: Term, high: Term, share: Term) -> Fact | None:
        with suppress(Split, Stuck):
            logs = self.size(log(low)), self.size(log(high))
            return self.share_of(*logs, share) or self.multiple_of(*logs)
        return None

    def _size(self, term: Term) -> Size:
        if self.is_fixed(term):
            return self._constant(term)
        if self.is_tower(term):
            self.add_tower(term)
        if term in self.scales:
            same = self.use(lemmas.SAME, self.need(term > 0))
            return Size(term, ">", alone(term), same, same)
        parts = term.args
        match term.op:
            case "variable":
                return self._free(term)
            case "+":
                return self._sum(term)
            case "*" if len(parts) == 2:
                return self.multiply(*map(self.size, parts))
            case "*" | "max" | "min" if len(parts) > 2:
                return self._as(term, apply(term.op, apply(term.op, *parts[:-1]), parts[-1]))
            case "neg":
                return self._as(term, -1 * parts[0])
            case "/" if self.signed_size(parts[1]).lower:
                return self._as(term, parts[0] * parts[1] ** -1)
            case "^":
                return self._power(term)
            case "exp":
                return self._exp(term)
            case "log":
                return self._log(term)
            case "max" | "min":
                return self._extreme(term)
            case "floor" | "ceil":
                return self._rounded(term)
            case "abs":
                return self._abs(term)
            case "factorial" | "binomial":
                return self._counting(term)
            case "sin" | "cos" | "atan":
                bound = size(term) <= (2 if term.op == "atan" else 1) * UNIT.term
                defined = self.sign(self.size(parts[0]))
                return Size(term, "?", UNIT, self.step(bound, defined, hide=parts))
            case op if op in DEFINITIONS:
                found = self.size(DEFINITIONS[op](*parts))
                return self._as(term, found.term)
        raise Stuck(f"{to_text(term)} was not shown to be defined")

    def _as(self, term: Term, other: Term) -> Size:
        """The size of a term, from another way to put its arguments together."""
        found = self.size(other)
        signs = [self.sign(self.size(part)) for part in term.args]
        return self.equal_to(self.step(equal(term, other), *signs, hide=term.args), found)

    def _constant(self, term: Term) -> Size:
        for op in "><=":
            relation = apply(op, term, 0)
            sign = self._by_form(relation) or self.ask(relation, seconds=0)
            if sign:
                return self._constant_of(self.learn(sign))
        for op in "><":
            if sign := self.ask(apply(op, term, 0)):
                return self._constant_of(self.learn(sign))
        defined = self.need(equal(term, term))
        self.learn(self.use(Claim((size(a) + 1 > 0,), (equal(a, a),)), defined))
        return Size(term, "?", UNIT, self.use(lemmas.ANY_CONSTANT, defined))

    def _constant_of(self, sign: Fact) -> Size:
        if sign.relation.op == "=":
            return self.zero(sign)
        upper, lower = (self.use(lemma, sign) for lemma in lemmas.CONSTANT[sign.relation.op])
        return self.signed(sign, UNIT, upper, lower)

    def _free(self, name: Term) -> Size:
        if one := self.ask(name >= 1):
            self.add_floored(name, one)
            return self._size(name)
        for relation in (name > 0, name >= 0):
            if found := self.ask(relation):
                self.learn(found)
        return self._by_cases(name)

    def _by_cases(self, term: Term) -> Size:
        """Make a scale of a term about which nothing is known, in each case of its sign."""
        zero = number(0)
        if positive := self.known.get(term > zero):
            self.add_scale(positive)
            return self._size(term)
        if (at_most := self.known.get(term <= zero)) is None:
            raise Split(term, zero)
        if at_least := self.known.get(term >= zero) or self.known.get(zero <= term):
            return self.zero(self.step(equal(term, 0), at_most, at_least, hide=[term]))
        if (negative := self.known.get(zero > term)) is None:
            raise Split(zero, term)
        self.add_scale(self.step(-term > 0, negative, hide=[term]))
        same = self.step(equal(term, -1 * -term), negative, hide=[term])
        return self.equal_to(same, self.size(-1 * -term))

    # Sums.

    def summands(self, term: Term, negated: bool = False) -> Iterator[tuple[Term, bool]]:
        whole = self.is_fixed(term) or term in self.sizes
        if term.op in ("+", "neg") and not whole:
            for part in term.args:
                yield from self.summands(part, negated ^ (term.op == "neg"))
        else:
            yield term, negated

    def _sum(self, term: Term) -> Size:
        pieces = list(self.summands(term))
        parts = [-part if negated else part for part, negated in pieces]
        fixed = [part for part in parts if self.is_fixed(part)]
        parts = [part for part in parts if part not in fixed] + [fold("+", fixed)] * bool(fixed)
        sizes = [self.size(part) for part in parts]
        groups = [[found for found in sizes if found.sign == sign] for sign in "><?"]
        totals = [reduce(self.add, group) for group in groups if group]
        found = reduce(self.add, totals) if totals else self.size(number(0))
        if found.sign == "?":  # The largest parts may cancel.
            with suppress(Stuck, Rejected):
                same = self.normalised(term, finely=True)
                if same.relation.args[1] is not term:
                    better = self.size(same.relation.args[1])
                    if better.sign != "?" or self.at_most(better.product, found.product):
                        return self.equal_to(same, better)
        hide = [part for part, _ in pieces if not self.is_fixed(part)]
        signs = [self.sign(size_) for size_ in sizes]
        same = self.step(equal(term, found.term), *signs, hide=hide + [p for p, _ in pieces])
        return self.equal_to(same, found)

    def _domain(self, term: Term) -> tuple[list[Fact], Context]:
        """Facts from which the kernel sees that a term is defined."""
        facts = self.around(term)
        for part in dict.fromkeys(term.subterms()):
            if part.op in ("log", "log2", "log10", "sqrt", "abs", "^", "/"):
                inner = part.args[part.op == "/"]
                if inner.variables and (found := self.size(inner)).sign != "?":
                    facts.append(self.sign(found))
            elif part.op in ("factorial", "binomial"):
                counts = [*part.args, *([part.args[0] - part.args[1]] if part.args[1:] else [])]
                facts += [self.eventually(count >= 0) for count in counts]
        facts = list({fact.relation: fact for fact in facts}.values())
        return facts, context_of(tuple(fact.relation for fact in facts))

    def _grouped(self, poly: Poly) -> dict[Term, Poly]:
        """Each product of moving atoms, and its fixed coefficient."""
        groups: dict[Term, Poly] = {}
        for mono, weight in poly.ordered:
            moving = {a: k for a, k in mono.powers.items() if not self.is_fixed(a.term)}
            rest = Poly.of({a: k for a, k in mono.powers.items() if a not in moving}, weight)
            key = Poly.of(moving).term
            groups[key] = groups.get(key, ZERO) + rest
        return groups

    def _finely_grouped(self, context: Context, term: Term) -> dict[Term, Poly]:
        """The same, with the log of each sum split as in log(n + 1) = log(n) + log((n + 1)/n)."""
        poly, logs = context.normal(term), {}
        rests: dict[str, Term] = {}  # Names keep the kernel from splitting these logs again.
        for atom in poly.atoms:
            if atom.kind == "log" and atom.term.args[0].op == "+" and not self.is_fixed(atom.term):
                total = atom.term.args[0]
                for lead in total.args:
                    with suppress(Split):
                        if context.shows(lead > 0) and not self.size(total / lead).product.powers:
                            rests[name := f"_rest{len(rests)}"] = log(total / lead)
                            logs[atom.term] = log(lead) + variable(name)
                            break
        groups = self._grouped(context.normal(replaced(poly.term, logs)) if logs else poly)
        return {moving.substitute(rests): weight for moving, weight in groups.items()}

    def normalised(self, term: Term, finely: bool = False) -> Fact:
        """`term = sum`, multiplied out, with logs split and like parts collected."""
        facts, context = self._domain(term)
        groups = (
            self._finely_grouped(context, term) if finely else self._grouped(context.normal(term))
        )
        parts = [
            u if k == ONE else k.term * u if u.variables else k.term for u, k in groups.items()
        ]
        return self.step(equal(term, fold("+", parts)), *facts)

    # Powers, exponentials and logarithms.

    def _power(self, term: Term) -> Size:
        base, exponent = term.args
        natural = exponent.op == "number" and exponent.value.q == 1 and exponent.value >= 0
        found = self.size(base) if natural else self.signed_size(base)
        if found.sign == ">":
            if self.is_fixed(exponent):
                return self.power(found, exponent)
            return self._as(term, exp(exponent * log(base)))
        power = self.exponents.normal(exponent).constant if self.is_fixed(exponent) else None
        if power is not None and power.q == 1:
            other = None
            if found.sign == "<":
                other = (-1 if power.p % 2 else 1) * (-base) ** power
            elif 0 <= power <= _MOST_FACTORS:
                other = fold("*", [base] * int(power))
            if other is not None:
                same = self.step(equal(term, other), self.sign(found), hide=[base])
                return self.equal_to(same, self.size(other))
        if found.sign == "=" and self.size(exponent).sign == ">":
            return self._as(term, number(0))
        if found.sign == "?" and self.is_fixed(exponent) and (sign := self.ask(base >= 0)):
            upper = self.use(lemmas.ROOT, found.upper, sign, self.need(exponent > 0))
            return Size(term, "?", self.raised(found.product, exponent), upper)
        raise Stuck(f"the base of {to_text(term)} was not shown to be positive")

    def _bounded_exp(self, term: Term) -> Size | None:
        found = self.size(term.args[0])
        if between := self.at_most(found.product, UNIT):
            bound = self.chain(self.absolute(found).upper, between)
            upper, lower = (self.use(lemma, bound) for lemma in lemmas.EXP_BOUNDED)
            sign = self.step(term > 0, self.sign(found), hide=term.args)
            return self.signed(sign, UNIT, upper, lower)
        return None

    def _exp(self, term: Term) -> Size:
        with suppress(Split):
            if bounded := self._bounded_exp(term):
                return bounded
        facts, context = self._domain(term)
        groups = self._finely_grouped(context, term.args[0]).items()
        other = fold("*", [f for u, k in groups for f in self._exp_factors(u, k.term)])
        return self.equal_to(self.step(equal(term, other), *facts), self.size(other))

    def _exp_factors(self, moving: Term, weight: Term) -> Iterator[Term]:
        """Terms whose product is exp(weight*moving)."""
        if self.is_fixed(moving):
            yield exp(weight)
        elif moving.op == "log":
            yield moving.args[0] ** weight
        elif moving.op in ("floor", "ceil"):
            yield from (exp(weight * moving.args[0]), exp(weight * self._rounding(moving)))
        elif bounded := self._bounded_exp(exp(moving)):
            self.sizes[bounded.term] = bounded
            yield bounded.term**weight
        else:
            if self.size(moving).sign == "<":
                moving, weight = -moving, -weight
            self.add_floored(exp(moving), self.use(lemmas.EXP_FLOOR, self.eventually(moving >= 0)))
            self.sizes[exp(moving)] = self._size(exp(moving))
            yield exp(moving) ** weight

    def _log(self, term: Term) -> Size:
        inner = term.args[0]
        found = self.signed_size(inner)
        if found.sign != ">":
            raise Stuck(f"{to_text(term)} was not shown to be defined")
        if inner.op == "exp":
            same = self.step(equal(term, inner.args[0]), self.sign(found), hide=inner.args)
            return self.equal_to(same, self.size(inner.args[0]))
        if inner in self.scales:
            return self._log_of_scale(term)
        if not found.product.powers:
            return self._log_near_one(term, found)
        expanded = self._log_by_parts(term, found)
        if expanded.sign == "?" and (above := self.at_most(UNIT, found.product)):
            return self._log_of_quotient(expanded, found, self.chain(above, found.below))
        return expanded

    def _log_of_quotient(self, rough: Size, inner: Size, above: Fact) -> Size:
        """The logs of the factors of x may cancel. As `1 <= K*x`, log(3*K*x) can be a scale."""
        three = self.use(lemmas.THREE, above)
        scale, factor = three.relation.args[0], three.relation.args[0].args[0]
        whole = self.multiply(self.size(factor), inner)
        for term, one in ((scale, lemmas.THREE_FLOOR), (log(scale), lemmas.THREE_LOG)):
            self.add_floored(term, self.use(one, three))
        self.add_ratio(whole.upper, alone(scale), whole.product)
        self.add_ratio(whole.below, whole.product, alone(scale))
        with suppress(Split):
            total = self.absolute(self.add(rough, self.size(log(factor))))
            signs = self.need(factor > 0), self.sign(inner)
            same = self.step(equal(log(scale), total.term), *signs, hide=scale.args)
            bound = self.use(lemmas.BELOW_SAME_SIZE, same, total.upper)
            self.add_ratio(bound, alone(log(scale)), total.product)
        self.learn(self.use(lemmas.LOG_SLACK, self.need(factor > 0)))
        upper = self.use(lemmas.LOG_OF_MULTIPLE[0], self.use(lemmas.THREE_LOG, three))
        if two := self.ask(inner.term >= 2):
            lower = self.use(lemmas.LOG_OF_MULTIPLE[1], two, self.need(factor > 0))
            return self.signed(self.use(lemmas.TWO_LOG, two), alone(log(scale)), upper, lower)
        return Size(rough.term, "?", alone(log(scale)), upper)

    def _log_by_parts(self, term: Term, found: Size) -> Size:
        same = self.normalised(term)
        if (other := same.relation.args[1]) is not term and other not in self._open:
            return self.equal_to(same, self.size(other))
        leading = log(found.product.term)
        if self.size(leading).sign == ">" and (twos := self._past_two(found)):
            for fact in (found.upper, found.below):
                self.learn(self.use(lemmas.LOG_SLACK, self.need(fact.constant > 0)))
            upper = self.use(lemmas.LOG_PAST_TWO, found.upper, twos[1])
            lower = self.use(lemmas.LOG_PAST_TWO, found.below, twos[0])
            return self._between(term, leading, upper, lower)
        gaps = [self.use(lemmas.LOG_OF_RATIO, fact) for fact in (found.upper, found.below)]
        error = self.use(lemmas.BOTH_WAYS, *gaps)
        self.learn(self.use(lemmas.BOTH_WAYS_SIGN, *(gap.premises[-1] for gap in gaps)))
        self.sizes[term - leading] = Size(term - leading, "?", UNIT, error)
        total = self.add(self.size(leading), self.sizes[term - leading])
        same = self.step(equal(term, total.term), self.sign(total), hide=[term, leading])
        return self.equal_to(same, total)

    def _past_two(self, found: Size) -> tuple[Fact, Fact] | None:
        """That a term and its product of scales are at least 2, if they grow."""
        far = self.far_below(UNIT, found.product, 1 / (2 * found.below.constant))
        also = far and self.far_below(UNIT, found.product, 1 / number(2))
        if not (far and also):
            return None
        past = self.use(lemmas.LARGER_FACTOR, found.below, far)
        return self.use(lemmas.TWO, past), self.use(lemmas.TWO_ALONE, also)

    def _log_of_scale(self, term: Term) -> Size:
        scale = term.args[0]
        if far := self.far_below(UNIT, alone(scale), 1 / number(3)):
            self.add_floored(term, self.use(lemmas.LOG_FLOOR, far))
            return self._size(term)
        if floor := self.scales[scale]:
            self.learn(self.use(lemmas.LOG_NONNEGATIVE, floor))
        self.learn(self.step(equal(term, term), self.need(scale > 0), hide=[scale]))
        return self._by_cases(term)

    def _log_near_one(self, term: Term, inner: Size) -> Size:
        """Where x is bounded above and away from 0, log(x) has the size of x - 1."""
        gap = self.absolute(self.size(inner.term - 1))
        there, back = self.at_most(inner.product, UNIT), self.at_most(UNIT, inner.product)
        assert there and back
        upper = self.use(lemmas.LOG_NEAR_ONE[0], self.chain(back, inner.below))
        upper = self.chain(upper, gap.upper)
        if gap.sign == "?":
            return Size(term, "?", gap.product, upper)
        lower = self.use(lemmas.LOG_NEAR_ONE[1], self.chain(inner.upper, there))
        sign = self.use(lemmas.LOG_SIGN[gap.sign], self.sign(gap))
        return self.signed(sign, gap.product, upper, gap.lower and self.chain(gap.lower, lower))

    # Other functions.

    def _extreme(self, term: Term) -> Size:
        left, right = term.args
        for part in term.args:
            self.size(part)
        for low, high in ((left, right), (right, left)):
            with suppress(Stuck, Split):
                order = self.known.get(high > low) or self.eventually(low <= high)
                chosen = high if term.op == "max" else low
                same = self.step(equal(term, chosen), order, hide=term.args)
                return self.equal_to(same, self.size(chosen))
        raise Split(left, right)

    def _abs(self, term: Term) -> Size:
        inner = term.args[0]
        found = self.size(inner)
        if found.sign != "?":
            return self._as(term, -inner if found.sign == "<" else inner)
        same = self.step(equal(size(term), term), self.sign(found), hide=[inner])
        return Size(term, "?", found.product, self.use(lemmas.LEFT, same, found.upper))

    def _rounding(self, term: Term) -> Term:
        """What floor or ceil adds to its argument."""
        inner = self.size(term.args[0]).term
        bound = self.use(lemmas.ROUNDING[term.op], self.need(equal(inner, inner)))
        self.sizes[term - inner] = Size(term - inner, "?", UNIT, bound)
        return term - inner

    def _between(self, term: Term, model: Term, upper: Fact, lower: Fact) -> Size:
        """The size of a term that lies between two multiples of a positive one."""
        found = self.size(model)
        sign = self.use(lemmas.POSITIVE_FACTOR, self.use(lemmas.ABOVE_POSITIVE, lower))
        bounds = self.chain(upper, found.upper), self.chain(found.below, lower)
        return self.signed(sign, found.product, *bounds)

    def _rounded(self, term: Term) -> Size:
        found = self.size(term.args[0])
        if term.op == "ceil" and found.sign == ">":
            upper, lower = (self.use(lemma, self.sign(found)) for lemma in lemmas.CEILING)
            return self._between(term, found.term + 1, upper, lower)
        if found.sign == "=":
            return self._as(term, number(0))
        total = self.add(found, self.size(self._rounding(term)))
        same = self.step(equal(term, total.term), self.sign(total), hide=[term, found.term])
        return self.equal_to(same, total)

    def _counting(self, term: Term) -> Size:
        if term.op == "binomial":
            same = self.normalised(term)
            return self.equal_to(same, self.size(same.relation.args[1]))
        count = term.args[0]
        premises = self.eventually(apply("integer", count)), self.eventually(count >= 1)
        upper, lower = (self.use(lemma, *premises) for lemma in lemmas.STIRLING)
        return self._between(term, lower.relation.args[0], upper, lower)
