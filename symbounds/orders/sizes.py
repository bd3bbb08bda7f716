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
from symbounds.orders.lemmas import a, equal, log, size
from symbounds.orders.logarithms import size_of_log
from symbounds.orders.powers import size_of_exp, size_of_power
from symbounds.orders.scales import UNIT, alone
from symbounds.orders.sums import Arithmetic, Size, Split
from symbounds.reductions.orders import Question

_ALLOWED = {">": ">", ">=": ">=", "<": "<", "<=": "<=", "=": "=", "!=": "<>"}


class Sizes(Arithmetic):
    def __init__(self, question: Question, oracle: Oracle) -> None:
        super().__init__(question, oracle)
        self.sizes: dict[Term, Size] = {}
        self.in_progress: set[Term] = set()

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
            if term in self.in_progress:
                raise Stuck(f"the size of {to_text(term)} was not found")
            self.in_progress.add(term)
            try:
                found = self.work_out(term)
            except Rejected as reason:
                raise Stuck(f"the size of {to_text(term)} was not found") from reason
            finally:
                self.in_progress.discard(term)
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

    def work_out(self, term: Term) -> Size:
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
                return self.same_as(term, apply(term.op, apply(term.op, *parts[:-1]), parts[-1]))
            case "neg":
                return self.same_as(term, -1 * parts[0])
            case "/" if self.signed_size(parts[1]).lower:
                return self.same_as(term, parts[0] * parts[1] ** -1)
            case "^":
                return size_of_power(self, term)
            case "exp":
                return size_of_exp(self, term)
            case "log":
                return size_of_log(self, term)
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
                return self.same_as(term, found.term)
        raise Stuck(f"{to_text(term)} was not shown to be defined")

    def same_as(self, term: Term, other: Term) -> Size:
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
            return self.work_out(name)
        for relation in (name > 0, name >= 0):
            if found := self.ask(relation):
                self.learn(found)
        return self.by_cases(name)

    def by_cases(self, term: Term) -> Size:
        """Make a scale of a term about which nothing is known, in each case of its sign."""
        zero = number(0)
        if positive := self.known.get(term > zero):
            self.add_scale(positive)
            return self.work_out(term)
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

    def domain(self, term: Term) -> tuple[list[Fact], Context]:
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

    def finely_grouped(self, context: Context, term: Term) -> dict[Term, Poly]:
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
        facts, context = self.domain(term)
        groups = (
            self.finely_grouped(context, term) if finely else self._grouped(context.normal(term))
        )
        parts = [
            u if k == ONE else k.term * u if u.variables else k.term for u, k in groups.items()
        ]
        return self.step(equal(term, fold("+", parts)), *facts)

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
            return self.same_as(term, -inner if found.sign == "<" else inner)
        same = self.step(equal(size(term), term), self.sign(found), hide=[inner])
        return Size(term, "?", found.product, self.use(lemmas.LEFT, same, found.upper))

    def rounding(self, term: Term) -> Term:
        """What floor or ceil adds to its argument."""
        inner = self.size(term.args[0]).term
        bound = self.use(lemmas.ROUNDING[term.op], self.need(equal(inner, inner)))
        self.sizes[term - inner] = Size(term - inner, "?", UNIT, bound)
        return term - inner

    def between(self, term: Term, model: Term, upper: Fact, lower: Fact) -> Size:
        """The size of a term that lies between two multiples of a positive one."""
        found = self.size(model)
        sign = self.use(lemmas.POSITIVE_FACTOR, self.use(lemmas.ABOVE_POSITIVE, lower))
        bounds = self.chain(upper, found.upper), self.chain(found.below, lower)
        return self.signed(sign, found.product, *bounds)

    def _rounded(self, term: Term) -> Size:
        found = self.size(term.args[0])
        if term.op == "ceil" and found.sign == ">":
            upper, lower = (self.use(lemma, self.sign(found)) for lemma in lemmas.CEILING)
            return self.between(term, found.term + 1, upper, lower)
        if found.sign == "=":
            return self.same_as(term, number(0))
        total = self.add(found, self.size(self.rounding(term)))
        same = self.step(equal(term, total.term), self.sign(total), hide=[term, found.term])
        return self.equal_to(same, total)

    def _counting(self, term: Term) -> Size:
        if term.op == "binomial":
            same = self.normalised(term)
            return self.equal_to(same, self.size(same.relation.args[1]))
        count = term.args[0]
        premises = self.eventually(apply("integer", count)), self.eventually(count >= 1)
        upper, lower = (self.use(lemma, *premises) for lemma in lemmas.STIRLING)
        return self.between(term, lower.relation.args[0], upper, lower)
