"""Decides a step that claims an order, through questions about real variables.

Opaque values become variables that meet their declared facts. An order that a used result states
becomes its rate times an unknown constant, but only where the question goes as far out as it asks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import sympy

from symbounds import workers
from symbounds.calculus.formulas.orders import Order, misuse, order_claim
from symbounds.calculus.formulas.printing import text
from symbounds.errors import InputError
from symbounds.kernel.terms import Claim, Term, apply, number, variable
from symbounds.orders import OrderOutcome, Question, decide_order, settling
from symbounds.prover import Outcome
from symbounds.reductions.opaque import Structure, applications, relation, verbatim
from symbounds.reductions.orders import FORMAT
from symbounds.reductions.scalars import Reduction, Settled

Decide = Callable[[Claim], Outcome]
_NEGATION = {"<=": ">", "=": "!="}


@dataclass(frozen=True)
class OrderClaim(Claim):
    """A question in the shape of a claim, so that its evidence is stored like any certificate."""

    question: Question = field(kw_only=True)

    @classmethod
    def of(cls, question: Question) -> OrderClaim:
        roles = {"large": question.large, "small": question.small, "free": question.free}
        marks = [apply("=", variable(n), variable(role)) for role in roles for n in roles[role]]
        bound = question.f <= variable("constant") * question.g
        return cls((bound,), (*question.givens, *marks), question=question)


@dataclass(frozen=True, repr=False)
class Answer(Outcome):
    found: OrderOutcome = field(kw_only=True)

    @property
    def reading(self) -> str:
        return self.found.reading


def answer(claim: OrderClaim, timeout: float, offer: dict[str, Any] | None, most: float) -> Answer:
    """Replay the evidence on offer, which may take `most` seconds, or else search."""
    found = None
    if offer is not None:
        evidence = {k: v for k, v in offer.items() if k not in ("claim", "given")}
        evidence["format"] = FORMAT
        with suppress(workers.WorkerFailed):
            found, _ = workers.run(settling.settle, claim.question, evidence, 0, timeout=most)
        if found is not None and found.evidence == evidence:
            return Answer(found.verdict, claim, certificate=offer, found=found)
    found = decide_order(claim.question, timeout)
    return Answer(found.verdict, claim, certificate=found.evidence, found=found)


class OrderReduction:
    """The scalar form of "under the givens, this value is of that order"."""

    def __init__(self, goal: sympy.Rel, givens: Sequence[sympy.Basic]) -> None:
        claimed = order_claim(goal)
        assert claimed is not None
        self.value, self.order, self.givens = *claimed, givens
        if problem := misuse(list(self.order.roles.values())):
            raise InputError(f"in {text(self.order)}: {problem}")

    def settle(self, decide: Decide) -> Settled:
        known = [a for a in applications(self.value, *self.givens) if isinstance(a, Order)]
        plain = [given for given in self.givens if not any(map(given.has, known))]
        usable, trusts, notes = [], set[str](), []
        for order in known:
            reached = self._reaches(order, plain, decide)
            if reached.verdict == "unknown":
                return reached
            if reached.verdict == "proved":
                usable.append(order)
                trusts.update(reached.trusts)
            else:
                notes.append(f"{text(order)} is stated for other large, small or fixed names")
        taken = {s.name for s in sympy.Tuple(self.value, self.order, *self.givens).free_symbols}
        names = (name for name in (f"K_{i}" for i in count(1)) if name not in taken)
        constants = {order: sympy.Symbol(next(names)) for order in usable}
        value, *givens = (_spelled(part, constants) for part in (self.value, *self.givens))
        givens += [relation(constant, ">", 0) for constant in constants.values()]
        sides = (value, self.order.rate)[:: 1 if self.order.side == "<=" else -1]
        found = _Asking(self.order, givens, decide, sides, [*constants.values()]).bound(*sides)
        return replace(
            found, trusts=tuple(sorted({*trusts, *found.trusts})), notes=(*found.notes, *notes)
        )

    def _reaches(self, known: Order, givens: list[sympy.Basic], decide: Decide) -> Settled:
        """Whether this question goes where a known order holds, and its rate is not negative."""
        parts = [known.rate, *(value for role in known.roles.values() for value in role)]
        asking = _Asking(self.order, givens, decide, parts)
        nothing = Settled("refuted", asking.reduction.claim)
        if any(asking.term(value).variables - asking.fixed for value in known.roles["fixed"]):
            return nothing
        steps = [asking.not_negative(known.rate)]
        for role in ("large", "small"):
            for value in (v for v in known.roles[role] if v not in self.order.roles[role]):
                names = [name for name in self.order.roles[role] if value.has(name)]
                if not names:
                    return nothing
                steps.append(asking.bound(*(value, names[0])[:: 1 if role == "small" else -1]))
                steps.append(asking.scalar(asking.term(value) > 0))
        trusts = tuple(name for step in steps for name in step.trusts)
        return next((s for s in steps if s.verdict != "proved"), replace(steps[0], trusts=trusts))


def _spelled(formula: sympy.Basic, constants: dict[Order, sympy.Symbol]) -> sympy.Basic:
    if formula in constants:
        return sympy.Mul(constants[formula], formula.rate, evaluate=False)
    if isinstance(formula, Structure):
        return formula
    return verbatim(formula, [_spelled(arg, constants) for arg in formula.args])


class _Asking:
    """Questions about some expressions, under one set of givens and with one order's roles."""

    def __init__(
        self,
        order: Order,
        givens: Sequence[sympy.Basic],
        decide: Decide,
        parts: Sequence[sympy.Basic],
        constants: Sequence[sympy.Symbol] = (),
    ) -> None:
        roles = order.roles | {"fixed": (*order.roles["fixed"], *constants)}
        named = [*parts, *(name for role in roles.values() for name in role)]
        mentions = [relation(part, "=", part) for part in named]
        self.reduction, self._decide = Reduction(mentions, givens), decide
        self.term, self._names = self.reduction.term, self.reduction.meanings
        self._large, self._small, fixed = (
            tuple(self.term(name).name for name in role) for role in roles.values()
        )
        self.fixed = frozenset(fixed)
        self._givens = self.reduction.claim.givens
        self._far = [variable(name) >= 3 for name in self._large]
        self._far += [end for x in map(variable, self._small) for end in (x > 0, 3 * x <= 1)]
        # Besides the mentions, the reduction's goals say that the opaque values exist.
        self._domain = [r for r in self.reduction.claim.relations if r.args[0] is not r.args[-1]]

    def scalar(self, *relations: Term) -> Settled:
        found = self._decide(Claim(relations, self._givens))
        witness = self._witness(found.point)
        return Settled(found.verdict, found.claim, witness, found.sides, found.trusts)

    def not_negative(self, value: sympy.Basic) -> Settled:
        """Whether value >= 0 far out. Fixed thresholds mostly do, and need far less evidence."""
        term = self.term(value)
        near = (given for given in self._givens if given.variables <= term.variables)
        found = self._decide(Claim((term >= 0,), (*near, *self._far)))
        if found.verdict != "proved":
            return self.bound(sympy.S.Zero, value)
        return Settled("proved", found.claim, trusts=found.trusts)

    def bound(self, low: sympy.Basic, high: sympy.Basic) -> Settled:
        """Whether low = O(high)."""
        f, g = self.term(low), self.term(high)
        if self.reduction.prerequisites:
            raise InputError("bound the means and inner products before taking an order")
        steps = [self.scalar(*self._domain)] if self._domain else []
        if steps and steps[0].verdict != "proved":
            return steps[0]
        # Fewer givens do for a proof, and are easier to meet. A refutation must meet them all.
        names = {*f.variables, *g.variables, *self._large, *self._small, *self.fixed}
        links = list(self._links(steps))
        names = names.union(*(link.variables for link in links if link.variables & names))
        near = [given for given in (*self._givens, *links) if given.variables <= names]
        found = self._ask(*self._generalised(f, g, near, steps))
        if found.verdict != "proved":
            if not self._stands(found, f, g, [*self._givens, *links]):
                found = self._ask(f, g, [*self._givens, *links])
            if found.verdict != "proved" and (doubtful := self._doubtful(links)):
                narrowed = self._ask(f, g, [*self._givens, *links, *doubtful])
                fails = narrowed.verdict == "refuted" or narrowed.undefined is not None
                found = narrowed if fails else OrderOutcome("unknown", found.question)
        trusts = {*found.trusts, *(name for step in steps for name in step.trusts)}
        if found.verdict == "refuted" or found.undefined is not None:
            return self._fault(found)
        notes = () if found.verdict == "proved" else tuple(found.details())
        return Settled(found.verdict, _far_out(found), trusts=tuple(sorted(trusts)), notes=notes)

    def _stands(self, found: OrderOutcome, f: Term, g: Term, givens: list[Term]) -> bool:
        """Whether a refutation needs no more search: the givens left out are on other names."""
        asked = found.question
        if found.verdict != "refuted" or asked.f is not f or asked.g is not g:
            return False
        rest = tuple(given for given in givens if given not in asked.givens)
        if any(given.variables & {*asked.names, *self.fixed} for given in rest):
            return False
        # A claim counts as proved only if some point meets its givens.
        return not rest or self._decide(Claim(rest[:1], rest)).verdict == "proved"

    def _generalised(
        self, f: Term, g: Term, givens: list[Term], steps: list[Settled]
    ) -> tuple[Term, Term, list[Term]]:
        """A question that implies this one, and spares the search its cases.

        A sum or logarithm of several moving names that both sides share becomes any number >= 1.
        """
        shared = {t for t in f.subterms() if t.op in ("+", "log")} & set(g.subterms())
        fresh = (variable(n) for n in map("u_{}".format, count()) if n not in self._names)
        names: dict[Term, Term] = {}

        def hidden(term: Term) -> Term:
            if term in shared and term not in names and len(term.variables - self.fixed) > 1:
                found = self._decide(Claim((term >= 1,), (*givens, *self._far)))
                if found.verdict == "proved":
                    steps.append(Settled("proved", found.claim, trusts=found.trusts))
                    names[term] = next(fresh)
            if term in names or not term.args:
                return names.get(term, term)
            return apply(term.op, *map(hidden, term.args))

        return hidden(f), hidden(g), [*map(hidden, givens), *(u >= 1 for u in names.values())]

    def _links(self, steps: list[Settled]) -> Iterator[Term]:
        for link in self.reduction.links():
            if (premises := self.scalar(*link.premises)).verdict == "proved":
                steps.append(premises)
                yield link.conclusion

    def _doubtful(self, proved: list[Term]) -> list[Term]:
        """The conclusions of the links that are neither proved nor shown to be idle."""
        return [
            link.conclusion
            for link in self.reduction.links()
            if link.conclusion not in proved
            and not any(
                self.scalar(apply(_NEGATION[premise.op], *premise.args)).verdict == "proved"
                for premise in link.premises
            )
        ]

    def _ask(self, f: Term, g: Term, givens: Sequence[Term]) -> OrderOutcome:
        question = Question(f, g, self._large, self._small, tuple(givens))
        question = replace(question, free=tuple(sorted(question.fixed - self.fixed)))
        found = self._decide(OrderClaim.of(question))
        return found.found if isinstance(found, Answer) else OrderOutcome("unknown", question)

    def _fault(self, found: OrderOutcome) -> Settled:
        asked, path = found.question, found.path or {}
        shown = {*asked.f.variables, *asked.g.variables}
        what = "no constant serves" if found.undefined is None else "a term has no value"
        note = f"{what} as the whole number {asked.parameter} grows along this path"
        witness = self._witness({name: path[name] for name in sorted(shown)})
        return Settled(found.verdict, _far_out(found), witness, notes=(note,))

    def _witness(self, point: Any) -> dict[sympy.Expr, Term] | None:
        return (
            None if point is None else {self._names[name]: value for name, value in point.items()}
        )


def _far_out(found: OrderOutcome) -> Claim:
    """What a proved order says, with its constant and thresholds, for a numeric second opinion."""
    asked = found.question
    limits = [
        limit
        for name, level in found.thresholds.items()
        for limit in (
            (variable(name) > 0, variable(name) <= level)
            if name in asked.small
            else (variable(name) >= level,)
        )
    ]
    constant = number(1) if found.constant is None else found.constant
    return Claim((asked.f <= constant * asked.g,), (*asked.givens, *limits))
